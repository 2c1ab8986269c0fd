"""Running an application under gunicorn, with threads."""

import logging
import os
import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.workers.gthread import ThreadWorker

from ...engine.errors import InvalidInput, StorageError
from ...engine.words import printable
from ...loading.files import reason
from .wire import VENUE

REQUEST_THREADS = 64
"""Beside the one that each open stream holds."""


def listen(host: str, port: int) -> socket.socket:
    """Bound here, where a failure can be one sentence and port 0 can be told to the user."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0])
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = reason(error).partition(" (")[0] if isinstance(error, OSError) else "a bad name"
        raise InvalidInput(f"Cannot listen on {printable(host)}, port {port}: {cause}.") from None


def run(
    listener: socket.socket,
    open_app: Callable[[], AbstractContextManager[Flask]],
    workers: int,
    streams: int,
) -> None:
    """Serve until a signal says to stop. Each worker opens an application of its own."""
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    opened = ExitStack()
    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": f"{__name__}.Worker",
        "threads": streams + REQUEST_THREADS,
        "worker_connections": streams + 700,
        "keepalive": 75,
        "graceful_timeout": 10,
        # Its warnings quote malformed headers, and so would log a token.
        "loglevel": "error",
        "forwarder_headers": "",
        "control_socket_disable": True,
        "worker_exit": lambda arbiter, worker: opened.close(),
    }

    class Application(BaseApplication):
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            # If one worker fails to start, gunicorn stops them all.
            while True:
                try:
                    return opened.enter_context(open_app())
                except StorageError as error:
                    logging.getLogger("ludocore").warning("%s", error)
                    time.sleep(1)

    _Arbiter(Application()).run()


class _Arbiter(Arbiter):
    # Ctrl-C, too, lets the requests under way finish.
    handle_int = Arbiter.handle_term


class Worker(ThreadWorker):
    def handle_quit(self, *signal: Any) -> None:
        self.handle_exit(*signal)

    def handle(self, connection: Any) -> Any:
        keep = super().handle(connection)
        if keep is False:
            # Closing waits up to 2 seconds for the client to. gunicorn would do that in the one
            # thread that hands out all requests.
            with suppress(OSError):
                connection.close(graceful=True)
            connection.close = lambda graceful=False: None
        return keep

    def notify(self) -> None:
        super().notify()
        # A stopping worker waits for its requests, and a stream would never end by itself.
        stopping = not self.alive or self.ppid != os.getppid()
        if stopping and (venue := self.wsgi.extensions.get(VENUE)):
            venue.close()
