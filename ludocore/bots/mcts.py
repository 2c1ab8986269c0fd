"""Information-set tree search: one tree over many guesses at what the player cannot see."""

import math
import time
from collections.abc import Sequence
from typing import Any, Self

from ludocore.bots.base import Bot
from ludocore.bots.greedy import share
from ludocore.engine.errors import InvalidInput
from ludocore.engine.moves import Move
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Referee
from ludocore.engine.words import quoted, whole_number

ITERATIONS = 1000
_MOST_ITERATIONS = 10**7
_LONGEST_ROLLOUT = 200
_EXPLORATION = 0.7


class _Node:
    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Move[Any], _Node] = {}
        self.visits = self.offered = 0
        self.total = 0.0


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
        first, root = referee_of(world), _Node()
        deadline = time.monotonic() + (self._seconds or math.inf)
        for _ in range(self._iterations or (_MOST_ITERATIONS if self._seconds else ITERATIONS)):
            self._search(root, first.imagine(world.to_move, self._generator.random))
            if time.monotonic() > deadline:
                break
        return max(root.children, key=lambda move: root.children[move].visits)

    def _search(self, node: _Node, referee: Referee) -> None:
        path = []
        while (player := referee.state.to_move) is not None:
            moves = referee.legal_moves(None)
            untried = [move for move in moves if move not in node.children]
            if untried:
                move = self._any(untried)
                node.children[move] = _Node()
            else:
                for option in moves:
                    node.children[option].offered += 1
                move = max(moves, key=lambda m, c=node.children: c[m].total / c[m].visits + _EXPLORATION * math.sqrt(math.log(c[m].offered + 1) / c[m].visits))  # type: ignore[misc]  # fmt: skip # noqa: E501
            referee.play(move, player)
            node = node.children[move]
            path.append((node, player))
            if untried:
                break
        for _ in range(_LONGEST_ROLLOUT):
            if referee.state.to_move is None:
                break
            referee.play(self._any(referee.legal_moves(None)), None)
        state = referee.state
        for node, player in path:
            node.visits += 1
            node.total += share(state.result.winners if state.result else (), player, state.players)
