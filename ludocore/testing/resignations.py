"""Chooses the moments at which to test a game's own `after_resignation`."""

from typing import Any, NamedTuple

from ludocore.engine.chance import new_secret
from ludocore.engine.goals import goal_of, last_side
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee
from ludocore.testing.harness import Harness

_PLIES = 300


class Moment(NamedTuple):
    """The moves that lead to a position, and a player who resigns there."""

    moves: list[tuple[str, Move[Any]]]
    player: str


def moments_to_resign(harness: Harness) -> list[Moment]:
    """Play a random game, and pick a moment of each kind in which a resignation does not end it.

    The kinds differ in whether the game is waiting for the player, whether a round is running and
    is sealed, whether it holds a move, and whether it waits for only one more player.
    """
    if not harness.game._overrides("after_resignation"):
        return []
    moves: list[tuple[str, Move[Any]]] = []
    by_kind: dict[object, list[tuple[int, str]]] = {}
    with harness.checking("listed", "playing a random game"):
        (referee := Referee(harness.game, harness.setup, new_secret(harness.seed))).begin()
        while referee.ply < _PLIES and (choice := harness.random_move(referee)):
            now = referee.state._round
            stage = now and (now.sealed, bool(now.held), len(now.waiting) == 1)
            for player in who_can_leave(referee):
                kind = (player in referee.to_act, stage)
                by_kind.setdefault(kind, []).append((referee.ply, player))
            referee.play(choice[1], choice[0])
            moves.append(choice)
            harness.moves.append(f"{choice[0]}: {choice[1]}")
    picks = sorted(harness.random.choice(alike) for alike in by_kind.values())
    return [Moment(moves[:ply], player) for ply, player in picks]


def who_can_leave(referee: Referee) -> list[str]:
    """Return the players who can resign without ending the match."""
    state, goal = referee.state, goal_of(referee.game)
    playing = (player for player in state.players if player not in state._resigned)
    return [player for player in playing if last_side(goal, state, [player]) is None]
