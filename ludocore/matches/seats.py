"""Who sits at a match that is served: the hashes of the tokens, and the bots."""

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.stores.store import Store


class Seats(Fixed):
    """Each change is a new note, with the next `version`; a match that has none is at 0."""

    version: int = 0
    players: dict[str, str] = {}
    host: str | None = None
    bots: dict[str, str] = {}

    def as_note(self, match_id: str) -> StoredEvent:
        return StoredEvent(_key(match_id), self.version, "seats/1", msgspec.json.encode(self))


_read = msgspec.json.Decoder(Seats).decode


def read_seats(store: Store, match_id: str) -> Seats:
    note = store.note(_key(match_id))
    return _read(note.state) if note else Seats()


def _key(match_id: str) -> str:
    return f"{match_id}/seats"
