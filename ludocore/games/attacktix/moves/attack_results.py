"""Turns the result of an attack into events: pieces that fell or slid, lost flags and powers."""

import math

from msgspec.structs import replace

from ludocore.engine import Turn, gettext_noop
from ludocore.games.attacktix import events
from ludocore.games.attacktix.edition import POWER_DIE
from ludocore.games.attacktix.geometry import FULL_TURN, Piece
from ludocore.games.attacktix.names import Name
from ludocore.games.attacktix.physics.collisions import Floor, in_contact
from ludocore.games.attacktix.physics.shots import Aftermath
from ludocore.games.attacktix.powers import has_a_use
from ludocore.games.attacktix.state import Table


def emit_results(turn: Turn[Table], after: Aftermath) -> list[Piece]:
    """Emit the events for an attack's result, and return the figures it put out, in order of id."""
    table = turn.state
    standing = table.figures()
    for id in after.fallen:
        _topple(turn, id)
    if not after.fallen:
        turn.emit(events.Missed())
    _slide(turn, after)
    return_parted_flags(turn)
    out = [figure for figure in standing if figure.id in table.fallen]
    return sorted(out, key=lambda figure: (figure.team, int(figure.id[1:])))


def return_parted_flags(turn: Turn[Table]) -> None:
    table = turn.state
    for flag, carrier in list(table.carriers.items()):
        if not in_contact(table, table.pieces[carrier], table.pieces[flag]):
            turn.emit(events.FlagLost(carrier, flag))


def roll_for_powers(turn: Turn[Table], out: list[Piece]) -> None:
    table = turn.state
    for figure in out:
        if table.options.powers and table.owner(figure) != turn.player:
            model = table.model(figure)
            with turn.asking(
                "What does {player}'s {figure} roll for its power, which needs {most} or less?",
                player=table.owner(figure),
                figure=Name(table, figure.id),
                most=model.power_roll,
            ):
                roll = turn.roll(POWER_DIE, gettext_noop("power die"))
            if roll <= model.power_roll and has_a_use(table, figure):
                turn.emit(events.PowerGained(figure.id, roll, model.power))
            else:
                turn.emit(events.PowerMissed(figure.id, roll))


def _topple(turn: Turn[Table], id: str) -> None:
    table = turn.state
    flag = id if id in table.holes else table.flag_of(id)
    if flag in table.carriers:
        turn.emit(events.FlagLost(table.carriers[flag], flag))
    if flag != id:
        turn.emit(events.Fell(id))


def _slide(turn: Turn[Table], after: Aftermath) -> None:
    """Move each piece that slid to the nearest legal place, or topple it if there is none.

    The simulation can leave bases slightly overlapping, or hanging over an edge.
    """
    table = turn.state
    stopped = [
        replace(piece, x=x, y=y, angle=angle % FULL_TURN)
        for id, x, y, angle in after.slid
        if (piece := table.pieces.get(id)) and table.is_loose(piece)
    ]
    stopped.sort(key=lambda piece: math.dist(piece.at, table.pieces[piece.id].at))
    for number, piece in enumerate(stopped):
        floor = Floor(table, *(later.id for later in stopped[number:]))
        if place := floor.nearest_place(piece):
            turn.emit(events.Slid(place.id, place.at, place.level, place.angle))
        else:
            _topple(turn, piece.id)
