"""The store in a SQLite file."""

import json
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import Notification, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder

from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.stores.markers import MARKER_TOPIC, Marker
from ludocore.matches.stores.sqlite_connections import Datastore
from ludocore.matches.stores.sqlite_file import DatabaseFile
from ludocore.matches.stores.sqlite_index import SQLiteIndexTable
from ludocore.matches.stores.sqlite_scrubbing import scrub
from ludocore.matches.stores.store import (
    ANY_NUMBER,
    MatchStart,
    Predecessor,
    Store,
    marker_row,
    missing,
    note_prefixes,
    required_entry,
)

_TABLE = "entries"
_values = attrgetter("originator_id", "originator_version", "topic", "state")
# Only first entries are in these indexes, so they list matches and cost a move nothing.
_INDEXES = (
    f"CREATE INDEX matches ON {_TABLE} (originator_version) WHERE originator_version = 1",
    f"CREATE INDEX matches_by_game ON {_TABLE} (topic) WHERE originator_version = 1",
)
# Editing a row with SQL's text functions turns its bytes into text that may not be valid UTF-8.
# With the cast, such a row shows up as one damaged entry instead of failing the whole query.
_STATE = "CAST(ifnull(state, '') AS BLOB)"
_COLUMNS = f"originator_id, originator_version, topic, {_STATE} AS state"
_HASH = f"ifnull(substr({_STATE}, 1, {HASH_SIZE}), x'')"
_HAS_PREDECESSOR = (
    f"CASE ?2 WHEN 0 THEN NOT EXISTS (SELECT 1 FROM {_TABLE} WHERE originator_id = ?1 "
    f"AND topic = '{MARKER_TOPIC}') ELSE EXISTS (SELECT 1 FROM {_TABLE} WHERE originator_id = ?1 "
    f"AND originator_version = ?2 AND ?3 IN (x'', {_HASH})) END"
)
# This inserts an entry only if its predecessor exists. If it does, the rowid is NULL, and SQLite
# assigns the next one. Otherwise the rowid is text, which SQLite refuses with an IntegrityError.
# INSERT ... SELECT would be slower, because it uses a temporary table when it reads its own target.
_INSERT_AFTER = (
    f"INSERT INTO {_TABLE} (rowid, originator_id, originator_version, topic, state) VALUES ("
    f"CASE WHEN {_HAS_PREDECESSOR} THEN NULL ELSE 'gap' END, ?1, ?2 + 1, ?4, ?5)"
)
_FROM_VERSION = (
    f"SELECT originator_version, topic, {_STATE} FROM {_TABLE} "
    "WHERE originator_id = ? AND originator_version >= ? ORDER BY originator_version"
)
_WHOLE_MATCH = (
    f"SELECT originator_version, topic, {_STATE} FROM {_TABLE} "
    "WHERE originator_id = ? ORDER BY originator_version"
)
_LATEST_NOTES = (
    f"SELECT {_COLUMNS} FROM notes WHERE originator_id = :key "
    "ORDER BY originator_version DESC LIMIT :limit"
)
_HISTORY = (
    f"SELECT {_COLUMNS}, rowid FROM {_TABLE} WHERE originator_id = :id ORDER BY originator_version"
)
_IDS_AFTER = (
    f"SELECT DISTINCT originator_id FROM {_TABLE} WHERE originator_id > :after "
    "AND originator_id < x'' ORDER BY originator_id LIMIT :limit"  # All text sorts before a blob.
)
_ERASE_NOTES = (
    "DELETE FROM notes WHERE originator_id >= ?1 AND originator_id < ?1 || '~' "
    "AND originator_version < ?2"
)
_STARTS = f"SELECT rowid, originator_id, topic FROM {_TABLE} WHERE originator_version = 1"


