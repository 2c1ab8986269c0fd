"""The events with which the engine records what happens to decks, hands, piles and dice."""

from typing import Annotated

from ludocore.engine.addresses import Address
from ludocore.engine.decks import Deck
from ludocore.engine.dice import Dice
from ludocore.engine.events import Event
from ludocore.engine.naming import Named
from ludocore.engine.phrases import listed
from ludocore.engine.piles import Pile
from ludocore.engine.secrecy import EVERYONE, Audience, Secret
from ludocore.engine.state import State
from ludocore.engine.transfers import Hand, lay, lift, place_in, shuffle_in
from ludocore.engine.translation import gettext, ngettext


class _ComponentEvent(Event[State], omit_defaults=True, forbid_unknown_fields=True):
    @property
    def _audience(self) -> Audience:
        return self.private.to if self.private else EVERYONE


class CardsMoved(_ComponentEvent, tag="ludocore.cards_moved"):
    """The event of `Turn.deal_cards` and `Turn.move_cards`."""

    source: Address
    target: Address
    count: int
    cards: Secret[Annotated[tuple[str, ...], Named("card")]]
    positions: tuple[int, ...] = ()
    """Where the cards were, counting from 0, if the source keeps its order."""
    shuffled: bool = False
    """Whether the cards are shuffled into a deck. Otherwise they go under it."""
    revealing: bool = False

    @property
    def reveals(self) -> bool:
        """Whether somebody sees a card, or its position, who could not see it before."""
        return self.revealing

    def apply(self, state: State) -> None:
        """Move the cards, and what is known about them."""
        giver, receiver = self.source.component(state), self.target.component(state)
        source, target = place_in(giver, self.source.holder), place_in(receiver, self.target.holder)
        moving = lift(state, source, self.cards, self.positions, self._audience)
        if isinstance(giver, Pile):
            giver._note_departure(self.target.holder)
        if isinstance(receiver, Pile):
            receiver._note_arrival(self.cards, self.source.holder)
        if not isinstance(target, Deck):
            lay(source, target, moving)
        elif self.shuffled:
            shuffle_in(state, target, moving)
        else:
            # Somebody who knew only some cards of an unordered place cannot know their depths.
            for each in moving:
                in_order = self.positions or isinstance(source, Deck)
                target.put_under(each.card, seen_by=each.seen_by if in_order else self._audience)

    def __str__(self) -> str:
        places, count = {"source": self.source, "target": self.target}, self.count
        if self.hidden and self.shuffled:
            return ngettext(
                "From {source}, {n} card is shuffled into {target}.",
                "From {source}, {n} cards are shuffled into {target}.",
                count,
                **places,
            )
        if self.hidden:
            return ngettext(
                "From {source}, {n} card goes to {target}.",
                "From {source}, {n} cards go to {target}.",
                count,
                **places,
            )
        facts = {"cards": listed(self.cards), **places}
        if self.shuffled:
            return ngettext(
                "From {source}, {cards} is shuffled into {target}.",
                "From {source}, {cards} are shuffled into {target}.",
                count,
                **facts,
            )
        return ngettext(
            "From {source}, {cards} goes to {target}.",
            "From {source}, {cards} go to {target}.",
            count,
            **facts,
        )


class Revealed(_ComponentEvent, tag="ludocore.revealed"):
    """The event of `Turn.reveal`."""

    reveals = True

    place: Address
    values: Secret[Annotated[tuple[str | int, ...], Named("card")]]
    positions: tuple[int, ...] = ()

    def apply(self, state: State) -> None:
        """Record who has seen the cards or the dice."""
        if isinstance(dice := self.place.component(state), Dice):
            dice.show(self.place.holder or "", to=self._audience)
            return
        hands, holder = _hand_at(self.place, state)
        if hands.ordered:
            hands._show_at(holder, self.positions, self._audience)
        else:
            hands.show(holder, *map(str, self.values), to=self._audience)
        hands._revealed |= {holder}

    def __str__(self) -> str:
        if self.hidden:
            return gettext("Something in {place} is shown in private.", place=self.place)
        place = self.place.phrase("dice" if isinstance(self.values[0], int) else "cards")
        return gettext(
            "A look at {place} reveals {values}.", place=place, values=listed(self.values)
        )


class RuledOut(_ComponentEvent, tag="ludocore.ruled_out"):
    """The event of `Turn.rule_out`."""

    says = "There are no {name} in {place}."

    place: Address
    cards: tuple[str, ...]
    name: str

    def apply(self, state: State) -> None:
        """Record the deduction."""
        hands, holder = _hand_at(self.place, state)
        hands.rule_out(holder, self.cards, self.name)


class Hinted(_ComponentEvent, tag="ludocore.hinted"):
    """The event of `Turn.hint`."""

    reveals = True

    place: Address
    cards: tuple[str, ...]
    name: str
    positions: tuple[int, ...]

    def apply(self, state: State) -> None:
        """Record the hint on each card of the place."""
        hands, holder = _hand_at(self.place, state)
        hands.hint(holder, self.cards, self.name)

    def __str__(self) -> str:
        facts = {"place": self.place, "hint": self.name}
        if not self.positions:
            return gettext('In {place}, the hint "{hint}" fits no card.', **facts)
        return ngettext(
            'In {place}, the hint "{hint}" fits only card {numbers}.',
            'In {place}, the hint "{hint}" fits only cards {numbers}.',
            len(self.positions),
            numbers=listed(at + 1 for at in self.positions),
            **facts,
        )


class DiceSet(_ComponentEvent, tag="ludocore.dice_set"):
    """The event of `Turn.roll_dice` and `Turn.set_dice`."""

    place: Address
    count: int
    values: Secret[tuple[str | int, ...]]

    def apply(self, state: State) -> None:
        """Replace the values."""
        self.place.component(state).set(self.place.holder, *self.values)

    def __str__(self) -> str:
        if not self.count:
            holder, dice = self.place.holder, self.place.name("dice")
            return gettext("{player} has no {dice} left.", player=holder, dice=dice)
        place, count = self.place.phrase("dice"), self.count
        if self.hidden:
            return ngettext(
                "The value of {place} is secret.",
                "The values of {place} are secret.",
                count,
                place=place,
            )
        return ngettext(
            "The value of {place} is {values}.",
            "The values of {place} are {values}.",
            count,
            place=place,
            values=listed(self.values),
        )


COMPONENT_EVENTS = (CardsMoved, Revealed, RuledOut, Hinted, DiceSet)


def _hand_at(address: Address, state: State) -> Hand:
    hand = place_in(address.component(state), address.holder)
    assert isinstance(hand, Hand)
    return hand
