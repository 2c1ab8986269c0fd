"""What happens when a player stops on a square, and which actions the square offers."""

from functools import cache

from ludocore.engine import Turn, gettext
from ludocore.games.mib2 import flow
from ludocore.games.mib2.descriptions import clauses, square_offers
from ludocore.games.mib2.edition import Kind
from ludocore.games.mib2.events import board_events, card_events
from ludocore.games.mib2.moves.actions import (
    Action,
    Become,
    DrawEquipment,
    DrawMission,
    Pawn,
    Reassign,
)
from ludocore.games.mib2.moves.opponents import Erase, Steal, Trade
from ludocore.games.mib2.moves.skill_tests import Attempt, AttemptBare, Fight, Search
from ludocore.games.mib2.names import Names
from ludocore.games.mib2.state import City

_OWN_ACTIONS: dict[Kind, tuple[type[Action], ...]] = {
    "mib": (DrawEquipment,),
    "clue": (Search,),
    "alien": (Fight,),
    "metro": (),
    "character": (Become, Trade, Steal, Erase),
    "jeeb": (Pawn,),
    "zed": (Reassign,),
}


@cache
def _actions_of(*kinds: Kind) -> tuple[type[Action], ...]:
    return (*(action for kind in kinds for action in _OWN_ACTIONS[kind]), DrawMission)


def actions_on(city: City, player: str, square: int) -> list[Action]:
    place = city.edition.board[square]
    actions: list[Action] = []
    for kind in _actions_of(*place.kinds()) if place.m else _actions_of(place.kind):
        actions += kind.offered(city, player, square)
    if attempts := Attempt.offered(city, player, square):
        actions += [*attempts, *AttemptBare.offered(city, player, square)]
    return actions


def stop(turn: Turn[City], square: int, steps: int | None) -> None:
    city, player = turn.state, turn.player
    place = city.edition.board[square]
    turn.emit(board_events.Stopped(player, steps, square, place.kind))
    if "metro" in place.also and place.kind != "metro":
        turn.emit(board_events.RideOffered(player))
    _mark_routes(turn, square)
    if place.kind == "alien" and place.strength and not city.result:
        flow.fight_alien(turn, place.strength)
    # With closed hands the turn always waits. Waiting only sometimes would reveal a mission.
    if not city.closed and not actions_on(city, player, square):
        flow.end_turn(turn)


def _mark_routes(turn: Turn[City], square: int) -> None:
    city, player = turn.state, turn.player
    routes = city.routes_through(square, player)
    # Mark every route before completing any. If the events were interleaved, their order would
    # hint at which hidden routes the player holds.
    for route in routes:
        turn.emit(card_events.Marked(player, square, route), seen_by=city.audience(player))
    for route in routes:
        if not city.squares_left(route) and not city.result:
            flow.show(turn, player, route)
            flow.complete(turn, route)


def square_facts(city: City, player: str, square: int) -> dict[str, object]:
    """Return a square's name, and what a stop there would offer the player, for a label."""
    place, names = city.edition.board[square], Names(city.edition)
    chances = city.fight((player,), place.strength).faces() if place.strength else None
    holder = city.player_of(place.character) if place.character else None
    may = (holder != player, city.any_opponent or holder not in (None, player))
    offers = square_offers(place, names, chances, may)
    for route in city.routes_through(square, player):
        if city.squares_left(route) == 1:
            offers.append(gettext('complete "{mission}"', mission=names.card(route)))
        else:
            offers.append(gettext('mark the square for "{mission}"', mission=names.card(route)))
    for attempt in Attempt.offered(city, player, square):
        offers.append(gettext('attempt "{mission}"', mission=names.card(attempt.mission)))
    return {
        "square": square,
        "name": names.square(place),
        "offers": clauses(offers or [gettext("nothing to do")]),
    }
