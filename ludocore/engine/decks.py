"""The `Deck` class: shuffled cards, from which chance draws."""

from collections.abc import Iterable, Sequence
from typing import Any

from ludocore.engine.clues import NO_CLUES
from ludocore.engine.components import Component, Moving
from ludocore.engine.hands import Hands
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, names_in, together


class Deck(Component):
    """A face-down pile of cards.

    A deck has no order: `Turn.draw` chooses a card at random at the moment when it is drawn. Only
    the cards that were put under the deck have an order, and they come last.

    Keep a deck in the state. Deal from it with `Turn.deal_cards`, and shuffle cards into it with
    `Turn.move_cards`. Call the methods that change it only in an event's `apply`. `len(deck)` is
    the number of cards, and that number is all that a view shows.

    Args:
        cards: The name of each card, as a single word. A name may occur several times.

    Examples:
        >>> from ludocore.engine import Deck, Hands
        >>> deck, hands = Deck(["queen", "king", "ace"]), Hands()
        >>> deck.deal(hands, "ana", "king")
        >>> len(deck), hands["ana"]
        (2, ('king',))
        >>> deck.put_under("jack", seen_by=["bo"])
        >>> deck.bottom("bo"), deck.bottom("ana")
        (['jack'], [None])
    """

    __slots__ = ("_clues", "_kinds", "_shuffled", "_under")

    def __init__(self, cards: Iterable[str] = ()) -> None:
        self._shuffled = sorted(cards)
        self._kinds: frozenset[object] = frozenset(self._shuffled)
        """The cards that look like this deck's cards when face down. See `card_backs`."""
        self._under: list[tuple[str, Audience]] = []
        self._clues = NO_CLUES
        """What everybody knows about each of the shuffled cards."""

    def next_cards(self) -> Sequence[str]:
        """Return all the cards that could be drawn next. To draw one, use `Turn.draw`.

        Returns:
            The shuffled cards, sorted by name. When those have run out, it returns only the topmost
            of the cards that were put under the deck.
        """
        return tuple(self._shuffled or (card for card, _ in self._under[:1]))

    def remove(self, card: str) -> Audience:
        """Take a card out of the deck.

        To burn a card in secret, deal it to a hand that belongs to no player instead. If you only
        remove it, a bot can work out the card from the cards that are left.

        Args:
            card: The name of the card.

        Returns:
            Who saw this card being put under the deck, or `NOBODY` if it was a shuffled card.

        Raises:
            ValueError: The card is not in the deck.
        """
        if card in self._shuffled:
            self._shuffled.remove(card)
            return NOBODY
        return self._under.pop([under for under, _ in self._under].index(card))[1]

    def deal(self, hands: Hands, player: str, *cards: str) -> None:
        """Move cards that have been drawn from this deck into a hand.

        A player who saw one of the cards being put under the deck now knows that it is in that
        hand.

        Args:
            hands: The hands to add the cards to.
            player: Who receives the cards. For a kitty or for burnt cards, use a name that belongs
                to no player, as in `deck.deal(hands, "burnt", card)`.
            *cards: The cards that `Turn.draw` or `Turn.deal` returned.

        Raises:
            ValueError: A card is not in the deck.
        """
        for card in cards:
            hands.give(player, card, seen_by=self.remove(card))

    def put_under(self, card: str, *, seen_by: Audience = NOBODY) -> None:
        """Put a card at the bottom of the deck.

        Such cards are drawn after all the shuffled cards, in the order in which they were put
        under.

        Args:
            card: The name of the card.
            seen_by: Who sees which card it is. This changes no view, but a bot in the seat of such
                a player remembers the card.
        """
        self._under.append((card, seen_by if seen_by is EVERYONE else names_in(seen_by)))

    def bottom(self, viewer: str | None) -> list[str | None]:
        """Return the cards that were put under the deck, as far as a viewer knows them.

        Args:
            viewer: The name of a player, or `None` for a spectator.

        Returns:
            The cards, topmost first, with `None` for each card that the viewer did not see.
        """
        return [card if saw is EVERYONE or viewer in saw else None for card, saw in self._under]

    def _lift(self, cards: Iterable[str], seen_by: Audience) -> list[Moving]:
        """Take cards out in the sight of `seen_by`."""
        moving = []
        for card in cards:
            clues = self._clues if card in self._shuffled else NO_CLUES
            moving.append(Moving(card, together(seen_by, self.remove(card)), clues))
        return moving

    def _shuffle_in(self, cards: Iterable[str]) -> None:
        self._shuffled = sorted([*self._shuffled, *cards])
        self._clues = NO_CLUES

    def _view(self, players: Iterable[str], viewer: str | None) -> int:
        return len(self)

    def __len__(self) -> int:
        """Return the number of cards, including those that were put under the deck."""
        return len(self._shuffled) + len(self._under)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        return (self._shuffled, self._under) == (other._shuffled, other._under)

    def __deepcopy__(self, memo: Any) -> "Deck":
        twin = object.__new__(Deck)
        twin._shuffled, twin._under = self._shuffled.copy(), self._under.copy()
        twin._kinds, twin._clues = self._kinds, self._clues
        return twin

    def __repr__(self) -> str:
        return f"<Deck of {self._shuffled} over {[card for card, _ in self._under]}>"
