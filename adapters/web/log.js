// The entries of a match, as one reader may see them.

export class Log {
  entries = [];
  /** The moves that stand, as many as `ply`; then those that can be redone. */
  line = [];
  ply = 0;

  get version() {
    return this.entries.length;
  }

  add(entry) {
    this.entries.push(entry);
    this.ply = entry.ply;
    if (entry.type === "moved") this.line.splice(entry.ply - 1, Infinity, entry);
  }

  takenBack(entry) {
    return entry.type === "moved" && (entry.ply > this.ply || this.line[entry.ply - 1] !== entry);
  }

  /** The entry that led to a ply. */
  at(ply) {
    return ply ? this.line[ply - 1] : this.entries[0];
  }

  lastMoveBy(player) {
    return this.line.slice(0, this.ply).findLast((entry) => entry.player === player);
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
