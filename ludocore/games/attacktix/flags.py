"""When a figure takes a flag, and when the flag is home."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ludocore.games.attacktix.geometry import (
    HAIR,
    Piece,
    Spot,
    level_on,
    nearest_on,
    within,
)
from ludocore.games.attacktix.physics.collisions import CONTACT, in_contact
from ludocore.games.attacktix.state import Table


def may_carry(table: Table, figure: Piece) -> bool:
    has_a_hold = table.model(figure).clip or table.options.flag_base
    return has_a_hold and table.flag_of(figure.id) is None


def must_haul(table: Table, figure: Piece) -> str | None:
    """Return the flag that the figure must haul, because it carries the flag on a base."""
    flag = table.flag_of(figure.id)
    return None if flag is None or table.is_clipped(flag) else flag


def flag_taken(table: Table, figure: Piece, path: Sequence[Spot], level: int) -> str | None:
    """Return the flag that a figure takes by following a path which ends on `level`, if any."""
    free = [hole for flag, hole in table.holes.items() if flag not in table.carriers]
    if not free or not may_carry(table, figure):
        return None
    # A flag on a base has to be hauled, so a figure with no clip cannot take it in passing.
    in_passing = table.options.flag_in_passing and table.model(figure).clip
    passed = _passed(table, figure, path, free) if in_passing else iter(())
    there = replace(figure, x=path[-1][0], y=path[-1][1], level=level)
    flag = next(passed, None) or next((f for f in free if in_contact(table, there, f)), None)
    return flag.id if flag else None


def is_home(table: Table, figure: Piece) -> bool:
    return any(within(figure.at, zone) for zone in table.zones(table.owner(figure)))


def _passed(
    table: Table, figure: Piece, path: Sequence[Spot], flags: list[Piece]
) -> Iterator[Piece]:
    """Yield the flags that the figure's base touches along the path, in that order."""
    cases, shape = table.of_kind("case"), table.edition.case
    for start, end in pairwise([figure.at, *path]):
        for flag in sorted(flags, key=lambda each: math.dist(each.at, start)):
            closest = nearest_on(flag.at, start, end)
            apart = math.dist(closest, flag.at) - table.radius(figure) - table.radius(flag)
            level = max(level_on(case, shape, closest) for case in cases)
            if apart <= CONTACT + HAIR and level == flag.level:
                yield flag
