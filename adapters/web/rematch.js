// The button that starts a rematch, or joins the one that another player has started.

import { get, post } from "./api.js";
import { poll, primaryButton } from "./dom.js";
import { withOutcomes } from "./manual-chance.js";
import { findSavedMatch, saveMatch } from "./saved-matches.js";
import { gettext } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

const POLL_INTERVAL = 3000;

/**
 * Returns the button, or null for a spectator.
 * @param {PlayerSession} session
 * @param {(action: () => Promise<void>) => () => unknown} handlerFor Shows any error.
 */
export function rematchButton(session, handlerFor) {
  const { path, match, seats, host, token, signal } = session;
  if (!seats.size && !host) return null;
  const onclick = handlerFor(() => enterRematch(session));
  const element = primaryButton(gettext("Rematch"), onclick, { "aria-live": "polite" });
  const found = new AbortController();

  /** @param {{rematch?: string}} facts */
  function notice({ rematch }) {
    if (rematch) element.textContent = gettext("Join the rematch");
    if (rematch || signal.aborted || !session.match.over) found.abort();
  }

  // A rematch adds no entry to this match's log, so its stream does not report one.
  /** @param {string} player */
  const isElsewhere = (player) => !seats.has(player) && !Object.hasOwn(match.bots, player);
  const refresh = async () => {
    if (signal.aborted) found.abort();
    else await get(path, session.token ?? token).then(notice, () => {});
  };
  notice(match);
  if (match.players.some(isElsewhere)) poll(refresh, POLL_INTERVAL, found.signal);
  return element;
}

/**
 * A rematch accepts the tokens of the first match, so its link differs only in the id.
 * @param {PlayerSession} session
 */
async function enterRematch({ path, match, host, token, signal }) {
  const rematch = await withOutcomes((outcomes) =>
    post(`${path}/rematch`, host ?? token, { outcomes }),
  );
  if (!rematch) return;
  signal.throwIfAborted();
  const { id, game, players } = rematch;
  const link = new URLSearchParams(location.hash.slice(1));
  link.set("match", id);
  saveMatch({ id, game, players, address: `#${link}`, tokens: findSavedMatch(match.id)?.tokens });
  location.hash = `${link}`;
}
