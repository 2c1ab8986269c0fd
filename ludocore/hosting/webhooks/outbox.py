"""The messages that wait for delivery. Each is a note, which is erased once it has arrived."""

from eventsourcing.persistence import StoredEvent

from ludocore.matches.stores.store import Store

_PREFIX = "webhook/outbox/"


def outbox_note(match_id: str, message_id: str, number: int, body: bytes) -> StoredEvent:
    """Return the note for a message. Numbers rise in the order in which messages are sent."""
    return StoredEvent(f"{_PREFIX}{match_id}/{message_id}", number, "webhook/1", body)


def read_outbox(store: Store) -> list[StoredEvent]:
    """Return the waiting messages, oldest first."""
    return sorted(store.notes_starting(_PREFIX), key=lambda note: note.originator_version)


def match_id_of(note: StoredEvent) -> str:
    return str(note.originator_id).split("/")[2]


def message_id_of(note: StoredEvent) -> str:
    return str(note.originator_id).rpartition("/")[2]
