"""The checks before a move is stored: it must replay to the same state, and not be a dead end.

A stored match consists only of its events. If a game changed its state in any other way, the
players would see one state now and another after a restart. So the move is refused before it is
stored.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from ludocore.engine.annotations import record_fields
from ludocore.engine.errors import BrokenGame
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.phrases import listed
from ludocore.engine.referee import Events, Referee
from ludocore.matches.format.entries import Ply

_RULES = (
    "Nothing was stored. Only an event's `apply` may change the state. It must not use chance or "
    "the clock, and each field of the event must hold exactly the type that it declares."
)


class Replica:
    """A second copy of a match's state, built only by replaying the events in their stored form."""

    __slots__ = ("_moves", "_referee")

    def __init__(self, live: Referee, opening: Events) -> None:
        self._referee = Referee(live.game, live.setup, live.secret)
        self._referee.replay(opening)
        self._moves: list[Ply[Any]] = []

    def verify(self, live: Referee, line: Sequence[Ply[Any]]) -> None:
        """Replay the moves in `line`, and raise `BrokenGame` if the state differs from `live`."""
        try:
            self._catch_up(line, live.ply)
        except Exception as error:
            raise BrokenGame(
                f"The events of {live.game.title} cannot be replayed as they would be stored: an "
                f"`apply` raised {type(error).__name__}. {_RULES}"
            ) from error
        one, other = live.state, self._referee.state
        if not equal(one, other) and (names := _differing_fields(one, other)):
            raise BrokenGame(
                f"Playing {live.game.title} and replaying its events give states that differ in "
                f"{listed(names)}. {_RULES}"
            )

    def _catch_up(self, line: Sequence[Ply[Any]], ply: int) -> None:
        moves = self._moves
        if ply == len(moves) + 1 and (not moves or moves[-1] is line[ply - 2]):
            self._referee.replay(line[ply - 1].events)  # The usual case: one more move.
            moves.append(line[ply - 1])
            return
        shared = min(ply, len(moves))
        while shared and moves[shared - 1] is not line[shared - 1]:
            shared -= 1
        if shared < len(moves):
            self._referee.rewind(shared)
            del moves[shared:]
        for moved in line[shared:ply]:
            self._referee.replay(moved.events)
            moves.append(moved)


def require_a_way_on(referee: Referee, likely: Move[Any] | None) -> Move[Any] | None:
    """Raise `BrokenGame` if the match is not over and it is certain that nobody can move.

    Returns a legal move if it finds one. Pass it as `likely` next time: it is often still legal,
    and checking one move costs much less than listing them all.
    """
    game, state = referee.game, referee.state
    if state.to_move is None or game.menu:
        return None
    if likely is not None:
        try:
            return referee.admit(likely, state.to_move)
        except Exception:
            pass  # Usually the move is no longer legal. A bug will show when somebody plays it.
    try:
        for move in _some_legal_moves(referee, state.to_move):
            return move
    except Exception:
        return None  # The state may be valid, and a bug in listing the moves can be fixed later.
    if all(slot.listable for slots in game.grammar.slots.values() for _, slot in slots):
        raise referee.dead_end()
    return None


def _some_legal_moves(referee: Referee, mover: str) -> Iterator[Move[Any]]:
    """Yield legal moves lazily, starting with the kind of move that the game declares last.

    That kind is often a move such as passing, which is still legal at the next check.
    """
    game, state = referee.game, referee.state
    if type(game).legal_moves is Game.legal_moves:
        for kind in reversed([*game.moves]):
            yield from kind.legal(state, mover)
    else:
        moves = game.legal_moves(state, mover)
        yield from reversed(moves) if isinstance(moves, list) else moves
    for player in state.players:
        yield from referee.legal_moves(player)


def _differing_fields(one: Any, other: Any) -> list[str]:
    names = record_fields(one.__class__)
    return [name for name in names if _differ(getattr(one, name), getattr(other, name))]


def _differ(one: Any, other: Any) -> bool:
    """Whether two values are certainly different. `==` cannot tell for some, such as arrays."""
    if equal(one, other):
        return False
    if type(one) is not type(other):
        return True
    if isinstance(one, defaultdict) and (default := one.default_factory):
        # Merely reading a missing key adds it.
        return any(
            _differ(one.get(key, default()), other.get(key, default())) for key in one | other
        )
    if isinstance(one, dict):
        return one.keys() != other.keys() or any(_differ(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple):
        return len(one) != len(other) or any(map(_differ, one, other))
    if record_fields(one.__class__):
        return bool(_differing_fields(one, other))
    try:
        return equal(one, deepcopy(one))
    except TypeError:
        return False


def equal(one: Any, other: Any) -> bool:
    """Compare with `==`, but return False where comparing NumPy arrays would raise."""
    try:
        return bool(one == other)
    except ValueError:
        return False
