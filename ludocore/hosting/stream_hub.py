"""Distributes a match's updates to its streams, reading each update once for all of them."""

import logging
import threading
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

from ludocore.engine.errors import LudocoreError
from ludocore.hosting.counters import OPEN_STREAMS, Counters
from ludocore.matches.notes.consent import request_key
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.stores.store import Store

READERS = 8
"""How many matches are read at once, so that a busy match does not hold up the others."""

_PAUSE = 0.02
"""Seconds between two rounds of reading, so that fast moves are sent together."""
_RECHECK = 1.0
"""Seconds between checks for changes that add no entry, such as a token replaced elsewhere."""

log = logging.getLogger("ludocore")


class TooManyStreams(LudocoreError):
    code = "too_many_streams"


class Cursor(NamedTuple):
    """A stream's reader and what has been sent to them. Equal cursors get the same news."""

    token: str | None
    login: str | None
    player: str | None
    version: int
    language: str
    head: bytes | None = None
    """The hash of the entry with that version, once it is known."""
    request: bytes = b"null"
    """The JSON of the pending request for consent, as the reader last saw it."""
    bots: bytes | None = None
    """The JSON of the seats that were handed to bots, or None before the first batch."""


class News(NamedTuple):
    kind: Literal["entry", "pending_undo", "bots", "restored", "deleted"]
    json: bytes
    version: int | None = None


class Batch(NamedTuple):
    news: tuple[News, ...] = ()
    cursor: Cursor | None = None
    """The reader's cursor after this batch, or None if this batch ends the stream."""
    more: bool = False
    """Whether further entries are waiting already."""


Read = Callable[[Collection[Cursor]], Mapping[Cursor, Batch]]


class Mailbox:
    """One stream's subscription. It holds one batch at most, so a slow reader builds no backlog."""

    __slots__ = ("batch", "cursor", "feed", "missed", "notify")

    def __init__(self, feed: "_Feed", notify: Callable[[], None]) -> None:
        self.feed, self.notify = feed, notify
        self.batch: Batch | None = None
        self.cursor: Cursor | None = None
        """This is None from when a batch starts being read until the stream takes that batch."""
        self.missed = False
        """Whether the match changed while this mailbox could not take another batch."""


class _Feed:
    def __init__(self, match_id: str, read: Read) -> None:
        self.match_id, self.read = match_id, read
        self.mailboxes: set[Mailbox] = set()
        self.behind: set[Mailbox] = set()
        self.fingerprint: object = None
        self.reading = False


