"""Runs the application under gunicorn."""

import logging
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from ....engine.errors import InvalidInput, StorageError
from ....engine.phrases import printable
from ....hosting.counters import SharedTables
from ....loading.files import reason
from ..parsing import SERVICE
from .capacity import Capacity
from .worker import Worker

_SPARE_TABLES = 16
"""gunicorn adds a worker for each SIGTTIN. Any beyond this number count only for themselves."""


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket.

    This is not left to gunicorn, so that a failure is reported in one sentence, and so that the
    caller can print which port was chosen for port 0.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0])
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = (
            reason(error).partition(" (")[0]
            if isinstance(error, OSError)
            else "the host name is not valid"
        )
        raise InvalidInput(f"Cannot listen on {printable(host)}, port {port}: {cause}.") from None


def run(
    listener: socket.socket,
    open_app: Callable[[], AbstractContextManager[Flask]],
    workers: int,
    capacity: Capacity,
) -> None:
    """Serve until a signal stops the server. Each worker opens its own application."""
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    opened, shared = ExitStack(), SharedTables(workers + _SPARE_TABLES)
    free_tables = list(range(len(shared.tables)))

    def assign_table(arbiter: Arbiter, worker: Worker) -> None:
        worker.table = free_tables.pop() if free_tables else None

    def share_counters(worker: Worker) -> None:
        if worker.table is not None and (service := worker.wsgi.extensions.get(SERVICE)):
            service.counters.share(shared, worker.table)

    def free_table(arbiter: Arbiter, worker: Worker) -> None:
        if worker.table is not None:
            shared.vacate(worker.table)
            free_tables.append(worker.table)

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "threads": capacity.threads,
        "worker_connections": capacity.connections,
        "graceful_timeout": 10,
        # gunicorn's warnings quote malformed headers, which could put a token in the log.
        "loglevel": "error",
        "forwarder_headers": "",
        "control_socket_disable": True,
        "pre_fork": assign_table,
        "post_worker_init": share_counters,
        "child_exit": free_table,
        "worker_exit": lambda arbiter, worker: opened.close(),
    }

    class Application(BaseApplication):
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            # Keep trying, because gunicorn stops every worker if one of them fails to start.
            while True:
                try:
                    return opened.enter_context(open_app())
                except StorageError as error:
                    logging.getLogger("ludocore").warning("%s", error)
                    time.sleep(1)

    _Arbiter(Application()).run()


class _Arbiter(Arbiter):
    # Treat Ctrl-C like SIGTERM, which lets the requests in progress finish.
    handle_int = Arbiter.handle_term

    def __init__(self, application: BaseApplication) -> None:
        super().__init__(application)
        self._under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        self._terminal = _terminal_to_watch()

    def manage_workers(self) -> None:
        """Also check whether the terminal has been closed. gunicorn calls this every second."""
        if self._terminal is not None and not os.isatty(self._terminal):
            self.handle_hup()
        super().manage_workers()

    def handle_hup(self) -> None:
        """Stop when the terminal is closed. By default, gunicorn would reload and keep the port."""
        if not self._under_nohup:
            self.handle_term()


def _terminal_to_watch() -> int | None:
    """Open the terminal, if the server runs as part of the terminal's own command.

    Closing a terminal signals only that command. An interactive shell passes the signal on to its
    jobs, which have process groups of their own, but `make` just waits for the server to end.
    """
    if os.getpgrp() == os.getsid(0):
        with suppress(OSError):  # There is no terminal.
            return os.open("/dev/tty", os.O_RDONLY | os.O_NONBLOCK)
    return None
