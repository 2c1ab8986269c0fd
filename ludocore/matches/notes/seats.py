"""The seats of a match: the hashes of its tokens, and its bots."""

from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.format.entries import Hex
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

_TOPIC = "seats/1"


class Seats(Fixed):
    """Each change is stored as a new note with the next `version`. Version 0 means no note yet."""

    version: int = 0
    players: dict[str, str] = {}
    host: str | None = None
    bots: dict[str, str] = {}

    @property
    def problem(self) -> str | None:
        """Why the seats cannot be read, if they cannot."""
        return None

    @property
    def hosted(self) -> bool:
        """Whether the match has a host token, or will get one when its first tokens are issued."""
        return self.host is not None or not self.players

    def require_readable(self) -> None:
        if self.problem:
            raise DamagedNote(self.problem)

    def as_note(self, match_id: str) -> StoredEvent:
        return StoredEvent(_key(match_id), self.version, _TOPIC, msgspec.json.encode(self))


class DamagedSeats(Seats):
    """Replaces a note that cannot be read. It has no tokens, so nobody is let in.

    `bots` and `hosted` seldom change, so they are taken from an earlier note if one can be read.
    Tokens are never taken from an earlier note,
    because they may have been replaced since.
    """

    match_id: str = ""
    had_host: bool = True

    @property
    def hosted(self) -> bool:
        return self.had_host

    @property
    def problem(self) -> str:
        return (
            f"The stored seats of match {self.match_id} are damaged, so none of its tokens works. "
            f"To repair them, run: ludocore invite {self.match_id}"
        )


class _Stored(Fixed):
    """The shape of a note. Unlike in `Seats`, no field may be left out."""

    version: int
    players: dict[str, Hex]
    host: Hex | None
    bots: dict[str, str]


_read = msgspec.json.Decoder(_Stored).decode


def read_seats(store: Store, match_id: str) -> Seats:
    """Return the seats as they are now, or `DamagedSeats` if the latest note cannot be read."""
    if (note := store.note(_key(match_id))) is None:
        return Seats()
    if seats := _decoded(note):
        return seats
    notes = store.latest_notes(_key(match_id))
    earlier = next(filter(None, map(_decoded, notes)), None)
    return DamagedSeats(
        version=note.originator_version,
        bots=earlier.bots if earlier else {},
        match_id=match_id,
        had_host=earlier is None or earlier.hosted,
    )


def _decoded(note: StoredEvent) -> Seats | None:
    with suppress(DamagedNote):
        stored = decode_note(note, _TOPIC, _read, "")
        if stored.version == note.originator_version:
            return Seats(stored.version, stored.players, stored.host, stored.bots)
    return None


def _key(match_id: str) -> str:
    return f"{match_id}/seats"
