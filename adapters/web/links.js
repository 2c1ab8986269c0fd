// The links that open a match or a room, and the dialogs that show them.

import { get } from "./api.js";
import { button, buttonRow, dialog, h, primaryButton } from "./dom.js";
import { findSavedMatch, saveMatch } from "./saved-matches.js";
import { gettext } from "./translation.js";

/** @import { Token } from "./api.js" */

/**
 * Tokens go in the fragment, which a browser sends to no server.
 * @type {(id: string, tokens?: Token[]) => string}
 */
export function matchFragment(id, tokens = []) {
  const link = new URLSearchParams({ match: id });
  for (const token of tokens) if (token) link.append("token", token);
  return `#${link}`;
}

/** @type {(id: string, name?: string) => string} */
export const roomFragment = (id, name) =>
  `#${new URLSearchParams(name ? { room: id, as: name } : { room: id })}`;

/**
 * Opens a match that was just created.
 * @param {{id: string, game: string, players: string[], tokens: Record<string, string>,
 *   host_token: Token}} match
 * @param {string[]} here The players who play at this screen.
 */
export async function enterMatch(match, here) {
  const { id, game, players, tokens, host_token } = match;
  const held = [...here.map((player) => tokens[player]), host_token];
  const address = matchFragment(id, held) + (here.length ? "" : "&watch");
  saveMatch({ id, tokens, address, game, players });
  const away = Object.entries(tokens).filter(([player]) => !here.includes(player));
  if (away.length) {
    const askToReplace = gettext(
      "These links would let you see their hands. To rule that out, each of them should open " +
        '"Match" and press "Replace my link".',
    );
    await dialog(gettext("Invite the others"), (close) => [
      h("p", {}, gettext("Send each of them their own link. Whoever has it plays that seat.")),
      !host_token && h("p", {}, askToReplace),
      linkRows(seatLinks(id, away)),
      buttonRow(primaryButton(gettext("Go to the table"), close)),
    ]);
  }
  location.hash = address;
}

/** @type {(id: string, player: string, token: string) => Promise<void>} */
export function showNewLink(id, player, token) {
  const advice = gettext(
    "This page uses it already. Keep a copy to come back from another browser.",
  );
  return dialog(gettext("Your new link"), () => [
    h("p", {}, advice),
    linkRows(seatLinks(id, [[player, token]])),
  ]);
}

/** @type {(id: string, seats: [string, Token][], signal: AbortSignal) => Promise<void>} */
export async function showLinks(id, seats, signal) {
  const { spectators } = await get("games");
  signal.throwIfAborted();
  const tokens = Object.entries({ ...findSavedMatch(id)?.tokens, ...Object.fromEntries(seats) });
  const links = seatLinks(id, tokens);
  if (spectators) links.push([gettext("To watch"), matchFragment(id)]);
  if (!links.length) links.push([gettext("For players who are logged in"), matchFragment(id)]);
  await dialog(gettext("Links"), () => [
    tokens.length > 0 &&
      h(
        "p",
        {},
        gettext("Whoever has a seat's current link plays that seat and sees its secrets."),
      ),
    !spectators && h("p", {}, gettext("This match is private, so nobody else can watch it.")),
    linkRows(links),
  ]);
}

/** @type {(id: string, tokens: [string, Token][]) => [string, string][]} */
const seatLinks = (id, tokens) => tokens.map(([name, token]) => [name, matchFragment(id, [token])]);

/**
 * Shows links, each with a button that copies it.
 * @param {[string, string][]} links The label and the fragment of each link.
 */
export function linkRows(links) {
  const rows = links.map(([name, fragment]) => {
    const value = new URL(fragment, location.href).href;
    const field = h("input", { readonly: true, value, onfocus: (event) => event.target.select() });
    const copy = button(gettext("Copy"), async () => {
      field.select();
      // Over plain HTTP a page has no `clipboard`.
      const copied = await navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      const done = copied || document.execCommand("copy");
      copy.textContent = done ? gettext("Copied") : gettext("Selected");
    });
    return h("div.link", {}, h("label", {}, h("b", {}, name), field), copy);
  });
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const note = gettext(
    "Links to this address work on this computer only. For others, serve with --host and open " +
      "the table by that address.",
  );
  return [rows, local && h("p.faint", {}, note)];
}
