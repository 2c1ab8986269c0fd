"""The moves that pick a character, roll, move, lower the alert level and pass."""

from typing import Annotated, Literal, Self

from ludocore.engine import IllegalMove, Move, Slot, Turn, gettext, gettext_noop, require
from ludocore.games.mib2 import flow
from ludocore.games.mib2.edition import ROLES
from ludocore.games.mib2.events import board_events
from ludocore.games.mib2.events.serleena_events import PublicNeuralyzed
from ludocore.games.mib2.moves.actions import CharacterName, character_facts
from ludocore.games.mib2.moves.opponents import let_neuralyzer_work
from ludocore.games.mib2.moves.squares import square_facts, stop
from ludocore.games.mib2.names import Names
from ludocore.games.mib2.questions import decision, require_step
from ludocore.games.mib2.state import DEALING, City


class Pick(Move[City]):
    """Choose your character, before the first turn."""

    notation = "pick {character}"

    character: CharacterName

    def check(self, city: City, player: str) -> None:
        require_step(
            city, "pick", gettext_noop("Characters are picked once, before the first turn.")
        )
        if taken_by := city.player_of(self.character):
            name = Names(city.edition).character(self.character)
            raise IllegalMove(
                gettext("{player} has picked {character} already.", player=taken_by, character=name)
            )

    def play(self, turn: Turn[City]) -> None:
        turn.emit(board_events.Picked(turn.player, self.character))
        following = turn.state.after(turn.player)
        if turn.state.agents[following].character:
            turn.emit(board_events.TurnBegan(following, extra=False))
        else:
            turn.emit(board_events.Asked(following, "pick"))

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls(role) for role in ROLES if city.step == "pick" and not city.player_of(role)]

    def label(self, city: City, player: str) -> str:
        return gettext("Play {character}: {skills}", **character_facts(city, self.character))

    def parts(self, city: City, player: str) -> list[str]:
        return [f"character:{self.character}"]


_WHITE = gettext_noop("{players} rolls to move. What does the white die show?")
_COLOURED = gettext_noop("What does the coloured die show? It moves Serleena.")


def _roll_for_serleena(turn: Turn[City], white: int | None) -> None:
    coloured = flow.roll(turn, _COLOURED, (), flow.COLOURED_DIE)
    turn.emit(board_events.Rolled(turn.player, white, coloured))
    flow.move_serleena(turn, coloured)


class Roll(Move[City]):
    """Start your turn by rolling both dice. Serleena then moves by the coloured die."""

    notation = "roll"

    def check(self, city: City, player: str) -> None:
        require_step(
            city, "roll", gettext_noop("The dice are rolled once, at the start of a turn.")
        )

    def play(self, turn: Turn[City]) -> None:
        _roll_for_serleena(turn, flow.roll(turn, _WHITE, (turn.player,), flow.WHITE_DIE))

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls()] if city.step == "roll" else []

    def label(self, city: City, player: str) -> str:
        return gettext("Roll both dice")

    def parts(self, city: City, player: str) -> list[str]:
        return ["dice"]


class Ride(Move[City]):
    """Ride the metro that you stopped on last turn: roll only for Serleena, then use `goto`."""

    notation = "ride"

    def check(self, city: City, player: str) -> None:
        require_step(
            city, "roll", gettext_noop("A ride takes the place of the roll that starts a turn.")
        )
        require(city.agents[player].may_ride, "You may ride only on the turn after a metro stop.")

    def play(self, turn: Turn[City]) -> None:
        _roll_for_serleena(turn, None)

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls()] if city.step == "roll" and city.agents[player].may_ride else []

    def label(self, city: City, player: str) -> str:
        return gettext("Ride the metro to any other square")

    def parts(self, city: City, player: str) -> list[str]:
        return [f"square:{city.agents[player].square}"]


