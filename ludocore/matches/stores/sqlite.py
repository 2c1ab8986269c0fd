"""The store in a SQLite file."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import (
    ConnectionPoolClosedError,
    IntegrityError,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from ludocore.engine.errors import StorageError
from ludocore.matches.stores.sqlite_file import PATIENCE, DatabaseFile
from ludocore.matches.stores.store import Store

_TABLE = "entries"
# Only first entries are in these indexes, so they list matches and cost a move nothing.
_INDEXES = (
    f"CREATE INDEX matches ON {_TABLE} (originator_version) WHERE originator_version = 1",
    f"CREATE INDEX matches_by_game ON {_TABLE} (topic) WHERE originator_version = 1",
)


class _Pool(SQLiteConnectionPool):
    def __init__(self, file: DatabaseFile) -> None:
        super().__init__(db_name="", pool_timeout=PATIENCE)
        self._file = file

    def _create_connection(self) -> SQLiteConnection:
        connection = self._file.connect()
        if self._file.frozen:
            self.pool_size = 0  # Such a connection never notices a change, so none is kept.
        return SQLiteConnection(connection, max_age=None)


class _Datastore(SQLiteDatastore):
    """Connects as `DatabaseFile` says, and words what goes wrong."""

    def __init__(self, file: DatabaseFile) -> None:
        super().__init__("", originator_id_type="text")
        self.pool = _Pool(file)
        self._file = file

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        try:
            # Not `is_writer=commit`: that makes readers queue behind a waiting writer.
            connection = self.pool.get_connection()
            try:
                yield connection
            finally:
                self.pool.put_connection(connection)
        except IntegrityError:
            raise
        except ConnectionPoolClosedError:
            raise StorageError("The library is closed.") from None
        except PersistenceError as error:
            raise self._file.explain(error.__cause__ or error) from error


class SQLiteStore(SQLiteApplicationRecorder, Store):
    """The file is made by the first write, so a refused command leaves nothing behind."""

    def __init__(self, path: Path) -> None:
        self._file = DatabaseFile(path)
        self._writing = threading.Lock()
        super().__init__(_Datastore(self._file), events_table_name=_TABLE)
        # An edit with SQL's text functions turns the bytes into text that may not be UTF-8. That
        # must damage one entry, not fail the query for the whole match.
        self.select_events_statement = self.select_events_statement.replace(
            "*", "originator_id, originator_version, topic, CAST(ifnull(state, '') AS BLOB) state"
        )
        self.notes = notes = SQLiteAggregateRecorder(self.datastore, "notes")
        self._schema = [*self.create_table_statements, *_INDEXES, *notes.create_table_statements]
        self._file.is_ready()

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Any:
        # Threads queue here, fairly, rather than poll SQLite's lock.
        with self._writing:
            if not self._file.is_ready():
                self._file.create(self._schema)
            return super().insert_events(stored_events, **kwargs)

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> Sequence[StoredEvent]:
        return super().select_events(originator_id, **bounds) if self._file.is_ready() else []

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
