"""The moves to offer. The table is continuous, so only the useful ones can be listed."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from ludocore.engine import IllegalMove, Move
from ludocore.games.attacktix.actors import attackers, gunners, loads, movers, returners
from ludocore.games.attacktix.ai.aiming import FURTHEST_SHOT, best_elevation, clear_shot
from ludocore.games.attacktix.ai.destinations import (
    around,
    at_home,
    by_flags,
    towards_enemies,
    towards_things,
)
from ludocore.games.attacktix.ai.pathfinding import Router
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flags import must_haul
from ludocore.games.attacktix.geometry import FULL_TURN, Piece, Spot, bearing, between, middle
from ludocore.games.attacktix.moves.attacks import Attack, AttackFrom, Fire
from ludocore.games.attacktix.moves.checks import MOST_LEGS
from ludocore.games.attacktix.moves.deployment import Deploy, DeployAuto, PlaceScenery, Ready
from ludocore.games.attacktix.moves.movement import End, Haul, Walk
from ludocore.games.attacktix.moves.powers import Pass, Recover, Return
from ludocore.games.attacktix.physics.collisions import Floor, in_contact
from ludocore.games.attacktix.physics.shots import aimed_shot, first_in_line
from ludocore.games.attacktix.powers import current_power
from ludocore.games.attacktix.setup.placement import new_figure, place_for_scenery, place_in_zone
from ludocore.games.attacktix.setup.teams import affordable
from ludocore.games.attacktix.state import Table

Moves = Iterator[Move[Table]]

_FORESIGHT = TIX
_LIFTS = 2
"""The menu offers to haul a cannon towards only this many goals, which are the nearest enemies."""


def menu(table: Table, player: str) -> list[Move[Table]]:
    if table.step == "scenery":
        moves = _scenery(table, player)
    elif table.step == "deploy":
        moves = _deployments(table, player)
    else:
        moves = _powers(table, player) if table.powers else _turn(table, player)
    return list(dict.fromkeys(moves))


def _lawful(table: Table, player: str, moves: Iterable[Move[Table]]) -> Moves:
    for move in moves:
        try:
            move.check(table, player)
        except IllegalMove:
            continue
        yield move


def _scenery(table: Table, player: str) -> Moves:
    """Offer scenery that faces the player's zone, or else at angle 0, which is known to fit."""
    zone = table.zones(player)[0]
    yield from list(_screens(table, zone, bearing(zone[0], zone[1]))) or _screens(table, zone, 0)


def _screens(table: Table, zone: tuple[Spot, ...], angle: int) -> Moves:
    """Offer each kind of scenery at three places in front of a zone: left, centre and right."""
    centre = middle(table.corners)
    for kind in table.edition.scenery:
        for across in (0.1, 0.5, 0.9):
            near = between(between(zone[0], zone[1], across), centre, 0.5)
            if piece := place_for_scenery(table, kind, near, angle):
                yield PlaceScenery(kind, *piece.at, piece.angle)


def _deployments(table: Table, player: str) -> Moves:
    yield from _lawful(table, player, [DeployAuto()])
    for name in affordable(table):
        if place := place_in_zone(table, new_figure(table, name, 0, 0)):
            yield Deploy(name, *place.at)
    yield from _lawful(table, player, [Ready()])


def _powers(table: Table, player: str) -> Moves:
    yield from _battle(table, player)
    places = (place_in_zone(table, figure) for figure in returners(table))
    yield from _lawful(table, player, (Return(place.id, *place.at) for place in places if place))
    if current_power(table) == "recover":
        yield from _lawful(table, player, [Recover(table.powers[0])])
    yield Pass()


def _turn(table: Table, player: str) -> Moves:
    yield from _battle(table, player)
    yield End()


def _battle(table: Table, player: str) -> Moves:
    for figure in movers(table):
        yield from _walks(table, player, figure)
    ready, cannons = attackers(table), gunners(table)
    for figure in ready if current_power(table) == "attack" else table.figures():
        if figure in ready and table.model(figure).attack != "none":
            yield from _lawful(table, player, _attacks(table, figure))
        for cannon in cannons.get(figure.id, ()):
            yield from _salvos(table, figure, cannon)


