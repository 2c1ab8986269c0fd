// The state of a match as one player sees it, kept up to date while that player has the screen.

import { get, getText, post } from "./api.js";
import { prefersReducedMotion, sleep } from "./dom.js";
import { MatchLog } from "./match-log.js";
import { findAwaitedPlayer, haveSameKnowledge, isBot } from "./seats.js";

export const RETRY_DELAY = 1500;
export const POLL_INTERVAL = 3000;
const MOVE_DELAY = 600; // Milliseconds that each move stays on the board, however fast a bot is.
const MAX_REPLAYED = 60;

export class PlayerSession {
  /** The match as it is now, once it has loaded. */
  match = null;
  /** The value of `performance.now()` when the server reported `match.clocks`. */
  clocksReadAt = 0;
  /** Another player at this screen whom the match waits for. */
  awaitedPlayer = null;
  /** The earlier ply that the player chose in the history, or null to show the present. */
  historyPly = null;
  /**
   * What is on the board: `{match, ply, svg, text, offers, version}`. `version` is the version of
   * the log that it shows, or 0 if it shows an earlier ply.
   */
  shown = null;
  log = new MatchLog();
  loadError = null;
  onchange = () => {};

  #table;
  #you;
  #lifetime = new AbortController();
  #loading = null;
  #sending = false;
  #stale = false;
  #skipDelay = false;
  /** The version that the log had at the last finished load. */
  #loadedVersion = 0;
  #shownAt = 0;
  #firstMoment;
  #pollTimer;

  constructor(table, you) {
    const { path, seats, host, watchToken, match } = table;
    Object.assign(this, { path, seats, host, watchToken, initialHead: match.head });
    [this.#table, this.#you] = [table, you];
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
    return historyPly === null && shown?.version >= log.choosingSince(this.you);
  }

  /** The log entry that led to what is on the board. */
  get shownEntry() {
    return this.live ? this.log.entries[this.shown.version - 1] : this.log.at(this.shown.ply);
  }

  get yourTurn() {
    return this.live && this.match.to_act.includes(this.you) && !isBot(this.match, this.you);
  }

  /** Whether the host has handed this player's seat to a bot. */
  get handedOver() {
    return isBot(this.match, this.you) && !this.match.resigned.includes(this.you);
  }

  close() {
    this.#lifetime.abort();
  }

  /** Covers the screen at once. The cover lifts by itself if `player` knows the same things. */
  passTo(player) {
    // A command in flight may yet reveal a secret to one of the two players, so keep the cover.
    const skippable =
      !this.#sending && haveSameKnowledge(this, this.you, player).catch(() => false);
    this.#table.showCover(player, skippable);
  }

  /** Shows the board at an earlier ply. Pass null or the latest ply to return to the present. */
  showPly(ply) {
    this.historyPly = ply === null || ply >= this.log.ply ? null : Math.max(0, ply);
    this.#skipDelay = true;
    this.refresh();
  }

  /** The board as text, at a ply. */
  boardText(ply) {
    return this.#read(getText, "/board.txt", { ply });
  }

  /**
   * Sends a command with the version that the player was shown as its `expected_version`, and waits
   * until the result has loaded.
   */
  async command(name, body = {}, token = this.you === null ? this.host : this.token) {
    const bound = { expected_version: this.match.version, ...body, player: this.you };
    this.#sending = true;
    const sent = post(`${this.path}/${name}`, token, bound).finally(() => (this.#sending = false));
    const { version } = await this.#unlessClosed(sent);
    this.historyPly = null;
    this.refresh();
    while (this.#loadedVersion < version && this.#loading && !this.loadError) await sleep(10);
  }

  /**
   * Reloads the match. Only one load runs at a time, and a call during a load causes one more load
   * afterwards.
   */
  refresh() {
    this.#stale = true;
    return (this.#loading ??= this.#catchUp().finally(() => (this.#loading = null)));
  }

  /** Throws an abort error if the request settles after the player has left the screen. */
  #unlessClosed(request) {
    return request.finally(() => this.signal.throwIfAborted());
  }

  #read(getter, route, query) {
    const request = getter(this.path + route, this.token, { player: this.you, ...query });
    return this.#unlessClosed(request);
  }

  #knowsTheSameAs(player) {
    return this.#unlessClosed(haveSameKnowledge(this, this.you, player));
  }

  async #catchUp() {
    while (this.#stale && !this.signal.aborted) {
      this.#stale = false;
      try {
        await this.#load();
      } catch (error) {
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
    if (this.historyPly >= log.ply) this.historyPly = null;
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
      (await this.#knowsTheSameAs(awaitedPlayer))
    )
      return this.#table.startSession(awaitedPlayer);

    if (ply !== this.shown?.ply) this.#shownAt = performance.now();
    const offers = moves && settled && !isBot(match, this.you) ? moves.moves : [];
    const version = settled && !past ? log.version : 0;
    this.shown = { match: then, ply, svg, text, offers, version };
    Object.assign(this, { match, clocksReadAt, awaitedPlayer, loadError: null });
    // Handing a seat back adds no entry to the log, so the stream does not report it.
    clearTimeout(this.#pollTimer);
    if (this.handedOver) this.#pollTimer = setTimeout(() => this.refresh(), POLL_INTERVAL);
    this.#loadedVersion = log.version;
    this.onchange();
  }

  /**
   * Returns the next ply to show. Other players' moves are shown one at a time, with a pause,
   * except in a round that is waiting for this player.
   */
  async #nextPly() {
    const { log, shown } = this;
    const behind = shown ? log.ply - shown.ply : 0;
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
