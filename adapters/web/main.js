// The entry point. Shows a match if the URL ends in `#match=ID&token=TOKEN`, or else the lobby.

import { button, buttonRow, h, showPage } from "./dom.js";
import { showLobby } from "./lobby.js";
import { installRepeatGuard } from "./repeat-guard.js";
import { openTable } from "./table-controller.js";
import { loadLanguage } from "./translation.js";

const WHY_MISSING =
  "It may have been deleted, or it may be private. A private match opens only for its own " +
  "players. If you are one of them, log in, or ask for your current link.";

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
    await (link.get("match") ? openTable(link, signal) : showLobby(signal));
  } catch (error) {
    if (!signal.aborted) showPage(errorPage(error, link));
  }
}

function errorPage(error, link) {
  // The server answers in the same way for a match that is private, deleted or unknown.
  const missing = link.has("match") && error.status === 404;
  return h(
    "main.notice",
    {},
    h("h1", {}, "This table cannot be opened"),
    h("p", { role: "alert" }, error.message),
    missing && h("p.faint", {}, WHY_MISSING),
    buttonRow(button("Try again", navigate), h("a", { href: "#" }, "To the lobby")),
  );
}

installRepeatGuard();
addEventListener("hashchange", navigate);
addEventListener("languagechange", navigate);
navigate();
