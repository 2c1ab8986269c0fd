// The top of the table: the players with their scores and clocks, and the latest dice.

import { clock } from "./clocks.js";
import { h, s, seatMark } from "./dom.js";
import { isBot } from "./seats.js";

const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"]; // places on a 3 by 3 grid

export function playerList(session) {
  const { match } = session.shown;
  return match.players.map((player, seat) => {
    const yours = player === session.you;
    const note = seatNote(session, player);
    const passes = !yours && session.seats.has(player);
    const attributes = {
      "aria-current": match.to_act.includes(player) && "true",
      "data-player": player,
    };
    if (passes)
      Object.assign(attributes, {
        onclick: () => session.passTo(player),
        title: `Give the screen to ${player}`,
        "data-key": `seat ${player}`,
      });
    return h(
      passes ? "button.player" : "span.player",
      attributes,
      seatMark(seat),
      h("b", {}, player),
      note && h("small", {}, note),
      h("span.score", { title: "Score" }, `${match.scores[player] ?? ""}`),
      clock(session, player),
    );
  });
}

function seatNote({ shown: { match, ply }, log, you }, player) {
  const left = match.resigned.includes(player);
  const resigned = log.departureOf(player, ply)?.type === "resigned";
  const notes = [
    player === you && "you",
    left && (resigned ? "resigned" : "out of time"),
    isBot(match, player) && "bot",
  ];
  return notes.filter(Boolean).join(", ");
}

export function diceTray(roll) {
  return (
    roll && [
      h("small", { "data-ply": roll.entry.ply }, `${roll.entry.player ?? "The set-up"} rolled`),
      roll.dice.map(die),
    ]
  );
}

function die({ value, sides, text }) {
  const pip = (place) =>
    s("circle", { cx: 8 + 7 * (place % 3), cy: 8 + 7 * Math.floor(place / 3), r: 2.6 });
  const face = sides === 6 ? [...PIPS[value]].map(pip) : s("text", { x: 15, y: 21 }, `${value}`);
  const body = s("rect", { x: 1, y: 1, width: 28, height: 28, rx: 6 });
  return s("svg.die", { viewBox: "0 0 30 30", role: "img" }, s("title", {}, text), body, face);
}
