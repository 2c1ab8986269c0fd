"""The geometry of flat-topped hexes. Edges are numbered clockwise from the top."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeAlias

Stones: TypeAlias = tuple[int, ...]

EDGES = range(6)

_STEPS_FROM_A_HIGH_COLUMN = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1))
_STEPS_FROM_A_LOW_COLUMN = ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))


def column_and_row(cell: str) -> tuple[int, int]:
    """Return a cell's column and row, both counted from 0. For example, `b5` is `(1, 4)`."""
    return ord(cell[0]) - ord("a"), int(cell[1:]) - 1


@cache
def neighbours(cell: str) -> tuple[str, ...]:
    """The name of the cell across each edge, whether or not the board has it."""
    column, row = column_and_row(cell)
    steps = _STEPS_FROM_A_LOW_COLUMN if column % 2 else _STEPS_FROM_A_HIGH_COLUMN
    return tuple(f"{chr(ord('a') + column + right)}{row + 1 + down}" for right, down in steps)


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def turned(stones: Stones, rotation: int) -> Stones:
    """Rotate a hex clockwise, so that the stones of edge `i` move to edge `i + rotation`."""
    return stones[-rotation:] + stones[:-rotation]


@lru_cache(maxsize=1000)
def distinct_rotations(stones: Stones) -> Mapping[Stones, int]:
    """Map each distinct arrangement of a hex's stones to the lowest rotation that produces it."""
    ways: dict[Stones, int] = {}
    for rotation in EDGES:
        ways.setdefault(turned(stones, rotation), rotation)
    return ways
