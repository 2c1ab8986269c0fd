"""Stores a timeout as soon as a player's clock runs out.

Every process tries, and the store accepts only the first. A process keeps the deadlines of the
next minute in memory. It learns of them from each change to a match with a clock, and from the
index, which it asks when it starts and when a later deadline is coming near.
"""

import logging
import math
import threading
from functools import lru_cache

from ludocore.engine.errors import Conflict, NotFound, StorageError
from ludocore.matches.application import LibraryApplication
from ludocore.matches.clocks import now
from ludocore.matches.commands import Commands, execute
from ludocore.matches.format.versions import FIRST_FORMAT, FORMATS, topic_of
from ludocore.matches.projections.index import Deadlines, MatchIndex
from ludocore.matches.stores.markers import MatchDeleted
from ludocore.matches.stores.store import ANY_NUMBER

HORIZON = 60_000
"""The milliseconds within which a deadline counts as near."""

_TICK = 0.1
"""The seconds between two readings of the system clock, which may jump."""
_RETRY = 500
_FORMATS = [format for format in FORMATS if format != FIRST_FORMAT]

log = logging.getLogger("ludocore")


class DeadlineEnforcer:
    def __init__(self, application: LibraryApplication) -> None:
        self._application, self._index = application, MatchIndex(application)
        self._may_have_clock = lru_cache(100_000)(self._mentions_clock)
        self._near: dict[str, int] = {}
        """The time at which to look at each match again."""
        self._first_distant: float = 0
        """No deadline that is missing from `_near` comes before this time."""
        self._lock, self._closed = threading.Lock(), threading.Event()
        # The index has a thread of its own, because catching it up can take long.
        self._threads = [
            threading.Thread(target=target, name="ludocore-deadlines", daemon=True)
            for target in (self._enforce, self._look_ahead)
        ]
        for thread in self._threads:
            thread.start()

    def notice(self, match_id: str) -> None:
        """Note that a match has changed. Without a clock, this costs one read for each match."""
        try:
            if not self._may_have_clock(match_id):
                return
        except StorageError:
            pass  # Looking at the match is retried until the store is back.
        self._plan(match_id, 0)

    def resume(self) -> None:
        """Ask the index again, because any match may have changed."""
        with self._lock:
            self._first_distant = 0

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            thread.join()

    def _mentions_clock(self, match_id: str) -> bool:
        first = self._application.store.select_events(match_id, limit=1)
        return any(b'"clock":' in row.state for row in first)

    def _plan(self, match_id: str, moment: int) -> None:
        with self._lock:
            if moment > now() + HORIZON:
                self._first_distant = min(self._first_distant, moment)
            else:
                self._near[match_id] = min(self._near.get(match_id, moment), moment)

    def _look_ahead(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock:
                if now() + HORIZON // 2 < self._first_distant:
                    continue
                self._first_distant = math.inf
            try:
                near, distant = self._ask_index()
            except Exception as error:
                if not isinstance(error, StorageError):  # The store watcher reports those.
                    log.exception("Finding the matches with clocks failed.")
                self.resume()
                self._closed.wait(1)
                continue
            for match_id in near:
                self._plan(match_id, 0)
            with self._lock:
                self._first_distant = min(self._first_distant, distant or math.inf)

    def _ask_index(self) -> Deadlines:
        # A match with a clock starts in a later format. A library without any is not indexed here,
        # because that would replay all of its matches.
        application = self._application
        topics = (topic_of(game, format) for game in application.game_ids() for format in _FORMATS)
        if not any(application.store.newest(1, topic, ANY_NUMBER) for topic in topics):
            return Deadlines([], None)
        return self._index.deadlines(now() + HORIZON, self._closed)

    def _enforce(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock:
                moment = now()
                due = [match_id for match_id, when in self._near.items() if when <= moment]
                for match_id in due:
                    del self._near[match_id]
            for match_id in due:
                if self._closed.is_set():
                    return
                if (deadline := self._time_out(match_id)) is not None:
                    self._plan(match_id, deadline)

    def _time_out(self, match_id: str) -> int | None:
        """Store any timeouts that are due, and return when to look at the match again."""

        def time_out(commands: Commands) -> int | None:
            commands.time_out()
            return commands.match.deadline

        try:
            return execute(
                self._application, self._application.repository.lease(match_id), time_out
            )
        except MatchDeleted:
            pass
        except Conflict:
            return now()
        except (NotFound, StorageError) as error:
            if isinstance(error, StorageError) and error.code != "damaged":
                return now() + _RETRY
            log.warning("The clock of match %s cannot be enforced: %s", match_id, error)
        except Exception:
            log.exception("The clock of match %s cannot be enforced.", match_id)
        return None
