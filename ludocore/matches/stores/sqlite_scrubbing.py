"""Removes the copies of erased rows from a SQLite file and its write-ahead log."""

import time

from ludocore.engine.errors import StorageError
from ludocore.matches.stores import sqlite_file
from ludocore.matches.stores.sqlite_connections import Datastore

LARGEST_REWRITE = 100_000_000
"""The size in bytes up to which a file is rewritten. Writers wait while that happens."""

_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_ATTEMPT = 50
"""The milliseconds for which one checkpoint waits for readers, and so holds up the writers."""


def scrub(datastore: Datastore) -> None:
    """Rewrite the file and empty its write-ahead log.

    `secure_delete` overwrites an erased row, but not the copies that SQLite left in the unused
    parts of other pages when it moved the row. Only VACUUM removes those. It keeps the rowids of a
    table that has an index, and so the positions in the notification log.
    """
    if not datastore.is_ready():
        return
    with datastore.single_write() as cursor:
        if cursor.execute(_SIZE).fetchall()[0][0] <= LARGEST_REWRITE:
            cursor.execute("PRAGMA temp_store = MEMORY")
            cursor.execute("VACUUM")
        else:
            import logging

            logging.getLogger("ludocore").warning(
                "The database is too large to rewrite after each deletion, so fragments of deleted "
                "rows may remain in its file. Run VACUUM on it to remove them."
            )
    deadline = time.monotonic() + sqlite_file.PATIENCE
    while not _empty_the_log(datastore):
        if time.monotonic() > deadline:
            raise StorageError(
                "Another program is still reading the old contents of the database.", code="busy"
            )
        time.sleep(2 * _ATTEMPT / 1000)


def _empty_the_log(datastore: Datastore) -> bool:
    with datastore.single_write() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {_ATTEMPT}")
        try:
            return not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {int(sqlite_file.PATIENCE * 1000)}")
