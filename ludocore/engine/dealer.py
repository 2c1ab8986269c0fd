"""The methods of `Turn` that handle components. They work out who sees what."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from typing import Any, TypeAlias, TypeVar

from ludocore.engine.addresses import Address, address_of
from ludocore.engine.clues import allows
from ludocore.engine.component_events import CardsMoved, DiceSet, Hinted, Revealed, RuledOut
from ludocore.engine.components import Holding
from ludocore.engine.decks import Deck
from ludocore.engine.dice import Dice
from ludocore.engine.errors import BrokenGame
from ludocore.engine.hands import Hands, positions_of
from ludocore.engine.phrases import counted, listed, quoted
from ludocore.engine.piles import Pile
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, together
from ludocore.engine.transfers import Hand, place_in

V = TypeVar("V", int, str)

Place: TypeAlias = Deck | Pile | Holding[Hands]
Cards: TypeAlias = str | Iterable[str]

_WHOSE_DICE = "Say whose dice they are, by passing `dice.of(player)`."


class Dealer:
    """The base class of `Turn`. A place is a `Deck`, a `Pile` or `hands.of(player)`."""

    __slots__ = ()

    state: Any
    emit: Callable[..., None]
    roll: Callable[..., int]
    draw: Callable[..., Any]

    def deal_cards(
        self, source: Place, target: Place, count: int = 1, *, purpose: str = "card"
    ) -> tuple[str, ...]:
        """Move cards that nobody chooses, one after the other.

        From a place that keeps its order, this takes the top or last card. From a deck or any other
        place, chance draws each card. Whoever sees the source or the target sees the cards.

        Args:
            source: A `Deck`, a `Pile` or `hands.of(player)`.
            target: Another such place.
            count: How many cards to deal.
            purpose: What the log and the prompts call a card that chance draws.

        Returns:
            The cards, in the order in which they were dealt.

        Raises:
            OutcomeNeeded: Chance is manual, and a card was not supplied.
            BrokenGame: The source has fewer than `count` cards, or a place is not in the state.
        """
        route = _Route(source, target, self.state)
        held = _cards_in(route.source)
        if not 0 <= count <= len(held):
            raise BrokenGame(
                f"The game deals {counted(count, 'card')} from {route.start}, where there "
                f"{'is' if len(held) == 1 else 'are'} {len(held)}."
            )
        if _is_ordered(route.source):
            positions = tuple(range(len(held) - 1, len(held) - 1 - count, -1))
            return self._move(route, tuple(held[at] for at in positions), positions, route.exposes)
        rest, cards = deepcopy(source) if isinstance(source, Deck) else list(held), []
        for _ in range(count):
            cards.append(self.draw(purpose, rest, seen_by=route.seen_by))
            rest.remove(cards[-1])
        return self._move(route, tuple(cards), (), revealing=False)

    def move_cards(
        self,
        source: Place,
        target: Place,
        cards: Cards | None = None,
        *,
        at: int | None = None,
        under: bool = False,
    ) -> tuple[str, ...]:
        """Move chosen cards, or all the cards, from one place to another.

        Whoever sees the source or the target sees the cards, and remembers them. Cards that go to a
        `Deck` are shuffled into it, so `turn.move_cards(discards, deck)` is a reshuffle.

        To pass every hand on at once, move each whole hand to a second `Hands`, and from there to
        its receiver. Cards that are mixed with the receiver's own can no longer be followed.

        Args:
            source: A `Deck`, a `Pile` or `hands.of(player)`.
            target: Another such place.
            cards: The name of a card, or several names. The default is every card in the source.
            at: Instead of `cards`, the index of one card in a source that keeps its order.
            under: Whether the cards go under the target, which must be a deck.

        Returns:
            The cards that were moved. If there are none, no event is emitted.

        Raises:
            BrokenGame: A card is not in the source, a place is not in the state, a hand's holder is
                not a player, or `at` or `under` does not suit the place.
        """
        route = _Route(source, target, self.state)
        if under and not isinstance(target, Deck):
            raise BrokenGame(f"Cards can go under a `Deck` only, and {route.end} is not one.")
        if isinstance(source, Deck) and cards is None and at is None and _is_ordered(route.target):
            return self.deal_cards(source, target, len(source))  # Chance must decide their order.
        chosen, positions = _choose(route.source, route.start, cards, at)
        shows_positions = (
            bool(positions) and cards is not None and route.seen_at_start is not EVERYONE
        )
        return self._move(route, chosen, positions, route.exposes or shows_positions, under)

    def reveal(
        self,
        place: Pile | Holding[Hands] | Holding[Dice[Any]],
        cards: Cards | None = None,
        *,
        at: int | None = None,
        to: Audience = EVERYONE,
    ) -> None:
        """Show cards or dice where they are. They appear in the views of those who see them.

        Args:
            place: A `Pile`, `hands.of(player)` or `dice.of(player)`.
            cards: The name of a card, or several names. The default is everything in the place.
            at: Instead of `cards`, the index of one card in a place that keeps its order.
            to: Who sees them, besides those who always see the place.

        Raises:
            BrokenGame: A card is not there, the place is a deck, or only some dice are named.
        """
        if isinstance(place, Dice):
            raise BrokenGame(_WHOSE_DICE)
        values: tuple[str | int, ...]
        positions: tuple[int, ...] = ()
        if isinstance(place, Holding) and isinstance(place.component, Dice):
            if cards is not None or at is not None:
                raise BrokenGame("A player's dice are revealed all at once, so name none of them.")
            address, seen_by = self._dice(place)
            values = place.component[place.holder]
        else:
            address, hand = self._hand(place)
            values, positions = _choose(hand, address, cards, at)
            seen_by = _audience(hand, self.state)
        if values:
            self.emit(Revealed(address, values, positions), seen_by=together(seen_by, to))

    def rule_out(self, place: Pile | Holding[Hands], cards: Cards, name: str) -> None:
        """Record a deduction that everybody can make: a place holds none of these cards.

        Bots never guess against a deduction. It applies to the cards that are there now, and not to
        cards that come later. If it was already known, no event is emitted.

        The deduction must follow from what everybody has seen, such as a failure to follow suit.
        `check_game` reports one that gives a secret away.

        Args:
            place: A `Pile` or `hands.of(player)`.
            cards: The name of a card, or several names.
            name: What the log calls these cards, as in "There are no hearts in ana's hand."

        Raises:
            BrokenGame: The place holds one of the cards, or is a deck.
        """
        address, (hands, holder) = self._hand(place)
        names = tuple(sorted(set(_named(cards))))
        if any(allows(clues, card) for clues in set(hands._clues_of(holder)) for card in names):
            self.emit(RuledOut(address, names, name))

    def hint(self, place: Pile | Holding[Hands], cards: Cards, name: str) -> tuple[int, ...]:
        """Tell everybody which cards of an ordered place are among `cards`, and which are not.

        Each card keeps its hints for as long as it is hidden. The default view lists them, and bots
        never guess against them.

        Args:
            place: A `Pile` or `hands.of(player)` that keeps its order.
            cards: The names of all the cards that fit the hint, such as every red card.
            name: What the log and the view call these cards, such as "red".

        Returns:
            The indexes of the cards that fit the hint.

        Raises:
            BrokenGame: The place does not keep its order.
        """
        address, hand = self._hand(place)
        names = tuple(sorted(set(_named(cards))))
        positions = tuple(at for at, card in enumerate(_cards_in(hand)) if card in names)
        self.emit(Hinted(address, names, name, positions))
        return positions

    def roll_dice(
        self, place: Holding[Dice[V]], count: int = 1, *, purpose: str = "die"
    ) -> tuple[V, ...]:
        """Roll a player's dice, in place of any that the player had. Only their owner sees them.

        Args:
            place: `dice.of(player)`.
            count: How many dice the player has from now on.
            purpose: What the log and the prompts call one die.

        Returns:
            The values, in the order in which they were rolled.

        Raises:
            OutcomeNeeded: Chance is manual, and a value was not supplied.
            BrokenGame: The dice are not in the state, or `count` is negative.
        """
        address, seen_by = self._dice(place)
        if count < 0:
            raise BrokenGame(f"The game rolls {count} of {address}.")
        faces = place.component.faces
        values: tuple[Any, ...] = tuple(
            self.roll(len(faces), purpose, seen_by=seen_by)
            if isinstance(faces, range)
            else self.draw(purpose, faces, seen_by=seen_by)
            for _ in range(count)
        )
        self.emit(DiceSet(address, count, values), seen_by=seen_by)
        return values

    def set_dice(self, place: Holding[Dice[V]], *values: V) -> None:
        """Replace a player's dice with chosen values, such as a secret number or a hiding place.

        Only their owner sees them. If they come from a move, mark that field of the move `Secret`.

        Args:
            place: `dice.of(player)`.
            *values: The new values.

        Raises:
            BrokenGame: A value is not one of the faces, or the dice are not in the state.
        """
        address, seen_by = self._dice(place)
        self.emit(DiceSet(address, len(values), values), seen_by=seen_by)

    def _move(
        self,
        route: "_Route",
        cards: tuple[str, ...],
        positions: tuple[int, ...],
        revealing: bool,
        under: bool = False,
    ) -> tuple[str, ...]:
        if cards:
            for card in cards:
                if not isinstance(card, str):
                    raise BrokenGame(
                        f"A card must be a string, but {route.start} holds a value of type "
                        f'{type(card).__name__}. Write a numbered card as "7", not 7.'
                    )
            shuffled = isinstance(route.target, Deck) and not under
            event = CardsMoved(
                route.start, route.end, len(cards), cards, positions, shuffled, revealing
            )
            self.emit(event, seen_by=route.seen_by)
        return cards

    def _hand(self, place: object) -> tuple[Address, Hand]:
        address, hand = _locate(place, self.state)
        if isinstance(hand, Deck):
            raise BrokenGame(
                f"A `Deck` is shuffled, so nothing can be shown or said of a card in {address}. "
                "Deal the cards to a `Pile` first."
            )
        return address, hand

    def _dice(self, place: object) -> tuple[Address, Audience]:
        if not (isinstance(place, Holding) and isinstance(place.component, Dice)):
            raise BrokenGame(_WHOSE_DICE)
        dice, holder = place
        address = address_of(dice, holder, self.state)
        if holder not in self.state.players and holder not in dice._values:
            advice = "To have dice without an owner, call `dice.set(name)` in `new_state`."
            raise _unknown_holder(address, self.state, advice)
        return address, dice._audience(holder, self.state.players)


class _Route:
    """Where cards come from and where they go, and who sees them on the way."""

    __slots__ = ("end", "exposes", "seen_at_start", "seen_by", "source", "start", "target")

    def __init__(self, source: Place, target: Place, state: Any) -> None:
        self.start, self.source = _locate(source, state)
        self.end, self.target = _locate(target, state)
        before = self.seen_at_start = _audience(self.source, state)
        after = self.seen_by = together(before, _audience(self.target, state))
        self.exposes = before is not EVERYONE and (after is EVERYONE or len(after) > len(before))
        """Whether somebody sees the cards who could not see them in the source."""


def _locate(place: object, state: Any) -> tuple[Address, Deck | Hand]:
    component, holder = place if isinstance(place, Holding) else (place, None)
    if not isinstance(component, (Deck, Pile) if holder is None else Hands):
        advice = " Write `hands.of(p)`, not `hands[p]`." if isinstance(component, tuple) else ""
        raise BrokenGame(
            "A place for cards is a `Deck`, a `Pile` or `hands.of(player)`, but the game passes "
            f"a value of type {type(component).__name__}.{advice}"
        )
    address = address_of(component, holder, state)
    if isinstance(component, Hands) and not (holder in state.players or holder in component._cards):
        raise _unknown_holder(address, state, "Keep cards that belong to no player in a `Pile`.")
    return address, place_in(component, holder)


def _unknown_holder(address: Address, state: Any, advice: str) -> BrokenGame:
    return BrokenGame(
        f"The game calls `{address.path[-1]}.of({quoted(address.holder)})`, but the players are "
        f"{listed(state.players)}. {advice}"
    )


def _audience(place: Deck | Hand, state: Any) -> Audience:
    return NOBODY if isinstance(place, Deck) else place.hands._audience(place.holder, state.players)


def _is_ordered(place: Deck | Hand) -> bool:
    return isinstance(place, Hand) and place.hands.ordered


def _cards_in(place: Deck | Hand) -> Sequence[str]:
    if isinstance(place, Deck):
        return [*place._shuffled, *(card for card, _ in place._under)]
    return place.hands[place.holder]


def _named(cards: Cards) -> tuple[str, ...]:
    if isinstance(cards, set | frozenset):
        return tuple(sorted(cards))
    if not isinstance(cards, Iterable):
        raise BrokenGame(
            "Name the cards as strings. For a position, pass `at`. For a number of cards, call "
            "`turn.deal_cards`."
        )
    return (cards,) if isinstance(cards, str) else tuple(cards)


def _choose(
    place: Deck | Hand, address: Address, cards: Cards | None, at: int | None
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return the cards that the arguments mean, and their positions if the place has an order."""
    held, ordered = _cards_in(place), _is_ordered(place)
    if at is not None:
        if cards is not None or not ordered:
            raise BrokenGame("`at` replaces `cards`, and needs a place with `ordered=True`.")
        if not -len(held) <= at < len(held):
            raise BrokenGame(f"There is no card at index {at} in {address}.")
        return (held[at],), (at % len(held),)
    chosen = tuple(held) if cards is None else _named(cards)
    try:
        positions = positions_of(chosen, held)
    except ValueError:
        # A player may read this message, so it does not name the card.
        raise BrokenGame(
            f"The game names a card that is not in {address}. Either it names the wrong place (the "
            "source comes before the target), or the move's `check` lets that card through. In a "
            "round, `check` must use its `player` argument, not `state.to_move`."
        ) from None
    return chosen, tuple(positions) if ordered else ()
