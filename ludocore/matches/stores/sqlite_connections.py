"""Connections and transactions for eventsourcing's SQLite recorders.

The package's own datastore keeps one prepared statement a connection, and its pool makes readers
queue behind a writer. With it, a move took more than twice as long as a bare commit.
"""

import sqlite3
import threading
from types import TracebackType
from typing import Any

from eventsourcing.persistence import IntegrityError
from eventsourcing.sqlite import SQLiteDatastore

from ludocore.engine.errors import StorageError
from ludocore.matches.stores.sqlite_file import DatabaseFile

_MOST_IDLE = 8


class Datastore(SQLiteDatastore):
    def __init__(self, file: DatabaseFile) -> None:
        self.originator_id_type = "text"
        self.file = file
        self.writing = threading.Lock()
        """Threads queue here, rather than poll SQLite's lock."""
        self._idle: list[sqlite3.Connection] = []
        self._closed = False

    def transaction(self, *, commit: bool) -> Any:
        return _Transaction(self, commit, commit)

    def single_write(self) -> Any:
        """For one statement, which is a transaction by itself."""
        return _Transaction(self, True, False)

    def borrow(self) -> sqlite3.Connection:
        if self._closed:
            raise StorageError("The library is closed.")
        try:
            return self._idle.pop()
        except IndexError:
            return self.file.connect()

    def give_back(self, connection: sqlite3.Connection) -> None:
        # A connection to a frozen file would never notice a change, so none is kept.
        if connection.in_transaction or self.file.frozen or len(self._idle) >= _MOST_IDLE:
            connection.close()
            return
        self._idle.append(connection)
        if self._closed:
            self.close()

    def close(self) -> None:
        self._closed = True
        idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()


class _Transaction:
    """Gives a cursor. A read is always one statement, so only some writes need BEGIN."""

    __slots__ = ("_begins", "_connection", "_datastore", "_writes")

    def __init__(self, datastore: Datastore, writes: bool, begins: bool) -> None:
        self._datastore, self._writes, self._begins = datastore, writes, begins

    def __enter__(self) -> sqlite3.Cursor:
        self._connection = self._datastore.borrow()
        if self._writes:
            self._datastore.writing.acquire()
        if not self._begins:
            return self._connection.cursor()
        try:
            return self._connection.execute("BEGIN IMMEDIATE")
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if self._begins:
                self._connection.execute("ROLLBACK" if error else "COMMIT")
        except sqlite3.Error as failure:
            error = error or failure
        finally:
            self._datastore.give_back(self._connection)
            if self._writes:
                self._datastore.writing.release()
        if isinstance(error, sqlite3.IntegrityError):
            raise IntegrityError(error) from error
        if isinstance(error, sqlite3.Error):
            raise self._datastore.file.explain(error) from error
