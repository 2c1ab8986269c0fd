"""The store in a PostgreSQL database, which several servers may share."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from eventsourcing.persistence import IntegrityError, Notification, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder

from ludocore.engine.errors import StorageError
from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.stores.markers import MARKER_TOPIC, Marker
from ludocore.matches.stores.postgres_connections import (
    HAS_KEYS,
    LOCK,
    SCHEMA,
    Datastore,
    Disconnected,
)
from ludocore.matches.stores.postgres_index import (
    BOOKMARK,
    INDEX_SCHEMA,
    LISTING,
    PostgresIndexTable,
)
from ludocore.matches.stores.store import (
    ANY_NUMBER,
    MAYBE_STORED,
    MatchStart,
    Predecessor,
    Store,
    marker_row,
    missing,
    note_prefixes,
    required_entry,
)

_ENTRIES, _NOTES = f"{SCHEMA}.entries", f"{SCHEMA}.notes"
_FIRST = f"FROM {_ENTRIES} WHERE originator_version = 1"
_INDEXES = (
    # Only first entries are in these three, so they list matches and cost a move nothing.
    f"CREATE INDEX matches ON {_ENTRIES} (notification_id) WHERE originator_version = 1",
    f"CREATE INDEX matches_by_game ON {_ENTRIES} (topic, notification_id) "
    "WHERE originator_version = 1",
    f'CREATE INDEX matches_by_id ON {_ENTRIES} (originator_id COLLATE "C") '
    "WHERE originator_version = 1",
    # Notes are looked up by a prefix of their key, which requires the keys to sort bytewise.
    f'ALTER TABLE {_NOTES} ALTER originator_id TYPE text COLLATE "C"',
)
_ROWS = "unnest(%s::text[], %s::bigint[], %s::text[], %b::bytea[])"
# A row whose state is NULL must show up as one damaged entry, instead of failing the whole match.
_STATE = "coalesce(state, '')"
_HAS_PREDECESSOR = (
    f"EXISTS (SELECT FROM {_ENTRIES} WHERE originator_id = %s AND originator_version = %s::bigint "
    f"AND %b::bytea IN ('', substr(state, 1, {HASH_SIZE})))"
)
_NOT_DELETED = (
    f"NOT EXISTS (SELECT FROM {_ENTRIES} WHERE originator_id = %s AND topic = '{MARKER_TOPIC}')"
)
# Writers take turns, so that notification ids are committed in order. Here the lock is held for one
# statement. The recorder in eventsourcing locks the table across several round trips, so a busy
# Python process would hold up every other writer.
# If the predecessor is missing, `turn` has no row, and so nothing is inserted.
_INSERT = (
    f"WITH turn AS MATERIALIZED ({LOCK} WHERE {HAS_KEYS} AND (%s OR {_HAS_PREDECESSOR})), "
    f"noted AS (INSERT INTO {_NOTES} SELECT note.* FROM turn, {_ROWS} AS note), "
    f"entered AS (INSERT INTO {_ENTRIES} SELECT entry.* FROM turn, {_ROWS} AS entry) "
    "SELECT 1 FROM turn"
)
_INSERT_FIRST = _INSERT.replace(_HAS_PREDECESSOR, _NOT_DELETED)
# These are worded so that only one index fits each. With `originator_version = 1` in the first, or
# `topic = %s` in the last, the planner might walk through the index of all matches instead.
_STARTS = "SELECT notification_id, originator_id, topic"
_START_OF = f"{_STARTS} FROM {_ENTRIES} WHERE originator_id = %s AND originator_version <= 1"
_NEWEST = f"{_STARTS} {_FIRST} AND notification_id < %s::bigint ORDER BY 1 DESC LIMIT %s"
NEWEST_OF_GAME = (
    f"{_STARTS} {_FIRST} AND topic >= %s AND (topic, notification_id) < (%s, %s::bigint) "
    "ORDER BY topic DESC, notification_id DESC LIMIT %s"
)
_HISTORY = (
    f"SELECT originator_id, originator_version, topic, {_STATE} AS state, notification_id AS id "
    f"FROM {_ENTRIES} WHERE originator_id = %s ORDER BY originator_version"
)
_IDS_AFTER = (
    f"SELECT DISTINCT originator_id FROM {_ENTRIES} WHERE originator_id > %s ORDER BY 1 LIMIT %s"
)
_ERASE_NOTES = (
    f"DELETE FROM {_NOTES} WHERE originator_id >= %s AND originator_id < %s "
    "AND originator_version < %s::bigint"
)
_FORBIDDEN_SEQUENCE = (
    f"SELECT name FROM pg_get_serial_sequence('{_ENTRIES}', 'notification_id') AS name "
    "WHERE NOT has_sequence_privilege(name, 'USAGE, UPDATE')"
)
# `to_regclass` would not work here: after the wait for a lock, its cache would be stale.
_HAS_TABLE = f"SELECT 1 FROM pg_tables WHERE schemaname = '{SCHEMA}' AND tablename = %s"
_NO_ENTRY = Predecessor("", 0, b"")


class _Table(PostgresAggregateRecorder):
    """A recorder that reads through `Datastore.select`, which retries after a lost connection."""

    datastore: Datastore

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        query = (
            f"SELECT originator_version, topic, {_STATE} FROM {SCHEMA}.{self.events_table_name} "
            "WHERE originator_id = %s"
            + " AND originator_version > %s::bigint" * (gt is not None)
            + " AND originator_version <= %s::bigint" * (lte is not None)
            + " ORDER BY originator_version"
            + " DESC" * desc
            + " LIMIT %s" * (limit is not None)
        )
        bounds = [bound for bound in (gt, lte, limit) if bound is not None]
        rows = self.datastore.select(query, originator_id, *bounds)
        return [StoredEvent(originator_id, *row) for row in rows]


class PostgresStore(_Table, PostgresApplicationRecorder, Store):
    """The tables are in their own schema, which is created when the database is first opened."""

    def __init__(self, url: str) -> None:
        super().__init__(Datastore(url), events_table_name="entries")
        self._select = self.datastore.select
        self._notes = notes = _Table(self.datastore, events_table_name="notes")
        self.index = PostgresIndexTable(self.datastore)
        tables = [*self.sql_create_statements, *notes.sql_create_statements]
        try:
            self._prepare([statement.as_string() for statement in tables])
        except BaseException:
            self.close()
            raise

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        notes: Sequence[StoredEvent] = (),
        after: Predecessor | None = None,
        **kwargs: Any,
    ) -> None:
        required = required_entry(stored_events, notes, after)
        try:
            self._insert(stored_events, notes, required)
        except Disconnected:
            try:
                self._insert_again(stored_events, notes, required)
            except StorageError as error:
                raise StorageError(f"{error} {MAYBE_STORED}") from error

    def check(self) -> None:
        # This write takes no lock and inserts nothing, but needs the same rights as a real one.
        self._select(_INSERT, False, *_NO_ENTRY, *_columns(()), *_columns(()))
        # PostgreSQL checks the right to a sequence only when it inserts a row.
        if rows := self._select(_FORBIDDEN_SEQUENCE):
            raise StorageError(f"The PostgreSQL user lacks USAGE on the sequence {rows[0][0]}.")

    def max_notification_id(self) -> int | None:
        ((last,),) = self._select(f"SELECT max(notification_id) FROM {_ENTRIES}")
        return last  # type: ignore[no-any-return]

    def latest_notes(self, key: str, limit: int | None = None) -> Sequence[StoredEvent]:
        return self._notes.select_events(key, desc=True, limit=limit)

    def odd_notes(self, prefix: str) -> list[str]:
        query = (
            f"SELECT originator_id FROM {_NOTES} WHERE originator_id >= %s AND originator_id < %s "
            "GROUP BY originator_id HAVING mod(count(*), 2) = 1"
        )
        return [row[0] for row in self._select(query, prefix, f"{prefix}~")]

    def notes_starting(self, prefix: str) -> list[StoredEvent]:
        query = (
            f"SELECT originator_id, originator_version, topic, {_STATE} FROM {_NOTES} "
            "WHERE originator_id >= %s AND originator_id < %s"
        )
        return [StoredEvent(*row) for row in self._select(query, prefix, f"{prefix}~")]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        query = (
            f"SELECT originator_id, originator_version, topic, {_STATE}, notification_id "
            f"FROM {_ENTRIES} WHERE notification_id >{'=' * inclusive_of_start} %s"
            + " AND notification_id <= %s" * (stop is not None)
            + " AND topic = ANY(%s)" * bool(topics)
            + " ORDER BY notification_id LIMIT %s"
        )
        bounds = [b for b in (start or 0, stop, list(topics) or None, limit) if b is not None]
        return [Notification(*row) for row in self._select(query, *bounds)]

    def erase_notes(self, *prefixes: str, before: int = ANY_NUMBER) -> None:
        for last_attempt in (False, True):
            try:
                with self.datastore.writing() as cursor:
                    cursor.executemany(_ERASE_NOTES, _ranges(prefixes, before))
                return
            except Disconnected:
                if last_attempt:
                    raise

    def erase_match(self, match_id: str, marker: Marker, version: int | None) -> bool:
        try:
            return self._erase_match(match_id, marker, version)
        except Disconnected as error:
            raise StorageError(f"{error} {MAYBE_STORED}") from error

    def start_of(self, match_id: str) -> MatchStart | None:
        return next((MatchStart(*row) for row in self._select(_START_OF, match_id)), None)

    def newest(self, limit: int, topic: str | None, before: int) -> list[MatchStart]:
        if topic is None:
            rows = self._select(_NEWEST, before, limit, by_index=True)
        else:
            rows = self._select(NEWEST_OF_GAME, topic, topic, before, limit, by_index=True)
        return [MatchStart(*row) for row in rows]

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        name = 'originator_id COLLATE "C"'
        query = f"SELECT {name} {_FIRST} AND {name} >= %s AND {name} < %s ORDER BY 1 LIMIT %s"
        return [row[0] for row in self._select(query, prefix, f"{prefix}~", limit)]

    def ids_after(self, after: str, limit: int) -> list[str]:
        return [row[0] for row in self._select(_IDS_AFTER, after, limit, by_index=True)]

    def history(self, match_id: str) -> Sequence[Notification]:
        return [Notification(*row) for row in self._select(_HISTORY, match_id)]

    def close(self) -> None:
        self.datastore.close()

    def _prepare(self, stock: list[str]) -> None:
        """Create our tables, unless they exist or another process creates them first."""
        if self._select(_HAS_TABLE, "entries"):
            return
        tables = [s for s in stock if s.startswith(("CREATE TABLE", "CREATE UNIQUE INDEX"))]
        with self.datastore.writing() as cursor:
            cursor.execute(LOCK)
            if cursor.execute(_HAS_TABLE, ["entries"]).fetchone():
                return
            # CREATE SCHEMA IF NOT EXISTS needs a privilege that the schema's owner may lack.
            if not cursor.execute(
                "SELECT 1 FROM pg_namespace WHERE nspname = %s", [SCHEMA]
            ).rowcount:
                cursor.execute(f"CREATE SCHEMA {SCHEMA}")
            for statement in (*tables, *_INDEXES, *INDEX_SCHEMA):
                cursor.execute(statement)

    def _erase_match(self, match_id: str, marker: Marker, version: int | None) -> bool:
        with self.datastore.writing() as cursor:
            # A writer checks its predecessor before it waits for its turn, so the turn alone would
            # not keep it out. But every write locks this table before it reads anything.
            cursor.execute(f"LOCK TABLE {_NOTES} IN SHARE ROW EXCLUSIVE MODE")
            cursor.execute(LOCK)
            rows = [Notification(**row) for row in cursor.execute(_HISTORY, [match_id])]
            if (remaining := marker_row(rows, marker, version)) is not rows[-1]:
                cursor.execute(_INSERT, (True, *_NO_ENTRY, *_columns(()), *_columns([remaining])))
            cursor.execute(
                f"DELETE FROM {_ENTRIES} WHERE originator_id = %s AND originator_version <> %s",
                (match_id, remaining.originator_version),
            )
            cursor.executemany(_ERASE_NOTES, _ranges(note_prefixes(match_id), ANY_NUMBER))
            if cursor.execute(_HAS_TABLE, ["listing"]).rowcount:
                # Writing the bookmark stops any update of the index that is under way.
                cursor.execute(f"UPDATE {BOOKMARK} SET position = position")
                cursor.execute(f"DELETE FROM {LISTING} WHERE match_id = %s", [match_id])
        return remaining is not rows[-1]

    def _insert(
        self,
        entries: Sequence[StoredEvent],
        notes: Sequence[StoredEvent],
        required: Predecessor | None,
    ) -> None:
        statement = _INSERT
        condition: tuple[object, ...] = (required is None, *(required or _NO_ENTRY))
        if required and not required.version:
            statement, condition = _INSERT_FIRST, (False, required.match_id)
        if not self.datastore.execute(
            statement, (*condition, *_columns(notes), *_columns(entries))
        ):
            raise missing(required or _NO_ENTRY)

    def _insert_again(
        self,
        entries: Sequence[StoredEvent],
        notes: Sequence[StoredEvent],
        required: Predecessor | None,
    ) -> None:
        """Repeat a write that lost its connection, and may or may not have been committed.

        The primary keys let only one of the two attempts succeed. If the second attempt collides
        with stored rows, comparing them shows whether the first attempt or another writer wrote
        them.
        """
        try:
            self._insert(entries, notes, required)
        except IntegrityError:
            # The last entry's hash covers the entries before it.
            if not all(_holds(self, row) for row in entries[-1:]):
                raise
            if not all(_holds(self._notes, row) for row in notes):
                raise


def _holds(table: _Table, row: StoredEvent) -> bool:
    return row in table.select_events(row.originator_id, gt=row.originator_version - 1, limit=1)


def _ranges(prefixes: Sequence[str], before: int) -> list[tuple[str, str, int]]:
    return [(prefix, f"{prefix}~", before) for prefix in prefixes]


def _columns(rows: Sequence[StoredEvent]) -> tuple[list[Any], ...]:
    return (
        [row.originator_id for row in rows],
        [row.originator_version for row in rows],
        [row.topic for row in rows],
        [row.state for row in rows],
    )
