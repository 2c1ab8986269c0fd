// The start page: start a match, open or join a room, or return to a match.

import { get } from "./api.js";
import { h, pageHeader, showPage } from "./dom.js";
import { matchForm } from "./match-form.js";
import { matchList } from "./match-list.js";
import { roomList } from "./room-list.js";
import { gettext, withElements } from "./translation.js";

/** @import { Manual, Server } from "./form-fields.js" */

/** @param {AbortSignal} signal */
export async function showLobby(signal) {
  /** @type {Server} */
  const server = await get("games");
  /** @type {Manual[]} */
  const manuals = await Promise.all(server.games.map(({ id }) => get(`games/${id}`)));
  manuals.sort(simplestFirst);
  /** @param {string} game */
  const titleOf = (game) => manuals.find(({ id }) => id === game)?.title ?? game;
  // The rooms come first, because a room whose match has begun adds to the saved matches.
  const rooms = await roomList(server, titleOf, signal);
  const matches = await matchList(titleOf, signal);
  signal.throwIfAborted();
  const link = h("a", { href: "docs" }, gettext("the API"));
  showPage(
    h(
      "main.lobby",
      {},
      pageHeader("ludocore"),
      matches,
      // Rooms come and go, so their list is last, where it moves nothing that may be pressed.
      matchForm(server, manuals, signal, rooms),
      h("footer.faint", {}, withElements(gettext("Programs can play too: see {link}."), { link })),
    ),
  );
}

/**
 * A game with fewer kinds of move is quicker to learn, so the lobby opens on the one with fewest.
 * @type {(a: Manual, b: Manual) => number}
 */
const simplestFirst = (a, b) => a.notation.length - b.notation.length || a.id.localeCompare(b.id);
