"""Connections for eventsourcing's PostgreSQL recorders.

The package's own datastore takes no URL, and its pool backs off for minutes once the database has
been away. Its errors also make the recorders send a write again, whose first try may have been
committed. Ours fails at once, and connects afresh for the next request.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError
from eventsourcing.postgres import PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from ludocore.engine.errors import InvalidInput, StorageError
from ludocore.engine.words import printable
from ludocore.matches.stores.sqlite_file import PATIENCE

SCHEMA = "ludocore"
MOST_CONNECTIONS = 8

_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "tcp_user_timeout": int(PATIENCE * 1000),
    "fallback_application_name": "ludocore",
}


class Datastore(PostgresDatastore):
    def __init__(self, url: str) -> None:
        self.schema, self.originator_id_type, self.lock_timeout = SCHEMA, "text", 0
        self.db_type_names = set()
        self._idle: list[psycopg.Connection[DictRow]] = []
        self._free = threading.Semaphore(MOST_CONNECTIONS)
        self._closed = False
        try:
            self._settings: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            # The driver's message would repeat the URL, and so its password.
            raise InvalidInput(
                "The URL of the database cannot be read: write "
                "postgresql://USER:PASSWORD@HOST:PORT/NAME, with special characters as %XX."
            ) from None

    def register_type_adapters(self) -> None:
        """None are needed: rows are sent as plain values."""

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        if self._closed:
            raise StorageError("The library is closed.")
        if not self._free.acquire(timeout=PATIENCE):
            raise _busy()
        try:
            connection = self._borrow()
            try:
                yield connection
            finally:
                self._give_back(connection)
        except psycopg.errors.UniqueViolation as error:
            raise IntegrityError(error) from error
        except psycopg.errors.QueryCanceled as error:
            raise _busy() from error
        except psycopg.Error as error:
            cause = printable(str(error).partition("\n")[0].rstrip("."))
            raise StorageError(f"The PostgreSQL database cannot be used: {cause}.") from error
        finally:
            self._free.release()

    def close(self) -> None:
        self._closed = True
        self._drop_idle()

    def _borrow(self) -> psycopg.Connection[DictRow]:
        try:
            return self._idle.pop()
        except IndexError:
            connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._settings)
        try:
            connection.execute(f"SET statement_timeout = {int(PATIENCE * 1000)}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _give_back(self, connection: psycopg.Connection[DictRow]) -> None:
        if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        # What ended one connection has most likely ended the others too.
        if connection.closed or self._closed:
            self._drop_idle()

    def _drop_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _busy() -> StorageError:
    message = f"The PostgreSQL database was kept busy for {PATIENCE:g} seconds."
    return StorageError(message, code="busy")
