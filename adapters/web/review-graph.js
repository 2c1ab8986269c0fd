// Draws a review: how each player stood after each turn, with the turning points numbered.

import { s } from "./dom.js";
import { gettext } from "./translation.js";

/** @import { Review } from "./api-types.js" */

const [WIDTH, HEIGHT, MARGIN, BADGE] = [300, 96, 10, 8];
const TOP = 2 * BADGE + 6;

/**
 * Returns the graph, and a function that moves its cursor to a ply.
 * @param {Review} review
 * @param {number} lastPly
 * @param {(ply: number) => void} showPly Called when the player clicks the graph.
 */
export function reviewGraph({ players, start, turns, turning_points }, lastPly, showPly) {
  const steps = [{ last_ply: 0, standings: start }, ...turns];
  const values = steps.flatMap(({ standings }) => Object.values(standings));
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const step = (WIDTH - 2 * MARGIN) / (lastPly || 1);
  /** @param {number} ply */
  const x = (ply) => MARGIN + ply * step;
  /** @param {number} value */
  const y = (value) => TOP + ((HEIGHT - TOP - 4) * (high - value)) / (high - low || 1);
  const lines = players.map((player, seat) => {
    const points = steps
      .map((turn) => `${x(turn.last_ply)},${y(turn.standings[player])}`)
      .join(" ");
    return s(
      `g.seat-${seat % 6}`,
      {},
      s("title", {}, player),
      s("polyline.casing", { points }),
      s("polyline", { points }),
    );
  });
  const badges = spreadOut(
    turning_points.map((turn) => x((turn.first_ply - 1 + turn.last_ply) / 2)),
  );
  const marks = turning_points.map(({ first_ply, last_ply }, index) => {
    const width = Math.max(3, x(last_ply) - x(first_ply - 1));
    return s(
      "g.turning-point",
      { "data-ply": first_ply - 1 },
      s("rect", { x: x(first_ply - 1), y: BADGE, width, height: HEIGHT }),
      s("circle", { cx: badges[index], cy: BADGE + 1, r: BADGE }),
      s("text", { x: badges[index], y: BADGE + 5 }, index + 1),
    );
  });
  const cursor = s("line.cursor", { y1: TOP - 4, y2: HEIGHT });
  /** @param {MouseEvent & {target: Element}} event */
  const onclick = ({ clientX, target }) => {
    const { left, width } = element.getBoundingClientRect();
    const marked = target.closest("[data-ply]")?.getAttribute("data-ply");
    showPly(Math.round(Number(marked ?? (((clientX - left) * WIDTH) / width - MARGIN) / step)));
  };
  const label = gettext("A graph of how each player stood after each turn");
  /** @type {SVGSVGElement} */
  const element = s(
    "svg.graph",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    marks,
    s("line.level", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    lines,
    cursor,
  );
  /** @param {number} ply */
  const moveCursor = (ply) => cursor.setAttribute("transform", `translate(${x(ply)})`);
  return { element, moveCursor };
}

/**
 * Moves ascending positions apart until the badges there do not overlap.
 * @param {number[]} positions
 */
function spreadOut(positions) {
  const gap = 2 * BADGE + 1;
  let least = MARGIN;
  return positions.map((position, index) => {
    const most = WIDTH - MARGIN - (positions.length - 1 - index) * gap;
    const placed = Math.min(Math.max(position, least), most);
    least = placed + gap;
    return placed;
  });
}
