"""For bots: how well a player stands, and what things are worth, all in clues."""

from msgspec.structs import astuple

from ludocore.games.mib2.edition import WEAPONS, Role
from ludocore.games.mib2.state import (
    CLUES_FOR_A_PIECE,
    HER_CLUES_FOR_A_PIECE,
    HER_STRENGTH,
    PIECES_TO_WIN,
    Challenge,
    City,
)

PIECE = CLUES_FOR_A_PIECE
RIDE = 1.5
NEW_MISSION = 0.7

_HER_CLUE = 0.15
_ALERT_LEVEL = 0.2
_SKILL_LEVEL = 0.15
_WEAPON = 1.2
_GLASSES = 0.6
_NEURALYZER = 1.0
_GEAR = 0.6
_TRINKET = 0.3
# The part of a piece to count on for each square that a mission has yet to reach.
_A_TEST_AWAY = 0.3
_A_MARK_AWAY = 0.45


def evaluate(city: City, player: str) -> float:
    """What the player has, less the others' average and Serleena's progress."""
    worth = {name: _worth(city, name) for name in city.players}
    own = worth.pop(player)
    her_clues = city.serleena.pieces * HER_CLUES_FOR_A_PIECE + city.serleena.clues
    return (
        own - sum(worth.values()) / len(worth) - _HER_CLUE * her_clues - _ALERT_LEVEL * city.alert
    )


def _worth(city: City, player: str) -> float:
    agent, hand = city.agents[player], city.equipment[player]
    cards = sum([card_worth(city, player, card) for card in hand])
    if len(weapons := [card for card in hand if card in WEAPONS]) > 1:
        cards += _WEAPON - card_worth(city, player, weapons[0])
    found = PIECE * agent.pieces + agent.clues
    return found + cards + fit(city, player, agent.character) + RIDE * agent.may_ride


def fit(city: City, player: str, character: Role | None) -> float:
    """What a character is worth, together with this player's missions."""
    skills = sum(astuple(city.edition.characters[character])) if character else 0
    missions = sum([mission_worth(city, card, character) for card in city.missions[player]])
    return _SKILL_LEVEL * skills + missions


def mission_worth(city: City, card: str, character: Role | None) -> float:
    mission = city.edition.missions[card]
    if not (mission.skill and mission.target):
        return PIECE * _A_MARK_AWAY ** city.squares_left(card)
    level = getattr(city.edition.characters[character], mission.skill) if character else 0
    return PIECE * _A_TEST_AWAY * Challenge(mission.skill, level, mission.target).faces() / 6


def card_worth(city: City, player: str, card: str, held: bool = True) -> float:
    """What the player would lose with a card; or gain, if it is not `held`."""
    if card in WEAPONS:
        weapons = sum([other in WEAPONS for other in city.equipment[player]])
        return _TRINKET if weapons > held else _WEAPON
    if card == "neuralyzer":
        return _NEURALYZER + _ALERT_LEVEL * city.alert
    if card == "glasses":
        return _GLASSES
    return _GEAR if city.edition.gear[card].mission in city.missions[player] else _TRINKET


def new_equipment(city: City) -> float:
    return _GLASSES + _ALERT_LEVEL * city.alert / 2


def loot(city: City, player: str, opponent: str | None) -> float:
    """The best card that the player could have from that hand."""
    hand = city.equipment[opponent] if opponent else ()
    return max([card_worth(city, player, card, player == opponent) for card in hand], default=0.0)


def harm(city: City) -> float:
    """What it brings that an opponent loses a piece."""
    return PIECE / (len(city.players) - 1)


def attempt(challenge: Challenge) -> float:
    odds = challenge.faces() / 6
    won = PIECE * (1 - _A_TEST_AWAY * odds) - _TRINKET * len(challenge.aids)
    return odds * won - (1 - odds) * _HER_CLUE


def arrival(city: City, player: str, square: int) -> float:
    """What a stop brings before any action: marks, a fight, a ride."""
    place = city.edition.board[square]
    # A ride is no use to one who can go anywhere already.
    gain = RIDE * (place.kind == "metro" and not city.may_go_anywhere())
    for route in city.routes_through(square, player):
        gain += mission_worth(city, route, None) * (1 / _A_MARK_AWAY - 1)
    if place.strength:
        odds = city.fight((player,), place.strength).faces() / 6
        gain += odds - (1 - odds) * _HER_CLUE
    return gain


def calming(city: City, player: str) -> float:
    """Every holder is asked before the fight that could end it all, so until then, wait."""
    gain = _ALERT_LEVEL * (city.alert - 1) - card_worth(city, player, "neuralyzer")
    if city.step == "calm":
        odds = city.fight(city.standing_on(city.serleena.square), HER_STRENGTH).faces() / 6
        gain += (1 - odds) * PIECE * PIECES_TO_WIN
    return gain
