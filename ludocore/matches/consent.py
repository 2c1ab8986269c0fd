"""Requests that wait for consent, kept outside the chain.

Each version of a match has its own sequence of notes, so any new entry voids the request.
"""

from collections.abc import Callable

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request, grant

_read = msgspec.json.Decoder(Request | None).decode


def pending_request(store: Store, match: MatchAggregate) -> Request | None:
    return _latest(store, match)[1]


def settle(
    store: Store, match: MatchAggregate, decide: Callable[[Request | None], Request | None]
) -> bool:
    """Change the pending request as `decide` says, and carry it out if it is granted."""
    while True:
        count, pending = _latest(store, match)
        request = decide(pending)
        standing = request if request and request.waiting else None
        if standing != pending:
            note = StoredEvent(_key(match), count + 1, "undo/1", msgspec.json.encode(standing))
            try:
                store.notes.insert_events([note])
            except IntegrityError:
                continue  # Somebody answered at the same moment: decide again with that.
        if request is None or request.waiting:
            return False
        grant(match, request)
        return True


def _latest(store: Store, match: MatchAggregate) -> tuple[int, Request | None]:
    if match.started.undo == "fair":
        for note in store.notes.select_events(_key(match), desc=True, limit=1):
            return note.originator_version, _read(note.state)
    return 0, None


def _key(match: MatchAggregate) -> str:
    return f"{match.id}/{match.version}/undo"
