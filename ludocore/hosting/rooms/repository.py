"""Keeps rooms in the store as notes, so that every worker sees the same rooms.

Each change is the next note under the room's key. If two writers read the same version, the
primary key lets only one of them store the next.
"""

import re
from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import NotFound
from ludocore.engine.phrases import quoted
from ludocore.engine.state import Fixed
from ludocore.engine.translation import gettext
from ludocore.hosting.rooms.room import LIFETIME, Room, Table
from ludocore.matches.clocks import now
from ludocore.matches.format.entries import Id, Time
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

GRACE = 3_600_000
"""The milliseconds between a room's expiry and its erasure, in which players can see it closed."""

_INDEX = "room-index/"
_ROOM_TOPIC, _EDITION_TOPIC, _INDEX_TOPIC = "room/1", "room-edition/1", "room-index/1"
_read_room = msgspec.json.Decoder(Room).decode
_read_edition = msgspec.json.Decoder(Table | None).decode


class Listing(Fixed):
    """A room's line in the index. `key` and `request` are hashes, to recognise a retry by."""

    number: int
    id: Id
    opened: Time
    key: str | None = None
    request: str | None = None
    waiting: bool = True

    def as_note(self) -> StoredEvent:
        version = 1 if self.waiting else 2
        return StoredEvent(
            _index_key(self.number), version, _INDEX_TOPIC, msgspec.json.encode(self)
        )


_read_listing = msgspec.json.Decoder(Listing).decode


class Index(Fixed):
    """Every room that has not been erased.

    A new room must take `next_number`, so of two rooms that are opened at the same moment, one has
    to read the index again. This keeps the limit on rooms and the idempotency keys exact.
    """

    listings: list[Listing]
    waiting: list[Listing]
    next_number: int


class RoomRepository:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, room_id: str) -> Room:
        known = re.fullmatch(r"[0-9a-f]{16}", room_id)
        if not known or (note := self._store.note(f"{_prefix(room_id)}state")) is None:
            raise no_room(room_id)
        return decode_note(note, _ROOM_TOPIC, _read_room, _damaged(room_id))

    def edition(self, room: Room) -> Table | None:
        """Return a room's edition, which is kept apart because it may be large."""
        if (note := self._store.note(f"{_prefix(room.id)}edition")) is None:
            raise no_room(room.id)
        edition: Table | None = decode_note(note, _EDITION_TOPIC, _read_edition, _damaged(room.id))
        return edition

    def index(self) -> Index:
        notes, read = self._store.notes_starting(_INDEX), []
        for note in notes:
            with suppress(DamagedNote):
                read.append(decode_note(note, _INDEX_TOPIC, _read_listing, ""))
        done = {listing.number for listing in read if not listing.waiting}
        listings = sorted((it for it in read if it.waiting), key=lambda it: -it.number)
        oldest = now() - LIFETIME
        waiting = [it for it in listings if it.number not in done and it.opened > oldest]
        last = max((int(str(note.originator_id).removeprefix(_INDEX)) for note in notes), default=0)
        return Index(listings, waiting, last + 1)

    def add(self, room: Room, edition: Table | None, listing: Listing) -> None:
        """Store a new room, or raise `IntegrityError` if its number has been taken."""
        key, encoded = f"{_prefix(room.id)}edition", msgspec.json.encode(edition)
        notes = [listing.as_note(), StoredEvent(key, 1, _EDITION_TOPIC, encoded), *notes_of(room)]
        self._store.insert_events([], notes)

    def update(self, room: Room) -> None:
        """Store a change, or raise `IntegrityError` if another change was stored first."""
        self._store.insert_events([], notes_of(room))

    def erase_expired(self) -> None:
        for listing in self.index().listings:
            if listing.opened + LIFETIME + GRACE <= now():
                # The listing goes last, so that a crash in between leaves nothing unlisted.
                self._store.erase_notes(_prefix(listing.id))
                self._store.erase_notes(_index_key(listing.number))


def notes_of(room: Room) -> list[StoredEvent]:
    """Return the notes that store a room's latest change."""
    key = f"{_prefix(room.id)}state"
    notes = [StoredEvent(key, room.version, _ROOM_TOPIC, msgspec.json.encode(room))]
    if room.closed or room.status == "started":
        notes.append(Listing(room.number, room.id, room.opened, waiting=False).as_note())
    return notes


def _prefix(room_id: str) -> str:
    return f"rooms/{room_id}/"


def _index_key(number: int) -> str:
    return f"{_INDEX}{number:012d}"


def no_room(room_id: str) -> NotFound:
    return NotFound(
        gettext(
            "There is no room {id}. A room is erased about a day after it was opened. "
            "If its match began, the match has the same id.",
            id=quoted(room_id),
        )
    )


def _damaged(room_id: str) -> str:
    return f"The stored room {room_id} is damaged. Open a new room."
