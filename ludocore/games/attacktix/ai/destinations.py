"""The places that are worth going to: enemies, cover, cannons, flags and home."""

import math
from collections.abc import Iterable, Iterator

from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flags import may_carry
from ludocore.games.attacktix.geometry import (
    FULL_TURN,
    Piece,
    Point,
    Spot,
    bearing,
    between,
    nearest_on,
    polar,
    spot,
)
from ludocore.games.attacktix.physics.collisions import CONTACT, Floor

_SURE_SHOT = 5 * TIX
_NEAREST_COVER = 2
# Angles to try: straight ahead first, and then further and further to each side in turn.
_SIDESTEPS = sorted(range(-FULL_TURN // 2, FULL_TURN // 2, FULL_TURN // 12), key=abs)


def towards_enemies(floor: Floor, figure: Piece) -> list[Spot]:
    """Return a place from which to attack each enemy, nearest enemy first.

    In all the functions of this module, `floor` is the table without `figure`.
    """
    enemies = _nearest_first(figure, floor.table.enemies(floor.table.owner(figure)))
    return _first_free(floor, figure, [_against(floor, figure, enemy) for enemy in enemies])


def towards_things(floor: Floor, figure: Piece) -> list[Spot]:
    """Return places by each free flag (or at home, for a carrier), by each cannon, and in cover."""
    table, player = floor.table, floor.table.owner(figure)
    choices = _at_home(floor, figure) if table.flag_of(figure.id) else _by_flags(floor, figure)
    # In an Attackback, the last enemy may have fallen already.
    enemy = (_nearest_first(figure, table.enemies(player)) or [figure])[0]
    for cannon in table.of_kind("cannon"):
        choices.append(_touching(floor, figure, cannon, between(enemy.at, cannon.at, 2)))
    scenery = [piece for piece in table.pieces.values() if piece.kind in table.edition.scenery]
    for cover in _nearest_first(figure, scenery)[:_NEAREST_COVER]:
        choices.append(_behind(floor, figure, cover, enemy))
    return _first_free(floor, figure, choices)


def by_flags(floor: Floor, figure: Piece) -> list[Spot]:
    """Return a place in contact with each flag that the figure could take."""
    return _first_free(floor, figure, _by_flags(floor, figure))


def at_home(floor: Floor, figure: Piece) -> list[Spot]:
    """Return the nearest free place in each start zone of the figure's player."""
    return _first_free(floor, figure, _at_home(floor, figure))


def _by_flags(floor: Floor, figure: Piece) -> list[Iterator[Spot]]:
    table = floor.table
    flags = [hole for flag, hole in table.holes.items() if flag not in table.carriers]
    return [_touching(floor, figure, flag, figure.at) for flag in flags if may_carry(table, figure)]


def _at_home(floor: Floor, figure: Piece) -> list[Iterator[Spot]]:
    return [_homes(figure, zone) for zone in floor.table.zones(floor.table.owner(figure))]


def _first_free(floor: Floor, figure: Piece, choices: list[Iterator[Spot]]) -> list[Spot]:
    def is_free(at: Spot) -> bool:
        return not floor.fault_in_place(floor.placed(figure, at))

    return list(dict.fromkeys(filter(None, (next(filter(is_free, c), None) for c in choices))))


def around(middle: Point, first: Point, distance: float) -> Iterator[Spot]:
    """A ring of points, starting on the side of `first`."""
    ahead = bearing(middle, first)
    return (spot(polar(middle, ahead + aside, distance)) for aside in _SIDESTEPS)


def _nearest_first(figure: Piece, pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: math.dist(piece.at, figure.at))


def _against(floor: Floor, figure: Piece, enemy: Piece) -> Iterator[Spot]:
    """Yield places within reach or easy range of the enemy, those with a clear line first."""
    table, model = floor.table, floor.table.model(figure)
    radius = table.radius(enemy)
    striking = table.radius(figure) + radius + model.reach / 2
    ring = list(around(enemy.at, figure.at, striking if model.attack == "striker" else _SURE_SHOT))
    for at in ring:
        edge = polar(enemy.at, bearing(enemy.at, at), radius + CONTACT + 1)
        between_them = floor.in_the_way(at, edge, CONTACT)
        if between_them is None or between_them.piece.kind == "case":
            yield at
    yield from ring


def _touching(floor: Floor, figure: Piece, piece: Piece, side: Point) -> Iterator[Spot]:
    apart = floor.table.radius(figure) + floor.table.radius(piece) + CONTACT / 2
    return (at for at in around(piece.at, side, apart) if floor.level(at) == piece.level)


def _behind(floor: Floor, figure: Piece, cover: Piece, enemy: Piece) -> Iterator[Spot]:
    """Yield places behind the cover, closest first, where falling cover has least force."""
    away, radius = bearing(enemy.at, cover.at), floor.table.radius(figure)
    nearest = int(radius + floor.table.body(cover).depth / 2 + CONTACT)
    for distance in range(nearest, nearest + 2 * TIX, TIX // 4):
        yield spot(polar(cover.at, away, distance))


def _homes(figure: Piece, zone: tuple[Spot, ...]) -> Iterator[Spot]:
    """Yield places just inside the zone, nearest first."""
    left, right = between(zone[3], zone[1], 0.02), between(zone[2], zone[0], 0.02)
    points = [
        nearest_on(figure.at, left, right),
        *(between(left, right, n / 20) for n in range(21)),
    ]
    yield from map(spot, sorted(points, key=lambda at: math.dist(at, figure.at)))
