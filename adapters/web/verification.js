// Verifies an exported log without trusting the server, following docs/reference/format.md. It
// knows no game's rules, so whether the moves were legal is left to the server's audit.

import { fromHex, hmac, sha256, toHex } from "./hashes.js";
import { encodedMembers, parse, stringify } from "./json.js";
import { gettext } from "./translation.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{version: number, hash: string, entry: Json, body: string}} Line */
/**
 * What the player saw or kept before the server revealed its secret.
 * @typedef {object} Evidence
 * @property {Json[]} [shown] The entries of the log, as the table showed them.
 * @property {string} [receipt] The receipt of the match's room.
 * @property {string} [text] The text that the player revealed in the room.
 */

const TERMS = ["id", "game", "rules", "players", "options", "edition", "undo", "clock"];
const CHANCE = ["die_rolled", "drawn", "shuffled", "worked_out"];
const PLIES = ["moved", "resigned", "timed_out", "adjudicated"];
const LATER_ENTRIES = [...PLIES, "undone", "redone", "abandoned"];
const NEWEST_FORMAT = 2;

/** The log failed a check. */
export class Rejected extends Error {}

/**
 * Checks a log, and throws `Rejected` if it is not genuine. Returns how many events of chance were
 * `checked`, how many are `unchecked` because they were supplied or inherited, and the first entry.
 * @param {string} log The export, in JSON Lines.
 * @param {Evidence} evidence
 */
export function verifyLog(log, { shown, receipt, text }) {
  try {
    const lines = log.split("\n").filter(Boolean).map(readLine);
    const entries = lines.map(({ entry }) => entry);
    const [started] = entries;
    checkChain(lines);
    if (shown) checkShown(lines, shown);
    if (started.room) checkRoom(started);
    if (receipt) checkReceipt(lines[0], receipt, text);
    checkSealedMoves(entries);
    const ownerUndid = entries.some(({ type, player }) => type === "undone" && player === null);
    return { ...checkOutcomes(entries), started, ownerUndid };
  } catch (error) {
    if (error instanceof Rejected) throw error;
    throw new Rejected(gettext("The log cannot be read."), { cause: error });
  }
}

/**
 * Computes the receipt of a room, or of a match's first entry, from the settings that it states.
 * @param {string} json
 * @param {string} commitment
 * @param {(string | null)[]} entropyHashes
 */
export function receiptOf(json, commitment, entropyHashes) {
  const members = encodedMembers(json);
  const terms = TERMS.map((name) => members.get(name) ?? "null");
  const pinned = [...terms, stringify(commitment), stringify(entropyHashes)];
  return toHex(sha256(`receipt:[${pinned.join(",")}]`));
}

/** @param {string} text */
export const entropyHash = (text) => toHex(sha256(text));
/** @param {string} secret */
const commitmentTo = (secret) => toHex(sha256("commitment:", fromHex(secret)));

/** @type {(text: string) => Line} */
const readLine = (text) => ({ ...parse(text), body: encodedMembers(text).get("entry") });

/** @param {Line[]} lines */
function checkChain(lines) {
  const { secret, commitment, format = 1 } = lines[0].entry;
  if (commitmentTo(secret) !== commitment)
    throw new Rejected(gettext("The secret is not the one that the server committed to."));
  let previous = new Uint8Array(32);
  for (const [index, line] of lines.entries()) {
    const version = index + 1;
    previous = sha256(sha256(`salt:${version}:`, fromHex(secret)), previous, line.body);
    if (line.version !== version || line.hash !== toHex(previous))
      throw new Rejected(gettext("Entry {version} does not match its hash.", { version }));
    if (!(index ? LATER_ENTRIES : ["started"]).includes(line.entry.type) || format > NEWEST_FORMAT)
      throw new Rejected(gettext("Entry {version} is of an unknown kind.", { version }));
  }
}

/**
 * A genuine log proves nothing if the table was showing another one.
 * @type {(lines: Line[], shown: Json[]) => void}
 */
function checkShown(lines, shown) {
  /** @param {Json} event */
  const outcome = ({ type, purpose, value }) => stringify([type, purpose, value]);
  /** @param {Json} event */
  const isSeenChance = ({ type, value }) => CHANCE.includes(type) && value != null;
  for (const [index, { hash, events = [] }] of shown.entries()) {
    const stored = (lines[index]?.entry.events ?? []).filter(isSeenChance).map(outcome);
    // The outcomes that this player saw must be among those that are stored, in the same order.
    let next = 0;
    const follows = (/** @type {Json} */ event) => {
      next = stored.indexOf(outcome(event), next) + 1;
      return next > 0;
    };
    if (hash !== lines[index]?.hash || !events.filter(isSeenChance).every(follows))
      throw new Rejected(
        gettext("Entry {version} is not what this page was shown.", { version: index + 1 }),
      );
  }
}

