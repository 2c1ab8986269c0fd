"""Serleena's part: she moves, attacks, gathers clues and may win, and never decides anything."""

from collections.abc import Iterable

from ludocore.engine import Turn
from ludocore.games.mib2 import serleena_events as events
from ludocore.games.mib2.events import Asked
from ludocore.games.mib2.state import (
    HER_CLUES_FOR_A_PIECE,
    HER_STRENGTH,
    PANIC,
    PIECES_TO_WIN,
    City,
    Victory,
)
from ludocore.games.mib2.turns import end_turn, fight


def move(turn: Turn[City], steps: int) -> None:
    city = turn.state
    if city.serleena.down:
        turn.emit(events.SerleenaStoodUp())
        return
    square = city.ahead(city.serleena.square, steps)
    turn.emit(events.SerleenaMoved(steps, square, attacked := city.standing_on(square)))
    if attacked:
        attack(turn, asking=city.around(city.active) if city.alert == PANIC - 1 else ())


def attack(turn: Turn[City], asking: Iterable[str] = ()) -> None:
    """Fight; but if one of `asking` might calm the public first, wait for their answer."""
    city = turn.state
    for player in asking:
        if city.might_hold(player, "neuralyzer"):
            turn.emit(Asked(player, "calm"))
            return
    throw = fight(turn, city.standing_on(city.serleena.square), HER_STRENGTH)
    turn.emit(events.SerleenaFought(throw))
    if throw.success:
        return
    for player in throw.players:
        turn.emit(events.KnockedDown(player, loses_next_turn=player != city.active))
    turn.emit(events.AlertRose(city.alert + 1))
    if city.alert == PANIC:
        _win(turn, "alert")
    elif city.active in throw.players:
        end_turn(turn)


def gain_clue(turn: Turn[City]) -> None:
    serleena = turn.state.serleena
    turn.emit(events.SerleenaGainedClue(serleena.clues + 1))
    if serleena.clues == HER_CLUES_FOR_A_PIECE:
        turn.emit(events.SerleenaGainedPiece(serleena.pieces + 1))
        if serleena.pieces == PIECES_TO_WIN:
            _win(turn, "pieces")


def _win(turn: Turn[City], by: Victory) -> None:
    turn.emit(events.SerleenaWon(by))
    turn.finish([], turn.state.scores())
