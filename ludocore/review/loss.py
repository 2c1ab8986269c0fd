"""How much a player lost by the decisions of one turn, and what would have been better.

A turn is cut into decisions wherever a move rolls, draws or shows something. Each decision is
judged by what the player knew when it began, and the turn loses the sum.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ludocore.bots.turn_search import Line
from ludocore.engine.errors import IllegalMove, OutcomeNeeded
from ludocore.engine.matching import fold
from ludocore.engine.moves import Move
from ludocore.engine.outcomes import outcomes_in
from ludocore.engine.referee import Referee
from ludocore.review.adviser import Adviser, Decision
from ludocore.review.history import History, Ply, TurnSpan

_TOLERANCE = 1e-6


def loss_of(
    history: History, turn: TurnSpan, start: Referee, adviser: Adviser
) -> tuple[float, list[str]]:
    """Return the loss of a turn that begins at `start`, and better moves for its worst decision."""
    referee, total, worst = start.copy(), 0.0, 0.0
    better: list[str] = []
    # No bot moves out of turn, so there is nothing to compare such a move with.
    while referee.ply < turn.last and turn.player in referee.to_act:
        decision = adviser.decision(referee, turn.player, referee.ply)
        rest = history.plies[referee.ply + 1 : turn.last + 1]
        plies = _until_news(rest) if decision.is_planned else rest[:1]
        loss, line = _judge(decision, referee, plies)
        if loss > _TOLERANCE:
            total += loss
            if loss > worst:
                earlier = history.plies[turn.first : referee.ply + 1]
                worst, better = loss, _from_the_start(start, earlier, referee, turn.player, line)
        history.advance(referee, referee.ply + len(plies))
    return total, better


def _until_news(plies: list[Ply]) -> list[Ply]:
    return plies[: next((n for n, ply in enumerate(plies, 1) if ply.reveals), len(plies))]


def _judge(decision: Decision, before: Referee, plies: list[Ply]) -> tuple[float, Line]:
    try:
        played = _read(before, plies)
    except IllegalMove:  # The move was made under an earlier revision of the rules.
        return 0.0, ()
    if not before.game.menu and len(plies) == 1 == len(before.legal_moves(plies[0].player)):
        return 0.0, ()
    try:
        if (proposed := decision.proposal()) == played:
            return 0.0, ()
        return decision.follow(proposed).value - decision.follow(played).value, proposed
    except OutcomeNeeded:  # The search needs a simulator that is not installed.
        return 0.0, ()


def _read(before: Referee, plies: list[Ply]) -> tuple[Move[Any], ...]:
    referee, moves = before.copy(), []
    for ply in plies:
        assert ply.player is not None
        move = referee.game.grammar.read(fold(ply.move), referee.state)
        moves.append(referee.admit(move, ply.player))
        ply.replay_on(referee)
    return tuple(moves)


def _from_the_start(
    start: Referee, earlier: Sequence[Ply], before: Referee, player: str, line: Line
) -> list[str]:
    """Write the turn's earlier moves and then a line, so that they can be played from `start`."""
    moves, referee = [], start.copy()
    for ply in earlier:
        moves.append(_repeatable(referee, ply))
        ply.replay_on(referee)
    referee = before.copy()
    # The line was found in a guess at the secrets, and the real ones may cut it short.
    with suppress(IllegalMove, OutcomeNeeded):
        for number, move in enumerate(line, 1):
            moves.append(str(referee.admit(move, player)))
            if number < len(line):
                referee.play(move, player)
    return moves


def _repeatable(before: Referee, ply: Ply) -> str:
    """Return a ply's move, with its outcomes if chance would not give them again, as in a fork."""
    outcomes = outcomes_in(ply.events)
    with suppress(IllegalMove, OutcomeNeeded):
        if not outcomes or outcomes_in(before.copy().play(ply.move, ply.player).events) == outcomes:
            return ply.move
    return ply.with_outcomes
