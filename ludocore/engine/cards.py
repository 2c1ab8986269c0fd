"""Decks and hands. Put in a view, they show each player only what that player may know."""

from collections.abc import Iterable, Sequence
from typing import Any


class Deck:
    """A face-down pile. It has no order, but for the cards that were put under it."""

    __slots__ = ("_shuffled", "_under")

    def __init__(self, cards: Iterable[str] = ()) -> None:
        self._shuffled = sorted(cards)
        self._under: list[str] = []

    def next_cards(self) -> Sequence[str]:
        """The cards of which the top one could be any."""
        return tuple(self._shuffled or self._under[:1])

    def remove(self, card: str) -> None:
        (self._shuffled if card in self._shuffled else self._under).remove(card)

    def put_under(self, card: str) -> None:
        self._under.append(card)

    def __len__(self) -> int:
        return len(self._shuffled) + len(self._under)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        return (self._shuffled, self._under) == (other._shuffled, other._under)

    def __deepcopy__(self, memo: Any) -> "Deck":
        twin = Deck()
        twin._shuffled, twin._under = self._shuffled.copy(), self._under.copy()
        return twin

    def __repr__(self) -> str:
        return f"<Deck of {self._shuffled} over {self._under}>"


class Hands:
    """Every player's cards, sorted, so that their order tells nothing."""

    __slots__ = ("_cards",)

    def __init__(self) -> None:
        self._cards: dict[str, tuple[str, ...]] = {}

    def __getitem__(self, player: str) -> tuple[str, ...]:
        return self._cards.get(player, ())

    def give(self, player: str, *cards: str) -> None:
        self._cards[player] = tuple(sorted(self[player] + cards))

    def take(self, player: str, *cards: str) -> None:
        hand = list(self[player])
        for card in cards:
            hand.remove(card)
        self._cards[player] = tuple(hand)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hands):
            return NotImplemented
        return all(self[player] == other[player] for player in self._cards | other._cards)

    def __deepcopy__(self, memo: Any) -> "Hands":
        twin = Hands()
        twin._cards = self._cards.copy()
        return twin

    def __repr__(self) -> str:
        return f"<Hands {self._cards}>"
