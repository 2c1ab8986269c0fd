"""What a match was like at an earlier position of the notification log, even if it is deleted."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.persistence import Notification

from ludocore.matches.stores.markers import fingerprint, marker_in


class Stage(NamedTuple):
    """A match after one of its entries, or after its deletion."""

    entries: int
    deleted: bool
    fingerprint: bytes
    """Identifies the hash of the last entry, and so every entry. After a deletion, the marker."""


class Timeline:
    """The stages of one match, from its rows. A deleted match has them in its marker."""

    def __init__(self, rows: Sequence[Notification]) -> None:
        self.marker = marker_in(rows[-1]) if rows else None
        if self.marker is None:
            steps = [(row.id, fingerprint(row)) for row in rows]
        elif steps := self.marker.steps():
            steps[-1] = steps[-1][0], fingerprint(rows[-1])  # The marker's own hash must be right.
        self.entries = len(steps)
        self._positions = [position for position, _ in steps]
        self.stages = [Stage(number, False, mark) for number, (_, mark) in enumerate(steps, 1)]
        if self.marker:
            self._positions.append(rows[-1].id)
            self.stages.append(Stage(len(steps), True, hashlib.sha256(rows[-1].state).digest()))

    def at(self, position: int) -> Stage | None:
        """Return the stage that the match had reached at a position, if it had started."""
        latest_first = zip(reversed(self._positions), reversed(self.stages), strict=True)
        return next((stage for stored, stage in latest_first if stored <= position), None)