class Walk(Move[City]):
    """The base class of `Step` and `Goto`, which both move the player's figure to a square."""

    def steps(self, city: City) -> int | None:
        return None

    def goal(self, city: City) -> int:
        return city.ahead(city.agents[city.active].square, self.steps(city) or 0)

    def check(self, city: City, player: str) -> None:
        require_step(city, "move", gettext_noop("You move once a turn, after Serleena."))

    def play(self, turn: Turn[City]) -> None:
        stop(turn, self.goal(turn.state), self.steps(turn.state))

    def label(self, city: City, player: str) -> str:
        facts = square_facts(city, player, self.goal(city))
        if steps := self.steps(city):
            return gettext(
                "Move {steps} to square {square} ({name}): {offers}", steps=steps, **facts
            )
        return gettext("Go to square {square} ({name}): {offers}", **facts)

    def parts(self, city: City, player: str) -> list[str]:
        return [f"square:{self.goal(city)}"]


class Step(Walk):
    """Move your figure forward by the `white` die, or by the `sum` of both dice."""

    notation = "step {by}"

    by: Annotated[Literal["white", "sum"], Slot("way to step", ("white", "sum"))]

    def steps(self, city: City) -> int | None:
        dice = city.dice
        if dice is None or dice.white is None:
            return None
        return dice.white + dice.coloured if self.by == "sum" else dice.white

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(self.steps(city), 'On the metro you do not move by the dice. Use "goto" instead.')

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        by_dice = city.step == "move" and city.dice and city.dice.white
        return [cls("white"), cls("sum")] if by_dice else []


class Goto(Walk):
    """Go straight to square N, when you ride the metro or have rolled a second double."""

    notation = "goto {n}"

    n: Annotated[int, Slot("square", lambda city: range(len(city.edition.board)))]

    def goal(self, city: City) -> int:
        return self.n

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(
            city.may_go_anywhere(),
            'You may use "goto" only on the metro or after a second double. Use "step" instead.',
        )
        require(self.n != city.agents[player].square, "You must go to another square.")

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        if city.step != "move" or not city.may_go_anywhere():
            return []
        here = city.agents[player].square
        return [cls(square) for square in range(len(city.edition.board)) if square != here]


class NeuralyzePublic(Move[City]):
    """Spend a neuralyzer to bring the alert level back to 1. You may do this out of turn."""

    notation = "neuralyze public"
    anytime = True

    def check(self, city: City, player: str) -> None:
        require("neuralyzer" in city.equipment[player], "You have no neuralyzer.")
        require(
            city.alert > 1,
            "The alert level is {alert}, and a neuralyzer lowers it only from 2 or more.",
            alert=city.alert,
        )
        require(
            city.step not in DEALING,
            "Wait until the two players have finished their trade or their use of a neuralyzer.",
        )

    def play(self, turn: Turn[City]) -> None:
        turn.emit(PublicNeuralyzed(turn.player, 1))
        if turn.state.step == "calm":
            flow.fight_serleena(turn)

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        useful = city.alert > 1 and city.step not in DEALING
        return [cls()] if useful and "neuralyzer" in city.equipment[player] else []

    def label(self, city: City, player: str) -> str:
        return gettext(
            "Spend a neuralyzer: the alert level falls from {alert} to 1", alert=city.alert
        )

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:neuralyzer", "alert"]


_PASSING = {
    "act": gettext_noop("Do nothing here"),
    "calm": gettext_noop("Let the fight go ahead"),
    "block": gettext_noop("Do not block"),
}


class Pass(Move[City]):
    """Take no action on your square, or decline to block or to lower the alert level."""

    notation = "pass"

    def check(self, city: City, player: str) -> None:
        if city.step not in _PASSING:
            raise IllegalMove(
                gettext("There is nothing to decline: {question}", question=decision(city))
            )

    def play(self, turn: Turn[City]) -> None:
        city = turn.state
        turn.emit(board_events.Passed(turn.player))
        if city.step == "calm":
            order = city.around(city.active)
            flow.fight_serleena(turn, asking=order[order.index(turn.player) + 1 :])
        elif city.step == "block":
            let_neuralyzer_work(turn)
        else:
            flow.end_turn(turn)

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls()] if city.step in _PASSING else []

    def label(self, city: City, player: str) -> str:
        return gettext(_PASSING[city.step])

    def parts(self, city: City, player: str) -> list[str]:
        return ["pass"]
