"""The store in a SQLite file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder

from ludocore.matches.stores.sqlite_connections import Datastore
from ludocore.matches.stores.sqlite_file import DatabaseFile
from ludocore.matches.stores.store import Store

_TABLE = "entries"
# Only first entries are in these indexes, so they list matches and cost a move nothing.
_INDEXES = (
    f"CREATE INDEX matches ON {_TABLE} (originator_version) WHERE originator_version = 1",
    f"CREATE INDEX matches_by_game ON {_TABLE} (topic) WHERE originator_version = 1",
)
# An edit with SQL's text functions turns the bytes into text that may not be UTF-8. That must
# damage one entry, not fail the query for the whole match.
_COLUMNS = "originator_id, originator_version, topic, CAST(ifnull(state, '') AS BLOB) AS state"
_LATEST_NOTE = (
    "SELECT * FROM notes WHERE originator_id = :key ORDER BY originator_version DESC LIMIT 1"
)


class SQLiteStore(SQLiteApplicationRecorder, Store):
    """The file is made by the first write, so a refused command leaves nothing behind."""

    def __init__(self, path: Path) -> None:
        self._file = DatabaseFile(path)
        self._datastore = Datastore(self._file)
        super().__init__(self._datastore, events_table_name=_TABLE)
        self.select_events_statement = self.select_events_statement.replace("*", _COLUMNS)
        self.notes = self._notes = notes = SQLiteAggregateRecorder(self.datastore, "notes")
        self._schema = [*self.create_table_statements, *_INDEXES, *notes.create_table_statements]
        self._file.is_ready()

    def insert_events(
        self, stored_events: Sequence[StoredEvent], notes: Sequence[StoredEvent] = (), **kwargs: Any
    ) -> Sequence[int] | None:
        if not self._file.is_ready():
            self._file.create(self._schema)
        # Each statement under the lock is one more wait for the interpreter, in a busy server.
        datastore, alone = self._datastore, len(stored_events) + len(notes) == 1
        with datastore.single_write() if alone else datastore.transaction(commit=True) as cursor:
            if notes:
                self._notes._insert_events(cursor, notes)
            return self._insert_events(cursor, stored_events)

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> Sequence[StoredEvent]:
        return super().select_events(originator_id, **bounds) if self._file.is_ready() else []

    def note(self, key: str) -> StoredEvent | None:
        rows = self._select(_LATEST_NOTE, key=key)
        return StoredEvent(*rows[0]) if rows else None

    def odd_notes(self, prefix: str) -> list[str]:
        query = (
            "SELECT originator_id FROM notes WHERE originator_id >= :low "
            "AND originator_id < :low || '~' GROUP BY originator_id HAVING count(*) % 2"
        )
        return [row[0] for row in self._select(query, low=prefix)]

    def max_notification_id(self) -> int:
        return super().max_notification_id() if self._file.is_ready() else 0

    def changes(self, after: int, limit: int) -> list[tuple[int, str, int]]:
        query = (
            f"SELECT rowid, originator_id, originator_version FROM {_TABLE} "
            "WHERE rowid > :after ORDER BY rowid LIMIT :limit"
        )
        return [tuple(row) for row in self._select(query, after=after, limit=limit)]

    def newest(self, limit: int, topic: str | None, after: str | None) -> list[tuple[str, str]]:
        first = f"FROM {_TABLE} WHERE originator_version = 1"
        query = f"SELECT originator_id, topic {first}"
        if topic is not None:
            query += " AND topic = :topic"
        if after is not None:
            query += f" AND rowid < (SELECT rowid {first} AND originator_id = :after)"
        query += " ORDER BY rowid DESC LIMIT :limit"
        rows = self._select(query, limit=limit, topic=topic, after=after)
        return [(row[0], row[1]) for row in rows]

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        query = (
            f"SELECT DISTINCT originator_id FROM {_TABLE} WHERE originator_id >= :low "
            "AND originator_id < :low || '~' ORDER BY originator_id LIMIT :limit"
        )
        return [row[0] for row in self._select(query, low=prefix, limit=limit)]

    def close(self) -> None:
        self.datastore.close()

    def _select(self, query: str, **parameters: object) -> Any:
        if not self._file.is_ready():
            return []
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, parameters)
            return cursor.fetchall()
