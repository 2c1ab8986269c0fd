"""Fits what the player picked to the whole numbers and the areas that moves accept."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ludocore.games.attacktix.geometry import FULL_TURN, Point, Spot, nearest_on, spot, within

DEGREE = FULL_TURN // 360


def nearest_within(point: Point, corners: Sequence[Point]) -> Spot:
    """Return the spot of a convex outline that is nearest to a point."""
    if not within(point, corners):
        edges = [nearest_on(point, *edge) for edge in pairwise([*corners, corners[0]])]
        point = min(edges, key=lambda at: math.dist(at, point))
    x, y = spot(point)
    # Rounding may have crossed a slanting edge.
    nearby = ((x + across, y + up) for across in (0, -1, 1) for up in (0, -1, 1))
    return next((at for at in nearby if within(at, corners)), (x, y))
