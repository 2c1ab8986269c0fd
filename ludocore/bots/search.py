"""Information-set Monte Carlo tree search.

Each iteration plays in a new determinization: a copy of the position in which everything hidden
from the searching player is drawn at random. All iterations share one tree. A node stands for what
the searching player would know, so it is reached by a move and the events that this player sees.

A sealed round is a single step. Each player chooses from statistics of their own at the node where
the round begins, so that nobody's choice can depend on another's. This is known as decoupled UCT.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from math import inf, log, sqrt
from operator import sub
from typing import Any, NamedTuple, TypeAlias

from ludocore.bots.determinization import in_sealed_round, unseal
from ludocore.bots.evaluation import counts_scores, final_values, has_evaluation, position_value
from ludocore.engine.moves import Move
from ludocore.engine.outcomes import Outcome
from ludocore.engine.referee import Events, Referee, events_seen_by

Values: TypeAlias = list[float]
"""One value for each player, in the order of `state.players`."""
Moves: TypeAlias = Sequence[Move[Any]]

_RANDOM_SEALED_MOVES = 0.25
"""The share of sealed moves that are chosen at random, lest the players explore in lockstep."""


class _Node:
    __slots__ = ("edges", "initial_values", "proven", "rivals", "values", "visits")

    def __init__(self, values: Values, proven: bool) -> None:
        self.initial_values = self.values = values
        self.proven = proven
        self.edges: dict[Move[Any], _Edge] = {}
        self.rivals: dict[int, _Node] | None = None
        """In a sealed round, a node for each other seat, whose edges lead nowhere."""
        self.visits = 0


class _Edge:
    __slots__ = ("nodes", "offered", "proven", "values", "visits")

    def __init__(self) -> None:
        self.nodes: dict[Hashable, _Node] = {}
        self.values: Values = []
        self.proven = False
        self.visits = 0
        self.offered = 1
        """How often the move was legal. An opponent's moves differ between determinizations."""

    def add(self, result: Values) -> None:
        """Count a visit, and take its result into the mean."""
        self.visits += 1
        means = zip(self.values or result, result, strict=True)
        self.values = [mean + (value - mean) / self.visits for mean, value in means]


class _Step(NamedTuple):
    node: _Node
    seat: int
    choices: int
    edge: _Edge
    seen: Events
    rivals: Sequence[_Edge] | None
    """In a round, the moves that the others sealed. It is `None` if one player had to act."""


class Search(ABC):
    """The search for one move. Subclasses decide how to value a leaf and back its value up."""

    _exploration: float
    """The weight of the bonus for rarely tried moves: the exploration constant of UCB1."""

    def __init__(self, world: Referee, moves: Moves, random: Callable[[], float]) -> None:
        unseal(world.state)
        self._world, self._moves, self._random = world, moves, random
        self._players, self._me = world.state.players, world.state.to_move
        self._root = _Node([], False)

    @staticmethod
    def of(world: Referee, moves: Moves, random: Callable[[], float]) -> "Search":
        """Return the kind of search that suits the game."""
        kind = EvaluationSearch if has_evaluation(world.game) else RolloutSearch
        return kind(world, moves, random)

    @property
    def solved(self) -> bool:
        """Whether the result is proven, so that more iterations would change nothing."""
        return self._root.proven

    def best_move(self) -> Move[Any]:
        """Return the best move found so far."""
        edges, seat = self._root.edges, self._players.index(self._me)
        return max(edges, key=lambda move: (self._rating(edges[move], seat), edges[move].visits))

    def iterate(self) -> None:
        """Follow one line of play in a new determinization, and update the values along it."""
        referee, node = self._determinize(), self._root
        path: list[_Step] = []
        while not node.proven and (player := referee.state.to_move):
            if (sealed := in_sealed_round(referee.state)) and self._me in referee.to_act:
                player = self._me
            seat = self._players.index(player)
            # The moves at the root are the same in every determinization, and can be slow to list.
            moves = _require_moves(referee, player) if path else self._moves
            move = self._select(node, seat, moves, sealed)
            edge = node.edges[move]
            rivals: Sequence[_Edge] | None = None if referee.state._round is None else ()
            events = referee.play(move, player).events
            if sealed:
                rivals, events = self._finish_sealed_round(referee, node, events)
            seen = tuple(events_seen_by(events, self._me))
            path.append(_Step(node, seat, len(moves), edge, seen, rivals))
            stop = self._at_horizon(referee, len(path)) or seen not in edge.nodes
            if seen not in edge.nodes:
                over = referee.state.result is not None
                edge.nodes[seen] = _Node(self._leaf_values(referee), over)
            node = edge.nodes[seen]
            node.visits += 1
            if stop:
                break
        self._backpropagate(path, node)

    def _finish_sealed_round(
        self, referee: Referee, node: _Node, events: Events
    ) -> tuple[list[_Edge], Events]:
        """Have the other players seal their moves. Return their edges, and all the events."""
        edges, rivals = [], node.rivals or {}
        node.rivals = rivals
        while (current := referee.state._round) is not None and current.held:
            seat = self._players.index(player := current.waiting[0])
            rival = rivals.get(seat) or rivals.setdefault(seat, _Node([], False))
            moves = [move for move in referee.legal_moves(player) if not move.anytime]
            if not moves:
                raise referee.dead_end()
            move = self._select(rival, seat, moves, sealed=True)
            edges.append(rival.edges[move])
            events = [*events, *referee.play(move, player).events]
        return edges, events

    def _select(self, node: _Node, seat: int, moves: Moves, sealed: bool) -> Move[Any]:
        edges = node.edges
        if untried := [move for move in moves if move not in edges]:
            move = untried[int(self._random() * len(untried))]
            edges[move] = _Edge()
            return move
        if sealed and self._random() < _RANDOM_SEALED_MOVES:
            return moves[int(self._random() * len(moves))]
        best, bound = moves[0], -inf
        for move in moves:
            edge = edges[move]
            edge.offered += 1
            bonus = 0 if edge.proven else self._exploration * sqrt(log(edge.offered) / edge.visits)
            if edge.values[seat] + bonus > bound:
                best, bound = move, edge.values[seat] + bonus
        return best

    def _determinize(self) -> Referee:
        return self._world.imagine(self._me, self._random)

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        return False

    def _rating(self, edge: _Edge, seat: int) -> float:
        return edge.values[seat]

    @abstractmethod
    def _leaf_values(self, referee: Referee) -> Values: ...

    @abstractmethod
    def _backpropagate(self, path: list[_Step], leaf: _Node) -> None: ...


