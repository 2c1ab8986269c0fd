"""Finding out what a game does not declare about its tree, such as whether it is zero-sum.

A small tree is walked in full, so that the answers are exact. A larger one is sampled with a few
seeded random games.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from ..engine.chance import generator, new_secret
from ..engine.events import Event
from ..engine.game import Game
from ..engine.goals import goal_of, payoffs
from ..engine.moves import Move
from ..engine.referee import Referee
from ..engine.setup import Setup
from .game_tree import Chance, Node

SMALL_TREE = 20_000
"""The most nodes that are walked in full."""
_SAMPLED_GAMES = 100
_SAMPLED_MOVES = 3_000


@dataclass
class Survey:
    """What was found. Unless `complete` is true, the rest of the tree may hold more."""

    root: Node
    complete: bool = False
    moves: dict[Move[Any], None] = field(default_factory=dict)
    """The game's `all_moves`, followed by any other move that was found to be legal."""
    payoffs: set[tuple[float, ...]] = field(default_factory=set)
    hidden: bool = False
    """Whether anything is ever hidden from a player."""
    most_outcomes: int = 0
    most_moves: int = 0
    most_chance_nodes: int = 0

    @property
    def constant_sum(self) -> float | None:
        """The total of the payoffs, if it was the same at the end of every game."""
        totals = sorted(map(sum, self.payoffs))
        return totals[0] if totals and isclose(totals[0], totals[-1], abs_tol=1e-9) else None


def survey(game: Game[Any], setup: Setup) -> Survey:
    """Explore a game's tree. The result is the same in every process."""
    found = Survey(Node(game, setup))
    if _sample(found, game, setup) <= SMALL_TREE:
        found.root.children = {}
        found.complete = _walk(found)
        if not found.complete:
            found.root.children = None
    return found


def payoffs_of(referee: Referee) -> tuple[float, ...]:
    """Return the payoffs of a finished game in seat order."""
    worth = payoffs(goal_of(referee.game), referee.state)
    return tuple(worth[player] for player in referee.setup.players)


def hides(events: Iterable[Event[Any]], players: Iterable[str]) -> bool:
    """Whether some player may not see all of these events."""
    seen = (event.seen_by(player) for event in events if event.private for player in players)
    return any(event is None or event.hidden for event in seen)


def _sample(found: Survey, game: Game[Any], setup: Setup) -> float:
    """Play random games. Returns an estimate of the number of nodes in the tree (Knuth, 1975)."""
    random, moves_left, sizes = generator(0).random, _SAMPLED_MOVES, list[float]()
    while moves_left and len(sizes) < _SAMPLED_GAMES:
        referee, chance = Referee(game, setup, new_secret(len(sizes))), Chance()
        events, width, size = referee.begin(chance), 1.0, 1.0
        if not sizes:
            found.moves = dict.fromkeys(game.all_moves(referee.state))
        while True:
            found.hidden = found.hidden or hides(events, setup.players)
            for _, choices in chance.missing:
                found.most_outcomes = max(found.most_outcomes, count := len(set(choices)))
                size += (width := width * count)
            if referee.state.result or not moves_left:
                break
            if not (moves := referee.legal_moves(None)):
                raise referee.dead_end()
            found.moves.update(dict.fromkeys(moves))
            size += (width := width * len(moves))
            step = referee.play(moves[int(random() * len(moves))], None, chance := Chance())
            events, moves_left = step.events, moves_left - 1
            found.hidden |= step.mask is not None
        if referee.state.result:
            found.payoffs.add(payoffs_of(referee))
        sizes.append(size)
    return sum(sizes) / len(sizes)


def _walk(found: Survey) -> bool:
    """Visit every node. Returns false if there turn out to be too many."""
    waiting = [(found.root, 0, 0)]
    for _ in range(SMALL_TREE):
        node, moves, chance_nodes = waiting.pop()
        if node.weights:
            found.most_outcomes = max(found.most_outcomes, len(node.weights))
            chance_nodes += 1
        else:
            assert node.referee is not None
            found.hidden |= node.masked or hides(node.events, node.referee.setup.players)
            if node.over:
                found.payoffs.add(payoffs_of(node.referee))
                found.most_moves = max(found.most_moves, moves)
                found.most_chance_nodes = max(found.most_chance_nodes, chance_nodes)
            found.moves.update({move: None for move in node.branches if isinstance(move, Move)})
            moves += 1
        if len(waiting) + len(node.branches) > SMALL_TREE:
            return False
        waiting += [(node.child(branch), moves, chance_nodes) for branch in node.branches]
        if not waiting:
            return True
    return False
