"""The state of a game of Men in Black II, including its secrets."""

from typing import Literal, NamedTuple, Self

from msgspec import Struct

from ludocore.engine import EVERYONE, Audience, Deck, Fixed, Hands, Setup, State, gettext
from ludocore.games.mib2.edition import WEAPONS, MibEdition, Role, Skill, Square
from ludocore.games.mib2.names import NamedCard, skill_name

PIECES_TO_WIN = 6
CLUES_FOR_A_PIECE = 5
MOST_MISSIONS = 6
HER_CLUES_FOR_A_PIECE = 6
HER_STRENGTH = 9
PANIC = 6
"""The alert level at which Serleena wins."""

Step = Literal["pick", "roll", "calm", "move", "act", "give", "block", "take"]
DEALING: tuple[Step, ...] = ("give", "block", "take")
Aim = Literal["steal", "erase"]
Victory = Literal["pieces", "alert"]


class Dice(Fixed):
    """The dice that began a turn. On a metro ride, `white` is None."""

    player: str
    white: int | None
    coloured: int


class Throw(Fixed):
    """A test that was taken. Each of the cards in `aids` added 1."""

    players: tuple[str, ...]
    die: int
    skill: Skill
    level: int
    aids: tuple[NamedCard, ...]
    total: int
    target: int
    success: bool

    def __str__(self) -> str:
        aids = "".join(f" + {card} 1" for card in self.aids)
        addition = f"{self.die} + {skill_name(self.skill)} {self.level}{aids} = {self.total}"
        return gettext("{addition} against {target}", addition=addition, target=self.target)


class Challenge(NamedTuple):
    """A test that is yet to be taken."""

    skill: Skill
    level: int
    target: int
    aids: tuple[str, ...] = ()

    def faces(self) -> int:
        """Return how many of the die's six faces would pass the test."""
        return max(0, min(6, 7 + self.level + len(self.aids) - self.target))


class Figure(Struct):
    square: int = 0
    clues: int = 0
    pieces: int = 0
    down: bool = False


class Agent(Figure):
    character: Role | None = None
    loses_turn: bool = False
    may_ride: bool = False


class City(State, kw_only=True):
    edition: MibEdition
    closed: bool
    any_opponent: bool
    agents: dict[str, Agent]
    serleena: Figure
    mission_deck: Deck
    equipment_deck: Deck
    missions: Hands
    equipment: Hands
    marks: dict[str, tuple[int, ...]] = {}
    """For each route mission, the squares that its holder has marked."""
    alert: int = 0
    active: str
    """The player whose turn it is. `to_move` differs while another player answers a question."""
    step: Step = "pick"
    extra_turn: bool = False
    dice: Dice | None = None
    throws: tuple[Throw, ...] = ()
    """The tests taken since `dice` were rolled."""
    target: str | None = None
    """The opponent whom the active player has chosen to trade with or to neuralyze."""
    aim: Aim | None = None
    """What the neuralyzer that is pointed at an opponent will do."""
    her_victory: Victory | None = None

    @classmethod
    def of(cls, setup: Setup) -> Self:
        closed = setup.options.hands == "closed"
        return cls(
            players=setup.players,
            edition=setup.edition,
            closed=closed,
            any_opponent=setup.options.any_opponent,
            agents={player: Agent() for player in setup.players},
            serleena=Figure(setup.edition.serleena_start),
            mission_deck=Deck(setup.edition.missions),
            equipment_deck=Deck(setup.edition.equipment_cards()),
            missions=Hands(face_up=not closed),
            equipment=Hands(face_up=not closed),
            active=setup.players[0],
        )

    def scores(self) -> dict[str, int]:
        return {player: agent.pieces for player, agent in self.agents.items()}

    def audience(self, *holders: str) -> Audience:
        """Return who may see a card that these players hold."""
        return holders if self.closed else EVERYONE

    def hands_with(self, card: str) -> Hands:
        return self.missions if card in self.edition.missions else self.equipment

    def ahead(self, square: int, steps: int) -> int:
        return (square + steps) % len(self.edition.board)

    def square_of(self, player: str) -> Square:
        return self.edition.board[self.agents[player].square]

    def player_of(self, character: Role | None) -> str | None:
        for player, agent in self.agents.items():
            if character and agent.character == character:
                return player
        return None

    def opponent_on(self, square: int, player: str) -> str | None:
        """Return the opponent of `player` who plays the character on this square, if any."""
        other = self.player_of(self.edition.board[square].character)
        return None if other == player else other

    def opponents_from(self, square: int, player: str) -> list[str]:
        """Return the opponents whom `player` may trade with or neuralyze from this square."""
        if self.any_opponent and self.edition.board[square].character:
            return [other for other in self.players if other != player]
        return [other] if (other := self.opponent_on(square, player)) else []

    @property
    def opponent(self) -> str:
        """The player whom the active player is trading with or neuralyzing."""
        assert self.target is not None
        return self.target

    def standing_on(self, square: int) -> tuple[str, ...]:
        return tuple([p for p, a in self.agents.items() if a.square == square and not a.down])

    def may_go_anywhere(self) -> bool:
        dice = self.dice
        return dice is not None and (dice.white is None or (self.extra_turn and self.is_double()))

    def is_double(self) -> bool:
        return self.dice is not None and self.dice.white == self.dice.coloured

    def might_hold(self, player: str, card: str) -> bool:
        """Return whether the player could hold this card, as far as everybody can see.

        With closed hands, anybody who holds equipment is asked whether to use the card, because
        skipping the question would reveal that they do not have it.
        """
        return bool(self.equipment[player]) if self.closed else card in self.equipment[player]

    def level(self, player: str, skill: Skill) -> int:
        character = self.agents[player].character
        level: int = getattr(self.edition.characters[character], skill) if character else 0
        return level

    def weapon(self, player: str) -> tuple[str, ...]:
        """Return the one weapon that the player fights with, or an empty tuple.

        A weapon that everybody has seen is preferred, so that a second weapon stays hidden.
        """
        cards = self.equipment[player]
        if self.closed:
            cards = self.equipment.known(player, None) + cards
        return tuple([card for card in cards if card in WEAPONS][:1])

    def gear(self, player: str, mission: str) -> tuple[str, ...]:
        """The one card that helps with this mission, if the player has any."""
        gear = self.edition.gear
        helping = [c for c in self.equipment[player] if c in gear and gear[c].mission == mission]
        return tuple(helping[:1])

    def fight(self, players: tuple[str, ...], strength: int) -> Challenge:
        level = sum([self.level(player, "combat") for player in players])
        weapons = [card for player in players for card in self.weapon(player)]
        return Challenge("combat", level, strength, tuple(weapons))

    def attempt(self, player: str, card: str, aids: tuple[str, ...]) -> Challenge:
        mission = self.edition.missions[card]
        assert mission.skill is not None
        assert mission.target is not None
        return Challenge(mission.skill, self.level(player, mission.skill), mission.target, aids)

    def routes_through(self, square: int, player: str) -> list[str]:
        """The player's routes that a stop on this square would mark."""
        missions = self.edition.missions
        return [
            card
            for card in self.missions[player]
            if square in missions[card].route and square not in self.marks.get(card, ())
        ]

    def squares_left(self, route: str) -> int:
        return len(self.edition.missions[route].route) - len(self.marks.get(route, ()))

    def marks_of(self, player: str) -> list[int]:
        """Return the player's marked squares, which are public even when the routes are hidden."""
        return sorted(n for card in self.missions[player] for n in self.marks.get(card, ()))
