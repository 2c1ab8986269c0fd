// Lets the player pick a move: on the board, with a button, or from the list of all moves.

import { drawOverlay, drawPath, focusByArrowKey, nearestMark, spotAt } from "./board-overlay.js";
import { button, dialog, fill, h, inputForm, primaryButton, update } from "./dom.js";
import { isCoolingDown } from "./layout-shift-guard.js";
import { PartSelection } from "./part-selection.js";
import { ignoreRepeats } from "./repeat-guard.js";

const MAX_LISTED = 200;

export class MovePicker {
  hint = h("p.hint");
  buttons = h("div.moves", { role: "group", "aria-label": "Your moves" });
  #board;
  #play;
  #redraw;
  #acceptsPress;
  #selection;
  #offersKey;
  #version;
  #choice;
  #renderKey;
  #clickedTitle;

  /** `acceptsPress()` returns whether the table can take a press, and tells the player if not. */
  constructor(board, { play, redraw, acceptsPress }, signal) {
    this.#board = board;
    this.#play = play;
    this.#redraw = redraw;
    this.#acceptsPress = acceptsPress;
    this.#selection = new PartSelection([], board);
    const on = (type, listener) => board.element.addEventListener(type, listener, { signal });
    let touch = false;
    on("pointerdown", (event) => (touch = event.pointerType === "touch"));
    on("click", (event) => this.#onClick(event, touch));
    on("pointerover", (event) => event.pointerType !== "touch" && this.#onHover(event.target));
    on("pointerleave", () => this.#onHover(null));
    on("focusin", ({ target }) => target.matches(":focus-visible") && this.#onHover(target));
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /**
   * Draws the moves on offer. The player's selection is kept unless those moves have changed. While
   * `choice` stays the same, as it does when others move in a round, it is kept even then, provided
   * that it still leads to a move.
   */
  draw(offers, version, choice) {
    const kept = choice === this.#choice ? this.#selection.selected : [];
    [this.#version, this.#choice] = [version, choice];
    const offersKey = JSON.stringify(offers);
    if (offersKey !== this.#offersKey) {
      this.#selection = new PartSelection(offers, this.#board);
      if (this.#selection.matchingOffers(kept).length) this.#selection.selected = kept;
      [this.#offersKey, this.#clickedTitle] = [offersKey, null];
    }
    const { selected, preview } = this.#selection;
    const key = [
      offersKey,
      this.#board.renderKey,
      selected,
      preview?.move,
      this.#clickedTitle,
    ].join();
    if (key === this.#renderKey) return;
    this.#renderKey = key;
    drawOverlay(this.#board, this.#selection);
    this.#onHover(null);
    update(this.buttons, this.#buttons());
  }

  clear() {
    this.#selection.clear();
    this.#clickedTitle = null;
  }

  #onClick(event, touch) {
    if (!this.#acceptsPress()) return;
    const selection = this.#selection;
    const live = new Set([
      ...selection.next().keys(),
      ...selection.next([]).keys(),
      ...selection.selected,
    ]);
    const means = (element) => this.#board.partsAt(element).some((part) => live.has(part));
    const target =
      (touch && !means(event.target) && nearestMark(this.#board, event)) || event.target;
    const parts = this.#board.partsAt(target);
    const spot = selection.anywhere && !means(target) && spotAt(this.#board, event);
    // On a touch screen the player cannot hover to read a move first, and a tap that was moved to
    // the nearest mark may have meant something else. In both cases the move needs confirming.
    const unsure = touch && (!selection.selected.length || target !== event.target);
    if (!spot) return this.#pick(parts, unsure);
    const [x, y] = spot.map((value) => Number(value.toFixed(2)));
    this.#play(selection.anywhere.replace("{x}", x).replace("{y}", y));
  }

  #pick(parts, unsure) {
    const unseen = isCoolingDown(this.#board.element) && !this.#selection.selected.length;
    const offer = this.#selection.pick(parts, unsure || unseen);
    if (offer) return this.#play(offer.move);
    // A second click would put the part down again, unless it is a piece that can be turned.
    if (this.#selection.rotations.length < 2) ignoreRepeats();
    this.#clickedTitle = this.#board.title(parts[0]);
    this.#redraw();
  }

  #onKey(event) {
    if (event.target.closest("dialog, input") || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (event.key === "Escape") this.#cancel();
    else if (event.key === "r") this.#rotate();
    else if (!["Enter", " "].includes(event.key)) focusByArrowKey(this.#board, event);
    else if (event.target.matches(".mark")) {
      event.preventDefault();
      if (!this.#acceptsPress()) return;
      // A repeat of this key would make a move that the player has not seen yet.
      ignoreRepeats();
      const { preview, selected } = this.#selection;
      const [part] = this.#board.partsAt(event.target);
      if (preview && part === selected.at(-1)) return this.#play(preview.move);
      this.#pick([part], false);
      const onward =
        this.#board.element.querySelector(".live") ?? this.buttons.querySelector("button");
      if (this.#selection.selected.includes(part) && !this.#selection.preview) onward?.focus();
    }
  }

  #cancel = this.#redrawAfter(() => this.clear());
  #rotate = this.#redrawAfter(() => this.#selection.rotate());

  #redrawAfter(change) {
    return () => {
      change();
      this.#redraw();
    };
  }

  #onHover(element) {
    const selection = this.#selection;
    const parts = this.#board.partsAt(element);
    const next = selection.next();
    const offer = selection.soleOffer(parts.find((part) => next.has(part)));
    drawPath(this.#board, offer);
    const title = selection.selected.includes(parts[0]) ? undefined : this.#board.title(parts[0]);
    this.hint.textContent = offer?.label ?? title ?? this.#defaultHint(next);
  }

  #defaultHint(next) {
    const { selected, rotations, anywhere } = this.#selection;
    if (rotations.length > 1) return "Pick it again, or press R, to turn it.";
    if (!selected.length)
      return (
        this.#clickedTitle ?? (next.size ? "Pick something that is outlined on the board." : "")
      );
    const picked = (this.#board.title(selected.at(-1)) ?? "This spot").replace(/\.?$/, ".");
    if (anywhere) return `${picked} Now pick a mark, or any spot.`;
    return next.size ? `${picked} Now pick one of the marks.` : picked;
  }

  #buttons() {
    const selection = this.#selection;
    const { selected, preview, rotations, offers, nestedStarts, buttonOffers } = selection;
    const isPrimary = (offer) =>
      selected.length
        ? offer.targets.length <= selected.length && !offer.buttonOnly
        : offers.length === 1;
    const nestedButton = (part) => {
      const repick = this.#redrawAfter(() => (this.#selection.selected = [part]));
      return button(`${this.#board.title(part)}\u2026`, repick, { "data-start": part });
    };
    return [
      // This button comes first, so that it stays in place when the next button's label changes.
      rotations.length > 1 &&
        button("Turn it \u21bb", this.#rotate, { class: "rotate", "data-repeats": true }),
      preview && this.#moveButton(preview, this.#play, true),
      buttonOffers.map((offer) => this.#moveButton(offer, this.#play, isPrimary(offer))),
      nestedStarts.map(nestedButton),
      selected.length > 0 && button("Cancel", this.#cancel, { class: "quiet" }),
      !selected.length &&
        offers.length > buttonOffers.length &&
        button("All moves\u2026", () => this.#showAllMoves(), { class: "quiet" }),
    ];
  }

  #moveButton({ move, phrase, cost }, play, isPrimary) {
    const makeButton = isPrimary ? primaryButton : button;
    const element = makeButton(phrase, () => play(move), { "data-move": move });
    if (cost) element.append(" ", h("span.price", {}, cost));
    return element;
  }

  async #showAllMoves() {
    // The match may change while the dialog is open, so send the move with the version listed here.
    const [{ offers }, version] = [this.#selection, this.#version];
    const move = await dialog("All moves", (close) => {
      const list = h("div.moves");
      const filter = () => {
        const words = typed.value.toLowerCase().split(/\s+/);
        const found = offers.filter(({ move, label }) =>
          words.every((word) => `${move} ${label}`.toLowerCase().includes(word)),
        );
        const more = found.length > MAX_LISTED && h("p.faint", {}, "Type to find the others.");
        fill(
          list,
          found.slice(0, MAX_LISTED).map((offer) => this.#moveButton(offer, close)),
          more,
        );
      };
      const label = `Search, or type a move such as: ${offers[0].move}`;
      const typed = h("input", {
        "aria-label": label,
        placeholder: label,
        oninput: filter,
        required: true,
        autocapitalize: "off",
      });
      filter();
      return [inputForm(typed, "Play as typed", close), list];
    });
    if (move) this.#play(move, version);
  }
}
