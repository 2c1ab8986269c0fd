// The entry point. Shows a match if the URL ends in `#match=ID&token=TOKEN`, a room if it ends in
// `#room=ID`, or else the lobby.

import { isRefusal, messageOf } from "./api.js";
import { auditButton } from "./audit-dialog.js";
import { button, buttonRow, h, showPage } from "./dom.js";
import { showLobby } from "./lobby.js";
import { installRepeatGuard } from "./repeat-guard.js";
import { openRoom } from "./room-page.js";
import { openTable } from "./table-controller.js";
import { gettext, loadLanguage } from "./translation.js";

/** @type {AbortController | undefined} */
let navigation;

async function navigate() {
  navigation?.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const link = new URLSearchParams(location.hash.slice(1));
  // The new URL may be another player's link, so clear the old page before the new one loads.
  showPage(null);
  document.title = "ludocore";
  await loadLanguage();
  if (signal.aborted) return;
  try {
    if (link.get("match")) await openTable(link, signal);
    else if (link.get("room")) await openRoom(link, signal);
    else await showLobby(signal);
  } catch (error) {
    if (!signal.aborted) showPage(errorPage(error, link));
  }
}

/** @type {(error: unknown, link: URLSearchParams) => HTMLElement} */
function errorPage(error, link) {
  const id = link.get("match");
  // The server answers in the same way for a match that is private, deleted or unknown.
  const whyMissing = gettext(
    "It may have been deleted, or it may be private. A private match opens only for its own " +
      "players. If you are one of them, log in, or ask for your current link.",
  );
  const title = link.get("room")
    ? gettext("This room cannot be opened")
    : gettext("This table cannot be opened");
  return h(
    "main.notice",
    {},
    h("h1", {}, title),
    h("p", { role: "alert" }, messageOf(error)),
    id && isRefusal(error, 404) && h("p.faint", {}, whyMissing),
    buttonRow(
      id && isRefusal(error, "damaged") && auditButton(id, link.getAll("token")),
      button(gettext("Try again"), navigate),
      h("a", { href: "#" }, gettext("To the lobby")),
    ),
  );
}

installRepeatGuard();
addEventListener("hashchange", navigate);
addEventListener("languagechange", async () => {
  await navigate();
  /** @type {HTMLElement | null} */ (document.querySelector(".language"))?.focus();
});
navigate();
