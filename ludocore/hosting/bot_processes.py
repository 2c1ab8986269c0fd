"""Runs bots in separate processes, so that they do not compete with requests for the GIL.

This does not use `multiprocessing`, which would import the main module of the hosting program
again, and whose workers outlive a server that is killed. These processes exit when their standard
input is closed.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from ludocore.bots import bot
from ludocore.engine.position import Position, referee_of

OVERTIME = 10.0
"""The seconds by which a bot may exceed its budget, including the time to start its process."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import think; think()"

log = logging.getLogger("ludocore")


class BotProcesses:
    """A pool of processes that grows on demand, to one for each thread that is using it."""

    def __init__(self) -> None:
        self._idle: list[subprocess.Popen[bytes]] = []
        self._working: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def choose(self, name: str, seed: int, seconds: float, position: Position, player: str) -> str:
        """Return the bot's move, or a random move if the bot fails or runs out of time."""
        try:
            if type(referee_of(position).game).__module__ == "__main__":
                # Another process cannot import a game that is defined in the main module.
                return str(bot(name, seed, seconds=seconds).choose(position, player))
            referee_of(
                position
            ).forget()  # No built-in bot reads the past, which is slow to pickle.
            question = pickle.dumps((name, seed, seconds, position, player))
            return self._ask(question, seconds + OVERTIME)
        except Exception as error:
            if not self._closed:
                log.warning(
                    "The bot %s failed to choose a move (%r), so it moves at random.", name, error
                )
            return str(bot("random", seed).choose(position, player))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._working:
                process.kill()
            while self._idle:
                _end(self._idle.pop())

    def _ask(self, question: bytes, patience: float) -> str:
        with self._lock:
            if self._closed:
                raise EOFError
            process = self._idle.pop() if self._idle else _start()
            self._working.add(process)
        assert process.stdin
        assert process.stdout
        alarm, move = threading.Timer(patience, process.kill), ""
        alarm.start()
        try:
            process.stdin.write(question)
            process.stdin.flush()
            move = str(pickle.load(process.stdout))
            return move
        finally:
            alarm.cancel()
            with self._lock:
                self._working.remove(process)
                if move and not self._closed:
                    self._idle.append(process)
                else:
                    _end(process)


def think() -> None:
    """Run the main loop of a bot process, which reads positions and writes the chosen moves."""
    # Send anything that a game prints, even from C code, to stderr. The moves travel over stdout.
    answers, sys.stdout = os.fdopen(os.dup(1), "wb"), sys.stderr
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            name, seed, seconds, position, player = pickle.load(sys.stdin.buffer)
            pickle.dump(str(bot(name, seed, seconds=seconds).choose(position, player)), answers)
            answers.flush()


def _start() -> subprocess.Popen[bytes]:
    # Ctrl-C and a hangup signal the whole process group. If that killed a bot process, the bot
    # would appear to have failed, and a random move would be stored. So block those signals in
    # this thread, whose signal mask the new process inherits.
    if hasattr(signal, "pthread_sigmask") and threading.current_thread() != threading.main_thread():
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP, signal.SIGINT, signal.SIGTERM})
    command = [sys.executable, "-c", _PROGRAM, *sys.path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
