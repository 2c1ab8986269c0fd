"""Links a hosted match to its one rematch, so that all who ask for a rematch meet in it."""

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ludocore.matches.application import LibraryApplication
from ludocore.matches.creation import NewMatch
from ludocore.matches.notes.seats import Seats

_TOPIC = "rematch/1"


class RematchLink:
    """The note that names a match's rematch, as read when this object was created.

    The note is read only once. So if two requests race, both store a link with the same number,
    and the second write raises a conflict.
    """

    def __init__(self, application: LibraryApplication, match_id: str) -> None:
        self._application, self._key = application, f"{match_id}/rematch"
        self._note = application.store.note(self._key)

    def rematch_id(self) -> str | None:
        """Return the id of the rematch. A rematch that was deleted counts as none."""
        if self._note is None:
            return None
        try:
            rematch_id = msgspec.json.decode(self._note.state, type=str)
        except msgspec.DecodeError:
            return None  # The next rematch replaces the damaged note.
        return rematch_id if rematch_id in self._application.repository else None

    def point_to(self, rematch: NewMatch, seats: Seats) -> tuple[Seats, list[StoredEvent]]:
        """Return the rematch's seats, and the further notes to store with the rematch.

        The rematch accepts the tokens in the first match's `seats`, so nobody needs a new token.
        """
        number = self._note.originator_version + 1 if self._note else 1
        link = StoredEvent(self._key, number, _TOPIC, msgspec.json.encode(rematch.match.id))
        if not seats.version:
            return rematch.seats, [link]
        seats = replace(seats, version=rematch.seats.version + 1, bots=rematch.seats.bots)
        return seats, [link, seats.as_note(rematch.match.id)]
