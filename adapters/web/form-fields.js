// Form fields: builds the inputs for a match's seats and options, and reads what was entered.

import { isRefusal, messageOf } from "./api.js";
import { h, splitList } from "./dom.js";
import { parse, requireExact, stringify } from "./json.js";
import { gettext } from "./translation.js";

/** @import { Attributes } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Input */
/**
 * One of a game's options, as the API describes it.
 * @typedef {{name: string, default: any, choices: unknown[] | null, help: string, label?: string,
 *   labels?: string[] | null}} Option
 */
/**
 * The response to `GET /games/{game}`.
 * @typedef {{id: string, title: string, players: number[], summary: string, rules: string,
 *   options: Option[], notation: {move: string, help: string}[]}} Manual
 */
/**
 * The response to `GET /games`.
 * @typedef {{games: {id: string}[], bots: string[], spectators: boolean, needs_key: boolean,
 *   logins: boolean}} Server
 */

/** @returns {Record<string, string>} */
export const undoPolicies = () => ({
  fair: gettext("fair: by consent"),
  free: gettext("free: anything goes"),
  never: gettext("never"),
});

/**
 * Returns the label of each choice for a seat: `here`, `away` or a bot's name.
 * @param {string[]} bots
 */
export function seatKinds(bots) {
  /** @type {Record<string, string>} */
  const described = {
    random: gettext("Bot: random (easy)"),
    greedy: gettext("Bot: greedy (medium)"),
    mcts: gettext("Bot: mcts (strong)"),
    expert: gettext("Bot: expert (strongest)"),
  };
  const labels = bots.map((bot) => [bot, described[bot] ?? gettext("Bot: {bot}", { bot })]);
  return {
    here: gettext("Plays here"),
    away: gettext("Plays by link"),
    ...Object.fromEntries(labels),
  };
}

/** @param {{name: string, kind: string}[]} seating */
export function botsOf(seating) {
  const bots = seating.filter(({ kind }) => kind !== "here" && kind !== "away");
  return Object.fromEntries(bots.map(({ name, kind }) => [name, kind]));
}

/** The field for the server's key. If it starts hidden, it appears when the server asks for it. */
export class KeyField {
  #input = h("input", { type: "password", autocomplete: "off" });
  element = field(
    gettext("The server's key"),
    this.#input,
    gettext("This server starts matches only for those who know it."),
  );

  /** @param {boolean} needed */
  constructor(needed) {
    this.element.hidden = !needed;
  }

  get value() {
    return this.#input.value.trim();
  }

  /** Moves the focus to the field, and returns what is wrong. */
  ask() {
    this.element.hidden = false;
    this.#input.focus();
    return this.value
      ? gettext("That is not the server's key.")
      : gettext("This server needs its key.");
  }
}

/**
 * Returns a form's submit handler, which runs `send` once at a time and shows why it failed.
 * @param {() => Promise<void>} send
 * @param {HTMLButtonElement} submitButton
 * @param {HTMLElement} problem
 * @param {KeyField} key
 */
export function submitting(send, submitButton, problem, key) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    submitButton.disabled = true;
    problem.textContent = "";
    try {
      await send();
    } catch (error) {
      const wrongKey = isRefusal(error, "bad_key") || (key.value && isRefusal(error, "bad_token"));
      problem.textContent = wrongKey ? key.ask() : messageOf(error);
    }
    submitButton.disabled = false;
  };
}

/** @type {(labels: Record<string, string>, chosen: string, attributes?: Attributes) => HTMLSelectElement} */
export function select(labels, chosen, attributes) {
  const choices = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, choices);
}

/** @type {(name: string, input: Input, help: string) => HTMLElement} */
export function field(name, input, help) {
  return h("label.field", {}, h("b", {}, name), input, h("span.faint", {}, help));
}

/** @param {Option} option */
export const optionLabel = ({ name, label }) => label ?? name.replaceAll("_", " ");

/** @type {(option: Option, value: unknown) => string} */
export function optionText({ choices, labels }, value) {
  if (value === null) return gettext("as usual");
  if (typeof value === "boolean") return value ? gettext("yes") : gettext("no");
  const label = choices && labels?.[choices.indexOf(value)];
  return label ?? (typeof value === "string" ? value : stringify(value));
}

/** @type {(option: Option) => Input} */
export function optionInput(option) {
  const { default: initial, choices } = option;
  if (choices)
    return select(
      Object.fromEntries(choices.map((choice) => [choice, optionText(option, choice)])),
      `${initial}`,
    );
  if (typeof initial === "boolean") return h("input", { type: "checkbox", checked: initial });
  if (typeof initial === "number" || typeof initial === "bigint")
    return h("input", { type: "number", step: "any", value: initial });
  if (Array.isArray(initial))
    return h("input", { value: initial.join(", "), placeholder: gettext("with commas between") });
  return h("input", {
    value: initial === null || typeof initial === "string" ? initial : stringify(initial),
  });
}

/** @type {(option: Option, input: Input) => unknown} */
export function optionValue({ default: initial, choices }, input) {
  if (choices) return choices.find((choice) => `${choice}` === input.value);
  if (typeof initial === "boolean") return input.matches(":checked");
  if (typeof initial === "string") return input.value;
  if (Array.isArray(initial)) return splitList(input.value).map(parseLiteral);
  return input.value.trim() ? parseLiteral(input.value) : initial;
}

/**
 * The whole number in the seed's field, or null if it is empty.
 * @param {Input} input
 */
export function seedValue(input) {
  const typed = input.value.trim();
  if (!typed) return null;
  if (!/^[-+]?\d+$/.test(typed))
    throw new Error(gettext('The seed must be a whole number, not "{typed}".', { typed }));
  return parseLiteral(`${BigInt(typed)}`);
}

/**
 * Reads a text file in UTF-8, or in UTF-16 or Windows-1252 as Windows editors may save it.
 * `file.text()` would decode every file as UTF-8.
 * @param {File} file
 */
export async function readTextFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    if (wide || /[^\p{ASCII}\ufffd]/u.test(new TextDecoder().decode(bytes)))
      throw new Error(
        gettext("Parts of {file} cannot be read; save the whole file as UTF-8.", {
          file: file.name,
        }),
      );
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {string} word */
function parseLiteral(word) {
  requireExact(word);
  try {
    return parse(word);
  } catch {
    return word;
  }
}