def _require_moves(referee: Referee, player: str) -> Moves:
    if moves := referee.legal_moves(player):
        return moves
    raise referee.dead_end()


class RolloutSearch(Search):
    """The search for a game with no evaluation function.

    A leaf is valued by playing random moves from it, and a move by the mean of its results. Where
    there is no hidden information and no chance, a forced result is proven and used exactly.
    """

    _LONGEST_ROLLOUT = 300
    _exploration = 1.0
    _nothing_hidden = True

    def __init__(self, world: Referee, moves: Moves, random: Callable[[], float]) -> None:
        super().__init__(world, moves, random)
        self._counts_scores = counts_scores(world.game)
        # No payoff is known to be the best possible if the scores count.
        self._best_possible = inf if self._counts_scores else 1
        self._lowest, self._highest = [inf] * len(self._players), [-inf] * len(self._players)

    def _select(self, node: _Node, seat: int, moves: Moves, sealed: bool) -> Move[Any]:
        if node is self._root and self._counts_scores:
            # Another visit would add nothing to a proof, and the other moves may pay more.
            moves = [m for m in moves if m not in node.edges or not node.edges[m].proven]
        return super()._select(node, seat, moves, sealed)

    def _determinize(self) -> Referee:
        guess = super()._determinize()
        self._nothing_hidden = self._nothing_hidden and guess.state == self._world.state
        return guess

    def _rating(self, edge: _Edge, seat: int) -> float:
        return edge.values[seat] - (0 if edge.proven else self._exploration / sqrt(edge.visits))

    def _leaf_values(self, referee: Referee) -> Values:
        for _ in range(self._LONGEST_ROLLOUT):
            if not (moves := referee.legal_moves(None)):
                break
            referee.play(moves[int(self._random() * len(moves))], None)
        values = final_values(referee)
        if self._counts_scores:
            # UCB1 expects values from 0 to 1, so scale its bonus by the range of those seen so far.
            self._lowest = [*map(min, self._lowest, values)]
            self._highest = [*map(max, self._highest, values)]
            self._exploration = max(map(sub, self._highest, self._lowest)) or 1.0
        return values

    def _backpropagate(self, path: list[_Step], leaf: _Node) -> None:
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


def _has_chance(events: Events) -> bool:
    return any(isinstance(event, Outcome) for event in events)


class EvaluationSearch(Search):
    """The search for a game that defines `evaluate`.

    A move is worth the best line of play after it, averaged over chance. The mean over all lines
    would hide a good plan among the many bad ways to continue from it.
    """

    _EXPLORATION = 0.1
    _exploration = 0.0
    _long_turns = False

    def __init__(self, world: Referee, moves: Moves, random: Callable[[], float]) -> None:
        super().__init__(world, moves, random)
        self._before = [position_value(world, player) for player in self._players]
        self._root.initial_values = [0.0] * len(self._players)

    def _at_horizon(self, referee: Referee, depth: int) -> bool:
        # If a turn has several moves, only a few lines would reach the opponents' replies, and
        # those lines would look worse than the rest. So every line stops at the end of the turn.
        mine = self._me in referee.to_act
        self._long_turns |= mine and depth == 1 and self._world.state._round is None
        return self._long_turns and not mine

    def _leaf_values(self, referee: Referee) -> Values:
        now = (position_value(referee, player) for player in self._players)
        gains = [value - before for value, before in zip(now, self._before, strict=True)]
        if referee.state.result is None:
            self._exploration = max(self._exploration, self._EXPLORATION * max(map(abs, gains)))
        return gains

    def _backpropagate(self, path: list[_Step], leaf: _Node) -> None:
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