/** @param {Json} started */
function checkRoom({ id, room, secret, players, seeded, parent, options }) {
  /** @type {string[]} */
  const texts = room.entropy.filter((/** @type {string | null} */ text) => text !== null);
  const joint = hmac(fromHex(room.secret), `room:${stringify([id, room.entropy])}`);
  const separate = room.entropy.length === players.length && new Set(texts).size === texts.length;
  if (toHex(joint) !== secret || !separate || seeded || parent || options.chance === "manual")
    throw new Rejected(gettext("The secret does not follow from the room."));
}

/** @type {(first: Line, receipt: string, text?: string) => void} */
function checkReceipt({ entry: { room }, body }, receipt, text) {
  /** @type {(string | null)[]} */
  const texts = room?.entropy ?? [];
  const hashes = texts.map((each) => (each === null ? null : entropyHash(each)));
  if (!room || receiptOf(body, commitmentTo(room.secret), hashes) !== receipt)
    throw new Rejected(gettext("The log does not match the receipt that this browser kept."));
  if (text !== undefined && !texts.includes(text))
    throw new Rejected(gettext("This browser's random text had no part in the secret."));
}

/**
 * Yields each ply's version, the version of the ply that it follows, and its events. Plies that
 * were undone are included. The set-up follows version 0.
 * @param {Json[]} entries
 * @returns {Generator<[number, number, Json[]]>}
 */
function* plies(entries) {
  const line = [0];
  let ply = -1;
  for (const [index, entry] of entries.entries()) {
    const version = index + 1;
    if (entry.type === "undone" || entry.type === "redone") {
      ply = entry.to_ply;
      if (entries[0].undo === "never" || !(ply >= 0 && ply < line.length - 1))
        throw new Rejected(gettext("Entry {version} is a forbidden undo or redo.", { version }));
    } else if (entry.type !== "abandoned") {
      ply++;
      yield [version, line[ply], entry.events];
      line.splice(ply + 1, Infinity, version);
    }
  }
}

/** @param {Json[]} entries */
function checkOutcomes(entries) {
  const { secret, parent, room } = entries[0];
  const inherited = parent ? parent.ply + 1 : 0;
  const tally = { checked: 0, unchecked: 0 };
  /** @type {Map<string, number>[]} After each version, the number of outcomes of each purpose. */
  const used = [];
  for (const [version, previous, events] of plies(entries)) {
    used[version] = new Map(used[previous]);
    for (const event of events.filter(({ type }) => CHANCE.includes(type))) {
      const index = used[version].get(event.purpose) ?? 0;
      const drawn = event.type === "worked_out" ? event.luck : event.value;
      if (!room && (event.supplied || version <= inherited)) tally.unchecked++;
      else if (!event.supplied && stringify(drawn) === stringify(expected(secret, event, index)))
        tally.checked++;
      else
        throw new Rejected(
          gettext("A roll or draw in entry {version} does not follow from the secret.", {
            version,
          }),
        );
      used[version].set(event.purpose, index + (event.type === "shuffled" ? drawn.length : 1));
    }
  }
  return tally;
}

/**
 * Returns the value that the secret determines for a roll, draw, shuffle or experiment.
 * @type {(secret: string, event: Json, index: number) => unknown}
 */
function expected(secret, { type, purpose, sides, choices, value }, index) {
  /** @type {(count: number | bigint, offset?: number) => bigint} */
  const among = (count, offset = 0) => pick(secret, purpose, index + offset, BigInt(count));
  if (type === "die_rolled") return parse(`${among(sides) + 1n}`);
  if (type === "drawn") return choices[Number(among(choices.length))];
  if (type === "worked_out") return Number(among(10 ** 9));
  const rest = [...value].sort(compare);
  return [...value].map((_, offset) => rest.splice(Number(among(rest.length, offset)), 1)[0]);
}

/** @type {(secret: string, purpose: string, index: number, count: bigint) => bigint} */
function pick(secret, purpose, index, count) {
  for (let attempt = 0; ; attempt++) {
    const digest = hmac(fromHex(secret), `outcome:${purpose}:${index}:${count}:${attempt}`);
    const number = BigInt(`0x${toHex(digest)}`);
    if (number < 2n ** 256n - (2n ** 256n % count)) return number % count;
  }
}

/**
 * Orders numbers by size, and strings by code point, which is the order of their bytes in UTF-8.
 * @type {(a: any, b: any) => number}
 */
function compare(a, b) {
  const [x, y] = [a, b].map((it) =>
    typeof it === "string" ? toHex(new TextEncoder().encode(it)) : it,
  );
  return Number(x > y) - Number(x < y);
}

/** @param {Json[]} entries */
function checkSealedMoves(entries) {
  /** @type {Map<string, string>[]} After each version, the move that each player has sealed. */
  const sealed = [];
  for (const [version, previous, events] of plies(entries)) {
    sealed[version] = new Map(sealed[previous]);
    for (const { type, player, move } of events) {
      if (type === "ludocore.move_sealed") sealed[version].set(player, move);
      if (type !== "ludocore.move_revealed") continue;
      if (sealed[version].get(player) !== move)
        throw new Rejected(
          gettext("Entry {version} reveals a move that was not the sealed one.", { version }),
        );
      sealed[version].delete(player);
    }
  }
}
