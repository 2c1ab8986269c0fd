"""The notes that tell every running server that a bot has taken a seat.

Servers follow the notification log, in which notes do not appear. So they also poll for these few
notes, and erase each one once they have recorded that its match has bots.
"""

import secrets

from eventsourcing.persistence import StoredEvent

from ludocore.matches.stores.store import Store

_PREFIX = "summons/"


def summon_bots(match_id: str) -> StoredEvent:
    """Return a note to store with any change that gives a seat to a bot. It never conflicts."""
    return StoredEvent(f"{_PREFIX}{match_id}/n{secrets.token_hex(6)}", 1, "summons/1", b"")


def read_summonses(store: Store) -> list[tuple[str, StoredEvent]]:
    """Return each waiting note, with the id of its match."""
    return [(str(note.originator_id).split("/")[1], note) for note in store.notes_starting(_PREFIX)]
