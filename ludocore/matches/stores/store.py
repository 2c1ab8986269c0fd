"""What a library asks of a store: an eventsourcing recorder that also lists and keeps notes."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder, StoredEvent


class Store(ApplicationRecorder):
    notes: AggregateRecorder
    """What is kept beside the matches, outside their chains: it enters no version or export."""

    @abstractmethod
    def insert_events(
        self, stored_events: Sequence[StoredEvent], notes: Sequence[StoredEvent] = (), **kwargs: Any
    ) -> Sequence[int] | None:
        """Store entries and notes in one transaction; `IntegrityError` if a place is taken."""

    def note(self, key: str) -> StoredEvent | None:
        """The latest note under a key."""
        return next(iter(self.notes.select_events(key, desc=True, limit=1)), None)

    @abstractmethod
    def odd_notes(self, prefix: str) -> list[str]:
        """The keys that start with `prefix` and hold an odd number of notes."""

    @abstractmethod
    def changes(self, after: int, limit: int) -> list[tuple[int, str, int]]:
        """The notification id, match and version of the entries stored after an id, with no gap."""

    @abstractmethod
    def newest(self, limit: int, topic: str | None, after: str | None) -> list[tuple[str, str]]:
        """The id and topic of some matches, newest first, from those older than match `after`."""

    @abstractmethod
    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        """The ids that start with `prefix`, sorted."""

    def close(self) -> None:
        """Let go of any connections."""
