"""Starts, connects and stops the work that a server does without being asked."""

from collections.abc import Callable, Sequence

from ludocore.hosting.bot_scheduler import BotScheduler
from ludocore.hosting.counters import ENTRIES, TIMEOUTS, Counters
from ludocore.hosting.deadlines import DeadlineEnforcer
from ludocore.hosting.store_watcher import StoreWatcher
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.entries import Entry, TimedOut


class BackgroundWork:
    """Follows the store, moves bots and enforces clocks, until closed.

    `wake_streams` is called with the id of each match that has changed.
    """

    def __init__(
        self,
        application: LibraryApplication,
        wake_streams: Callable[[str], None],
        counters: Counters,
    ) -> None:
        self._application, self._wake_streams, self._counters = application, wake_streams, counters
        # The watcher takes its place in the log first, so that no change falls between the others'
        # first look at the store and the first change that they are told about.
        self._watcher = StoreWatcher(application)
        self.bots = BotScheduler(application, wake_streams)
        self._deadlines = DeadlineEnforcer(application)
        application.on_save.append(self._saved)
        self._watcher.start(self._stored, self._resume)

    def changed(self, match_id: str) -> None:
        """React at once to a change that this process has stored, even if it added no entry."""
        self._wake_streams(match_id)
        self.bots.consider(match_id)

    def close(self) -> None:
        self._watcher.close()
        self._deadlines.close()
        self.bots.close()
        if self._saved in self._application.on_save:
            self._application.on_save.remove(self._saved)

    def _saved(self, entries: Sequence[Entry]) -> None:
        if entries:
            self._counters.add(ENTRIES, len(entries))
            if timeouts := sum(isinstance(entry.body, TimedOut) for entry in entries):
                self._counters.add(TIMEOUTS, timeouts)
            self.bots.consider(entries[0].originator_id)

    def _stored(self, match_id: str) -> None:
        self._wake_streams(match_id)
        self.bots.notice(match_id)
        self._deadlines.notice(match_id)

    def _resume(self) -> None:
        self._deadlines.resume()
        self.bots.resume()
