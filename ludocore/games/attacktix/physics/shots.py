"""How a shot is launched, and what it would meet first if it flew perfectly."""

import math
from typing import Literal

from ludocore.engine import Fixed
from ludocore.games.attacktix.edition import TIX, Projectile
from ludocore.games.attacktix.geometry import FULL_TURN, Piece, bearing, radians, slabs
from ludocore.games.attacktix.state import Table, Trail

GRAVITY = 386.2 * TIX
CHEST = 0.72
"""The fraction of a piece's height at which it shoots, and at which others aim at it."""
PENNANT = 160
"""How far a clipped flag rises above its carrier."""
LONGEST_TRAIL = 6

Elevation = Literal["low", "level", "high"]

_WELL_ASIDE = 2 * TIX


class Shot(Fixed):
    """A missile or a blow, launched from the middle of `source`. Only a blow has a `reach`."""

    source: str
    start: tuple[int, int, int]
    angle: int
    pitch: int
    projectile: Projectile
    reach: int | None = None
    spared: tuple[str, ...] = ()
    """The pieces that the shot passes through without touching them."""


class Aftermath(Fixed):
    fallen: tuple[str, ...]
    slid: tuple[tuple[str, int, int, int], ...]
    """The id of each piece that slid, with its new x, y and angle."""
    trail: Trail


def chest(table: Table, piece: Piece) -> int:
    """Return the height above the table from which a piece shoots, and at which it is aimed at."""
    case = table.edition.case
    if piece.kind == "case":
        return case.levels * case.step // 2
    if table.is_clipped(piece.id):
        above = table.body(table.pieces[table.carriers[piece.id]]).height + PENNANT * CHEST
    else:
        above = table.body(piece).height * CHEST
    return piece.level * case.step + round(above)


def own_shot(table: Table, figure: Piece, angle: int, pitch: int, rise: int) -> Shot:
    start, model = (*figure.at, chest(table, figure) + rise), table.model(figure)
    if model.attack == "shooter":
        return Shot(figure.id, start, angle, pitch, table.edition.missile)
    reach = round(table.radius(figure)) + model.reach
    return Shot(figure.id, start, angle, pitch, table.edition.blow, reach)


def aimed_shot(table: Table, figure: Piece, target: Piece, rise: int) -> Shot:
    """Return a shot at the target. A missile is aimed high, to allow for its drop in flight."""
    far, up = math.dist(figure.at, target.at), chest(table, target) - chest(table, figure) - rise
    pitch = math.atan2(up, far)
    if table.model(figure).attack == "shooter":
        square = (table.edition.missile.speed * TIX) ** 2
        spare = square**2 - GRAVITY * (GRAVITY * far**2 + 2 * up * square)
        pitch = math.atan2(square - math.sqrt(spare), GRAVITY * far) if spare > 0 else math.pi / 4
    angle = bearing(figure.at, target.at)
    return own_shot(table, figure, angle, round(pitch / math.tau * FULL_TURN), rise)


def cannon_shot(table: Table, cannon: Piece, angle: int, elevation: Elevation) -> Shot:
    make = table.edition.cannon
    start = (*cannon.at, chest(table, cannon))
    return Shot(cannon.id, start, angle, getattr(make, elevation), make.missile)


def height_at(shot: Shot, far: float) -> float:
    """Return the height of a shot with no error, at the distance `far` from its start."""
    pitch, speed = radians(shot.pitch), shot.projectile.speed * TIX
    drop = 0 if shot.reach else GRAVITY / 2 * (far / (speed * math.cos(pitch))) ** 2
    return shot.start[2] + far * math.tan(pitch) - drop


def first_in_line(table: Table, shot: Shot) -> Piece | None:
    """Return the first piece that a shot with no error would hit, if any."""
    (x, y, _), case = shot.start, table.edition.case
    cos, sin = math.cos(radians(shot.angle)), math.sin(radians(shot.angle))
    first, nearest = None, math.inf
    for piece in table.pieces.values():
        far = (piece.x - x) * cos + (piece.y - y) * sin
        aside = abs((piece.y - y) * cos - (piece.x - x) * sin)
        if piece.team and aside > _WELL_ASIDE:
            continue
        if piece.kind == "case":
            size, top = slabs(case)[-1], case.levels * case.step
        elif far <= 0 or piece.id == shot.source or piece.kind == "flag":
            continue
        else:
            body = table.body(piece)
            size, top = (body.width, body.depth), piece.level * case.step + body.height
            if body.shape == "round":
                meets = aside < (body.depth + shot.projectile.width) / 2
                if meets and far < nearest and height_at(shot, far) < top:
                    first, nearest = piece, far
                continue
        if aside < max(size) and (crossing := _crossing(piece, size, shot)):
            low = min(height_at(shot, each) for each in crossing) < top + shot.projectile.width / 2
            if low and 0 < crossing[0] < nearest:
                first, nearest = piece, crossing[0]
    return first


def _crossing(piece: Piece, size: tuple[int, int], shot: Shot) -> tuple[float, float] | None:
    """How far from its start a shot enters and leaves a rectangle, seen from above."""
    enters, leaves, turn = -math.inf, math.inf, radians(shot.angle - piece.angle)
    starts, ways = piece.inwards(shot.start[:2]), (math.cos(turn), math.sin(turn))
    for start, way, whole in zip(starts, ways, size, strict=True):
        near, far = sorted((side * whole / 2 - start) / (way or 1e-12) for side in (-1, 1))
        enters, leaves = max(enters, near), min(leaves, far)
    return (enters, leaves) if enters < leaves else None
