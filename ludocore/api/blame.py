"""Telling a forged history from a fault in a game."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from ludocore.engine.errors import LudocoreError, StorageError
from ludocore.matches.entries import Damaged
from ludocore.records.audit import Audit


class Auditable(Protocol):
    def audit(self) -> Audit: ...


M = TypeVar("M", bound=Auditable)
P = ParamSpec("P")
T = TypeVar("T")


def blaming(method: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """For a method that runs a game's code.

    An import runs no rule, so a log whose hashes were worked out again can lead to a state that no
    game expects. If an audit finds nothing, the fault is the game's, and its author gets it as is.
    """

    @wraps(method)
    def blamed(match: M, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(match, *args, **kwargs)
        except (LudocoreError, OSError):
            raise
        except Exception as error:
            verdict = match.audit()
            doubts = verdict.problems or [f for f in verdict.unchecked if f.kind == "revision"]
            if not doubts:
                raise
            message = f"The game cannot work with this match's history. {doubts[0]}"
            raise StorageError(message, code=Damaged.code) from error

    return blamed
