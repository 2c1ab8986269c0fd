"""Counts what a server does, in memory that its workers can share.

The multiprocess mode of `prometheus_client` is not used, because it is switched on for a whole
process by an environment variable, and because its files outlive a server that is killed.
"""

import mmap
import threading
from collections.abc import Iterator

OPEN_STREAMS = "open_streams"
"""The only series that describes a worker's present state, and so does not outlive the worker."""
ENTRIES, TIMEOUTS = "entries", "timeouts"
DELIVERED, UNDELIVERED = "webhook_delivered", "webhook_failed"

COLUMNS = 16
"""How many numbers each series has. A histogram uses several, and a plain counter only one."""

_NAME_SIZE = 128
_ROW_SIZE = _NAME_SIZE + 8 * COLUMNS
_MOST_SERIES = 1000
_TABLE_SIZE = _ROW_SIZE * _MOST_SERIES


class _Table:
    """The series of one worker. Only that worker writes, so processes need no lock.

    A row holds a name and its numbers, and the first row without a name ends the table.
    """

    def __init__(self) -> None:
        self._memory = memoryview(mmap.mmap(-1, _TABLE_SIZE))

    def rows(self) -> Iterator[tuple[str, "memoryview[float]"]]:
        for start in range(0, _TABLE_SIZE, _ROW_SIZE):
            if not self._memory[start]:
                return
            name = bytes(self._memory[start : start + _NAME_SIZE]).rstrip(b"\0").decode()
            yield name, self._memory[start + _NAME_SIZE : start + _ROW_SIZE].cast("d")

    def row(self, name: str) -> "memoryview[float]":
        """Return the numbers of a series. If it does not fit, they are not part of the table."""
        rows, encoded = dict(self.rows()), name.encode()
        if name in rows:
            return rows[name]
        if len(rows) == _MOST_SERIES or len(encoded) > _NAME_SIZE:
            return memoryview(bytearray(8 * COLUMNS)).cast("d")
        start = len(rows) * _ROW_SIZE
        # The first byte is written last, so that no reader ever sees half a name.
        self._memory[start + 1 : start + _NAME_SIZE] = encoded[1:].ljust(_NAME_SIZE - 1, b"\0")
        self._memory[start] = encoded[0]
        return self.row(name)


class SharedTables:
    """A table for each worker. It must be created before the workers are forked.

    A worker that replaces another one carries on in the same table, so no total ever falls.
    """

    def __init__(self, count: int) -> None:
        self.tables = [_Table() for _ in range(count)]

    def vacate(self, index: int) -> None:
        """Record that the worker with this table has ended, and its streams with it."""
        self.tables[index].row(OPEN_STREAMS)[0] = 0


class Counters:
    """The counters of one application. They are private to it until `share` is called."""

    def __init__(self) -> None:
        self._own = _Table()
        self._tables = [self._own]
        self._rows: dict[str, memoryview[float]] = {}
        self._lock = threading.Lock()

    def add(self, name: str, amount: float = 1) -> None:
        with self._lock:
            self._row(name)[0] += amount

    def observe(self, name: str, bucket: int, value: float) -> None:
        """Count a value in a histogram, whose sum is in column 0 and whose buckets follow."""
        with self._lock:
            row = self._row(name)
            row[0] += value
            row[1 + bucket] += 1

    def share(self, shared: SharedTables, index: int) -> None:
        """Move the counts so far to a shared table, and include the other tables in the totals."""
        with self._lock:
            private, self._own = self._own, shared.tables[index]
            self._tables, self._rows = shared.tables, {}
            for name, numbers in private.rows():
                for column, number in enumerate(numbers):
                    self._row(name)[column] += number

    def totals(self) -> dict[str, list[float]]:
        """Return each series, added up over all the workers."""
        totals: dict[str, list[float]] = {}
        for table in self._tables:
            for name, numbers in table.rows():
                so_far = totals.get(name, [0.0] * COLUMNS)
                totals[name] = [a + b for a, b in zip(so_far, numbers, strict=True)]
        return totals

    def _row(self, name: str) -> "memoryview[float]":
        if (row := self._rows.get(name)) is None:
            row = self._rows[name] = self._own.row(name)
        return row