class StreamHub:
    """The open streams of one process, grouped by match."""

    def __init__(self, store: Store, most_streams: int, counters: Counters) -> None:
        self._counters = counters
        self.closed = threading.Event()
        self._store, self._free_places = store, most_streams
        self._feeds: dict[str, _Feed] = {}
        self._due: set[_Feed] = set()
        self._lock = threading.Lock()
        self._work = threading.Event()
        self._readers = ThreadPoolExecutor(READERS, "ludocore-feed")
        self._threads = [
            threading.Thread(target=target, name="ludocore-feeds", daemon=True)
            for target in (self._dispatch, self._recheck)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def subscribe(self, match_id: str, read: Read, notify: Callable[[], None]) -> Mailbox:
        """Open a mailbox. The caller reads the first batch itself and stores it in `batch`.

        `read` returns the next batch for each cursor. `notify` is called from another thread
        whenever there is something to take, and must not block.
        """
        with self._lock:
            if not self._free_places:
                raise TooManyStreams(
                    "This server has reached its limit of open streams. Poll the log instead."
                )
            self._free_places -= 1
            self._counters.add(OPEN_STREAMS)
            feed = self._feeds.setdefault(match_id, _Feed(match_id, read))
            feed.mailboxes.add(mailbox := Mailbox(feed, notify))
            return mailbox

    def unsubscribe(self, mailbox: Mailbox) -> None:
        feed = mailbox.feed
        with self._lock:
            if mailbox in feed.mailboxes:
                self._free_places += 1
                self._counters.add(OPEN_STREAMS, -1)
                feed.mailboxes.remove(mailbox)
                feed.behind.discard(mailbox)
                if not feed.mailboxes:
                    del self._feeds[feed.match_id]

    def take(self, mailbox: Mailbox) -> Batch | None:
        """Empty a mailbox, and have it refilled if its reader is still behind."""
        with self._lock:
            batch, mailbox.batch = mailbox.batch, None
            if batch and batch.cursor:
                mailbox.cursor = batch.cursor
                if batch.more or mailbox.missed:
                    mailbox.missed = False
                    mailbox.feed.behind.add(mailbox)
                    self._schedule(mailbox.feed)
            return batch

    def wake(self, match_id: str) -> None:
        """Note that a match may have changed."""
        if feed := self._feeds.get(match_id):
            with self._lock:
                self._schedule(feed)

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            mailboxes = [mailbox for feed in self._feeds.values() for mailbox in feed.mailboxes]
        for mailbox in mailboxes:
            mailbox.notify()
        self._work.set()
        for thread in self._threads:
            thread.join()
        self._readers.shutdown(cancel_futures=True)

    def _schedule(self, feed: _Feed) -> None:
        if feed not in self._due:
            self._due.add(feed)
            self._work.set()

    def _dispatch(self) -> None:
        while not self.closed.is_set():
            self._work.wait()
            with self._lock:
                self._work.clear()
                ready = [feed for feed in self._due if not feed.reading]
                self._due.difference_update(ready)
                for feed in ready:
                    feed.reading = True
            for feed in ready:
                self._readers.submit(self._refresh, feed)
            self.closed.wait(_PAUSE)

    def _recheck(self) -> None:
        while not self.closed.wait(_RECHECK):
            for feed in [*self._feeds.values()]:
                if self.closed.is_set():
                    return
                if self._fingerprint(feed) != feed.fingerprint:
                    self.wake(feed.match_id)

    def _fingerprint(self, feed: _Feed) -> object:
        """Return a value that changes whenever streams may have news, without loading the match."""
        store, match_id = self._store, feed.match_id
        try:
            last = store.select_events(match_id, desc=True, limit=1)
            request = last and store.note(request_key(match_id, last[0].originator_version))
            return last, request, read_seats(store, match_id)
        except Exception:
            return object()  # This equals nothing, so the match is read and the error surfaces.

    def _refresh(self, feed: _Feed) -> None:
        # Take the fingerprint first, so that a change during the read is noticed afterwards.
        fingerprint = self._fingerprint(feed)
        with self._lock:
            due: Collection[Mailbox] = feed.behind
            if fingerprint != feed.fingerprint:
                due = feed.mailboxes
            feed.behind, feed.fingerprint = set(), fingerprint
            groups: dict[Cursor, list[Mailbox]] = {}
            for mailbox in due:
                if mailbox.cursor is None:
                    mailbox.missed = True
                else:
                    groups.setdefault(mailbox.cursor, []).append(mailbox)
                    mailbox.cursor = None
        batches = self._read(feed, groups) if groups else {}
        filled: list[Mailbox] = []
        with self._lock:
            for cursor, mailboxes in groups.items():
                batch = batches.get(cursor, Batch())
                if batch == Batch((), cursor):
                    for mailbox in mailboxes:
                        mailbox.cursor = cursor
                else:
                    for mailbox in mailboxes:
                        mailbox.batch = batch
                    filled += mailboxes
            feed.reading = False
            if feed in self._due:
                self._work.set()
        for mailbox in filled:
            mailbox.notify()

    def _read(self, feed: _Feed, cursors: Collection[Cursor]) -> Mapping[Cursor, Batch]:
        """Read the next batches. A failure ends the streams, and clients see it on reconnecting."""
        try:
            return feed.read(cursors)
        except LudocoreError:
            return {}
        except Exception:
            log.exception("Reading match %s for its streams failed.", feed.match_id)
            return {}
