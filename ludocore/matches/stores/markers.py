"""The marker that takes the place of a deleted match in the table of entries.

A marker is stored as the match's next entry, under a topic of its own. It therefore gets a new
position in the notification log, it collides with a move that races the deletion, and an older
release finds an entry that it cannot read and refuses to play on.
"""

import hashlib
import struct
from collections.abc import Sequence

import msgspec
from eventsourcing.persistence import Notification, StoredEvent

from ludocore.engine.errors import NotFound
from ludocore.matches.format.entries import HASH_SIZE, Count, Id, Time

MARKER_TOPIC = "ludocore.deleted/2"
_STEP = struct.Struct(">q16s")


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
    trail: bytes = b""
    """The position and fingerprint of each erased entry, which a library's receipt may cover."""

    def __post_init__(self) -> None:
        if len(self.trail) % _STEP.size:
            raise ValueError("The trail is cut short.")

    def as_row(self, erased: Sequence[Notification]) -> StoredEvent:
        trail, last = b"".join(_STEP.pack(row.id, fingerprint(row)) for row in erased), erased[-1]
        state = _hash_in(last) + msgspec.json.encode(msgspec.structs.replace(self, trail=trail))
        return StoredEvent(last.originator_id, last.originator_version + 1, MARKER_TOPIC, state)

    def steps(self) -> list[tuple[int, bytes]]:
        """Return the position and the fingerprint of each erased entry."""
        return list(_STEP.iter_unpack(self.trail))


def fingerprint(row: StoredEvent) -> bytes:
    """Return 16 bytes that identify a row's hash without revealing it."""
    return hashlib.sha256(_hash_in(row)).digest()[:16]


def _hash_in(row: StoredEvent) -> bytes:
    return row.state[:HASH_SIZE].ljust(HASH_SIZE, b"\0")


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
