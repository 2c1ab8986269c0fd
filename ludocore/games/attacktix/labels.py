"""The labels of the moves that need more than a fixed phrase. Each says what the move achieves."""

import math
from collections.abc import Sequence

from ludocore.engine import gettext, gettext_noop
from ludocore.games.attacktix.achievements import achievement
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece, Spot, nearest_on
from ludocore.games.attacktix.names import name_of
from ludocore.games.attacktix.physics.collisions import Floor, gap
from ludocore.games.attacktix.physics.shots import Elevation, Shot, first_in_line
from ludocore.games.attacktix.state import Table

_WALKS = {
    "home": gettext_noop("Bring {piece} home with {figure}"),
    "flag": gettext_noop("Take {piece} with {figure}"),
    "homewards": gettext_noop("Carry {piece} towards home with {figure}"),
    "cannon": gettext_noop("Move {figure} into contact with {piece}"),
    "reach": gettext_noop("Move {figure} within reach of {piece}"),
    "cover": gettext_noop("Move {figure} into cover behind {piece}"),
    "shot": gettext_noop("Move {figure} to a clear shot at {piece}"),
    "towards": gettext_noop("Move {figure} towards {piece}"),
    "away": gettext_noop("Move {figure} away from {piece}"),
    "stay": gettext_noop("Keep {figure} where it stands"),
    "other": gettext_noop("Move {figure}"),
}
_HAUL_TOWARDS = gettext_noop("Haul {load} towards {piece} with {figure}")
_HAULS = {
    "home": gettext_noop("Bring {piece} home with {figure}"),
    "flag": gettext_noop("Haul {load} and take {piece} with {figure}"),
    "homewards": gettext_noop("Haul {load} towards home with {figure}"),
    "cover": gettext_noop("Haul {load} behind {piece} with {figure}"),
    "away": gettext_noop("Haul {load} away from {piece} with {figure}"),
    **dict.fromkeys(("cannon", "reach", "shot", "towards"), _HAUL_TOWARDS),
    **dict.fromkeys(("stay", "other"), gettext_noop("Shift {load} with {figure}")),
}
_SHOTS = {
    "low": gettext_noop("Fire {cannon} low at {target} with {figure}"),
    "level": gettext_noop("Fire {cannon} level at {target} with {figure}"),
    "high": gettext_noop("Fire {cannon} high at {target} with {figure}"),
}
_BLIND_SHOTS = {
    "low": gettext_noop("Fire {cannon} low with {figure}, with nothing in line"),
    "level": gettext_noop("Fire {cannon} level with {figure}, with nothing in line"),
    "high": gettext_noop("Fire {cannon} high with {figure}, with nothing in line"),
}
_PLACES = (
    gettext_noop("Place {piece} on your left"),
    gettext_noop("Place {piece} in front of you"),
    gettext_noop("Place {piece} on your right"),
)


def walk(table: Table, id: str, path: Sequence[Spot]) -> str:
    kind, piece = achievement(table, id, path)
    phrase = gettext(_WALKS[kind], figure=name_of(table, id), piece=name_of(table, piece))
    return _with_cost(phrase, table, id, path)


def haul(table: Table, id: str, load: str, path: Sequence[Spot]) -> str:
    kind, piece = achievement(table, id, path, load)
    names = {"figure": id, "load": load, "piece": piece}
    phrase = gettext(_HAULS[kind], **{key: name_of(table, each) for key, each in names.items()})
    return _with_cost(phrase, table, id, path)


def attack(table: Table, figure: Piece, target: Piece, rise: int) -> str:
    if rise:
        message = gettext_noop(
            "Shoot at {target} with {figure}, rising {rise:g} tix ({far:.1f} tix)"
        )
    elif table.model(figure).attack == "shooter":
        message = gettext_noop("Shoot at {target} with {figure} ({far:.1f} tix)")
    else:
        message = gettext_noop("Strike {target} with {figure} ({far:.1f} tix)")
    names = {"figure": name_of(table, figure.id), "target": name_of(table, target.id)}
    return gettext(message, **names, rise=rise / TIX, far=max(gap(table, figure, target), 0) / TIX)


def aim(table: Table, figure: Piece, shot: Shot, rise: int) -> str:
    target = first_in_line(table, shot)
    if target and (shot.reach is None or gap(table, figure, target) <= table.model(figure).reach):
        return attack(table, figure, target, rise)
    return gettext("Attack with {figure}, with nothing in line", figure=name_of(table, figure.id))


def fire(table: Table, gunner: str, shot: Shot, elevation: Elevation) -> str:
    names = {"figure": name_of(table, gunner), "cannon": name_of(table, shot.source)}
    if target := first_in_line(table, shot):
        return gettext(_SHOTS[elevation], **names, target=name_of(table, target.id))
    return gettext(_BLIND_SHOTS[elevation], **names)


def scenery(table: Table, player: str, piece: Piece) -> str:
    left, right = table.zones(player)[0][:2]
    across = math.dist(left, nearest_on(piece.at, left, right)) / math.dist(left, right)
    message = _PLACES[(across > 0.4) + (across > 0.6)]
    return gettext(message, piece=name_of(table, piece.id))


def _with_cost(phrase: str, table: Table, id: str, path: Sequence[Spot]) -> str:
    cost = Floor(table).cost([table.pieces[id].at, *path])
    return gettext("{phrase} ({cost} tix)", phrase=phrase, cost=cost)
