"""Finding the legal move that a player probably meant, after a refusal."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from ludocore.engine.matching import fold
from ludocore.engine.moves import Move
from ludocore.engine.slots import hundredths

_NEAR_NUMBER = 200
"""How far apart two numbers may be, in hundredths, and still count as one slip of the hand."""


def nearest(text: str, moves: Iterable[Move[Any]]) -> str | None:
    """Return the notation of the move that is most like `text`, or `None` if there are none."""
    typed = fold(text).split()

    def difference(notation: str) -> tuple[bool, int, float]:
        words = fold(notation).split()
        if typed[:1] != words[:1]:  # Count what is shared, so that a short move has no advantage.
            pairs = list(zip(typed, words, strict=False))
            letters = sum(x == y for a, b in pairs for x, y in zip(a, b, strict=False))
            return True, -sum(a == b for a, b in pairs), -letters
        slips = sum(_slips(*pair) for pair in zip_longest(typed, words, fillvalue=""))
        return False, len(words) > 2 and typed[1:2] != words[1:2], slips

    return min(map(str, moves), key=difference, default=None)


def is_near(text: str, notation: str) -> bool:
    """Whether a move is so like `text` that it is worth mentioning in the refusal.

    It must have the same verb, and no word may differ by more than a letter or a small amount. If
    it has several fields, the first must be the same, because that usually names the piece.
    """
    typed, words = fold(text).split(), fold(notation).split()
    same = 2 if len(words) > 2 else 1
    if len(typed) != len(words) or typed[:same] != words[:same]:
        return False
    return all(_slips(*pair) <= 1 for pair in zip(typed, words, strict=True))


def _slips(typed: str, word: str) -> float:
    if typed == word:
        return 0
    if (one := hundredths(typed)) is not None and (other := hundredths(word)) is not None:
        return abs(one - other) / _NEAR_NUMBER
    return sum(a != b for a, b in zip_longest(typed, word))
