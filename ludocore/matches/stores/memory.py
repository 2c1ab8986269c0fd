"""The store in memory."""

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import Any
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.popo import POPOAggregateRecorder, POPOApplicationRecorder

from ludocore.matches.stores.store import Store


class MemoryStore(POPOApplicationRecorder, Store):
    def __init__(self) -> None:
        super().__init__()
        self.notes = POPOAggregateRecorder()
        self._rows: dict[str, list[StoredEvent]] = {}

    def _update_table(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Any:
        for row in stored_events:
            self._rows.setdefault(str(row.originator_id), []).append(row)
        return super()._update_table(stored_events, **kwargs)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        # The stock recorder walks the whole match, which makes each move slower than the last.
        with self._database_lock:
            rows = self._rows.get(str(originator_id), [])[gt:lte]
        return (rows[::-1] if desc else rows)[:limit]

    def newest(self, limit: int, topic: str | None, after: str | None) -> list[tuple[str, str]]:
        with self._database_lock:
            ids = iter(reversed(self._rows))
            if after is not None:
                ids = islice(dropwhile(after.__ne__, ids), 1, None)
            matches = ((match_id, self._rows[match_id][0].topic) for match_id in ids)
            return list(islice((match for match in matches if topic in (None, match[1])), limit))

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        with self._database_lock:
            return sorted(name for name in self._rows if name.startswith(prefix))[:limit]
