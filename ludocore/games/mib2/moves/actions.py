"""The base class of a square's actions, and those that draw, pawn or exchange a card."""

from typing import Annotated, ClassVar, Self

from ludocore.engine import (
    Audience,
    IllegalMove,
    Move,
    Secret,
    Slot,
    Turn,
    gettext,
    gettext_noop,
    require,
)
from ludocore.games.mib2 import flow
from ludocore.games.mib2.descriptions import skill_values
from ludocore.games.mib2.edition import ROLES, Role
from ludocore.games.mib2.events import board_events, card_events
from ludocore.games.mib2.names import Names
from ludocore.games.mib2.questions import require_step
from ludocore.games.mib2.state import MOST_MISSIONS, City

CharacterName = Annotated[Role, Slot("character", ROLES)]
MissionName = Annotated[str, Slot("mission", lambda city: list(city.edition.missions))]
CardName = Annotated[str, Slot("card", lambda city: [*city.edition.equipment, *city.edition.gear])]

_ACT_ONCE = gettext_noop("You act once a turn, on the square where you have stopped.")


def character_facts(city: City, character: Role) -> dict[str, str]:
    """Return a character's name and skills, for a label."""
    skills = skill_values(city.edition.characters[character].skills())
    return {"character": Names(city.edition).character(character), "skills": ", ".join(skills)}


def require_held(city: City, player: str, card: str) -> None:
    if card not in city.hands_with(card)[player]:
        name = Names(city.edition).card(card)
        raise IllegalMove(gettext('You do not hold "{card}".', card=name))


class Action(Move[City]):
    """The base class of the actions, of which a player may take one after stopping on a square.

    `offered` lists the actions for any square, so that labels and bots can look ahead.
    """

    costs_the_ride: ClassVar[bool] = True
    """Whether a player who takes this action on a metro square gives up the ride."""

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        raise NotImplementedError

    def check(self, city: City, player: str) -> None:
        require_step(city, "act", _ACT_ONCE)

    def play(self, turn: Turn[City]) -> None:
        if turn.state.agents[turn.player].may_ride and self.costs_the_ride:
            turn.emit(board_events.RideGivenUp(turn.player))
        self.carry_out(turn)

    def carry_out(self, turn: Turn[City]) -> None:
        raise NotImplementedError

    def label(self, city: City, player: str) -> str:
        label = self.describe(city, player)
        if city.agents[player].may_ride and self.costs_the_ride:
            return gettext("{action}. This costs you the metro ride", action=label)
        return label

    def describe(self, city: City, player: str) -> str:
        raise NotImplementedError

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return cls.offered(city, player, city.agents[player].square) if city.step == "act" else []

    def seen_by(self, city: City, player: str) -> Audience:
        return city.audience(player)


class DrawMission(Action):
    """On an MIB square or a square marked M, draw a mission."""

    notation = "draw mission"

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        place = city.square_of(player)
        require(place.m or place.kind == "mib", "Missions are drawn on MIB and M squares only.")
        require(
            len(city.missions[player]) < MOST_MISSIONS, "You may not hold more than six missions."
        )
        require(city.mission_deck, "The mission deck is empty.")

    def carry_out(self, turn: Turn[City]) -> None:
        flow.draw_mission(turn, turn.player)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        place = city.edition.board[square]
        here = (place.m or place.kind == "mib") and city.mission_deck
        return [cls()] if here and len(city.missions[player]) < MOST_MISSIONS else []

    def describe(self, city: City, player: str) -> str:
        return gettext("Draw a mission")

    def parts(self, city: City, player: str) -> list[str]:
        return ["deck:missions"]


class DrawEquipment(Action):
    """On an MIB square, draw an equipment card."""

    notation = "draw equipment"

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).serves_as("mib"), "Equipment is drawn on MIB squares only.")
        require(city.equipment_deck, "The equipment deck is empty.")

    def carry_out(self, turn: Turn[City]) -> None:
        seen_by = turn.state.audience(turn.player)
        with turn.asking("Which equipment card does {player} draw?", player=turn.player):
            card = turn.draw(flow.EQUIPMENT_CARD, turn.state.equipment_deck, seen_by=seen_by)
        turn.emit(card_events.EquipmentDrawn(turn.player, card), seen_by=seen_by)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        here = city.edition.board[square].serves_as("mib")
        return [cls()] if here and city.equipment_deck else []

    def describe(self, city: City, player: str) -> str:
        return gettext("Draw an equipment card")

    def parts(self, city: City, player: str) -> list[str]:
        return ["deck:equipment"]


class Become(Action):
    """On a character's square, swap your character for the one that the square shows."""

    notation = "become {character}"

    character: CharacterName

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        role, name = self.character, Names(city.edition).character(self.character)
        here = city.square_of(player).character == role
        require(here, "This is not the square of {character}.", character=name)
        require(
            city.agents[player].character != role, "You play {character} already.", character=name
        )

    def carry_out(self, turn: Turn[City]) -> None:
        was = turn.state.agents[turn.player].character
        assert was is not None
        opponent = turn.state.player_of(self.character)
        turn.emit(board_events.Became(turn.player, self.character, was, opponent))
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        role = city.edition.board[square].character
        return [cls(role)] if role and role != city.agents[player].character else []

    def describe(self, city: City, player: str) -> str:
        return gettext("Become {character}: {skills}", **character_facts(city, self.character))

    def parts(self, city: City, player: str) -> list[str]:
        return [f"character:{self.character}"]


class Pawn(Action):
    """On Jeeb's square, put one of your equipment cards under its deck and gain a clue."""

    notation = "pawn {card}"

    card: Secret[CardName]

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).serves_as("jeeb"), "You can pawn only on Jeeb's square.")
        require_held(city, player, self.card)

    def carry_out(self, turn: Turn[City]) -> None:
        seen_by = turn.state.audience(turn.player)
        turn.emit(card_events.Pawned(turn.player, self.card), seen_by=seen_by)
        flow.gain_clue(turn)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        here = city.edition.board[square].serves_as("jeeb")
        return [cls(card) for card in dict.fromkeys(city.equipment[player]) if here]

    def describe(self, city: City, player: str) -> str:
        return gettext("Pawn {card} for a clue", card=Names(city.edition).card(self.card))

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:{self.card}"]


class Reassign(Action):
    """On Zed's square, put one of your missions under its deck and draw a new mission."""

    notation = "reassign {mission}"

    mission: Secret[MissionName]

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).serves_as("zed"), "You can reassign only on Zed's square.")
        require_held(city, player, self.mission)
        require(city.mission_deck, "The mission deck is empty, so Zed has no other to give.")

    def carry_out(self, turn: Turn[City]) -> None:
        city, player = turn.state, turn.player
        if marks := city.marks.get(self.mission):
            turn.emit(card_events.MarksLost(player, marks))
        turn.emit(card_events.Reassigned(player, self.mission), seen_by=city.audience(player))
        flow.draw_mission(turn, player)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        here = city.edition.board[square].serves_as("zed") and city.mission_deck
        return [cls(card) for card in city.missions[player] if here]

    def describe(self, city: City, player: str) -> str:
        name = Names(city.edition).card(self.mission)
        if self.mission in city.marks:
            return gettext('Give up "{mission}" and its marks for a new mission', mission=name)
        return gettext('Give up "{mission}" for a new mission', mission=name)

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:{self.mission}"]
