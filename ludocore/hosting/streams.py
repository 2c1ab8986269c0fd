"""A match's entries as they come, for one reader."""

import time
from collections.abc import Iterator
from typing import Any, Literal

from ludocore.engine.errors import LudocoreError
from ludocore.engine.words import whole_number
from ludocore.hosting.visit import Visit, log_for
from ludocore.matches.consent import pending_request, request_key
from ludocore.matches.facts import as_json

HEARTBEAT = 5.0
"""Seconds of silence after which a stream shows that it is alive, and finds a reader gone."""

_RECHECK = 1.0
"""Seconds between looks at what makes no entry: a request for consent, or a replaced token."""
_PAUSE = 0.05
"""Seconds between two batches, so that fast moves are sent together."""
_PAGE = 200

News = tuple[Literal["entry", "pending_undo"], Any]


class Stream:
    """Gives batches of news, and an empty one as a heartbeat. It must be closed.

    It ends when nothing can follow, the token is replaced, the store fails or the venue closes.
    """

    def __init__(self, visit: Visit, after: int = 0, player: str | None = None) -> None:
        self._visit, self._player, self._watcher = visit, player, visit.venue.watcher
        self._after = after
        self._pending: dict[str, Any] | None = None
        self._behind, self._final, self._request_notes = True, False, 0
        self._bell = self._watcher.subscribe(visit.id)
        try:
            self._first = self._read()
        except BaseException:
            self.close()
            raise

    @property
    def spent(self) -> bool:
        """Whether the reader has had all that there will ever be."""
        return self._final and not self._first

    def __iter__(self) -> Iterator[list[News]]:
        yield self._first
        sent = time.monotonic()
        while self._behind or not self._final:
            if not self._behind:
                self._watcher.closed.wait(_PAUSE)
                self._bell.wait(_RECHECK)
            self._bell.clear()
            if self._watcher.closed.is_set():
                return
            try:
                with self._watcher.turnstile():
                    news = self._read()
            except LudocoreError:
                return  # The reader comes back, and is then told why.
            if news or time.monotonic() - sent >= HEARTBEAT:
                yield news
                sent = time.monotonic()

    def close(self) -> None:
        self._watcher.unsubscribe(self._visit.id, self._bell)

    def _read(self) -> list[News]:
        visit, store = self._visit, self._visit.store
        # The match is opened only if there is news: idle streams must not crowd its cache.
        note = store.note(request_key(visit.id, self._after)) if not self._behind else None
        notes = note.originator_version if note else 0
        stale = self._behind or notes != self._request_notes
        if not (stale or store.select_events(visit.id, gt=self._after, limit=1)):
            visit.enter()
            return []
        with visit.application.lease(visit.id) as match:
            # After catching up, so that no entry newer than a token's replacement is sent to it.
            _, asker = visit.enter()
            whole_number(self._after, "The last event's id", 0, match.version)
            entries = log_for(asker, match, self._player, self._after, _PAGE)
            self._request_notes = 0 if entries else notes
            self._after += len(entries)
            self._behind = self._after < match.version
            self._final = bool(match.referee.state.result) and match.started.undo != "free"
            pending = None if self._behind else as_json(pending_request(store, match))
        news: list[News] = [("entry", entry) for entry in entries]
        if pending != self._pending:
            news.append(("pending_undo", pending))
            self._pending = pending
        return news
