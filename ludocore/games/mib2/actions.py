"""The one action of a stop, and those that draw, pawn or swap."""

from typing import Annotated, Self

from msgspec.structs import asdict

from ludocore.engine import Audience, Move, Secret, Slot, Turn, require
from ludocore.games.mib2 import card_events, events, judging, turns
from ludocore.games.mib2.edition import ROLES, Role
from ludocore.games.mib2.state import MOST_MISSIONS, City
from ludocore.games.mib2.steps import require_step

CharacterName = Annotated[Role, Slot("character", ROLES)]
MissionName = Annotated[str, Slot("mission", lambda city: list(city.edition.missions))]
CardName = Annotated[str, Slot("card", lambda city: [*city.edition.equipment, *city.edition.gear])]


def describe(city: City, character: Role) -> str:
    skills = asdict(city.edition.characters[character]).items()
    return f"{character}: {', '.join(f'{skill} {level}' for skill, level in skills)}"


class Action(Move[City]):
    """The one thing that a stop allows. Bots also weigh it for squares not yet reached."""

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        raise NotImplementedError

    def gain(self, city: City, player: str, square: int) -> float:
        raise NotImplementedError

    def check(self, city: City, player: str) -> None:
        require_step(city, "act", "You act once a turn, on the square where you have stopped.")

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return cls.offered(city, player, city.agents[player].square) if city.step == "act" else []

    def seen_by(self, city: City, player: str) -> Audience:
        return city.audience(player)

    def estimate(self, city: City, player: str) -> float:
        return self.gain(city, player, city.agents[player].square)


class DrawMission(Action):
    """Draw a mission, on an MIB square or one marked M."""

    notation = "draw mission"

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        place = city.square_of(player)
        require(place.m or place.kind == "mib", "Missions are drawn on MIB and M squares only.")
        require(len(city.missions[player]) < MOST_MISSIONS, "Nobody holds more than six missions.")
        require(city.mission_deck, "The mission deck is empty.")

    def play(self, turn: Turn[City]) -> None:
        if turn.state.agents[turn.player].may_ride:
            turn.emit(events.RideGivenUp(turn.player))
        turns.draw_mission(turn, turn.player)
        turns.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        place = city.edition.board[square]
        here = (place.m or place.kind == "mib") and city.mission_deck
        return [cls()] if here and len(city.missions[player]) < MOST_MISSIONS else []

    def label(self, city: City, player: str) -> str:
        return "Draw a mission" + ", instead of the ride" * city.agents[player].may_ride

    def parts(self, city: City, player: str) -> list[str]:
        return ["deck:missions"]

    def gain(self, city: City, player: str, square: int) -> float:
        return judging.NEW_MISSION - judging.RIDE * (city.edition.board[square].kind == "metro")


class DrawEquipment(Action):
    """Draw an equipment card, on an MIB square."""

    notation = "draw equipment"

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).kind == "mib", "Equipment is drawn on MIB squares only.")
        require(city.equipment_deck, "The equipment deck is empty.")

    def play(self, turn: Turn[City]) -> None:
        seen_by = turn.state.audience(turn.player)
        card = turn.draw("equipment card", turn.state.equipment_deck, seen_by=seen_by)
        turn.emit(card_events.EquipmentDrawn(turn.player, card), seen_by=seen_by)
        turns.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        return [cls()] if city.edition.board[square].kind == "mib" and city.equipment_deck else []

    def label(self, city: City, player: str) -> str:
        return "Draw an equipment card"

    def parts(self, city: City, player: str) -> list[str]:
        return ["deck:equipment"]

    def gain(self, city: City, player: str, square: int) -> float:
        return judging.new_equipment(city)


class Become(Action):
    """On a character's square, swap your character for that one."""

    notation = "become {character}"

    character: CharacterName

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        role = self.character
        require(city.square_of(player).character == role, f"This is not the square of {role}.")
        require(city.agents[player].character != role, f"You play {role} already.")

    def play(self, turn: Turn[City]) -> None:
        was = turn.state.agents[turn.player].character
        assert was is not None
        opponent = turn.state.player_of(self.character)
        turn.emit(events.Became(turn.player, self.character, was, opponent))
        turns.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        role = city.edition.board[square].character
        return [cls(role)] if role and role != city.agents[player].character else []

    def label(self, city: City, player: str) -> str:
        return f"Become {describe(city, self.character)}"

    def parts(self, city: City, player: str) -> list[str]:
        return [f"character:{self.character}"]

    def gain(self, city: City, player: str, square: int) -> float:
        now = judging.fit(city, player, city.agents[player].character)
        return judging.fit(city, player, self.character) - now


class Pawn(Action):
    """At Jeeb's, put an equipment card under its deck for a clue."""

    notation = "pawn {card}"

    card: Secret[CardName]

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).kind == "jeeb", "You can pawn only on Jeeb's square.")
        require(self.card in city.equipment[player], f"You do not hold {self.card}.")

    def play(self, turn: Turn[City]) -> None:
        seen_by = turn.state.audience(turn.player)
        turn.emit(card_events.Pawned(turn.player, self.card), seen_by=seen_by)
        turns.gain_clue(turn)
        turns.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        here = city.edition.board[square].kind == "jeeb"
        return [cls(card) for card in dict.fromkeys(city.equipment[player]) if here]

    def label(self, city: City, player: str) -> str:
        return f"Pawn {self.card} for a clue"

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:{self.card}"]

    def gain(self, city: City, player: str, square: int) -> float:
        return 1 - judging.card_worth(city, player, self.card)


class Reassign(Action):
    """At Zed's, put a mission under its deck and draw the top one."""

    notation = "reassign {mission}"

    mission: Secret[MissionName]

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.square_of(player).kind == "zed", "Only Zed reassigns, on his square.")
        require(self.mission in city.missions[player], f"You do not hold mission {self.mission}.")
        require(city.mission_deck, "The mission deck is empty, so Zed has no other to give.")

    def play(self, turn: Turn[City]) -> None:
        city, player = turn.state, turn.player
        if marks := city.marks.get(self.mission):
            turn.emit(card_events.MarksLost(player, marks))
        turn.emit(card_events.Reassigned(player, self.mission), seen_by=city.audience(player))
        turns.draw_mission(turn, player)
        turns.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        here = city.edition.board[square].kind == "zed" and city.mission_deck
        return [cls(card) for card in city.missions[player] if here]

    def label(self, city: City, player: str) -> str:
        marks = " and its marks" if self.mission in city.marks else ""
        return f"Give up mission {self.mission}{marks} for a new one"

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:{self.mission}"]

    def gain(self, city: City, player: str, square: int) -> float:
        character = city.agents[player].character
        return judging.NEW_MISSION - judging.mission_worth(city, self.mission, character)
