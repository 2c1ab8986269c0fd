"""Deleting a match."""

from contextlib import suppress

from eventsourcing.persistence import IntegrityError

from ludocore.engine.errors import LudocoreError, StorageError
from ludocore.matches.application import LibraryApplication
from ludocore.matches.clocks import now
from ludocore.matches.projections.index import MatchIndex
from ludocore.matches.projections.index_rows import is_about_one_match, read_opening
from ludocore.matches.repository import is_id, no_match
from ludocore.matches.stores.markers import Marker, match_deleted


def delete_match(application: LibraryApplication, index: MatchIndex, match_id: str) -> None:
    """Replace a match by its marker. The caller must not hold a lease.

    Deleting a match again raises `MatchDeleted`, but first finishes whatever a crash, a busy
    database or a process of an older release left behind.
    """
    store, erased = application.store, None
    while erased is None:
        if not is_id(match_id) or store.last_row(match_id) is None:
            raise no_match(match_id)
        with suppress(IntegrityError):  # The match was over, and somebody has undone its ending.
            erased = store.erase_match(match_id, *_marker(application, index, match_id))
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
    if not erased:
        raise match_deleted(match_id)


def _marker(
    application: LibraryApplication, index: MatchIndex, match_id: str
) -> tuple[Marker, int | None]:
    """Return a match's marker and, if the match is over, the version at which that is true."""
    store, ending = application.store, _ending(application, match_id)
    start, parent = store.start_of(match_id), read_opening(store, match_id).parent
    forks = () if ending else tuple(index.forks(match_id))
    position = start.position if start else 0
    return Marker(now(), position, parent.id if parent else None, forks), ending


def _ending(application: LibraryApplication, match_id: str) -> int | None:
    try:
        with application.repository.lease(match_id) as match:
            return match.version if match.referee.state.result and not match.damage else None
    except LudocoreError as error:
        if not is_about_one_match(error):
            raise
        return None
