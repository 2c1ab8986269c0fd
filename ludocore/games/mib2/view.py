"""What one player, or a spectator, knows of a game of Men in Black II."""

from msgspec.structs import asdict

from ludocore.engine import Deck, Hands, View
from ludocore.games.mib2.names import untranslated_names
from ludocore.games.mib2.questions import decision
from ludocore.games.mib2.state import DEALING, City


def view_of(city: City, viewer: str | None) -> View:
    edition, running = city.edition, city.result is None
    dealing = running and city.step in DEALING
    waiting = decision(city) if running else None
    return {
        "edition": edition.name,
        "hands": "closed" if city.closed else "open",
        "any_opponent": city.any_opponent,
        "board": [asdict(edition.board[number]) for number in range(len(edition.board))],
        "characters": {role: each.skills() for role, each in edition.characters.items()},
        "missions": {card: asdict(mission) for card, mission in edition.missions.items()},
        "gear": edition.gear,
        "names": untranslated_names(edition),
        "serleena_pieces": edition.serleena_pieces,
        "alert": city.alert,
        "serleena": asdict(city.serleena) | {"won_by": city.her_victory},
        "players": {player: _player(city, player, viewer) for player in city.players},
        "decks": {
            "missions": _deck(city.mission_deck, viewer),
            "equipment": _deck(city.equipment_deck, viewer),
        },
        "step": city.step if running else "over",
        "question": waiting.in_english() if waiting else None,
        "decision": waiting,
        "active": city.active if running and city.step != "pick" else None,
        "extra_turn": running and city.extra_turn,
        "opponent": city.opponent if dealing else None,
        "aim": city.aim if dealing else None,
        "dice": city.dice,
        "tests": city.throws,
    }


def _player(city: City, player: str, viewer: str | None) -> View:
    sees = not city.closed or viewer == player
    looks = viewer == city.active and city.step in ("give", "take") and player == city.opponent
    missions, equipment = city.missions, city.equipment
    return asdict(city.agents[player]) | {
        "missions": _hand(missions, player, sees),
        "equipment": _hand(equipment, player, sees or looks),
        "known": [] if sees else missions.known(player, viewer) + equipment.known(player, viewer),
        "marks": city.marks_of(player),
        "routes": {c: city.marks[c] for c in missions[player] if sees and c in city.marks},
    }


def _hand(hands: Hands, player: str, visible: bool) -> list[str | None]:
    return [card if visible else None for card in hands[player]]


def _deck(deck: Deck, viewer: str | None) -> View:
    return {"size": len(deck), "bottom": deck.bottom(viewer)}
