// Lets the player point at a move that is not listed: by clicking any spot, or by dragging to it.
// The game proposes what the gesture means, and the player sees that before the move is made.

import { toScreen } from "./board.js";
import { drawProposal } from "./board-overlay.js";
import { h, update } from "./dom.js";
import { listenForDrags } from "./drag-input.js";
import { distance, nearestMark, nearestPiece } from "./mark-navigation.js";
import { moveButton } from "./move-list.js";
import { isSpot } from "./part-selection.js";
import { Proposals } from "./proposals.js";
import { ignoreRepeats } from "./repeat-guard.js";
import { gettext } from "./translation.js";

/** @import { Board, Point } from "./board.js" */
/** @import { PartSelection } from "./part-selection.js" */
/** @import { Answer } from "./proposals.js" */

const SAME_SPOT = 5; // Pixels within which a second click confirms the first.

export class GesturePicker {
  #row = h("div.row");
  #board;
  #table;
  #proposals;
  /** @type {unknown} */
  #scrolledTo;

  /**
   * @param {Board} board
   * @param {object} table
   * @param {() => PartSelection} table.selection
   * @param {(query: URLSearchParams) => Promise<Answer>} table.propose
   * @param {(move: string) => unknown} table.play
   * @param {() => void} table.redraw
   * @param {AbortSignal} signal
   */
  constructor(board, table, signal) {
    this.#board = board;
    this.#table = table;
    this.#proposals = new Proposals(table.propose, table.redraw);
    this.isDragging = listenForDrags(
      board.element,
      {
        grab: (press) => this.#grab(press),
        move: (point) => this.preview(point, true),
        drop: (point) => {
          const gesture = point && this.#gestureAt(point, true);
          if (gesture) this.#proposals.pin(gesture);
          else this.#dismiss();
        },
      },
      signal,
    );
  }

  /** Whether proposals are waiting for the player's decision. */
  get pinned() {
    return this.#proposals.pinned;
  }

  /** A sentence about the proposal on the board, if there is one. */
  get hint() {
    const { shown, pinned, moves } = this.#proposals;
    if (pinned && moves.length > 1)
      return gettext("Confirm the highlighted move, or press another button to see its move.");
    if (pinned) return gettext("Confirm the move, or pick another spot.");
    return shown ? ("move" in shown ? shown.label : shown.reason) : undefined;
  }

  clear() {
    this.#proposals.clear();
  }

  /**
   * Follows a pointer that is not pressed, unless proposals are waiting for a decision.
   * @param {Point | null} point
   */
  hover(point) {
    if (this.pinned || this.isDragging()) return;
    if (point) this.preview(point, false);
    else this.#dismiss();
  }

  /**
   * Shows what a gesture would mean if it ended at this point of the screen.
   * @param {Point} point
   * @param {boolean} dragged
   */
  preview(point, dragged) {
    const gesture = this.#gestureAt(point, dragged);
    if (gesture) this.#proposals.preview(gesture);
    else this.#dismiss();
  }

  /**
   * Proposes moves for a click, or makes the move on the board if the same spot was clicked before.
   * A finger is too imprecise for that, so it confirms with a button.
   * @param {Point} point
   * @param {boolean} touch
   * @returns {boolean} False if the click is no gesture.
   */
  press(point, touch) {
    const [gesture, { plane }] = [this.#gestureAt(point, false, touch), this.#board];
    if (!gesture || !plane) return false;
    const { pinned, spot, shown, waiting } = this.#proposals;
    const before =
      pinned &&
      spot &&
      DOMPoint.fromPoint(plane.place(spot)).matrixTransform(toScreen(plane.group));
    if (touch || !before || distance(before, point) > SAME_SPOT) {
      ignoreRepeats();
      this.#proposals.pin(gesture);
    } else if (shown && "move" in shown && !waiting) this.#table.play(shown.move);
    return true;
  }

  drawPreview() {
    const { shown, pinned } = this.#proposals;
    drawProposal(this.#board, shown);
    if (!pinned || shown === this.#scrolledTo) return;
    // On a phone, the buttons that are about to appear take room from the board.
    this.#scrolledTo = shown;
    queueMicrotask(() =>
      this.#board.element.querySelector(".proposed")?.scrollIntoView({ block: "nearest" }),
    );
  }

  /**
   * Returns the sliders and the buttons for the pinned proposals. The button of the move on the
   * board makes that move, and each of the others shows its own move first.
   * @param {HTMLElement} cancel
   */
  controls(cancel) {
    const proposals = this.#proposals;
    const { shown, moves, waiting } = proposals;
    const buttons = moves.map((offer, index) => {
      const isShown = offer === shown;
      const element = moveButton(
        offer,
        isShown ? this.#table.play : () => proposals.show(index),
        isShown,
      );
      element.dataset.key = `proposal ${index}`;
      return element;
    });
    const nothing = !shown && !waiting && gettext("No move goes there.");
    const reason = shown && "reason" in shown ? shown.reason : nothing;
    proposals.drawSliders();
    update(this.#row, reason && h("p.objection", { role: "alert" }, reason), buttons, cancel);
    this.#row.ariaBusy = `${waiting}`;
    return [proposals.sliders, this.#row];
  }

  #dismiss() {
    if (!this.#proposals.spot) return;
    this.clear();
    this.#table.redraw();
  }

  /**
   * A drag starts on a picked part. A mouse may also pick a part by dragging from it, but a finger
   * may not, because it must be able to scroll.
   * @param {PointerEvent} press
   */
  #grab(press) {
    const [selection, touch] = [this.#table.selection(), press.pointerType === "touch"];
    const near = touch && nearestMark(this.#board, press, ".chosen");
    const [part] = this.#board.partsAt(near || /** @type {Element} */ (press.target));
    if (selection.gesture && selection.selected.includes(part)) return () => {};
    const parts = [[...selection.selected, part], [part]].find((each) =>
      selection.gestureAfter(each),
    );
    if (touch || !parts) return undefined;
    return () => {
      selection.selected = parts;
      this.#table.redraw();
    };
  }

  /**
   * @param {Point} point
   * @param {boolean} dragged
   * @param {boolean} tapped Whether a finger tapped the point, and so may have missed a piece.
   */
  #gestureAt({ x, y }, dragged, tapped = false) {
    const [{ gesture }, spot] = [this.#table.selection(), this.#board.spotAt({ x, y })];
    if (!gesture || !spot) return undefined;
    const under = document
      .elementsFromPoint(x, y)
      .flatMap((element) => this.#board.partsAt(element));
    const near = tapped && nearestPiece(this.#board, { x, y });
    const over = near && !gesture.parts.includes(near) ? near : under.find((part) => !isSpot(part));
    // A drag that returns to where it began is called off.
    if (dragged && over && gesture.parts.includes(over)) return undefined;
    return { parts: gesture.parts, spot, over, dragged };
  }
}
