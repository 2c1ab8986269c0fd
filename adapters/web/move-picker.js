// Lets the player pick a move: on the board, with a button, or from the list of all moves.

import { drawOverlay, drawPath } from "./board-overlay.js";
import { drawCrosshair } from "./crosshair.js";
import { button, h, update } from "./dom.js";
import { GesturePicker } from "./gesture-picker.js";
import { isCoolingDown } from "./layout-shift-guard.js";
import {
  enlargeSmallMarks,
  focusByArrowKey,
  NO_MOUSE,
  nearestMark,
  scrollToMarks,
} from "./mark-navigation.js";
import { askForMove, moveButton } from "./move-list.js";
import { isSpot, PartSelection } from "./part-selection.js";
import { ignoreRepeats } from "./repeat-guard.js";
import { gettext } from "./translation.js";

/** @import { Board, Point } from "./board.js" */
/** @import { Offer, TargetedOffer } from "./part-selection.js" */
/** @import { Answer } from "./proposals.js" */

const targetOf = (/** @type {Event} */ event) => /** @type {Element} */ (event.target);

export class MovePicker {
  hint = h("p.hint");
  buttons = h("div.moves", { role: "group", "aria-label": gettext("Your moves") });
  #board;
  #table;
  #selection;
  #gestures;
  #offersKey = "";
  #version = 0;
  /** @type {unknown} */
  #choice;
  #renderKey = "";
  /** @type {string | undefined} */
  #clickedTitle;
  /** @type {Element | null} What the pointer or the focus rests on. */
  #hovered = null;

