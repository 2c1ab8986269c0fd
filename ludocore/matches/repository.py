"""Loads matches from the store, either as private copies or as shared, locked "live" objects."""

import re
import threading
from contextlib import AbstractContextManager
from types import TracebackType
from typing import Any, cast
from weakref import WeakValueDictionary

from eventsourcing.application import AggregateNotFoundError, Repository
from eventsourcing.persistence import EventStore

from ludocore.engine.errors import BrokenGame, LudocoreError, NotFound, StorageError
from ludocore.engine.phrases import quoted
from ludocore.engine.translation import gettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.cache import MatchCache
from ludocore.matches.diagnosis import Diagnosis
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.versions import UnknownFormat
from ludocore.matches.stores.markers import MARKER_TOPIC, match_deleted
from ludocore.matches.stores.process_forks import ForkAware
from ludocore.matches.stores.store import Store

ID_OR_PREFIX = re.compile(r"[0-9a-f]{1,16}")


class MatchRepository(Repository[str], ForkAware):
    """Lends out each cached match under a lock.

    The cache of eventsourcing's own repository would make a deep copy of the match for every use.
    """

    def __init__(self, events: EventStore[str], store: Store, cache: MatchCache) -> None:
        super().__init__(events)
        self.live, self._store = cache, store
        self._leases: WeakValueDictionary[str, Lease] = WeakValueDictionary()
        self._lock = threading.Lock()
        self.watch_forks()

    def get(self, aggregate_id: str, **settings: Any) -> MatchAggregate:  # type: ignore[override]
        """Replay a match from the store, up to `version` if given. The copy needs no lock."""
        settings.setdefault("projector_func", MatchAggregate.project)
        try:
            return cast(MatchAggregate, super().get(aggregate_id, **settings))
        except (Damaged, UnknownFormat):
            if self._store.marker(aggregate_id):
                raise match_deleted(aggregate_id) from None
            raise

    def __contains__(self, match_id: object) -> bool:
        """Whether any entry is stored under this id, readable or not."""
        last = self._store.last_row(str(match_id)) if is_id(match_id) else None
        return last is not None and last.topic != MARKER_TOPIC

    def lease(self, match_id: str) -> "Lease":
        """Return the lease that guards a live match. Use `with repository.lease(id) as match`."""
        if not is_id(match_id):
            raise no_match(match_id)
        with self._lock:
            return self._leases.setdefault(match_id, Lease(self, match_id))

    def caught_up(self, match_id: str) -> MatchAggregate:
        """Return the live match, updated from the store. The caller must hold its lease."""
        if (match := self.live.get(match_id)) is not None:
            rows = self._store.entries_after(match_id, len(match.entries), match.entries[-1].stored)
            if rows is not None:  # None means a deletion or a restore, so start from scratch.
                if rows or match.damage:
                    entries: Any = map(self.event_store.mapper.to_domain_event, rows)
                    MatchAggregate.project(match, entries)
                    self.keep(match)
                return match
        try:
            self.keep(match := self.get(match_id))
        except AggregateNotFoundError:
            raise no_match(match_id) from None
        return match

    def keep(self, match: MatchAggregate) -> None:
        with self._lock:
            self.live.put(match)

    def forget(self, match_id: str) -> None:
        with self._lock:
            self.live.discard(match_id)

    def during_fork(self) -> AbstractContextManager[object]:
        return self._lock

    def reset_in_child(self) -> None:
        for match_id, lease in self._leases.items():
            if lease.break_lock():
                self.live.discard(match_id)  # Another thread may have been in the middle of a move.


class Lease:
    """A context manager that locks a match and brings it up to date with the store.

    If the game's code fails inside the block, `Diagnosis` checks whether the history is to blame.
    After any failure that may have left the live match with unsaved changes, the match is dropped
    from the cache.
    """

    __slots__ = ("__weakref__", "_id", "_match", "_repository", "_to_move", "_version", "lock")

    def __init__(self, repository: MatchRepository, match_id: str) -> None:
        self._repository, self._id = repository, match_id
        self.lock = threading.Lock()

    def break_lock(self) -> bool:
        """Replace the lock in a forked child process. Returns whether a thread was holding it."""
        held, self.lock = self.lock.locked(), threading.Lock()
        return held

    def __enter__(self) -> MatchAggregate:
        self.lock.acquire()
        try:
            self._match = match = self._repository.caught_up(self._id)
            self._version, self._to_move = len(match.entries), match.referee.state.to_move
        except BaseException:
            self._repository.forget(self._id)
            self.lock.release()
            raise
        return match

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        match = self._match
        try:
            if match.pending_events or not (error is None or is_refusal(error)):
                self._repository.forget(self._id)
            if error is not None:
                Diagnosis(match, self._version, self._to_move).examine(error)
        finally:
            del self._match
            self.lock.release()


def no_match(name: object) -> NotFound:
    if not isinstance(name, str | int | None):
        return NotFound(f"A match is named by its id, as text, not by a {type(name).__name__}.")
    return NotFound(gettext("No match {name} in this library.", name=quoted(name)))


def is_id(name: object) -> bool:
    return isinstance(name, str) and ID_OR_PREFIX.fullmatch(name) is not None


def is_refusal(error: BaseException) -> bool:
    return isinstance(error, LudocoreError) and not isinstance(error, BrokenGame | StorageError)
