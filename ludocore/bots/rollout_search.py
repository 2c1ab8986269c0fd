"""The tree searches that value a position by playing on at random."""

from collections.abc import Callable
from math import inf, sqrt
from operator import sub
from typing import Any

from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import counts_scores, final_values
from ludocore.bots.search import Edge, Moves, Node, Search, Step, Values
from ludocore.engine.moves import Move
from ludocore.engine.outcomes import Outcome
from ludocore.engine.referee import Events, Referee


class RolloutSearch(Search):
    """The search for a game with no evaluation function.

    A leaf is valued by playing random moves from it, and a move by the mean of its results. Where
    there is no hidden information and no chance, a forced result is proven and used exactly.
    """

    _LONGEST_ROLLOUT = 300
    _exploration = _range = 1.0
    _nothing_hidden = True

    def __init__(
        self, world: Referee, moves: Moves, random: Callable[[], float], budget: Budget
    ) -> None:
        super().__init__(world, moves, random, budget)
        self._counts_scores = counts_scores(world.game)
        # No payoff is known to be the best possible if the scores count.
        self._best_possible = inf if self._counts_scores else 1
        self._lowest, self._highest = [inf] * len(self._players), [-inf] * len(self._players)

    def _select(self, node: Node, seat: int, moves: Moves, sealed: bool) -> Move[Any]:
        if node is self._root and self._counts_scores:
            # Another visit would add nothing to a proof, and the other moves may pay more.
            moves = [m for m in moves if m not in node.edges or not node.edges[m].proven]
        return super()._select(node, seat, moves, sealed)

    def _determinize(self) -> Referee:
        guess = super()._determinize()
        self._nothing_hidden = self._nothing_hidden and guess.state == self._world.state
        return guess

    def _rating(self, edge: Edge, seat: int) -> float:
        if not edge.proven:
            return edge.values[seat] - self._exploration / sqrt(edge.visits)
        # Being certain is no merit in the worst result. Any other move leaves some hope.
        worst = self._lowest[seat] if self._counts_scores else 0
        return edge.values[seat] if edge.values[seat] > worst else -inf

    def _leaf_values(self, referee: Referee) -> Values:
        values = self._roll_out(referee)
        if self._counts_scores:
            # The payoffs can have any scale, so the bonus follows the range of those seen so far.
            self._lowest = [*map(min, self._lowest, values)]
            self._highest = [*map(max, self._highest, values)]
            self._range = max(map(sub, self._highest, self._lowest)) or 1.0
            self._exploration = self._range / 2
        return values

    def _roll_out(self, referee: Referee) -> Values:
        for _ in range(self._LONGEST_ROLLOUT):
            if self._budget.is_late() or not (moves := referee.legal_moves(None)):
                break
            referee.play(moves[int(self._random() * len(moves))], None)
        return final_values(referee)

    def _backpropagate(self, path: list[Step], leaf: Node) -> None:
        below, result = leaf, leaf.values
        for node, seat, choices, edge, seen, rivals in reversed(path):
            edge.add(result)
            if rivals is not None:  # Nothing is proven in a round, where the others move as well.
                for rival in rivals:
                    rival.add(result)
            elif below.proven and self._nothing_hidden and not _has_chance(seen):
                edge.proven, edge.values = True, below.values
                known = [other.values for other in node.edges.values() if other.proven]
                if edge.values[seat] == self._best_possible or len(known) == choices:
                    node.proven, node.values = True, max(known, key=lambda values: values[seat])
                    result = node.values
            below = node


class CooperativeSearch(RolloutSearch):
    """The search for a single team that plays for a score, in a game with no evaluation function.

    Random play can throw a whole score away, as it does when it loses the last life in Hanabi.
    Every rollout would then be worth the same. So a rollout stops short of a last move that lowers
    the score, if another move would not have lowered it.
    """

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        # Deeper in the tree, the partners would learn to act on what only the searcher can see.
        return not self._nothing_hidden

    def _roll_out(self, referee: Referee) -> Values:
        first = referee.ply
        values = super()._roll_out(referee)
        if referee.state.result is None or referee.ply == first:
            return values
        referee.rewind(referee.ply - 1)
        before = final_values(referee)
        if before > values:
            for move in referee.legal_moves(None):
                (other := referee.copy()).play(move, None)
                if final_values(other) >= before:
                    return before
        return values

    def _leaf_values(self, referee: Referee) -> Values:
        result = referee.state.result
        values = super()._leaf_values(referee)
        if self._nothing_hidden or result is None or result.winners:
            return values
        # The team would go on to score more than its rollouts do, so gambling the game away costs
        # more than they suggest. Nothing is proven while something is hidden, so no proof suffers.
        is_ruin = values < final_values(self._world) or not any(result.scores.values())
        return [value - self._range for value in values] if is_ruin else values


def _has_chance(events: Events) -> bool:
    return any(isinstance(event, Outcome) for event in events)
