"""What decks, hands, piles and dice have in common."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from ludocore.engine.clues import NO_CLUES, Clues
from ludocore.engine.secrecy import Audience


class Component:
    """A mutable part of a state that declares who sees it, and remembers who has seen what."""

    __slots__ = ()

    def _view(self, players: Iterable[str], viewer: str | None) -> object:
        """Return what a view shows of this component, as JSON data."""
        raise NotImplementedError


C_co = TypeVar("C_co", bound=Component, covariant=True)


class Holding(NamedTuple, Generic[C_co]):
    """One player's part of a `Hands` or a `Dice`, as their method `of` returns it."""

    component: C_co
    holder: str


class Moving(NamedTuple):
    """A card on its way from one place to another, with what is known about it."""

    card: str
    seen_by: Audience
    clues: Clues = NO_CLUES
