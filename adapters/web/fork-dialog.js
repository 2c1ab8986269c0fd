// Asks who takes each seat in a fork, and starts it.

import { get, post } from "./api.js";
import { dialog, h, seatMark } from "./dom.js";
import { botsOf, KeyField, seatKinds, select, submitting } from "./form-fields.js";
import { enterMatch } from "./links.js";
import { gettext, ngettext } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

/** @param {PlayerSession} session */
export async function forkMatch(session) {
  const { path, match, seats, host, token, shown, log, signal } = session;
  const server = await get("games");
  signal.throwIfAborted();
  /** @type {string[]} */
  const players = match.players;
  const choices = seatKinds(log.manualChance ? [] : server.bots);
  const kinds = usualKinds(session).map((kind) => select(choices, kind));
  const seating = () => players.map((name, index) => ({ name, kind: kinds[index].value }));
  const key = new KeyField(server.needs_key && !seats.size && !host);
  const start = h("button.primary", {}, gettext("Start the fork"));
  const problem = h("p.refusal", { role: "alert" });
  const rows = players.map((name, index) =>
    h("label.seat-row", {}, seatMark(index), h("b", {}, name), kinds[index]),
  );
  const beginning = shown.ply
    ? ngettext(
        "The fork is a new match that goes on after {n} move. This match stays as it is.",
        "The fork is a new match that goes on after {n} moves. This match stays as it is.",
        shown.ply,
      )
    : gettext("The fork is a new match that goes on from the set-up. This match stays as it is.");

  const fork = await dialog(gettext("Who plays in the fork?"), (close) => {
    const send = async () => {
      const body = { ply: shown.ply, bots: botsOf(seating()) };
      close(await post(`${path}/forks`, host ?? token ?? key.value, body));
    };
    const onsubmit = submitting(send, start, problem, key);
    const content = [h("p", {}, beginning), h("div.seats", {}, rows), key.element, problem, start];
    return h("form.stack", { onsubmit }, content);
  });
  signal.throwIfAborted();
  const here = seating().filter(({ kind }) => kind === "here");
  if (fork)
    await enterMatch(
      fork,
      here.map(({ name }) => name),
    );
}

/**
 * Everybody keeps their place, except that a person takes the first seat if only bots played.
 * @param {PlayerSession} session
 * @returns {string[]}
 */
function usualKinds({ match: { players, bots }, seats, host }) {
  /** @type {string[]} */
  const kinds = players.map((/** @type {string} */ name) => {
    if (seats.has(name)) return "here";
    if (Object.hasOwn(bots, name)) return bots[name];
    // A fork reveals its parent's hands, so a host who only watches the parent is not seated.
    return seats.size || host ? "away" : "here";
  });
  return kinds.includes("here") || kinds.includes("away") ? kinds : kinds.with(0, "here");
}
