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
from typing import Any, NamedTuple, TypeAlias

from ludocore.bots.budget import Budget
from ludocore.bots.determinization import in_sealed_round, unseal
from ludocore.engine.moves import Move
from ludocore.engine.referee import Events, Referee, events_seen_by

Values: TypeAlias = list[float]
"""One value for each player, in the order of `state.players`."""
Moves: TypeAlias = Sequence[Move[Any]]

_RANDOM_SEALED_MOVES = 0.25
"""The share of sealed moves that are chosen at random, lest the players explore in lockstep."""


class Node:
    """What the searching player knows at some point in a line of play."""

    __slots__ = ("edges", "initial_values", "proven", "rivals", "values", "visits")

    def __init__(self, values: Values, proven: bool) -> None:
        self.initial_values = self.values = values
        self.proven = proven
        self.edges: dict[Move[Any], Edge] = {}
        self.rivals: dict[int, Node] | None = None
        """In a sealed round, a node for each other seat, whose edges lead nowhere."""
        self.visits = 0


class Edge:
    """A move from a node. It leads to one node for each sequence of events that may follow."""

    __slots__ = ("nodes", "offered", "proven", "values", "visits")

    def __init__(self) -> None:
        self.nodes: dict[Hashable, Node] = {}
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


class Step(NamedTuple):
    """One move, or one sealed round, of the line that an iteration follows."""

    node: Node
    seat: int
    choices: int
    edge: Edge
    seen: Events
    rivals: Sequence[Edge] | None
    """In a round, the moves that the others sealed. It is `None` if one player had to act."""


class Search(ABC):
    """The search for one move. Subclasses decide how to value a leaf and back its value up."""

    _exploration: float
    """The weight of the bonus for rarely tried moves: the exploration constant of UCB1."""

    def __init__(
        self, world: Referee, moves: Moves, random: Callable[[], float], budget: Budget
    ) -> None:
        unseal(world.state)
        self._world, self._moves, self._random, self._budget = world, moves, random, budget
        self._players, self._me = world.state.players, world.state.to_move
        self._root = Node([], False)

    @property
    def solved(self) -> bool:
        """Whether the result is proven, so that more iterations would change nothing."""
        return self._root.proven

    def ranking(self) -> list[tuple[Move[Any], float]]:
        """Return each move that has been tried with its value, best first."""
        edges, seat = self._root.edges, self._players.index(self._me)
        ranked = sorted(edges, key=lambda m: (-self._rating(edges[m], seat), -edges[m].visits))
        return [(move, self._worth(edges[move], seat)) for move in ranked]

    def iterate(self) -> None:
        """Follow one line of play in a new determinization, and update the values along it."""
        referee, node = self._determinize(), self._root
        path: list[Step] = []
        while not node.proven and (player := referee.state.to_move):
            if (sealed := in_sealed_round(referee.state)) and self._me in referee.to_act:
                player = self._me
            seat = self._players.index(player)
            # The moves at the root are the same in every determinization, and can be slow to list.
            moves = _require_moves(referee, player) if path else self._moves
            move = self._select(node, seat, moves, sealed)
            edge = node.edges[move]
            rivals: Sequence[Edge] | None = None if referee.state._round is None else ()
            events = referee.play(move, player).events
            if sealed:
                rivals, events = self._finish_sealed_round(referee, node, events)
            seen = tuple(events_seen_by(events, self._me))
            path.append(Step(node, seat, len(moves), edge, seen, rivals))
            stop = self._at_horizon(referee, len(path)) or seen not in edge.nodes
            if seen not in edge.nodes:
                over = referee.state.result is not None
                edge.nodes[seen] = Node(self._leaf_values(referee), over)
            node = edge.nodes[seen]
            node.visits += 1
            if stop or self._budget.is_late():
                break
        self._backpropagate(path, node)

    def _finish_sealed_round(
        self, referee: Referee, node: Node, events: Events
    ) -> tuple[list[Edge], Events]:
        """Have the other players seal their moves. Return their edges, and all the events."""
        edges, rivals = [], node.rivals or {}
        node.rivals = rivals
        while (current := referee.state._round) is not None and current.held:
            seat = self._players.index(player := current.waiting[0])
            rival = rivals.get(seat) or rivals.setdefault(seat, Node([], False))
            moves = [move for move in referee.legal_moves(player) if not move.anytime]
            if not moves:
                raise referee.dead_end()
            move = self._select(rival, seat, moves, sealed=True)
            edges.append(rival.edges[move])
            events = [*events, *referee.play(move, player).events]
        return edges, events

    def _select(self, node: Node, seat: int, moves: Moves, sealed: bool) -> Move[Any]:
        edges = node.edges
        if untried := [move for move in moves if move not in edges]:
            move = untried[int(self._random() * len(untried))]
            edges[move] = Edge()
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

    def _rating(self, edge: Edge, seat: int) -> float:
        return edge.values[seat]

    def _worth(self, edge: Edge, seat: int) -> float:
        return edge.values[seat]

    @abstractmethod
    def _leaf_values(self, referee: Referee) -> Values: ...

    @abstractmethod
    def _backpropagate(self, path: list[Step], leaf: Node) -> None: ...


def _require_moves(referee: Referee, player: str) -> Moves:
    if moves := referee.legal_moves(player):
        return moves
    raise referee.dead_end()
