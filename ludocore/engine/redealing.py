"""Dealing again the cards that a viewer has not seen, in keeping with all that the viewer knows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from ludocore.engine.clues import NO_CLUES, Clue, Clues, after_leaving, without_counts
from ludocore.engine.decks import Deck
from ludocore.engine.errors import BrokenGame
from ludocore.engine.hands import Hands, without
from ludocore.engine.sampling import random_matching
from ludocore.engine.secrecy import NOBODY

Back: TypeAlias = tuple[bool, ...]
"""For each deck, whether a card belongs to it. See `card_backs`."""
Slot: TypeAlias = tuple[tuple[Back, ...], Clues]
"""Room for one unknown card: the backs that it may have, and its clues."""


@dataclass(slots=True)
class _Hand:
    """A hand or a pile that is not face up, as the viewer knows it."""

    hands: Hands
    holder: str
    known: tuple[str, ...]
    """The cards that the viewer knows. In an ordered hand, they have `UNKNOWN` between them."""
    backs: list[Back]
    """The back of each unknown card."""
    supposed: tuple[str, ...] = ()

    def slots(self) -> list[Slot]:
        clues: Sequence[Clues] = self.hands._clues_of(self.holder)
        if self.hands.ordered:
            clues = [each for each, card in zip(clues, self.known, strict=True) if not card]
        elif self.backs:
            clues = after_leaving(clues, self.known + self.supposed)
            if clues[0] != clues[-1]:
                # Nobody knows which clues go with which back, so let any of these backs do.
                return [(tuple(dict.fromkeys(self.backs)), each) for each in clues]
        return [((back,), each) for back, each in zip(self.backs, clues, strict=False)]

    def counted(self) -> Iterator[tuple[Clue, str]]:
        """Yield each known card that is sure to be among the copies that a clue counts."""
        clues = self.hands._clues_of(self.holder)
        for at, card in enumerate(self.known):
            for clue in clues[at if self.hands.ordered else -1]:
                if clue.copies and card in clue.cards:
                    yield clue, card

    def fill(self, cards: Iterator[str]) -> None:
        if self.hands.ordered:
            hand = [card or next(cards) for card in self.known]
        else:
            hand = sorted([*self.known, *self.supposed, *[next(cards) for _ in self.backs]])
        self.hands._cards[self.holder] = tuple(hand)


class Redeal:
    """The unknown cards of one state, and the places that they may go to."""

    def __init__(
        self,
        decks: Sequence[Deck],
        closed: Sequence[Hands],
        players: Sequence[str],
        viewer: str | None,
    ) -> None:
        self._decks, self._closed, self._viewer = decks, closed, viewer
        self._back_of: dict[str, Back] = {}
        self._unknown: dict[Back, list[str]] = defaultdict(list)
        self._hands = [
            self._look_at(hands, holder)
            for hands in closed
            # A hand such as a kitty belongs to no player.
            for holder in [*players, *sorted(hands._cards.keys() - players)]
            if hands[holder]
        ]
        self._shuffled = [sorted(self._collect(deck._shuffled)) for deck in decks]
        self._under = [
            (deck, depth, self._collect([deck._under[depth][0]])[0])
            for deck in decks
            for depth in unseen_under(deck, viewer)
        ]

    def suppose(self, holder: str, card: str) -> None:
        """Put an unknown card into a player's hand."""
        back = self._back_of.get(card, ())
        room = [h for h in self._hands if h.holder == holder and back in h.backs]
        if not room or card not in self._unknown[back]:
            raise BrokenGame(
                f"{holder} cannot be supposed to hold {card}. Each card in `supposing` "
                "must be one of `guess.unplaced`, and the hand must have an unknown card "
                "from the same deck for it to replace."
            )
        if room[0].hands.ordered:
            raise BrokenGame("`supposing` names no position, so it cannot fill an ordered hand.")
        self._unknown[back].remove(card)
        room[0].backs.remove(back)
        room[0].supposed += (card,)

    def deal(self, random: Callable[[], float]) -> None:
        """Put the unknown cards back at random."""
        has_clues = any(d._clues for d in self._decks) or any(h._clues for h in self._closed)
        cards = iter(self._fitted(random) if has_clues else self._mixed(random))
        # The viewer does not know which cards the others were shown in private, so forget those.
        for hands in self._closed:
            hands._shown = {key: known for key, known in hands._shown.items() if key[1] is None}
        for hand in self._hands:
            hand.fill(cards)
            if not hand.hands._sees(hand.holder, self._viewer):
                hand.hands._shown[hand.holder, self._viewer] = hand.known
        for deck, backs in zip(self._decks, self._shuffled, strict=True):
            deck._shuffled = sorted([next(cards) for _ in backs])
        for deck, depth, _ in self._under:
            deck._under[depth] = (next(cards), NOBODY)

    def _look_at(self, hands: Hands, holder: str) -> _Hand:
        if hands.ordered:
            known = hands._as_known(holder, self._viewer)
            unknown = [card for card, seen in zip(hands[holder], known, strict=True) if not seen]
            return _Hand(hands, holder, known, self._collect(unknown))
        known = hands.known(holder, self._viewer)
        rest = without(hands[holder], known) if known else hands[holder]
        return _Hand(hands, holder, known, sorted(self._collect(rest)))

    def _collect(self, cards: Iterable[str]) -> list[Back]:
        """Add cards to the unknown ones, and return their backs."""
        back_of, backs = self._back_of, []
        for card in cards:
            if (back := back_of.get(card)) is None:
                back = back_of[card] = tuple([card in deck._kinds for deck in self._decks])
            self._unknown[back].append(card)
            backs.append(back)
        return backs

    def _mixed(self, random: Callable[[], float]) -> list[str]:
        """Return a card for each slot, where only the backs matter."""
        mixed = {
            back: sorted(sorted(self._unknown[back]), key=lambda _: random())
            for back in sorted(self._unknown)
        }
        under = [back for _, _, back in self._under]
        places = [*[hand.backs for hand in self._hands], *self._shuffled, under]
        return [mixed[back].pop() for backs in places for back in backs]

    def _fitted(self, random: Callable[[], float]) -> list[str]:
        """Return a card for each slot, such that every clue holds."""
        slots = [slot for hand in self._hands for slot in hand.slots()]
        for deck, backs in zip(self._decks, self._shuffled, strict=True):
            slots += [((back,), deck._clues) for back in backs]
        slots += [((back,), NO_CLUES) for _, _, back in self._under]
        cards = tuple(sorted((card, back) for back, pile in self._unknown.items() for card in pile))
        counted = frozenset(Counter(each for h in self._hands for each in h.counted()).items())
        chosen = random_matching(_fitting(tuple(slots), cards, counted), random)
        if chosen is None:
            # In a position that is itself a guess, a count of copies may be untrue.
            loose = tuple((backs, without_counts(clues)) for backs, clues in slots)
            chosen = random_matching(_fitting(loose, cards, counted), random)
        if chosen is None:
            raise BrokenGame(
                "No deal of the hidden cards fits the hints and deductions. Either `supposing` "
                "contradicts one, or the game's `imagine` has changed the cards."
            )
        return [cards[number][0] for number in chosen]


