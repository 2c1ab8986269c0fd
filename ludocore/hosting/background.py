"""Starts, connects and stops the work that a server does without being asked."""

from collections.abc import Callable

from ludocore.hosting.bot_scheduler import BotScheduler
from ludocore.hosting.counters import Counters
from ludocore.hosting.store_watcher import StoreWatcher
from ludocore.matches.application import LibraryApplication


class BackgroundWork:
    """Follows the store, moves the bots and enforces the clocks, until it is closed.

    `wake_streams` is called with the id of each match that has changed.
    """

    def __init__(
        self,
        application: LibraryApplication,
        wake_streams: Callable[[str], None],
        counters: Counters,
    ) -> None:
        self._wake_streams = wake_streams
        self._watcher = StoreWatcher(application)
        self.bots = BotScheduler(application, wake_streams)
        self._watcher.start(self._stored, self.bots.resume)

    def changed(self, match_id: str) -> None:
        """React at once to a change that this process has stored."""
        self._wake_streams(match_id)
        self.bots.consider(match_id, 0, 0)

    def close(self) -> None:
        self._watcher.close()
        self.bots.close()

    def _stored(self, match_id: str, version: int) -> None:
        self._wake_streams(match_id)
        self.bots.notice(match_id, version)
