"""The `expert` bot's evaluation, which counts what a player knows rather than what they hold.

A card in a hand goes to whoever asks for it. So a mission is as good as complete once the player
knows where its cards are, and a mission with a lost card keeps the player from all the others.
"""

from math import prod
from typing import NamedTuple

from ludocore.games.totally_spies.ai.knowledge import Whereabouts, whereabouts
from ludocore.games.totally_spies.state import Table


class Weights(NamedTuple):
    """The weights of the evaluation. They are estimates, and have not been tuned."""

    # How much each place that must be tried in vain lowers the worth of a mission.
    delay: float = 0.3
    # How much the worth of all missions is lowered if the others move first.
    waiting: float = 0.5
    # The share that a player can expect of the missions after the present one.
    later_missions: float = 0.4
    # The points that it is worth to be free to choose another mission.
    freedom: float = 6.0


TUNED = Weights()

_NOT_YET_SCORED = 0.95


def outlook(table: Table, player: str, weights: Weights = TUNED) -> float:
    """Return the player's lead in points, plus the points that they are likely to gain soon."""
    lead = table.scores[player] - max(s for name, s in table.scores.items() if name != player)
    if table.result is not None or player in table.finished:
        return lead
    promise = promises(table, player, weights)
    best = promise[table.chosen[player]] if player in table.chosen else max(promise.values())
    return lead + best * (_NOT_YET_SCORED if table.to_move == player else 1 / (1 + weights.waiting))


def promises(table: Table, player: str, weights: Weights = TUNED) -> dict[int, float]:
    """Return, for each mission, the points that the player can hope for after choosing it."""
    cards, faces, prospects = whereabouts(table, player), table.edition.cards, {}
    for mission, wanted in table.missions.items():
        ease = prod([_ease(cards[card], weights) for card in wanted if card in cards])
        prospects[mission] = ease, sum([faces[card].points for card in wanted])
    everything = sum([ease * points for ease, points in prospects.values()])
    return {
        mission: ease
        * (points + weights.freedom + weights.later_missions * (everything - ease * points))
        for mission, (ease, points) in prospects.items()
    }


def _ease(card: Whereabouts, weights: Weights) -> float:
    """Return 1 for a card that the player can simply fetch, and less the longer the search."""
    if card.is_known:
        return 1
    in_vain = (len(card.slots) + len(card.holders) - 1) / 2 + bool(card.holders) / 2
    return card.chance + (1 - card.chance) / (1 + weights.delay * in_vain * 2)
