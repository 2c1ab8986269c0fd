// Helps a finger or an arrow key to reach the board's marks, and keeps those marks in sight.

import { toScreen } from "./board.js";

/** @import { Board, Point } from "./board.js" */

export const NO_MOUSE = matchMedia("(pointer: coarse)");
const SMALLEST_MARK = 26; // Pixels.
const MAX_ENLARGEMENT = 2;
const NEAR_MISS = 16; // Pixels by which a tap may miss the edge of a small mark.
const TOUCH_RADIUS = 22; // Pixels, so that every mark is a target of at least 44 by 44.
const PIECE_RADIUS = 16; // Pixels, so that every piece is a gesture's target of at least 32 by 32.
/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @type {(board: Board, selector: string) => SVGGraphicsElement[]} */
const marks = (board, selector) =>
  /** @type {any} */ ([...board.element.querySelectorAll(selector)]);

/** @param {Element} element */
export function centreOnScreen(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * Returns the mark that a tap narrowly missed, if any, among those that match `selector`.
 * @param {Board} board
 * @param {Point} tap
 * @param {string} selector
 */
export function nearestMark(board, tap, selector) {
  const gap = (/** @type {Element} */ mark) => distance(centreOnScreen(mark), tap);
  const isNear = (/** @type {Element} */ mark) => {
    const { width, height } = mark.getBoundingClientRect();
    const zoom = visualViewport?.scale ?? 1;
    const radius = (zoom * Math.max(width, height)) / 2;
    const margin = radius < TOUCH_RADIUS ? radius + NEAR_MISS : 0;
    return zoom * gap(mark) < Math.max(TOUCH_RADIUS, margin);
  };
  return marks(board, selector)
    .filter(isNear)
    .sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * Returns the name of the small piece on the plane that a tap during a gesture narrowly missed, if
 * any. The margin is less than a mark's, because the spots around a piece can be meant too.
 * @param {Board} board
 * @param {Point} tap
 */
export function nearestPiece(board, tap) {
  const zoom = visualViewport?.scale ?? 1;
  const near = board.partsOnPlane.flatMap((name) => {
    const outline = board.outline(name);
    if (!outline) return [];
    const { width, height } = outline.getBoundingClientRect();
    const gap = distance(centreOnScreen(outline), tap);
    return zoom * Math.max(gap, width / 2, height / 2) < PIECE_RADIUS ? [{ name, gap }] : [];
  });
  return near.sort((a, b) => a.gap - b.gap).at(0)?.name;
}

/**
 * On a touch screen, enlarges each small part while it is marked. A piece on the plane keeps its
 * size, because distances are judged by it.
 * @param {Board} board
 */
export function enlargeSmallMarks(board) {
  for (const part of marks(board, "[data-usual-transform]")) {
    part.setAttribute("transform", part.dataset.usualTransform ?? "");
    delete part.dataset.usualTransform;
  }
  if (!NO_MOUSE.matches) return;
  const plane = board.plane?.group;
  const small = marks(board, ".live, .chosen").flatMap((mark) => {
    const part = /** @type {SVGGElement} */ (mark.closest("[data-part]"));
    const { width, height } = mark.getBoundingClientRect();
    const size = Math.max(width, height);
    if (!size || size >= SMALLEST_MARK || plane?.contains(mark)) return [];
    const centre = DOMPoint.fromPoint(centreOnScreen(mark)).matrixTransform(
      toScreen(part).inverse(),
    );
    return [{ part, centre, scale: Math.min(SMALLEST_MARK / size, MAX_ENLARGEMENT) }];
  });
  for (const { part, centre, scale } of small) {
    const usual = part.getAttribute("transform") ?? "translate(0 0)";
    const [x, y] = [centre.x, centre.y].map((along) => along * (1 - scale));
    part.dataset.usualTransform = usual;
    part.setAttribute("transform", `${usual} translate(${x} ${y}) scale(${scale})`);
  }
}

/**
 * Moves the focus from a mark to the nearest mark in the direction of an arrow key.
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
export function focusByArrowKey(board, event) {
  const [arrow, from] = [ARROWS[event.key], /** @type {Element} */ (event.target)];
  if (!arrow || !from.matches(".mark")) return;
  event.preventDefault();
  const [[right, down], start] = [arrow, centreOnScreen(from)];
  const ahead = marks(board, ".mark[tabindex]").flatMap((element) => {
    const { x, y } = centreOnScreen(element);
    const along = (x - start.x) * right + (y - start.y) * down;
    const across = Math.abs((x - start.x) * down + (y - start.y) * right);
    return along > 1 ? [{ element, distance: along + 2 * across }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.element.focus();
}

/**
 * Scrolls to what the player can press next. If those marks do not fit on the screen together, it
 * scrolls only when none of them is in sight.
 * @param {Board} board
 */
export function scrollToMarks(board) {
  const plane = board.element.matches(".free") && board.plane?.group;
  const live = marks(board, ".live");
  const wanted = plane
    ? [...marks(board, ".chosen").filter((it) => plane.contains(it)), ...live]
    : live;
  const box = board.element.getBoundingClientRect();
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (plane && wanted.every((mark) => plane.contains(mark))) {
    // A move on the plane can go anywhere, so show all of it if there is room. Once a piece is
    // picked, that would shift it from under the finger.
    const hasRoom = plane.getBoundingClientRect().height <= bottom - top;
    if (!wanted.length || (hasRoom && !marks(board, ".chosen").length))
      wanted.splice(0, wanted.length, plane);
  }
  const placed = wanted.map((mark) => ({ mark, rect: mark.getBoundingClientRect() }));
  const hidden = placed.filter(({ rect }) => rect.top < top - 1 || rect.bottom > bottom + 1);
  if (!hidden.length) return;
  placed.sort((a, b) => a.rect.top - b.rect.top);
  const [first, last] = [placed[0], placed[placed.length - 1]];
  const fit = last.rect.bottom - first.rect.top <= bottom - top;
  if (!fit && hidden.length < placed.length) return;
  for (const { mark } of [last, first])
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
}
