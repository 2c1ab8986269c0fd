// The hints that a player can ask for in a match against bots.

import { button, h, update } from "./dom.js";
import { isBot } from "./seats.js";
import { gettext } from "./translation.js";

/** @import { Hint } from "./api-types.js" */
/** @import { Board } from "./board.js" */
/** @import { PlayerSession } from "./player-session.js" */

export class Hints {
  element = h("div.advice-list", { role: "status" });
  #session;
  #board;
  #play;
  #redraw;
  /** @type {{version: number, hints?: Hint[], error?: string} | null} */
  #request = null;
  /** @type {(Element | undefined)[]} */
  #outlines = [];

  /**
   * @param {PlayerSession} session
   * @param {Board} board
   * @param {{play: (move: string) => unknown, redraw: () => void}} table
   */
  constructor(session, board, { play, redraw }) {
    this.#session = session;
    this.#board = board;
    this.#play = play;
    this.#redraw = redraw;
  }

  /** Returns the button that asks for hints or hides them, if the player may have hints. */
  button() {
    const { match, you, yourTurn } = this.#session;
    const alone = match.players.every((player) => player === you || isBot(match, player));
    const attributes = { "data-harmless": true, "aria-expanded": `${Boolean(this.#request)}` };
    return yourTurn && alone && button(gettext("Hint"), () => this.#toggle(), attributes);
  }

  draw() {
    const { yourTurn, log, you } = this.#session;
    if (!yourTurn || this.#request?.version !== log.choosingSince(you)) this.#request = null;
    const { hints, error } = this.#request ?? {};
    const waiting = error ?? gettext("The expert is thinking\u2026");
    const rows = hints?.map((hint, rank) => this.#row(hint, rank));
    update(this.element, this.#request && (rows ?? h("p.faint", {}, waiting)));
    this.#outline(hints?.[0]);
  }

  async #toggle() {
    const session = this.#session;
    this.#request = this.#request ? null : { version: session.log.choosingSince(session.you) };
    const request = this.#request;
    this.#redraw();
    if (!request) return;
    try {
      request.hints = (await session.analysis("hint", () => request === this.#request))?.hints;
    } catch (error) {
      request.error = /** @type {Error} */ (error).message;
    }
    if (request === this.#request) session.onchange();
  }

  /**
   * @param {Hint} hint
   * @param {number} rank
   */
  #row(hint, rank) {
    const [label, ...plan] = hint.labels;
    const show = () => this.#outline(hint);
    const onclick = () => this.#play(hint.move);
    return h(
      "button",
      {
        type: "button",
        onclick,
        onpointerenter: show,
        onfocus: show,
        title: hint.labels.join("\n"),
        "data-key": `hint ${hint.move}`,
      },
      h("b", {}, rank ? label : gettext("Best: {move}", { move: label })),
      plan.length > 0 && h("small", {}, gettext("Then: {moves}", { moves: plan.join(" \u2192 ") })),
    );
  }

  /** @param {Hint | undefined} hint */
  #outline(hint) {
    for (const outline of this.#outlines) outline?.remove();
    this.#outlines = hint?.parts.map((part) => this.#board.copyOutline(part, "advice")) ?? [];
  }
}
