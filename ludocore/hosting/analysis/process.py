"""Runs one review or hint in a process of its own, at a low priority.

As with the bots' processes, this avoids `multiprocessing`, which would import the main module of
the hosting program again. The process exits when its standard input is closed.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import msgspec

from ludocore.engine.game import Game
from ludocore.loading.processes import why_not_picklable

Progress: TypeAlias = Callable[[int, int], None]

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import work; work()"


class Task(NamedTuple):
    """A function that can be pickled. It takes a progress callback, and returns JSON data."""

    game: Game[Any]
    compute: Callable[[Progress], object]


class Computation:
    """A task that is running. Leaving the `with` block stops it."""

    def __init__(self, task: Task, niceness: int) -> None:
        self.progress = (0, 0)
        self.result: bytes | None = None
        self.error: Exception | None = None
        self.ended = threading.Event()
        self._task, self._niceness, self._stopped = task, niceness, False
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Computation":
        # Another process cannot import a game from the main module, so a thread must do.
        if why_not_picklable(self._task.game, None) is None:
            # A process group of its own keeps Ctrl-C from making the work look as if it had failed.
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, str(self._niceness), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,
            )
        threading.Thread(target=self._run, name="ludocore-analysis", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
                self.ended.wait()

    def _run(self) -> None:
        try:
            if self._process:
                self.result = self._listen(self._process)
            else:
                self.result = msgspec.json.encode(self._task.compute(self._report))
        except Exception as error:
            self.error = error
        finally:
            self.ended.set()

    def _listen(self, process: "subprocess.Popen[bytes]") -> bytes:
        assert process.stdin
        assert process.stdout
        pickle.dump(self._task.compute, process.stdin)
        process.stdin.flush()
        while not isinstance(message := pickle.load(process.stdout), bytes):
            self._report(*message)
        return message

    def _report(self, done: int, total: int) -> None:
        if self._stopped:
            raise InterruptedError
        self.progress = done, total


def work() -> None:
    """Run the main program of the process, which reads a task and writes progress and a result."""
    # Send anything that a game prints, even from C code, to stderr.
    messages, sys.stdout = os.fdopen(os.dup(1), "wb"), sys.stderr
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))

    def send(message: object) -> None:
        pickle.dump(message, messages)
        messages.flush()

    with suppress(EOFError, BrokenPipeError):
        compute = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_exit_with_the_server, daemon=True).start()
        send(msgspec.json.encode(compute(lambda *progress: send(progress))))


def _exit_with_the_server() -> None:
    os.read(0, 1)
    os._exit(1)
