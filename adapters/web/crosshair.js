// A pointer for the keyboard, with which a player can pick any spot on the picture's plane.

import { toScreen } from "./board.js";
import { s } from "./dom.js";
import { ARROWS, centreOnScreen } from "./mark-navigation.js";
import { gettext } from "./translation.js";

/** @import { Board, Point } from "./board.js" */

const STEPS_ACROSS = 40; // How many presses of an arrow key cross the plane.
const FINE = 0.1; // The share of a step that a press makes while Shift is held.

/**
 * Adds the crosshair to the plane, on the picked part if that lies there. It shows only while it
 * has the focus, and is removed with the other marks.
 * @param {Board} board
 * @param {string} part
 * @param {{move: (point: Point) => void, press: (point: Point) => void}} handlers They get the
 *   crosshair's place on the screen.
 */
export function drawCrosshair(board, part, { move, press }) {
  const group = board.plane?.group;
  if (!group) return;
  const [box, outline] = [board.planeBox(group), board.outline(part)];
  let { x, y } =
    outline && group.contains(outline)
      ? DOMPoint.fromPoint(centreOnScreen(outline)).matrixTransform(toScreen(group).inverse())
      : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const place = () => crosshair.setAttribute("transform", `translate(${x} ${y})`);

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!arrow && !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) {
      const step = (box.width / STEPS_ACROSS) * (event.shiftKey ? FINE : 1);
      x = Math.min(Math.max(x + arrow[0] * step, box.x + 1), box.x + box.width - 1);
      y = Math.min(Math.max(y + arrow[1] * step, box.y + 1), box.y + box.height - 1);
      place();
    }
    crosshair.scrollIntoView({ block: "nearest", inline: "nearest" });
    (arrow ? move : press)(centreOnScreen(crosshair));
  }

  const crosshair = s("path.mark.crosshair", {
    d: "M-14 0h10M4 0h10M0-14v10M0 4v10",
    role: "button",
    tabindex: 0,
    "aria-label": gettext(
      "Move the crosshair with the arrow keys, in small steps with Shift, and press Enter.",
    ),
    "data-key": "crosshair",
    onkeydown,
  });
  place();
  group.append(crosshair);
}
