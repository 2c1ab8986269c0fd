"""The entries of all matches, in the order of the notification log."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from eventsourcing.persistence import Notification

from ludocore.engine.errors import BrokenGame, InvalidInput, NotFound, StorageError
from ludocore.engine.phrases import printable
from ludocore.engine.position import Position
from ludocore.engine.state import Result
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.entries import HASH_SIZE, Damaged
from ludocore.matches.format.versions import UnknownFormat
from ludocore.matches.projections.cursor import LogCursor
from ludocore.matches.queries.description import as_json
from ludocore.matches.queries.log import Line, read_entry, timestamp
from ludocore.matches.stores.markers import Marker, MatchDeleted, marker_in

POLL = 0.05
"""The seconds between two looks for the entries of other processes, while a feed waits."""

# Spectators get this text instead of the real cause, which may quote a hidden event.
_UNREADABLE = "This entry cannot be read: its match is damaged, or its game is not installed."


class EntryFeed:
    """Iterates over the log until no entry has come for `wait` seconds.

    No lock is held while an entry is being yielded.
    """

    def __init__(
        self, application: LibraryApplication, after: int, full: bool, wait: float = 0
    ) -> None:
        self._application, self._position, self._full, self._wait = application, after, full, wait
        # Each match that has entries still to yield, with its last stored version. The library's
        # cache is not enough: if more matches are interleaved in the log than the cache holds,
        # every entry would cost a replay.
        self._open: dict[str, tuple[_Results, int]] = {}
        self._broken: dict[str, tuple[int, str]] = {}
        """For each damaged match, the number of good entries and what is wrong with the next."""

    def __iter__(self) -> Iterator[Line]:
        return self._until_closed() if self._wait else self._lines()

    def _until_closed(self) -> Iterator[Line]:
        try:
            for line in self._lines():
                yield line
                if self._application.closed:
                    return
        except StorageError:
            if not self._application.closed:
                raise

    def _lines(self) -> Iterator[Line]:
        application = self._application
        cursor = LogCursor(application.notification_log, self._position)
        page = cursor.next_page()
        if not page and self._position > (last := application.store.max_notification_id() or 0):
            raise InvalidInput(
                f"This library's history ends at position {last}, so {self._position} comes from "
                "another library, or from before a backup was restored."
            )
        while page := page or self._awaited_page(cursor):
            for row in page:
                try:
                    line = self._checked_line(cursor, row)
                except MatchDeleted:  # The page was read just before. Its marker is still to come.
                    continue
                yield {"position": row.id, "match": str(row.originator_id)} | line
            page = cursor.next_page()

    def _awaited_page(self, cursor: LogCursor) -> Sequence[Notification]:
        """Wait for new entries. This process announces its own, and the others are polled for."""
        if not self._wait:
            return ()
        self._open.clear()
        self._broken.clear()  # A missing game may have been added by the time that entries come.
        application, bell = self._application, threading.Event()
        deadline = time.monotonic() + self._wait

        def ring(_: object) -> None:
            bell.set()

        application.on_save.append(ring)
        try:
            while not application.closed:
                bell.clear()
                left = deadline - time.monotonic()
                if (page := cursor.next_page()) or left <= 0:
                    return page
                bell.wait(min(POLL, left))
            return ()
        finally:
            with suppress(ValueError):  # A forked child starts without listeners.
                application.on_save.remove(ring)

    def _checked_line(self, cursor: LogCursor, row: Notification) -> Line:
        match_id = str(row.originator_id)
        if marker := marker_in(row):
            self._open.pop(match_id, None)
            self._application.repository.forget(match_id)
            return _deletion(row, marker)
        line = self._line(match_id, row.originator_version)
        if line.get("hash") != row.state[:HASH_SIZE].hex():
            # The match that we hold is damaged, or a backup has been restored.
            cursor.following(row, 0)
            if "hash" in line:
                self._application.repository.forget(match_id)
                self._load_match(match_id)
                line = self._line(match_id, row.originator_version)
        return line

    def _line(self, match_id: str, version: int) -> Line:
        if match_id not in self._open and match_id not in self._broken:
            self._load_match(match_id)
        good, problem = self._broken.get(match_id, (version, _UNREADABLE))
        if version > good or match_id not in self._open:
            return self._unreadable(version, problem)
        results, stored = self._open[match_id]
        if version >= stored:
            del self._open[match_id]
        try:
            line, result = (
                read_entry(results.match, version, None, self._full),
                results.after(version),
            )
        except Exception as error:  # The game may fail to describe a forged event.
            return self._unreadable(
                version, f"The game cannot describe this entry ({printable(repr(error))})."
            )
        return {"game": results.match.game.id} | line | {"result": as_json(result)}

    def _load_match(self, match_id: str) -> None:
        try:
            with self._application.repository.lease(match_id) as match:
                match.undo_index.catch_up(match.entries)
                self._open[match_id] = _Results(match), match.version
                if match.damage:
                    self._broken[match_id] = match.version, str(match.damage)
        except MatchDeleted:
            raise
        except (Damaged, UnknownFormat, NotFound, BrokenGame) as error:
            self._broken[match_id] = 0, str(error)

    def _unreadable(self, version: int, problem: str) -> Line:
        return _without_a_game(version, "unreadable", problem if self._full else _UNREADABLE)


class _Results:
    """The result of a match after each of its entries. Only the constructor needs the lease."""

    def __init__(self, match: MatchAggregate) -> None:
        self.match, self._version = match, match.version
        self._newest = Position(match.referee).result
        self._copy: MatchAggregate | None = None

    def after(self, version: int) -> Result | None:
        """An ending that was undone is replayed on a copy, so ask in the order of the versions."""
        if version == self._version:
            return self._newest
        if self.match.to_act_after(version):
            return None
        self._copy = self._copy or MatchAggregate(self.match.entries[0])
        for entry in self.match.entries[self._copy.version : version]:
            self._copy.replay(entry)
        return Position(self._copy.referee).result


def _deletion(row: Notification, marker: Marker) -> Line:
    line = _without_a_game(row.originator_version, "deleted", "The match is deleted.")
    return line | {"time": timestamp(marker.time), "hash": row.state[:HASH_SIZE].hex()}


def _without_a_game(version: int, kind: str, text: str) -> Line:
    line = {"game": None, "version": version, "type": kind, "text": text}
    return line | {"events": [], "to_act": [], "result": None}
