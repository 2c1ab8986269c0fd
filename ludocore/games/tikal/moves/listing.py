"""Lists all the legal moves, without asking the actions that the player cannot pay for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from ludocore.engine import Move
from ludocore.games.tikal.moves import pawns, temples, treasures
from ludocore.games.tikal.moves.turn import End, Place
from ludocore.games.tikal.state import Site

ACTIONS: dict[type[Move[Site]], int] = {
    pawns.Enter: pawns.ENTER_COST,
    pawns.Walk: 1,
    pawns.Trail: pawns.TRAIL_COST,
    pawns.Camp: pawns.CAMP_COST,
    temples.Uncover: temples.UNCOVER_COST,
    treasures.Dig: treasures.DIG_COST,
    treasures.Swap: treasures.SWAP_COST,
    temples.Guard: temples.GUARD_COST,
}
"""The moves that cost action points, each with the least that it can cost."""

_END = End()


def legal_moves(site: Site, player: str) -> Sequence[Move[Site]]:
    if site.must_place:
        return Place.legal(site, player)
    moves: list[Move[Site]] = []
    for legal in _affordable(site.ap):
        moves += legal(site, player)
    moves.append(_END)
    return moves


@cache
def _affordable(ap: int) -> list[Callable[[Site, str], Iterable[Move[Site]]]]:
    """Return the method `legal` of each action that so many action points may pay for."""
    return [action.legal for action, least in ACTIONS.items() if least <= ap]
