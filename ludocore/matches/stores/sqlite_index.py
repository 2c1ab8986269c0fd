"""The table behind filtered listings, in a SQLite file."""

import json
from collections.abc import Sequence
from typing import Any

from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.stores.index_table import Bookmark, Indexed, IndexTable, Member
from ludocore.matches.stores.sqlite_connections import Datastore
from ludocore.matches.stores.store import MissingTable

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS listing (key INTEGER, rank INTEGER, match_id TEXT, "
    "PRIMARY KEY (key, rank, match_id)) WITHOUT ROWID",
    "CREATE INDEX IF NOT EXISTS listing_by_match ON listing (match_id)",
    "CREATE TABLE IF NOT EXISTS listing_bookmark "
    "(position INTEGER, match_id TEXT, version INTEGER, hash BLOB)",
    "INSERT INTO listing_bookmark SELECT 0, '', 0, x'' "
    "WHERE NOT EXISTS (SELECT 1 FROM listing_bookmark)",
)


def _items(parameter: str, width: int) -> str:
    """Return a query for the rows of a parameter that is a JSON array of arrays."""
    columns = ", ".join(f"json_extract(value, '$[{n}]') AS c{n}" for n in range(width))
    return f"SELECT {columns} FROM json_each({parameter})"


# In a busy server, every statement waits for the GIL while the write lock is held. So an update
# takes three statements, however many matches it covers.
_MOVE_BOOKMARK = (
    "UPDATE listing_bookmark SET position = ?, match_id = ?, version = ?, hash = ? "
    "WHERE (position, match_id, version, hash) = (?, ?, ?, ?) "
    f"AND NOT EXISTS (SELECT 1 FROM ({_items('?', 3)}) WHERE NOT EXISTS (SELECT 1 FROM entries "
    "WHERE originator_id = c0 AND originator_version = c1 "
    f"AND c2 IN ('', lower(hex(substr(CAST(state AS BLOB), 1, {HASH_SIZE}))))))"
)
_REMOVE_OLD = (
    f"DELETE FROM listing WHERE match_id IN ({_items('?', 1)}) "
    "AND key || ' ' || rank || ' ' || match_id NOT IN "
    f"(SELECT c0 || ' ' || c1 || ' ' || c2 FROM ({_items('?', 3)}))"
)
_ADD_NEW = f"INSERT OR IGNORE INTO listing {_items('?', 3)}"
BELOW = "SELECT rank, match_id FROM listing WHERE key = ? AND rank < ? ORDER BY rank DESC LIMIT ?"


class SQLiteIndexTable(IndexTable):
    def __init__(self, datastore: Datastore) -> None:
        self._datastore = datastore

    def create(self) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            for statement in _SCHEMA:
                cursor.execute(statement)

    def bookmark(self) -> Bookmark:
        rows = self._select("SELECT position, match_id, version, hash FROM listing_bookmark")
        if not rows and self._datastore.file.ready:
            raise MissingTable("The table listing_bookmark is empty.")
        return Bookmark(*rows[0]) if rows else Bookmark()

    def update(self, old: Bookmark, new: Bookmark, matches: Sequence[Indexed]) -> bool:
        ids = json.dumps([[match.match_id] for match in matches])
        heads = json.dumps([(m.match_id, m.version, m.hash.hex()) for m in matches if m.ranks])
        rows = json.dumps(sorted((*item, m.match_id) for m in matches for item in m.ranks.items()))
        with self._datastore.transaction(commit=True) as cursor:
            if not cursor.execute(_MOVE_BOOKMARK, (*new, *old, heads)).rowcount:
                return False
            cursor.execute(_REMOVE_OLD, (ids, rows))
            cursor.execute(_ADD_NEW, (rows,))
            return True

    def clear(self, old: Bookmark) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            if cursor.execute(_MOVE_BOOKMARK, (*Bookmark(), *old, "[]")).rowcount:
                cursor.execute("DELETE FROM listing")

    def below(self, key: int, rank: int, limit: int) -> list[Member]:
        return [Member(*row) for row in self._select(BELOW, key, rank, limit)]

    def first_from(self, key: int, rank: int) -> int | None:
        query = "SELECT rank FROM listing WHERE key = ? AND rank >= ? ORDER BY rank LIMIT 1"
        return next((row[0] for row in self._select(query, key, rank)), None)

    def members(self, keys: Sequence[int]) -> list[Member]:
        query = "SELECT rank, match_id FROM listing WHERE key IN (SELECT value FROM json_each(?))"
        return [Member(*row) for row in self._select(query, json.dumps(keys))]

    def _select(self, query: str, *parameters: object) -> Any:
        if not self._datastore.is_ready():
            return []
        with self._datastore.transaction(commit=False) as cursor:
            return cursor.execute(query, parameters).fetchall()
