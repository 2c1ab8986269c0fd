// Tracks the parts that the player has picked on the board, and the moves that match them.

/** @import { Board, Spot } from "./board.js" */
/**
 * A legal move, as the server lists it.
 * @typedef {{move: string, label: string, phrase: string, cost: string | null, parts: string[]}} Offer
 */
/** @typedef {Offer & {targets: string[], path: string[], ghost?: string, buttonOnly: boolean}} TargetedOffer */

const MAX_BUTTONS = 6;
const MAX_BUTTONS_AFTER_PICK = 4;

export const SPOT_RADIUS = 7;
export const isSpot = (/** @type {string} */ part) => part.startsWith("@");
export const spotOf = (/** @type {string} */ part) =>
  /** @type {Spot} */ (part.slice(1).split(",").map(Number));

/** @type {(parts: string[], start: string[]) => boolean} */
const startsWith = (parts, start) => start.every((part, at) => parts[at] === part);

export class PartSelection {
  /** @type {string[]} */
  selected = [];
  #rotation = 0;

  /**
   * Works out each offer's `targets`: the parts that the player must pick to make that move. Parts
   * that `board` lacks are skipped, and of the spots on a path only the last is a target.
   * @param {Offer[]} offers
   * @param {Board} board
   */
  constructor(offers, board) {
    this.board = board;
    /** @type {TargetedOffer[]} */
    this.offers = offers.map((offer) => {
      const path = board.plane ? offer.parts.filter(isSpot) : [];
      const end = path.at(-1);
      // A mark on the picked piece would catch the click that is meant to put the piece down.
      const buttonOnly =
        end !== undefined &&
        offer.parts.some((part) => board.isPieceAt(part, spotOf(end), SPOT_RADIUS));
      const targets = [...new Set(offer.parts)].filter(
        (part) => board.has(part) || (part === end && !buttonOnly),
      );
      const ghost = offer.parts.find((part) => board.ghost(part) && !board.has(part));
      return { ...offer, targets, path, ghost, buttonOnly };
    });
  }

  /**
   * Returns the moves whose targets start with `selected`, in that order. If there are none,
   * returns the moves that have those targets in any order.
   */
  matchingOffers(selected = this.selected) {
    const leading = this.offers.filter(({ targets }) => startsWith(targets, selected));
    return leading.length ? leading : this.#touching(selected);
  }

  /** The part that was picked last, or "" if there is none. */
  get last() {
    return this.selected.at(-1) ?? "";
  }

  /**
   * Whether picking `parts` leads to a listed move or to a gesture.
   * @param {string[]} parts
   */
  leadsOn(parts) {
    return this.matchingOffers(parts).length > 0 || this.#gesturesFrom(parts).length > 0;
  }

