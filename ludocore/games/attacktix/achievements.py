"""Works out what a path achieves, so that labels and the log can say that instead of coordinates.

Reading a log must not load shapely, so this module does not use `Floor`.
"""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flags import flag_taken, is_home, may_carry
from ludocore.games.attacktix.geometry import HAIR, Piece, Point, Spot, level_on, nearest_on
from ludocore.games.attacktix.physics.collisions import gap, in_contact
from ludocore.games.attacktix.physics.shots import aimed_shot, first_in_line
from ludocore.games.attacktix.state import Table

Achievement = Literal[
    "home",
    "flag",
    "homewards",
    "cannon",
    "reach",
    "cover",
    "shot",
    "towards",
    "away",
    "stay",
    "other",
]

_SURE_SHOT = 8 * TIX
_CLOSE_BEHIND = 4 * TIX
_AHEAD = 0.7
"""A figure heads for a piece if it gets nearer by this fraction of the distance that it covers."""
_SIDEWAYS = 0.3
"""Below this fraction, a figure moves neither towards its nearest enemy nor away from it."""


def achievement(
    table: Table, id: str, path: Sequence[Spot], load: str = ""
) -> tuple[Achievement, str]:
    """Return the most notable result of a figure's path, and the id of the piece concerned.

    `load` is the piece that the figure hauls, which it does not count as reaching.
    """
    figure, (x, y) = table.pieces[id], path[-1]
    levels = [level_on(case, table.edition.case, (x, y)) for case in table.of_kind("case")]
    there = replace(figure, x=x, y=y, level=max(levels, default=0))
    carried, taken = table.flag_of(id), flag_taken(table, figure, path, there.level)
    if (flag := carried or taken) and is_home(table, there):
        return "home", flag
    if taken:
        return "flag", taken
    if carried and _from_home(table, there) < _from_home(table, figure):
        return "homewards", carried
    for cannon in table.of_kind("cannon"):
        if cannon.id != load and in_contact(table, there, cannon):
            return "cannon", cannon.id
    enemies = sorted(table.enemies(table.owner(figure)), key=lambda e: math.dist(e.at, there.at))
    if found := _against_enemies(table, there, enemies):
        return found
    if there.at == figure.at:
        return "stay", id
    if not enemies:
        return "other", id
    if goal := _heading_for(table, figure, path, enemies):
        return "towards", goal.id
    nearer = math.dist(figure.at, enemies[0].at) - math.dist(there.at, enemies[0].at)
    if abs(nearer) < _SIDEWAYS * math.dist(figure.at, there.at):
        return "other", id
    return "towards" if nearer > 0 else "away", enemies[0].id


def _from_home(table: Table, figure: Piece) -> float:
    edges = [nearest_on(figure.at, *zone[2:]) for zone in table.zones(table.owner(figure))]
    return min(math.dist(figure.at, edge) for edge in edges)


def _against_enemies(
    table: Table, there: Piece, enemies: list[Piece]
) -> tuple[Achievement, str] | None:
    model = table.model(there)
    for enemy in enemies:
        far = gap(table, there, enemy)
        if model.attack == "striker" and far <= model.reach + HAIR:
            return "reach", enemy.id
        in_range = model.attack == "shooter" and far <= _SURE_SHOT
        if in_range and first_in_line(table, aimed_shot(table, there, enemy, 0)) is enemy:
            return "shot", enemy.id
    if enemies:
        cover = first_in_line(table, aimed_shot(table, there, enemies[0], 0))
        is_scenery = cover is not None and cover.kind in table.edition.scenery
        if cover and is_scenery and math.dist(cover.at, there.at) <= _CLOSE_BEHIND:
            return "cover", cover.id
    return None


def _heading_for(
    table: Table, figure: Piece, path: Sequence[Spot], enemies: list[Piece]
) -> Piece | None:
    """Return the piece that lies most nearly ahead at the end of the path, if any does."""
    goals = enemies + [c for c in table.of_kind("cannon") if not in_contact(table, figure, c)]
    goals += [piece for piece in table.pieces.values() if piece.kind in table.edition.scenery]
    if may_carry(table, figure):
        goals += [hole for flag, hole in table.holes.items() if flag not in table.carriers]
    end = path[-1]
    start: Point = next(at for at in reversed([figure.at, *path]) if at != end)

    def gain(goal: Piece) -> float:
        return math.dist(start, goal.at) - math.dist(end, goal.at)

    best = max(goals, key=gain)
    return best if gain(best) >= _AHEAD * math.dist(start, end) else None
