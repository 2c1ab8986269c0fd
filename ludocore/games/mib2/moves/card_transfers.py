"""The moves that finish a trade or a theft. With closed hands, only two players see the cards."""

from typing import Self

from ludocore.engine import Audience, IllegalMove, Move, Secret, Turn, gettext, gettext_noop
from ludocore.games.mib2 import flow
from ludocore.games.mib2.events import card_events
from ludocore.games.mib2.moves.actions import CardName, require_held
from ludocore.games.mib2.names import Names
from ludocore.games.mib2.questions import require_step
from ludocore.games.mib2.state import City


class CardTransfer(Move[City]):
    """The base class of the moves that pass equipment between the player and an opponent."""

    def cards(self) -> tuple[str | None, str | None]:
        """Return the card that is given and the card that is taken. Either may be None."""
        raise NotImplementedError

    def check(self, city: City, player: str) -> None:
        given, taken = self.cards()
        if given:
            require_step(city, "give", gettext_noop('You give a card only after "trade".'))
            require_held(city, player, given)
        else:
            rule = gettext_noop('You take a card for nothing only after "neuralyze steal".')
            require_step(city, "take", rule)
        if taken and taken not in city.equipment[city.opponent]:
            name = Names(city.edition).card(taken)
            raise IllegalMove(
                gettext('{opponent} does not hold "{card}".', opponent=city.opponent, card=name)
            )

    def play(self, turn: Turn[City]) -> None:
        seen_by = self.seen_by(turn.state, turn.player)
        for event, card in zip((card_events.Gave, card_events.Took), self.cards(), strict=True):
            if card:
                turn.emit(event(turn.player, turn.state.opponent, card), seen_by=seen_by)
        flow.end_turn(turn)

    def seen_by(self, city: City, player: str) -> Audience:
        return city.audience(player, city.opponent)

    def label(self, city: City, player: str) -> str:
        given, taken = (card and Names(city.edition).card(card) for card in self.cards())
        facts = {"given": given, "taken": taken, "opponent": city.opponent}
        if not given:
            return gettext("Take {taken} from {opponent}", **facts)
        if not taken:
            return gettext("Give {given} to {opponent}, and take nothing", **facts)
        return gettext("Give {given} to {opponent}, and take {taken} in return", **facts)

    def parts(self, city: City, player: str) -> list[str]:
        held = zip((player, city.opponent), self.cards(), strict=True)
        return [f"card:{holder}:{card}" for holder, card in held if card]


def _distinct(city: City, player: str) -> list[str]:
    return list(dict.fromkeys(city.equipment[player]))


class Give(CardTransfer):
    """After `trade`, give the opponent an equipment card and take nothing in return."""

    notation = "give {card}"

    card: Secret[CardName]

    def cards(self) -> tuple[str, None]:
        return self.card, None

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls(card) for card in _distinct(city, player)] if city.step == "give" else []


class GiveAndTake(CardTransfer):
    """After `trade`, give the opponent an equipment card and take one of theirs in return."""

    notation = "give {card} take {other}"

    card: Secret[CardName]
    other: Secret[CardName]

    def cards(self) -> tuple[str, str]:
        return self.card, self.other

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        theirs = _distinct(city, city.opponent) if city.step == "give" else []
        return [cls(card, other) for card in _distinct(city, player) for other in theirs]


class Take(CardTransfer):
    """After `neuralyze steal`, take one of the opponent's equipment cards."""

    notation = "take {card}"

    card: Secret[CardName]

    def cards(self) -> tuple[None, str]:
        return None, self.card

    @classmethod
    def legal(cls, city: City, player: str) -> list[Self]:
        return [cls(card) for card in _distinct(city, city.opponent)] if city.step == "take" else []
