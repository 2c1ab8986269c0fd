"""Turning what a player sees into numbers, for the adapters that train agents."""

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

from ..engine.game import Game, View

HASHED_SIZE = 1024


def view_features(game: Game[Any], view: View) -> Iterable[float]:
    """Return the game's own encoding of a view or, if it has none, a hash of the view."""
    own = game.observe(view)
    return hashed(_leaves("", view)) if own is None else own


def hashed(facts: Iterable[tuple[str, float]]) -> list[float]:
    """Add each named number to the place that its name hashes to. Two names may collide."""
    features = [0.0] * HASHED_SIZE
    for name, value in facts:
        features[crc32(name.encode()) % HASHED_SIZE] += value
    return features


def _leaves(path: str, value: Any) -> Iterator[tuple[str, float]]:
    """Flatten a view into named numbers.

    A string in a list is counted twice: once with its index, which matters on a board, and once
    without, which suits a hand of cards.
    """
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{path}.{key}", part)
            if isinstance(value, list) and isinstance(part, str | None):
                yield from _leaves(path, part)
    elif isinstance(value, int | float):
        yield path, value
    else:
        yield f"{path}={value}", 1
