"""The bot that searches, and its budget."""

import math
import time
from collections.abc import Sequence
from typing import Any, Self

from ludocore.bots.base import Bot
from ludocore.bots.search import Search
from ludocore.engine.errors import InvalidInput
from ludocore.engine.moves import Move
from ludocore.engine.position import Position, referee_of
from ludocore.engine.words import quoted, whole_number

ITERATIONS = 1000
_MOST_ITERATIONS = 10**7


class TreeSearchBot(Bot):
    name = "mcts"

    _iterations: int | None = None
    _seconds: float | None = None

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        twin = super().afresh(seed, iterations, seconds)
        if iterations is not None:
            twin._iterations = whole_number(iterations, "The iterations", 1, _MOST_ITERATIONS)
            twin.name += f"@{iterations}"
        if seconds is not None:
            if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
                raise InvalidInput(f"The seconds must be a number above 0, not {quoted(seconds)}.")
            twin._seconds = seconds
            twin.name += f"@{seconds:g}s"
        return twin

    def _think(self, world: Position, moves: Sequence[Move[Any]]) -> Move[Any]:
        deadline = time.monotonic() + (self._seconds or math.inf)
        search = Search.of(referee_of(world), self._generator.random)
        for _ in range(self._iterations or (_MOST_ITERATIONS if self._seconds else ITERATIONS)):
            search.iterate()
            if search.solved or time.monotonic() > deadline:
                break
        return search.best_move()