  /** @param {string[]} start */
  #gesturesFrom(start) {
    return this.offers.length
      ? this.board.gestures.filter(({ parts }) => startsWith(parts, start))
      : [];
  }

  /**
   * Returns the gesture that the player can make after picking exactly `picked`, if there is one.
   * @param {string[]} picked
   */
  gestureAfter(picked) {
    return this.#gesturesFrom(picked).find(({ parts }) => parts.length === picked.length);
  }

  get gesture() {
    return this.selected.length ? this.gestureAfter(this.selected) : undefined;
  }

  /**
   * Returns the moves whose targets include all of `parts`, in any order.
   * @param {string[]} parts
   */
  #touching(parts) {
    return this.offers.filter(({ targets }) => parts.every((part) => targets.includes(part)));
  }

  /** Returns a map from each part that can be picked next to the moves that it leads to. */
  next(selected = this.selected) {
    /** @type {Map<string, TargetedOffer[]>} */
    const next = new Map();
    for (const offer of this.matchingOffers(selected)) {
      const part = offer.targets.find((each) => !selected.includes(each));
      if (part) next.set(part, [...(next.get(part) ?? []), offer]);
    }
    const freeParts = this.offers.length && !selected.length ? this.board.freeParts : [];
    const onward = this.#gesturesFrom(selected).flatMap(
      ({ parts }) => parts[selected.length] ?? [],
    );
    for (const part of [...freeParts, ...onward].filter(this.board.has))
      next.set(part, next.get(part) ?? []);
    return next;
  }

  /**
   * Returns the move that picking `part` would complete, if no other move uses all its parts.
   * @param {string} part
   */
  soleOffer(part) {
    const picked = [...this.selected, part];
    const [offer, other] = this.#touching(picked);
    const goesOn = other || this.board.anywhere(part) || this.#gesturesFrom(picked).length;
    return offer?.targets.length === picked.length && !goesOn && !offer.buttonOnly
      ? offer
      : undefined;
  }

  get complete() {
    return this.matchingOffers().filter(({ targets }) => targets.length === this.selected.length);
  }

  /** The fully picked moves that have a ghost. They differ only in how the piece is turned. */
  get rotations() {
    return this.selected.length ? this.complete.filter((offer) => offer.ghost) : [];
  }

  get preview() {
    return this.rotations.at(this.#rotation % this.rotations.length);
  }

  /** @param {number} steps Below 0, the piece turns the other way. */
  rotate(steps) {
    this.#rotation += steps;
  }

  clear() {
    this.selected = [];
    this.#rotation = 0;
  }

  /** The notation template that sends the selected part to any spot, if the part has one. */
  get anywhere() {
    return this.offers.length ? this.board.anywhere(this.last) : undefined;
  }

  /**
   * Picks the innermost of `parts` that is relevant to a move. Returns the move if this pick
   * completes it and it should be made at once. The move is only shown, for the player to confirm,
   * if `unsure` is true, if the move has a ghost, or if it has a cost and this is the first pick.
   * @param {string[]} parts
   * @param {boolean} unsure
   * @returns {Offer | undefined}
   */
  pick(parts, unsure) {
    const next = this.next();
    const onward = parts.find((part) => next.has(part) || this.selected.includes(part));
    if (onward && this.selected.includes(onward)) {
      if (this.rotations.length > 1) this.rotate(1);
      else this.clear();
      return;
    }
    if (onward) {
      const offer = this.soleOffer(onward);
      const first = this.selected.length === 0;
      if (offer && !unsure && !offer.ghost && !(first && offer.cost)) return offer;
      this.selected.push(onward);
      return;
    }
    this.clear();
    const starts = this.next();
    const means = (/** @type {string} */ part) =>
      this.matchingOffers([part]).length || this.#startsWithin(part).length;
    const fresh = parts.find((part) => starts.has(part)) ?? parts.find(means);
    if (fresh) this.selected = [fresh];
  }

  /** The parts inside the selected part that can start a move. A tap may have meant one of them. */
  get nestedStarts() {
    return this.selected.length === 1 ? this.#startsWithin(this.selected[0]) : [];
  }

  /** @param {string} part */
  #startsWithin(part) {
    const starts = this.next([]);
    return this.board.childParts(part).filter((inner) => starts.has(inner));
  }

  /**
   * The moves that get a button: all matching moves if there are few, and otherwise only the moves
   * whose parts have all been picked.
   */
  get buttonOffers() {
    const most = this.selected.length ? MAX_BUTTONS_AFTER_PICK : MAX_BUTTONS;
    const few = [this.#touching(this.selected), this.matchingOffers()]
      .map((offers) => offers.filter((offer) => !offer.ghost))
      .find((offers) => offers.length <= most);
    const listed = few ?? this.complete.filter((offer) => !offer.ghost || !this.selected.length);
    const around = this.selected.length === 1 ? this.board.parentParts(this.selected[0]) : [];
    const nearby = this.offers.filter(
      ({ targets, ghost }) => targets.length === 1 && !ghost && around.includes(targets[0]),
    );
    return [...nearby, ...listed];
  }
}
