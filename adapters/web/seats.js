// The seats that a link holds at a match, and which of them needs the screen.

import { ApiError, get } from "./api.js";
import { stringify } from "./json.js";
import { MatchLog } from "./match-log.js";

/** @import { Match } from "./api-types.js" */
/** @typedef {Map<string, string | undefined>} Seats The token for each seat at this screen. */
/** @typedef {{path: string, match: Match, seats: Seats, host?: string, watchToken?: string}} Access */

/**
 * Asks the server who owns each token in a link. A link with only the host's token gets every seat
 * that is not a bot's, unless the link has `watch`. A link that holds no seat gets the seat of the
 * player who is logged in, if there is one.
 *
 * Returns the match's `path`, the public facts of the `match`, the `seats` as a map from player to
 * token, and the `host` token if the link has it. A seat that is held by a login has no token.
 * `watchToken` is the host's token if the host watches a private match, which has no spectators.
 * @param {URLSearchParams} link
 * @returns {Promise<Access>}
 */
export async function findSeats(link) {
  const [path, tokens] = [
    `matches/${encodeURIComponent(link.get("match") ?? "")}`,
    link.getAll("token"),
  ];
  const answers = await Promise.all(tokens.map((token) => get(path, token)));
  const host = tokens.find((_, index) => answers[index].views);
  /** @type {Seats} */
  const seats = new Map(answers.flatMap(({ you }, index) => (you ? [[you, tokens[index]]] : [])));
  let [match] = answers;
  /** @type {string | undefined} */
  let watchToken;
  if (host && !seats.size && !link.has("watch"))
    for (const player of match.players) if (!isBot(match, player)) seats.set(player, host);
  if (!seats.size) {
    try {
      match = await get(path);
      if (match.you) seats.set(match.you, undefined);
    } catch (error) {
      if (!host || !(error instanceof ApiError && error.status === 404)) throw error;
      watchToken = host;
    }
  }
  const { view, views, you, metadata, ...facts } = match;
  return { path, match: facts, seats, host, watchToken };
}

/**
 * Whether a bot makes a player's moves. That includes the seat of a player who has resigned.
 * @param {Match} match
 * @param {string | null} player
 */
export const isBot = (match, player) => player !== null && Object.hasOwn(match.bots, player);

/**
 * Returns the player at this screen whom the match is waiting for, if any. Players who must answer
 * an undo request come before players who must move. In each group, `you` comes first.
 * @param {Match} match
 * @param {Seats} seats
 * @param {string | null} [you]
 */
export function findAwaitedPlayer(match, seats, you) {
  /** @param {string} player */
  const isHere = (player) => seats.has(player) && !isBot(match, player);
  for (const group of [match.pending_undo?.waiting ?? [], match.to_act]) {
    const here = group.filter(isHere);
    if (here.length) return here.find((player) => player === you) ?? here[0];
  }
}

/**
 * Whether some players have no secrets from each other. The logs count too, because a sealed move,
 * or a card that was seen and taken back, is in the log but not in the view.
 * @param {{path: string, seats: Seats}} access
 * @param {string[]} players
 */
export async function haveSameKnowledge({ path, seats }, ...players) {
  /** @param {string} player */
  const view = async (player) => (await get(path, seats.get(player), { player })).view;
  /** @param {string} player */
  const entries = async (player) => {
    const log = new MatchLog();
    await log.catchUp((after) => get(`${path}/log`, seats.get(player), { player, after }));
    return log.entries;
  };
  for (const read of [view, entries]) {
    const known = await Promise.all(players.map(read));
    if (new Set(known.map(stringify)).size > 1) return false;
  }
  return true;
}
