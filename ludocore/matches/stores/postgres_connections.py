"""Connections for eventsourcing's PostgreSQL recorders.

The datastore that comes with eventsourcing does not accept a URL, and its pool backs off for
minutes after an outage. Its errors also make the recorders repeat a write that may already have
been committed. This datastore fails at once, and lets the store decide what is safe to repeat.
"""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError
from eventsourcing.postgres import PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from ludocore.engine.errors import InvalidInput, StorageError
from ludocore.engine.phrases import printable
from ludocore.matches.stores.process_forks import ForkAware
from ludocore.matches.stores.sqlite_file import PATIENCE
from ludocore.matches.stores.store import MissingTable, ReadOnly

SCHEMA = "ludocore"
MOST_CONNECTIONS = 8

LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'LUDO')})"
# A restore creates the primary keys after it has filled the tables. Until then, two entries could
# get the same version. So each write refers to both primary keys, and fails if either is missing.
HAS_KEYS = f"'{SCHEMA}.entries_pkey'::regclass <> '{SCHEMA}.notes_pkey'::regclass"

_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "tcp_user_timeout": int(PATIENCE * 1000),
    "fallback_application_name": "ludocore",
}


# Without this, the driver returns text as bytes from a SQL_ASCII database, and has no codec at all
# for some other encodings. Our text columns hold only ASCII: names are inside the binary `state`.
_ENCODING = {"client_encoding": "UTF8"}

_TIMEOUT = f"statement_timeout = {int(PATIENCE * 1000)}"
# If the database's default level is stricter, writers that only waited for their turn would fail.
_ISOLATION = "ISOLATION LEVEL READ COMMITTED"
# With missing or outdated statistics, the planner may take a long list for a short one, and read
# and sort all of it for one page. These settings leave it only the walk along an index.
_BY_INDEX = "SELECT " + ", ".join(
    f"set_config('{name}', 'off', true)"
    for name in ("enable_seqscan", "enable_bitmapscan", "enable_sort", "jit")
)
_KINDS: dict[type[psycopg.Error], type[StorageError]] = {
    psycopg.errors.UndefinedTable: MissingTable,
    psycopg.errors.ReadOnlySqlTransaction: ReadOnly,
    psycopg.errors.InsufficientPrivilege: ReadOnly,
}


class Disconnected(StorageError):
    """The connection broke, so it is unknown whether the statement was carried out."""


class Datastore(PostgresDatastore, ForkAware):
    def __init__(self, url: str) -> None:
        self.schema, self.originator_id_type, self.lock_timeout = SCHEMA, "text", 0
        self.db_type_names = set()
        self._idle: list[psycopg.Connection[DictRow]] = []
        self._free = threading.Semaphore(MOST_CONNECTIONS)
        self._closed = False
        try:
            self._settings: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url) | _ENCODING
        except (psycopg.Error, ValueError):
            # The driver's message would repeat the URL, and so its password.
            raise InvalidInput(
                "The URL of the database cannot be read: write "
                "postgresql://USER:PASSWORD@HOST:PORT/NAME, with special characters as %XX, and "
                "after a ? only parameters that PostgreSQL knows."
            ) from None
        self.watch_forks()

    def register_type_adapters(self) -> None:
        """None are needed: rows are sent as plain values."""

    def execute(
        self, statement: str, parameters: Sequence[object], *, by_index: bool = False
    ) -> list[Any]:
        """Run one statement as a transaction, in one round trip. Returns its rows as tuples."""
        with self.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row)
            if connection.prepare_threshold is not None and not by_index:
                return cursor.execute(statement, parameters).fetchall()
            # Behind a pooler, a setting can be relied on only within its own transaction.
            with connection.pipeline():
                connection.execute(f"BEGIN {_ISOLATION}")
                connection.execute(f"SET LOCAL {_TIMEOUT}")
                if by_index:
                    connection.execute(_BY_INDEX)
                cursor.execute(statement, parameters)
                connection.execute("COMMIT")
            return cursor.fetchall()

    def select(self, query: str, *parameters: object, by_index: bool = False) -> list[Any]:
        """Like `execute`, for a statement that is safe to send again."""
        try:
            return self.execute(query, parameters, by_index=by_index)
        except Disconnected:
            return self.execute(query, parameters, by_index=by_index)

    @contextmanager
    def writing(self) -> Iterator[psycopg.Cursor[DictRow]]:
        """Open a transaction in which each statement sees what others have committed by then."""
        with self.transaction(commit=True) as cursor:
            cursor.execute(f"SET TRANSACTION {_ISOLATION}")
            cursor.execute(f"SET LOCAL {_TIMEOUT}")
            yield cursor

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        if self._closed:
            raise StorageError("The library is closed.")
        if not self._free.acquire(timeout=PATIENCE):
            raise _busy()
        broken = False
        try:
            connection = self._borrow()
            try:
                yield connection
            finally:
                broken = connection.broken
                self._give_back(connection)
        except psycopg.errors.UniqueViolation as error:
            raise IntegrityError(error) from error
        except psycopg.errors.QueryCanceled as error:
            raise _busy() from error
        except psycopg.Error as error:
            cause = printable(str(error).partition("\n")[0].rstrip("."))
            kind = Disconnected if broken else _KINDS.get(type(error), StorageError)
            raise kind(f"The PostgreSQL database cannot be used: {cause}.") from error
        finally:
            self._free.release()

    def reset_in_child(self) -> None:
        self._free = threading.Semaphore(MOST_CONNECTIONS)
        # Closing a connection sends a message that would end the parent's session, so each idle
        # socket is redirected to the null device first. Connections that other threads were using
        # can be left alone, because psycopg does not close them in a child process.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            for connection in self._idle:
                os.dup2(nowhere.fileno(), connection.fileno())
        self._drop_idle()

    def close(self) -> None:
        self._closed = True
        self._drop_idle()

    def _borrow(self) -> psycopg.Connection[DictRow]:
        try:
            return self._idle.pop()
        except IndexError:
            connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._settings)
        try:
            _configure(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _give_back(self, connection: psycopg.Connection[DictRow]) -> None:
        # What ended one connection has most likely ended the others too.
        broken = connection.broken
        if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        if broken or self._closed:
            self._drop_idle()

    def _drop_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _configure(connection: psycopg.Connection[DictRow]) -> None:
    """Configure the session, unless it goes through a pooler and may be shared with other clients.

    A pooler such as PgBouncer is recognised by the process id that it announces when a client
    connects, which differs from the id of the real backend.
    """
    (backend,) = connection.execute("SELECT pg_backend_pid() AS pid").fetchall()
    if backend["pid"] == connection.info.backend_pid:
        connection.execute(
            f"SET {_TIMEOUT}; SET SESSION CHARACTERISTICS AS TRANSACTION {_ISOLATION}"
        )
    else:
        connection.prepare_threshold = None


def _busy() -> StorageError:
    message = f"The PostgreSQL database was kept busy for {PATIENCE:g} seconds."
    return StorageError(message, code="busy")
