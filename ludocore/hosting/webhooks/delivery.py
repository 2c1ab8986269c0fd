"""Delivers the outbox: one message of a match at a time, with retries that grow further apart."""

import heapq
import logging
import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import StorageError
from ludocore.hosting.counters import DELIVERED, UNDELIVERED, Counters
from ludocore.hosting.webhooks.endpoint import DeliveryFailed, Endpoint
from ludocore.hosting.webhooks.outbox import match_id_of, message_id_of
from ludocore.matches.stores.store import Store

SENDERS = 4
FIRST_RETRY, LONGEST_RETRY = 0.5, 60.0

_REST = 0.2
"""The seconds that a sender rests after a failure, so that a large backlog is retried gently."""
_LAST_CHANCE = 0.25
"""The seconds that `close` waits for responses. A message without one is sent again later."""
_WARNING_INTERVAL = 60.0

log = logging.getLogger("ludocore")


@dataclass(order=True)
class _Queue:
    """The waiting messages of one match."""

    due: float
    match_id: str
    pause: float = 0.0
    notes: deque[StoredEvent] = field(default_factory=deque, compare=False)


class Delivery:
    """Sends in daemon threads, so that no receiver can keep the process from ending."""

    def __init__(self, store: Store, endpoint: Endpoint, counters: Counters) -> None:
        self._store, self._endpoint, self._counters = store, endpoint, counters
        self._queues: dict[str, _Queue] = {}
        self._ready: list[_Queue] = []
        """A heap of the queues that no sender is working on."""
        self._finished: list[StoredEvent] = []
        self._allowed_until = self._quiet_until = 0.0
        self._changed, self._closed = threading.Condition(), threading.Event()
        self._senders = [
            threading.Thread(target=self._run, name="ludocore-webhook-sender", daemon=True)
            for _ in range(SENDERS)
        ]
        for sender in self._senders:
            sender.start()

    def __len__(self) -> int:
        """The number of messages that have not been delivered yet."""
        with self._changed:
            return sum(len(queue.notes) for queue in self._queues.values())

    def add(self, notes: Iterable[StoredEvent], allowed_until: float) -> None:
        """Queue messages, and allow any message to be sent until a monotonic time."""
        with self._changed:
            for note in notes:
                if (match_id := match_id_of(note)) not in self._queues:
                    self._queues[match_id] = _Queue(time.monotonic(), match_id)
                    heapq.heappush(self._ready, self._queues[match_id])
                self._queues[match_id].notes.append(note)
            self._allowed_until = allowed_until
            self._changed.notify_all()

    def clear(self) -> None:
        """Forget the queued messages, because another process has taken over."""
        with self._changed:
            self._queues, self._ready = {}, []

    def take_finished(self) -> list[StoredEvent]:
        """Return the messages that have been delivered since the last call."""
        with self._changed:
            finished, self._finished = self._finished, []
        return finished

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        deadline = time.monotonic() + _LAST_CHANCE
        for sender in self._senders:
            sender.join(max(0, deadline - time.monotonic()))

    def _run(self) -> None:
        while queue := self._next_queue():
            done = self._send(queue.notes[0])
            self._reschedule(queue, done)
            if not done:
                self._closed.wait(_REST)

    def _next_queue(self) -> _Queue | None:
        with self._changed:
            while not self._closed.is_set():
                now = time.monotonic()
                if not self._ready or now >= self._allowed_until:
                    self._changed.wait()
                elif self._ready[0].due > now:
                    self._changed.wait(self._ready[0].due - now)
                else:
                    return heapq.heappop(self._ready)
        return None

    def _send(self, note: StoredEvent) -> bool:
        """Return whether the message needs no further attempt."""
        try:
            if self._store.marker(match_id_of(note)) is None:  # The match has not been deleted.
                self._endpoint.post(message_id_of(note), note.state)
                self._counters.add(DELIVERED)
            return True
        except DeliveryFailed as failure:
            self._counters.add(UNDELIVERED)
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + _WARNING_INTERVAL
                log.warning("A webhook message failed and will be sent again: %s.", failure)
        except StorageError:
            pass  # The store watcher reports this.
        except Exception:
            log.exception("Sending a webhook message failed.")
        return False

    def _reschedule(self, queue: _Queue, done: bool) -> None:
        with self._changed:
            if done:
                self._finished.append(queue.notes.popleft())
            if self._queues.get(queue.match_id) is not queue:
                return
            if not queue.notes:
                del self._queues[queue.match_id]
                return
            queue.pause = 0 if done else min(2 * queue.pause or FIRST_RETRY, LONGEST_RETRY)
            queue.due = time.monotonic() + queue.pause
            heapq.heappush(self._ready, queue)
            self._changed.notify_all()
