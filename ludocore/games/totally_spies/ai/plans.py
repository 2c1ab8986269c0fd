"""The questions that are worth asking, for the `expert` bot."""

from ludocore.engine import Move
from ludocore.games.totally_spies.ai.knowledge import Whereabouts, whereabouts
from ludocore.games.totally_spies.ai.outlook import promises
from ludocore.games.totally_spies.moves import Ask, Choose, Pass, Peek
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
    # If only the barred opponent can have those cards, another question must come first.
    if not (askable := [card for card in wanted if _may_be_fetched(table, cards[card])]):
        return _question_in_between(table, player, cards)
    card = min(askable, key=lambda c: (cards[c].is_known, -cards[c].chance, len(cards[c].slots)))
    return [[_question(table, player, card, cards[card])]]


def _may_be_fetched(table: Table, card: Whereabouts) -> bool:
    return bool(card.slots) or card.holders != [table.barred]


def _question_in_between(
    table: Table, player: str, cards: dict[str, Whereabouts]
) -> list[list[Move[Table]]]:
    """Ask for the card that is most likely to keep the turn, or pass if there is none."""
    others = [card for card in cards if _may_be_fetched(table, cards[card])]
    if not others:
        return [[Pass()]]
    card = max(others, key=lambda c: (cards[c].is_known, cards[c].chance))
    return [[_question(table, player, card, cards[card])]]


def _question(table: Table, player: str, card: str, places: Whereabouts) -> Ask:
    holders = [holder for holder in places.holders if holder != table.barred]
    return Ask((holders or table.may_be_asked_by(player))[0], card)


def _onlookers(table: Table, slot: int) -> int:
    """Count the players who have looked at a slot. The more there are, the better a slot it is.

    They left its card there, so it is not one that they need. Nor does taking that card shorten
    their search.
    """
    return sum(slot in slots for slots in table.looked.values())
