// Makes the bots wait while the player decides on a move out of turn. The server has the policy.

import { h } from "./dom.js";
import { isBot } from "./seats.js";
import { gettext } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

/** @type {WeakSet<PlayerSession>} */
const asked = new WeakSet();

/**
 * Asks the bots to wait for the only person in a match, unless that person has said otherwise.
 * Where others play too, a pause could tell them what the player holds, so the player must ask.
 * @param {PlayerSession} session
 */
export function pauseByDefault(session) {
  const { match, you, pause } = session;
  const alone = match.players.every((player) => (player === you) !== isBot(match, player));
  if (!alone || pause?.enabled !== null || asked.has(session)) return;
  asked.add(session);
  setPause(session, true);
}

/**
 * Returns a checkbox that turns the pauses on and off, if the match can have any.
 * @param {PlayerSession} session
 */
export function pauseSwitch(session) {
  if (!session.pause) return null;
  const box = h("input", { type: "checkbox", checked: session.pause.enabled });
  box.onchange = async () => {
    await setPause(session, box.checked);
    box.checked = Boolean(session.pause?.enabled);
  };
  return h("label", {}, box, " ", gettext("The bots wait when I can move out of turn"));
}

/**
 * @param {PlayerSession} session
 * @param {boolean} enabled
 */
async function setPause(session, enabled) {
  // If this fails, the pause stays as it was, and the load below reports a server that is down.
  await session.tell("pause", { enabled }).catch(() => {});
  await session.refresh();
}
