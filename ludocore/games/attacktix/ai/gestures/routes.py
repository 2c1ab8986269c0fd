"""Proposals that walk or haul: round obstacles, into contact, and as far as the speed allows."""

from collections.abc import Iterator
from contextlib import suppress

from ludocore.engine import Gesture, IllegalMove, Proposal, Slider, gettext
from ludocore.games.attacktix.ai.gestures.snapping import DEGREE
from ludocore.games.attacktix.ai.pathfinding import Router
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import (
    FULL_TURN,
    Piece,
    Spot,
    bearing,
    length,
    polar,
    spot,
)
from ludocore.games.attacktix.moves.checks import MOST_LEGS
from ludocore.games.attacktix.moves.movement import Haul, Walk
from ludocore.games.attacktix.physics.collisions import CONTACT, Floor, gap
from ludocore.games.attacktix.picture import previews
from ludocore.games.attacktix.state import Table

Path = tuple[Spot, ...]

_SNAP = TIX // 2
"""A figure that would stop this near to a flag, a cannon or another figure stops in contact."""
_PATIENCE = 600
_TURNS = sorted(range(-FULL_TURN // 2, FULL_TURN // 2, FULL_TURN // 24), key=abs)


def go(
    table: Table,
    figure: Piece,
    load: Piece | None,
    at: Spot,
    target: Piece | None,
    gesture: Gesture,
) -> Proposal:
    """Propose to walk, or to haul `load`, towards the point `at` or into contact with `target`."""
    floor = Floor(table, figure.id, *([load.id] if load else []))
    tix = table.model(figure).speed // (2 if load else 1)
    router = Router(floor, figure, _PATIENCE)
    routes = filter(None, map(router.route, _goals(floor, figure, at, target)))
    route = min(routes, key=lambda each: (floor.cost(each), length(each)), default=None)
    paths = list(router.stretches(route[:MOST_LEGS], tix)) if route else []
    # With no way to get there, the rules say what is wrong with the straight line.
    paths = paths or [(at,)]
    if load is None:
        return Proposal(Walk(figure.id, paths[0]), previews.route(table, figure, paths[0]))
    path, angle = _first_drop(table, figure, load, paths)
    angle = round(gesture.sliders.get("drop", angle / DEGREE) * DEGREE) % FULL_TURN
    dropped = spot(polar(path[-1], angle, table.radius(figure) + table.radius(load) + CONTACT / 2))
    return Proposal(
        Haul(figure.id, load.id, path, angle),
        previews.route(table, figure, path, floor.placed(load, dropped)),
        [Slider("drop", gettext("Where to set it down, in degrees"), angle / DEGREE, 0, 359)],
    )


def _goals(floor: Floor, figure: Piece, at: Spot, target: Piece | None) -> list[Spot]:
    """Return the places at which the player may want the figure to stop."""
    table, there = floor.table, floor.placed(figure, at)
    standing = [shape.piece for shape in floor.obstacles if shape.piece.kind != "case"]
    if target and table.is_clipped(target.id):
        target = table.pieces[table.carriers[target.id]]
    if target in standing and (places := list(_touching(floor, figure, target, figure.at))):
        return places
    close = [
        piece
        for piece in standing
        if piece.kind not in table.edition.scenery
        and piece.level == there.level
        and gap(table, there, piece) < _SNAP
    ]
    nearest = min(close, key=lambda piece: gap(table, there, piece), default=None)
    if nearest and (place := next(_touching(floor, figure, nearest, at), None)):
        return [place]
    free = floor.nearest_place(there)
    return [free.at] if free else []


def _touching(floor: Floor, figure: Piece, piece: Piece, side: Spot) -> Iterator[Spot]:
    """Yield the free places in base contact with a piece, starting on the side of `side`."""
    shape, apart = floor.shape(piece), floor.table.radius(figure) + CONTACT / 2
    for turn in _TURNS:
        angle, far = bearing(piece.at, side) + turn, shape.extent + apart
        # A box is narrower than its extent, so close in on it.
        while (spare := shape.gap(polar(piece.at, angle, far)) - apart) > 1:
            far -= spare
        place = floor.placed(figure, spot(polar(piece.at, angle, far)))
        if place.level == piece.level and not floor.fault_in_place(place):
            yield place.at


def _first_drop(table: Table, figure: Piece, load: Piece, paths: list[Path]) -> tuple[Path, int]:
    """Return the first path at whose end the load fits, if possible on the same side as now."""
    side = round(bearing(figure.at, load.at) / DEGREE) * DEGREE
    for path in paths:
        for turn in _TURNS:
            with suppress(IllegalMove):
                angle = (side + turn) % FULL_TURN
                Haul(figure.id, load.id, path, angle).check(table, table.owner(figure))
                return path, angle
    return paths[0], side
