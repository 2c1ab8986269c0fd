"""Batches: several commands on one match that are stored in one transaction, or not at all."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import TracebackType
from typing import Any, NoReturn, TypeVar

from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import Conflict, NotAllowed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.commands import Commands, execute
from ludocore.matches.diagnosis import Diagnosis
from ludocore.matches.repository import Lease, is_refusal

T = TypeVar("T")

# A context variable, so that neither another thread nor another asyncio task joins a batch.
_open: ContextVar[Mapping[Lease, "Batch"]] = ContextVar("batches", default={})  # noqa: B039

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _open.set({}))  # A batch stays with the parent.


class Batch:
    """Stands in for a match's lease while a batch is open.

    It takes the match out of the cache and holds no lock on it. So everybody else reads what is
    stored, and nobody waits for the batch. The commit finds out whether somebody wrote meanwhile.
    """

    def __init__(self, application: LibraryApplication, lease: Lease) -> None:
        with lease as match:
            match.expect()
            application.repository.forget(match.id)
        self.match, self.ended = match, False
        self._application, self._lease, self._lock = application, lease, threading.RLock()
        self._stored = self._accepted = match.version
        """How many entries were stored before the batch, and how many there are with its own."""
        self._notes: list[StoredEvent] = []
        self._in_doubt = False
        """Whether `match` may hold more than the accepted entries, as after an exception."""

    def __enter__(self) -> MatchAggregate:
        self._lock.acquire()
        try:
            if self.ended:
                raise Conflict("The batch ended while another thread was still using it.")
            if self._in_doubt:
                self._replay()
        except BaseException:
            self._lock.release()
            raise
        return self.match

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if error is not None:
                match = self.match
                self._in_doubt = not is_refusal(error) or match.version != self._accepted
                Diagnosis(match, self._accepted, match.referee.state.to_move).examine(error)
        finally:
            self._lock.release()

    def execute(self, action: Callable[[Commands], T]) -> T:
        """Run a command, after any timeout that is due, and check it as if it were stored now."""
        with self as match:
            self._in_doubt = True
            commands = _BatchedCommands(match, self._application.store)
            if match.timekeeper is not None and commands.time_out():
                self._accept(commands)
            result = action(commands)
            if commands.pending_undo is not None:
                raise _not_in_a_batch("An undo or a redo that needs consent")
            self._accept(commands)
            self._in_doubt = False
            return result

    @contextmanager
    def nested(self) -> Iterator[None]:
        """If the block raises, take back only the commands inside it."""
        with self:
            accepted, notes = self._accepted, len(self._notes)
        try:
            yield
        except BaseException:
            with self._lock:
                self._in_doubt |= accepted != self._accepted
                self._accepted = accepted
                del self._notes[notes:]
            raise

    def commit(self) -> None:
        with self as match, self._lease.lock:
            self.ended = True
            if match.pending_events:
                self._application.save(match, notes=self._notes)
            else:
                self._application.repository.keep(match)

    def _accept(self, commands: Commands) -> None:
        match = self.match
        match.verify(self._accepted)
        self._accepted = len(match.entries)
        if commands.notes:
            self._notes += commands.notes
            commands.notes = []

    def _replay(self) -> None:
        entries = self.match.entries[: self._accepted]
        match = MatchAggregate.project(None, entries)
        assert match is not None
        match.expect()
        match.pending_events = entries[self._stored :]
        self.match, self._in_doubt = match, False


class _BatchedCommands(Commands):
    """Refuses the commands whose effects lie outside the history of the match."""

    def fork(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _not_in_a_batch("A fork")

    def rematch(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _not_in_a_batch("A rematch")

    def invite(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _not_in_a_batch("An invitation")

    def seat_bot(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _not_in_a_batch("A change of bots")

    def answer_undo(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise _not_in_a_batch("An answer to a request for consent")


def _not_in_a_batch(command: str) -> NotAllowed:
    return NotAllowed(f"{command} cannot be part of a batch. Make it before or after the batch.")


def lease_or_batch(lease: Lease) -> Lease | Batch:
    """Return the batch that the caller has open on a match, or else the match's lease."""
    batch = _open.get().get(lease)
    return lease if batch is None or batch.ended else batch


def execute_in(
    application: LibraryApplication, lease: Lease | Batch, action: Callable[[Commands], T]
) -> T:
    """Add a command to a batch, or else store it at once."""
    return (
        lease.execute(action) if isinstance(lease, Batch) else execute(application, lease, action)
    )


@contextmanager
def batch(application: LibraryApplication, lease: Lease) -> Iterator[None]:
    """Collect the caller's commands on a match, and store them unless the block raises."""
    if isinstance(outer := lease_or_batch(lease), Batch):
        with outer.nested():
            yield
        return
    opened = Batch(application, lease)
    try:
        _open.set({**_open.get(), lease: opened})
        yield
        opened.commit()
    finally:
        opened.ended = True
        _open.set({key: other for key, other in _open.get().items() if not other.ended})
