"""The notes in which a server's workers share the progress and the result of a review or a hint.

Each write has the next number, so only one of two workers can claim the same piece of work. The
notes belong to their match, and are erased with it.
"""

from contextlib import suppress
from typing import Literal

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

_TOPIC = "analysis/1"


class Status(Fixed):
    """How a piece of work stands."""

    stage: Literal["running", "failed", "late", "done"]
    until: int = 0
    """When unfinished work may be claimed again, in milliseconds since 1970."""
    done: int = 0
    total: int = 0
    result: bytes = b""
    """The answer, as JSON."""


_read = msgspec.msgpack.Decoder(Status).decode


class AnalysisNote:
    """The note for one kind of work on one state of a match, which its hash `head` identifies."""

    def __init__(self, store: Store, match_id: str, kind: str, head: bytes) -> None:
        self._store, self._prefix = store, f"{match_id}/{kind}/"
        self.key = f"{self._prefix}{head.hex()}"
        self._number = 0

    def read(self) -> Status | None:
        """Return the latest status. A damaged one counts as none, so the work is done again."""
        note = self._store.note(self.key)
        self._number = note.originator_version if note else 0
        with suppress(DamagedNote):
            return decode_note(note, _TOPIC, _read, "") if note else None
        return None

    def write(self, status: Status) -> bool:
        """Store a status, unless another worker has written since this object read or wrote.

        Raises:
            NotFound: The match has been deleted.
        """
        latest = self._store.note(self.key)  # Old notes are erased, so their numbers are free.
        if (latest.originator_version if latest else 0) != self._number:
            return False
        note = StoredEvent(self.key, self._number + 1, _TOPIC, msgspec.msgpack.encode(status))
        try:
            self._store.insert_events([], [note])
        except IntegrityError:
            return False
        self._number += 1
        return True

    def erase_earlier(self) -> None:
        """Erase the earlier notes of this work."""
        self._store.erase_notes(self.key, before=self._number)

    def erase_other_states(self) -> None:
        """Erase this kind of work on the other states of the match."""
        keys = {str(note.originator_id) for note in self._store.notes_starting(self._prefix)}
        if others := keys - {self.key}:
            self._store.erase_notes(*sorted(others))
