// The table: it lays out the board, the turn and the history, and redraws them when told.

import { get } from "./api.js";
import { Board } from "./board.js";
import { button, fill, h, keepingFocus, primary, seatMark, update } from "./dom.js";
import { History } from "./history.js";
import { recall, remember } from "./links.js";
import { Moving } from "./moving.js";
import { supplying } from "./outcomes.js";
import { menu } from "./records.js";
import { showRules } from "./rules.js";
import { sitDown } from "./sitting.js";
import { dice, players } from "./standing.js";
import { Turn } from "./turn.js";

export async function table(id, tokens, signal) {
  const sitting = await sitDown(id, tokens, signal);
  const { game, players: names } = sitting.match;
  const manual = await get(`games/${game}`);
  if (tokens.length && !recall(id)?.tokens) {
    remember({ id, game, players: names, address: location.hash });
  }

  const board = new Board(draw, signal);
  const moving = new Moving(board, (move) => act(() => play(move))(), draw, signal);
  const turn = new Turn(sitting, moving, act);
  const history = new History(sitting);
  const seats = h("div.players", { role: "group", "aria-label": "Players and scores" });
  const tray = h("div.dice");
  const home = h("a", { href: "#" }, h("img", { src: "table/icon.svg", alt: "To the lobby" }));
  const tools = [
    button("Rules", () => showRules(manual)),
    button("Match", async () => act(await menu(sitting))()),
  ];
  const title = h("h1", {}, home, manual.title);
  const top = h("header.top", {}, title, seats, tray, h("nav.buttons", {}, tools));
  const room = h("main.table", {}, top, board.element, turn.element, history.element);
  const page = h("div");

  /** A handler that runs one action at a time, and shows why it was refused. */
  function act(action) {
    return async () => {
      if (room.ariaBusy || !action) return;
      turn.refused = "";
      room.ariaBusy = "true";
      try {
        await action();
      } catch (error) {
        turn.refused = error.message;
        if (error.status === 409) sitting.refresh();
      }
      room.ariaBusy = null;
      draw();
    };
  }

  async function play(move) {
    // Only the host may say what was drawn in secret.
    const token = sitting.log.entries[0].options.chance === "manual" ? sitting.host : undefined;
    await supplying((outcomes) => sitting.command("moves", { move, outcomes }, { token }));
    moving.clear();
  }

  function draw() {
    if (signal.aborted) return;
    if (sitting.covered) drawCover(sitting.covered);
    else if (sitting.shown) keepingFocus(drawRoom, turn.heading, ".live, .turn .primary, .moves *");
    else if (sitting.trouble) fail(sitting.trouble);
  }

  function drawRoom() {
    const { shown, live, log, yourTurn } = sitting;
    const passTo = (player) => act(() => sitting.passTo(player));
    if (room.parentNode !== page) fill(page, room);
    board.draw(shown);
    moving.draw(live ? shown.offers : []);
    turn.draw(board.caption);
    history.draw();
    update(seats, players(sitting, passTo));
    update(tray, dice(log.lastRoll(shown.ply)));
    document.title = `${yourTurn ? "\u25cf Your turn: " : ""}${manual.title}`;
    room.dataset.version = live ? log.version : "";
  }

  function drawCover(player) {
    const ready = primary(`I am ${player}`, () => sitting.uncover(player));
    const words = [
      h("h1", {}, `Pass the screen to ${player}`),
      h("p", {}, "Everybody else, look away."),
    ];
    update(page, h("main.notice.cover", {}, seatMark(names.indexOf(player)), words, ready));
    ready.focus();
  }

  function fail({ message }) {
    fill(page, h("main.notice", { role: "alert" }, message));
  }

  sitting.onchange = draw;
  sitting.begin().catch(fail);
  return page;
}
