"""Keeps connections and locks usable when the process forks, as `multiprocessing` does.

A child inherits the parent's sockets and locks, but not the threads that would release them.
"""

import _imp
import importlib._bootstrap
import os
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any
from weakref import WeakSet

_LONGEST_IMPORT = 5.0
"""The seconds for which a fork waits for another thread's import."""


class ForkAware:
    """A mixin for objects that must prepare for a process fork. Call `watch_forks` after set-up."""

    def watch_forks(self) -> None:
        with _lock:
            _watching.add(self)

    def during_fork(self) -> AbstractContextManager[object]:
        """Return a context that is entered before the fork, and left after it in both processes."""
        return nullcontext()

    def reset_in_child(self) -> None:
        """Called in the child, while it has only one thread."""


_watching: WeakSet[ForkAware] = WeakSet()
_lock = threading.RLock()
_forking = threading.local()
_endless_imports: WeakSet[Any] = WeakSet()


def _before() -> None:
    _forking.contexts = contexts = ExitStack()
    contexts.enter_context(_lock)
    for watcher in list(_watching):
        contexts.enter_context(watcher.during_fork())
    contexts.enter_context(_between_imports())


@contextmanager
def _between_imports() -> Iterator[None]:
    """Wait until no other thread is importing a module, and let no thread begin to.

    ludocore imports much of itself on first use. Python leaves a module's lock held in the child if
    another thread was importing that module, and the child then hangs when it needs the module.
    """
    deadline = time.monotonic() + _LONGEST_IMPORT
    _imp.acquire_lock()  # A thread needs this lock to create the lock of a module.
    try:
        while locks := _imports_of_other_threads():
            if time.monotonic() > deadline:
                # Some programs do all their work inside an import. Wait for those only once.
                _endless_imports.update(locks)
                break
            del locks  # A reference would keep the lock of a finished import alive.
            _imp.release_lock()
            try:
                time.sleep(0.002)
            finally:
                _imp.acquire_lock()
        yield
    finally:
        _imp.release_lock()


def _imports_of_other_threads() -> list[Any]:
    references = getattr(importlib._bootstrap, "_module_locks", {}).values()
    locks = filter(None, [reference() for reference in list(references)])
    me = threading.get_ident()
    return [lock for lock in locks if lock.owner != me and lock not in _endless_imports]


def _after_in_parent() -> None:
    _forking.contexts.close()


def _after_in_child() -> None:
    with _forking.contexts:
        for watcher in list(_watching):
            watcher.reset_in_child()


if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(
        before=_before, after_in_parent=_after_in_parent, after_in_child=_after_in_child
    )
