"""The bot that plans whole turns."""

from collections.abc import Sequence
from typing import Any

from ludocore.bots.base import SearchBot
from ludocore.bots.budget import Budget
from ludocore.bots.planning import openings, search_from
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee


class ExpertBot(SearchBot):
    """The `expert` bot, which plans the rest of its turn and plays the first move of the plan.

    It plans again for every move and remembers nothing, so it does not matter what has happened to
    the match since it was last asked.
    """

    name = "expert"

    _DEFAULT_ITERATIONS = 2000

    def _search(self, world: Referee, moves: Sequence[Move[Any]], budget: Budget) -> Move[Any]:
        lines = openings(world, moves, seed := self._new_seed())
        if all(line[0] == lines[0][0] for line in lines) and lines[0][0] in moves:
            return lines[0][0]
        return search_from(world, lines, seed, budget)[0].moves[0]
