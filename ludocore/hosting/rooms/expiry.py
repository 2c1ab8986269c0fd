"""Erases expired rooms in the background, so that an idle server does not keep their names."""

import logging
import threading

from ludocore.engine.errors import StorageError
from ludocore.hosting.rooms.repository import RoomRepository
from ludocore.matches.stores.store import Store

INTERVAL = 60.0
"""The seconds between two looks for expired rooms."""

log = logging.getLogger("ludocore")


class RoomExpiry:
    """Runs from its creation until it is closed. Several workers may erase the same room."""

    def __init__(self, store: Store) -> None:
        self._rooms, self._closed = RoomRepository(store), threading.Event()
        self._thread = threading.Thread(target=self._run, name="ludocore-rooms", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closed.wait(INTERVAL):
            try:
                self._rooms.erase_expired()
            except StorageError as error:
                log.warning("Expired rooms could not be erased. %s", error)
            except Exception:
                log.exception("Erasing expired rooms failed.")