def _walks(table: Table, player: str, figure: Piece) -> Moves:
    speed, flag = table.model(figure).speed, must_haul(table, figure)
    if not flag:
        for paths in _ways(Floor(table, figure.id), figure, speed):
            yield from (Walk(figure.id, path) for path in islice(paths, 1))
        if table.options.flag_in_passing and table.model(figure).clip:
            yield from _raids(Floor(table, figure.id), figure, speed)
    for load in loads(table, figure):
        ways = _ways(Floor(table, figure.id, load.id), figure, speed // 2)
        for paths in islice(ways, None if flag else _LIFTS):
            hauls = (haul for path in paths for haul in _hauls(table, figure, load, path))
            yield from islice(_lawful(table, player, hauls), 1)


def _ways(floor: Floor, figure: Piece, tix: int) -> Iterator[Iterator[tuple[Spot, ...]]]:
    """For each goal, the paths towards it, longest first."""
    # Enemies move, so there is no use in planning round what is more than a move away.
    nearby = floor.near(figure.at, tix * TIX + floor.table.radius(figure) + _FORESIGHT)
    for known, goals in ((nearby, towards_enemies), (floor, towards_things)):
        router = Router(known, figure)
        for route in filter(None, map(router.route, goals(known, figure))):
            yield router.stretches(route[:MOST_LEGS], tix)


def _raids(floor: Floor, figure: Piece, tix: int) -> Moves:
    """Offer to touch each flag that is within one move, and to run on towards home."""
    router = Router(floor, figure)
    for there in filter(None, map(router.route, by_flags(floor, figure))):
        if floor.cost(there) < tix:
            carrier = floor.placed(figure, there[-1])
            for back in filter(None, map(Router(floor, carrier).route, at_home(floor, carrier))):
                for path in islice(router.stretches([*there, *back[1:]][:MOST_LEGS], tix), 1):
                    yield Walk(figure.id, path)


def _hauls(table: Table, figure: Piece, load: Piece, path: tuple[Spot, ...]) -> Moves:
    """Offer hauls along the path, preferring to drop the load towards the nearest enemy."""
    end = path[-1]
    enemies = table.enemies(table.owner(figure))
    enemy = min(enemies, key=lambda each: math.dist(each.at, end), default=figure)
    for at in around(end, enemy.at, TIX):
        yield Haul(figure.id, load.id, path, round(bearing(end, at), -2) % FULL_TURN)


def _attacks(table: Table, figure: Piece) -> Moves:
    """Offer attacks on each enemy in range (or its cover), its flag, and a cannon it touches."""
    model = table.model(figure)
    furthest = FURTHEST_SHOT if model.attack == "shooter" else model.reach + 6 * TIX
    for enemy in table.enemies(table.owner(figure)):
        if math.dist(figure.at, enemy.at) > furthest:
            continue
        if clear := clear_shot(table, figure, enemy):
            rise = clear[1]
            yield AttackFrom(figure.id, enemy.id, rise) if rise else Attack(figure.id, enemy.id)
        else:
            cover = first_in_line(table, aimed_shot(table, figure, enemy, 0))
            if cover and not cover.team and table.is_loose(cover):
                yield Attack(figure.id, cover.id)
        if flag := table.flag_of(enemy.id):
            yield Attack(figure.id, flag)
        for cannon in table.of_kind("cannon"):
            if in_contact(table, enemy, cannon):
                yield Attack(figure.id, cannon.id)


def _salvos(table: Table, gunner: Piece, cannon: Piece) -> Moves:
    player = table.owner(gunner)
    for enemy in table.enemies(player):
        shot, elevation = best_elevation(table, cannon, enemy)
        first = first_in_line(table, shot)
        if not (first and first.team and table.owner(first) == player):
            yield Fire(gunner.id, cannon.id, shot.angle, elevation)
