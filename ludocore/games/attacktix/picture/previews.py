"""What is drawn over the table while a player considers a move: a route, a place or a shot."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ludocore.engine import Picture
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece, Spot, polar, within
from ludocore.games.attacktix.physics.shots import Shot, first_in_line, height_at
from ludocore.games.attacktix.picture.projection import MISSILE, PALE, Projection
from ludocore.games.attacktix.state import Table

_STEP = TIX // 5


def placed(table: Table, *pieces: Piece) -> Picture:
    """Draw pieces where they would stand."""
    drawing = Picture()
    for piece in pieces:
        _footprint(drawing, table, piece, PALE)
        if piece.team:
            scale = Projection(table.corners)
            seat, radius = table.players.index(table.owner(piece)), table.radius(piece) * scale.unit
            with drawing.group(opacity=0.75):
                drawing.token(seat, *scale.at(piece.at), 0.85 * radius, piece.id)
    return drawing


def route(table: Table, piece: Piece, path: Sequence[Spot], *loads: Piece) -> Picture:
    """Draw a piece's path, and the piece at its end with what it would set down there."""
    drawing, points = Picture(), Projection(table.corners).all([piece.at, *path])
    drawing.shape(
        "polyline", points=points, fill="none", stroke=PALE, stroke_width=3, stroke_dasharray="7 5"
    )
    drawing.put(placed(table, replace(piece, x=path[-1][0], y=path[-1][1]), *loads))
    return drawing


def shot(table: Table, shot: Shot) -> Picture:
    """Draw the line of a shot up to what it would hit, and how far it usually strays."""
    drawing, scale = Picture(), Projection(table.corners)
    start, far, hit = shot.start[:2], _range(table, shot), first_in_line(table, shot)
    if hit and hit.kind != "case" and math.dist(start, hit.at) <= far + table.radius(hit):
        far = min(far, math.dist(start, hit.at))
        _footprint(drawing, table, hit, MISSILE)
    scatter = shot.projectile.scatter
    left, end, right = (polar(start, shot.angle + aside, far) for aside in (scatter, 0, -scatter))
    drawing.shape("polygon", points=scale.all([start, left, right]), fill=MISSILE, opacity=0.3)
    drawing.shape("polyline", points=scale.all([start, end]), stroke=MISSILE, stroke_width=2.5)
    drawing.shape("circle", cx=scale.at(end)[0], cy=scale.at(end)[1], r=4, fill=MISSILE)
    return drawing


def _range(table: Table, shot: Shot) -> float:
    """Return how far a shot goes before it lands, leaves the table or runs out of reach."""
    far = 0
    while height_at(shot, far) > 0 and within(
        polar(shot.start[:2], shot.angle, far), table.corners
    ):
        if shot.reach is not None and far >= shot.reach:
            return shot.reach
        far += _STEP
    return far


def _footprint(drawing: Picture, table: Table, piece: Piece, colour: str) -> None:
    scale, body = Projection(table.corners), table.body(piece)
    with drawing.group(fill=colour, fill_opacity=0.3, stroke=colour, stroke_width=2.5):
        if body.shape == "box":
            drawing.shape("polygon", points=scale.all(piece.rectangle(body.width, body.depth)))
        else:
            x, y = scale.at(piece.at)
            drawing.shape("circle", cx=x, cy=y, r=body.width / 2 * scale.unit)
