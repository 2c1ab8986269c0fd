"""For bots: how well a player stands, and a guess at what they cannot see."""

from ludocore.engine import Guess, Hands
from ludocore.games.totally_spies.state import Place, Table

# What part of a mission's points to count on, by how many of its cards one holds.
_AS_GOOD_AS_WON = (0.0, 0.1, 0.25, 0.5, 0.9)


def evaluate(table: Table, player: str) -> float:
    """Points count in full; the chosen mission in part, and any other a little."""
    hand, faces = set(table.hands[player]), table.edition.cards
    standing: float = table.scores[player]
    for mission, cards in table.missions.items():
        points = 1 + sum([faces[card].points for card in cards])
        weight = 1.0 if mission == table.chosen.get(player) else 0.1
        standing += weight * points * _AS_GOOD_AS_WON[len(hand.intersection(cards))]
    return standing - max(table.scores[other] for other in table.players if other != player)


def imagine(table: Table, guess: Guess) -> None:
    _imagine_cards(table, guess)
    chosen, table.chosen = table.chosen, {}
    for player in table.players:
        hand = set(table.hands[player])
        if player == guess.viewer:
            mission = chosen.get(player)
        else:
            # A mission held whole would have been shown; one that has left the board is lost.
            possible = [
                mission
                for mission in table.may_have_chosen.get(player, ())
                if mission not in table.missions or not hand.issuperset(table.missions[mission])
            ]
            mission = guess.choice(possible or table.may_have_chosen.get(player) or [None])
        if mission in table.missions:
            table.chosen[player] = mission


def _imagine_cards(table: Table, guess: Guess) -> None:
    may_be_in, viewer = table.may_be_in.copy(), guess.viewer
    if viewer is not None:
        may_be_in |= dict.fromkeys(table.hands[viewer], frozenset([viewer]))
        for slot in table.slots.keys() & table.looked.get(viewer, ()):
            may_be_in[table.slots[slot]] = frozenset([slot])
    places: list[Place] = [player for player in table.players for _ in table.hands[player]]
    places += table.slots
    table.hands = Hands()
    for place, card in zip(places, guess.assign(may_be_in, places), strict=True):
        if isinstance(place, int):
            table.slots[place] = card
        else:
            table.hands.give(place, card)
