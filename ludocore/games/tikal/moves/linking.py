"""Finds all the ways to lay a hex so that a stone links it, faster than by trying each one.

One large integer holds a group of bits for each cell. A bit for an edge means that a laid hex lies
across that edge, so that a stone there would make a link. The last bit means that a laid hex has a
stone of its own that points at the cell, so that any rotation is linked.
"""

from functools import cache, lru_cache
from itertools import filterfalse

from ludocore.games.tikal.edition import Face
from ludocore.games.tikal.geometry import (
    EDGES,
    Stones,
    column_and_row,
    distinct_rotations,
    neighbours,
    opposite,
)
from ludocore.games.tikal.state import Site

_ANY_ROTATION = 1 << len(EDGES)
_GROUP = 2 * _ANY_ROTATION - 1
_COLUMNS = 26


def linking(site: Site, face: Face) -> dict[str, tuple[int, ...]]:
    """Return each empty cell where a hex could be linked, with the rotations that link it."""
    if face.kind == "volcano":
        return {}
    board, bits, places = site.board, 0, {}
    for cell, laid in board.items():
        if laid.kind != "volcano":
            bits |= _bits_around(cell, laid.stones)
    for cell in filterfalse(board.__contains__, site.edition.board):
        group = bits >> _shift(cell) & _GROUP
        if group and (rotations := _linking_rotations(group, face.stones)):
            places[cell] = rotations
    return places


@cache
def _shift(cell: str) -> int:
    column, row = column_and_row(cell)
    return (row * _COLUMNS + column) * _GROUP.bit_length()


@lru_cache(maxsize=10_000)
def _bits_around(cell: str, stones: Stones) -> int:
    """Return the bits that one laid hex sets for its neighbours."""
    return sum(
        (_ANY_ROTATION if stones[edge] else 1 << opposite(edge)) << _shift(other)
        for edge, other in enumerate(neighbours(cell))
        if "a" <= other[0] <= "z" and int(other[1:]) > 0
    )


@lru_cache(maxsize=10_000)
def _linking_rotations(group: int, stones: Stones) -> tuple[int, ...]:
    return tuple(
        rotation
        for lying, rotation in distinct_rotations(stones).items()
        if group & _ANY_ROTATION or any(lying[edge] and group >> edge & 1 for edge in EDGES)
    )
