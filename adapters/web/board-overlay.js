// Draws the marks over the board: outlines, costs, spots, ghosts and the preview of a proposed
// move. A ghost is a piece of the picture that shows only while a move is picked.

import { parseSvg, toScreen } from "./board.js";
import { s } from "./dom.js";
import { isSpot, SPOT_RADIUS, spotOf } from "./part-selection.js";
import { gettext } from "./translation.js";

/** @import { Board } from "./board.js" */
/** @import { PartSelection, TargetedOffer } from "./part-selection.js" */
/** @import { Proposals } from "./proposals.js" */

/**
 * @param {Board} board
 * @param {PartSelection} selection
 */
export function drawOverlay(board, selection) {
  for (const old of board.element.querySelectorAll(".mark")) old.remove();
  const { selected, preview, gesture } = selection;
  for (const each of board.gestures)
    each.element.setAttribute("display", each === gesture ? "inline" : "none");
  for (const name of selected) drawGhost(board, name, name);
  if (preview?.ghost) drawGhost(board, preview.ghost, selection.last);
  for (const name of selected)
    drawMark(board, name, "chosen", board.title(name) ?? gettext("This spot"))?.setAttribute(
      "aria-pressed",
      "true",
    );
  // While a ghost is shown, the other places where it could go stay clickable.
  for (const [name, offers] of selection.next(preview ? selected.slice(0, -1) : selected)) {
    if (selected.includes(name)) continue;
    const label = selection.soleOffer(name)?.label ?? board.title(name) ?? offers[0].label;
    drawMark(board, name, "live", label);
    const costs = new Set(offers.map((offer) => offer.cost).filter(Boolean));
    if (selected.length && costs.size && !isSpot(name))
      drawCostBadge(board, name, [...costs].join(" / "));
  }
  board.element.classList.toggle("free", Boolean(selection.anywhere || gesture));
}

/**
 * @param {Board} board
 * @param {string} name
 * @param {string} state
 * @param {string} label
 */
function drawMark(board, name, state, label) {
  let element = board.copyOutline(name, `mark ${state}`);
  board.copyOutline(name, "mark shade");
  if (isSpot(name) && board.plane) {
    const { x, y } = board.plane.place(spotOf(name));
    element = s(`circle.mark.spot.${state}`, { cx: x, cy: y, r: SPOT_RADIUS, "data-part": name });
    board.plane.group.append(element);
  }
  const attributes = {
    role: "button",
    tabindex: "0",
    "aria-label": label,
    "data-key": `part ${name}`,
  };
  for (const [key, value] of Object.entries(attributes)) element?.setAttribute(key, value);
  return element;
}

/**
 * Returns the SVG element that shows a part or a spot, and the centre in that SVG's units.
 * @param {Board} board
 * @param {string} name
 */
function centreInPicture(board, name) {
  const plane = isSpot(name) ? board.plane : null;
  const shape = plane?.group ?? board.outline(name);
  const svg = shape?.closest("svg");
  if (!shape || !svg) return undefined;
  const { x, y, width, height } = shape.getBBox();
  const point = plane?.place(spotOf(name)) ?? { x: x + width / 2, y: y + height / 2 };
  const toPicture = toScreen(svg)
    .inverse()
    .multiply(/** @type {DOMMatrix} */ (toScreen(shape)));
  const { x: left, y: top } = DOMPoint.fromPoint(point).matrixTransform(toPicture);
  return { svg, x: left, y: top, height: plane ? Infinity : height };
}

/**
 * @param {Board} board
 * @param {string} ghost
 * @param {string} name The part or the spot on which the ghost lies.
 */
function drawGhost(board, ghost, name) {
  const source = board.ghost(ghost);
  const centre = source && centreInPicture(board, name);
  if (!source || !centre) return;
  const pieces = [...source.children].map((piece) => piece.cloneNode(true));
  const transform = `translate(${centre.x} ${centre.y})`;
  centre.svg.append(s("g.mark.ghost", { transform, "data-shows": ghost }, pieces));
}

/**
 * Returns the badge, which lies just below a part or a spot.
 * @param {Board} board
 * @param {string} name
 * @param {string} cost
 */
function appendBadge(board, name, cost) {
  const centre = centreInPicture(board, name);
  if (!centre) return undefined;
  const { svg, x, y, height } = centre;
  const width = 14 + 10 * cost.length;
  const pill = s("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 });
  const below = Math.min(y + (isSpot(name) ? 30 : 22), svg.viewBox.baseVal.height - 12);
  const transform = `translate(${x} ${below}) scale(${height < 48 ? 0.72 : 1})`;
  return svg.appendChild(s("g.mark.cost", { transform }, pill, s("text", { y: 5.5 }, cost)));
}

/**
 * Draws a badge, unless it would cover another.
 * @type {(board: Board, name: string, cost: string) => void}
 */
function drawCostBadge(board, name, cost) {
  const others = [...board.element.querySelectorAll(".cost")].map((it) =>
    it.getBoundingClientRect(),
  );
  const badge = appendBadge(board, name, cost);
  if (!badge) return;
  const own = badge.getBoundingClientRect();
  const covers = (/** @type {DOMRect} */ other) =>
    other.left < own.right &&
    own.left < other.right &&
    other.top < own.bottom &&
    own.top < other.bottom;
  if (others.some(covers)) badge.remove();
}

/**
 * Draws a listed move's path, from its first part through each of its spots.
 * @param {Board} board
 * @param {TargetedOffer | undefined} offer
 */
export function drawPath(board, offer) {
  board.element.querySelector(".path")?.remove();
  if (!offer?.path.length) return;
  const stops = [offer.targets[0], ...offer.path].flatMap(
    (name) => centreInPicture(board, name) ?? [],
  );
  const { svg } = stops[stops.length - 1];
  const points = stops.filter((stop) => stop.svg === svg).map(({ x, y }) => `${x},${y}`);
  svg.append(s("polyline.mark.path", { points: points.join(" ") }));
}

/**
 * Draws the game's preview of a proposed move, and the move's cost at the end of its path.
 * @param {Board} board
 * @param {Proposals["shown"]} proposal
 */
export function drawProposal(board, proposal) {
  for (const old of board.element.querySelectorAll(".proposed")) old.remove();
  if (proposal?.preview) {
    const state = "move" in proposal ? "legal" : "refused";
    board.plane?.group.append(s(`g.mark.proposed.${state}`, {}, parseSvg(proposal.preview)));
  }
  if (!proposal || !("move" in proposal)) return;
  const end = proposal.parts.filter(isSpot).pop();
  if (end && proposal.cost) appendBadge(board, end, proposal.cost)?.classList.add("proposed");
}
