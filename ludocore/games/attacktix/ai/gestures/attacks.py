"""Proposals that attack: at a piece, in a direction, or with a cannon."""

import math
from typing import get_args

from msgspec.structs import replace

from ludocore.engine import Gesture, Proposal, Slider, gettext
from ludocore.games.attacktix.ai.aiming import clear_shot
from ludocore.games.attacktix.ai.gestures.snapping import DEGREE
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece, Spot, bearing
from ludocore.games.attacktix.moves.attacks import Aim, AimFrom, Attack, AttackFrom, Fire
from ludocore.games.attacktix.physics.collisions import Floor
from ludocore.games.attacktix.physics.shots import (
    Elevation,
    aimed_shot,
    chest,
    first_in_line,
    height_at,
)
from ludocore.games.attacktix.picture import previews
from ludocore.games.attacktix.state import Table

_STEEPEST = 90


def attack(table: Table, figure: Piece, target: Piece, gesture: Gesture) -> Proposal:
    """Propose to attack a piece. A flyer rises if that gives it a clear shot."""
    rise, sliders = _rise(table, figure, target, gesture)
    move = AttackFrom(figure.id, target.id, rise) if rise else Attack(figure.id, target.id)
    return Proposal(move, previews.shot(table, move.shot(table)), sliders)


def aim(table: Table, figure: Piece, at: Spot, target: Piece | None, gesture: Gesture) -> Proposal:
    """Propose a shot that passes the point `at` as high as the chest of a figure standing there."""
    mark = Floor(table).placed(figure, at)
    if target and target.kind != "case":
        mark = replace(target, x=at[0], y=at[1])
    rise, sliders = _rise(table, figure, target, gesture)
    shot = aimed_shot(table, figure, mark, rise)
    degrees = gesture.sliders.get("pitch", round(2 * shot.pitch / DEGREE) / 2)
    pitch = round(min(max(degrees, -_STEEPEST), _STEEPEST) * DEGREE)
    move = (
        AimFrom(figure.id, shot.angle, pitch, rise) if rise else Aim(figure.id, shot.angle, pitch)
    )
    elevation = Slider("pitch", gettext("Elevation"), pitch / DEGREE, -_STEEPEST, _STEEPEST, 0.5)
    return Proposal(move, previews.shot(table, move.shot(table)), [elevation, *sliders])


def fire(
    table: Table, gunner: Piece, cannon: Piece, at: Spot, target: Piece | None, may_haul: bool
) -> list[Proposal]:
    """Propose each elevation, starting with the one that suits the target.

    With no target, the first is the lowest that would hit the upper half of a figure at `at`.
    A player who `may_haul` and points behind the cannon does not mean to shoot the gunner.
    """
    moves = [Fire(gunner.id, cannon.id, bearing(cannon.at, at), e) for e in get_args(Elevation)]

    def miss(move: Fire) -> float:
        height = height_at(move.shot(table), math.dist(cannon.at, at))
        if target:
            return abs(height - chest(table, target))
        return max(table.body(gunner).height / 2 - height, 0)

    if may_haul:
        moves = [move for move in moves if first_in_line(table, move.shot(table)) is not gunner]
    moves.sort(key=miss)
    return [Proposal(move, previews.shot(table, move.shot(table))) for move in moves]


def _rise(
    table: Table, figure: Piece, target: Piece | None, gesture: Gesture
) -> tuple[int, list[Slider]]:
    if not table.model(figure).flies:
        return 0, []
    clear, most = target and clear_shot(table, figure, target), table.edition.rise
    rise = round(gesture.sliders.get("rise", clear[1] / TIX if clear else 0) * TIX)
    rise = min(max(rise, 0), most)
    return rise, [Slider("rise", gettext("Rise"), rise / TIX, 0, most / TIX, 0.25)]
