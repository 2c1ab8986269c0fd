"""Choosing at random among the ways to put cards into slots that not every card fits."""

from collections.abc import Callable, Sequence

_WALKS = 10
_LONGEST_WALK = 12
"""The most steps of one walk, as a multiple of the number of slots."""


def random_matching(
    fitting: Sequence[Sequence[int]], random: Callable[[], float]
) -> list[int] | None:
    """Return a different card for each slot, or `None` if that is impossible.

    There are as many cards as slots, numbered from 0, and `fitting` lists the cards that fit each
    slot. Every possible result is about equally likely.
    """
    size = len(fitting)
    card_in, slot_of = [-1] * size, [-1] * size

    def fill(slot: int, tried: set[int]) -> bool:
        if free := [card for card in fitting[slot] if slot_of[card] < 0]:
            card = free[int(random() * len(free))]
        else:
            for card in fitting[slot]:
                if card not in tried:
                    tried.add(card)
                    if fill(slot_of[card], tried):
                        break
            else:
                return False
        card_in[slot], slot_of[card] = card, slot
        return True

    fussy = [slot for slot in range(size) if len(fitting[slot]) < size]
    if not all(fill(slot, set()) for slot in sorted(fussy, key=lambda slot: len(fitting[slot]))):
        return None
    rest = sorted([card for card in range(size) if slot_of[card] < 0], key=lambda _: random())
    for slot in range(size):
        if card_in[slot] < 0:
            card_in[slot] = card = rest.pop()
            slot_of[card] = slot
    # Filling the slots one by one favours some results, and these walks even that out. A walk lifts
    # one card. The empty slot then takes a random card that fits, which empties another slot, until
    # a slot takes the lifted card. Each walk is exactly as likely as the walk that undoes it.
    for _ in range(_WALKS if len(fussy) > 1 else 0):
        before = card_in.copy(), slot_of.copy()
        empty = int(random() * size)
        lifted = card_in[empty]
        for _ in range(_LONGEST_WALK * size):
            cards = fitting[empty]
            card = card_in[empty] = cards[int(random() * len(cards))]
            slot_of[card], empty = empty, slot_of[card]
            if card == lifted:
                break
        else:
            card_in, slot_of = before
    return card_in
