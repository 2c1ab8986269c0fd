"""Points, directions and outlines, in hundredths of a tix and hundredths of a degree."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

from ludocore.engine import Fixed, decimal
from ludocore.games.attacktix.edition import Case

Point: TypeAlias = tuple[float, float]
Spot: TypeAlias = tuple[int, int]
"""A point rounded to whole hundredths of a tix, as moves and events store it."""
Outline: TypeAlias = tuple[Point, ...]

FULL_TURN = 36_000
HAIR = 1e-6
"""The tolerance for comparing lengths: above any rounding error, and far below a hundredth."""

_RADIANS = math.tau / FULL_TURN


class Piece(Fixed, omit_defaults=True):
    """Anything on the table. A figure also has its `team`, and its name in the edition."""

    id: str
    kind: str
    x: int
    y: int
    angle: int = 0
    level: int = 0
    team: str = ""
    figure: str = ""

    @property
    def at(self) -> Spot:
        return self.x, self.y

    def outwards(self, along: float, across: float) -> Point:
        """Convert a point from the piece's own coordinates to the table's."""
        cos, sin = math.cos(self.angle * _RADIANS), math.sin(self.angle * _RADIANS)
        return self.x + along * cos - across * sin, self.y + along * sin + across * cos

    def inwards(self, point: Point) -> Point:
        """Convert a point from the table's coordinates to the piece's own."""
        cos, sin = math.cos(self.angle * _RADIANS), math.sin(self.angle * _RADIANS)
        x, y = point[0] - self.x, point[1] - self.y
        return x * cos + y * sin, y * cos - x * sin

    def rectangle(self, width: float, depth: float) -> Outline:
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return tuple(self.outwards(u * width / 2, v * depth / 2) for u, v in corners)


def radians(angle: float) -> float:
    return angle * _RADIANS


def spot(point: Point) -> Spot:
    return round(point[0]), round(point[1])


def point_name(at: Spot) -> str:
    """Return the name by which a move's `parts` refers to a point on the table: `@12.5,3`."""
    return f"@{decimal(at[0])},{decimal(at[1])}"


def bearing(start: Point, end: Point) -> int:
    return round(math.atan2(end[1] - start[1], end[0] - start[0]) / _RADIANS) % FULL_TURN


def polar(start: Point, angle: float, distance: float) -> Point:
    turn = angle * _RADIANS
    return start[0] + distance * math.cos(turn), start[1] + distance * math.sin(turn)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def middle(corners: Sequence[Point]) -> Point:
    xs, ys = zip(*corners, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def length(points: Iterable[Point]) -> float:
    return sum([math.dist(a, b) for a, b in pairwise(points)])


def nearest_on(point: Point, start: Point, end: Point) -> Point:
    """Return the point on the segment from `start` to `end` that is nearest to `point`."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    along, whole = (point[0] - x) * dx + (point[1] - y) * dy, dx * dx + dy * dy
    share = 0 if along <= 0 else 1 if along >= whole else along / whole
    return x + share * dx, y + share * dy


def within(point: Point, corners: Sequence[Point]) -> bool:
    """Whether a point is in, or on the edge of, a convex outline that runs anticlockwise."""
    (ax, ay), (x, y) = corners[-1], point
    for bx, by in corners:
        if (bx - ax) * (y - ay) - (by - ay) * (x - ax) < -HAIR:
            return False
        ax, ay = bx, by
    return True


def tiers(case: Piece, shape: Case) -> list[Outline]:
    """Return the outline of each of the slabs that make up a case, from level 1 to the top."""
    return [case.rectangle(width, depth) for width, depth in slabs(shape)]


def slabs(shape: Case) -> list[tuple[int, int]]:
    """Return the width and depth of the slab that forms each level of a case, lowest first.

    The slab of a step runs right through the case, and so forms that step on both sides.
    """
    below = range(shape.levels - 1, 0, -1)
    stairs = [(shape.stairs, shape.depth + 2 * shape.tread * steps) for steps in below]
    return [*stairs, (shape.width, shape.depth)]


def level_on(case: Piece, shape: Case, point: Point) -> int:
    along, across = case.inwards(point)
    level = 0
    for number, (width, depth) in enumerate(slabs(shape), 1):
        if 2 * abs(along) <= width and 2 * abs(across) <= depth:
            level = number
    return level


def levels_crossed(case: Piece, shape: Case, start: Point, end: Point) -> int:
    """How many steps of the stairs a leg goes up or down."""
    (u0, v0), (u1, v1) = case.inwards(start), case.inwards(end)
    risers = [side * depth / 2 for _, depth in slabs(shape) for side in (-1, 1)]
    return sum(
        2 * abs(u0 + (u1 - u0) * (v - v0) / (v1 - v0)) <= shape.stairs
        for v in risers
        if (v0 < v) != (v1 < v)
    )


def cliffs(case: Piece, shape: Case) -> list[Outline]:
    """Return the edges of a case that no figure may cross: all except the way up the stairs."""
    side, end, back = shape.stairs / 2, shape.width / 2, shape.depth / 2
    foot = slabs(shape)[0][1] / 2
    half = ((side, foot), (side, back), (end, back), (end, -back), (side, -back), (side, -foot))
    return [tuple(case.outwards(way * u, v) for u, v in half) for way in (-1, 1)]


def feet(case: Piece, shape: Case, clear: float) -> list[Point]:
    """Return the point in front of each flight of stairs, at the distance `clear` from it."""
    return [case.outwards(0, side * (slabs(shape)[0][1] / 2 + clear)) for side in (-1, 1)]
