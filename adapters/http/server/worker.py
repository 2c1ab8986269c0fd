"""A gunicorn worker whose threads run the application and never wait for a client.

gunicorn's threaded worker reads and writes with no time limit, in the thread that runs the
application. With that worker, every stalled client and every open stream would occupy a thread.
"""

import asyncio
import logging
import os
import signal
import socket
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gunicorn.workers import base

from ..parsing import SERVICE
from .connection import Connection

_TICK_SECONDS = 0.25
_CROWDED_SECONDS = 0.5
"""How long a client may keep us waiting when there is no room for another connection."""
_STOPPING_SECONDS = 2.0
"""How long a client may keep us waiting when the server stops."""
_LARGE_BODIES = 32

log = logging.getLogger("ludocore")


class Worker(base.Worker):
    alive: bool
    table: int | None
    """The index of this worker's table of counters, which the master process assigns."""

    def init_signals(self) -> None:
        super().init_signals()
        # A terminal signals every process of the server. The requests under way must still finish,
        # and it is the master process that decides what a hangup means.
        signal.signal(signal.SIGINT, self.handle_exit)
        signal.signal(signal.SIGQUIT, self.handle_exit)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def run(self) -> None:
        self.threads = ThreadPoolExecutor(self.cfg.threads, "ludocore-request")
        self.large_bodies = asyncio.Semaphore(_LARGE_BODIES)
        self.waiting: OrderedDict[Connection, float] = OrderedDict()
        """The time at which each waiting connection began to wait for its client, oldest first."""
        self._connections: set[Connection] = set()
        self._room = asyncio.Event()
        self._callbacks: deque[Callable[[], None]] = deque()
        self._called = False
        asyncio.run(self._serve())
        self.threads.shutdown(wait=False, cancel_futures=True)

    def call_soon(self, callback: Callable[[], None]) -> None:
        """Run a callback in the event loop. Many calls from another thread wake it only once."""
        self._callbacks.append(callback)
        if not self._called:
            self._called = True
            self._loop.call_soon_threadsafe(self._run_callbacks)

    def _run_callbacks(self) -> None:
        self._called = False
        while self._callbacks:
            self._callbacks.popleft()()

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        (listener,) = self.sockets
        accepting = asyncio.create_task(self._accept(listener.sock))
        while self.alive and self.ppid == os.getppid():
            if accepting.done():
                accepting.result()
            await self._tick()
        self.alive = False
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        # Closing the service ends the streams, which would otherwise stay open.
        service = self.wsgi.extensions.get(SERVICE)
        closing = self._loop.run_in_executor(None, service.close if service else lambda: None)
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while self._connections and time.monotonic() < deadline:
            while self._drop_slowest(_STOPPING_SECONDS):
                pass
            await self._tick()
        await closing

    async def _tick(self) -> None:
        self.notify()
        await asyncio.sleep(_TICK_SECONDS)
        now = time.monotonic()
        for connection in self._connections:
            connection.tick(now)
        self._room.set()  # A connection may have waited long enough to be dropped.

    async def _accept(self, listener: socket.socket) -> None:
        while True:
            try:
                client, address = await self._loop.sock_accept(listener)
            except ConnectionError:
                continue  # The client gave up first.
            except OSError as error:
                log.warning("Cannot accept a connection: %s.", error.strerror)
                self._drop_slowest(_CROWDED_SECONDS)
                await asyncio.sleep(1)
                continue
            self._admit(client, address)
            await asyncio.sleep(0)  # Accepting does not yield while clients are queuing.
            while len(self._connections) >= self.cfg.worker_connections:
                self._room.clear()
                self._drop_slowest(_CROWDED_SECONDS)
                await self._room.wait()

    def _admit(self, client: socket.socket, address: Any) -> None:
        def closed(task: "asyncio.Task[None]") -> None:
            self._connections.remove(connection)
            self._room.set()
            if not task.cancelled() and (error := task.exception()):
                log.error("A connection failed.", exc_info=error)

        connection = Connection(self, client, address)
        self._connections.add(connection)
        connection.task.add_done_callback(closed)

    def _drop_slowest(self, seconds: float) -> bool:
        """Drop the connection that has waited longest, if it has waited for at least `seconds`."""
        for connection, since in self.waiting.items():
            if time.monotonic() - since < seconds:
                break
            connection.drop()
            return True
        return False
