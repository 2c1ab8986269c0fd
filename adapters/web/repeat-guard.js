// Makes a double-click, a double tap or a held key count as one press, on every page.
//
// A press often changes what is under the pointer or in focus, so a second press would land on a
// control that the player has not seen. This module drops the second press before any handler gets
// it, unless both presses are on the same harmless target: a button marked `data-repeats`, or
// something that is not a button. Each dropped press restarts the pause, so a burst of any length
// counts as one press.

const PAUSE = 400; // Milliseconds within which a press in the same place is a second press.
const MOUSE_SLIP = 10; // How many pixels away is still the same place.
const FINGER_SLIP = 24;
const ACTIVATING_KEYS = ["Enter", " "];

const root = document.documentElement;
/**
 * The last press that was accepted: `{key}` for a key, or `{x, y, slip, second}` for a click. Its
 * `repeatable` names the target if that is harmless to press again.
 * @type {{key?: string, x?: number, y?: number, slip?: number, second?: boolean, repeatable?: string | null}}
 */
let last = {};
/** @type {number | undefined} */
let pause;
let byMouse = true;

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.target);

export function installRepeatGuard() {
  addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"));
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

/**
 * Runs an action that must not happen by accident, such as a move, unless the last click was the
 * second of a double-click. The pause restarts after the action, because a slow response changes
 * the page late.
 * @param {() => unknown} action
 */
export async function onFirstPress(action) {
  if (last.second) return;
  ignoreRepeats();
  await action();
  startPause();
}

/** Briefly ignores repeats of the last press, because the target under it has just changed. */
export function ignoreRepeats() {
  last.repeatable = null;
  startPause();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail) {
    // A key or a screen reader made this click.
    last.second = false;
    return;
  }
  const { clientX: x, clientY: y } = event;
  const near =
    Math.max(Math.abs(x - (last.x ?? NaN)), Math.abs(y - (last.y ?? NaN))) <= (last.slip ?? 0);
  // `detail` follows the system's double-click speed, which may be set slower than our pause.
  const second = near && (pause !== undefined || event.detail > 1);
  if (second && !repeatsLast(targetOf(event))) return drop(event);
  accept(event, { x, y, slip: byMouse ? MOUSE_SLIP : FINGER_SLIP, second });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat: held } = event;
  const target = targetOf(event);
  if (ACTIVATING_KEYS.includes(key)) {
    const second = held || (pause !== undefined && key === last.key);
    if (second && !repeatsLast(target)) return drop(event);
    // A held key may still type spaces and scroll, but it neither submits nor picks.
    const picks = key === "Enter" || target.matches("[role=button]");
    if (held && picks && !target.matches("[data-repeats]")) return drop(event);
  }
  accept(event, { key });
}

/**
 * Returns a name for `target` if it is harmless to press repeatedly, or else null. A click whose
 * target is a dialog is on the backdrop and closes the dialog, so it counts as a button.
 * @param {Element} target
 */
function repeatable(target) {
  const control = target.matches("dialog") ? target : target.closest("button, a");
  if (!control) return "no button";
  return control.matches("[data-repeats]") ? control.getAttribute("data-key") : null;
}

/** @param {Element} target */
function repeatsLast(target) {
  return Boolean(last.repeatable) && repeatable(target) === last.repeatable;
}

/**
 * @param {Event} event
 * @param {typeof last} press
 */
function accept(event, press) {
  last = { ...press, repeatable: repeatable(targetOf(event)) };
  startPause();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  startPause();
}

/**
 * Starts the pause. Sliders and lists react before the click event, too early to drop it, so the
 * style sheet also covers the place of the last click with an invisible shield.
 */
function startPause() {
  const shielded = "x" in last && !last.repeatable;
  root.classList.toggle("shielded", shielded);
  if (shielded)
    for (const name of /** @type {const} */ (["x", "y", "slip"]))
      root.style.setProperty(`--press-${name}`, `${last[name]}px`);
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = undefined;
    root.classList.remove("shielded");
  }, PAUSE);
}
