"""Determinization: replacing what a player cannot know, so that a bot can search fairly."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from ludocore.engine.addresses import components_in
from ludocore.engine.card_backs import cards_among
from ludocore.engine.decks import Deck
from ludocore.engine.dice import Dice
from ludocore.engine.errors import BrokenGame
from ludocore.engine.hands import Hands, without
from ludocore.engine.redealing import Redeal, unseen_under
from ludocore.engine.secrecy import EVERYONE
from ludocore.engine.state import State

T = TypeVar("T")


class Guess:
    """The viewer and the random choices that `Game.imagine` uses to replace the secrets.

    The engine creates it. Its randomness is separate from the match's, so it gives away no future
    roll or draw. Pass its methods only what `viewer` knows, in an order that does not depend on a
    secret, such as sorted order. Their results then cannot depend on a secret either.

    Attributes:
        viewer: The player whose knowledge must be kept, or `None` for a spectator.

    Examples:
        >>> from ludocore.engine import Game
        >>> class Bluff(Game):
        ...     def imagine(self, cups, guess):
        ...         for player in cups.players:
        ...             if player != guess.viewer:
        ...                 cups.dice[player] = guess.choice(range(1, 7))
    """

    __slots__ = ("_random", "viewer")

    def __init__(self, viewer: str | None, random: Callable[[], float]) -> None:
        self.viewer = viewer
        self._random = random

    def choice(self, choices: Sequence[T]) -> T:
        """Return one item of a sequence, chosen at random.

        Args:
            choices: The items to choose from. There must be at least one.
        """
        return choices[int(self._random() * len(choices))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        """Return a new list with the same items in a random order.

        Args:
            things: The items to shuffle.
        """
        return sorted(things, key=lambda _: self._random())

    def assign(self, may_be_in: Mapping[str, Container[T]], places: Sequence[T]) -> list[str]:
        """Distribute cards at random among places, where each card is allowed only in some places.

        Use it when the viewer has ruled some places out, for example because a player has said that
        they do not hold a card.

        Args:
            may_be_in: Maps each card to the places where it may be.
            places: The places to fill. List a place once for each card that it holds.

        Returns:
            One card for each item of `places`, in the same order.

        Raises:
            BrokenGame: The numbers of cards and places differ, or no arrangement is possible.
        """
        seats, numbered = {}, list(enumerate(places))
        for card in self.shuffled(sorted(may_be_in)):
            allowed = may_be_in[card]
            seats[card] = [number for number, place in numbered if place in allowed]
        seated: dict[int, str] = {}

        def seat(card: str, tried: set[int]) -> bool:
            if free := [number for number in seats[card] if number not in seated]:
                seated[self.choice(free)] = card
                return True
            for number in self.shuffled(seats[card]):
                if number not in tried:
                    tried.add(number)
                    if seat(seated[number], tried):
                        seated[number] = card
                        return True
            return False

        fussiest_first = sorted(seats, key=lambda card: len(seats[card]))
        if len(seats) != len(places) or not all(seat(card, set()) for card in fussiest_first):
            raise BrokenGame(
                "The cards passed to `guess.assign` do not fit the places. It needs one card for "
                "each place, and `may_be_in` must allow at least one arrangement."
            )
        return [seated[number] for number in range(len(places))]

    def unplaced(self, deck: Deck, hands: Hands) -> list[str]:
        """Return the cards in a deck and in the hands whose location the viewer does not know.

        Args:
            deck: A deck in the state.
            hands: The hands that are dealt from that deck.

        Returns:
            The cards, sorted.
        """
        under = [deck._under[depth][0] for depth in unseen_under(deck, self.viewer)]
        cards = [*deck._shuffled, *under]
        for player in hands._cards:
            cards += without(hands[player], hands.known(player, self.viewer))
        return sorted(cards)

    def redeal(self, state: State, supposing: Mapping[str, Iterable[str]] | None = None) -> None:
        """Shuffle and deal again all the cards whose location the viewer does not know.

        This covers every `Deck`, `Hands` and `Pile` in the state, and also rolls the hidden `Dice`
        again. It is what `Game.imagine` does by default. Each place keeps its size, and every hint
        and deduction holds. A card is exchanged only with cards from the same deck, as if the back
        of a card showed which deck it came from.

        A game may split a deck or replace it, for example to shuffle the discards back in. Cards
        that were mixed together still count as one deck. So do two decks that have a card's name in
        common, once a card has been drawn from either in secret. To keep such decks apart, give
        their cards different names.

        Args:
            state: The state that `Game.imagine` received. It is changed in place.
            supposing: Maps players to some of the `unplaced` cards, which are then put in those
                players' hands. Use it when the play so far shows who holds a card.

        Raises:
            BrokenGame: A card in `supposing` is not unplaced, or that player's hand has no unknown
                card from the same deck for it to replace. Ordered hands cannot take such a card.
        """
        components = components_in(state).values()
        for dice in components:
            if isinstance(dice, Dice):
                self._roll_again(dice)
        parts = cards_among(components)
        decks = [part for part in parts if isinstance(part, Deck)]
        closed = [part for part in parts if isinstance(part, Hands) and not part.face_up]
        if not closed and len(decks) < 2 and not any(deck._under for deck in decks):
            return
        redeal = Redeal(decks, closed, state.players, self.viewer)
        for holder, cards in (supposing or {}).items():
            for card in cards:
                redeal.suppose(holder, card)
        redeal.deal(self._random)

    def _roll_again(self, dice: Dice[Any]) -> None:
        for holder, values in sorted(dice._values.items()):
            if not dice.known(holder, self.viewer):
                dice._values[holder] = tuple([self.choice(dice.faces) for _ in values])
            # The viewer does not know who else was shown these dice in private, so forget that.
            if (shown := dice._shown.get(holder, EVERYONE)) is not EVERYONE:
                dice._shown[holder] = [name for name in shown if name == self.viewer]
