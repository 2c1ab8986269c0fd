"""Recognises, creates and opens a ludocore SQLite file, and explains why one cannot be used."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from ludocore.engine.errors import InvalidInput, LudocoreError, StorageError
from ludocore.engine.phrases import printable
from ludocore.loading.files import reason
from ludocore.matches.stores.store import DamagedStore, MissingTable, ReadOnly

APPLICATION_ID = int.from_bytes(b"LUDO")
SCHEMA_VERSION = 1
"""The version of the tables' layout. Each match in them has a separate format number."""
PATIENCE = 30.0
"""Seconds to wait for another writer."""

_SMALLEST_DATABASE = 512
_MARKS = (
    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
    "FROM pragma_application_id, pragma_user_version"
)
_HAS_OUR_TABLES = (
    "SELECT count(*) = 4 FROM sqlite_master WHERE (name, tbl_name) IN (VALUES ('notes', 'notes'), "
    "('entries', 'entries'), ('matches', 'entries'), ('matches_by_game', 'entries'))"
)


class DatabaseFile:
    """A database file. Once `ready`, it keeps a connection open and checks that the files exist.

    The check is needed because SQLite goes on writing to a deleted file, and reports success.
    """

    def __init__(self, path: Path) -> None:
        self._name = printable(str(path))
        self._path = Path(os.path.realpath(path))
        self._main, self._folder = str(self._path), str(self._path.parent)
        self.ready = False
        """Whether the file is known to hold our tables."""
        self.frozen = False
        """Whether the file is in a read-only folder, and is therefore opened as immutable."""
        self._anchor: sqlite3.Connection | None = None
        """A connection that is kept open, so that no process removes the -wal and -shm files."""
        self._anchoring = threading.Lock()
        self._identities: dict[str, tuple[int, int]] = {}
        """The device and inode that each of the files had when it was opened."""
        self._verified_at: tuple[int, int] | None = None
        """The inode and change time of the folder when the files were last found in place."""

    def inspect(self) -> None:
        """Set `ready` if the file holds our tables. Raises if it cannot be used as our database."""
        with self._explained():
            if self._has_content():
                with closing(self.connect()) as connection:
                    if self._is_ours(connection):
                        self._restore_settings(connection)
                        self.ready = True
                        self.hold()

    def create(self, statements: Iterable[str]) -> None:
        """Create our tables, unless another process has just done so."""
        with self._explained(), closing(self.connect()) as connection:
            _use_write_ahead_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            if not self._is_ours(connection):
                for statement in statements:
                    connection.execute(statement)
                _mark_as_ours(connection)
            connection.execute("COMMIT")
            self.ready = True
            self.hold()

    def hold(self) -> None:
        """Start to watch the files, or raise `StorageError` if they are not the ones we opened."""
        if self._anchor is not None:
            self.verify()
        elif not self.frozen:
            with self._anchoring:
                if self._anchor is None:
                    self._open_anchor()

    def verify(self) -> None:
        """Raise `StorageError` if one of the files has been deleted, moved or replaced.

        Each of those changes the folder, so the files are checked only if the folder has changed.
        This saves more than the extra `stat` calls. Once the -wal file's timestamp has been read,
        Linux updates it on the next write, and syncing that update makes the commit much slower.
        """
        try:
            folder = os.stat(self._folder)  # noqa: PTH116 - pathlib is slower
            stamp = folder.st_ino, folder.st_ctime_ns
        except OSError:
            stamp = None
        if stamp is None or stamp != self._verified_at:
            settled = stamp is not None and _is_past(stamp[1])
            self._verify_files()
            self._verified_at = stamp if settled else None

    def release(self) -> None:
        """Close the connection that `hold` opened. SQLite may then remove -wal and -shm files."""
        with suppress(StorageError):
            self._verify_files()
        with self._anchoring:
            main = self._identities.get(self._main)
            self._identities = {self._main: main} if main else {}
            if self._anchor is not None:
                self._anchor.close()
                self._anchor = None

    def check_writable(self) -> None:
        self._verify_files()
        if self.frozen or (self._path.exists() and not _is_writable(self._path)):
            raise self._read_only()

    def connect(self) -> sqlite3.Connection:
        with self._explained():
            try:
                return self._connect("rw" if self.ready else "rwc")
            except sqlite3.OperationalError:
                # Even a reader needs the -wal and -shm files. If they cannot be created and there
                # is no -wal file, the main file holds all the data and can be read as immutable.
                if _is_writable(self._path.parent) or Path(f"{self._path}-wal").exists():
                    raise
                self.frozen = True
                return self._connect("ro&immutable=1")

    def explain(self, error: BaseException) -> LudocoreError:
        """Convert an error from SQLite or the operating system into one with a plain message."""
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        database = f"The database {self._name}"
        if code == sqlite3.SQLITE_NOTADB:
            return self._not_ours()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            message = f"{database} was kept busy by another program for {PATIENCE:g} seconds."
            return StorageError(message, code="busy")
        if code == sqlite3.SQLITE_READONLY:
            return self._read_only()
        if code == sqlite3.SQLITE_CANTOPEN:
            return StorageError(
                f"{database} cannot be opened. Check that it exists and that you may read it."
            )
        if code == sqlite3.SQLITE_CORRUPT:
            return DamagedStore(f"{database} is damaged; restore it from a backup.")
        cause = reason(error) if isinstance(error, OSError) else error
        kind = MissingTable if str(error).startswith("no such table") else StorageError
        return kind(f"{database} cannot be used: {cause}.")

    def _verify_files(self) -> None:
        if any(_identity(path) != identity for path, identity in self._identities.items()):
            self._verified_at = None
            self._save_log()
            raise self._displaced()

    def _open_anchor(self) -> None:
        if any(_identity(path) != identity for path, identity in self._identities.items()):
            raise self._displaced()
        anchor = self.connect()
        paths = (self._main + suffix for suffix in ("", "-wal", "-shm"))
        self._identities = {path: found for path in paths if (found := _identity(path))}
        self._anchor = anchor

    def _save_log(self) -> None:
        """Copy the write-ahead log into the file that we opened, wherever that is now.

        The latest moves are only in the log, and SQLite leaves the log behind if the file is moved.
        Nothing is copied if any of the files was replaced, since the log may belong to the new one.
        """
        with self._anchoring, suppress(sqlite3.Error):
            opened = self._identities.items()
            if self._anchor and all(_identity(path) in (None, ours) for path, ours in opened):
                self._anchor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{file_uri(self._path)}?mode={mode}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache. Others ignore this.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA secure_delete = ON")  # Freed space is filled with zeros.
        except sqlite3.Error:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return connection

    def _has_content(self) -> bool:
        if not self._path.exists():
            if not self._path.parent.is_dir():
                raise InvalidInput(f"The folder for the database {self._name} does not exist.")
            if not _is_writable(self._path.parent):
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
        # A copy that was made with SQLite's `.dump` has our tables, but both pragmas read 0.
        is_dump = application == version == 0 and connection.execute(_HAS_OUR_TABLES).fetchone()[0]
        if application != APPLICATION_ID and not is_dump:
            raise self._not_ours()
        if version > SCHEMA_VERSION:
            raise StorageError(f"The database {self._name} needs a newer version of ludocore.")
        return True

    def _restore_settings(self, connection: sqlite3.Connection) -> None:
        """Restore the pragmas that `.dump` does not copy, unless the file is read-only."""
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if application == 0 and _is_writable(self._path) and _is_writable(self._path.parent):
            _use_write_ahead_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            _mark_as_ours(connection)
            connection.execute("COMMIT")

    def _displaced(self) -> StorageError:
        return StorageError(
            f"The database {self._name}, or its -wal or -shm file, was deleted, moved or replaced "
            "while it was open. Put it back, or stop every program that uses it and open it "
            "again. A replacement must not keep the old -wal and -shm files."
        )

    def _read_only(self) -> StorageError:
        return ReadOnly(
            f"The database {self._name} cannot be written: it or its folder is read-only."
        )

    def _not_ours(self) -> InvalidInput:
        return InvalidInput(f"{self._name} is not a ludocore database; it was left as it is.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self.explain(error) from error


def file_uri(path: PurePath) -> str:
    """Convert an absolute path to a URI for SQLite.

    SQLite refuses a URI that names a host, so the server of a Windows network path goes into the
    URI's path: `file:////server/share/x`.
    """
    text = path.as_posix()
    if text.startswith("//?/"):  # Windows' prefix for long paths
        text = "/" + text[7:] if text.startswith("//?/UNC/") else text[4:]
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = Path(path).stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _is_past(timestamp: int) -> bool:
    """Whether the file system's clock has passed `timestamp`, so a new change would be visible."""
    tick = 0.02 if timestamp % 1_000_000_000 else 2  # Some file systems count whole seconds.
    return time.time() - timestamp / 1e9 > tick


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _mark_as_ours(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # Changing the journal mode needs an exclusive lock, and SQLite does not wait for that lock.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
