// The log entries of a match as one player may see them, and which moves were undone.

const PLY_TYPES = ["moved", "resigned", "timed_out", "adjudicated"];

/** Whether an entry counts as a move. A resignation, a timeout and an adjudication all do. */
export const isPly = (entry) => PLY_TYPES.includes(entry.type);
const isLeaving = (entry) => entry.type === "resigned" || entry.type === "timed_out";
const sealedMove = (entry) => entry.events.find(({ type }) => type === "ludocore.move_sealed");
const revealsRound = (entry) => entry.events.some(({ type }) => type === "ludocore.move_revealed");

export class MatchLog {
  entries = [];
  /** The first `ply` items are the moves in effect. The rest are the moves that can be redone. */
  line = [];
  ply = 0;
  /** The ply before each undo that can still be redone, with the latest undo last. */
  #undoneFrom = [];

  get version() {
    return this.entries.length;
  }

  get abandoned() {
    return this.entries.at(-1).type === "abandoned";
  }

  get manualChance() {
    return this.entries[0].options.chance === "manual";
  }

  /**
   * How many moves a redo must restore to reverse the latest undo. Like the server, this does not
   * count the moves that a bot made in a resigned seat.
   */
  get lastUndone() {
    const byStandIn = ({ player, ply }) => !this.manualChance && this.departureOf(player, ply - 1);
    const undone = this.line.slice(this.ply, this.#undoneFrom.at(-1) ?? this.ply);
    return undone.filter((entry) => !byStandIn(entry)).length;
  }

  /** Adds the entries that are new. `readPage(after)` returns a page of the API's log. */
  async catchUp(readPage) {
    for (let next = this.version; next !== null;) {
      const page = await readPage(next);
      for (const entry of page.entries) this.#add(entry);
      next = page.next;
    }
  }

  #add(entry) {
    const restorable = isPly(entry) ? [] : [...this.#undoneFrom, this.ply];
    this.#undoneFrom = restorable.filter((ply) => ply > entry.ply);
    this.entries.push(entry);
    this.ply = entry.ply;
    if (isPly(entry)) this.line.splice(entry.ply - 1, Infinity, entry);
  }

  isUndone(entry) {
    return isPly(entry) && (entry.ply > this.ply || this.line[entry.ply - 1] !== entry);
  }

  /** The entry that led to a ply. */
  at(ply) {
    return ply ? this.line[ply - 1] : this.entries[0];
  }

  /** The entry in which a player resigned or ran out of time, if they had done so by a ply. */
  departureOf(player, ply = this.ply) {
    return this.line.slice(0, ply).find((entry) => isLeaving(entry) && entry.player === player);
  }

  /** The last thing that a player did. Moves that a bot made after they left are not theirs. */
  lastMoveBy(player) {
    const departure = !this.manualChance && this.departureOf(player);
    return departure || this.line.slice(0, this.ply).findLast((entry) => entry.player === player);
  }

  /**
   * The ply to go back to in order to take back a move. If the move was sealed and has since been
   * revealed, this is the start of its round, because everybody has seen all the round's moves.
   */
  plyBefore(move) {
    let ply = move.ply - 1;
    if (sealedMove(move) && this.line.slice(ply, this.ply).some(revealsRound))
      for (let at = ply; at > 0 && !revealsRound(this.at(at)); at--)
        if (sealedMove(this.at(at))) ply = at - 1;
    return ply;
  }

  /** The notation of a player's sealed move that is still waiting to be revealed at a ply. */
  heldMove(player, ply) {
    for (; ply > 0 && !revealsRound(this.at(ply)); ply--) {
      const sealed = sealedMove(this.at(ply));
      if (sealed?.player === player) return sealed.move;
    }
  }

  /**
   * The version since which a player has been facing the same choice. It is the latest version,
   * unless the latest entries are other players' moves in a round that still waits for the player.
   */
  choosingSince(player) {
    let { version } = this;
    for (; version > 1; version--) {
      const [before, entry] = this.entries.slice(version - 2, version);
      const alongside = [player, entry.player].every((each) => before.to_act.includes(each));
      const byOther = entry.type === "moved" && entry.player !== player;
      if (!alongside || !byOther || !entry.to_act.includes(player)) break;
    }
    return version;
  }

  /** The dice that were rolled last, as of a ply, with the entry that rolled them. */
  lastRoll(ply) {
    for (; ply >= 0; ply--) {
      const entry = this.at(ply);
      const dice = entry?.events.filter(
        (event) => event.type === "die_rolled" && event.value != null,
      );
      if (dice?.length) return { entry, dice };
    }
  }
}
