"""Decides which one of the processes on a library sends its messages, and how far they have got.

The progress is a note, and each write has the next version, so only one of two writers succeeds.
The last writer holds the claim, and writes regularly for as long as it has messages to send. Other
processes time its silence on their own clocks, so machines need not agree on the time.
"""

import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.notes.announcements import WEBHOOK_PROGRESS
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

LAPSE = 5.0
"""The seconds without a write after which another process may take the claim."""

_TOPIC = "progress/1"
_MOST_VERSIONS = 20

log = logging.getLogger("ludocore")


class Progress(Fixed):
    position: int
    """The last entry in the notification log whose messages have been put in the outbox."""
    messages: int
    """The number of the last message that was put there."""
    holder: str | None


_read = msgspec.json.Decoder(Progress).decode


class Claim:
    """One process's view of the progress. Call `refresh` before anything else."""

    def __init__(self, store: Store) -> None:
        self._store, self._name = store, secrets.token_hex(8)
        self._note: StoredEvent | None = None
        self.progress = Progress(0, 0, None)
        self.changed_at = 0.0
        """The monotonic time at which this process wrote or first saw the current progress."""
        self.held = False
        self._erased_before = 0

    @property
    def lapses_at(self) -> float:
        return self.changed_at + LAPSE

    @property
    def available(self) -> bool:
        return self.progress.holder in (None, self._name) or time.monotonic() >= self.lapses_at

    def refresh(self) -> None:
        """Read the progress. A library that has none begins at the end of its log."""
        note = self._store.note(WEBHOOK_PROGRESS)
        if note is not None and note == self._note:
            return
        self.changed_at, self.held = time.monotonic(), False
        if note is not None:
            try:
                self._note, self.progress = note, decode_note(note, _TOPIC, _read, "")
                return
            except DamagedNote:
                log.warning("The webhook's progress is damaged, so it skips to the newest entry.")
        if not self._write(note, Progress(self._store.max_notification_id() or 0, 0, None)):
            self.refresh()

    def advance(self, position: int, messages: Sequence[StoredEvent] = ()) -> bool:
        """Take or renew the claim, and store messages with it. Returns False if another won."""
        count = self.progress.messages + len(messages)
        self.held = self._write(self._note, Progress(position, count, self._name), messages)
        return self.held

    def release(self) -> None:
        """Let another process take over at once."""
        self._write(self._note, Progress(self.progress.position, self.progress.messages, None))
        self.held = False

    def erase_old_versions(self) -> None:
        """Erase the earlier notes of the progress, once there are enough to be worth a write."""
        version = self._note.originator_version if self._note else 0
        if self.held and abs(version - self._erased_before) >= _MOST_VERSIONS:
            self._store.erase_notes(WEBHOOK_PROGRESS, before=version)
            self._erased_before = version

    def _write(
        self, previous: StoredEvent | None, progress: Progress, messages: Sequence[StoredEvent] = ()
    ) -> bool:
        # Old versions are erased, so the primary key alone would not stop a writer that stalled.
        if self._store.note(WEBHOOK_PROGRESS) != previous:
            return False
        version = previous.originator_version + 1 if previous else 1
        note = StoredEvent(WEBHOOK_PROGRESS, version, _TOPIC, msgspec.json.encode(progress))
        started = time.monotonic()
        with suppress(IntegrityError):
            self._store.insert_events([], [note, *messages])
            self._note, self.progress, self.changed_at = note, progress, started
            return True
        return False
