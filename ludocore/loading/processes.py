"""A pool of worker processes that can load a game, and that end when their parent does."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ludocore.engine.game import Game
from ludocore.engine.phrases import printable

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


def why_not_picklable(game: Game[Any], payload: object) -> str | None:
    """Explain why other processes cannot use a game, or the bots in `payload`, if they cannot."""
    import cloudpickle

    kind = type(game)
    if kind.__module__ == "__main__" or "<locals>" in kind.__qualname__:
        return f"the game {kind.__name__} is not in a module that they can import"
    try:
        cloudpickle.dumps(payload)
    except Exception as error:
        return f"a bot cannot be sent to them ({printable(str(error))})"
    return None


@contextmanager
def process_pool(jobs: int | None, tasks: int) -> Iterator[tuple[Callable[..., Any], int]]:
    """Start `jobs` processes, or one for each core. Yield the pool's `submit` and their number."""
    # Unlike the standard pool, loky needs no `__main__` guard and can send a notebook's bots.
    # It stops its workers with psutil. Without psutil it would hang on a machine with no `pgrep`.
    from multiprocessing import Pipe

    import loky

    count = min(jobs or loky.cpu_count(), tasks)
    # Nothing is sent through this pipe. The system closes our end however this process dies, even
    # by SIGKILL, so the workers notice it without any signal handler in the caller's program.
    workers_end, our_end = Pipe(duplex=False)
    with workers_end, our_end:
        pool = loky.ProcessPoolExecutor(count, initializer=_prepare_worker, initargs=[workers_end])
        try:
            yield pool.submit, count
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
