"""What a position is worth to each player, in the unit of a game's hints and reviews."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, TypeAlias

from ludocore.bots.evaluation import (
    counts_scores,
    expert_value,
    final_values,
    has_expert_evaluation,
)
from ludocore.engine.errors import OutcomeNeeded
from ludocore.engine.game import Game
from ludocore.engine.goals import goal_of, payoffs, sides
from ludocore.engine.referee import Referee
from ludocore.engine.setup import Setup
from ludocore.review.outcomes import RandomOutcomes

Unit: TypeAlias = Literal["evaluation", "payoff"]

_LONGEST_PLAYOUT = 300
_MOST_PLAYOUTS = 200
_MOVES_TO_SAMPLE = 600
_MENU_MOVES_TO_SAMPLE = 30


class Scale:
    """Measures in the game's evaluation if it has one, and in expected payoff otherwise."""

    def __init__(self, game: Game[Any], setup: Setup) -> None:
        self._game, self._setup = game, setup
        self.unit: Unit = "evaluation" if has_expert_evaluation(game) else "payoff"
        self.noise = 0.25 if self.unit == "payoff" and not counts_scores(game) else 0.0
        """The error of random play in a difference of two values, where the scale is known."""

    def value(self, referee: Referee, player: str) -> float:
        """Return the evaluation of a position, with a finite prize for winning.

        The bots count a win as a million, which would drown every other turn of a review.
        """
        if referee.state.result is None:
            return expert_value(referee, player)
        payoff = payoffs(goal_of(self._game), referee.state)[player]
        if counts_scores(self._game):
            return payoff
        return payoff * (self._margin(referee, player, payoff) + self._prize)

    def from_search(self, value: float) -> float:
        """Convert the value of a plan. Without an evaluation, a search counts a loss as 0."""
        return 2 * value - 1 if self.unit == "payoff" and not counts_scores(self._game) else value

    def standings(self, referee: Referee, seed: int, moves: int) -> dict[str, float]:
        """Estimate how each player stands, knowing every secret but no future roll or draw.

        Without an evaluation, this plays about `moves` random moves in games from the position.
        """
        players = referee.state.players
        if self.unit == "evaluation":
            return {player: self.value(referee, player) for player in players}
        source, results = RandomOutcomes(seed), list[list[float]]()
        while moves > 0 and len(results) < _MOST_PLAYOUTS:
            results.append(self._play_out(ending := referee.copy(), source))
            moves -= (ending.ply - referee.ply) or moves
        means = (sum(column) / len(results) for column in zip(*results, strict=True))
        return dict(zip(players, map(self.from_search, means), strict=True))

    def final_standings(self, referee: Referee) -> dict[str, float]:
        """Return the last point of a finished game's course: the margin, if it shows who won."""
        worth = payoffs(goal_of(self._game), referee.state)
        if self.unit == "payoff" or counts_scores(self._game):
            return worth
        return {
            player: payoff * (self._margin(referee, player, payoff) or self._prize)
            for player, payoff in worth.items()
        }

    def _margin(self, finished: Referee, player: str, payoff: float) -> float:
        """By how much the evaluation says that a player won or lost, or 0 if it disagrees."""
        return max(0.0, payoff * self._game._hook("expert_evaluation")(finished.state, player))

    def length_of_a_game(self) -> float:
        """Return roughly how many moves a game lasts if it is played at random."""
        plies = [each.ply for each in self._sample()]
        return len(plies) / plies.count(0) if plies else 1

    @cached_property
    def has_long_turns(self) -> bool:
        """Whether a turn can have several moves, as far as some random play shows."""
        movers = (None if each.state._round else each.state.to_move for each in self._sample())
        return any(one is not None and one == other for one, other in pairwise(movers))

    @cached_property
    def _prize(self) -> float:
        """The largest evaluation in some random play."""
        running = (each for each in self._sample() if each.state.to_move is not None)
        sizes = (abs(expert_value(each, each.to_act[0])) for each in running)
        return max(sizes, default=0.0) or 1.0

    def _sample(self) -> Iterator[Referee]:
        """Yield the positions of new random games, which depend on nothing that a match hides."""
        source, referee = RandomOutcomes(0), None
        with suppress(OutcomeNeeded):
            for _ in range(_MENU_MOVES_TO_SAMPLE if self._game.menu else _MOVES_TO_SAMPLE):
                if referee is None or not _play_at_random(referee, source):
                    (referee := Referee(self._game, self._setup, b"")).begin(source)
                yield referee

    def _play_out(self, referee: Referee, source: RandomOutcomes) -> list[float]:
        # Random play can throw away the whole score of a co-operative game with its last move.
        # Every position would then be worth nothing, so such a game counts at its best moment.
        goal = goal_of(self._game)
        best = None
        if counts_scores(self._game) and len(sides(goal, referee.state)) == 1:
            best = final_values(referee)
        with suppress(OutcomeNeeded):
            for _ in range(_LONGEST_PLAYOUT):
                if not _play_at_random(referee, source):
                    break
                best = best and max(best, final_values(referee))
        return best or final_values(referee)


def rounded(value: float) -> float:
    """Round a value for a report."""
    return round(value, 4) + 0.0  # Adding 0.0 avoids -0.0.


def _play_at_random(referee: Referee, source: RandomOutcomes) -> bool:
    """Play a random move, and return whether there was one."""
    if moves := referee.legal_moves(None):
        referee.play(moves[int(source.random() * len(moves))], None, source)
    return bool(moves)
