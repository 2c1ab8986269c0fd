"""Turning values into text for people: quotations, lists, counts and columns."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ludocore.engine.translation import callers_catalogue

LONGEST_QUOTE = 60
_LONGEST_LIST = 12
_NO_BREAK_SPACES = "\u00a0\u202f"
"""French punctuation needs these, although Python does not count them as printable."""


def printable(text: str) -> str:
    """Escape the control characters in `text`, so that it cannot send commands to a terminal."""
    return text if text.isprintable() else _escaped(text, _NO_BREAK_SPACES)


def _escaped(text: str, kept: str = "") -> str:
    return "".join(
        c if c.isprintable() or c in kept else c.encode("unicode_escape").decode() for c in text
    )


def as_text(value: object) -> str:
    """Return `str(value)`, or a description if it is a number too long for Python to print."""
    try:
        return str(value)
    except ValueError:
        return f"a number of over {sys.get_int_max_str_digits()} digits"


def quoted(value: object) -> str:
    """Shorten, escape and quote a user's input, so that it is safe to repeat in a message."""
    text = as_text(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f'"{text if text.isprintable() else _escaped(text)}"'


def in_order(items: Iterable[Any]) -> list[Any]:
    """Sort the items of a set, because Python's own order for a set differs between processes."""
    items = list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items into a list for use in a sentence. In a translated game, "and" is translated.

    Args:
        items: The items. Each is converted with `str`.
        last: The word to put before the last item.

    Returns:
        The joined items, or `"nothing"` if there are none.

    Examples:
        >>> from ludocore.engine import listed
        >>> listed(["ana", "bo", "cy"])
        'ana, bo and cy'
        >>> listed([1, 2], "or")
        '1 or 2'
    """
    return callers_catalogue().join([str(item) for item in items], last)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Write a number with the singular or the plural of an English noun.

    In a game that is translated, use `ngettext` on the whole sentence instead.

    Args:
        number: How many there are.
        noun: The singular, which is used if `number` is 1.
        plural: The plural. By default it is `noun` with an "s" added.

    Returns:
        The number and the noun, separated by a space.

    Examples:
        >>> from ludocore.engine import counted
        >>> counted(1, "point"), counted(2, "point"), counted(3, "die", "dice")
        ('1 point', '2 points', '3 dice')
    """
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def plain(value: object) -> str:
    """Format part of a view without Python's quotes, as in `ana [1 2], bo [? ?]`."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {plain(part)}" for key, part in value.items()) or "none"
    if isinstance(value, list):
        parts = ["?" if part is None else plain(part) for part in value]
        return f"[{('; ' if any(' ' in part for part in parts) else ' ').join(parts)}]"
    return "none" if value is None else str(value)


def aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    """Format rows as lines of text with aligned columns."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def one_of(choices: Iterable[object]) -> str:
    """Format the distinct choices as "a, b or c", leaving out the middle of a long list."""
    names = list(dict.fromkeys(map(str, choices)))
    if len(names) > _LONGEST_LIST:
        names[3:-1] = ["..."]
    return listed(names, "or")
