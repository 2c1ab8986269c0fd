"""Deleting a match."""

from contextlib import suppress

from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.engine.errors import LudocoreError, StorageError
from ludocore.matches.aggregate import now
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.projections.index import MatchIndex
from ludocore.matches.projections.index_rows import is_about_one_match, read_opening
from ludocore.matches.repository import is_id, no_match
from ludocore.matches.stores.markers import MARKER_TOPIC, Marker, match_deleted
from ludocore.matches.stores.store import Predecessor


def delete_match(application: LibraryApplication, index: MatchIndex, match_id: str) -> None:
    """Replace a match by its marker. The caller must not hold a lease.

    Deleting a match again raises `MatchDeleted`, but first finishes whatever a crash, a busy
    database or a process of an older release left behind.
    """
    store = application.store
    while True:
        if (last := store.last_row(match_id) if is_id(match_id) else None) is None:
            raise no_match(match_id)
        if repeated := last.topic == MARKER_TOPIC:
            store.erase_match(last, None)
            break
        after = Predecessor(match_id, last.originator_version, last.state[:HASH_SIZE])
        with suppress(IntegrityError):  # Somebody has moved, which may have ended the match.
            store.erase_match(_marker_after(application, index, last), after)
            break
    application.repository.forget(match_id)
    application.announce()
    try:
        store.scrub()
    except StorageError as error:
        raise StorageError(
            f"Match {match_id} is deleted, but traces of it remain in the database's files. "
            f"{error} Delete the match again to remove them.",
            code=error.code,
        ) from error
    if repeated:
        raise match_deleted(match_id)


def _marker_after(
    application: LibraryApplication, index: MatchIndex, last: StoredEvent
) -> StoredEvent:
    store, match_id = application.store, str(last.originator_id)
    forks = () if _is_over(application, match_id) else tuple(index.forks(match_id))
    start, parent = store.start_of(match_id), read_opening(store, match_id).parent
    marker = Marker(now(), start.position if start else 0, parent.id if parent else None, forks)
    return marker.as_row(last)


def _is_over(application: LibraryApplication, match_id: str) -> bool:
    try:
        with application.repository.lease(match_id) as match:
            return bool(match.referee.state.result) and not match.damage
    except LudocoreError as error:
        if not is_about_one_match(error):
            raise
        return False
