// The state of a match as one player sees it, kept up to date while that player has the screen.

import { ApiError, get, getText, post } from "./api.js";
import { prefersReducedMotion, sleep } from "./dom.js";
import { MatchLog } from "./match-log.js";
import { findAwaitedPlayer, haveSameKnowledge, isBot } from "./seats.js";

/** @import { Query, Token } from "./api.js" */
/** @import { GameEvent, Match, Offer } from "./api-types.js" */
/** @import { TableController } from "./table-controller.js" */
/**
 * What is on the board. `version` is the version of the log that it shows, or 0 if it shows an
 * earlier ply.
 * @typedef {{match: Match, ply: number, svg: string, text: string | null, offers: Offer[],
 *   version: number}} Shown
 */

export const RETRY_DELAY = 1500;
const ANALYSIS_POLL = 500;
const MOVE_DELAY = 600; // Milliseconds that each move stays on the board, however fast a bot is.
const MAX_REPLAYED = 60;

export class PlayerSession {
  /** Whether `match` and `shown` have been loaded. Until then, nothing else may read them. */
  loaded = false;
  /** The match as it is now. */
  match = /** @type {Match} */ ({});
  /** The value of `performance.now()` when the server reported `match.clocks`. */
  clocksReadAt = 0;
  /**
   * Another player at this screen whom the match waits for.
   * @type {string | null}
   */
  awaitedPlayer = null;
  /**
   * The earlier ply that the player chose in the history, or null to show the present.
   * @type {number | null}
   */
  historyPly = null;
  shown = /** @type {Shown} */ ({});
  /**
   * Whether the bots wait for this player's moves out of turn, in a match where they can.
   * @type {{enabled: boolean | null, waiting: boolean} | undefined}
   */
  pause;
  log = new MatchLog();
  /** @type {ApiError | null} */
  loadError = null;
  onchange = () => {};

  #table;
  #you;
  #lifetime = new AbortController();
  /** @type {Promise<void> | null} */
  #loading = null;
  #sending = false;
  #stale = false;
  #skipDelay = false;
  /** The version that the log had at the last finished load. */
  #loadedVersion = 0;
  #shownAt = 0;
  /** @type {string | undefined} */
  #firstMoment;
  /** @type {WeakMap<GameEvent, string>} */
  #sealedLabels = new WeakMap();

  /**
   * @param {TableController} table
   * @param {string | null} you
   */
  constructor(table, you) {
    const { path, seats, host, watchToken, match } = table.access;
    this.path = path;
    this.seats = seats;
    this.host = host;
    this.watchToken = watchToken;
    this.initialHead = match.head;
    this.#table = table;
    this.#you = you;
  }

  /** The player whose view this session shows, or null for a spectator. It never changes. */
  get you() {
    return this.#you;
  }

  /** The token to read the match with. A spectator and a player who is logged in have none. */
  get token() {
    return this.you === null ? this.watchToken : this.seats.get(this.you);
  }

  /** Aborted when the player leaves the screen. */
  get signal() {
    return this.#lifetime.signal;
  }

  /** Whether the board shows the present. Other players' moves in a round do not interrupt it. */
  get live() {
    const { historyPly, shown, log } = this;
    return historyPly === null && shown.version >= log.choosingSince(this.you);
  }

  /** The log entry that led to what is on the board. */
  get shownEntry() {
    return this.live ? this.log.entries[this.shown.version - 1] : this.log.at(this.shown.ply);
  }

  get yourTurn() {
    const { live, match, you } = this;
    return live && you !== null && match.to_act.includes(you) && !isBot(match, you);
  }

  /** Whether the bots are waiting for the player to make or decline a move out of turn. */
  get botsWait() {
    return this.live && Boolean(this.pause?.waiting);
  }

  /** Whether the host has handed this player's seat to a bot. */
  get handedOver() {
    const { match, you } = this;
    return you !== null && isBot(match, you) && !match.resigned.includes(you);
  }

