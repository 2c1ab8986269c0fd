// The top of the table: the players with their scores and clocks.

import { clock } from "./clocks.js";
import { h, seatMark } from "./dom.js";
import { isBot } from "./seats.js";
import { gettext, pgettext } from "./translation.js";

/** @import { Board } from "./board.js" */
/** @import { PlayerSession } from "./player-session.js" */

/**
 * @param {PlayerSession} session
 * @param {Board} board If its picture says how a player stands, that replaces the score.
 */
export function playerList(session, board) {
  const { match, ply } = session.shown;
  return match.players.map((player, seat) => {
    const note = seatNote(session, player);
    const standing = board.standingOf(player).map((line) => h("span", {}, line));
    const passes = player !== session.you && session.seats.has(player);
    const awaited = match.to_act.includes(player);
    const sealed = !awaited && !match.over && session.log.sealedMove(player, ply);
    const passing = passes && {
      onclick: () => session.passTo(player),
      title: gettext("Give the screen to {player}", { player }),
      "data-key": `seat ${player}`,
    };
    return h(
      passes ? "button.player" : "span.player",
      { "aria-current": awaited && "true", "data-player": player, ...passing },
      awaited && stateMark("\u25b8", gettext("To move")),
      sealed && stateMark("\u2713", gettext("Has moved")),
      seatMark(seat),
      h("b", {}, player),
      note && h("small", {}, note),
      standing.length
        ? h("span.score.in-words", {}, standing)
        : h("span.score", { title: gettext("Score") }, `${match.scores[player] ?? ""}`),
      clock(session, player),
    );
  });
}

/** @type {(symbol: string, meaning: string) => HTMLElement} */
const stateMark = (symbol, meaning) =>
  h("span.state", { role: "img", "aria-label": meaning, title: meaning }, symbol);

/**
 * @param {PlayerSession} session
 * @param {string} player
 */
function seatNote({ shown: { match, ply }, log, you }, player) {
  const left = match.resigned.includes(player);
  const resigned = log.departureOf(player, ply)?.type === "resigned";
  const notes = [
    player === you && pgettext("beside a name", "you"),
    left && resigned && pgettext("beside a name", "resigned"),
    left && !resigned && pgettext("beside a name", "out of time"),
    isBot(match, player) && pgettext("beside a name", "bot"),
  ];
  return notes.filter(Boolean).join(", ");
}
