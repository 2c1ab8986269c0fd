"""Requests that wait for consent, kept outside the chain.

Each version of a match has its own sequence of notes, so any new entry voids the request.
"""

from collections.abc import Callable
from typing import TypeAlias

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.seats import read_seats
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request, agreed, grant

Decision: TypeAlias = Callable[[Request | None], Request | None]

_read = msgspec.json.Decoder(Request | None).decode


def pending_request(store: Store, match: MatchAggregate) -> Request | None:
    return _latest(store, match)[1]


def propose(
    store: Store, match: MatchAggregate, decide: Decision
) -> tuple[Request | None, list[StoredEvent]]:
    """The request as `decide` leaves it, and the note to store if that is news. Bots agree."""
    count, pending = _latest(store, match)
    request = decide(pending)
    if request and request.waiting:
        for bot in read_seats(store, match.id).bots:
            request = agreed(request, bot)
    standing = request if request and request.waiting else None
    if standing == pending:
        return request, []
    key = request_key(match.id, match.version)
    return request, [StoredEvent(key, count + 1, "undo/1", msgspec.json.encode(standing))]


def settle(store: Store, match: MatchAggregate, decide: Decision) -> bool:
    """Change the pending request as `decide` says, and carry it out if it is granted."""
    while True:
        request, notes = propose(store, match, decide)
        try:
            if notes:
                store.notes.insert_events(notes)
        except IntegrityError:
            continue  # Somebody answered at the same moment: decide again with that.
        if request is None or request.waiting:
            return False
        grant(match, request)
        return True


def request_key(match_id: str, version: int) -> str:
    return f"{match_id}/{version}/undo"


def _latest(store: Store, match: MatchAggregate) -> tuple[int, Request | None]:
    if match.started.undo == "fair" and (note := store.note(request_key(match.id, match.version))):
        return note.originator_version, _read(note.state)
    return 0, None
