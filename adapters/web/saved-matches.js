// The matches that this browser remembers, with their tokens.

import { forgetRoomSeats } from "./room-seats.js";
import { readList, writeList } from "./storage.js";

/**
 * @typedef {object} SavedMatch
 * @property {string} id
 * @property {string} game
 * @property {string[]} players
 * @property {string} address The fragment with which the match was last opened.
 * @property {string[]} [others] The other fragments with which it was opened, such as other seats'.
 * @property {Record<string, string>} [tokens] Every player's token, if the match was started here.
 * @property {number} [since] When the match was first saved.
 */

const STORAGE_KEY = "ludocore matches";
const MAX_SAVED = 30;

/** @returns {SavedMatch[]} */
export const savedMatches = () => readList(STORAGE_KEY);
/** @param {string} id */
export const findSavedMatch = (id) => savedMatches().find((match) => match.id === id);
/** @param {SavedMatch} match */
export const addressesOf = ({ address, others = [] }) => [address, ...others];
/** @param {string} id */
const allBut = (id) => savedMatches().filter((match) => match.id !== id);

/**
 * Remembers a match, or adds an address to those that it has.
 * @param {SavedMatch} match
 */
export function saveMatch(match) {
  const known = findSavedMatch(match.id);
  const others = known ? addressesOf(known).filter((each) => each !== match.address) : [];
  const saved = { ...(known ?? { since: Date.now() }), ...match, others };
  writeList(STORAGE_KEY, [saved, ...allBut(match.id)].slice(0, MAX_SAVED));
}

/** @param {string} id */
export function forgetMatch(id) {
  writeList(STORAGE_KEY, allBut(id));
  forgetRoomSeats(id);
}

/** @type {(old: string, token: string) => void} */
export function replaceSavedToken(old, token) {
  writeList(STORAGE_KEY, JSON.parse(JSON.stringify(savedMatches()).replaceAll(old, token)));
}
