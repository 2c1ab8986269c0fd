"""Noticing new entries, whoever stored them, and waking those who wait for them."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ludocore.engine.errors import LudocoreError, StorageError
from ludocore.matches.stores.store import Store

POLL = 0.1
"""Seconds between looks at the store, for what other processes have stored."""

_PAGE = 1000
_LONGEST_QUEUING = 0.5

log = logging.getLogger("ludocore")


class TooManyStreams(LudocoreError):
    code = "too_many_streams"


class Watcher:
    """One thread follows the store for all of a process's streams and bots."""

    def __init__(self, store: Store, most_streams: int) -> None:
        self.closed = threading.Event()
        self._turnstile = threading.Lock()
        self._store, self._most_streams = store, most_streams
        self._bells: dict[str, list[threading.Event]] = {}
        self._lock = threading.Lock()
        self._position = store.max_notification_id() or 0
        self._thread = threading.Thread(target=self._follow, name="ludocore-watcher", daemon=True)

    def start(self, stored: Callable[[str, int], None]) -> None:
        """From now on, `stored` is told of each match that has changed, with its version."""
        self._stored = stored
        self._thread.start()

    def subscribe(self, match_id: str) -> threading.Event:
        """A bell that is set whenever the match may have changed."""
        with self._lock:
            if self.closed.is_set() or sum(map(len, self._bells.values())) >= self._most_streams:
                raise TooManyStreams("This server takes no more streams now; poll the log instead.")
            bell = threading.Event()
            self._bells.setdefault(match_id, []).append(bell)
            return bell

    def unsubscribe(self, match_id: str, bell: threading.Event) -> None:
        with self._lock:
            if others := [other for other in self._bells.pop(match_id, ()) if other is not bell]:
                self._bells[match_id] = others

    @contextmanager
    def turnstile(self) -> Iterator[None]:
        """Streams read one at a time, so that a move never has a crowd of them to compete with.

        But one that waits for a busy match does not keep the others for long.
        """
        alone = self._turnstile.acquire(timeout=_LONGEST_QUEUING)
        try:
            yield
        finally:
            if alone:
                self._turnstile.release()

    def wake(self, match_id: str) -> None:
        for bell in self._bells.get(match_id, ()):
            bell.set()

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            for match_id in self._bells:
                self.wake(match_id)
        self._thread.join()

    def _follow(self) -> None:
        failing = False
        while not self.closed.wait(POLL):
            try:
                self._catch_up()
                failing = False
            except StorageError as error:
                if not failing:
                    log.warning("%s", error)
                failing = True
            except Exception:
                log.exception("Following the store failed.")

    def _catch_up(self) -> None:
        while changes := self._store.changes(self._position, _PAGE):
            for match_id, version in {name: version for _, name, version in changes}.items():
                self.wake(match_id)
                self._stored(match_id, version)
            self._position = changes[-1][0]
            if len(changes) < _PAGE:
                return
