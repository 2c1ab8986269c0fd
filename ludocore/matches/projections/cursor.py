"""A reader's place in the notification log."""

from collections.abc import Sequence
from typing import cast

from eventsourcing.application import LocalNotificationLog
from eventsourcing.persistence import Notification

from ludocore.engine.errors import InvalidInput
from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.stores.index_table import Bookmark
from ludocore.matches.stores.markers import MARKER_TOPIC
from ludocore.matches.stores.store import Store

PAGE = 1000


class LogRestored(InvalidInput):
    """The last notification that was read is no longer in the log, because of a restore."""


class LogCursor:
    """Reads the log page by page, from after a `position`."""

    def __init__(self, log: LocalNotificationLog, position: int) -> None:
        self._log, self._position = log, position
        self._last: Notification | None = None

    def next_page(self) -> Sequence[Notification]:
        """Return the next notifications, or none at the end of the log. Raises `LogRestored`."""
        if self._last:
            page = self.following(self._last, PAGE)
        else:
            page = self._log.select(self._position, PAGE + 1)
            if page and page[0].id == self._position:
                self._last, page = page[0], page[1:]
            page = page[:PAGE]
        self._last = page[-1] if page else self._last
        return page

    def following(self, known: Notification, limit: int) -> Sequence[Notification]:
        """Return the notifications after `known`. Raises `LogRestored`."""
        return read_after(self._log, bookmark_at(known), limit)


def bookmark_at(row: Notification) -> Bookmark:
    return Bookmark(row.id, str(row.originator_id), row.originator_version, row.state[:HASH_SIZE])


def read_after(log: LocalNotificationLog, known: Bookmark, limit: int) -> Sequence[Notification]:
    """Return up to `limit` notifications after a bookmark.

    After a backup is restored, the same positions are used for new entries. To detect this, the
    bookmarked entry is read again. It may be missing only if its match has been deleted since.

    Raises:
        LogRestored: The bookmarked entry is gone or has changed.
    """
    page = log.select(known.position, limit + 1)
    if page and bookmark_at(page[0]) == known:
        return page[1:]
    if not known.position or (page and page[0].id > known.position and _was_deleted(log, known)):
        return page[:limit]
    raise LogRestored(
        f"The entry at position {known.position} is gone from this library's history: "
        "a backup has been restored. Follow the library again from position 0."
    )


def _was_deleted(log: LocalNotificationLog, entry: Bookmark) -> bool:
    last = cast(Store, log.recorder).last_row(entry.match_id)
    return bool(last and last.topic == MARKER_TOPIC and last.originator_version > entry.version)
