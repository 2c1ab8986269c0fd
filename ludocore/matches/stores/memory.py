"""The store in memory."""

import threading
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import AbstractContextManager
from heapq import nsmallest
from itertools import chain, islice
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.persistence import IntegrityError, Notification, StoredEvent

from ludocore.matches.stores.index_table import MemoryIndexTable
from ludocore.matches.stores.markers import Marker
from ludocore.matches.stores.process_forks import ForkAware
from ludocore.matches.stores.store import (
    ANY_NUMBER,
    MatchStart,
    Predecessor,
    Store,
    marker_row,
    missing,
    note_prefixes,
    required_entry,
)


class MemoryStore(Store, ForkAware):
    """Replaces eventsourcing's recorder, which scans a whole match per read and has no notes."""

    index: MemoryIndexTable

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._log: list[StoredEvent | None] = []
        """A deleted entry leaves None behind, so that the other positions stay as they are."""
        self._rows: dict[str, list[StoredEvent]] = {}
        self._markers: dict[str, StoredEvent] = {}
        self._starts: dict[str, MatchStart] = {}
        self._starts_by_topic: dict[str | None, list[MatchStart]] = {}
        self._notes: dict[str, dict[int, StoredEvent]] = {}
        self._keys: dict[str, set[str]] = {}
        """The keys of the notes, grouped by the part before the first slash."""
        self._positions: dict[str, list[int]] = {}
        """Each match's positions up to `_located`. It is updated when read, not by each move."""
        self._located = 0
        self.index = MemoryIndexTable()
        self.watch_forks()

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        notes: Sequence[StoredEvent] = (),
        after: Predecessor | None = None,
        **kwargs: Any,
    ) -> None:
        required = required_entry(stored_events, notes, after)
        with self._lock:
            if required and not self._holds(required):
                raise missing(required)
            for note in notes:
                if note.originator_version in self._notes.get(str(note.originator_id), ()):
                    raise IntegrityError(f"The note {note.originator_id} is stored already.")
            for row in stored_events:
                if row.originator_version <= len(self._rows.get(str(row.originator_id), ())):
                    raise IntegrityError(f"That entry of {row.originator_id} is stored already.")
            for row in stored_events:
                self._log.append(row)
                self._rows.setdefault(match_id := str(row.originator_id), []).append(row)
                if row.originator_version == 1:
                    self._starts[match_id] = start = MatchStart(len(self._log), match_id, row.topic)
                    for topic in (None, row.topic):
                        self._starts_by_topic.setdefault(topic, []).append(start)
            for note in notes:
                key = str(note.originator_id)
                self._notes.setdefault(key, {})[note.originator_version] = note
                self._keys.setdefault(key.partition("/")[0], set()).add(key)

    def check(self) -> None:
        """Memory can always be written."""

    def during_fork(self) -> AbstractContextManager[object]:
        return self._lock

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        with self._lock:
            rows = self._rows.get(str(originator_id), [])[gt:lte]
            if not rows and (marker := self._markers.get(str(originator_id))):
                rows = [marker] * ((gt or 0) < marker.originator_version <= (lte or ANY_NUMBER))
        return (rows[::-1] if desc else rows)[:limit]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        with self._lock:
            first = max(1, (start or 0) + (not inclusive_of_start))
            last = len(self._log) if stop is None else min(stop, len(self._log))
            rows = ((self._log[at - 1], at) for at in range(first, last + 1))
            wanted = ((row, at) for row, at in rows if row and (not topics or row.topic in topics))
            return [Notification(**vars(row), id=at) for row, at in islice(wanted, limit)]

    def max_notification_id(self) -> int | None:
        return len(self._log) or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotImplementedError("Poll the notification log instead, as with SQLite.")

    def latest_notes(self, key: str, limit: int | None = None) -> Sequence[StoredEvent]:
        with self._lock:
            return list(islice(reversed(self._notes.get(key, {}).values()), limit))

    def odd_notes(self, prefix: str) -> list[str]:
        with self._lock:
            keys = self._notes.items()
            return [key for key, notes in keys if key.startswith(prefix) and len(notes) % 2]

    def notes_starting(self, prefix: str) -> list[StoredEvent]:
        with self._lock:
            group, slash, _ = prefix.partition("/")
            candidates = self._keys.get(group, ()) if slash else self._notes
            keys = sorted(key for key in candidates if key.startswith(prefix))
            return [note for key in keys for note in self._notes[key].values()]

    def erase_notes(self, *prefixes: str, before: int = ANY_NUMBER) -> None:
        with self._lock:
            for key in [key for key in self._notes if key.startswith(prefixes)]:
                if kept := {n: note for n, note in self._notes.pop(key).items() if n >= before}:
                    self._notes[key] = kept
                else:
                    self._keys[key.partition("/")[0]].remove(key)

    def erase_match(self, match_id: str, marker: Marker, version: int | None) -> bool:
        with self._lock:
            rows = self.history(match_id)
            if (remaining := marker_row(rows, marker, version)) is rows[-1]:
                return False
            start = self._starts.pop(match_id)
            for topic in (None, start.topic):
                starts = self._starts_by_topic[topic]
                del starts[bisect_left(starts, start)]
            for position in self._positions.pop(match_id):
                self._log[position - 1] = None
            del self._rows[match_id]
            self._markers[match_id] = remaining
            self._log.append(remaining)
            self.erase_notes(*note_prefixes(match_id))
        self.index.replace(match_id, {})
        return True

    def start_of(self, match_id: str) -> MatchStart | None:
        return self._starts.get(match_id)

    def newest(self, limit: int, topic: str | None, before: int) -> list[MatchStart]:
        with self._lock:
            starts = self._starts_by_topic.get(topic, [])
            end = bisect_left(starts, (before,))
            return starts[max(end - limit, 0) : end][::-1]

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        with self._lock:
            return sorted(name for name in self._rows if name.startswith(prefix))[:limit]

    def ids_after(self, after: str, limit: int) -> list[str]:
        with self._lock:
            return nsmallest(limit, (id for id in chain(self._rows, self._markers) if id > after))

    def history(self, match_id: str) -> Sequence[Notification]:
        with self._lock:
            for position, row in enumerate(self._log[self._located :], self._located + 1):
                if row:
                    self._positions.setdefault(str(row.originator_id), []).append(position)
            self._located = len(self._log)
            positions = self._positions.get(match_id, ())
            return [Notification(**vars(self._log[at - 1]), id=at) for at in positions]

    def _holds(self, entry: Predecessor) -> bool:
        if not entry.version:
            return entry.match_id not in self._markers
        rows = self._rows.get(entry.match_id, ())
        return entry.version <= len(rows) and rows[entry.version - 1].state.startswith(entry.hash)