  /**
   * The label of the player's sealed move at the ply that is shown, if they have sealed one. The log
   * holds no labels, so this is the notation if the move was sealed before this session began.
   */
  get sealedMove() {
    const sealed = this.you && this.log.sealedMove(this.you, this.shown.ply);
    return sealed && (this.#sealedLabels.get(sealed) ?? sealed.move);
  }

  close() {
    this.#lifetime.abort();
  }

  /**
   * Covers the screen at once. The cover lifts by itself if `player` knows the same things.
   * @param {string} player
   */
  passTo(player) {
    // A command in flight may yet reveal a secret to one of the two players, so keep the cover.
    const skippable = !this.#sending && this.#compareKnowledge(player).catch(() => false);
    this.#table.showCover(player, skippable);
  }

  /**
   * Shows the board at an earlier ply. Pass null or the latest ply to return to the present.
   * @param {number | null} ply
   */
  showPly(ply) {
    this.historyPly = ply === null || ply >= this.log.ply ? null : Math.max(0, ply);
    this.#skipDelay = true;
    this.refresh();
  }

  /**
   * The board as text, at a ply.
   * @param {number} ply
   */
  boardText(ply) {
    return this.#read(getText, "/board.txt", { ply });
  }

  /**
   * Sends a command with the version that the player was shown as its `expected_version`, and waits
   * until the result has loaded.
   * @param {string} name
   * @param {object} [body]
   * @param {Token} [token]
   */
  async command(name, body = {}, token = this.you === null ? this.host : this.token) {
    const bound = { expected_version: this.match.version, ...body, player: this.you };
    this.#sending = true;
    const sent = post(`${this.path}/${name}`, token, bound).finally(() => {
      this.#sending = false;
    });
    const { version } = await this.#unlessClosed(sent);
    this.historyPly = null;
    this.refresh();
    while (this.#loadedVersion < version && this.#loading && !this.loadError) await sleep(10);
  }

  /**
   * Sends a request that changes no entry, and so holds at any version.
   * @param {string} name
   * @param {object} body
   */
  tell(name, body) {
    return this.#unlessClosed(
      post(`${this.path}/${name}`, this.token, { ...body, player: this.you }),
    );
  }

  /**
   * Asks for a hint or a review until it is ready. Resolves to undefined if `goOn` returns false.
   * @param {"hint" | "review"} kind
   * @param {(progress: {done: number, total: number | null}) => boolean} goOn
   */
  async analysis(kind, goOn) {
    for (;;) {
      const answer = await this.#read(get, `/${kind}`, kind === "review" ? { player: null } : {});
      if (!("done" in answer)) return answer;
      if (!goOn(answer)) return undefined;
      await sleep(ANALYSIS_POLL);
    }
  }

  /**
   * Reloads the match. Only one load runs at a time, and a call during a load causes one more load
   * afterwards.
   */
  refresh() {
    this.#stale = true;
    this.#loading ??= this.#catchUp().finally(() => {
      this.#loading = null;
    });
    return this.#loading;
  }

  /**
   * Throws an abort error if the request settles after the player has left the screen.
   * @template Result
   * @param {Promise<Result>} request
   */
  #unlessClosed(request) {
    return request.finally(() => this.signal.throwIfAborted());
  }

  /**
   * @template Result
   * @param {(path: string, token: Token, query: Query) => Promise<Result>} getter
   * @param {string} route
   * @param {Query} [query]
   */
  #read(getter, route, query) {
    const request = getter(this.path + route, this.token, { player: this.you, ...query });
    return this.#unlessClosed(request);
  }

  /** @param {string} player */
  async #compareKnowledge(player) {
    return this.you !== null && haveSameKnowledge(this, this.you, player);
  }

  async #catchUp() {
    while (this.#stale && !this.signal.aborted) {
      this.#stale = false;
      try {
        await this.#load();
      } catch (caught) {
        const error = caught instanceof ApiError ? caught : new ApiError({ detail: `${caught}` });
        // 422: the ply that was asked for has just been taken back.
        this.#stale = error.transient || error.status === 422;
        if (error.status !== 422) {
          this.loadError = error;
          this.onchange();
        }
        if (this.#stale) await sleep(RETRY_DELAY);
      }
    }
  }

  async #load() {
    const { log } = this;
    await log.catchUp((after) => this.#read(get, "/log", { after }));
    this.#keepSealedLabel();
    if ((this.historyPly ?? 0) >= log.ply) this.historyPly = null;
    const ply = await this.#nextPly();
    const [match, past, svg, moves] = await Promise.all([
      this.#read(get, ""),
      ply < log.ply && this.#read(get, "", { ply }),
      this.#read(getText, "/board.svg", { ply, default: true }),
      ply === log.ply && this.you && this.#read(get, "/moves"),
    ]);
    const clocksReadAt = performance.now();
    const text = svg ? null : await this.boardText(ply);
    const settled = match.version === log.version && (!moves || moves.version === log.version);
    if (!settled || (this.historyPly === null && ply < log.ply)) this.#stale = true;
    // Another player moved during the load. Keep the moves on offer until the next load is in.
    if (!settled && this.yourTurn && this.match.to_act.length > 1) return;
    const then = past || (settled ? match : await this.#read(get, "", { ply }));

    // A player who took the screen out of turn keeps it until the match or its request changes.
    const moment = JSON.stringify([match.version, match.pending_undo]);
    this.#firstMoment ??= moment;
    const next =
      settled &&
      !past &&
      this.historyPly === null &&
      findAwaitedPlayer(match, this.seats, this.you);
    const awaitedPlayer = next && next !== this.you ? next : null;
    if (
      awaitedPlayer &&
      moment !== this.#firstMoment &&
      (await this.#unlessClosed(this.#compareKnowledge(awaitedPlayer)))
    )
      return this.#table.startSession(awaitedPlayer);

    if (ply !== this.shown.ply) this.#shownAt = performance.now();
    const offers = moves && settled && !isBot(match, this.you) ? moves.moves : [];
    const version = settled && !past ? log.version : 0;
    this.shown = { match: then, ply, svg, text, offers, version };
    if (moves) this.pause = moves.pause;
    else if (this.pause && match.version !== this.match.version) this.pause.waiting = false;
    Object.assign(this, { match, clocksReadAt, awaitedPlayer, loadError: null, loaded: true });
    this.#loadedVersion = log.version;
    this.onchange();
  }

  /** Takes the label of a move that has just been sealed from the moves that were on offer. */
  #keepSealedLabel() {
    const sealed = this.loaded && this.you && this.log.sealedMove(this.you, this.log.ply);
    if (!sealed || this.#sealedLabels.has(sealed)) return;
    const offer = this.shown.offers.find(({ move }) => move === sealed.move);
    if (offer) this.#sealedLabels.set(sealed, offer.label);
  }

  /**
   * Returns the next ply to show. Other players' moves are shown one at a time, with a pause,
   * except in a round that is waiting for this player.
   */
  async #nextPly() {
    const { log, shown } = this;
    const behind = this.loaded ? log.ply - shown.ply : 0;
    const paced =
      behind > 0 &&
      behind <= MAX_REPLAYED &&
      !this.live &&
      !document.hidden &&
      !prefersReducedMotion();
    if (paced && this.historyPly === null && log.at(shown.ply + 1).player !== this.you) {
      while (!this.#skipDelay && performance.now() < this.#shownAt + MOVE_DELAY) await sleep(40);
    }
    const hurried = this.#skipDelay;
    this.#skipDelay = false;
    const stepwise = paced && log.at(shown.ply + 1).version < log.choosingSince(this.you);
    return this.historyPly ?? (stepwise && !hurried ? shown.ply + 1 : log.ply);
  }
}
