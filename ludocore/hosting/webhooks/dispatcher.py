"""Turns new entries and requests for consent into messages in the outbox, and has them sent.

Messages are stored in the same transaction as the progress through the log, and erased only after
the receiver has accepted them. A crash can therefore repeat a message, but cannot lose one.
"""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from eventsourcing.persistence import Notification, StoredEvent

from ludocore.engine.errors import StorageError
from ludocore.hosting.counters import Counters
from ludocore.hosting.webhooks.claim import Claim
from ludocore.hosting.webhooks.delivery import Delivery
from ludocore.hosting.webhooks.endpoint import Endpoint
from ludocore.hosting.webhooks.messages import Message, messages_for_entry, messages_for_request
from ludocore.hosting.webhooks.outbox import outbox_note, read_outbox
from ludocore.matches.application import LibraryApplication
from ludocore.matches.notes.announcements import ANNOUNCEMENTS, announced_entry

POLL = 0.2
MOST_WAITING = 10_000
"""With this many messages in the outbox, further entries wait in the log."""

_PAGE = 200
_RENEWAL = 1.0
"""The seconds between two writes of the claim, and the most that one page of the log may take."""

log = logging.getLogger("ludocore")


class WebhookDispatcher:
    """Every worker has one, which runs until the library is closed. One at a time is active."""

    def __init__(
        self, application: LibraryApplication, endpoint: Endpoint, counters: Counters
    ) -> None:
        self._application, self._store = application, application.store
        self._claim = Claim(self._store)
        self._claim.refresh()
        self._delivery = Delivery(self._store, endpoint, counters)
        self._spent: list[StoredEvent] = []
        """The delivered messages and the handled announcements that are still to be erased."""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="ludocore-webhook", daemon=True)
        self._thread.start()
        application.background.callback(self.close)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._delivery.close()
        with suppress(StorageError):
            self._erase_spent()
            if self._claim.held:
                self._claim.release()

    def _run(self) -> None:
        pause = 0.0
        while not self._closed.wait(pause):
            try:
                pause = 0 if self._step() else POLL
            except StorageError:  # The store watcher reports this.
                pause = _RENEWAL
            except Exception:
                log.exception("Preparing the webhook's messages failed.")
                pause = _RENEWAL

    def _step(self) -> bool:
        """Do one round of work, and return whether more entries are waiting."""
        claim = self._claim
        self._erase_spent()
        claim.erase_old_versions()
        claim.refresh()
        if not claim.held:
            self._delivery.clear()
            if not (
                claim.available and self._has_work() and claim.advance(claim.progress.position)
            ):
                return False
            self._delivery.add(read_outbox(self._store), claim.lapses_at)
        waiting = len(self._delivery)
        if waiting and time.monotonic() - claim.changed_at >= _RENEWAL:
            self._enqueue(claim.progress.position, [])
        return claim.held and waiting < MOST_WAITING and self._read_on()

    def _has_work(self) -> bool:
        store = self._store
        return bool(
            (store.max_notification_id() or 0) > self._claim.progress.position
            or store.notes_starting(ANNOUNCEMENTS)
            or read_outbox(store)
        )

    def _read_on(self) -> bool:
        """Put the next page of the log in the outbox, and return whether there is more.

        A request for consent belongs between the entry at which it was made and the next one. It
        is known to be in order if that next entry is in the page, or if the request was stored
        before the log was read to its end.
        """
        store, position = self._store, self._claim.progress.position
        earlier = store.notes_starting(ANNOUNCEMENTS)
        page = store.select_notifications(position, _PAGE, inclusive_of_start=False)
        announcements = store.notes_starting(ANNOUNCEMENTS) if page else earlier
        announcements.sort(key=lambda note: (announced_entry(note), note.originator_version))
        messages: list[Message] = []
        handled: list[StoredEvent] = []

        def handle(notes: Sequence[StoredEvent]) -> None:
            for note in notes:
                messages.extend(messages_for_request(self._application, note))
                announcements.remove(note)
                handled.append(note)

        more, stop_at = len(page) == _PAGE, time.monotonic() + _RENEWAL
        for row in page:
            handle([note for note in announcements if _precedes(note, row)])
            messages += messages_for_entry(self._application, row)
            position = row.id
            if self._closed.is_set() or time.monotonic() > stop_at:
                more = True
                break
        if not more:
            handle([note for note in announcements if note in earlier])
        if (page or handled) and self._enqueue(position, messages):
            self._spent += handled
        return more

    def _enqueue(self, position: int, messages: Sequence[Message]) -> bool:
        claim = self._claim
        notes = [
            outbox_note(message.match_id, message.id, number, message.body)
            for number, message in enumerate(messages, claim.progress.messages + 1)
        ]
        if claim.advance(position, notes):
            self._delivery.add(notes, claim.lapses_at)
        return claim.held

    def _erase_spent(self) -> None:
        self._spent += self._delivery.take_finished()
        if self._spent:
            self._store.erase_notes(*(str(note.originator_id) for note in self._spent))
            self._spent = []


def _precedes(announcement: StoredEvent, row: Notification) -> bool:
    match_id, version = announced_entry(announcement)
    return match_id == row.originator_id and version < row.originator_version
