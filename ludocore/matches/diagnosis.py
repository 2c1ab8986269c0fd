"""Distinguishes a forged history from a bug in a game.

An import does not run the rules. So a log that was edited and given new hashes can lead to a state
that the game does not expect. When a game's code fails on a stored match, an audit decides whether
the history or the game is at fault.
"""

from collections.abc import Callable
from functools import wraps
from types import TracebackType
from typing import Any, Self

from ludocore.engine.errors import BrokenGame, LudocoreError, NotFound, StorageError
from ludocore.engine.position import Position
from ludocore.engine.referee import Referee
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.audit import audit_entries
from ludocore.matches.format.entries import Damaged


class ImpossibleHistory(StorageError):
    """The game failed on a history that does not pass an audit.

    The message may quote a hidden event, so only the owner of the library may see it.
    """

    code = Damaged.code


class Diagnosis:
    """A context manager for running a game's code on a stored match outside the match's lease.

    If the code fails and the history does not pass an audit, this raises `ImpossibleHistory`. If
    the history passes, the game is at fault, and the original exception is raised. A `Lease` does
    the same for the code that runs inside it.
    """

    __slots__ = ("_entries", "_players", "_to_move", "_version")

    def __init__(self, match: MatchAggregate, version: int, to_move: str | None) -> None:
        self._entries, self._version = match.entries, version
        self._players, self._to_move = match.started.players, to_move

    @classmethod
    def of(cls, match: MatchAggregate) -> Self:
        """Create a diagnosis while the match is locked. It can be reused later without the lock."""
        return cls(match, match.version, match.referee.state.to_move)

    def __enter__(self) -> None:
        pass

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is not None:
            self.examine(error)

    def examine(self, error: BaseException) -> None:
        if not self._is_a_fault(error):
            return
        verdict = audit_entries(self._entries[: self._version])
        doubts = verdict.problems or [f for f in verdict.unchecked if f.kind == "revision"]
        if doubts:
            message = f"The game cannot work with this match's history. {doubts[0]}"
            raise ImpossibleHistory(message) from error

    def _is_a_fault(self, error: BaseException) -> bool:
        if isinstance(error, NotFound):  # A forgery may have given the turn to a non-player.
            return self._to_move not in (None, *self._players)
        if isinstance(error, LudocoreError):
            return isinstance(error, BrokenGame)
        return isinstance(error, Exception) and not isinstance(error, OSError)


def _diagnosed(method: Callable[..., Any]) -> Any:
    @wraps(method)
    def diagnosed(position: "StoredPosition", /, *args: Any, **kwargs: Any) -> Any:
        with position._diagnosis:
            return method(position, *args, **kwargs)

    return diagnosed


class StoredPosition(Position):
    """A position from a stored match. It reports a forged history as the match itself does.

    Pickling it or calling `imagine` produces a plain `Position`, which holds no entries.
    """

    __slots__ = ("_diagnosis",)

    def __init__(self, referee: Referee, diagnosis: Diagnosis) -> None:
        super().__init__(referee)
        self._diagnosis = diagnosis

    @classmethod
    def of(cls, match: MatchAggregate) -> Self:
        """Return a copy of a match's position. Call this while the match is locked."""
        return cls(match.referee.copy(), Diagnosis.of(match))

    @property
    def scores(self) -> dict[str, int]:
        with self._diagnosis:
            return super().scores

    evaluate = _diagnosed(Position.evaluate)
    legal_moves = _diagnosed(Position.legal_moves)
    offers = _diagnosed(Position.offers)
    propose = _diagnosed(Position.propose)
    play = _diagnosed(Position.play)
    view = _diagnosed(Position.view)
    text = _diagnosed(Position.text)
    svg = _diagnosed(Position.svg)
    information_state = _diagnosed(Position.information_state)
    imagine = _diagnosed(Position.imagine)

    def copy(self) -> Position:
        return StoredPosition(self._referee.copy(), self._diagnosis)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._referee,)
