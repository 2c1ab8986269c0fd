"""A bounded queue of reviews or hints, whose results all the workers share through the store."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ludocore.engine.errors import LudocoreError, NotFound, StorageError
from ludocore.engine.translation import gettext
from ludocore.hosting.analysis.process import Computation, Task
from ludocore.matches.clocks import now
from ludocore.matches.notes.analyses import AnalysisNote, Status

HEARTBEAT = 2.0
"""The seconds between two reports of progress, each of which renews the worker's claim."""
CLAIM = 20_000
"""The milliseconds without a report after which another worker takes the work over."""
REST_AFTER_FAILURE = 600_000
"""The milliseconds for which work that has failed is not tried again."""
REST_AFTER_DELAY = 15_000
"""The same for work that ran out of time, which may succeed once the server is less busy."""

_LOOK_EVERY = 0.1

log = logging.getLogger("ludocore")


class Limits(NamedTuple):
    """How many tasks one worker runs at once, how many more may wait, and the time for each."""

    running: int
    waiting: int
    seconds: float
    niceness: int = 19
    """How far the work gives way to other processes, where 19 is the most."""


class Busy(LudocoreError):
    code = "busy"


class WorkQueue:
    """Runs tasks in the order of their first request, each at most once among all the workers."""

    def __init__(self, what: str, limits: Limits) -> None:
        self._what, self._limits = what, limits
        self._threads = ThreadPoolExecutor(limits.running, f"ludocore-{what}")
        self._accepted: set[str] = set()
        self._lock, self._closed = threading.Lock(), False

    def request(self, note: AnalysisNote, task: Callable[[], Task]) -> Status:
        """Return how the work stands, and queue it if nobody is doing it. This never waits."""
        status = note.read()
        if status is None or _has_lapsed(status):
            self._accept(note, task)
            return Status("running")
        if status.stage == "failed":
            raise LudocoreError(f"The {self._what} {note.key} failed.", code="worker_failed")
        if status.stage == "late":
            raise Busy(gettext("The server was too busy to finish that in time. Try again soon."))
        return status

    def close(self) -> None:
        """Stop the work, and leave it to any other worker."""
        with self._lock:
            self._closed = True
        self._threads.shutdown(cancel_futures=True)

    def _accept(self, note: AnalysisNote, task: Callable[[], Task]) -> None:
        with self._lock:
            if note.key in self._accepted:
                return
            if self._closed or len(self._accepted) >= self._limits.running + self._limits.waiting:
                raise Busy(f"The server cannot take on another {self._what} now, so try again.")
            self._threads.submit(self._work, note, task())
            self._accepted.add(note.key)

    def _work(self, note: AnalysisNote, task: Task) -> None:
        try:
            status = note.read()
            if (status is None or _has_lapsed(status)) and note.write(_running(0, 0)):
                note.erase_other_states()
                if (status := self._compute(note, task)) and note.write(status):
                    note.erase_earlier()
        except NotFound:
            pass  # The match has been deleted.
        except (StorageError, OSError) as error:
            log.warning("The %s %s was interrupted: %s", self._what, note.key, error)
        finally:
            with self._lock:
                self._accepted.discard(note.key)

    def _compute(self, note: AnalysisNote, task: Task) -> Status | None:
        """Return the status to store at the end, or None if another worker has taken over."""
        started = reported = time.monotonic()
        with Computation(task, self._limits.niceness) as computation:
            while not computation.ended.wait(_LOOK_EVERY):
                if self._closed or not threading.main_thread().is_alive():
                    return Status("running")  # This claim has lapsed already.
                if time.monotonic() > started + self._limits.seconds:
                    log.warning(
                        "The %s %s took over %g seconds.",
                        self._what,
                        note.key,
                        self._limits.seconds,
                    )
                    return Status("late", now() + REST_AFTER_DELAY)
                if time.monotonic() > reported + HEARTBEAT:
                    reported = time.monotonic()
                    if not note.write(_running(*computation.progress)):
                        return None
        if computation.result is None:
            return self._failure(note, repr(computation.error))
        return Status("done", result=computation.result)

    def _failure(self, note: AnalysisNote, cause: str) -> Status:
        log.error("The %s %s failed: %s.", self._what, note.key, cause)
        return Status("failed", now() + REST_AFTER_FAILURE)


def _running(done: int, total: int) -> Status:
    return Status("running", now() + CLAIM, done, total)


def _has_lapsed(status: Status) -> bool:
    return status.stage != "done" and status.until < now()
