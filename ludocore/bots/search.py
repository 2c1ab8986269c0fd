"""Information-set tree search: one tree, over many guesses at what is hidden.

A node is what the searching player would know: a move and what they see follow lead to it.
"""

from collections.abc import Callable, Hashable
from math import inf, log, sqrt
from typing import Any, TypeAlias

from ludocore.bots.greedy import share
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee, events_seen_by

Values: TypeAlias = list[float]
"""One for each player, in listed order."""

_LONGEST_ROLLOUT = 300


class _Node:
    __slots__ = ("edges", "first_look", "over", "values", "visits")

    def __init__(self, values: Values, over: bool) -> None:
        self.first_look = self.values = values
        self.over = over
        self.edges: dict[Move[Any], _Edge] = {}
        self.visits = 0


class _Edge:
    __slots__ = ("nodes", "offered", "values", "visits")

    def __init__(self) -> None:
        self.nodes: dict[Hashable, _Node] = {}
        self.values: Values = []
        self.visits = 0
        self.offered = 1
        """How often it was legal: what the others may do differs from guess to guess."""


_Path: TypeAlias = list[tuple[_Node, int, int, _Edge]]
"""For each step down: the node, the mover's seat, their number of moves, and the one taken."""


class Search:
    """For any game: a leaf is judged by playing on at random, and a move by its mean result."""

    _width = 1.0
    """How much a move's being little tried counts, beside its value."""

    def __init__(self, world: Referee, random: Callable[[], float]) -> None:
        self._world, self._random = world, random
        self._players, self._me = world.state.players, world.state.to_move
        self._root = _Node([0.0] * len(self._players), False)

    @staticmethod
    def of(world: Referee, random: Callable[[], float]) -> "Search":
        evaluates = type(world.game).evaluate is not Game.evaluate
        return (GuidedSearch if evaluates else Search)(world, random)

    def best_move(self) -> Move[Any]:
        edges, seat = self._root.edges, self._players.index(self._me)
        return max(edges, key=lambda move: self._rank(edges[move], seat))

    def iterate(self) -> None:
        referee = self._world.imagine(self._me, self._random)
        node, path = self._root, []
        while (player := referee.state.to_move) is not None:
            seat, moves = self._players.index(player), referee.legal_moves(None)
            move = self._select(node, seat, moves)
            edge = node.edges[move]
            path.append((node, seat, len(moves), edge))
            seen = tuple(events_seen_by(referee.play(move, player).events, self._me))
            stop = self._at_horizon(referee, len(path)) or seen not in edge.nodes
            if seen not in edge.nodes:
                over = referee.state.result is not None
                edge.nodes[seen] = _Node(self._judge(referee), over)
            node = edge.nodes[seen]
            node.visits += 1
            if stop:
                break
        self._back_up(path, node.first_look)

    def _select(self, node: _Node, seat: int, moves: list[Move[Any]]) -> Move[Any]:
        edges = node.edges
        if untried := [move for move in moves if move not in edges]:
            move = untried[int(self._random() * len(untried))]
            edges[move] = _Edge()
            return move
        best, bound = moves[0], -inf
        for move in moves:
            edge = edges[move]
            edge.offered += 1
            its = edge.values[seat] + self._width * sqrt(log(edge.offered) / edge.visits)
            if edge.values[seat] == 1 and all(after.over for after in edge.nodes.values()):
                return move  # It has always won at once: nobody would try another.
            if its > bound:
                best, bound = move, its
        return best

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        return False

    def _judge(self, referee: Referee) -> Values:
        for _ in range(_LONGEST_ROLLOUT):
            if not (moves := referee.legal_moves(None)):
                break
            referee.play(moves[int(self._random() * len(moves))], None)
        if referee.state.result:
            winners = referee.state.result.winners
        else:
            scores = referee.game.scores(referee.state)
            winners = [player for player in scores if scores[player] == max(scores.values())]
        return [share(winners, player, self._players) for player in self._players]

    def _back_up(self, path: _Path, leaf: Values) -> None:
        for *_, edge in path:
            edge.visits += 1
            means = zip(edge.values or leaf, leaf, strict=True)
            edge.values = [mean + (value - mean) / edge.visits for mean, value in means]

    def _rank(self, edge: _Edge, seat: int) -> tuple[float, float]:
        return edge.visits, edge.values[seat]


class GuidedSearch(Search):
    """For a game that can evaluate: a move is worth the best line after it, averaged over chance.

    A mean over all lines would bury a good plan under the many bad ways to go on from it.
    """

    _A_WIN = 1e6
    _CURIOSITY = 0.1

    def __init__(self, world: Referee, random: Callable[[], float]) -> None:
        super().__init__(world, random)
        self._before = [world.game.evaluate(world.state, player) for player in self._players]
        self._width = 0.0
        self._long_turns = False

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        # Where a turn has several moves, only a few lines would get as far as the others' replies,
        # and those would look the worse for it. So all stop when the turn does.
        mine = referee.state.to_move == self._me
        self._long_turns |= mine and depth == 1
        return self._long_turns and not mine

    def _judge(self, referee: Referee) -> Values:
        state, players = referee.state, self._players
        if state.result:
            shares = (share(state.result.winners, player, players) for player in players)
            return [self._A_WIN * (2 * part - 1) for part in shares]
        now = (referee.game.evaluate(state, player) for player in players)
        gains = [value - before for value, before in zip(now, self._before, strict=True)]
        self._width = max(self._width, self._CURIOSITY * max(map(abs, gains)))
        return gains

    def _back_up(self, path: _Path, leaf: Values) -> None:
        for node, seat, moves, edge in reversed(path):
            edge.visits += 1
            weighted = ([v * after.visits for v in after.values] for after in edge.nodes.values())
            edge.values = [sum(column) / edge.visits for column in zip(*weighted, strict=True)]
            # While some moves are untried, one of them may do no harm.
            best = node.first_look if len(node.edges) < moves else edge.values
            for other in node.edges.values():
                if other.values[seat] > best[seat]:
                    best = other.values
            node.values = best

    def _rank(self, edge: _Edge, seat: int) -> tuple[float, float]:
        return edge.values[seat], edge.visits