  /**
   * @param {Board} board
   * @param {object} table
   * @param {(move: string, version?: number) => unknown} table.play
   * @param {(query: URLSearchParams) => Promise<Answer>} table.propose Asks what a gesture means.
   * @param {() => void} table.redraw
   * @param {() => boolean} table.acceptsPress Returns whether the table can take a press, and tells
   *   the player if not.
   * @param {AbortSignal} signal
   */
  constructor(board, table, signal) {
    this.#board = board;
    this.#table = table;
    this.#selection = new PartSelection([], board);
    this.#gestures = new GesturePicker(
      board,
      { ...table, selection: () => this.#selection },
      signal,
    );
    /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
    const on = (type, listener) => board.element.addEventListener(type, listener, { signal });
    let touch = false;
    /** @type {{target: Element, part: string | undefined, selection: PartSelection} | undefined} */
    let pressed;
    on("pointerdown", (event) => {
      touch = event.pointerType === "touch";
      const target = targetOf(event);
      pressed = { target, part: board.partsAt(target)[0], selection: this.#selection };
    });
    // In a round, another player's move may redraw the board during a press. The browser then sends
    // no click for a mouse, although the same part offers the same moves as before.
    on("pointerup", (event) => {
      const [held, target] = [pressed, targetOf(event)];
      pressed = undefined;
      if (touch || event.button !== 0 || !held?.part || held.target.isConnected) return;
      if (held.selection === this.#selection && held.part === board.partsAt(target)[0])
        this.#onPress(target, event, false);
    });
    on("click", (event) => this.#onPress(targetOf(event), event, touch));
    on(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.#onHover(targetOf(event), event),
    );
    on("pointerleave", () => this.#onHover(null, null));
    on(
      "focusin",
      (event) => targetOf(event).matches(":focus-visible") && this.#onHover(targetOf(event), null),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /**
   * Draws the moves on offer. The player's selection is kept unless those moves have changed. While
   * `choice` stays the same, as it does when others move in a round, it is kept even then, provided
   * that it still leads to a move.
   * @param {Offer[]} offers
   * @param {number} version
   * @param {unknown} choice
   */
  draw(offers, version, choice) {
    const kept = choice === this.#choice ? this.#selection.selected : [];
    [this.#version, this.#choice] = [version, choice];
    const offersKey = JSON.stringify(offers);
    if (offersKey !== this.#offersKey) {
      this.#selection = new PartSelection(offers, this.#board);
      if (this.#selection.leadsOn(kept)) this.#selection.selected = kept;
      [this.#offersKey, this.#clickedTitle] = [offersKey, undefined];
    }
    const { selected, preview } = this.#selection;
    const key = [offersKey, this.#board.renderKey, selected, preview?.move].join();
    if (key !== this.#renderKey) {
      this.#renderKey = key;
      this.#drawMarks();
    }
    // On a phone, a panel that shrank would shift the board under the finger.
    for (const element of [this.hint, this.buttons])
      element.style.minHeight = this.#gestures.isDragging() ? `${element.offsetHeight}px` : "";
    this.#gestures.drawPreview();
    this.#drawHint();
    update(this.buttons, this.#buttons());
  }

  clear() {
    this.#selection.clear();
    this.#gestures.clear();
    this.#clickedTitle = undefined;
  }

  #drawMarks() {
    const [board, selection] = [this.#board, this.#selection];
    this.#gestures.clear();
    this.#hovered = null;
    drawOverlay(board, selection);
    enlargeSmallMarks(board);
    if (selection.gesture || selection.anywhere) {
      drawCrosshair(board, selection.last, {
        move: (point) => this.#gestures.preview(point, false),
        press: (point) => {
          ignoreRepeats();
          this.#onPress(document.elementFromPoint(point.x, point.y), point, false);
        },
      });
    }
    // The panels around the board are drawn next, and may change how much of the board shows.
    if (!this.#gestures.isDragging()) queueMicrotask(() => scrollToMarks(board));
  }

  /**
   * Whether a press on an element picks a part, as opposed to pointing at the spot where it lies.
   * @param {Element | null} element
   */
  #picks(element) {
    const selection = this.#selection;
    const [next, starts] = [selection.next(), selection.next([])];
    // During a gesture, a part that only starts another gesture is a target like any other spot.
    const restarts = (/** @type {string} */ part) =>
      selection.gesture ? starts.get(part)?.length : starts.has(part);
    const means = (/** @type {string} */ part) =>
      next.has(part) || restarts(part) || selection.selected.includes(part);
    return this.#board.partsAt(element).some(means);
  }

  /**
   * @param {Element | null} pressed
   * @param {Point} point
   * @param {boolean} touch
   */
  #onPress(pressed, point, touch) {
    if (!this.#table.acceptsPress()) return;
    const { gesture, anywhere, selected } = this.#selection;
    // A gesture can go to any spot, so it would be wrong to move the tap to a mark nearby.
    const forgiving = touch && !gesture && !this.#picks(pressed);
    const target = (forgiving && nearestMark(this.#board, point, ".live, .chosen")) || pressed;
    if (!this.#picks(target)) {
      if (this.#gestures.press(point, touch)) return;
      const spot = anywhere && this.#board.spotAt(point);
      if (spot) {
        this.#table.play(anywhere.replace("{x}", `${spot[0]}`).replace("{y}", `${spot[1]}`));
        return;
      }
    }
    // On a touch screen the player cannot hover to read a move first, and a tap that was moved to
    // the nearest mark, or was aimed at a spot, may have meant something else.
    const unsure = touch && (!selected.length || target !== pressed || Boolean(gesture));
    // With any pointer, a press on another piece may have meant the spot where that piece stands.
    const parts = this.#board.partsAt(target);
    this.#pick(parts, unsure || Boolean(gesture && parts.length && !isSpot(parts[0])));
  }

  /**
   * @param {string[]} parts
   * @param {boolean} unsure Whether a move that this pick completes needs confirming.
   */
  #pick(parts, unsure) {
    const unseen = isCoolingDown(this.#board.element) && !this.#selection.selected.length;
    const offer = this.#selection.pick(parts, unsure || unseen);
    if (offer) {
      this.#table.play(offer.move);
      return;
    }
    // A second click would put the part down again, unless it is a piece that can be turned.
    if (this.#selection.rotations.length < 2) ignoreRepeats();
    [this.#clickedTitle, this.#hovered] = [this.#board.title(parts[0]), null];
    this.#table.redraw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [target, { key }] = [targetOf(event), event];
    if (target.closest("dialog, input:not([type=range]), select")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") this.#cancel();
    else if (key === "r" || key === "R") this.#rotate(event.shiftKey ? -1 : 1);
    else if (!["Enter", " "].includes(key)) focusByArrowKey(this.#board, event);
    else if (target.matches(".mark")) {
      event.preventDefault();
      if (this.#table.acceptsPress()) this.#onEnter(this.#board.partsAt(target)[0]);
    }
  }

  /** @param {string} part */
  #onEnter(part) {
    // A repeat of this key would make a move that the player has not seen yet.
    ignoreRepeats();
    const { preview, last } = this.#selection;
    if (preview && part === last) {
      this.#table.play(preview.move);
      return;
    }
    this.#pick([part], false);
    if (!this.#selection.selected.includes(part) || this.#selection.preview) return;
    const [crosshair, mark] = [".crosshair", ".live"].map((it) =>
      this.#board.element.querySelector(it),
    );
    /** @type {HTMLElement | null} */ (
      crosshair ?? mark ?? this.buttons.querySelector("button")
    )?.focus();
  }

  #cancel() {
    this.clear();
    this.#table.redraw();
  }

  /** @param {number} steps */
  #rotate(steps) {
    this.#selection.rotate(steps);
    this.#table.redraw();
  }

  /**
   * @param {Element | null} element
   * @param {Point | null} point Where the pointer is, or null if `element` only has the focus.
   */
  #onHover(element, point) {
    if (this.#gestures.isDragging()) return;
    if (this.#selection.gesture) this.#gestures.hover(this.#picks(element) ? null : point);
    if (element === this.#hovered) return;
    this.#hovered = element;
    this.#drawHint();
  }

  #drawHint() {
    const selection = this.#selection;
    const parts = this.#board.partsAt(this.#hovered);
    const next = selection.next();
    const onward = parts.find((part) => next.has(part));
    const offer = onward ? selection.soleOffer(onward) : undefined;
    drawPath(this.#board, offer);
    const title = selection.selected.includes(parts[0]) ? undefined : this.#board.title(parts[0]);
    const keys = this.#hovered?.matches(".crosshair") ? this.#hovered.ariaLabel : undefined;
    update(
      this.hint,
      offer?.label ?? this.#gestures.hint ?? keys ?? title ?? this.#defaultHint(next.size > 0),
    );
  }

  /** @param {boolean} hasMarks */
  #defaultHint(hasMarks) {
    const { selected, last, rotations, anywhere, gesture } = this.#selection;
    if (rotations.length > 1) {
      if (NO_MOUSE.matches) return gettext("Tap it again to turn it.");
      return gettext("Pick it again, or press R, to turn it. Shift+R turns it back.");
    }
    if (!selected.length)
      return (
        this.#clickedTitle ?? (hasMarks && gettext("Pick something that is outlined on the board."))
      );
    if (gesture) return gesture.prompt;
    const picked = this.#board.title(last)?.replace(/\.?$/, ". ") ?? "";
    if (anywhere) return picked + gettext("Now pick a mark, or any spot.");
    return hasMarks ? picked + gettext("Now pick one of the marks.") : picked.trimEnd();
  }

  #buttons() {
    const { selected, preview, rotations, offers, nestedStarts, buttonOffers } = this.#selection;
    const { play, redraw } = this.#table;
    const cancel = button(gettext("Cancel"), () => this.#cancel(), { class: "quiet" });
    if (this.#gestures.pinned) return this.#gestures.controls(cancel);
    const isPrimary = (/** @type {TargetedOffer} */ offer) =>
      selected.length
        ? offer.targets.length <= selected.length && !offer.buttonOnly
        : offers.length === 1;
    const nestedButton = (/** @type {string} */ part) => {
      const repick = () => {
        this.#selection.selected = [part];
        redraw();
      };
      return button(`${this.#board.title(part)}\u2026`, repick, { "data-start": part });
    };
    const turning = { class: "rotate", "data-repeats": true };
    return [
      // This button comes first, so that it stays in place when the next button's label changes.
      rotations.length > 1 &&
        button(`${gettext("Turn it")} \u21bb`, () => this.#rotate(1), turning),
      preview && moveButton(preview, play, true),
      buttonOffers.map((offer) => moveButton(offer, play, isPrimary(offer))),
      nestedStarts.map(nestedButton),
      selected.length > 0
        ? cancel
        : offers.length > 0 &&
          button(gettext("All moves\u2026"), () => this.#showAllMoves(), { class: "quiet" }),
    ];
  }

  async #showAllMoves() {
    // The match may change while the dialog is open, so send the move with the version listed here.
    const version = this.#version;
    const move = await askForMove(this.#selection.offers);
    if (move) this.#table.play(move, version);
  }
}
