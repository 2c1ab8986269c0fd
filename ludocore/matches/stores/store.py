"""What a library asks of a store: an eventsourcing recorder that can also list its matches."""

from abc import abstractmethod

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder


class Store(ApplicationRecorder):
    notes: AggregateRecorder
    """What is kept beside the matches, outside their chains: it enters no version or export."""

    @abstractmethod
    def newest(self, limit: int, topic: str | None, after: str | None) -> list[tuple[str, str]]:
        """The id and topic of some matches, newest first, from those older than match `after`."""

    @abstractmethod
    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        """The ids that start with `prefix`, sorted."""

    def close(self) -> None:
        """Let go of any connections."""
