// Opens a match from its link, decides who has the screen, and covers the screen between players.

import { get, watchStream } from "./api.js";
import { h, primaryButton, seatMark, showPage, sleep } from "./dom.js";
import { POLL_INTERVAL, PlayerSession, RETRY_DELAY } from "./player-session.js";
import { forgetMatch, saveMatch } from "./saved-matches.js";
import { findAwaitedPlayer, findSeats, haveSameKnowledge } from "./seats.js";
import { createTablePage } from "./table-page.js";

export async function openTable(link, signal) {
  const access = await findSeats(link);
  const { id, game, players } = access.match;
  const manual = await get(`games/${game}`);
  signal.throwIfAborted();
  if (link.has("token")) saveMatch({ id, game, players, address: location.hash });
  await new TableController(access, manual, signal).start();
}

/** Holds only public state. A player's private state lives in a `PlayerSession` and its page. */
class TableController {
  #manual;
  #signal;
  #session = null;
  #connection;

  constructor({ path, match, seats, host, watchToken }, manual, signal) {
    Object.assign(this, { path, match, seats, host, watchToken });
    [this.#manual, this.#signal] = [manual, signal];
    signal.addEventListener("abort", () => {
      this.#endSession();
      this.#connection?.abort();
    });
    document.addEventListener("visibilitychange", () => this.#connection?.abort(), { signal });
  }

  async start() {
    const [first = null] = this.seats.keys();
    const player = findAwaitedPlayer(this.match, this.seats) ?? first;
    const open = this.seats.size < 2 || (await haveSameKnowledge(this, ...this.seats.keys()));
    this.#signal.throwIfAborted();
    if (open) this.startSession(player);
    else this.showCover(player);
    this.#followMatch();
  }

  /** Shows the match as `player` sees it. The old page stays until the new one has loaded. */
  startSession(player) {
    this.#endSession();
    this.#session = new PlayerSession(this, player);
    createTablePage(this.#session, this.#manual);
    this.#session.refresh();
  }

  /** Hides the match until `player` says that they are there, or `skippable` resolves to true. */
  async showCover(player, skippable = false) {
    this.#endSession();
    const lift = () => {
      if (!ready.isConnected || ready.ariaDisabled) return;
      ready.ariaDisabled = "true";
      this.startSession(player);
    };
    const ready = primaryButton(`I am ${player}`, lift);
    showPage(
      h(
        "main.notice.cover",
        {},
        seatMark(this.match.players.indexOf(player)),
        h("h1", {}, `Pass the screen to ${player}`),
        h("p", {}, "Everybody else, look away."),
        ready,
      ),
    );
    ready.focus();
    if (await skippable) lift();
  }

  #showDeleted() {
    this.#endSession();
    forgetMatch(this.match.id);
    const heading = h("h1", { role: "alert" }, "This match has been deleted");
    showPage(h("main.notice", {}, heading, h("a", { href: "#" }, "To the lobby")));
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
    const path = `${this.path}/stream`;
    for (let end; end !== "finished" && !this.#signal.aborted;) {
      const connection = (this.#connection = new AbortController());
      const query = { after: (this.#session?.match ?? this.match).version };
      // A private match has no spectators, so the stream needs a token if the link has one.
      const [token = this.watchToken] = this.#session ? [this.#session.token] : this.seats.values();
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
