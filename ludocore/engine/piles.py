"""The `Pile` class: cards on the table that belong to no player."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, TypeAlias, overload

from ludocore.engine.components import Component
from ludocore.engine.hands import Hands
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience

NO_HOLDER: Final = ""
"""A pile keeps its cards as one hand under this name, which no player can have."""

_Laid: TypeAlias = tuple[tuple[str, str | None], ...]
_MOST_REMEMBERED = 16


class Pile(Component):
    """Cards that lie on the table, such as a discard pile, a trick or a kitty.

    Unlike a `Deck`, a pile is not shuffled, so players remember the cards that they saw go there.
    Read it like a tuple, from the bottom to the top: `pile[-1]` is the top card. A view shows a
    list of the cards, with `None` for each card that is face down.

    Keep a pile in the state, and pass it to `Turn.deal_cards` and `Turn.move_cards`. Call `put` and
    `take` only in an event's `apply`.

    Args:
        cards: The cards that the pile starts with, bottom first. Everybody knows them, even if they
            lie face down. To start with unknown cards, deal them from a `Deck`.
        face_up: Whether everybody sees all the cards. Otherwise nobody sees any.
        ordered: Whether the cards keep their order. Otherwise the pile is sorted by name, and
            dealing from it takes a random card.

    Examples:
        >>> from ludocore.engine import Pile
        >>> discards = Pile(["queen"], face_up=True)
        >>> discards.put("ace")
        >>> discards[-1], len(discards)
        ('ace', 2)
    """

    __slots__ = ("_hands", "_laid", "_taken")

    def __init__(
        self, cards: Iterable[str] = (), *, face_up: bool = False, ordered: bool = True
    ) -> None:
        self._hands = Hands(face_up=face_up, ordered=ordered)
        self.put(*cards, seen_by=EVERYONE)
        self._laid: _Laid = ()
        """The latest cards that were laid face up, each with the player from whom it came."""
        self._taken: tuple[_Laid, str | None] = ((), None)
        """`_laid` as it was when the pile was last emptied, and the player who got the cards."""

    @property
    def face_up(self) -> bool:
        """Whether everybody sees all the cards."""
        return self._hands.face_up

    @property
    def ordered(self) -> bool:
        """Whether the cards keep their order."""
        return self._hands.ordered

    def put(self, *cards: str, seen_by: Audience = NOBODY) -> None:
        """Put cards on top of the pile.

        Args:
            *cards: The names of the cards. The last one ends up on top.
            seen_by: Who sees which cards they are, if the pile is face down.
        """
        self._hands.give(NO_HOLDER, *cards, seen_by=seen_by)

    def take(self, *cards: str, seen_by: Audience = EVERYONE) -> None:
        """Remove cards from the pile.

        Args:
            *cards: The names of the cards. Of several copies, the lowest is taken.
            seen_by: Who sees which cards leave. See `Hands.take`.

        Raises:
            ValueError: A card is not in the pile.
        """
        self._hands.take(NO_HOLDER, *cards, seen_by=seen_by)

    def known(self, viewer: str | None) -> tuple[str, ...]:
        """Return the cards that a viewer knows for certain to be in the pile, sorted.

        Args:
            viewer: The name of a player, or `None` for a spectator.
        """
        return self._hands.known(NO_HOLDER, viewer)

    def _note_arrival(self, cards: Iterable[str], player: str | None) -> None:
        """Remember who laid cards, so that a picture can show a trick. Everybody saw this."""
        if self._hands.face_up:
            self._laid = (*self._laid[-_MOST_REMEMBERED:], *[(card, player) for card in cards])

    def _note_departure(self, player: str | None) -> None:
        if not self:
            self._taken, self._laid = (self._laid, player), ()

    def _view(self, players: Iterable[str], viewer: str | None) -> Sequence[str | None]:
        return self._hands._view([NO_HOLDER], viewer)[NO_HOLDER]

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        """Return a card or a tuple of cards, counting from the bottom."""
        return self._hands[NO_HOLDER][index]

    def __iter__(self) -> Iterator[str]:
        """Iterate over the cards, from the bottom to the top."""
        return iter(self._hands[NO_HOLDER])

    def __len__(self) -> int:
        """Return the number of cards."""
        return len(self._hands[NO_HOLDER])

    def __eq__(self, other: object) -> bool:
        return self._hands == other._hands if isinstance(other, Pile) else NotImplemented

    def __deepcopy__(self, memo: Any) -> "Pile":
        twin = object.__new__(Pile)
        twin._hands = self._hands.__deepcopy__(memo)
        twin._laid, twin._taken = self._laid, self._taken
        return twin

    def __repr__(self) -> str:
        return f"<Pile of {list(self)}>"
