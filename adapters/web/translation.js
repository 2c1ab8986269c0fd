// The language of the page, and its sentences. Babel extracts the messages from the calls below
// into locale/*/LC_MESSAGES/messages.po, and the server sends that catalogue as JSON.

/** @typedef {Record<string, unknown>} Facts The values of a message's `{placeholders}`. */

/** The languages that the table speaks, each with its name in that language. */
export const LANGUAGES = { en: "English", fr: "Français" };

const STORAGE_KEY = "ludocore language";
const PLACEHOLDER = /\{(\w+)(?::([^{}]+))?\}/g;
// The French forms are those of ludocore/engine/catalogues.py.
const ELIDED = /^(?:de|que|le|la|ne|se|jusque|lorsque|puisque)$/i;
const STARTS_WITH_VOWEL = /^(?:[aeiouæœ]|y[^aeiou])/i;
/** @type {Record<string, string>} */
const CONTRACTED = { "de le": "du", "de les": "des", "à le": "au", "à les": "aux" };

let language = "en";
/** @type {string | undefined} The choice made on this page, in case storage is forbidden. */
let chosen;
/** @type {Map<string, string | string[]>} */
let catalogue = new Map();

/** Returns the code of the page's language, such as "fr". */
export const currentLanguage = () => language;

function preferredLanguage() {
  let stored = null;
  try {
    stored = localStorage.getItem(STORAGE_KEY);
  } catch {
    // Without storage, the page follows the browser.
  }
  const codes = [chosen, stored, ...navigator.languages].map((tag) => tag?.split("-")[0] ?? "");
  return codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** Loads the preferred language. If its catalogue cannot be fetched, the language stays as it is. */
export async function loadLanguage() {
  const wanted = preferredLanguage();
  if (wanted === language) return;
  try {
    const address = new URL(`locale/${wanted}.json`, import.meta.url);
    const messages = wanted === "en" ? {} : await (await fetch(address).then(requireOk)).json();
    catalogue = new Map(Object.entries(messages));
    language = document.documentElement.lang = wanted;
  } catch {
    // The next page tries again.
  }
}

/** @param {Response} response */
const requireOk = (response) => (response.ok ? response : Promise.reject(response));

/**
 * Remembers the reader's choice, and announces it with the window's `languagechange` event.
 * @param {string} code
 */
export function chooseLanguage(code) {
  chosen = code;
  try {
    localStorage.setItem(STORAGE_KEY, code);
  } catch {
    // The choice then lasts until the page is closed.
  }
  dispatchEvent(new Event("languagechange"));
}

/**
 * Translates a whole sentence and fills it in, as in `gettext("{player} wins.", { player })`.
 * @param {string} message
 * @param {Facts} [facts]
 */
export function gettext(message, facts = {}) {
  return fillIn([catalogue.get(message) ?? message].flat()[0], facts);
}

/**
 * Like `gettext`, for a sentence that depends on a number. The number is the fact `n`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} n
 * @param {Facts} [facts]
 */
export function ngettext(singular, plural, n, facts = {}) {
  const forms = catalogue.get(singular);
  if (!Array.isArray(forms)) return fillIn(n === 1 ? singular : plural, { n, ...facts });
  const form = new Intl.PluralRules(language).select(n) === "one" ? 0 : 1;
  return fillIn(forms[form], { n, ...facts });
}

/**
 * Like `gettext`, for a word whose translation depends on where it is used.
 * @param {string} context
 * @param {string} message
 * @param {Facts} [facts]
 */
export function pgettext(context, message, facts = {}) {
  return fillIn([catalogue.get(`${context}\x04${message}`) ?? message].flat()[0], facts);
}

/**
 * Marks a constant for extraction. Pass the constant to `gettext` when it is shown.
 * @param {string} message
 */
export const gettext_noop = (message) => message;

/**
 * A placeholder that has no fact stays in the text, where `withElements` can replace it.
 * @param {string} text
 * @param {Facts} facts
 */
function fillIn(text, facts) {
  return text.replace(PLACEHOLDER, (placeholder, name, word) => {
    if (!Object.hasOwn(facts, name)) return placeholder;
    return word ? withFrenchWord(word, `${facts[name]}`) : `${facts[name]}`;
  });
}

/**
 * Puts a French word before a name: `{player:de}` is "d’Ana" or "de Bo".
 * @param {string} word
 * @param {string} name
 */
function withFrenchWord(word, name) {
  const [article, ...rest] = name.split(" ");
  const both = rest.length > 0 && CONTRACTED[`${word.toLowerCase()} ${article}`];
  if (both) {
    const first = word === word.toLowerCase() ? both[0] : both[0].toUpperCase();
    return `${first}${both.slice(1)} ${rest.join(" ")}`;
  }
  const elides = ELIDED.test(word) && STARTS_WITH_VOWEL.test(name.normalize("NFD"));
  return elides ? `${word.slice(0, -1)}’${name}` : `${word} ${name}`;
}

/**
 * Puts elements into a sentence, as in `withElements(gettext("See {link}."), { link })`.
 * @param {string} sentence
 * @param {Record<string, Node>} elements
 * @returns {(string | Node)[]}
 */
export function withElements(sentence, elements) {
  return sentence.split(/(\{\w+\})/).map((piece, index) => {
    const name = piece.slice(1, -1);
    return index % 2 && Object.hasOwn(elements, name) ? elements[name] : piece;
  });
}

const locale = () => (language === "en" ? "en-GB" : language);

/**
 * Returns "Ana, Bo and Cy", or with "disjunction" "Ana, Bo or Cy".
 * @param {Iterable<string>} names
 * @param {"conjunction" | "disjunction"} [type]
 */
export const formatList = (names, type = "conjunction") =>
  new Intl.ListFormat(locale(), { type }).format(names);

/**
 * @param {number} number
 * @param {Intl.NumberFormatOptions} [options]
 */
export const formatNumber = (number, options) => number.toLocaleString(locale(), options);

/**
 * @param {Date | string | number} moment
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export const formatDate = (moment, options = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(moment).toLocaleString(locale(), options);
