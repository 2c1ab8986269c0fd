"""A quick guess at what a shot would do, with no physics, for the menu and for bots."""

import math
from typing import get_args

from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece, bearing, radians, slabs
from ludocore.games.attacktix.shots import GRAVITY, Elevation, Shot, aimed_shot, cannon_shot, chest
from ludocore.games.attacktix.state import Table

FURTHEST_SHOT = 26 * TIX

_WELL_ASIDE = 2 * TIX
_A_STRIKE = 0.75
_TOO_LOW = 0.3
"""Below this part of its height, a hit only pushes a piece."""


def height_at(shot: Shot, far: float) -> float:
    """How high a perfect shot is, so far from its start."""
    pitch, speed = radians(shot.pitch), shot.projectile.speed * TIX
    drop = 0 if shot.reach else GRAVITY / 2 * (far / (speed * math.cos(pitch))) ** 2
    return shot.start[2] + far * math.tan(pitch) - drop


def first_in_line(table: Table, shot: Shot) -> Piece | None:
    """What a perfect shot would meet first."""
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


def chance(table: Table, shot: Shot, target: Piece) -> float:
    """That it fells a piece which is first in its line."""
    body, far = table.body(target), math.dist(shot.start[:2], target.at)
    if shot.reach is not None:
        return _A_STRIKE if far - body.width / 2 <= shot.reach else 0
    spread = max(1, far * radians(shot.projectile.scatter)) * math.sqrt(2)
    above = height_at(shot, far) - target.level * table.edition.case.step
    broad = body.depth if body.shape == "round" else body.width
    sideways = math.erf((broad + shot.projectile.width / 2) / 2 / spread)
    lowest, highest = (math.erf((z * body.height - above) / spread) for z in (_TOO_LOW, 1))
    return sideways * (highest - lowest) / 2


def clear_shot(table: Table, figure: Piece, target: Piece) -> tuple[Shot, int] | None:
    """A shot that has the target first in line, and how far a flyer rises for it."""
    most = table.edition.rise
    for rise in (0, most // 2, most) if table.model(figure).flies else (0,):
        shot = aimed_shot(table, figure, target, rise)
        if first_in_line(table, shot) is target:
            return shot, rise
    return None


def best_elevation(table: Table, cannon: Piece, target: Piece) -> tuple[Shot, Elevation]:
    angle, far = bearing(cannon.at, target.at), math.dist(cannon.at, target.at)
    shots = [(cannon_shot(table, cannon, angle, each), each) for each in get_args(Elevation)]
    return min(shots, key=lambda pair: abs(height_at(pair[0], far) - chest(table, target)))


def _crossing(piece: Piece, size: tuple[int, int], shot: Shot) -> tuple[float, float] | None:
    """How far from its start a shot enters and leaves a rectangle, seen from above."""
    enters, leaves, turn = -math.inf, math.inf, radians(shot.angle - piece.angle)
    starts, ways = piece.inwards(shot.start[:2]), (math.cos(turn), math.sin(turn))
    for start, way, whole in zip(starts, ways, size, strict=True):
        near, far = sorted((side * whole / 2 - start) / (way or 1e-12) for side in (-1, 1))
        enters, leaves = max(enters, near), min(leaves, far)
    return (enters, leaves) if enters < leaves else None
