"""The bot that searches a tree of moves."""

from collections.abc import Callable
from typing import Any

from ludocore.bots.base import SearchBot
from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import Valuation, counts_scores, has_evaluation, position_value
from ludocore.bots.evaluation_search import EvaluationSearch
from ludocore.bots.rollout_search import CooperativeSearch, RolloutSearch
from ludocore.bots.search import Moves, Search
from ludocore.engine.goals import goal_of, sides
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee


class TreeSearchBot(SearchBot):
    """The `mcts` bot, which runs an information-set Monte Carlo tree search for each move."""

    name = "mcts"

    _DEFAULT_ITERATIONS = 1000

    def _search(self, world: Referee, moves: Moves, budget: Budget) -> Move[Any]:
        value = position_value if has_evaluation(world.game) else None
        return tree_search(world, moves, self._generator.random, budget, value).ranking()[0][0]


def tree_search(
    world: Referee,
    moves: Moves,
    random: Callable[[], float],
    budget: Budget,
    value: Valuation | None,
) -> Search:
    """Search these moves until the budget is spent. With no `value`, leaves are played out."""
    search: Search
    if value is not None:
        search = EvaluationSearch(world, moves, random, budget, value)
    elif counts_scores(world.game) and len(sides(goal_of(world.game), world.state)) == 1:
        search = CooperativeSearch(world, moves, random, budget)
    else:
        search = RolloutSearch(world, moves, random, budget)
    while True:
        search.iterate()
        budget.spend()
        if search.solved or budget.is_spent():
            return search
