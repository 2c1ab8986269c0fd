"""The interface of the table behind filtered listings, and its implementation in memory.

The table holds sorted lists of match ids. Each list has a number as its `key`, and each member has
a `rank` that orders it. `ludocore/matches/projections/index.py` decides what the lists mean.
"""

import threading
from abc import ABC, abstractmethod
from bisect import bisect_left, insort
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from ludocore.matches.stores.process_forks import ForkAware


class Bookmark(NamedTuple):
    """The last entry that a reader of the notification log has seen."""

    position: int = 0
    match_id: str = ""
    version: int = 0
    hash: bytes = b""


class Member(NamedTuple):
    rank: int
    match_id: str


class Indexed(NamedTuple):
    """A match's rank in each list that it belongs to, and the entry that this was derived from.

    An empty `hash` stands for any hash.
    """

    match_id: str
    version: int
    hash: bytes
    ranks: dict[int, int]


class IndexTable(ABC):
    """Any method may raise `MissingTable`, or `ReadOnly` if the database refuses it."""

    @abstractmethod
    def create(self) -> None:
        """Create the table, unless it exists."""

    @abstractmethod
    def bookmark(self) -> Bookmark:
        """Return the entry up to which the table covers the notification log."""

    @abstractmethod
    def update(self, old: Bookmark, new: Bookmark, matches: Sequence[Indexed]) -> bool:
        """Replace the rows of these matches and move the bookmark, in one transaction.

        Returns False, and changes nothing, if the bookmark is no longer `old`. A database also
        refuses rows whose entry it no longer holds, because of a deletion or a restore.
        """

    @abstractmethod
    def clear(self, old: Bookmark) -> None:
        """Empty the table and reset its bookmark, if the bookmark is still `old`."""

    @abstractmethod
    def below(self, key: int, rank: int, limit: int) -> list[Member]:
        """Return up to `limit` members of a list that have a lower rank, highest first."""

    @abstractmethod
    def first_from(self, key: int, rank: int) -> int | None:
        """Return the lowest rank in a list that is not below `rank`."""

    @abstractmethod
    def members(self, keys: Sequence[int]) -> list[Member]:
        """Return all the members of these lists, in any order."""


class MemoryIndexTable(IndexTable, ForkAware):
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._bookmark = Bookmark()
        self._lists: dict[int, list[Member]] = {}
        self._ranks: dict[str, dict[int, int]] = {}
        self.watch_forks()

    def create(self) -> None:
        """A table in memory always exists."""

    def bookmark(self) -> Bookmark:
        return self._bookmark

    def update(self, old: Bookmark, new: Bookmark, matches: Sequence[Indexed]) -> bool:
        with self._lock:
            if self._bookmark != old:
                return False
            for match in matches:
                self.replace(match.match_id, match.ranks)
            self._bookmark = new
            return True

    def clear(self, old: Bookmark) -> None:
        with self._lock:
            if self._bookmark == old:
                self._bookmark, self._lists, self._ranks = Bookmark(), {}, {}

    def below(self, key: int, rank: int, limit: int) -> list[Member]:
        with self._lock:
            members = self._lists.get(key, [])
            end = bisect_left(members, (rank,))
            return members[max(end - limit, 0) : end][::-1]

    def first_from(self, key: int, rank: int) -> int | None:
        with self._lock:
            members = self._lists.get(key, [])
            start = bisect_left(members, (rank,))
            return members[start].rank if start < len(members) else None

    def members(self, keys: Sequence[int]) -> list[Member]:
        with self._lock:
            return [member for key in keys for member in self._lists.get(key, ())]

    def replace(self, match_id: str, ranks: dict[int, int]) -> None:
        with self._lock:
            before = self._ranks.pop(match_id, {})
            for key, rank in before.items() - ranks.items():
                members = self._lists[key]
                del members[bisect_left(members, (rank, match_id))]
                if not members:
                    del self._lists[key]
            for key, rank in ranks.items() - before.items():
                insort(self._lists.setdefault(key, []), Member(rank, match_id))
            if ranks:
                self._ranks[match_id] = ranks

    def during_fork(self) -> AbstractContextManager[object]:
        return self._lock
