// Draws dice.

import { h, s } from "./dom.js";
import { gettext } from "./translation.js";

/** @import { Entry, GameEvent } from "./api-types.js" */

const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"]; // Places on a 3 by 3 grid.

/**
 * The tray names no player, because a move may roll a die for somebody else.
 * @param {{entry: Entry, dice: GameEvent[]} | undefined} roll
 */
export function diceTray(roll) {
  return (
    roll && [
      h("small", { "data-ply": roll.entry.ply }, gettext("Last roll")),
      roll.dice.map(({ value, sides, text }) => die(value, sides, text)),
    ]
  );
}

/**
 * @param {number} value
 * @param {number} sides
 * @param {string} [title] Without a title, the die is hidden from screen readers.
 */
export function die(value, sides, title) {
  /** @param {number} place */
  const pip = (place) =>
    s("circle", { cx: 8 + 7 * (place % 3), cy: 8 + 7 * Math.floor(place / 3), r: 2.6 });
  const pips = sides === 6 && [...PIPS[value]].map(Number).map(pip);
  return s(
    "svg.die",
    { viewBox: "0 0 30 30", ...(title ? { role: "img" } : { "aria-hidden": "true" }) },
    title && s("title", {}, title),
    s("rect", { x: 1, y: 1, width: 28, height: 28, rx: 6 }),
    pips || s("text", { x: 15, y: 21 }, `${value}`),
  );
}
