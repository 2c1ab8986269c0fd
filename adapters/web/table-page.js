// Builds the table for one player session from the board and the panels, and redraws it.

import { get } from "./api.js";
import { Board } from "./board.js";
import { pauseByDefault } from "./bot-pause.js";
import { runClocks } from "./clocks.js";
import { diceTray } from "./dice.js";
import { button, h, preserveFocus, showPage, update } from "./dom.js";
import { Hints } from "./hints.js";
import { HistoryPanel } from "./history-panel.js";
import { LayoutShiftGuard } from "./layout-shift-guard.js";
import { withOutcomes } from "./manual-chance.js";
import { showMatchMenu } from "./match-menu.js";
import { MovePicker } from "./move-picker.js";
import { onFirstPress } from "./repeat-guard.js";
import { ReviewPanel } from "./review-panel.js";
import { showRules } from "./rules-dialog.js";
import { playerList } from "./scoreboard.js";
import { tabTitle } from "./status-text.js";
import { TableMessage } from "./table-message.js";
import { gettext } from "./translation.js";
import { TurnPanel } from "./turn-panel.js";

/** @import { ApiError } from "./api.js" */
/** @import { PlayerSession } from "./player-session.js" */
/** @typedef {Parameters<typeof showRules>[0]} Manual */
/** @typedef {(action: (() => unknown) | undefined) => () => unknown} HandlerFor */

const NOTE_TIME = 2500; // Milliseconds for which the table says why it ignored a press.

/**
 * Builds the page. It appears once the session has loaded, and stops updating when it closes.
 * @param {PlayerSession} session
 * @param {Manual} manual
 */
export function createTablePage(session, manual) {
  const { signal } = session;
  const board = new Board(() => draw(), signal);
  /** @type {(move: string, version?: number) => unknown} */
  const play = (move, version) => handlerFor(() => sendMove(move, version))();
  const propose = (/** @type {URLSearchParams} */ gesture) =>
    get(`${session.path}/proposals?${gesture}`, session.token, { player: session.you });
  const movePicker = new MovePicker(board, { play, propose, redraw, acceptsPress }, signal);
  const message = new TableMessage(session);
  const hints = new Hints(session, board, { play, redraw });
  const review = new ReviewPanel(session, () => showHistory(true));
  const turnPanel = new TurnPanel(session, { movePicker, hints, review }, handlerFor);
  const historyPanel = new HistoryPanel(session, review.element);
  // Only a small screen hides the history, so only a small screen shows this button.
  const historySwitch = button(
    gettext("History"),
    () => showHistory(!page.matches(".with-history")),
    {
      class: "history-switch",
      "aria-expanded": "false",
    },
  );
  const seats = h("div.players", { role: "group", "aria-label": gettext("Players and scores") });
  const tray = h("div.dice");
  const home = h(
    "a",
    { href: "#" },
    h("img", { src: "table/icon.svg", alt: gettext("To the lobby") }),
  );
  const tools = [
    historySwitch,
    button(gettext("Rules"), () => showRules(manual)),
    button(gettext("Match"), async () => handlerFor(await showMatchMenu(session))()),
  ];
  const title = h("h1", {}, home, h("span", {}, manual.title));
  const top = h(
    "header.top",
    {},
    title,
    h("div.standing", {}, seats, tray),
    h("nav.buttons", {}, tools),
  );
  const note = h("p.ignored", { role: "status" });
  const notes = h(
    "div.notes",
    {},
    h("p.waiting", {}, gettext("Waiting for the server\u2026")),
    note,
  );
  const panels = [board.element, turnPanel.element, historyPanel.element];
  const page = h("main.table", {}, top, panels, notes);
  const layoutGuard = new LayoutShiftGuard(page, () =>
    showNote(gettext("That button had only just appeared. Press it again if you meant it.")),
  );
  let noteTimer = 0;

  /** @param {string} words */
  function showNote(words) {
    note.textContent = words;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => note.replaceChildren(), NOTE_TIME);
  }

  /**
   * Returns false, and tells the player why, while the table waits for the server. The press is not
   * queued, because it would then act on a position that the player has not seen.
   */
  function acceptsPress() {
    showNote(
      page.ariaBusy
        ? gettext("The table was waiting for the server, so it ignored that press.")
        : "",
    );
    return !page.ariaBusy;
  }

  /**
   * Returns a click handler that runs `action` unless the table is busy, and shows any error.
   * @type {HandlerFor}
   */
  function handlerFor(action) {
    return () => action && acceptsPress() && onFirstPress(() => run(action));
  }

  /** @param {() => unknown} action If it resolves to text, the player is shown that text. */
  async function run(action) {
    message.clear();
    page.ariaBusy = "true";
    try {
      const notice = await action();
      if (typeof notice === "string") message.show(notice);
    } catch (error) {
      message.showError(/** @type {ApiError} */ (error));
    }
    if (!signal.aborted) page.ariaBusy = null;
    draw(true);
  }

  /** @param {string} move */
  async function sendMove(move, expected_version = session.match.version) {
    // With manual chance, use the host's token, since only the host may enter a secret card.
    const token = session.log.manualChance ? session.host : undefined;
    await withOutcomes(
      (outcomes) => session.command("moves", { move, outcomes, expected_version }, token),
      { picture: session.shown.svg },
    );
    movePicker.clear();
    // If a dialog for outcomes had the focus, the next redraw passes it on from the heading.
    if (session.log.manualChance && document.activeElement === document.body)
      turnPanel.heading.focus({ preventScroll: true });
  }

  /** Redraws the page after a press that sends nothing. The player has moved on from any message. */
  function redraw() {
    message.clear();
    draw(true);
  }

  /** @param {boolean} open */
  function showHistory(open) {
    page.classList.toggle("with-history", open);
    historySwitch.ariaExpanded = `${open}`;
    draw(true);
  }

  /** Redraws the page. `expected` is true if the player's own press caused the change. */
  function draw(expected = Boolean(page.ariaBusy)) {
    if (signal.aborted) return;
    if (session.loaded) {
      if (!page.isConnected) mount();
      const drawAll = () =>
        preserveFocus(drawPanels, turnPanel.heading, ".live, .turn .primary, .moves *");
      layoutGuard.watch(drawAll, expected);
      pauseByDefault(session);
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
    const { shown, live, log } = session;
    board.draw(shown);
    // The picture's background fills whatever the picture leaves of the board's box.
    const ground = board.element.querySelector("svg > rect")?.getAttribute("fill");
    if (ground) board.element.style.setProperty("--ground", ground);
    const choice = live ? `${log.choosingSince(session.you)}` : "";
    movePicker.draw(live ? shown.offers : [], shown.match.version, choice);
    hints.draw();
    review.draw();
    turnPanel.draw(board.caption, message.current());
    historyPanel.draw();
    update(seats, playerList(session, board));
    update(tray, diceTray(log.lastRoll(shown.ply)));
    document.title = tabTitle(session, manual.title);
    page.dataset.version = live ? `${shown.version}` : "";
    page.dataset.choice = choice;
    // A board that is laid apart scrolls, and the keyboard must be able to scroll it too.
    if (board.element.matches(".apart")) board.element.tabIndex = 0;
    else board.element.removeAttribute("tabindex");
  }

  session.onchange = draw;
  runClocks(seats, session);
  signal.addEventListener("abort", () => page.setAttribute("aria-busy", "true"));
}
