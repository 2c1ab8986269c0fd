"""Working out which cards look alike when face down, so that `Guess.redeal` may exchange them.

Usually those are the cards that a deck was created with. But a game may replace a deck, for example
to shuffle the discards back in, or split one deck into several. The new deck's cards then show
which cards were in the hands at that moment, which is a secret. In that case we group the cards by
the piles that they were drawn from, as the events record them.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from ludocore.engine.addresses import components_in
from ludocore.engine.components import Component
from ludocore.engine.decks import Deck
from ludocore.engine.events import Event
from ludocore.engine.hands import Hands
from ludocore.engine.outcomes import Drawn, Shuffled
from ludocore.engine.piles import Pile
from ludocore.engine.state import State

Group = frozenset[object]


def cards_in(state: State) -> list[Deck | Hands]:
    """Find each `Deck` and `Hands` in a state. A `Pile` counts as the `Hands` inside it."""
    return cards_among(components_in(state).values())


def cards_among(components: Iterable[Component]) -> list[Deck | Hands]:
    parts = [part._hands if isinstance(part, Pile) else part for part in components]
    return [part for part in parts if isinstance(part, (Deck, Hands))]


def decks_in(state: State) -> list[Deck]:
    return [part for part in components_in(state).values() if isinstance(part, Deck)]


def backs_may_mislead(decks: Sequence[Deck], first_decks: Sequence[Group]) -> bool:
    """Whether the decks differ from the initial ones, or two initial decks partly overlap."""
    if [deck._kinds for deck in decks] != first_decks:
        return True
    return any(a != b and not a.isdisjoint(b) for a, b in combinations(first_decks, 2))


def mixed_piles(events: Iterable[Event[Any]], known: Sequence[Group]) -> list[Group]:
    """Return the groups of cards that were mixed together and then drawn or shuffled in secret.

    `known` holds the groups from before these events. A pile counts only if it contains a card that
    was in no earlier pile, because a later pile may be a hand with cards from several decks.
    """
    piles = list(known)
    seen: set[object] = set().union(*known)
    hidden = seen.copy()
    for event in events:
        if isinstance(event, Drawn | Shuffled):
            cards = (event.choices if isinstance(event, Drawn) else event.value) or ()
            if event.private:
                hidden.update(cards)
            if not seen.issuperset(cards):
                seen.update(cards)
                piles.append(frozenset(cards))
    return [pile for pile in _joined(piles) if not hidden.isdisjoint(pile)]


def give_common_backs(decks: Sequence[Deck], mixed: Sequence[Group]) -> None:
    """Extend each deck's `_kinds` to all the cards that were mixed with any of its cards."""
    for group in _joined([*mixed, *(deck._kinds for deck in decks)]):
        if any(not group.isdisjoint(pile) for pile in mixed):
            for deck in decks:
                if not group.isdisjoint(deck._kinds):
                    deck._kinds = group


def mix_backs(state: State, deck: Deck, cards: Sequence[str]) -> None:
    """Give one back to a deck and to the other decks whose cards have been shuffled into it."""
    parts = cards_in(state)
    decks = [part for part in parts if isinstance(part, Deck)]
    held = [hand for part in parts if isinstance(part, Hands) for hand in part._cards.values()]
    deckless = frozenset(cards).union(*held).difference(*(each._kinds for each in decks))
    sources = [each._kinds for each in decks] + [deckless]
    group = deck._kinds.union(*(kinds for kinds in sources if not kinds.isdisjoint(cards)))
    deck._kinds = group
    give_common_backs(decks, [group])


def _joined(piles: Iterable[Group]) -> list[Group]:
    """Merge the piles that have a card in common."""
    groups: list[Group] = []
    for pile in piles:
        overlapping = [group for group in groups if not group.isdisjoint(pile)]
        groups = [group for group in groups if group not in overlapping]
        groups.append(pile.union(*overlapping))
    return groups
