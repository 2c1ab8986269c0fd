// Opens a match from its link, decides who has the screen, and covers the screen between players.

import { get, watchStream } from "./api.js";
import { h, primaryButton, seatMark, showPage, sleep } from "./dom.js";
import { PlayerSession, RETRY_DELAY } from "./player-session.js";
import { forgetMatch, saveMatch } from "./saved-matches.js";
import { findAwaitedPlayer, findSeats, haveSameKnowledge } from "./seats.js";
import { createTablePage } from "./table-page.js";
import { gettext } from "./translation.js";

/** @import { Access } from "./seats.js" */
/** @import { Manual } from "./table-page.js" */

const POLL_INTERVAL = 3000; // Milliseconds between two loads in a hidden tab.

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function openTable(link, signal) {
  const access = await findSeats(link);
  const { id, game, players } = access.match;
  const manual = await get(`games/${game}`);
  signal.throwIfAborted();
  if (link.has("token")) saveMatch({ id, game, players, address: location.hash });
  await new TableController(access, manual, signal).start();
}

/** Holds only public state. A player's private state lives in a `PlayerSession` and its page. */
export class TableController {
  #manual;
  #signal;
  /** @type {PlayerSession | null} */
  #session = null;
  /** @type {AbortController | undefined} */
  #connection;

  /**
   * @param {Access} access
   * @param {Manual} manual
   * @param {AbortSignal} signal
   */
  constructor(access, manual, signal) {
    this.access = access;
    this.#manual = manual;
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      this.#endSession();
      this.#connection?.abort();
    });
    document.addEventListener("visibilitychange", () => this.#connection?.abort(), { signal });
  }

  async start() {
    const { match, seats } = this.access;
    const [first = null] = seats.keys();
    const player = findAwaitedPlayer(match, seats) ?? first;
    const open = seats.size < 2 || (await haveSameKnowledge(this.access, ...seats.keys()));
    this.#signal.throwIfAborted();
    if (open || player === null) this.startSession(player);
    else this.showCover(player);
    this.#followMatch();
  }

  /**
   * Shows the match as `player` sees it. The old page stays until the new one has loaded.
   * @param {string | null} player
   */
  startSession(player) {
    this.#endSession();
    this.#session = new PlayerSession(this, player);
    createTablePage(this.#session, this.#manual);
    this.#session.refresh();
  }

  /**
   * Hides the match until `player` says that they are there, or `skippable` resolves to true.
   * @param {string} player
   * @param {boolean | Promise<boolean>} skippable
   */
  async showCover(player, skippable = false) {
    this.#endSession();
    const lift = () => {
      if (!ready.isConnected || ready.ariaDisabled) return;
      ready.ariaDisabled = "true";
      this.startSession(player);
    };
    const ready = primaryButton(gettext("I am {player}", { player }), lift);
    showPage(
      h(
        "main.notice.cover",
        {},
        seatMark(this.access.match.players.indexOf(player)),
        h("h1", {}, gettext("Pass the screen to {player}", { player })),
        h("p", {}, gettext("Everybody else, look away.")),
        ready,
      ),
    );
    ready.focus();
    if (await skippable) lift();
  }

  #showDeleted() {
    this.#endSession();
    forgetMatch(this.access.match.id);
    const heading = h("h1", { role: "alert" }, gettext("This match has been deleted"));
    showPage(h("main.notice", {}, heading, h("a", { href: "#" }, gettext("To the lobby"))));
  }

  /**
   * Ends the current player's session. Every change of seat calls this. No state needs resetting,
   * because none is reused: the session is discarded, and the next page replaces its page and its
   * dialogs.
   */
  #endSession() {
    this.#session?.close();
    this.#session = null;
    document.title = this.#manual.title;
  }

  /**
   * Keeps the session up to date. A stream message only signals a change, and the session then
   * fetches the match itself, so a lost message cannot lose a move.
   */
  async #followMatch() {
    const refresh = () => this.#session?.refresh();
    const { match, seats, watchToken } = this.access;
    const path = `${this.access.path}/stream`;
    for (let end = ""; end !== "finished" && !this.#signal.aborted; ) {
      const connection = new AbortController();
      this.#connection = connection;
      const query = { after: (this.#session?.loaded ? this.#session.match : match).version };
      // A private match has no spectators, so the stream needs a token if the link has one.
      const [token = watchToken] = this.#session ? [this.#session.token] : seats.values();
      try {
        // A browser allows only six connections to a server, so a hidden tab polls instead.
        if (document.hidden) await refresh();
        else end = await watchStream(path, token, query, connection, refresh);
      } catch {
        // Retry even after a 404: the server may be restarted with the right database.
        refresh();
      }
      if (end === "deleted") return this.#showDeleted();
      if (!connection.signal.aborted) await sleep(document.hidden ? POLL_INTERVAL : RETRY_DELAY);
    }
  }
}
