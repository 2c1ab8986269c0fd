"""The bot that looks one move ahead."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ludocore.bots.base import TimedBot
from ludocore.bots.budget import Budget
from ludocore.bots.determinization import in_sealed_round, unseal
from ludocore.bots.evaluation import has_evaluation, position_value
from ludocore.engine.goals import NO_GOAL, goal_of
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee

SAMPLES = 8
"""How many determinizations a move is tried in, if its result depends on chance or a secret."""

MORE_SAMPLES = 32
"""How many are used if the others' replies matter too, or if the game has a goal."""

_MOST_REPLIES = 20
_TOLERANCE = 1e-9


class GreedyBot(TimedBot):
    """The `greedy` bot, which plays the move that most improves the game's evaluation.

    It breaks ties at random.
    """

    name = "greedy"

    def _search(self, world: Referee, moves: Sequence[Move[Any]], budget: Budget) -> Move[Any]:
        trials = _Trials(world, self._generator.random, budget)
        places = range(len(moves))
        gains: dict[int, float] = {}
        # Under a time limit, try the moves in shuffled order, so that running out of time does not
        # always skip the kinds of move that are listed last.
        for place in Random(world.ply).sample(places, len(places)) if self._seconds else places:
            gains[place] = trials.gain(moves[place])
            if budget.is_late():
                break
        best = max(gains.values()) - _TOLERANCE
        return self._choice([moves[place] for place in sorted(gains) if gains[place] >= best])


class _Trials:
    """Tries every move in the same determinizations, so that luck favours none of them."""

    def __init__(self, first: Referee, random: Callable[[], float], budget: Budget) -> None:
        unseal(first.state)
        assert first.state.to_move is not None
        self._first, self._player, self._random = first, first.state.to_move, random
        self._budget = budget
        self._worlds = [(first, position_value(first, self._player))]
        # Scores alone say nothing about a card that is played to a trick until the trick is over.
        goal = goal_of(first.game)
        self._awaits_turn = not (goal is NO_GOAL or goal.teams == 1 or has_evaluation(first.game))
        self._needs_replies = self._awaits_turn or in_sealed_round(first.state)
        self._samples = MORE_SAMPLES if self._needs_replies or goal is not NO_GOAL else SAMPLES

    def gain(self, move: Move[Any]) -> float:
        """Return how much a move adds to the value of the position, on average."""
        first, player, worlds = self._first, self._player, self._worlds
        if (estimate := first.game._hook("estimate_move")(first.state, player, move)) is not None:
            return float(estimate)
        total = 0.0
        for number in range(self._samples):
            if number == len(worlds):
                other = first.imagine(player, self._random)
                worlds.append((other, position_value(other, player)))
            after = worlds[number][0].copy()
            events = after.play(move, player).events
            replied = self._needs_replies and self._play_replies(after)
            total += position_value(after, player) - worlds[number][1]
            if number == 0 and not replied and not any(event.reveals for event in events):
                return total
            if self._budget.is_late():
                return total / (number + 1)
        return total / self._samples

    def _play_replies(self, after: Referee) -> bool:
        """Play on at random until a sealed round ends or the bot is to act. Say if anybody did."""
        random, ply = Random(after.secret).random, after.ply
        while after.state.to_move is not None and self._player not in after.to_act:
            is_held = after.state._round is not None and after.state._round.held
            if not is_held and not (self._awaits_turn and after.ply < ply + _MOST_REPLIES):
                break
            if not (moves := after.legal_moves(None)):
                raise after.dead_end()
            after.play(moves[int(random() * len(moves))], None)
        return after.ply > ply
