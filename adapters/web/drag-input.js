// Tells a drag on the board from a click, with a mouse, a pen or a finger.

import { distance } from "./mark-navigation.js";

/** @import { Point } from "./board.js" */

const SLIP = { mouse: 6, other: 12 }; // How many pixels a press may move and still be a click.

/**
 * Reports the drags on an element, and drops the click that follows a drag.
 * @param {HTMLElement} element
 * @param {object} handlers
 * @param {(event: PointerEvent) => (() => void) | undefined} handlers.grab If a drag may begin at
 *   this press, it returns what to do when the drag begins.
 * @param {(point: Point) => void} handlers.move
 * @param {(point: Point | null) => void} handlers.drop It gets null if the drag was interrupted.
 * @param {AbortSignal} signal
 * @returns {() => boolean} A function that says whether a drag is in progress.
 */
export function listenForDrags(element, { grab, move, drop }, signal) {
  /** @type {{press: PointerEvent, begin: () => void} | null} */
  let held = null;
  let dragged = false;

  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
  const on = (type, listener) =>
    element.addEventListener(type, listener, { signal, capture: true, passive: false });

  /** @param {Point | null} point */
  function end(point) {
    const wasDragging = held && dragged;
    held = null;
    if (wasDragging) drop(point);
  }

  on("pointerdown", (press) => {
    end(null); // A second finger means a pinch.
    const begin = press.isPrimary && press.button === 0 && grab(press);
    [held, dragged] = [begin ? { press, begin } : null, false];
  });
  on("pointermove", (event) => {
    if (!event.buttons) end(null); // The button was let go outside the element.
    if (!held) return;
    if (!dragged) {
      if (distance(held.press, event) < (event.pointerType === "mouse" ? SLIP.mouse : SLIP.other))
        return;
      dragged = true;
      element.setPointerCapture(event.pointerId);
      held.begin();
    }
    move(event);
  });
  on("pointerup", end);
  on("pointercancel", () => end(null));
  // Otherwise the browser would take the finger's movement for scrolling.
  on("touchmove", (event) => held && event.cancelable && event.preventDefault());
  on("click", (event) => dragged && event.detail && event.stopImmediatePropagation());
  return () => Boolean(held) && dragged;
}
