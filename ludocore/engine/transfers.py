"""Moving cards from one place to another, together with what each player knows about them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ludocore.engine.card_backs import cards_in, mix_backs
from ludocore.engine.clues import Clue, without_counts
from ludocore.engine.components import Moving
from ludocore.engine.decks import Deck
from ludocore.engine.hands import Hands
from ludocore.engine.piles import NO_HOLDER, Pile
from ludocore.engine.secrecy import EVERYONE, Audience
from ludocore.engine.state import State


class Hand(NamedTuple):
    """A player's hand or a pile. Both keep their cards in a `Hands`."""

    hands: Hands
    holder: str


def place_in(component: Deck | Hands | Pile, holder: str | None) -> Deck | Hand:
    """Return the place that a component and a holder name."""
    if isinstance(component, Pile):
        return Hand(component._hands, NO_HOLDER)
    return component if isinstance(component, Deck) else Hand(component, holder or NO_HOLDER)


def lift(
    state: State,
    source: Deck | Hand,
    cards: Sequence[str],
    positions: Sequence[int],
    seen_by: Audience,
) -> list[Moving]:
    """Take cards from a place in the sight of `seen_by`. An ordered place needs `positions`."""
    if isinstance(source, Deck):
        return source._lift(cards, seen_by)
    hands, holder = source
    if hands.ordered:
        return hands._lift_at(holder, positions, seen_by)
    some_leave_unseen = seen_by is not EVERYONE and len(cards) < len(hands[holder])
    if some_leave_unseen and (public := hands.known(holder, None)):
        _lose_sight_of(public, source, state)
    return hands._lift(holder, cards, seen_by)


def lay(source: Deck | Hand, target: Hand, moving: Sequence[Moving]) -> None:
    """Put cards that were lifted from `source` into a hand or on a pile."""
    hands, holder = target
    if hands.ordered and len(moving) > 1 and isinstance(source, Hand) and not source.hands.ordered:
        # The source had no order, so only what is known of all the cards is known of a position.
        common = moving[0]._replace(clues=moving[-1].clues)
        if any(each.seen_by != common.seen_by for each in moving):
            common = common._replace(seen_by=_seeing_all(moving))
        moving = [common._replace(card=each.card) for each in moving]
    hands._lay(holder, moving)


def shuffle_in(state: State, deck: Deck, moving: Sequence[Moving]) -> None:
    """Shuffle cards that were lifted into a deck."""
    cards = [each.card for each in moving]
    deck._shuffle_in(cards)
    if not deck._kinds.issuperset(cards):
        mix_backs(state, deck, cards)
    if public := [each.card for each in moving if each.seen_by is EVERYONE]:
        _lose_sight_of(public, deck, state)


def _seeing_all(moving: Sequence[Moving]) -> Audience:
    audiences = [set(each.seen_by) for each in moving if each.seen_by is not EVERYONE]
    return sorted(set.intersection(*audiences))


def _lose_sight_of(cards: Sequence[str], place: Deck | Hand, state: State) -> None:
    """Record that these cards, which everybody knows to be in `place`, are nowhere else now.

    That stays true of the other hidden cards after the cards of `place` have moved on unseen.
    """
    decks: list[Deck] = []
    closed: list[Hand] = []
    copies: Counter[str] = Counter()
    for part in cards_in(state):
        if isinstance(part, Deck):
            decks.append(part)
            copies.update([*part._shuffled, *(card for card, _ in part._under)])
        elif not part.face_up:
            for holder, hand in part._cards.items():
                closed.append(Hand(part, holder))
                copies.update(hand)
    copies.subtract(cards)
    by_count = defaultdict(set)
    for card in cards:
        by_count[copies[card]].add(card)
    clues = {Clue("", frozenset(names), copies=count) for count, names in by_count.items()}
    for deck in decks:
        if deck is not place:
            deck._clues |= clues
    for hands, holder in closed:
        if isinstance(place, Hand) and hands is place.hands and holder == place.holder:
            # `redealing` needs each count to cover all the cards that an older count covers.
            hands._set_clues(holder, [*map(without_counts, hands._clues_of(holder))])
        else:
            hands._add_clues(holder, clues)
