"""A pool of worker processes that load games for themselves, and that end with their parent."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from ludocore.engine.game import Game
from ludocore.engine.matching import whole_number

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

Submit: TypeAlias = Callable[..., "Future[Any]"]
"""Takes a function and its arguments, and has a worker call it."""

_MOST_JOBS = 1024


def cores() -> int:
    """Return the number of cores that this process may use."""
    import loky

    return int(loky.cpu_count())


def checked_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else whole_number(jobs, "The number of jobs", 1, _MOST_JOBS)


def is_importable(game: Game[Any]) -> bool:
    """Whether a game is defined where another process can import it."""
    kind = type(game)
    return kind.__module__ != "__main__" and "<locals>" not in kind.__qualname__


@contextmanager
def process_pool(count: int) -> Iterator[Submit]:
    """Start `count` workers. Leaving the block kills them, even if they are still at work."""
    # Unlike the standard pool, loky needs no `__main__` guard and can send a notebook's bots.
    # It stops its workers with psutil. Without psutil it would hang on a machine with no `pgrep`.
    from multiprocessing import Pipe

    import loky

    # Nothing is sent through this pipe. The system closes our end however this process dies, even
    # by SIGKILL, so the workers notice it without any signal handler in the caller's program.
    workers_end, our_end = Pipe(duplex=False)
    with workers_end, our_end:
        pool = loky.ProcessPoolExecutor(count, initializer=_prepare_worker, initargs=[workers_end])
        try:
            yield pool.submit
        finally:
            pool.shutdown(kill_workers=True)


def _prepare_worker(parent: "Connection") -> None:
    # Ctrl-C is sent to the workers too, but only the parent process should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a bot prints must not get into a report.
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()


def _exit_with_parent(parent: "Connection") -> None:
    """Wait until the parent is gone, then end this worker and any program that a bot started."""
    import psutil

    with suppress(EOFError, OSError):
        parent.recv_bytes()
    try:
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    finally:
        os._exit(1)
