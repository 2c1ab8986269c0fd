"""What happens on the board: turns, dice, tests, clues and pieces."""

from ludocore.engine import Event, TurnPassed, gettext, gettext_noop, ngettext
from ludocore.games.mib2.edition import Kind
from ludocore.games.mib2.names import NamedCard, NamedRole, NumberedSquare
from ludocore.games.mib2.state import City, Dice, Step, Throw

_QUESTIONS = {
    "pick": gettext_noop("{player} is to pick a character."),
    "calm": gettext_noop("One more defeat means panic: {player} may spend a neuralyzer first."),
    "block": gettext_noop("{player} may block that with glasses."),
    "take": gettext_noop("{player} is to choose which card to take."),
}


class RolledForStart(Event[City]):
    player: str
    white: int
    coloured: int

    def __str__(self) -> str:
        dice = f"{self.white} + {self.coloured} = {self.white + self.coloured}"
        return gettext("{player} rolls {dice} for the start.", player=self.player, dice=dice)


class Asked(Event[City]):
    """The game waits for a player's decision, without beginning a new turn."""

    player: str
    step: Step

    def apply(self, city: City) -> None:
        city.to_move, city.step = self.player, self.step

    def __str__(self) -> str:
        return gettext(_QUESTIONS[self.step], player=self.player)


class Picked(Event[City]):
    says = "{player} will play {character}."

    player: str
    character: NamedRole

    def apply(self, city: City) -> None:
        city.agents[self.player].character = self.character


class Became(Event[City]):
    player: str
    character: NamedRole
    was: NamedRole
    opponent: str | None

    def apply(self, city: City) -> None:
        city.agents[self.player].character = self.character
        if self.opponent:
            city.agents[self.opponent].character = self.was

    def __str__(self) -> str:
        facts = {"player": self.player, "character": self.character, "was": self.was}
        if self.opponent:
            return gettext(
                "{player} becomes {character}, and {opponent} becomes {was}.",
                opponent=self.opponent,
                **facts,
            )
        return gettext("{player} becomes {character}, and {was} goes back in the box.", **facts)


class TurnBegan(TurnPassed[City]):
    extra: bool

    def apply(self, city: City) -> None:
        TurnPassed.apply(self, city)  # Turns are short here, and `super()` slows replay.
        city.active, city.step, city.extra_turn = self.player, "roll", self.extra
        city.target = city.aim = None

    def __str__(self) -> str:
        if self.extra:
            return gettext("After the double, {player} has another turn.", player=self.player)
        return gettext("It is {player}'s turn.", player=self.player)


class TurnLost(Event[City]):
    says = "{player} is down and loses a turn."

    player: str

    def apply(self, city: City) -> None:
        agent = city.agents[self.player]
        agent.loses_turn = agent.may_ride = False


class StoodUp(Event[City]):
    says = "{player} gets up."

    player: str

    def apply(self, city: City) -> None:
        city.agents[self.player].down = False


class Rolled(Event[City]):
    player: str
    white: int | None
    coloured: int

    def apply(self, city: City) -> None:
        city.dice, city.throws = Dice(self.player, self.white, self.coloured), ()
        city.step = "move"
        city.agents[self.player].may_ride = False

    def __str__(self) -> str:
        facts = {"player": self.player, "white": self.white, "coloured": self.coloured}
        if self.white is None:
            return gettext("{player} takes the metro, and rolls coloured {coloured}.", **facts)
        if self.white == self.coloured:
            return gettext(
                "{player} rolls white {white} and coloured {coloured}: a double.", **facts
            )
        return gettext("{player} rolls white {white} and coloured {coloured}.", **facts)


class Stopped(Event[City]):
    player: str
    steps: int | None
    square: NumberedSquare
    kind: Kind

    def apply(self, city: City) -> None:
        agent = city.agents[self.player]
        agent.square, agent.may_ride = self.square, self.kind == "metro"
        city.step = "act"

    def __str__(self) -> str:
        facts = {"player": self.player, "steps": self.steps, "square": self.square}
        if self.steps:
            stop = gettext("{player} moves {steps} to square {square}.", **facts)
        else:
            stop = gettext("{player} goes straight to square {square}.", **facts)
        return f"{stop} {RideOffered(self.player)}" if self.kind == "metro" else stop


class RideOffered(Event[City]):
    """A player stops on a square marked M that has a metro ride among its further actions."""

    says = "{player} may ride the metro on their next turn."

    player: str

    def apply(self, city: City) -> None:
        city.agents[self.player].may_ride = True


class RideGivenUp(Event[City]):
    says = "{player} gives up the metro ride for another action."

    player: str

    def apply(self, city: City) -> None:
        city.agents[self.player].may_ride = False


class Passed(Event[City]):
    says = "{player} passes."

    player: str


class Tested(Event[City]):
    """The base class of the events that record a test of skill."""

    throw: Throw

    def apply(self, city: City) -> None:
        city.throws += (self.throw,)


class AlienFought(Tested):
    def __str__(self) -> str:
        facts = {"player": self.throw.players[0], "throw": self.throw}
        if self.throw.success:
            return gettext("{player} fights the alien, rolls {throw}, and wins.", **facts)
        return gettext("{player} fights the alien, rolls {throw}, and loses.", **facts)


class Searched(Tested):
    def __str__(self) -> str:
        facts = {"player": self.throw.players[0], "throw": self.throw}
        if self.throw.success:
            return gettext("{player} searches, rolls {throw}, and succeeds.", **facts)
        return gettext("{player} searches, rolls {throw}, and finds nothing.", **facts)


class Attempted(Tested):
    mission: NamedCard

    def __str__(self) -> str:
        facts = {"player": self.throw.players[0], "mission": self.mission, "throw": self.throw}
        if self.throw.success:
            return gettext('{player} attempts "{mission}", rolls {throw}, and succeeds.', **facts)
        return gettext('{player} attempts "{mission}", rolls {throw}, and fails.', **facts)


class ClueGained(Event[City]):
    says = "{player} gains a clue, and has {clues}."

    player: str
    clues: int

    def apply(self, city: City) -> None:
        city.agents[self.player].clues = self.clues


class PieceGained(Event[City]):
    player: str
    pieces: int
    for_clues: int

    def apply(self, city: City) -> None:
        agent = city.agents[self.player]
        agent.pieces = self.pieces
        agent.clues -= self.for_clues

    def __str__(self) -> str:
        if self.for_clues:
            return ngettext(
                "{player} turns five clues into a piece, and has {n} piece.",
                "{player} turns five clues into a piece, and has {n} pieces.",
                self.pieces,
                player=self.player,
            )
        return ngettext(
            "{player} gains a piece, and has {n} piece.",
            "{player} gains a piece, and has {n} pieces.",
            self.pieces,
            player=self.player,
        )


class PieceErased(Event[City]):
    says = "{player} forgets a piece, and has {pieces} left."

    player: str
    pieces: int

    def apply(self, city: City) -> None:
        city.agents[self.player].pieces = self.pieces


EVENTS = (
    RolledForStart,
    Asked,
    Picked,
    Became,
    TurnBegan,
    TurnLost,
    StoodUp,
    Rolled,
    Stopped,
    RideOffered,
    RideGivenUp,
    Passed,
    AlienFought,
    Searched,
    Attempted,
    ClueGained,
    PieceGained,
    PieceErased,
)
