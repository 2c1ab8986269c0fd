// "Your matches": the matches that this browser remembers, and how each of them stands now.

import { get, isRefusal } from "./api.js";
import { button, confirmDialog, h, poll, preserveFocus, sleep, update } from "./dom.js";
import { matchFragment } from "./links.js";
import { addressesOf, forgetMatch, savedMatches } from "./saved-matches.js";
import { formatDate, formatList, gettext, ngettext } from "./translation.js";

/** @import { SavedMatch } from "./saved-matches.js" */
/** @typedef {Record<string, any>} Match */
/** @typedef {{address: string, seats: string[]}} Link A link that works, and the seats it holds. */
/**
 * @typedef {object} Standing
 * @property {Link[]} links
 * @property {Match} [match] It is missing if the match could not be read.
 * @property {string} [problem]
 * @property {boolean} [dead] Whether the server has refused every link.
 */

const POLL_INTERVAL = 5000;
const PATIENCE = 1500; // Milliseconds for which the lobby waits for the first answers.

/** @type {(titleOf: (game: string) => string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function matchList(titleOf, signal) {
  const heading = h("h2", { tabindex: -1 }, gettext("Your matches"));
  const [list, holder] = [h("ul.rows.few"), h("div.holder")];
  const more = button(gettext("Show all"), () => {
    list.classList.remove("few");
    more.remove();
    heading.focus();
  });
  const section = h("section.earlier.panel", {}, heading, list, more);
  /** @type {Map<string, Standing>} */
  const standings = new Map();
  /** @type {string[]} The order is settled once, so that no row moves from under the pointer. */
  let order = [];

  async function refresh() {
    const changing = savedMatches().filter(
      ({ id }) => !standings.get(id)?.dead && !standings.get(id)?.match?.over,
    );
    await Promise.all(changing.map(async (saved) => standings.set(saved.id, await look(saved))));
    if (holder.isConnected) preserveFocus(draw, heading, ".earlier h2");
  }

  function draw() {
    const matches = savedMatches().sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    const rows = matches.map((saved) =>
      row(saved, titleOf(saved.game), standings.get(saved.id), draw),
    );
    update(list, rows);
    if (!rows.length) section.remove();
    else if (!section.parentNode) holder.append(section);
    const called = matches.some(({ id }) => awaited(standings.get(id)).length);
    if (!signal.aborted)
      document.title = called ? `\u25cf ${gettext("Your turn")} \u2013 ludocore` : "ludocore";
  }

  await Promise.race([refresh(), sleep(PATIENCE)]);
  const ids = savedMatches().map(({ id }) => id);
  order = ids.sort((a, b) => urgency(standings.get(b)) - urgency(standings.get(a)));
  draw();
  poll(refresh, POLL_INTERVAL, signal);
  return holder;
}

/**
 * Asks the server about each token. A refused token is left out of the links but not forgotten,
 * because the server may be running on another database for now.
 * @param {SavedMatch} saved
 * @returns {Promise<Standing>}
 */
async function look(saved) {
  /** @type {Map<string, Link>} */
  const links = new Map();
  /** @type {Match | undefined} */
  let match;
  /** @type {unknown} */
  let refusal;
  /** @param {unknown} error */
  const refused = (error) => {
    if (!isRefusal(error, 401, 404)) throw error;
    refusal = error;
  };
  try {
    for (const address of addressesOf(saved)) {
      const link = new URLSearchParams(address.slice(1));
      const tokens = link.has("token") ? link.getAll("token") : [undefined];
      /** @type {(Match | undefined)[]} */
      const answers = await Promise.all(
        tokens.map((token) => get(`matches/${saved.id}`, token).catch(refused)),
      );
      const working = answers.filter((answer) => answer !== undefined);
      if (!working.length) continue;
      [match] = working;
      const seats = seatsOf(working, link.has("watch"));
      const fragment = matchFragment(
        saved.id,
        tokens.filter((_, index) => answers[index]),
      );
      const found = { seats, address: fragment + (link.has("watch") ? "&watch" : "") };
      // Of two links to the same seats, the longer one also has the host's token.
      if (found.address.length > (links.get(`${seats}`)?.address.length ?? 0))
        links.set(`${seats}`, found);
    }
  } catch (error) {
    const problem = isRefusal(error, "damaged")
      ? gettext("Damaged")
      : gettext("No answer from the server");
    return { links: [{ address: saved.address, seats: [] }], problem };
  }
  if (match) return { links: [...links.values()], match };
  const problem = isRefusal(refusal, 401)
    ? gettext("Your link was replaced. Ask for the new one.")
    : gettext("No longer on this server");
  return { links: [], problem, dead: true };
}

