"""Links a hosted match to its one rematch, so that all who ask for a rematch meet in it."""

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ludocore.matches.application import LibraryApplication
from ludocore.matches.creation import NewMatch
from ludocore.matches.notes.seats import Seats
from ludocore.matches.stores.store import Store

_TOPIC = "rematch/1"


def rematch_of(application: LibraryApplication, match_id: str) -> str | None:
    """Return the id of a match's rematch. A rematch that was deleted counts as none."""
    if (note := application.store.note(_key(match_id))) is None:
        return None
    try:
        rematch_id = msgspec.json.decode(note.state, type=str)
    except msgspec.DecodeError:
        return None  # The next rematch replaces the damaged note.
    return rematch_id if rematch_id in application.repository else None


def link_rematch(
    store: Store, match_id: str, seats: Seats, rematch: NewMatch
) -> tuple[Seats, list[StoredEvent]]:
    """Return the rematch's seats, and the further notes to store with the rematch.

    The rematch accepts the tokens of the first match, so no token has to be handed to anybody.
    If two requests race, both store a link with the same number, and only one can succeed.
    """
    earlier = store.note(_key(match_id))
    number = earlier.originator_version + 1 if earlier else 1
    link = StoredEvent(_key(match_id), number, _TOPIC, msgspec.json.encode(rematch.match.id))
    if not seats.version:
        return rematch.seats, [link]
    seats = replace(seats, version=rematch.seats.version + 1, bots=rematch.seats.bots)
    return seats, [link, seats.as_note(rematch.match.id)]


def _key(match_id: str) -> str:
    return f"{match_id}/rematch"
