"""The questions that are worth asking, for the `expert` bot."""

from ludocore.engine import Move
from ludocore.games.totally_spies.ai.knowledge import whereabouts
from ludocore.games.totally_spies.ai.outlook import promises
from ludocore.games.totally_spies.moves import Ask, Choose, Peek
from ludocore.games.totally_spies.state import Table


def questions(table: Table, player: str) -> list[list[Move[Table]]] | None:
    """Return the next step towards a mission.

    There is only one, because a search among several is misled by the luck of its samples. The
    cards whose place is known come last, because an opponent could take them back.
    """
    if player not in table.chosen:
        promise = promises(table, player)
        return [[Choose(max(promise, key=promise.__getitem__))]]
    cards = whereabouts(table, player)
    if table.step == "peek" and table.asked_for:
        unseen = [slot for slot in table.slots if slot not in table.looked.get(player, ())]
        slots = cards[table.asked_for].slots or unseen or [*table.slots]
        return [[Peek(max(slots, key=lambda slot: _onlookers(table, slot)))]]
    wanted = [card for card in table.missions[table.chosen[player]] if card in cards]
    if not wanted:
        return None
    card = min(wanted, key=lambda c: (cards[c].is_known, -cards[c].chance, len(cards[c].slots)))
    others = cards[card].holders or [other for other in table.playing() if other != player]
    return [[Ask(others[0], card)]]


def _onlookers(table: Table, slot: int) -> int:
    """Count the players who have looked at a slot. The more there are, the better a slot it is.

    They left its card there, so it is not one that they need. Nor does taking that card shorten
    their search.
    """
    return sum(slot in slots for slots in table.looked.values())