/**
 * Returns the seats of a link, given the match as each of its tokens reads it.
 * @type {(answers: Match[], watching: boolean) => string[]}
 */
function seatsOf(answers, watching) {
  const [{ players, bots }] = answers;
  const own = answers.map(({ you }) => you).filter(Boolean);
  if (own.length || watching || !answers.some(({ views }) => views)) return own;
  return players.filter((/** @type {string} */ player) => !Object.hasOwn(bots, player));
}

/**
 * Returns this browser's players whom the match waits for.
 * @param {Standing} [standing]
 */
function awaited({ links, match } = { links: [] }) {
  if (!match || match.problem) return [];
  const waiting = [...match.to_act, ...(match.pending_undo?.waiting ?? [])];
  const own = new Set(links.flatMap(({ seats }) => seats));
  return [...own].filter((name) => waiting.includes(name) && !Object.hasOwn(match.bots, name));
}

/** @param {Standing} [standing] */
function urgency(standing) {
  if (awaited(standing).length) return 3;
  if (standing?.dead) return 0;
  return standing?.match?.over ? 1 : 2;
}

/** @param {Standing} standing */
function statusText(standing) {
  const { match, problem, links } = standing;
  if (!match) return problem;
  if (match.problem) return gettext("Damaged");
  if (match.over) return match.ending?.headline ?? gettext("Finished");
  const own = awaited(standing);
  if (!own.length) return gettext("Waiting for {players}", { players: formatList(match.to_act) });
  const several = links.flatMap(({ seats }) => seats).length > 1;
  return several
    ? gettext("Your turn, {player}", { player: formatList(own) })
    : gettext("Your turn");
}

/** @type {(saved: SavedMatch, title: string, standing: Standing | undefined, redraw: () => void) => HTMLElement} */
function row({ id, players, since, address }, title, standing, redraw) {
  const { links, match, dead } = standing ?? { links: [{ address, seats: [] }] };
  const name = gettext("{game} with {players}", { game: title, players: formatList(players) });
  const details = [
    since && formatDate(since),
    match && ngettext("{n} move", "{n} moves", match.ply),
    match?.parent && gettext("a fork"),
    id.slice(0, 6),
  ];
  /** @param {Link} link */
  const seatLink = ({ address, seats }) =>
    h(
      "a",
      { href: address },
      seats.length
        ? gettext("Play as {players}", { players: formatList(seats) })
        : gettext("Watch"),
    );
  const forget = async () => {
    const consequence = gettext(
      "This browser will forget its links to {game} with {players}. Unless you have a copy of " +
        "your link, you lose your seat.",
      { game: title, players: formatList(players) },
    );
    const question = gettext("Forget this match?");
    if (
      !dead &&
      !(await confirmDialog(question, consequence, gettext("Forget it"), gettext("Keep it")))
    )
      return;
    forgetMatch(id);
    redraw();
  };
  return h(
    "li",
    { "data-id": id },
    h(
      "div",
      {},
      links.length === 1
        ? h("a", { href: links[0].address, "data-key": id }, name)
        : h("b", {}, name),
      links.length > 1 && h("p.buttons", {}, links.map(seatLink)),
      h("small", {}, details.filter(Boolean).join(" \u00b7 ")),
    ),
    standing && h(awaited(standing).length ? "span.badge" : "span.faint", {}, statusText(standing)),
    button(gettext("Forget"), forget, { class: "quiet", "data-key": `forget ${id}` }),
  );
}
