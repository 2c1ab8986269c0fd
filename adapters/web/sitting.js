// One screen's place at a match: whose seats it holds, and keeping up with what happens.

import { get, getText, listen, post } from "./api.js";
import { sleep, still } from "./dom.js";
import { Log } from "./log.js";

const PACE = 600; // Milliseconds for which each move stays on the board, however fast a bot is.
const MOST_REPLAYED = 60;
const RETRY = 1500;
const POLL = 3000;

/** Asks whose each token is. The host's alone stands for all the people of the match. */
export async function sitDown(id, tokens, signal) {
  const path = `matches/${encodeURIComponent(id)}`;
  const [match, ...answers] = await Promise.all([null, ...tokens].map((token) => get(path, token)));
  const host = tokens.find((_, index) => answers[index].views);
  const seats = new Map(answers.flatMap(({ you }, index) => (you ? [[you, tokens[index]]] : [])));
  const people = match.players.filter((player) => !Object.hasOwn(match.bots, player));
  if (host && !seats.size) for (const player of people) seats.set(player, host);
  return new Sitting(path, match, seats, host, signal);
}

class Sitting {
  /** The player whose secrets the screen shows; null for a spectator. */
  you = null;
  /** The player who is to take the screen: `due` once it is their turn, `covered` while it passes. */
  due = null;
  covered = null;
  /** The ply that was picked in the history; null follows the match. */
  looking = null;
  /** What is on the board: `{match, ply, svg, text, offers}`. */
  shown = null;
  log = new Log();
  trouble = null;
  onchange = () => {};

  #signal;
  #connection;
  #run = null;
  #stale = false;
  #hurry = false;
  #shownAt = 0;
  #seatedAt = 0;

  constructor(path, match, seats, host, signal) {
    Object.assign(this, { path, match, seats, host });
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#connection?.abort());
    document.addEventListener("visibilitychange", () => this.#connection?.abort(), { signal });
  }

  get token() {
    return this.seats.get(this.you);
  }

  get live() {
    const { looking, shown, log } = this;
    return looking === null && shown?.ply === log.ply && shown.match.version === log.version;
  }

  get yourTurn() {
    return this.live && this.you !== null && this.match.to_move === this.you;
  }

  async begin() {
    const { seats, match } = this;
    const [first] = seats.has(match.to_move) ? [match.to_move] : seats.keys();
    if (seats.size > 1) await this.passTo(first);
    else await this.uncover(first ?? null);
    this.#follow();
  }

  /** Gives the screen to another of its people, behind a cover if they know different things. */
  async passTo(player) {
    if (await this.#knowsTheSame(player)) return this.uncover(player);
    this.#seat(null, player);
    this.onchange();
  }

  uncover(player) {
    this.#seat(player, null);
    return this.refresh();
  }

  #seat(you, covered) {
    Object.assign(this, { you, covered, due: null, shown: null, log: new Log() });
    this.#seatedAt = this.match.version;
  }

  async #knowsTheSame(player) {
    const views = [this.you, player].map((each) =>
      get(this.path, this.seats.get(each), { player: each }),
    );
    const [mine, theirs] = await Promise.all(views);
    return JSON.stringify(mine.view) === JSON.stringify(theirs.view);
  }

  /** Shows an earlier ply; null, or the last one, is the present. */
  look(ply) {
    this.looking = ply === null || ply >= this.log.ply ? null : Math.max(0, ply);
    this.#hurry = true;
    this.refresh();
  }

  /** Sends a command, bound to the version that its player was shown, and waits for it to show. */
  async command(name, body = {}, { player = this.you, token = this.seats.get(player) } = {}) {
    const expected_version = this.match.version;
    const { version } = await post(`${this.path}/${name}`, token, {
      ...body,
      player,
      expected_version,
    });
    this.looking = null;
    this.refresh();
    while (this.match.version < version && this.#run && !this.trouble) await sleep(10);
  }

  /** However often it is called, one load runs at a time, and the last starts after the call. */
  refresh() {
    this.#stale = true;
    return (this.#run ??= this.#catchUp().finally(() => (this.#run = null)));
  }

  async #catchUp() {
    while (this.#stale && !this.covered && !this.#signal.aborted) {
      this.#stale = false;
      try {
        await this.#load();
      } catch (refusal) {
        // 422: the ply that was asked for has just been taken back.
        this.#stale = refusal.passing || refusal.status === 422;
        if (refusal.status !== 422) this.#report(refusal);
        if (this.#stale) await sleep(RETRY);
      }
    }
  }

  async #load() {
    const { path, token, log, you: player } = this;
    for (let next = log.version; next !== null;) {
      const page = await get(`${path}/log`, token, { player, after: next });
      page.entries.forEach((entry) => log.add(entry));
      next = page.next;
    }
    if (this.looking >= log.ply) this.looking = null;
    const ply = await this.#nextPly();
    const [match, past, svg, moves] = await Promise.all([
      get(path, token, { player }),
      ply < log.ply && get(path, token, { player, ply }),
      getText(`${path}/board.svg`, token, { player, ply }),
      ply === log.ply && player && get(`${path}/moves`, token, { player }),
    ]);
    const text = svg ? null : await getText(`${path}/board.txt`, token, { player, ply });
    if (log !== this.log || this.#signal.aborted) return;
    const settled = match.version === log.version && (!moves || moves.version === log.version);
    if (!settled || (this.looking === null && ply < log.ply)) this.#stale = true;
    const then = past || (settled ? match : await get(path, token, { player, ply }));
    if (log !== this.log) return;
    if (ply !== this.shown?.ply) this.#shownAt = performance.now();
    this.shown = { match: then, ply, svg, text, offers: moves && settled ? moves.moves : [] };
    Object.assign(this, { match, trouble: null, due: null });
    if (settled && this.live) await this.#offerTheScreen();
    if (this.shown) this.onchange();
  }

  /** Others' moves are shown one by one, so that a turn can be followed. */
  async #nextPly() {
    const { log, shown } = this;
    const behind = shown ? log.ply - shown.ply : 0;
    const paced = behind > 0 && behind <= MOST_REPLAYED && !document.hidden && !still();
    if (paced && this.looking === null && log.at(shown.ply + 1).player !== this.you) {
      while (!this.#hurry && performance.now() < this.#shownAt + PACE) await sleep(40);
    }
    const hurried = this.#hurry;
    this.#hurry = false;
    return this.looking ?? (paced && !hurried ? shown.ply + 1 : log.ply);
  }

  async #offerTheScreen() {
    const { to_move: next, version } = this.match;
    if (next === this.you || !this.seats.has(next)) return;
    // Whoever took the screen out of turn keeps it until something happens.
    if (version > this.#seatedAt && (await this.#knowsTheSame(next))) {
      this.#seat(next, null);
      this.#stale = true;
    } else this.due = next;
  }

  /** The stream only rings; what is new is then read like anything else, so none can be missed. */
  async #follow() {
    for (let more = true; more && !this.#signal.aborted;) {
      const connection = (this.#connection = new AbortController());
      const query = { after: this.match.version };
      try {
        // A browser has six connections to a server, so a hidden tab must not hold one.
        if (document.hidden) await this.refresh();
        else
          more = await listen(`${this.path}/stream`, null, query, connection, () => this.refresh());
      } catch {
        // Even a match that is not found may be back, once its server is started as before.
        this.refresh();
      }
      if (!connection.signal.aborted) await sleep(document.hidden ? POLL : RETRY);
    }
  }

  #report(trouble) {
    this.trouble = trouble;
    if (!this.#signal.aborted) this.onchange();
  }
}
