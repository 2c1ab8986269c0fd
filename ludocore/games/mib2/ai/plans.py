"""The moves that the `expert` bot considers."""

from collections.abc import Iterable

from ludocore.engine import Move
from ludocore.games.mib2.ai.evaluation import estimate
from ludocore.games.mib2.state import City


def candidates(city: City, player: str, moves: Iterable[Move[City]]) -> list[list[Move[City]]]:
    """Return the move with the best estimate, and the moves that have no estimate.

    The estimates know the odds of each die exactly, which a search could only sample.
    """
    gains = {move: estimate(move, city, player) for move in moves}
    known = {move: gain for move, gain in gains.items() if gain is not None}
    best = [[max(known, key=known.__getitem__)]] if known else []
    return best + [[move] for move in gains if move not in known]
