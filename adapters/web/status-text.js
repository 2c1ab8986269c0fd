// The sentences that say how a match stands: the heading, the line below it, and the tab's title.

import { h } from "./dom.js";
import { isBot } from "./seats.js";
import { formatList, gettext, withElements } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

/** @param {PlayerSession} session */
export function headingText({ match, shown, historyPly, you, yourTurn, seats, live, botsWait }) {
  const { to_act: awaited, result, ending } = shown.match;
  const shared = seats.size > 1;
  if (historyPly !== null)
    return shown.ply
      ? gettext("Looking back at move {ply}", { ply: shown.ply })
      : gettext("Looking back at the set-up");
  if (live && you && match.pending_undo?.waiting.includes(you))
    return shared ? gettext("Do you agree, {player}?", { player: you }) : gettext("Do you agree?");
  if (result) {
    const youWin = !shared && result.winners.length === 1 && result.winners[0] === you;
    return youWin ? gettext("You win!") : ending?.headline;
  }
  if (yourTurn)
    return shared ? gettext("Your turn, {player}", { player: you }) : gettext("Your turn");
  if (botsWait) return gettext("You may move out of turn");
  const [player] = awaited;
  const byBot = isBot(shown.match, player);
  if (awaited.length === 1 && seats.has(player) && !byBot)
    return gettext("{player}'s turn", { player });
  if (awaited.length === 1 && (byBot || !live))
    return gettext("{player} is playing\u2026", { player });
  return gettext("Waiting for {players}", { players: formatList(awaited) });
}

/** @param {PlayerSession} session */
export function choosesInRound({ match, shown, you, yourTurn, log }) {
  return yourTurn && (match.to_act.length > 1 || log.choosingSince(you) < shown.version);
}

/**
 * What the heading leaves out: why the match ended, or where this player stands.
 * @param {PlayerSession} session
 */
export function situationText(session) {
  const { shown, you, log } = session;
  const { ending, resigned, to_act: awaited } = shown.match;
  if (ending) return ending.explanation;
  if (you === null) return null;
  if (resigned.includes(you))
    return log.manualChance
      ? gettext("You are out of the match.")
      : gettext("You are out of the match. A bot plays your seat.");
  if (session.handedOver) return gettext("A bot plays your seat until the host hands it back.");
  if (choosesInRound(session)) {
    const others = awaited.filter((player) => player !== you);
    return others.length
      ? gettext("Also to move: {players}", { players: formatList(others) })
      : gettext("The others have moved.");
  }
  const sealed = session.sealedMove;
  return sealed && withElements(gettext("Your sealed move: {move}"), { move: h("b", {}, sealed) });
}

/**
 * The title also calls a player who is looking at an earlier position, or at another tab.
 * @param {PlayerSession} session
 * @param {string} game
 */
export function tabTitle({ match, you, pause }, game) {
  if (you === null || isBot(match, you)) return game;
  if (match.pending_undo?.waiting.includes(you))
    return gettext("\u25cf Do you agree? {game}", { game });
  const awaited = match.to_act.includes(you) || pause?.waiting;
  return awaited ? gettext("\u25cf Your turn: {game}", { game }) : game;
}