class SQLiteStore(SQLiteApplicationRecorder, Store):
    """The file is created by the first write, so a refused command leaves no empty database."""

    def __init__(self, path: Path) -> None:
        self._datastore = Datastore(DatabaseFile(path))
        super().__init__(self._datastore, events_table_name=_TABLE)
        self.select_events_statement = self.select_events_statement.replace("*", _COLUMNS)
        notes = SQLiteAggregateRecorder(self.datastore, "notes")
        self._insert_note = notes.insert_events_statement
        self._schema = [*self.create_table_statements, *_INDEXES, *notes.create_table_statements]
        self.index = SQLiteIndexTable(self._datastore)

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        notes: Sequence[StoredEvent] = (),
        after: Predecessor | None = None,
        **kwargs: Any,
    ) -> None:
        datastore, required = self._datastore, required_entry(stored_events, notes, after)
        if not datastore.is_ready():
            if required and required.version:
                raise missing(required)
            datastore.create(self._schema)
        # In a busy server, every statement waits for the GIL while the write lock is held. So a
        # single entry is written with one statement, without BEGIN and COMMIT.
        if len(stored_events) == 1 and not notes and required:
            (row,) = stored_events
            with datastore.single_write() as cursor:
                cursor.execute(_INSERT_AFTER, (*required, row.topic, row.state))
            return
        with datastore.transaction(commit=True) as cursor:
            if (
                required
                and not cursor.execute(f"SELECT 1 WHERE {_HAS_PREDECESSOR}", required).fetchall()
            ):
                raise missing(required)
            if notes:
                cursor.executemany(self._insert_note, map(_values, notes))
            cursor.executemany(self.insert_events_statement, map(_values, stored_events))

    def check(self) -> None:
        self.max_notification_id()
        self._datastore.check()

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> Sequence[StoredEvent]:
        if not self._datastore.is_ready():
            return []
        if any(bound is not None and bound is not False for bound in bounds.values()):
            return super().select_events(originator_id, **bounds)
        # A whole match is read to replay it, where the inherited method takes a fifth of the time.
        with self._datastore.transaction(commit=False) as cursor:
            cursor.row_factory = None
            return _stored_events(
                originator_id, cursor.execute(_WHOLE_MATCH, (originator_id,)).fetchall()
            )

    def entries_after(
        self, match_id: str, version: int, stored: bytes
    ) -> Sequence[StoredEvent] | None:
        # The inherited method is slower: it builds its query on each call, and one needless object.
        with self._datastore.transaction(commit=False) as cursor:
            rows = cursor.execute(_FROM_VERSION, (match_id, version)).fetchall()
        if not rows or rows[0][2] != stored:
            return None
        return _stored_events(match_id, rows[1:])

    def latest_notes(self, key: str, limit: int | None = None) -> Sequence[StoredEvent]:
        return [
            StoredEvent(*row) for row in self._select(_LATEST_NOTES, key=key, limit=limit or -1)
        ]

    def odd_notes(self, prefix: str) -> list[str]:
        query = (
            "SELECT originator_id FROM notes WHERE originator_id >= :low "
            "AND originator_id < :low || '~' GROUP BY originator_id HAVING count(*) % 2"
        )
        return [row[0] for row in self._select(query, low=prefix)]

    def notes_starting(self, prefix: str) -> list[StoredEvent]:
        keys = "originator_id >= :low AND originator_id < :low || '~'"
        rows = self._select(f"SELECT {_COLUMNS} FROM notes WHERE {keys}", low=prefix)
        return [StoredEvent(*row) for row in rows]

    def max_notification_id(self) -> int:
        return super().max_notification_id() if self._datastore.is_ready() else 0

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        # The inherited query would fail on a damaged row, and would create a missing file.
        query = (
            f"SELECT {_COLUMNS}, rowid FROM {_TABLE} WHERE rowid >{'=' * inclusive_of_start} :start"
            + " AND rowid <= :stop" * (stop is not None)
            + " AND topic IN (SELECT value FROM json_each(:topics))" * bool(topics)
            + " ORDER BY rowid LIMIT :limit"
        )
        bounds = {"start": start or 0, "stop": stop, "topics": json.dumps(topics), "limit": limit}
        return [Notification(*row) for row in self._select(query, **bounds)]

    def erase_notes(self, *prefixes: str, before: int = ANY_NUMBER) -> None:
        if self._datastore.is_ready():
            with self._datastore.transaction(commit=True) as cursor:
                cursor.executemany(_ERASE_NOTES, [(prefix, before) for prefix in prefixes])

    def erase_match(self, match_id: str, marker: Marker, version: int | None) -> bool:
        with self._datastore.transaction(commit=True) as cursor:
            found = cursor.execute(_HISTORY, {"id": match_id}).fetchall()
            rows = [Notification(*row) for row in found]
            # The marker is inserted first. SQLite would otherwise reuse the highest erased rowid.
            if (remaining := marker_row(rows, marker, version)) is not rows[-1]:
                cursor.execute(self.insert_events_statement, _values(remaining))
            cursor.execute(
                f"DELETE FROM {_TABLE} WHERE originator_id = ? AND originator_version <> ?",
                (match_id, remaining.originator_version),
            )
            cursor.executemany(_ERASE_NOTES, [(key, ANY_NUMBER) for key in note_prefixes(match_id)])
            if cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'listing'").fetchall():
                cursor.execute("DELETE FROM listing WHERE match_id = ?", (match_id,))
        return remaining is not rows[-1]

    def scrub(self) -> None:
        scrub(self._datastore)

    def start_of(self, match_id: str) -> MatchStart | None:
        rows = self._select(f"{_STARTS} AND originator_id = :id", id=match_id)
        return MatchStart(*rows[0]) if rows else None

    def newest(self, limit: int, topic: str | None, before: int) -> list[MatchStart]:
        query = (
            _STARTS
            + " AND topic = :topic" * (topic is not None)
            + " AND rowid < :before ORDER BY rowid DESC LIMIT :limit"
        )
        rows = self._select(query, limit=limit, topic=topic, before=before)
        return [MatchStart(*row) for row in rows]

    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        query = (
            f"SELECT DISTINCT originator_id FROM {_TABLE} WHERE originator_id >= :low "
            f"AND originator_id < :low || '~' AND topic IS NOT '{MARKER_TOPIC}' "
            "ORDER BY originator_id LIMIT :limit"
        )
        return [row[0] for row in self._select(query, low=prefix, limit=limit)]

    def ids_after(self, after: str, limit: int) -> list[str]:
        return [row[0] for row in self._select(_IDS_AFTER, after=after, limit=limit)]

    def history(self, match_id: str) -> Sequence[Notification]:
        return [Notification(*row) for row in self._select(_HISTORY, id=match_id)]

    def close(self) -> None:
        self.datastore.close()

    def _select(self, query: str, **parameters: object) -> Any:
        if not self._datastore.is_ready():
            return []
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, parameters)
            return cursor.fetchall()


def _stored_events(match_id: UUID | str, rows: Sequence[Any]) -> list[StoredEvent]:
    """Build the objects as unpickling does, because a frozen dataclass's `__init__` is slow."""
    events = []
    for version, topic, state in rows:
        events.append(event := object.__new__(StoredEvent))
        fields = event.__dict__
        fields["originator_id"], fields["originator_version"] = match_id, version
        fields["topic"], fields["state"] = topic, state
    return events
