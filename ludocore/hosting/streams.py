"""The stream of a match's new entries, as one reader may see them."""

import math
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

import msgspec

from ludocore.engine.errors import LudocoreError
from ludocore.engine.matching import whole_number
from ludocore.engine.translation import current_language, language
from ludocore.hosting.queries import log_for
from ludocore.hosting.request import MatchRequest
from ludocore.hosting.service import Service
from ludocore.hosting.stream_hub import Batch, Cursor, News
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.consent import pending_request, request_key
from ludocore.matches.stores.markers import MatchDeleted

HEARTBEAT = 5.0
"""The seconds of silence before a heartbeat, which also detects a reader that has disconnected."""
LOGIN_SECONDS = 300.0
"""How long a login's stream lasts. Only a new request can find out that the user has logged out."""

_PAGE = 200
_NO_REQUEST = b"null"
_UNKNOWN_REQUEST = b""
_DELETED = Batch((News("deleted", b"{}"),))


class Stream:
    """The updates of a match for one reader. The caller must close the stream.

    A stream ends when the match can have no more entries or is deleted, the token is replaced, the
    login must be checked again, the store fails or is restored, or the service closes.
    """

    def __init__(self, request: MatchRequest, after: int = 0, player: str | None = None) -> None:
        request.authenticate()
        self.ended = False
        self._expires = time.monotonic() + (math.inf if request.login is None else LOGIN_SECONDS)
        self._hub, self._bell = request.service.streams, threading.Event()
        read = partial(_next_batches, request.service, request.id)
        # Subscribe before the first read, so that no change after that read is missed.
        self._mailbox = self._hub.subscribe(request.id, read, self._bell.set)
        try:
            self._mailbox.batch = first = _first_batch(request, after, player)
        except BaseException:
            self.close()
            raise
        self.spent = first == Batch()
        """Whether the match has ended for good and the reader already has every entry."""

    def take(self) -> tuple[News, ...]:
        """Return the news that has arrived, without waiting. Check `ended` afterwards."""
        batch = self._hub.take(self._mailbox)
        self.ended |= self._hub.closed.is_set() or bool(batch and not batch.cursor)
        self.ended |= time.monotonic() >= self._expires
        return batch.news if batch else ()

    def wait(self) -> None:
        """Block until there is something to take, or it is time for a heartbeat."""
        self._bell.wait(HEARTBEAT)
        self._bell.clear()

    def notify(self, callback: Callable[[], None]) -> None:
        """Instead of `wait`, have another thread call `callback` when there is news to take."""
        self._mailbox.notify = callback

    def close(self) -> None:
        self._hub.unsubscribe(self._mailbox)


def _first_batch(request: MatchRequest, after: int, player: str | None) -> Batch:
    with request.lease as match:
        cursor = Cursor(request.token, request.login, player, after, current_language())
        if _may_have_seen_request(request, match, after):
            cursor = cursor._replace(request=_UNKNOWN_REQUEST)
        return _next_batch(request, match, cursor)


def _may_have_seen_request(request: MatchRequest, match: MatchAggregate, after: int) -> bool:
    """Return whether a client that resumes may still be showing an old request for consent.

    The end of a request is sent right after the first entry that follows the request. So the client
    can only have missed the end of a request made at its last version or at the version before.
    """
    # Once a match has ended, a reader must get no more news, or it would reconnect for ever.
    if after > match.version or (after == match.version and _is_final(match)):
        return False
    versions = range(max(after - 1, 1), after + 1)
    return any(request.store.note(request_key(match.id, version)) for version in versions)


def _next_batches(
    service: Service, match_id: str, cursors: Collection[Cursor]
) -> dict[Cursor, Batch]:
    batches = {}
    with suppress(MatchDeleted), service.application.repository.lease(match_id) as match:
        for cursor in cursors:
            request = MatchRequest(service, match_id, cursor.token, cursor.login)
            with suppress(LudocoreError), language(cursor.language):
                batches[cursor] = _next_batch(request, match, cursor)
    # A deletion may also come after the match was loaded, and then makes the tokens invalid.
    if len(batches) < len(cursors) and service.application.store.marker(match_id):
        return dict.fromkeys(cursors, _DELETED)
    return batches  # Any other stream ends, and its client gets the error when it reconnects.


def _next_batch(request: MatchRequest, match: MatchAggregate, cursor: Cursor) -> Batch:
    # Authenticate after the match is loaded, so that a replaced token never gets a later entry.
    seats, requester = request.authenticate()
    if cursor.head is not None and cursor.head != _hash_at(match, cursor.version):
        return Batch((News("restored", msgspec.json.encode({"version": match.version})),))
    whole_number(cursor.version, "The last event's id", 0, match.version)
    entries = log_for(requester, match, cursor.player, cursor.version, _PAGE)
    news = [News("entry", msgspec.json.encode(entry), entry["version"]) for entry in entries]
    told = cursor.request
    if entries and told != _NO_REQUEST:  # Any new entry cancels the pending request.
        news.insert(1, News("pending_undo", told := _NO_REQUEST))
    version = cursor.version + len(entries)
    more = version < match.version
    pending = _NO_REQUEST if more else msgspec.json.encode(pending_request(request.store, match))
    if pending != told:
        news.append(News("pending_undo", pending))
    bots = msgspec.json.encode(seats.bots)
    if cursor.bots not in (None, bots):
        news.append(News("bots", bots))
    if _is_final(match) and not more:
        return Batch(tuple(news))
    head = _hash_at(match, version)
    cursor = cursor._replace(version=version, head=head, request=pending, bots=bots)
    return Batch(tuple(news), cursor, more)


def _hash_at(match: MatchAggregate, version: int) -> bytes | None:
    return match.entries[version - 1].hash if version <= match.version else None


def _is_final(match: MatchAggregate) -> bool:
    return bool(match.referee.state.result) and match.started.undo != "free"
