"""Polls the store for new entries, whichever process stored them."""

import logging
import threading
import time
from collections.abc import Callable

from ludocore.engine.errors import StorageError
from ludocore.matches.application import LibraryApplication
from ludocore.matches.projections.cursor import LogCursor, LogRestored

POLL = 0.1
"""The seconds between two polls of the store."""

_SETTLING = 1.0
"""The seconds to wait before calling `lost_track`, since a dump is restored table by table."""

log = logging.getLogger("ludocore")


class StoreWatcher:
    """One thread follows the store for all of a process's streams, bots and clocks."""

    def __init__(self, application: LibraryApplication) -> None:
        self._application, self._closed = application, threading.Event()
        self._cursor = self._cursor_at_the_end()
        self._thread = threading.Thread(target=self._follow, name="ludocore-watcher", daemon=True)

    def start(self, stored: Callable[[str], None], lost_track: Callable[[], None]) -> None:
        """Start following the store.

        Args:
            stored: Called with the id of each match that has changed.
            lost_track: Called when any match may have changed without a call to `stored`, because
                the store was restored from a backup, or was unreachable and may have been restored.
        """
        self._stored, self._lost_track = stored, lost_track
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _follow(self) -> None:
        failing, lost_at = False, None
        while not self._closed.wait(POLL):
            try:
                if not self._catch_up() or failing:
                    lost_at = time.monotonic()
                failing = False
                if lost_at is not None and time.monotonic() - lost_at >= _SETTLING:
                    self._lost_track()
                    lost_at = None
            except StorageError as error:
                if not failing:
                    log.warning("%s", error)
                failing = True
            except Exception:
                log.exception("Following the store failed.")

    def _catch_up(self) -> bool:
        """Report the new entries. Return False if a restore has removed the last entry seen."""
        try:
            while page := self._cursor.next_page():
                for match_id in dict.fromkeys(str(row.originator_id) for row in page):
                    self._stored(match_id)
        except LogRestored:
            self._cursor = self._cursor_at_the_end()
            return False
        return True

    def _cursor_at_the_end(self) -> LogCursor:
        last = self._application.store.max_notification_id() or 0
        cursor = LogCursor(self._application.notification_log, max(last - 1, 0))
        cursor.next_page()  # The cursor detects a restore by missing the last entry that it read.
        return cursor
