"""The table behind filtered listings, in a PostgreSQL database."""

from collections.abc import Sequence
from contextlib import suppress

from ludocore.matches.format.entries import HASH_SIZE
from ludocore.matches.stores.index_table import Bookmark, Indexed, IndexTable, Member
from ludocore.matches.stores.postgres_connections import (
    HAS_KEYS,
    LOCK,
    SCHEMA,
    Datastore,
    Disconnected,
)
from ludocore.matches.stores.store import MissingTable

LISTING, BOOKMARK = f"{SCHEMA}.listing", f"{SCHEMA}.listing_bookmark"
INDEX_SCHEMA = (
    f'CREATE TABLE IF NOT EXISTS {LISTING} (key bigint, rank bigint, match_id text COLLATE "C", '
    "PRIMARY KEY (key, rank, match_id))",
    f"CREATE INDEX IF NOT EXISTS listing_by_match ON {LISTING} (match_id)",
    f"CREATE TABLE IF NOT EXISTS {BOOKMARK} "
    "(position bigint PRIMARY KEY, match_id text, version bigint, hash bytea)",
    f"INSERT INTO {BOOKMARK} SELECT 0, '', 0, '' WHERE NOT EXISTS (SELECT FROM {BOOKMARK})",
)
# One statement, so that a stalled process holds no lock. The bookmark's row puts updates in order.
# An update that has waited for it goes on only if the row was not written in the meantime (`xmin`),
# since the rest of the statement could not see what the other transaction did.
_MOVE_BOOKMARK = (
    f"WITH moved AS (UPDATE {BOOKMARK} SET (position, match_id, version, hash) = "
    "(%s::bigint, %s::text, %s::bigint, %b::bytea) "
    "WHERE (position, match_id, version, hash) = (%s::bigint, %s::text, %s::bigint, %b::bytea) "
    f"AND xmin = (SELECT xmin FROM {BOOKMARK} LIMIT 1) AND {HAS_KEYS} "
    "AND NOT EXISTS (SELECT FROM unnest(%s::text[], %s::bigint[], %b::bytea[]) AS head (id, v, h) "
    f"WHERE (SELECT h IN ('', substr(state, 1, {HASH_SIZE})) FROM {SCHEMA}.entries "
    "WHERE originator_id = id AND originator_version = v) IS NOT TRUE) RETURNING 1)"
)
_UPDATE = (
    f"{_MOVE_BOOKMARK}, "
    "wanted AS MATERIALIZED (SELECT * FROM unnest(%s::bigint[], %s::bigint[], %s::text[])), "
    f"stale AS (SELECT key, rank, match_id FROM {LISTING} WHERE match_id = ANY(%s::text[]) "
    "EXCEPT SELECT * FROM wanted), "
    f"removed AS (DELETE FROM {LISTING} USING moved, stale WHERE listing.key = stale.key "
    "AND listing.rank = stale.rank AND listing.match_id = stale.match_id), "
    f"added AS (INSERT INTO {LISTING} SELECT wanted.* FROM moved, wanted ON CONFLICT DO NOTHING) "
    "SELECT 1 FROM moved"
)
_CLEAR = f"{_MOVE_BOOKMARK}, removed AS (DELETE FROM {LISTING} USING moved) SELECT 1 FROM moved"
BELOW = (
    f"SELECT rank, match_id FROM {LISTING} WHERE key = %s::bigint AND rank < %s::bigint "
    "ORDER BY rank DESC LIMIT %s::bigint"
)


class PostgresIndexTable(IndexTable):
    def __init__(self, datastore: Datastore) -> None:
        self._datastore = datastore

    def create(self) -> None:
        with self._datastore.writing() as cursor:
            cursor.execute(f"{LOCK} WHERE {HAS_KEYS}")
            for statement in INDEX_SCHEMA:
                cursor.execute(statement)

    def bookmark(self) -> Bookmark:
        rows = self._datastore.select(f"SELECT position, match_id, version, hash FROM {BOOKMARK}")
        if not rows:
            raise MissingTable(f"The table {BOOKMARK} is empty.")
        return Bookmark(*rows[0])

    def update(self, old: Bookmark, new: Bookmark, matches: Sequence[Indexed]) -> bool:
        heads = [match[:3] for match in matches if match.ranks]
        rows = [(*item, match.match_id) for match in matches for item in match.ranks.items()]
        ids = [match.match_id for match in matches]
        with suppress(Disconnected):  # The caller reads the bookmark again, and so finds out.
            parameters = (*new, *old, *_columns(heads), *_columns(rows), ids)
            return bool(self._datastore.execute(_UPDATE, parameters, by_index=True))
        return False

    def clear(self, old: Bookmark) -> None:
        self._datastore.execute(_CLEAR, (*Bookmark(), *old, *_columns([])))

    def below(self, key: int, rank: int, limit: int) -> list[Member]:
        rows = self._datastore.select(BELOW, key, rank, limit, by_index=True)
        return [Member(*row) for row in rows]

    def first_from(self, key: int, rank: int) -> int | None:
        query = (
            f"SELECT rank FROM {LISTING} WHERE key = %s::bigint AND rank >= %s::bigint "
            "ORDER BY rank LIMIT 1"
        )
        rows = self._datastore.select(query, key, rank, by_index=True)
        return rows[0][0] if rows else None

    def members(self, keys: Sequence[int]) -> list[Member]:
        query = f"SELECT rank, match_id FROM {LISTING} WHERE key = ANY(%s::bigint[])"
        return [Member(*row) for row in self._datastore.select(query, list(keys), by_index=True)]


def _columns(rows: Sequence[Sequence[object]]) -> list[list[object]]:
    return [[row[column] for row in rows] for column in range(3)]
