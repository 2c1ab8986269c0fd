"""How well a player stands, and what each move is likely to gain. Both are measured in clues."""

from ludocore.engine import Move
from ludocore.games.mib2.edition import WEAPONS, Role
from ludocore.games.mib2.moves.actions import (
    Action,
    Become,
    DrawEquipment,
    DrawMission,
    Pawn,
    Reassign,
)
from ludocore.games.mib2.moves.opponents import Block, Neuralyze, Trade
from ludocore.games.mib2.moves.skill_tests import Attempt, Fight, Search
from ludocore.games.mib2.moves.squares import actions_on
from ludocore.games.mib2.moves.turn import NeuralyzePublic, Pass, Pick, Ride, Roll, Walk
from ludocore.games.mib2.state import (
    CLUES_FOR_A_PIECE,
    HER_CLUES_FOR_A_PIECE,
    HER_STRENGTH,
    PIECES_TO_WIN,
    Challenge,
    City,
)

_PIECE = CLUES_FOR_A_PIECE
_RIDE = 1.5
_NEW_MISSION = 0.7
_HER_CLUE = 0.15
_ALERT_LEVEL = 0.2
_SKILL_LEVEL = 0.15
_WEAPON = 1.2
_GLASSES = 0.6
_NEURALYZER = 1.0
_GEAR = 0.6
_TRINKET = 0.3
# A mission is worth a piece, multiplied by this factor for each square that is still to be visited.
_A_TEST_AWAY = 0.3
_A_MARK_AWAY = 0.45


def evaluate(city: City, player: str) -> float:
    """Return the worth of the player's holdings, minus the opponents' average and Serleena's."""
    worth = {name: _worth(city, name) for name in city.players}
    own = worth.pop(player)
    her_clues = city.serleena.pieces * HER_CLUES_FOR_A_PIECE + city.serleena.clues
    danger = _her_clue(city) * her_clues
    return own - sum(worth.values()) / len(worth) - danger - _ALERT_LEVEL * city.alert


def _her_clue(city: City) -> float:
    """Return the cost of a clue for Serleena, which is higher the fewer pieces she needs."""
    return _HER_CLUE * (PIECES_TO_WIN / city.edition.serleena_pieces)


def estimate(move: Move[City], city: City, player: str) -> float | None:
    """Return a legal move's average gain, or None for a card transfer, which bots must try out."""
    match move:
        case Walk():
            square = move.goal(city)
            gains = [_gain(each, city, player, square) for each in actions_on(city, player, square)]
            return _arrival_gain(city, player, square) + max([0.0, *gains])
        case Roll() | Pass():
            return 0.0
        case Action():
            return _gain(move, city, player, city.agents[player].square)
        case Ride():
            return _RIDE
        case NeuralyzePublic():
            return _calming_gain(city, player)
        case Pick():
            return _character_worth(city, player, move.character)
        case Block():
            saved = _best_card_worth(city, player, player) if city.aim == "steal" else _PIECE
            return saved - _card_worth(city, player, "glasses")
    return None


def _gain(action: Action, city: City, player: str, square: int) -> float:
    """What an action gains on a square, which the player may not have reached yet."""
    gives_up_the_ride = action.costs_the_ride and city.edition.board[square].serves_as("metro")
    return _own_gain(action, city, player, square) - _RIDE * gives_up_the_ride


def _own_gain(action: Action, city: City, player: str, square: int) -> float:
    character = city.agents[player].character
    match action:
        case Search():
            return action.challenge(city, player, square).faces() / 6
        case DrawMission():
            return _NEW_MISSION
        case Fight():
            return _fight_gain(city, action.challenge(city, player, square))
        case DrawEquipment():
            return _GLASSES + _ALERT_LEVEL * city.alert / 2
        case Attempt():
            return _attempt_gain(city, action.challenge(city, player))
        case Become():
            now = _character_worth(city, player, character)
            return _character_worth(city, player, action.character) - now
        case Pawn():
            return 1 - _card_worth(city, player, action.card)
        case Reassign():
            return _NEW_MISSION - _mission_worth(city, action.mission, character)
        case Trade():
            spare = min(_card_worth(city, player, card) for card in city.equipment[player])
            return _best_card_worth(city, player, action.target(city, player, square)) - spare
        case Neuralyze():
            opponent, erased = action.target(city, player, square), _PIECE / (len(city.players) - 1)
            gain = _best_card_worth(city, player, opponent) if action.aim == "steal" else erased
            works = "glasses" not in city.equipment[opponent]
            return gain * works - _card_worth(city, player, "neuralyzer")
    raise NotImplementedError(action)


