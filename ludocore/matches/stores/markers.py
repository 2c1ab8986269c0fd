"""The marker that takes the place of a deleted match in the table of entries.

A marker is stored as the match's next entry, under a topic of its own. It therefore gets a new
position in the notification log, it collides with a move that races the deletion, and an older
release finds an entry that it cannot read and refuses to play on.
"""

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import NotFound
from ludocore.matches.format.entries import HASH_SIZE, Count, Id, Time

MARKER_TOPIC = "ludocore.deleted/2"


class MatchDeleted(NotFound):
    """Only the marker of this match is left."""


class Marker(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a marker holds after the match's last hash."""

    time: Time
    position: Count
    """The position that the first entry had, so that a listing can go on after a deleted match."""
    parent: Id | None = None
    forks: tuple[Id, ...] = ()
    """If the match was still running, its forks, which share the secrets that it never revealed."""

    def as_row(self, last: StoredEvent) -> StoredEvent:
        state = last.state[:HASH_SIZE].ljust(HASH_SIZE, b"\0") + msgspec.json.encode(self)
        return StoredEvent(last.originator_id, last.originator_version + 1, MARKER_TOPIC, state)


def marker_in(row: StoredEvent) -> Marker | None:
    """Return the marker in a row, or None for an entry. A damaged marker still marks a deletion."""
    if row.topic != MARKER_TOPIC:
        return None
    try:
        return msgspec.json.decode(row.state[HASH_SIZE:], type=Marker)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return Marker(0, 0)


def match_deleted(match_id: str) -> MatchDeleted:
    return MatchDeleted(f"Match {match_id} has been deleted.")
