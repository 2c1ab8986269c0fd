// Keeps a press that was meant for one control from hitting another that has just taken its place.
//
// When the page changes without the player having asked for it, each control that is new or has
// moved gets a cooldown, unless the control is harmless. During the cooldown a button ignores
// presses, and the board only shows a move instead of making it. Controls that appear because of
// the player's own press have no cooldown; repeat-guard.js protects them from a double-click.

const CONTROLS = ".board, .turn button:not(.quiet, [data-repeats], [data-harmless])";
const TIME_TO_NOTICE = 400; // Milliseconds.
const TIME_TO_READ = 1000; // Milliseconds, for the buttons that answer an undo request.
const SLIP = 4; // How many pixels a control may move and still be in the same place.

/** @param {Element} control */
export const isCoolingDown = (control) => control.hasAttribute("data-cooldown");

export class LayoutShiftGuard {
  #page;
  /**
   * How many timers are running for each control that is cooling down, by its name.
   * @type {Map<string, number>}
   */
  #timers = new Map();

  /**
   * `onIgnored()` is called for each press on a button that is cooling down.
   * @param {HTMLElement} page
   * @param {() => void} onIgnored
   */
  constructor(page, onIgnored) {
    this.#page = page;
    /** @param {Event} event */
    const onClick = (event) => {
      if (!(/** @type {Element} */ (event.target).closest("button[data-cooldown]"))) return;
      event.stopPropagation();
      onIgnored();
    };
    page.addEventListener("click", onClick, { capture: true });
  }

  /**
   * Calls `redraw()` and starts a cooldown for the controls that it adds or moves. `expected` is
   * true if the redraw shows the result of the player's own press.
   * @param {() => void} redraw
   * @param {boolean} expected
   */
  watch(redraw, expected) {
    const [before, choice] = [this.#places(), this.#page.dataset.choice];
    // `update` in dom.js compares markup, so remove the cooldown attributes while it runs.
    this.#mark(() => false);
    redraw();
    // Another player's move in a round changes the version, but not the player's own choice.
    const sameChoice = choice === this.#page.dataset.choice;
    for (const [name, { place, answer }] of this.#places()) {
      const stayed = sameChoice && liesWithin(place, before.get(name)?.place);
      if (answer && !before.has(name)) this.#start(name, TIME_TO_READ);
      else if (!stayed && !expected) this.#start(name, TIME_TO_NOTICE);
    }
    this.#mark();
  }

  #places() {
    /** @type {(control: Element) => [string, {place: DOMRect, answer: boolean}]} */
    const entry = (control) => [
      nameOf(control),
      { place: control.getBoundingClientRect(), answer: control.matches("[data-answers]") },
    ];
    return new Map([...this.#page.querySelectorAll(CONTROLS)].map(entry));
  }

  /**
   * A control that changes again during its cooldown waits for both timers.
   * @param {string} name
   * @param {number} milliseconds
   */
  #start(name, milliseconds) {
    this.#timers.set(name, (this.#timers.get(name) ?? 0) + 1);
    setTimeout(() => {
      this.#timers.set(name, (this.#timers.get(name) ?? 1) - 1);
      if (!this.#timers.get(name)) this.#timers.delete(name);
      this.#mark();
    }, milliseconds);
  }

  /** @param {(name: string) => boolean} coolingDown */
  #mark(coolingDown = (name) => this.#timers.has(name)) {
    for (const control of this.#page.querySelectorAll(CONTROLS)) {
      const marked = control.toggleAttribute("data-cooldown", coolingDown(nameOf(control)));
      if (control.matches("button")) control.ariaDisabled = marked ? "true" : null;
    }
  }
}

/**
 * Identifies a control by its data attributes, since a redraw replaces the element itself.
 * @param {Element} control
 */
function nameOf(control) {
  const names = ["key", "move", "ply", "answers"];
  return JSON.stringify(names.map((name) => control.getAttribute(`data-${name}`)));
}

/**
 * @param {DOMRect} inner
 * @param {DOMRect | undefined} outer
 */
function liesWithin(inner, outer) {
  if (!outer) return false;
  const beyond = [
    outer.left - inner.left,
    outer.top - inner.top,
    inner.right - outer.right,
    inner.bottom - outer.bottom,
  ];
  return Math.max(...beyond) <= SLIP;
}
