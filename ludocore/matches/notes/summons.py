"""The notes that tell every running server that a bot has taken a seat.

Servers follow the notification log, in which notes do not appear. So they also poll for these few
notes, and erase each one a little later.
"""

import secrets
import time
from collections.abc import Callable

from eventsourcing.persistence import StoredEvent

from ludocore.matches.stores.store import Store

_PREFIX = "summons/"
_KEPT = 5.0
"""The seconds for which a note is kept, so that every worker has time to see it."""
_MOST_AT_ONCE = 200


def summon_bots(match_id: str) -> StoredEvent:
    """Return a note to store with any change that gives a seat to a bot. It never conflicts."""
    return StoredEvent(f"{_PREFIX}{match_id}/n{secrets.token_hex(6)}", 1, "summons/1", b"")


class Summonses:
    """One process's reader of the notes. It calls `answer` with the match's id of each new one."""

    def __init__(self, store: Store, answer: Callable[[str], None]) -> None:
        self._store, self._answer = store, answer
        self._answered: dict[str, float] = {}

    def poll(self) -> None:
        """Answer the new notes and erase the old ones. If an answer raises, it is tried again."""
        keys = [str(note.originator_id) for note in self._store.notes_starting(_PREFIX)]
        self._answered = {key: self._answered[key] for key in keys if key in self._answered}
        for key in [key for key in keys if key not in self._answered][:_MOST_AT_ONCE]:
            self._answer(key.split("/")[1])
            self._answered[key] = time.monotonic()
        if old := [key for key, at in self._answered.items() if time.monotonic() - at > _KEPT]:
            for key in old:  # A restored backup may have undone the first answer.
                self._answer(key.split("/")[1])
            self._store.erase_notes(*old)
