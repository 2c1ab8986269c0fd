// Turns an entry of the log into lines, each with the player whom it is about.

import { formatList, gettext, ngettext } from "./translation.js";

/** @import { Entry, GameEvent } from "./api-types.js" */
/** @typedef {{player: string | null, text: string}} Line */

const CHANCE = ["die_rolled", "drawn", "shuffled", "worked_out"];

/**
 * One move may do things for several players, as when it ends a turn and the next player draws.
 * @param {Entry} entry
 * @param {string[]} players
 * @returns {Line[]}
 */
export function logLines(entry, players) {
  if (entry.type === "undone" || entry.type === "redone")
    return [{ player: entry.player, text: undoText(entry) }];
  const events = entry.events.filter(({ type, text }) => text && !CHANCE.includes(type));
  const told = events.map(({ text }) => text).join(" ");
  if (!told || !entry.text.endsWith(told)) {
    const text = entry.text || gettext("{player}: {move}", entry);
    return [{ player: entry.player, text }];
  }
  const opening = entry.text.slice(0, -told.length).trim();
  const lines = opening ? [{ player: entry.player, text: opening }] : [];
  for (const event of events) {
    const last = lines.at(-1);
    const player = subjectOf(event, players) ?? (last ? null : entry.player);
    if (last?.player === player) last.text += ` ${event.text}`;
    else lines.push({ player, text: event.text });
  }
  return lines;
}

/**
 * Returns the event's `player`, or else the first player whom its sentence names.
 * @param {GameEvent} event
 * @param {string[]} players
 * @returns {string | undefined}
 */
function subjectOf({ type, text, ...fields }, players) {
  if (players.includes(fields.player)) return fields.player;
  const named = players.filter(
    (name) => Object.values(fields).includes(name) && text.includes(name),
  );
  const [first] = named.sort((a, b) => text.indexOf(a) - text.indexOf(b));
  return first ?? players.find((name) => text.startsWith(`${name} `));
}

/**
 * The server lists the moves in notation. Here they are struck through instead, so a count will do.
 * @param {Entry} entry
 */
function undoText({ type, player, entries: { length: n }, agreed }) {
  const undone = type === "undone";
  const [ofPlayer, ofHost] = undone
    ? [
        ngettext("{player} takes back {n} move.", "{player} takes back {n} moves.", n, { player }),
        ngettext("The host takes back {n} move.", "The host takes back {n} moves.", n),
      ]
    : [
        ngettext("{player} restores {n} move.", "{player} restores {n} moves.", n, { player }),
        ngettext("The host restores {n} move.", "The host restores {n} moves.", n),
      ];
  const facts = { players: formatList(agreed) };
  const consent =
    agreed.length &&
    ngettext("{players} has agreed.", "{players} have agreed.", agreed.length, facts);
  return [player ? ofPlayer : ofHost, consent].filter(Boolean).join(" ");
}
