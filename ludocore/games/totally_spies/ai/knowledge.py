"""Where a player may find each card, judging only by what that player has seen."""

from typing import NamedTuple

from ludocore.games.totally_spies.state import Table


class Whereabouts(NamedTuple):
    """The places where a card may be, and the chance that the first of `holders` has it."""

    holders: list[str]
    slots: list[int]
    chance: float

    @property
    def is_known(self) -> bool:
        return len(self.holders) + len(self.slots) == 1


def whereabouts(table: Table, player: str) -> dict[str, Whereabouts]:
    """Return the whereabouts of each card in play that is not in the player's hand."""
    looked = table.looked.get(player, ())
    seen = {card: slot for slot, card in table.slots.items() if slot in looked}
    unseen = [slot for slot in table.slots if slot not in looked]
    hand, shown = table.hands[player], [*table.may_be_in.values()]
    unknown = {
        other: len(table.hands[other]) - shown.count(frozenset([other]))
        for other in table.playing()
        if other != player
    }
    others = sorted(unknown, key=lambda other: -unknown[other])
    found = {}
    for card, places in table.may_be_in.items():
        if card in seen:
            found[card] = Whereabouts([], [seen[card]], 0)
        elif card not in hand:
            holders = [p for p in others if p in places and (unknown[p] or len(places) == 1)]
            slots = [slot for slot in unseen if slot in places]
            sizes = [unknown[holder] or 1 for holder in holders]
            chance = sizes[0] / (sum(sizes) + len(slots)) if holders else 0
            found[card] = Whereabouts(holders, slots, chance)
    return found
