// Asks the server which moves a gesture may mean, and holds the answer until the player decides.

import { fill, h, sleep } from "./dom.js";
import { formatNumber } from "./translation.js";

/** @import { Spot } from "./board.js" */
/** @import { Offer } from "./part-selection.js" */
/**
 * @typedef {object} Gesture
 * @property {string[]} parts
 * @property {Spot} spot
 * @property {string | undefined} over
 * @property {boolean} dragged
 * @property {Record<string, string>} [sliders]
 */
/**
 * @typedef {{name: string, label: string, value: number, least: number, most: number, step: number}} Slider
 * @typedef {{preview: string | null, sliders: Slider[]}} Previewed
 * @typedef {{moves: (Offer & Previewed)[], refused: ({reason: string} & Previewed) | null}} Answer
 */

const PAUSE = 60; // Milliseconds between two requests while a pointer or a slider is moving.

export class Proposals {
  /** Whether the player has clicked or let go, so that moving the pointer changes nothing. */
  pinned = false;
  sliders = h("div.sliders");
  /** @type {Gesture | null} The latest gesture. */
  #gesture = null;
  /** @type {Gesture | null} The gesture that `#answer` belongs to. */
  #answered = null;
  /** @type {Answer | null} */
  #answer = null;
  /** The index of the move on the board, or -1 for the refused move. */
  #index = 0;
  /** The name of the slider that the player moved last. */
  #adjusted = "";
  #slidersKey = "";
  /** Counts the times that earlier answers became useless, so that a late one is dropped. */
  #generation = 0;
  #following = false;
  #ask;
  #onchange;

  /**
   * @param {(query: URLSearchParams) => Promise<Answer>} ask
   * @param {() => void} onchange
   */
  constructor(ask, onchange) {
    this.#ask = ask;
    this.#onchange = onchange;
  }

  /** The legal moves between which the player can choose. */
  get moves() {
    return this.#answer?.moves ?? [];
  }

  /**
   * The proposal to draw on the board.
   * @returns {(Offer & Previewed) | Answer["refused"]}
   */
  get shown() {
    return this.#answer && (this.#answer.moves[this.#index] ?? this.#answer.refused);
  }

  /** Whether the answer to the latest gesture has not arrived yet. */
  get waiting() {
    return this.#gesture !== this.#answered;
  }

  get spot() {
    return this.#gesture?.spot;
  }

  clear() {
    this.#gesture = this.#answered = this.#answer = null;
    [this.pinned, this.#adjusted] = [false, ""];
    this.#generation++;
  }

  /**
   * Shows what a gesture would mean, while the pointer is still moving.
   * @param {Gesture} gesture
   */
  preview(gesture) {
    if (this.pinned) this.clear();
    this.#follow(gesture);
  }

  /**
   * Shows what a finished gesture means, and keeps it until the player decides.
   * @param {Gesture} gesture
   */
  pin(gesture) {
    this.clear();
    [this.#gesture, this.pinned] = [gesture, true];
    this.#load(gesture);
    this.#onchange();
  }

  /** @param {number} index Which of `moves` to show. */
  show(index) {
    this.#index = index;
    this.#onchange();
  }

  /** Fills `sliders`. They are rebuilt only for another proposal, since one may be in use. */
  drawSliders() {
    const sliders = (this.pinned && this.shown?.sliders) || [];
    const key = `${this.#generation} ${sliders.map(({ name }) => name)}`;
    if (key === this.#slidersKey) return;
    this.#slidersKey = key;
    fill(
      this.sliders,
      sliders.map((slider) => this.#slider(slider)),
    );
  }

  /** @param {Slider} slider */
  #slider({ name, label, value, least, most, step }) {
    const number = h("span", { "aria-hidden": "true" }, formatNumber(value));
    const oninput = () => {
      number.textContent = formatNumber(input.valueAsNumber);
      if (!this.#gesture) return;
      this.#adjusted = name;
      this.#follow({
        ...this.#gesture,
        sliders: { ...this.#gesture.sliders, [name]: input.value },
      });
      this.#onchange();
    };
    const input = h("input", { type: "range", name, min: least, max: most, step, value, oninput });
    return h("label", {}, h("span", {}, label), input, number);
  }

  /**
   * Loads the latest gesture, with one request at a time.
   * @param {Gesture} gesture
   */
  async #follow(gesture) {
    this.#gesture = gesture;
    if (this.#following) return;
    this.#following = true;
    while (this.#gesture && this.waiting)
      await Promise.all([this.#load(this.#gesture), sleep(PAUSE)]);
    this.#following = false;
  }

  /** @param {Gesture} gesture */
  async #load(gesture) {
    const generation = this.#generation;
    /** @type {Answer} */
    const answer = await this.#ask(queryFor(gesture)).catch((error) => ({
      moves: [],
      refused: { reason: error.message, preview: null, sliders: this.shown?.sliders ?? [] },
    }));
    if (generation !== this.#generation || !this.waiting) return;
    const hasSlider = (/** @type {Previewed | null} */ proposal) =>
      proposal?.sliders.some(({ name }) => name === this.#adjusted);
    const adjusted = answer.moves.findIndex(hasSlider);
    this.#index = adjusted < 0 && !hasSlider(answer.refused) ? 0 : adjusted;
    [this.#answer, this.#answered] = [answer, gesture];
    this.#onchange();
  }
}

/** @param {Gesture} gesture */
function queryFor({ parts, spot: [x, y], over, dragged, sliders = {} }) {
  return new URLSearchParams([
    ...parts.map((part) => ["part", part]),
    ...Object.entries({ x: `${x}`, y: `${y}`, dragged: `${dragged}`, ...(over && { over }) }),
    ...Object.entries(sliders).map(([name, value]) => ["slider", `${name}:${value}`]),
  ]);
}
