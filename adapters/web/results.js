// What the table shows when a match is over: why it ended, the ranking and the audit of the log.

import { get } from "./api.js";
import { fill, h, listItems, pluralize, seatMark } from "./dom.js";

/** Says why a match ended, given its result and the entry that ended it. */
export function endingText({ reason }, entry) {
  if (entry.type === "adjudicated") return `The host decided the result: ${entry.reason}`;
  if (entry.type === "resigned") return `${entry.player} resigned.`;
  if (entry.type === "timed_out") return `${entry.player ?? "Everybody"} ran out of time.`;
  if (entry.type === "abandoned") return "The match was abandoned.";
  if (reason === "finished") return "The game was played to its end.";
  return `How the game ended: ${reason}.`;
}

export function ranking({ players: names, payoffs, result: { winners, scores } }) {
  const wins = (player) => Number(winners.includes(player));
  const by = (values, a, b) => Number(values[b] > values[a]) - Number(values[a] > values[b]);
  // Payoffs come before scores, because in some games the lowest score is the best.
  const compare = (a, b) => wins(b) - wins(a) || by(payoffs, a, b) || by(scores, a, b);
  const row = (player) =>
    h(
      "li",
      {},
      seatMark(names.indexOf(player)),
      h("b", {}, player),
      wins(player) ? "\u2605" : null,
      h("span.score", {}, scores[player]),
    );
  return h("ol.ranking", {}, names.toSorted(compare).map(row));
}

/**
 * Shows the audit of the log. The audit requires the log to contain `initialHead`, the latest hash
 * at the time this page opened the match.
 */
export function auditReport({ path, host, token, initialHead }) {
  const element = h("div.audit", {}, "Checking the log\u2026");
  const show = ({ ok, entries, problems, unchecked }) => {
    const count = pluralize(entries, "entry", "entries");
    const passed = `\u2713 The audit passes: ${count}, none altered.`;
    const findings = (found) => h("ul", {}, listItems(found.map(({ message }) => message)));
    fill(
      element,
      h(ok ? "b.passed" : "b.refusal", {}, ok ? passed : "\u2717 The audit fails."),
      problems.length > 0 && findings(problems),
      unchecked.length > 0 &&
        h("details", {}, h("summary", {}, "What it could not check"), findings(unchecked)),
    );
  };
  get(`${path}/audit`, host ?? token, { head: initialHead }).then(show, (error) =>
    fill(element, error.message),
  );
  return element;
}
