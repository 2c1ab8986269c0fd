"""Facts about each entry that depend on other entries: its ply, and whether it is undone."""

from collections.abc import Sequence

from ludocore.engine.events import Ended
from ludocore.matches.format.entries import PLIES, Abandoned, Entry, Undone, UndoneOrRedone


class UndoIndex:
    """An incremental index. Each entry is read once, so `catch_up` stays cheap in a long match."""

    def __init__(self) -> None:
        self.plies: list[int] = []
        """The ply after each entry."""
        self.touched: dict[int, list[int]] = {}
        """The versions that each undo or redo took back or restored."""
        self.undone: set[int] = set()
        self.endings: set[int] = set()
        """The versions that ended the match and so reveal its secret, even if they were undone."""
        self._moves: list[int] = []
        """The versions of the moves in effect, followed by those of the moves to redo."""

    def catch_up(self, entries: Sequence[Entry]) -> None:
        ply = self.plies[-1] if self.plies else 0
        for entry in entries[len(self.plies) :]:
            body, version = entry.body, entry.originator_version
            if any(isinstance(event, Ended) for event in body.events):
                self.endings.add(version)
            if isinstance(body, PLIES):
                self._moves[ply:], ply = [version], ply + 1
            elif isinstance(body, UndoneOrRedone):
                touched = self._moves[min(ply, body.to_ply) : max(ply, body.to_ply)]
                if isinstance(entries[version - 2].body, Abandoned):
                    touched.append(version - 1)
                if isinstance(body, Undone):
                    self.undone.update(touched)
                else:
                    self.undone.difference_update(touched)
                self.touched[version], ply = touched, body.to_ply
            self.plies.append(ply)
