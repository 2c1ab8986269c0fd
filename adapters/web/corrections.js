// Lets the host correct outcomes that are already stored, in a match with manual chance.

import { get, post, remove } from "./api.js";
import { button, confirmDialog, dialog, h } from "./dom.js";
import { enterMatch } from "./links.js";
import { withOutcomes } from "./manual-chance.js";
import { forgetMatch } from "./saved-matches.js";
import { gettext, ngettext } from "./translation.js";

/** @import { Entry, Outcome } from "./api-types.js" */
/** @import { PlayerSession } from "./player-session.js" */

/**
 * Returns the entries whose outcomes can be corrected, latest first.
 * @param {PlayerSession} session
 */
export function correctableEntries({ match, log, host }) {
  if (!host || !log.manualChance || (match.over && match.undo !== "free")) return [];
  const moves = match.undo === "never" ? [] : log.line.slice(0, log.ply);
  return [log.entries[0], ...moves].filter(({ outcomes }) => outcomes.length).reverse();
}

/**
 * Asks which outcomes were wrong, and corrects them. Resolves to a notice for the player, if any.
 * @param {PlayerSession} session
 */
export async function correctOutcomes(session) {
  const { path, host, match, log } = session;
  const entry = await pickEntry(correctableEntries(session));
  if (!entry || !(await confirmCorrection(entry))) return;
  const { entries } = await get(`${path}/log`, host, { after: entry.version - 1, limit: 1 });
  session.signal.throwIfAborted();
  const body = { ply: entry.ply, expected_version: match.version };
  /** @param {Outcome[]} outcomes */
  const send = (outcomes) => post(`${path}/corrections`, host, { ...body, outcomes });
  const corrected = await withOutcomes(send, { stored: entries[0].outcomes });
  if (!corrected) return;
  if (!entry.ply) return replaceMatch(session, corrected);
  const lost = match.ply - corrected.ply;
  session.showPly(null);
  while (log.version < corrected.version && !session.loadError && !session.signal.aborted)
    await session.refresh();
  if (lost)
    return ngettext(
      "The correction took back {n} later move, which was no longer possible.",
      "The correction took back {n} later moves, because the first was no longer possible.",
      lost,
    );
}

/**
 * @param {Entry[]} entries
 * @returns {Promise<Entry | undefined>}
 */
async function pickEntry(entries) {
  if (entries.length === 1) return entries[0];
  /** @param {Entry} entry */
  const label = ({ ply, text }) =>
    ply ? gettext("Move {ply}: {text}", { ply, text }) : gettext("The set-up");
  return dialog(gettext("Where was an outcome wrong?"), (close) =>
    h(
      "div.entries",
      {},
      entries.map((entry) => button(label(entry), () => close(entry))),
    ),
  );
}

/** @param {Entry} entry */
async function confirmCorrection({ ply, outcomes, events }) {
  const secret = outcomes.includes("?") || events.some((event) => event.hidden);
  const warnings = [
    !ply &&
      gettext(
        "A set-up cannot be undone. So a new match with the same settings and your other " +
          "answers replaces this one, and this match is deleted with its moves.",
      ),
    secret && gettext("You will see secret cards, so the players should look away."),
  ].filter(Boolean);
  if (!warnings.length) return true;
  const question = ply ? gettext("Correct this move?") : gettext("Correct the set-up?");
  return confirmDialog(question, warnings.join(" "), gettext("Correct it"), gettext("Leave it"));
}

/**
 * The old match is deleted, because its end would reveal nearly every hand of the new one.
 * @param {PlayerSession} session
 * @param {Parameters<typeof enterMatch>[0]} replacement
 */
async function replaceMatch({ path, host, match, seats }, replacement) {
  await enterMatch(replacement, [...seats.keys()]);
  await remove(path, host);
  forgetMatch(match.id);
}
