"""Proposals that put a piece down: scenery, a new or returning figure, or a piece that slid."""

import math
from itertools import product

from ludocore.engine import Gesture, Proposal, Slider, gettext
from ludocore.games.attacktix.ai.gestures.snapping import DEGREE, nearest_within
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import (
    FULL_TURN,
    Piece,
    Spot,
    within,
)
from ludocore.games.attacktix.moves.attacks import Slide
from ludocore.games.attacktix.moves.deployment import Deploy, PlaceScenery
from ludocore.games.attacktix.moves.powers import Return
from ludocore.games.attacktix.physics.collisions import Floor
from ludocore.games.attacktix.picture import previews
from ludocore.games.attacktix.setup.placement import new_figure, new_scenery
from ludocore.games.attacktix.state import Table

_STEPS = range(-3 * TIX, 3 * TIX + 1, TIX // 5)
_NUDGES = sorted(product(_STEPS, _STEPS), key=lambda nudge: math.hypot(*nudge))


def scenery(table: Table, kind: str, at: Spot, gesture: Gesture) -> Proposal:
    angle = round(gesture.sliders.get("angle", 0) * DEGREE) % FULL_TURN
    slider = Slider("angle", gettext("Angle"), angle / DEGREE, 0, 180)
    sliders = [slider] if table.edition.scenery[kind].shape == "box" else []
    preview = previews.placed(table, new_scenery(table, kind, *at, angle))
    return Proposal(PlaceScenery(kind, *at, angle), preview, sliders)


def deploy(table: Table, name: str, at: Spot) -> Proposal:
    figure = _in_zone(table, new_figure(table, name, 0, 0), at)
    return Proposal(Deploy(name, *figure.at), previews.placed(table, figure))


def bring_back(table: Table, fallen: Piece, at: Spot) -> Proposal:
    figure = _in_zone(table, fallen, at)
    return Proposal(Return(figure.id, *figure.at), previews.placed(table, figure))


def slide(table: Table, piece: Piece, at: Spot) -> Proposal:
    floor = Floor(table, piece.id)
    place = floor.nearest_place(there := floor.placed(piece, at)) or there
    return Proposal(Slide(piece.id, *place.at), previews.route(table, piece, [place.at]))


def _in_zone(table: Table, figure: Piece, at: Spot) -> Piece:
    """Return the figure at the free place in its start zone that is nearest to `at`."""
    floor, zone = Floor(table), table.teams[figure.team].zone
    x, y = nearest_within(at, zone)
    places = (floor.placed(figure, (x + across, y + up)) for across, up in _NUDGES)
    free = (place for place in places if within(place.at, zone) and not floor.fault_in_place(place))
    return next(free, floor.placed(figure, (x, y)))