def _worth(city: City, player: str) -> float:
    agent, hand = city.agents[player], city.equipment[player]
    cards = sum([_card_worth(city, player, card) for card in hand])
    if len(weapons := [card for card in hand if card in WEAPONS]) > 1:
        cards += _WEAPON - _card_worth(city, player, weapons[0])
    found = _PIECE * agent.pieces + agent.clues
    return found + cards + _character_worth(city, player, agent.character) + _RIDE * agent.may_ride


def _character_worth(city: City, player: str, character: Role | None) -> float:
    """What a character is worth, together with this player's missions."""
    own = city.edition.characters[character] if character else None
    skills = own.combat + own.luck + own.flair + own.experience if own else 0
    missions = sum([_mission_worth(city, card, character) for card in city.missions[player]])
    return _SKILL_LEVEL * skills + missions


def _mission_worth(city: City, card: str, character: Role | None) -> float:
    mission = city.edition.missions[card]
    if not (mission.skill and mission.target):
        return _PIECE * _A_MARK_AWAY ** city.squares_left(card)
    level = getattr(city.edition.characters[character], mission.skill) if character else 0
    return _PIECE * _A_TEST_AWAY * Challenge(mission.skill, level, mission.target).faces() / 6


def _card_worth(city: City, player: str, card: str, held: bool = True) -> float:
    """Return what losing this card would cost, or what gaining it is worth if it is not `held`."""
    if card in WEAPONS:
        weapons = sum([other in WEAPONS for other in city.equipment[player]])
        return _TRINKET if weapons > held else _WEAPON
    if card == "neuralyzer":
        return _NEURALYZER + _ALERT_LEVEL * city.alert
    if card == "glasses":
        return _GLASSES
    return _GEAR if city.edition.gear[card].mission in city.missions[player] else _TRINKET


def _best_card_worth(city: City, player: str, opponent: str) -> float:
    """Return the worth, to the player, of the best card in the opponent's hand."""
    hand = city.equipment[opponent]
    return max([_card_worth(city, player, card, player == opponent) for card in hand], default=0.0)


def _attempt_gain(city: City, challenge: Challenge) -> float:
    odds = challenge.faces() / 6
    won = _PIECE * (1 - _A_TEST_AWAY * odds) - _TRINKET * len(challenge.aids)
    return odds * won - (1 - odds) * _her_clue(city)


def _fight_gain(city: City, challenge: Challenge) -> float:
    odds = challenge.faces() / 6
    return odds - (1 - odds) * _her_clue(city)


def _arrival_gain(city: City, player: str, square: int) -> float:
    """Return what a stop gains before any action, from marks, an alien or the metro."""
    place = city.edition.board[square]
    # A player who can already go to any square gains nothing by going to a metro.
    gain = _RIDE * (place.serves_as("metro") and not city.may_go_anywhere())
    for route in city.routes_through(square, player):
        gain += _mission_worth(city, route, None) * (1 / _A_MARK_AWAY - 1)
    if place.kind == "alien" and place.strength:
        gain += _fight_gain(city, city.fight((player,), place.strength))
    return gain


def _calming_gain(city: City, player: str) -> float:
    """Return the gain of `neuralyze public`.

    Every holder of a neuralyzer is asked before a fight that could end the game, so it pays to
    wait for that question.
    """
    gain = _ALERT_LEVEL * (city.alert - 1) - _card_worth(city, player, "neuralyzer")
    if city.step == "calm":
        odds = city.fight(city.standing_on(city.serleena.square), HER_STRENGTH).faces() / 6
        gain += (1 - odds) * _PIECE * PIECES_TO_WIN
    return gain
