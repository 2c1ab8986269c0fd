"""The store in a PostgreSQL database, which several servers may share."""

from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder
from psycopg.sql import SQL

from ludocore.matches.stores.postgres_connections import SCHEMA, Datastore
from ludocore.matches.stores.store import Store

_ENTRIES, _NOTES = f"{SCHEMA}.entries", f"{SCHEMA}.notes"
_FIRST = f"FROM {_ENTRIES} WHERE originator_version = 1"
_INDEXES = (
    # Only first entries are in these three, so they list matches and cost a move nothing.
    f"CREATE INDEX matches ON {_ENTRIES} (notification_id) WHERE originator_version = 1",
    f"CREATE INDEX matches_by_game ON {_ENTRIES} (topic, notification_id) "
    "WHERE originator_version = 1",
    f'CREATE INDEX matches_by_id ON {_ENTRIES} (originator_id COLLATE "C") '
    "WHERE originator_version = 1",
    # Keys are looked up by their start, which needs them in the order of their bytes.
    f'ALTER TABLE {_NOTES} ALTER originator_id TYPE text COLLATE "C"',
)
_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'LUDO')})"
_ROWS = "unnest(%s::text[], %s::bigint[], %s::text[], %b::bytea[])"
# Writers take turns, so that notification ids are committed in order. The stock recorder locks the
# table across several round trips, and so for as long as a busy Python process makes it wait.
_INSERT = (
    f"WITH turn AS MATERIALIZED ({_LOCK}), "
    f"noted AS (INSERT INTO {_NOTES} SELECT note.* FROM turn, {_ROWS} AS note) "
    f"INSERT INTO {_ENTRIES} SELECT entry.* FROM turn, {_ROWS} AS entry"
)


class _Notes(PostgresAggregateRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.datastore.get_connection() as connection:
            connection.execute(_INSERT, (*_columns(stored_events), *_columns(())))


class PostgresStore(PostgresApplicationRecorder, Store):
    """Its tables are in a schema of their own, which is made when the database is first opened."""

    def __init__(self, url: str) -> None:
        super().__init__(Datastore(url), events_table_name="entries")
        # A row that somebody has emptied must damage one entry, not fail the whole match.
        self.select_events_statement = SQL(
            "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state "
            "FROM {} WHERE originator_id = %s"
        ).format(SQL(_ENTRIES))
        self.notes = notes = _Notes(self.datastore, events_table_name="notes")
        tables = [*self.sql_create_statements, *notes.sql_create_statements]
        try:
            self._prepare([statement.as_string() for statement in tables])
        except BaseException:
            self.close()
            raise

    def insert_events(
        self, stored_events: Sequence[StoredEvent], notes: Sequence[StoredEvent] = (), **kwargs: Any
    ) -> None:
        with self.datastore.get_connection() as connection:
            connection.execute(_INSERT, (*_columns(notes), *_columns(stored_events)), prepare=True)

    def odd_notes(self, prefix: str) -> list[str]:
        query = (
            f"SELECT originator_id FROM {_NOTES} WHERE originator_id >= %s AND originator_id < %s "
            "GROUP BY originator_id HAVING mod(count(*), 2) = 1"
        )
        return [row[0] for row in self._select(query, prefix, f"{prefix}~")]

    def changes(self, after: int, limit: int) -> list[tuple[int, str, int]]:
        query = (
            f"SELECT notification_id, originator_id, originator_version FROM {_ENTRIES} "
            "WHERE notification_id > %s ORDER BY notification_id LIMIT %s"
        )
        return self._select(query, after, limit)

    def newest(self, limit: int, topic: str | None, after: str | None) -> list[tuple[str, str]]:
        query = f"SELECT originator_id, topic {_FIRST}"
        if topic is not None:
            query += " AND topic = %s"
        if after is not None:
            query += f" AND notification_id < (SELECT notification_id {_FIRST}"
            query += " AND originator_id = %s)"
        given = [value for value in (topic, after) if value is not None]
        return self._select(f"{query} ORDER BY notification_id DESC LIMIT %s", *given, limit)

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        name = 'originator_id COLLATE "C"'
        query = f"SELECT {name} {_FIRST} AND {name} >= %s AND {name} < %s ORDER BY 1 LIMIT %s"
        return [row[0] for row in self._select(query, prefix, f"{prefix}~", limit)]

    def close(self) -> None:
        self.datastore.close()

    def _prepare(self, stock: list[str]) -> None:
        """Make our tables, unless they are there or another process is quicker."""
        # Not `to_regclass`: after waiting for the lock, it would still answer from its cache.
        made = f"SELECT 1 FROM pg_tables WHERE schemaname = '{SCHEMA}' AND tablename = 'entries'"
        if self._select(made):
            return
        tables = [s for s in stock if s.startswith(("CREATE TABLE", "CREATE UNIQUE INDEX"))]
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(_LOCK)
            if cursor.execute(made).fetchone():
                return
            # Even with IF NOT EXISTS, this takes a right that the schema's owner may lack.
            if not cursor.execute(
                "SELECT 1 FROM pg_namespace WHERE nspname = %s", [SCHEMA]
            ).rowcount:
                cursor.execute(f"CREATE SCHEMA {SCHEMA}")
            for statement in (*tables, *_INDEXES):
                cursor.execute(statement)

    def _select(self, query: str, *parameters: object) -> list[Any]:
        with self.datastore.get_connection() as connection:
            return [tuple(row.values()) for row in connection.execute(query, parameters)]


def _columns(rows: Sequence[StoredEvent]) -> tuple[list[Any], ...]:
    return (
        [row.originator_id for row in rows],
        [row.originator_version for row in rows],
        [row.topic for row in rows],
        [row.state for row in rows],
    )
