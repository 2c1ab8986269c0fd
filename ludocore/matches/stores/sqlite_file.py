"""A SQLite file: whether it is ours, how it is made and opened, and why it cannot be."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ludocore.engine.errors import InvalidInput, LudocoreError, StorageError
from ludocore.engine.words import printable
from ludocore.loading.files import reason
from ludocore.matches.entries import FORMAT

APPLICATION_ID = int.from_bytes(b"LUDO")
PATIENCE = 30.0
"""Seconds to wait for another writer."""

_SMALLEST_DATABASE = 512
_MARKS = (
    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
    "FROM pragma_application_id, pragma_user_version"
)


class DatabaseFile:
    def __init__(self, path: Path) -> None:
        self._name = printable(str(path))
        self._path = Path(os.path.realpath(path))
        self._ready = False
        self.frozen = False
        """Whether it lies in a read-only folder, and is read as if it could never change."""

    def is_ready(self) -> bool:
        """True if it holds our tables, False if it can be given them. It is not changed."""
        if not self._ready:
            with self._explained():
                if self._has_content():
                    with closing(self.connect()) as connection:
                        self._ready = self._is_ours(connection)
        return self._ready

    def create(self, statements: Iterable[str]) -> None:
        """Make our tables, unless another process is quicker."""
        with self._explained(), closing(self.connect()) as connection:
            _use_write_ahead_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            if not self._is_ours(connection):
                for statement in statements:
                    connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT}")
            connection.execute("COMMIT")
        self._ready = True

    def connect(self) -> sqlite3.Connection:
        with self._explained():
            try:
                return self._connect("rw" if self._ready else "rwc")
            except sqlite3.OperationalError:
                # A reader needs side files too. Where it may not make them and no writer has,
                # the main file is all there is.
                if self._folder_is_writable() or Path(f"{self._path}-wal").exists():
                    raise
                self.frozen = True
                return self._connect("ro&immutable=1")

    def explain(self, error: BaseException) -> LudocoreError:
        """One sentence for whatever SQLite or the system raised."""
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        database = f"The database {self._name}"
        if code == sqlite3.SQLITE_NOTADB:
            return self._not_ours()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            message = f"{database} was kept busy by another program for {PATIENCE:g} seconds."
            return StorageError(message, code="busy")
        if code == sqlite3.SQLITE_READONLY:
            return StorageError(f"{database} cannot be written: it or its folder is read-only.")
        if code == sqlite3.SQLITE_CANTOPEN:
            return StorageError(f"{database} cannot be opened: is it there, and yours to read?")
        if code == sqlite3.SQLITE_CORRUPT:
            return StorageError(f"{database} is damaged; restore it from a backup.", code="damaged")
        cause = reason(error) if isinstance(error, OSError) else error
        return StorageError(f"{database} cannot be used: {cause}.")

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self._path.as_uri()}?mode={mode}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
        except sqlite3.Error:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return connection

    def _has_content(self) -> bool:
        if not self._path.exists():
            if not self._path.parent.is_dir():
                raise InvalidInput(f"The folder for the database {self._name} does not exist.")
            if not self._folder_is_writable():
                raise StorageError(
                    f"The database {self._name} cannot be made: its folder is read-only."
                )
            return False
        if self._path.is_dir():
            raise InvalidInput(f"{self._name} is a folder, not a database file.")
        size = self._path.stat().st_size
        # SQLite would take a file of one byte for an empty database, and overwrite it.
        if 0 < size < _SMALLEST_DATABASE or not self._path.is_file():
            raise self._not_ours()
        return size > 0

    def _is_ours(self, connection: sqlite3.Connection) -> bool:
        application, version, tables = connection.execute(_MARKS).fetchone()
        if (application, version, tables) == (0, 0, 0):
            return False
        if application != APPLICATION_ID:
            raise self._not_ours()
        if version > FORMAT:
            raise StorageError(f"The database {self._name} needs a newer version of ludocore.")
        return True

    def _folder_is_writable(self) -> bool:
        effective = os.access in os.supports_effective_ids
        return os.access(self._path.parent, os.W_OK, effective_ids=effective)

    def _not_ours(self) -> InvalidInput:
        return InvalidInput(f"{self._name} is not a ludocore database; it was left as it is.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self.explain(error) from error


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # Changing the journal needs the file to itself, and SQLite does not wait for that.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
