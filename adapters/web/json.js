// JSON in which whole numbers stay exact. JavaScript's own numbers round them beyond 2^53.

import { gettext } from "./translation.js";

const MAY_BE_BIG = /\d{16}/;
const WHOLE = /^-?\d+$/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Older browsers lack this function, and do not pass a number's `source` to a reviver. */
const { rawJSON } = /** @type {{rawJSON?: (text: string) => unknown}} */ (JSON);

/**
 * Like `JSON.parse`, but a whole number that would be rounded becomes a BigInt.
 * @param {string} text
 * @returns {any}
 */
export function parse(text) {
  if (!MAY_BE_BIG.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, { source = "" } = {}) =>
    WHOLE.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value,
  );
}

/**
 * Like `JSON.stringify`, but writes a BigInt as a number.
 * @param {unknown} data
 */
export function stringify(data) {
  return JSON.stringify(data, (_, value) =>
    typeof value === "bigint" ? rawJSON?.(`${value}`) : value,
  );
}

/**
 * Throws if `text` has a long number and this browser is too old to keep it exact.
 * @param {string} text
 */
export function requireExact(text) {
  if (!MAY_BE_BIG.test(text) || rawJSON) return;
  throw new Error(
    gettext("This browser would round {text}. Use at most 15 digits, or a newer browser.", {
      text,
    }),
  );
}

/**
 * Returns each value of a JSON object as text, in the form that is hashed. Parsing a value and
 * writing it again would not do, because JavaScript reorders keys that look like numbers.
 * @param {string} text
 * @returns {Map<string, string>}
 */
export function encodedMembers(text) {
  const members = new Map();
  /** @type {string[]} */
  let member = [];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "}" || token === "]") depth--;
    if (depth === 0 || (depth === 1 && token === ",")) {
      if (member.length) members.set(JSON.parse(member[0]), member.slice(2).join(""));
      member = [];
    } else {
      member.push(token.includes("\\") ? JSON.stringify(JSON.parse(token)) : token);
    }
    if (token === "{" || token === "[") depth++;
  }
  return members;
}
