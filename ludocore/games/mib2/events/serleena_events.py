"""The events of Serleena's moves, fights and progress, and of the alert level."""

from ludocore.engine import Event, gettext, listed, ngettext
from ludocore.games.mib2.events.board_events import Tested
from ludocore.games.mib2.names import NumberedSquare
from ludocore.games.mib2.state import City, Victory


class SerleenaMoved(Event[City]):
    steps: int
    square: NumberedSquare
    attacks: tuple[str, ...]

    def apply(self, city: City) -> None:
        city.serleena.square = self.square

    def __str__(self) -> str:
        facts = {"steps": self.steps, "square": self.square}
        if self.attacks:
            return gettext(
                "Serleena moves {steps} to square {square} and attacks {players}.",
                players=listed(self.attacks),
                **facts,
            )
        return gettext("Serleena moves {steps} to square {square}.", **facts)


class SerleenaStoodUp(Event[City]):
    says = "Serleena gets up, instead of moving."

    def apply(self, city: City) -> None:
        city.serleena.down = False


class SerleenaFought(Tested):
    def apply(self, city: City) -> None:
        super().apply(city)
        city.to_move, city.step = city.active, "move"
        city.serleena.down = self.throw.success

    def __str__(self) -> str:
        players = self.throw.players
        facts = {"players": listed(players), "throw": self.throw}
        if self.throw.success:
            return ngettext(
                "{players} fights her and rolls {throw}: she is down.",
                "{players} fight her together and roll {throw}: she is down.",
                len(players),
                **facts,
            )
        return ngettext(
            "{players} fights her and rolls {throw}: she wins.",
            "{players} fight her together and roll {throw}: she wins.",
            len(players),
            **facts,
        )


class KnockedDown(Event[City]):
    player: str
    loses_next_turn: bool

    def apply(self, city: City) -> None:
        agent = city.agents[self.player]
        agent.down, agent.loses_turn = True, self.loses_next_turn

    def __str__(self) -> str:
        if self.loses_next_turn:
            return gettext("{player} is knocked down and will lose a turn.", player=self.player)
        return gettext("{player} is knocked down and loses this turn.", player=self.player)


class AlertRose(Event[City]):
    says = "The alert level rises to {alert}."

    alert: int

    def apply(self, city: City) -> None:
        city.alert = self.alert


class PublicNeuralyzed(Event[City]):
    says = "{player} spends a neuralyzer on the public: the alert level falls to {alert}."

    player: str
    alert: int

    def apply(self, city: City) -> None:
        city.equipment.take(self.player, "neuralyzer")
        city.alert = self.alert


class SerleenaGainedClue(Event[City]):
    says = "Serleena gains a clue, and has {clues}."

    clues: int

    def apply(self, city: City) -> None:
        city.serleena.clues = self.clues


class SerleenaGainedPiece(Event[City]):
    pieces: int

    def apply(self, city: City) -> None:
        city.serleena.pieces, city.serleena.clues = self.pieces, 0

    def __str__(self) -> str:
        return ngettext(
            "She turns her clues into a piece, and has {n} piece.",
            "She turns her clues into a piece, and has {n} pieces.",
            self.pieces,
        )


class SerleenaWon(Event[City]):
    by: Victory

    def apply(self, city: City) -> None:
        city.her_victory = self.by

    def __str__(self) -> str:
        if self.by == "pieces":
            return gettext("Serleena has all her pieces, and beats every player.")
        return gettext("The public panics, and Serleena beats every player.")


EVENTS = (
    SerleenaMoved,
    SerleenaStoodUp,
    SerleenaFought,
    KnockedDown,
    AlertRose,
    PublicNeuralyzed,
    SerleenaGainedClue,
    SerleenaGainedPiece,
    SerleenaWon,
)
