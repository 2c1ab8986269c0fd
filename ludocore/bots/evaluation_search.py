"""The tree search that values a position by the game's own evaluation."""

from collections.abc import Callable

from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import Valuation
from ludocore.bots.search import Edge, Moves, Node, Search, Step, Values
from ludocore.engine.referee import Referee


class EvaluationSearch(Search):
    """The search for a game that defines `evaluate`.

    A move is worth the best line of play after it, averaged over chance. The mean over all lines
    would hide a good plan among the many bad ways to continue from it.
    """

    _EXPLORATION = 0.1
    _exploration = 0.0
    _long_turns = False

    def __init__(
        self,
        world: Referee,
        moves: Moves,
        random: Callable[[], float],
        budget: Budget,
        value: Valuation,
    ) -> None:
        super().__init__(world, moves, random, budget)
        self._value = value
        self._before = [value(world, player) for player in self._players]
        self._root.initial_values = [0.0] * len(self._players)

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        # If a turn has several moves, only a few lines would reach the opponents' replies, and
        # those lines would look worse than the rest. So every line stops at the end of the turn.
        mine = self._me in referee.to_act
        self._long_turns |= mine and depth == 1 and self._world.state._round is None
        return self._long_turns and not mine

    def _worth(self, edge: Edge, seat: int) -> float:
        return self._before[seat] + edge.values[seat]

    def _leaf_values(self, referee: Referee) -> Values:
        now = (self._value(referee, player) for player in self._players)
        gains = [value - before for value, before in zip(now, self._before, strict=True)]
        if referee.state.result is None:
            self._exploration = max(self._exploration, self._EXPLORATION * max(map(abs, gains)))
        return gains

    def _backpropagate(self, path: list[Step], leaf: Node) -> None:
        for node, seat, choices, edge, seen, rivals in reversed(path):
            for rival in rivals or ():
                rival.add(edge.nodes[seen].values)
            edge.visits += 1
            weighted = ([v * after.visits for v in after.values] for after in edge.nodes.values())
            edge.values = [sum(column) / edge.visits for column in zip(*weighted, strict=True)]
            # While some moves are untried, assume that one of them keeps the node's initial value.
            best = node.initial_values if len(node.edges) < choices else edge.values
            for other in node.edges.values():
                if other.values[seat] > best[seat]:
                    best = other.values
            node.values = best
