"""The actions aimed at an opponent: trading, and neuralyzing, which the opponent may block."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from ludocore.engine import Move, Player, Turn, gettext, gettext_noop, require
from ludocore.games.mib2 import flow
from ludocore.games.mib2.events import board_events, card_events
from ludocore.games.mib2.moves.actions import Action
from ludocore.games.mib2.questions import require_step
from ludocore.games.mib2.state import Aim, City


def _look_at_the_hand(turn: Turn[City]) -> None:
    city = turn.state
    if city.closed:
        looked = card_events.Looked(city.active, city.opponent, city.equipment[city.opponent])
        turn.emit(looked, seen_by=[city.active, city.opponent])


def let_neuralyzer_work(turn: Turn[City]) -> None:
    city = turn.state
    if city.aim == "steal":
        _look_at_the_hand(turn)
        turn.emit(board_events.Asked(city.active, "take"))
    else:
        turn.emit(board_events.PieceErased(city.opponent, city.agents[city.opponent].pieces - 1))
        flow.end_turn(turn)


class Dealing(Action):
    """The base class of the actions that are aimed at an opponent.

    Each has a plain form, for the opponent who plays the square's character, and a form that names
    the opponent. The option `any_opponent` decides which of the two is listed.
    """

    def named(self) -> str | None:
        """Return the opponent whom the move names, if it is of that form."""
        opponent: str | None = getattr(self, "opponent", None)
        return opponent

    def target(self, city: City, player: str, square: int | None = None) -> str:
        """Return the opponent whom the move is aimed at, by default from the player's square."""
        square = city.agents[player].square if square is None else square
        opponent = self.named() or city.opponent_on(square, player)
        assert opponent is not None
        return opponent

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        square, named = city.agents[player].square, self.named()
        usual = city.opponent_on(square, player)
        require(named != player, "You must choose an opponent, not yourself.")
        if city.any_opponent:
            require(city.square_of(player).character, "You must be on a character's square.")
            require(named or usual, "No opponent plays this character, so name one after the move.")
        else:
            require(usual, "You must be on the square of a character that an opponent plays.")
            require(
                named in (None, usual),
                "On this square you can deal only with {opponent}, who plays its character.",
                opponent=usual,
            )

    @classmethod
    def is_possible(cls, city: City, player: str, opponent: str) -> bool:
        raise NotImplementedError

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        if not city.equipment[player]:
            return []
        return [
            cls.aimed_at(opponent, city)
            for opponent in city.opponents_from(square, player)
            if cls.is_possible(city, player, opponent)
        ]

    @classmethod
    def aimed_at(cls, opponent: str, city: City) -> Any:
        """Return the listed form of this action against an opponent."""
        plain, naming = next(forms for forms in _FORMS if cls in forms)
        return naming(opponent) if city.any_opponent else plain()

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [move for move in super().legal(city, player) if type(move) is cls]

    @classmethod
    def spellable(cls, city: City) -> Iterator[Self]:
        # A learning agent has an action for each spellable move, so leave out the unlisted form.
        return (move for move in super().spellable(city) if bool(move.named()) == city.any_opponent)

    def canonical(self, city: City) -> Self:
        usual = city.opponent_on(city.agents[city.active].square, city.active)
        opponent = self.named() or usual
        if opponent is None or (opponent != usual and not city.any_opponent):
            return self
        listed_form: Self = self.aimed_at(opponent, city)
        return listed_form


class Trade(Dealing):
    """On the square of an opponent's character, start a trade. You must then `give` a card."""

    notation = "trade"

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(city.equipment[player], "You have no equipment card to give.")

    @classmethod
    def is_possible(cls, city: City, player: str, opponent: str) -> bool:
        return bool(city.equipment[player])

    def carry_out(self, turn: Turn[City]) -> None:
        turn.emit(card_events.TradeBegan(turn.player, self.target(turn.state, turn.player)))
        _look_at_the_hand(turn)

    def describe(self, city: City, player: str) -> str:
        return gettext(
            "Trade with {opponent}: you must give a card, and may take one",
            opponent=self.target(city, player),
        )

    def parts(self, city: City, player: str) -> list[str]:
        return [f"player:{self.target(city, player)}"]


class TradeWith(Trade):
    """With the option `any_opponent`, start a trade with this opponent on any character square."""

    notation = "trade {opponent}"

    opponent: Player


class Neuralyze(Dealing):
    """The base class of the two ways to use a neuralyzer on an opponent."""

    aim: ClassVar[Aim]

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require("neuralyzer" in city.equipment[player], "You have no neuralyzer.")
        opponent = self.target(city, player)
        possible = self.is_possible(city, player, opponent)
        if self.aim == "steal":
            require(possible, "{opponent} has no equipment to steal.", opponent=opponent)
        else:
            require(possible, "{opponent} has no piece to lose.", opponent=opponent)

    @classmethod
    def is_possible(cls, city: City, player: str, opponent: str) -> bool:
        loot = city.equipment[opponent] if cls.aim == "steal" else city.agents[opponent].pieces
        return bool(loot) and "neuralyzer" in city.equipment[player]

    def carry_out(self, turn: Turn[City]) -> None:
        opponent = self.target(turn.state, turn.player)
        turn.emit(card_events.Neuralyzed(turn.player, opponent, self.aim))
        if turn.state.might_hold(opponent, "glasses"):
            turn.emit(board_events.Asked(opponent, "block"))
        else:
            let_neuralyzer_work(turn)

    def describe(self, city: City, player: str) -> str:
        opponent = self.target(city, player)
        if self.aim == "steal":
            return gettext(
                "Spend a neuralyzer to steal one of {opponent}'s equipment cards", opponent=opponent
            )
        return gettext("Spend a neuralyzer to erase one of {opponent}'s pieces", opponent=opponent)

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:neuralyzer", f"player:{self.target(city, player)}"]


class Steal(Neuralyze):
    """On the square of an opponent's character, spend a neuralyzer to steal an equipment card."""

    notation = "neuralyze steal"
    aim = "steal"


class StealFrom(Steal):
    """With the option `any_opponent`, steal from this opponent on any character square."""

    notation = "neuralyze steal {opponent}"

    opponent: Player


class Erase(Neuralyze):
    """On the square of an opponent's character, spend a neuralyzer to make them lose a piece."""

    notation = "neuralyze erase"
    aim = "erase"


class EraseFrom(Erase):
    """With the option `any_opponent`, make this opponent lose a piece, on any character square."""

    notation = "neuralyze erase {opponent}"

    opponent: Player


_FORMS = ((Trade, TradeWith), (Steal, StealFrom), (Erase, EraseFrom))


class Block(Move[City]):
    """Spend your glasses to cancel a neuralyzer that an opponent is using on you."""

    notation = "block"

    def check(self, city: City, player: str) -> None:
        rule = gettext_noop("You can block only when a neuralyzer is pointed at you.")
        require_step(city, "block", rule)
        require("glasses" in city.equipment[player], "You have no glasses.")

    def play(self, turn: Turn[City]) -> None:
        turn.emit(card_events.Blocked(turn.player))
        flow.end_turn(turn)

    def label(self, city: City, player: str) -> str:
        if city.aim == "steal":
            return gettext("Spend glasses to keep your cards")
        return gettext("Spend glasses to keep your piece")

    def parts(self, city: City, player: str) -> list[str]:
        return [f"card:{player}:glasses"]
