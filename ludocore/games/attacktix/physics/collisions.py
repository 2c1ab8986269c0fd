"""Collision checks: where a piece may move and stand, and which pieces touch."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ludocore.engine import gettext, gettext_noop
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import (
    FULL_TURN,
    HAIR,
    Piece,
    Point,
    Spot,
    feet,
    length,
    level_on,
    levels_crossed,
    polar,
    spot,
    within,
)
from ludocore.games.attacktix.names import capitalised, name_of
from ludocore.games.attacktix.state import Table

if TYPE_CHECKING:
    from ludocore.games.attacktix.physics.shapes import Shape

CONTACT = 10
"""Bases that are no further apart than this are in contact."""

_LANDING = 125
"""The radius of the area in front of each flight of stairs that must stay free of scenery."""
_FURTHEST_NUDGE = 6 * TIX

_OFF_THE_TABLE = gettext_noop("That point is off the table.")
_NO_STAIRS = gettext_noop("The only way on and off {piece} is by its stairs.")
_BLOCKED = gettext_noop("{piece} is in the way, and a move pushes nothing.")
_ACROSS_AN_EDGE = gettext_noop("It would stand across an edge of {piece}.")
_NO_ROOM = gettext_noop("There is no room there: {piece} is in the way.")
_ON_A_HOLE = gettext_noop("The hole of {piece} must stay free.")
_OVERHANGS = gettext_noop("It would be partly or wholly off the table.")
_IN_A_ZONE = gettext_noop("It would reach into a start zone.")
_AT_THE_STAIRS = gettext_noop("It would block the stairs of {piece}.")


class Fault(NamedTuple):
    """Why a piece cannot go somewhere. Bots never read the sentence, so only `str` makes it."""

    table: Table
    message: str
    piece: str = ""

    def __str__(self) -> str:
        piece = self.piece and name_of(self.table, self.piece)
        return capitalised(gettext(self.message, piece=piece))


class Floor:
    """The obstacles on the table, leaving out the `lifted` pieces, which are being moved."""

    def __init__(self, table: Table, *lifted: str) -> None:
        # Imported here because replaying and showing a match must not load shapely.
        from ludocore.games.attacktix.physics import shapes

        self._shapes, self.table = shapes, table
        self.cases = table.of_kind("case")
        self.obstacles = [
            self.shape(piece)
            for id, piece in table.pieces.items()
            if id not in lifted and not table.is_clipped(id)
        ]

    def near(self, at: Point, distance: float) -> "Floor":
        """Return a copy of this floor with only the obstacles within `distance` of a point."""
        part = copy(self)
        part.obstacles = [s for s in self.obstacles if math.dist(s.at, at) < distance + s.extent]
        return part

    def shape(self, piece: Piece) -> "Shape":
        table = self.table
        body = table.edition.case if piece.kind == "case" else table.body(piece)
        return self._shapes.shape_of(piece, body)

    def level(self, point: Point) -> int:
        case = self.table.edition.case
        return max([level_on(piece, case, point) for piece in self.cases], default=0)

    def placed(self, piece: Piece, at: Spot) -> Piece:
        return replace(piece, x=at[0], y=at[1], level=self.level(at))

    def in_the_way(self, start: Point, end: Point, radius: float) -> "Shape | None":
        return self._shapes.first_in_the_way(self.obstacles, start, end, radius)

    def climbs(self, start: Point, end: Point) -> int:
        case = self.table.edition.case
        return sum([levels_crossed(piece, case, start, end) for piece in self.cases])

    def cost(self, points: Sequence[Point]) -> int:
        """Return a path's cost in tix: its length rounded up, plus 1 for each change of level."""
        climbs = sum([self.climbs(start, end) for start, end in pairwise(points)])
        return math.ceil(length(points) / TIX - HAIR) + climbs

    def fault_in_path(self, figure: Piece, path: Sequence[Spot]) -> Fault | None:
        """Return why the figure cannot follow this path, or None. Its speed is not checked."""
        for start, end in pairwise([figure.at, *path]):
            if not within(end, self.table.corners):
                return Fault(self.table, _OFF_THE_TABLE)
            if shape := self.in_the_way(start, end, self.table.radius(figure)):
                message = _NO_STAIRS if shape.piece.kind == "case" else _BLOCKED
                return Fault(self.table, message, shape.piece.id)
        return self.fault_in_place(self.placed(figure, path[-1]))

    def fault_in_place(self, piece: Piece) -> Fault | None:
        """Return why the piece cannot stand where it is, or None if it can."""
        table, shape = self.table, self.shape(piece)
        if not within(piece.at, table.corners):
            return Fault(table, _OFF_THE_TABLE)
        for other in self.obstacles:
            if other.bars(shape):
                message = _ACROSS_AN_EDGE if other.piece.kind == "case" else _NO_ROOM
                return Fault(table, message, other.piece.id)
        for flag in table.carriers:
            if flag != piece.id and shape.overlaps(self.shape(table.holes[flag])):
                return Fault(table, _ON_A_HOLE, flag)
        return None

    def fault_in_field(self, piece: Piece) -> Fault | None:
        """Return why a case or a piece of scenery cannot be set up where it is, or None."""
        table, shape = self.table, self.shape(piece)
        if not self._shapes.lies_within(shape, table.corners):
            return Fault(table, _OVERHANGS)
        if any(self._shapes.reaches_into(shape, team.zone) for team in table.teams.values()):
            return Fault(table, _IN_A_ZONE)
        for other in self.obstacles:
            if other.overlaps(shape):
                return Fault(table, _NO_ROOM, other.piece.id)
        for case in self.cases:
            if min(map(shape.gap, feet(case, table.edition.case, _LANDING))) < _LANDING:
                return Fault(table, _AT_THE_STAIRS, case.id)
        return None

    def nearest_place(self, piece: Piece) -> Piece | None:
        """Return the piece at the nearest place where it can stand, or None if none is close."""
        places = (self.placed(piece, at) for at in _spiral(piece.at))
        return next((place for place in places if not self.fault_in_place(place)), None)


def gap(table: Table, one: Piece, other: Piece) -> float:
    """Return the distance from the edge of the round base of `one` to the edge of `other`."""
    if other.kind != "case" and table.body(other).shape == "round":
        other = table.pieces[table.carriers[other.id]] if table.is_clipped(other.id) else other
        return math.dist(one.at, other.at) - table.radius(one) - table.radius(other)
    return Floor(table).shape(other).gap(one.at) - table.radius(one)


def in_contact(table: Table, one: Piece, other: Piece) -> bool:
    return one.level == other.level and gap(table, one, other) <= CONTACT + HAIR


def _spiral(middle: Spot) -> Iterator[Spot]:
    yield middle
    for ring in count(1):
        if (out := ring * (ring + 1)) > _FURTHEST_NUDGE:
            return
        yield from (spot(polar(middle, a, out)) for a in range(0, FULL_TURN, FULL_TURN // 16))
