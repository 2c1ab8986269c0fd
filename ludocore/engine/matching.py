"""Matching what people type or pass, such as a name or a number, against what is allowed."""

import unicodedata
from collections.abc import Iterable
from numbers import Integral
from typing import TypeVar

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import LONGEST_QUOTE, as_text, one_of, quoted
from ludocore.engine.translation import gettext, translated_noun

T = TypeVar("T")

_LONGEST_WORD = 500
_PLAIN_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae", "\u2019": "'", "\u2010": "-", "\u2013": "-", '"': None}
)


def fold(text: str) -> str:
    """Normalise text so that letter case and Unicode form do not matter in a comparison.

    The engine compares names and notation in this form.

    Args:
        text: The text to normalise.

    Returns:
        The text, case-folded and in Unicode form NFKC.

    Examples:
        >>> from ludocore.engine import fold
        >>> fold("Straße") == fold("STRASSE")
        True
    """
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def loose(text: str) -> str:
    """Fold text, and drop its accents and quotation marks."""
    letters = unicodedata.normalize("NFD", fold(text).translate(_PLAIN_LETTERS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def find(word: str, choices: Iterable[T]) -> T | None:
    """Return the choice that matches `word` after folding, or `None` if there is no match."""
    if len(word := word.strip()) > _LONGEST_WORD:  # Folding many combining accents is slow.
        return None
    wanted = fold(word).strip()
    return next((choice for choice in choices if fold(str(choice)) == wanted), None)


def near_match(word: object, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` may be a misspelling of, or `None` if there is none."""
    from difflib import get_close_matches

    names = {fold(choice): choice for choice in choices}
    close = get_close_matches(fold(as_text(word)[:LONGEST_QUOTE]), names, n=1, cutoff=0.7)
    return names[close[0]] if close else None


def unknown(noun: str, word: object, choices: Iterable[object]) -> str:
    """Build the message for a word that is not in `choices`, with a near match or the choices."""
    names = {fold(str(choice)): str(choice) for choice in choices}
    facts = {"noun": translated_noun(noun, __name__), "word": quoted(word)}
    if near := near_match(word, names.values()):
        return gettext('No {noun} {word}. Did you mean "{near}"?', near=near, **facts)
    if names:
        return gettext(
            "No {noun} {word}. Choose from {choices}.", choices=one_of(names.values()), **facts
        )
    return gettext("No {noun} {word}.", **facts)


def as_integer(value: object) -> int | None:
    """Convert any integer, such as NumPy's, to `int`. Return `None` for a `bool` or other type."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def whole_number(value: object, name: str, least: int, most: int) -> int:
    """Return an argument as an `int`, or raise `InvalidInput` unless it is one within bounds."""
    number = as_integer(value)
    if number is None or not least <= number <= most:
        given = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
        raise InvalidInput(f"{name} must be from {least} to {most}, not {given}.")
    return number
