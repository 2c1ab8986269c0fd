"""Recognising the usual names of playing cards, suits and colours, such as `qs` and `red5`."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

SUITS = ("clubs", "diamonds", "spades", "hearts")
"""The order in which a hand is sorted, so that black and red alternate."""
COLOURS = (
    *("red", "orange", "yellow", "green", "white", "blue"),
    *("purple", "pink", "brown", "grey", "black"),
)
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

_SUIT_WORDS = {
    word: suit
    for suit, signs in zip(SUITS, ("♣♧", "♦♢", "♠♤", "♥♡"), strict=True)
    for word in (suit, suit[:-1], suit[0], *signs)
}
_RANK_WORDS = {rank.lower(): rank for rank in _RANKS} | {"t": "10"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_WORDS |= dict(zip((*_NUMBERS, "jack", "queen", "king", "ace"), _RANKS, strict=True))
_COLOUR_WORDS = {colour: colour for colour in COLOURS} | {"gray": "grey", "violet": "purple"}
_COLOUR_WORDS |= {name[0]: name for name in ("red", "yellow", "green", "white", "blue", "purple")}
_BETWEEN = re.compile(r"[-_ ]of[-_ ]|[-_:. ]")
_LONGEST_NAME = 24


class Face(NamedTuple):
    """What is printed on a card. With no rank, the card shows only its name."""

    name: str
    rank: str = ""
    suit: str = ""
    """One of `SUITS` or `COLOURS`, or nothing."""

    def order(self) -> tuple[int, int, int, str]:
        """Return a key that sorts by suit and then by rank."""
        suit = (*SUITS, *COLOURS, "").index(self.suit)
        if self.rank.isdecimal():
            return suit, 0, int(self.rank), self.name
        return suit, 1, _RANKS.index(self.rank) if self.rank in _RANKS else 99, self.name


Reader = Callable[[str], tuple[str, str] | None]


def suit_or_colour(word: object) -> str | None:
    """Return the suit or the colour that a whole word names. An initial is not enough here."""
    if not isinstance(word, str) or (len(word) < 2 and word.isascii()):
        return None
    return _SUIT_WORDS.get(word.lower()) or _COLOUR_WORDS.get(word.lower())


class Pack:
    """Reads the cards of one game.

    `c3` is the three of clubs in a pack of playing cards, but not among `a1`, `b2` and `c3`. So a
    spelling counts only if it fits at least two thirds of the game's cards.
    """

    def __init__(self, cards: Collection[str], names: Mapping[Any, str]) -> None:
        self._names, self._read = names, _best_reader(frozenset(cards))

    def face(self, card: str) -> Face:
        """Return what to print on a card."""
        rank, suit = (self._read and self._read(card.lower())) or ("", "")
        return Face(str(self._names.get(card) or card.replace("_", " ")), rank, suit)


@lru_cache(64)
def _best_reader(cards: frozenset[str]) -> Reader | None:
    words = [card.lower() for card in cards]
    for read in (_playing_card, _coloured_card, _bare_rank):
        fitting = [face for word in words if (face := read(word))]
        # Cards that all have one initial, such as c1 to c9, are numbered and not suited.
        numbered = len(fitting) > 1 and len({suit for _, suit in fitting}) == 1
        if 3 * len(fitting) >= 2 * len(words) > 0 and (read is _bare_rank or not numbered):
            return read
    return None


def _halves(word: str) -> list[tuple[str, str]]:
    """Return each way to cut a word in two, in both orders."""
    if len(word) > _LONGEST_NAME:
        return []
    if len(parts := _BETWEEN.split(word, 1)) == 2:
        pairs = [(parts[0], parts[1])]
    else:
        pairs = [(word[:at], word[at:]) for at in range(1, len(word))]
    return pairs + [(second, first) for first, second in pairs]


def _playing_card(word: str) -> tuple[str, str] | None:
    for rank, suit in _halves(word):
        if suit in _SUIT_WORDS and (rank in _RANK_WORDS or (rank.isdecimal() and len(rank) < 3)):
            return _RANK_WORDS.get(rank, rank), _SUIT_WORDS[suit]
    return None


def _coloured_card(word: str) -> tuple[str, str] | None:
    for rank, colour in _halves(word):
        is_spelt_out = len(colour) > 1 and _BETWEEN.search(word)
        if colour in _COLOUR_WORDS and rank and (rank.isdecimal() or is_spelt_out):
            return rank.replace("_", " "), _COLOUR_WORDS[colour]
    return None


def _bare_rank(word: str) -> tuple[str, str] | None:
    if word in _RANK_WORDS or (word.isdecimal() and len(word) < 4):
        return _RANK_WORDS.get(word, word), ""
    return None
