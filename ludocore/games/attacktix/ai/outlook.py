"""The `expert` bot's evaluation, in the points that figures cost.

One hit fells any figure, and a team makes only two attacks in a turn. So every figure is worth a
good deal whatever it costs, and only the two figures that are most exposed are in danger.
"""

import math
from typing import NamedTuple

from ludocore.games.attacktix.ai.evaluation import (
    FLAG_HOME,
    attackback_gain,
    attacks,
    way_to_go,
    worth,
)
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import Piece
from ludocore.games.attacktix.powers import current_power
from ludocore.games.attacktix.state import ATTACKS, Table


class Weights(NamedTuple):
    """The weights of the evaluation. They are estimates, which the tuning script could improve."""

    # What any figure is worth, beyond its cost.
    life: float = 20.0
    # How much an attack that is still to be made counts, and a danger in the first round.
    attack: float = 1.2
    caution: float = 0.5
    # How much the way to an enemy or a flag counts.
    haste: float = 2.0


TUNED = Weights()

_BOLD_BY_ROUND = 25
_SURE_SHOT = 8
_A_STRIKE = 0.75


def outlook(table: Table, player: str, weights: Weights = TUNED) -> float:
    """Rate the player's figures, flags and unused attacks, less danger and distance to goals."""
    own = [figure for figure in table.figures() if table.owner(figure) == player]
    enemies = table.enemies(player)
    rivals = [other for other in table.players if other != player]
    standing = sum([weights.life + worth(table, figure) for figure in own])
    standing -= sum([weights.life + worth(table, figure) for figure in enemies]) / len(rivals)
    standing += FLAG_HOME * (table.scores[player] - max(table.scores[p] for p in rivals))
    if table.step in ("scenery", "deploy") or not enemies or table.result is not None:
        return standing
    if current_power(table) == "attackback":
        standing += weights.attack * attackback_gain(table, player, enemies, weights.life)
    elif left := ATTACKS - len(table.attacked):
        ready = [f for f in own if f.team == table.team and f.id not in table.attacked]
        gains = [max(attacks(table, f, enemies, weights.life), default=0) for f in ready]
        standing += weights.attack * sum(sorted(gains)[-left:])
    risks = [(weights.life + worth(table, f)) * _exposure(table, f, enemies) for f in own]
    caution = weights.caution * max(0, 1 - table.round / _BOLD_BY_ROUND)
    standing -= caution * sum(sorted(risks)[-min(ATTACKS, len(enemies)) :])
    return standing - weights.haste * sum([way_to_go(table, figure, enemies) for figure in own])


def _exposure(table: Table, figure: Piece, enemies: list[Piece]) -> float:
    """The chance of falling to the likeliest attack after the attacker has moved, without cover."""
    worst = 0.0
    for enemy in enemies:
        model = table.model(enemy)
        far = math.dist(enemy.at, figure.at) / TIX - model.speed
        if model.attack == "shooter":
            worst = max(worst, (_SURE_SHOT / max(far, _SURE_SHOT)) ** 2)
        elif model.attack == "striker" and far <= model.reach / TIX + 1.5:
            worst = max(worst, _A_STRIKE)
    return worst
