// The log entries of a match as one player may see them, and which moves were undone.

/** @import { Entry } from "./api-types.js" */

const PLY_TYPES = ["moved", "resigned", "timed_out", "adjudicated"];

/**
 * Whether an entry counts as a move. A resignation, a timeout and an adjudication all do.
 * @param {Entry} entry
 */
export const isPly = (entry) => PLY_TYPES.includes(entry.type);
/** @param {Entry} entry */
const isLeaving = (entry) => entry.type === "resigned" || entry.type === "timed_out";
/** @param {Entry} entry */
const sealing = (entry) => entry.events.find(({ type }) => type === "ludocore.move_sealed");
/** @param {Entry} entry */
const revealsRound = (entry) => entry.events.some(({ type }) => type === "ludocore.move_revealed");

export class MatchLog {
  /** @type {Entry[]} */
  entries = [];
  /**
   * The first `ply` items are the moves in effect. The rest are the moves that can be redone.
   * @type {Entry[]}
   */
  line = [];
  ply = 0;
  /**
   * The ply before each undo that can still be redone, with the latest undo last.
   * @type {number[]}
   */
  #undoneFrom = [];

  get version() {
    return this.entries.length;
  }

  get abandoned() {
    return this.entries.at(-1)?.type === "abandoned";
  }

  get manualChance() {
    return this.entries[0].options.chance === "manual";
  }

  /**
   * How many moves a redo must restore to reverse the latest undo. Like the server, this does not
   * count the moves that a bot made in a resigned seat.
   */
  get lastUndone() {
    /** @param {Entry} entry */
    const byStandIn = ({ player, ply }) => !this.manualChance && this.departureOf(player, ply - 1);
    const undone = this.line.slice(this.ply, this.#undoneFrom.at(-1) ?? this.ply);
    return undone.filter((entry) => !byStandIn(entry)).length;
  }

  /**
   * Adds the entries that are new. `readPage(after)` returns a page of the API's log.
   * @param {(after: number) => Promise<{entries: Entry[], next: number | null}>} readPage
   */
  async catchUp(readPage) {
    /** @type {number | null} */
    let next = this.version;
    while (next !== null) {
      const page = await readPage(next);
      for (const entry of page.entries) this.#add(entry);
      next = page.next;
    }
  }

  /** @param {Entry} entry */
  #add(entry) {
    const restorable = isPly(entry) ? [] : [...this.#undoneFrom, this.ply];
    this.#undoneFrom = restorable.filter((ply) => ply > entry.ply);
    this.entries.push(entry);
    this.ply = entry.ply;
    if (isPly(entry)) this.line.splice(entry.ply - 1, Infinity, entry);
  }

  /** @param {Entry} entry */
  isUndone(entry) {
    return isPly(entry) && (entry.ply > this.ply || this.line[entry.ply - 1] !== entry);
  }

  /**
   * The entry that led to a ply.
   * @param {number} ply
   */
  at(ply) {
    return ply ? this.line[ply - 1] : this.entries[0];
  }

  /**
   * The entry in which a player resigned or ran out of time, if they had done so by a ply.
   * @param {string | null} player
   */
  departureOf(player, ply = this.ply) {
    return this.line.slice(0, ply).find((entry) => isLeaving(entry) && entry.player === player);
  }

  /**
   * The last thing that a player did. Moves that a bot made after they left are not theirs.
   * @param {string} player
   */
  lastMoveBy(player) {
    const departure = !this.manualChance && this.departureOf(player);
    return departure || this.line.slice(0, this.ply).findLast((entry) => entry.player === player);
  }

  /**
   * The ply to go back to in order to take back a move. If the move was sealed and has since been
   * revealed, this is the start of its round, because everybody has seen all the round's moves.
   * @param {Entry} move
   */
  plyBefore(move) {
    let ply = move.ply - 1;
    if (sealing(move) && this.line.slice(ply, this.ply).some(revealsRound))
      for (let at = ply; at > 0 && !revealsRound(this.at(at)); at--)
        if (sealing(this.at(at))) ply = at - 1;
    return ply;
  }

  /**
   * The event of a player's sealed move, if it is still waiting to be revealed at a ply.
   * @param {string} player
   * @param {number} ply
   */
  sealedMove(player, ply) {
    for (; ply > 0 && !revealsRound(this.at(ply)); ply--) {
      const sealed = sealing(this.at(ply));
      if (sealed?.player === player) return sealed;
    }
  }

  /**
   * The version since which a player has been facing the same choice. It is the latest version,
   * unless the latest entries are other players' moves in a round that still waits for the player.
   * @param {string | null} player
   */
  choosingSince(player) {
    let { version } = this;
    if (player === null) return version;
    for (; version > 1; version--) {
      const [before, entry] = this.entries.slice(version - 2, version);
      const alongside = [player, entry.player].every(
        (each) => each && before.to_act.includes(each),
      );
      const byOther = entry.type === "moved" && entry.player !== player;
      if (!alongside || !byOther || !entry.to_act.includes(player)) break;
    }
    return version;
  }

  /**
   * The dice that were rolled last, as of a ply, with the entry that rolled them. A roll of the
   * set-up, such as for who deals, counts only until the first move.
   * @param {number} ply
   */
  lastRoll(ply) {
    for (const first = Math.min(ply, 1); ply >= first; ply--) {
      const entry = this.at(ply);
      const dice = entry?.events.filter(
        (event) => event.type === "die_rolled" && event.value != null,
      );
      if (dice?.length) return { entry, dice };
    }
  }
}
