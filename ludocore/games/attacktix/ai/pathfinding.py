"""Finds a path round obstacles and up the stairs."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece, Spot, between, spot, within
from ludocore.games.attacktix.physics.collisions import Floor

if TYPE_CHECKING:
    from ludocore.games.attacktix.physics.shapes import Shape

_PATIENCE = 150
"""How many legs are tried for one route."""
_BACK_OFF = 20


class Router:
    """An A* search over the corners of obstacles. It adds an obstacle only when it blocks a leg."""

    def __init__(self, floor: Floor, figure: Piece, patience: int = _PATIENCE) -> None:
        self._patience = patience
        self.floor, self.figure, self._radius = floor, figure, floor.table.radius(figure)
        self._legs: dict[tuple[Spot, Spot], Shape | None] = {}
        self._corners: dict[Shape, list[Spot]] = {}

    def route(self, goal: Spot) -> list[Spot] | None:
        """Return the points of a short route to the goal, starting at the figure, or None."""
        ways: dict[Spot, tuple[float, list[Spot]]] = {}
        corners, met = [goal], set()
        queue: list[tuple[float, Spot, Spot]] = []

        def offer(starts: Sequence[Spot], ends: Sequence[Spot]) -> None:
            for end in ends:
                if end not in ways:
                    rest = math.dist(end, goal)
                    for start in starts:
                        whole = ways[start][0] + math.dist(start, end) + rest
                        heapq.heappush(queue, (whole, end, start))

        ways[self.figure.at] = 0, [self.figure.at]
        offer([self.figure.at], corners)
        tried = 0
        while queue and goal not in ways and tried < self._patience:
            _, end, start = heapq.heappop(queue)
            if end in ways:
                continue
            tried += 1
            if (shape := self._in_the_way(start, end)) is None:
                so_far, points = ways[start]
                ways[end] = so_far + math.dist(start, end), [*points, end]
                offer([end], corners)
            elif shape not in met:
                met.add(shape)
                corners += (more := self._ways_round(shape))
                offer(list(ways), more)
        return ways[goal][1] if goal in ways else None

    def stretches(self, route: Sequence[Spot], tix: int) -> Iterator[tuple[Spot, ...]]:
        """Yield the prefixes of a route that are legal moves of at most `tix`, longest first."""
        for path in _shorter_and_shorter(route, tix * TIX):
            affordable = self.floor.cost([self.figure.at, *path]) <= tix
            if affordable and not self.floor.fault_in_path(self.figure, path):
                yield path

    def _in_the_way(self, start: Spot, end: Spot) -> "Shape | None":
        if (start, end) not in self._legs:
            self._legs[start, end] = self.floor.in_the_way(start, end, self._radius)
        return self._legs[start, end]

    def _ways_round(self, shape: "Shape") -> list[Spot]:
        """Return the free corners of a shape, and of any shapes that block its other corners."""
        if shape not in self._corners:
            blockers = (self._in_the_way(at, at) for at in self._on_table(shape))
            shapes = dict.fromkeys([shape, *filter(None, blockers)])
            corners = (at for each in shapes for at in self._on_table(each))
            self._corners[shape] = [at for at in corners if not self._in_the_way(at, at)]
        return self._corners[shape]

    def _on_table(self, shape: "Shape") -> list[Spot]:
        corners = map(spot, shape.ways_round(self._radius))
        return [at for at in corners if within(at, self.floor.table.corners)]


def _shorter_and_shorter(route: Sequence[Spot], most: float) -> Iterator[tuple[Spot, ...]]:
    legs = [(start, end, math.dist(start, end)) for start, end in pairwise(route)]
    whole = sum(size for _, _, size in legs)
    if whole <= most:
        yield tuple(route[1:] or route)
    # One hundredth short, since rounding the last point may lengthen the leg.
    for wanted in range(int(min(most, whole)) - 1, 0, -_BACK_OFF):
        left: float = wanted
        for number, (start, end, size) in enumerate(legs):
            if left <= size:
                yield (*route[1 : number + 1], spot(between(start, end, left / size)))
                break
            left -= size
