"""What everybody knows about a hidden card, short of knowing which card it is.

In a place that keeps its order, each position has its own clues. In a place without an order,
nobody can tell which card is which, so the place keeps a chain: one set of clues for each card,
where each set contains the next. The cards that have been there longest have the most clues.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, TypeAlias


class Clue(NamedTuple):
    """Says that a card is among `cards` if `among` is true, and otherwise that it is not."""

    name: str
    """What players call these cards, such as "red". It is empty for the engine's own deductions."""
    cards: frozenset[str]
    among: bool = False
    copies: int = 0
    """Weakens a negative clue: the cards that have it include at most this many of each name."""


Clues: TypeAlias = frozenset[Clue]
NO_CLUES: Final[Clues] = frozenset()


def allows(clues: Clues, card: str) -> bool:
    """Whether a card with these clues may be `card`."""
    return all(clue.copies or (card in clue.cards) == clue.among for clue in clues)


def after_leaving(chain: Sequence[Clues], cards: Iterable[str]) -> list[Clues]:
    """Return the chain of a place without an order, after these cards were seen to leave it.

    A card may have been any of those whose clues allow it. Dropping the strictest of those clues
    claims nothing false about the cards that stay.
    """
    rest = list(chain)
    for card in cards:
        del rest[next((at for at, clues in enumerate(rest) if allows(clues, card)), -1)]
    return rest


def without_counts(clues: Clues) -> Clues:
    """Return only the clues that are about one card, and not about a number of copies."""
    return frozenset(clue for clue in clues if not clue.copies)


def in_words(clues: Clues) -> list[str]:
    """Return phrases such as "red" and "not 5", leaving out "not blue" for a card that is red."""
    positive = [clue for clue in clues if clue.among]
    negative = {
        f"not {clue.name}"
        for clue in clues
        if clue.name and not clue.among
        if not any(clue.cards.isdisjoint(other.cards) for other in positive)
    }
    return [*sorted({clue.name for clue in positive}), *sorted(negative)]