def unseen_under(deck: Deck, viewer: str | None) -> list[int]:
    """Return the depths of the cards under a deck that the viewer did not see."""
    return [depth for depth, card in enumerate(deck.bottom(viewer)) if card is None]


@lru_cache(maxsize=16)  # A search asks the same question in each of its iterations.
def _fitting(
    slots: tuple[Slot, ...],
    cards: tuple[tuple[str, Back], ...],
    counted: frozenset[tuple[tuple[Clue, str], int]],
) -> list[list[int]]:
    """Return the indexes of the cards that fit each slot. The cards are sorted.

    A clue that allows two copies of a card admits only the first two. That loses no deal, because
    of any two such clues, the newer is on every slot that has the older.
    """
    elsewhere, names = dict(counted), [card for card, _ in cards]

    def fits(number: int, clue: Clue) -> bool:
        card = names[number]
        if clue.among or card not in clue.cards:
            return (card in clue.cards) == clue.among
        return number - names.index(card) < clue.copies - elsewhere.get((clue, card), 0)

    fitting = {
        (backs, clues): [
            number
            for number, (_, back) in enumerate(cards)
            if back in backs and all(fits(number, clue) for clue in clues)
        ]
        for backs, clues in set(slots)
    }
    return [fitting[slot] for slot in slots]
