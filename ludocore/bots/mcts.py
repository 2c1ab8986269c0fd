"""The tree-search bot and its budget. The search itself is in `search`."""

import time
from collections.abc import Sequence
from typing import Any, Self

from ludocore.bots.base import TimedBot
from ludocore.bots.evaluation import counts_scores, has_evaluation
from ludocore.bots.evaluation_search import EvaluationSearch
from ludocore.bots.rollout_search import CooperativeSearch, RolloutSearch
from ludocore.bots.search import Search
from ludocore.engine.goals import goal_of, sides
from ludocore.engine.matching import whole_number
from ludocore.engine.moves import Move
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Referee

ITERATIONS = 1000
_MOST_ITERATIONS = 10**7


class TreeSearchBot(TimedBot):
    """The `mcts` bot, which runs an information-set Monte Carlo tree search for each move."""

    name = "mcts"

    _iterations: int | None = None

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        """Return a copy with a new seed and any new limits, which are added to its name."""
        clone = super().afresh(seed, iterations, seconds)
        if iterations is not None:
            clone._iterations = whole_number(iterations, "The iterations", 1, _MOST_ITERATIONS)
            clone.name += f"@{iterations}"
        if seconds is not None:
            clone.name += f"@{seconds:g}s"
        return clone

    def _choose_from(self, world: Position, moves: Sequence[Move[Any]]) -> Move[Any]:
        deadline = self._deadline()
        referee = referee_of(world)
        search = _kind_of_search(referee)(referee, moves, self._generator.random)
        for _ in range(self._iterations or (_MOST_ITERATIONS if self._seconds else ITERATIONS)):
            search.iterate()
            if search.solved or time.monotonic() > deadline:
                break
        return search.best_move()


def _kind_of_search(world: Referee) -> type[Search]:
    if has_evaluation(world.game):
        return EvaluationSearch
    if counts_scores(world.game) and len(sides(goal_of(world.game), world.state)) == 1:
        return CooperativeSearch
    return RolloutSearch
