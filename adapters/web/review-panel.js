// The review of a finished match: its graph, its turning points, and what would have been better.

import { button, fill, h, listItems, seatMark, update } from "./dom.js";
import { reviewGraph } from "./review-graph.js";
import { formatNumber, gettext, ngettext } from "./translation.js";

/** @import { Review, TurningPoint } from "./api-types.js" */
/** @import { PlayerSession } from "./player-session.js" */

/** @param {number} value */
const points = (value) => formatNumber(value, { maximumFractionDigits: value < 10 ? 2 : 0 });

/** @param {Review["unit"] | undefined} unit */
const unitText = (unit) =>
  unit === "payoff"
    ? gettext("Loss and luck are in expected payoff: the player's average result from there on.")
    : gettext("Loss and luck are in points of the expert's rating of the position, not of score.");

export class ReviewPanel {
  /** The graph and the buttons of the turning points, which go above the slider. */
  element = h("div.review");
  /** The verdict on the turning point that the board shows, which goes in the turn panel. */
  verdict = h("div.verdict", { role: "status" });
  #session;
  #reveal;
  /** @type {{head: string, review?: Review, failed?: boolean} | null} */
  #request = null;
  /** @type {((ply: number) => void) | undefined} */
  #moveCursor;

  /**
   * @param {PlayerSession} session
   * @param {() => void} reveal Shows the history panel.
   */
  constructor(session, reveal) {
    this.#session = session;
    this.#reveal = reveal;
  }

  /** Returns the button that starts the review. It is slow work, so it never starts unasked. */
  button() {
    const wanted = this.#session.log.ply > 0 && (!this.#request || this.#request.failed);
    return wanted && button(gettext("Review the match"), () => this.#load());
  }

  draw() {
    const { match, shown, historyPly } = this.#session;
    if (this.#request && this.#request.head !== match.head) {
      this.#request = null;
      fill(this.element);
    }
    const turns = this.#request?.review?.turning_points ?? [];
    const at = turns.findLastIndex(
      (turn) =>
        historyPly !== null && turn.first_ply - 1 <= shown.ply && shown.ply <= turn.last_ply,
    );
    this.#moveCursor?.(shown.ply);
    for (const [index, each] of this.element.querySelectorAll("button").entries())
      each.ariaPressed = `${index === at}`;
    update(this.verdict, at >= 0 && this.#verdictOn(turns[at], at + 1));
  }

  async #load() {
    this.#request = { head: this.#session.match.head };
    const request = this.#request;
    /** @param {{done: number, total: number | null}} pending */
    const goOn = ({ done, total }) => {
      if (request !== this.#request) return false;
      const bar = h("progress", total ? { value: done, max: total } : {});
      fill(this.element, h("label.faint", {}, gettext("The expert is reviewing\u2026"), bar));
      return true;
    };
    goOn({ done: 0, total: null });
    this.#reveal();
    try {
      request.review = await this.#session.analysis("review", goOn);
      if (request.review && request === this.#request) this.#show(request.review);
    } catch (error) {
      request.failed = true;
      const { message } = /** @type {Error} */ (error);
      if (request === this.#request) fill(this.element, h("p.refusal", { role: "alert" }, message));
    }
    this.#session.onchange();
  }

  /** @param {Review} review */
  #show(review) {
    const session = this.#session;
    const graph = reviewGraph(review, session.log.ply, (ply) => session.showPly(ply));
    const buttons = review.turning_points.map(({ player, first_ply }, index) => {
      const number = index + 1;
      const label = gettext("Turning point {number}: {player}", { number, player });
      const onclick = () => session.showPly(first_ply - 1);
      const attributes = { type: "button", onclick, "aria-label": label, title: label };
      return h("button", attributes, seatMark(review.players.indexOf(player)), number);
    });
    const caption = buttons.length ? gettext("Turning points") : gettext("No turn stands out.");
    this.#moveCursor = graph.moveCursor;
    fill(this.element, graph.element, h("p.buttons", {}, h("small", {}, caption), buttons));
  }

  /**
   * @param {TurningPoint} turn
   * @param {number} number
   */
  #verdictOn({ player, loss, luck, labels, first_ply, last_ply }, number) {
    const played = this.#session.log.line.slice(first_ply - 1, last_ply).map(({ text }) => text);
    const [lost, gained] = [
      { player, points: points(loss) },
      { player, points: points(Math.abs(luck)) },
    ];
    const sentences = [
      loss > 0 && gettext("{player} lost {points} by their decisions.", lost),
      luck > 0 && gettext("Luck gave {player} {points}.", gained),
      luck < 0 && gettext("Luck cost {player} {points}.", gained),
    ];
    return [
      h("b", {}, gettext("Turning point {number}: {player}", { number, player })),
      h("p", {}, sentences.filter(Boolean).join(" ")),
      h("small", {}, unitText(this.#request?.review?.unit)),
      labels.length > 0 && [
        h("b", {}, gettext("This would have been better:")),
        h("ol", {}, listItems(labels)),
      ],
      h(
        "details",
        {},
        h(
          "summary",
          {},
          ngettext("The move that was played", "The {n} moves that were played", played.length),
        ),
        h("ol", {}, listItems(played)),
      ),
    ];
  }
}
