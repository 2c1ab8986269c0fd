// Builds the table for one player session from the board and the panels, and redraws it.

import { get } from "./api.js";
import { Board } from "./board.js";
import { runClocks } from "./clocks.js";
import { button, h, preserveFocus, showPage, update } from "./dom.js";
import { HistoryPanel } from "./history-panel.js";
import { LayoutShiftGuard } from "./layout-shift-guard.js";
import { withOutcomes } from "./manual-chance.js";
import { showMatchMenu } from "./match-menu.js";
import { MovePicker } from "./move-picker.js";
import { onFirstPress } from "./repeat-guard.js";
import { showRules } from "./rules-dialog.js";
import { diceTray, playerList } from "./scoreboard.js";
import { TurnPanel } from "./turn-panel.js";

const WAITING = "Waiting for the server\u2026";
const WAS_BUSY = "The table was waiting for the server, so it ignored that press.";
const WAS_NEW = "That button had only just appeared. Press it again if you meant it.";
const REQUEST_CHANGED = "The request changed before your answer arrived, so it did not count.";
const SEAT_TAKEN = ["bot_plays", "resigned", "out_of_time"]; // Error codes.
const NOTE_TIME = 2500; // Milliseconds for which the table says why it ignored a press.

/** Builds the page. It appears once the session has loaded, and stops updating when it closes. */
export function createTablePage(session, manual) {
  const { signal } = session;
  const board = new Board(() => draw(), signal);
  const play = (move, version) => handlerFor(() => sendMove(move, version))();
  const propose = (/** @type {URLSearchParams} */ gesture) =>
    get(`${session.path}/proposals?${gesture}`, session.token, { player: session.you });
  const movePicker = new MovePicker(
    board,
    { play, propose, redraw: () => draw(true), acceptsPress },
    signal,
  );
  const turnPanel = new TurnPanel(session, movePicker, handlerFor);
  const historyPanel = new HistoryPanel(session);
  const seats = h("div.players", { role: "group", "aria-label": "Players and scores" });
  const tray = h("div.dice");
  const home = h("a", { href: "#" }, h("img", { src: "table/icon.svg", alt: "To the lobby" }));
  const tools = [
    button("Rules", () => showRules(manual)),
    button("Match", async () => handlerFor(await showMatchMenu(session))()),
  ];
  const title = h("h1", {}, home, manual.title);
  const top = h("header.top", {}, title, seats, tray, h("nav.buttons", {}, tools));
  const note = h("p.ignored", { role: "status" });
  const notes = h("div.notes", {}, h("p.waiting", {}, WAITING), note);
  const panels = [board.element, turnPanel.element, historyPanel.element];
  const page = h("main.table", {}, top, panels, notes);
  const layoutGuard = new LayoutShiftGuard(page, () => showNote(WAS_NEW));
  let noteTimer;

  function showNote(words) {
    note.textContent = words;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => (note.textContent = ""), NOTE_TIME);
  }

  /**
   * Returns false, and tells the player why, while the table waits for the server. The press is not
   * queued, because it would then act on a position that the player has not seen.
   */
  function acceptsPress() {
    showNote(page.ariaBusy ? WAS_BUSY : "");
    return !page.ariaBusy;
  }

  /** Returns a click handler that runs `action` unless the table is busy, and shows any error. */
  function handlerFor(action) {
    return () => action && acceptsPress() && onFirstPress(() => run(action));
  }

  async function run(action) {
    turnPanel.errorMessage = "";
    page.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      turnPanel.errorMessage = error.code === "request_changed" ? REQUEST_CHANGED : error.message;
      if (error.status === 409 || SEAT_TAKEN.includes(error.code)) session.refresh();
    }
    if (!signal.aborted) page.ariaBusy = null;
    draw(true);
  }

  async function sendMove(move, expected_version = session.match.version) {
    // With manual chance, use the host's token, since only the host may enter a secret card.
    const token = session.log.manualChance ? session.host : undefined;
    await withOutcomes((outcomes) =>
      session.command("moves", { move, outcomes, expected_version }, token),
    );
    movePicker.clear();
  }

  /** Redraws the page. `expected` is true if the player's own press caused the change. */
  function draw(expected = Boolean(page.ariaBusy)) {
    if (signal.aborted) return;
    if (session.shown) {
      if (!page.isConnected) mount();
      const redraw = () =>
        preserveFocus(drawPanels, turnPanel.heading, ".live, .turn .primary, .moves *");
      layoutGuard.watch(redraw, expected);
    } else if (session.loadError) {
      showPage(h("main.notice", { role: "alert" }, session.loadError.message));
    }
  }

  function mount() {
    showPage(page);
    // The control that had the focus was removed with the previous player's page.
    if (session.seats.size > 1) turnPanel.heading.focus({ preventScroll: true });
  }

  function drawPanels() {
    const { shown, live, log, yourTurn } = session;
    board.draw(shown);
    const choice = live ? log.choosingSince(session.you) : "";
    movePicker.draw(live ? shown.offers : [], shown.match.version, choice);
    turnPanel.draw(board.caption);
    historyPanel.draw();
    update(seats, playerList(session));
    update(tray, diceTray(log.lastRoll(shown.ply)));
    document.title = `${yourTurn ? "\u25cf Your turn: " : ""}${manual.title}`;
    page.dataset.version = live ? shown.version : "";
    page.dataset.choice = choice;
  }

  session.onchange = draw;
  runClocks(seats, session);
  signal.addEventListener("abort", () => (page.ariaBusy = "true"));
}
