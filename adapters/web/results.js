// What the table shows when a match is over: the ranking and the audit of the log.

import { get } from "./api.js";
import { fill, h, listItems, seatMark } from "./dom.js";
import { gettext, ngettext } from "./translation.js";

/** @import { Match } from "./api-types.js" */
/** @import { PlayerSession } from "./player-session.js" */
/** @typedef {{message: string}[]} Findings */

/** @param {Match} match */
export function ranking({ players, payoffs, result }) {
  if (!result || !payoffs) return null;
  const { winners, scores } = result;
  /** @param {string} player */
  const wins = (player) => Number(winners.includes(player));
  /** @type {(values: Record<string, number>, a: string, b: string) => number} */
  const by = (values, a, b) => Number(values[b] > values[a]) - Number(values[a] > values[b]);
  // In some games the lowest score is the best. The payoffs show which way the scores count.
  const agreement = players
    .flatMap((a) => players.map((b) => by(payoffs, a, b) * by(scores, a, b)))
    .reduce((sum, each) => sum + each);
  const playedOut = !["adjudicated", "resigned", "timeout"].includes(result.reason);
  const direction = playedOut && agreement < 0 ? -1 : 1;
  const ranked = players.toSorted(
    (a, b) => wins(b) - wins(a) || by(payoffs, a, b) || direction * by(scores, a, b),
  );
  const scored = players.some((player) => scores[player]);
  const star = () => h("span.star", { role: "img", "aria-label": gettext("Winner") }, "\u2605");
  const rows = ranked.map((player) => [
    seatMark(players.indexOf(player)),
    h("b", {}, player),
    winners.includes(player) && star(),
    scored && h("span.score", {}, `${scores[player] ?? ""}`),
  ]);
  return h("ol.ranking", {}, listItems(rows));
}

/**
 * Shows the audit of the log. The audit requires the log to contain `initialHead`, the latest hash
 * at the time this page opened the match.
 * @param {PlayerSession} session
 */
export function auditReport({ path, host, token, initialHead }) {
  const element = h("div.audit", {}, gettext("Checking the log\u2026"));
  /** @param {Findings} found */
  const findings = (found) => h("ul", {}, listItems(found.map(({ message }) => message)));
  /** @param {{ok: boolean, entries: number, problems: Findings, unchecked: Findings}} report */
  const show = ({ ok, entries, problems, unchecked }) => {
    const passed = ngettext(
      "\u2713 The audit passes: {n} entry, none altered.",
      "\u2713 The audit passes: {n} entries, none altered.",
      entries,
    );
    fill(
      element,
      ok ? h("b.passed", {}, passed) : h("b.refusal", {}, gettext("\u2717 The audit fails.")),
      problems.length > 0 && findings(problems),
      unchecked.length > 0 &&
        h("details", {}, h("summary", {}, gettext("What it could not check")), findings(unchecked)),
    );
  };
  get(`${path}/audit`, host ?? token, { head: initialHead }).then(show, (error) =>
    fill(element, error.message),
  );
  return element;
}
