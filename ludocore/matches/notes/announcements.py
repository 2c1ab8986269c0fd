"""The notes that tell a server's webhook about requests for consent.

A request is a note, so it does not appear in the notification log. Whichever process stores a
request therefore stores a copy under one common prefix, which the webhook polls and empties.
"""

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.clocks import now
from ludocore.matches.format.entries import Id, Time
from ludocore.matches.notes.decoding import decode_note
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request

WEBHOOK_PROGRESS = "webhook/progress"
"""The key of the note that a library has once a server has been started with a webhook."""
ANNOUNCEMENTS = "webhook/requests/"

_TOPIC = "announcement/1"


class Announcement(Fixed):
    match: Id
    time: Time
    request: Request


_read = msgspec.json.Decoder(Announcement).decode


def announce_request(
    store: Store, match_id: str, request: Request, number: int
) -> list[StoredEvent]:
    """Return the notes to store with a new request. A library without a webhook needs none.

    `number` is the number of the request's own note, which orders the requests of one version.
    """
    if store.note(WEBHOOK_PROGRESS) is None:
        return []
    state = msgspec.json.encode(Announcement(match_id, now(), request))
    key = f"{ANNOUNCEMENTS}{match_id}/{request.version}/{number}/"
    return [StoredEvent(key, number, _TOPIC, state)]


def read_announcement(note: StoredEvent) -> Announcement:
    """Decode a note, or raise `DamagedNote`."""
    return decode_note(note, _TOPIC, _read, f"The note {note.originator_id} is damaged.")


def announced_entry(note: StoredEvent) -> tuple[str, int]:
    """Return the id of the match and the version at which a request was made."""
    match_id, version, *_ = str(note.originator_id).removeprefix(ANNOUNCEMENTS).split("/")
    return match_id, int(version)
