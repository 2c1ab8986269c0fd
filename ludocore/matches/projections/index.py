"""The projection that finds matches by their players, their progress and their deadlines.

It is brought up to date when it is read, so that a move pays nothing for it, and so that it also
covers the moves of processes that know nothing about it.
"""

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from eventsourcing.persistence import Notification

from ludocore.matches.application import LibraryApplication
from ludocore.matches.projections import cursor
from ludocore.matches.projections.cursor import LogRestored, bookmark_at, read_after
from ludocore.matches.projections.filters import Filter
from ludocore.matches.projections.index_rows import (
    DEADLINES,
    filter_key,
    forks_key,
    index_match,
    unread_key,
)
from ludocore.matches.stores.index_table import Indexed, IndexTable, Member, MemoryIndexTable
from ludocore.matches.stores.store import ANY_NUMBER, MissingTable, ReadOnly

T = TypeVar("T")

_NEVER = threading.Event()
_MOST_RETRIED_AT_ONCE = 500


class Deadlines(NamedTuple):
    overdue: list[str]
    """The running matches whose deadline has come, earliest first."""
    next: int | None
    """The first deadline that is still to come."""


class MatchIndex:
    """Its queries take the leases of changed matches, so the caller must not hold a lease.

    Any number of threads and processes may catch up at once. Each update names the bookmark that it
    started from, so only one of them is stored, and the others go on from the new bookmark.
    """

    def __init__(self, application: LibraryApplication) -> None:
        self._application, self._table = application, application.store.index
        self._unreadable: set[Member] = set()
        """The matches that this process has tried in vain to read to their end."""

    def matches(self, wanted: Filter, before: int, limit: int) -> list[Member]:
        """Return the matches that pass a filter and start before a position, newest first."""
        return self._query(lambda table: table.below(filter_key(wanted), before, limit))

    def forks(self, match_id: str) -> list[str]:
        members = self._query(lambda table: table.members([forks_key(match_id)]))
        return [member.match_id for member in sorted(members)]

    def deadlines(self, now: int, stop: threading.Event | None = None) -> Deadlines:
        """Return the deadlines as of `now`. Once `stop` is set, the answer may be incomplete."""

        def read(table: IndexTable) -> Deadlines:
            overdue = table.below(DEADLINES, now + 1, ANY_NUMBER)
            ids = [member.match_id for member in reversed(overdue)]
            return Deadlines(ids, table.first_from(DEADLINES, now + 1))

        return self._query(read, stop or _NEVER)

    def _query(self, read: Callable[[IndexTable], T], stop: threading.Event = _NEVER) -> T:
        def answer(table: IndexTable) -> T:
            self._catch_up(table, stop)
            self._retry_unread(table, stop)
            return read(table)

        table = self._table
        try:
            try:
                return answer(table)
            except MissingTable:
                table.create()
                return answer(table)
        except ReadOnly as refusal:
            if self._table is table:
                import logging

                log = logging.getLogger("ludocore")
                log.info("The index of matches is kept in memory instead. %s", refusal)
                self._table, self._unreadable = MemoryIndexTable(), set()
            return answer(self._table)

    def _catch_up(self, table: IndexTable, stop: threading.Event) -> None:
        """Cover at least the entries that were stored before this call."""
        goal = ANY_NUMBER
        covered: dict[str, int] = {}
        """The version up to which each match is indexed, which may be beyond the bookmark."""
        while not stop.is_set() and (bookmark := table.bookmark()).position < goal:
            try:
                page = read_after(self._application.notification_log, bookmark, cursor.PAGE)
            except LogRestored:
                table.clear(bookmark)
                goal, covered = ANY_NUMBER, {}
                continue
            if not page:
                return
            if len(page) < cursor.PAGE:
                goal = min(goal, page[-1].id)
            matches = self._changed(page, covered)
            if table.update(bookmark, bookmark_at(page[-1]), matches):
                if page[-1].id >= goal:
                    return
                covered |= {match.match_id: match.version for match in matches}
            else:
                covered = {}

    def _changed(self, page: Sequence[Notification], covered: dict[str, int]) -> list[Indexed]:
        repository, matches = self._application.repository, []
        for match_id, row in {str(row.originator_id): row for row in page}.items():
            if row.originator_version not in range(1, covered.get(match_id, 0) + 1):
                was_cached = repository.live.get(match_id) is not None
                matches.append(index_match(self._application, match_id, row.id))
                # A long backlog must not push the matches in play out of the cache.
                if not matches[-1].ranks or (len(page) == cursor.PAGE and not was_cached):
                    repository.forget(match_id)
        return matches

    def _retry_unread(self, table: IndexTable, stop: threading.Event) -> None:
        """Index the matches that another process could not read, if this one has their game."""
        application = self._application
        keys = [unread_key(game) for game in application.game_ids()]
        while not stop.is_set() and (unread := set(table.members(keys)) - self._unreadable):
            bookmark, batch = table.bookmark(), sorted(unread)[:_MOST_RETRIED_AT_ONCE]
            matches = [index_match(application, match_id, rank) for rank, match_id in batch]
            if table.update(bookmark, bookmark, matches):
                tried = zip(batch, matches, strict=True)
                self._unreadable |= {
                    each for each, m in tried if not m.ranks.keys().isdisjoint(keys)
                }
