"""How well a player stands, and what a move is likely to gain, in the points that figures cost."""

import math
from collections.abc import Iterator

from ludocore.engine import Move
from ludocore.games.attacktix.actors import attackers
from ludocore.games.attacktix.ai.aiming import FURTHEST_SHOT, best_elevation, chance, clear_shot
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flags import may_carry
from ludocore.games.attacktix.geometry import Piece, Point, feet, length, nearest_on
from ludocore.games.attacktix.moves.attacks import Launch
from ludocore.games.attacktix.moves.movement import End
from ludocore.games.attacktix.moves.powers import Pass
from ludocore.games.attacktix.physics.collisions import in_contact
from ludocore.games.attacktix.physics.shots import Shot, first_in_line
from ludocore.games.attacktix.powers import current_power
from ludocore.games.attacktix.state import ATTACKS, Table

# Tuned by simulation.
FLAG_HOME = 200
_FLAG_IN_HAND = 120
_A_CARRIER = 60
_A_TIX_HOME = 1.5
_A_TIX_TO_A_FLAG = 1.2
_A_TIX_TO_AN_ENEMY = 0.12
_AT_A_CANNON = 2
_CAUTION = 0.8
_BOLD_BY_ROUND = 25
_BEHIND_COVER = 0.2
_TARGETS = 4
_AFTER_ALL_MOVES = 0.001
_NEXT_TO_NOTHING = 1e-12


def evaluate(table: Table, player: str) -> float:
    """Rate the player's figures, flags and two best attacks, less danger and distance to goals."""
    own = [figure for figure in table.figures() if table.owner(figure) == player]
    enemies = table.enemies(player)
    rivals = [other for other in table.players if other != player]
    standing = sum(worth(table, figure) for figure in own)
    standing -= sum(worth(table, figure) for figure in enemies) / len(rivals)
    standing += FLAG_HOME * (table.scores[player] - max(table.scores[p] for p in rivals))
    if table.step in ("scenery", "deploy") or not enemies:
        return standing
    acting = [figure for figure in own if figure.team == table.team]
    gains = sorted(max(attacks(table, figure, enemies), default=0) for figure in acting)
    if current_power(table) == "attackback":
        gains = [attackback_gain(table, player, enemies)]
    caution = _CAUTION * max(0, 1 - table.round / _BOLD_BY_ROUND)
    for figure in own:
        standing -= way_to_go(table, figure, enemies)
        standing -= caution * table.model(figure).cost * _danger(table, figure, enemies)
    return standing + sum(gains[-ATTACKS:])


def estimate(move: Move[Table], table: Table, player: str) -> float | None:
    """Estimate the gain of an attack, `end` or `pass`. Return None for moves that bots must try.

    `end` and `pass` gain nothing, so a bot first plays every move that does any good.
    """
    if isinstance(move, Launch):
        # The `expert` bot would simulate a shot whose estimate is exactly 0.
        return _shot_gain(table, player, move.shot(table)) or _NEXT_TO_NOTHING
    return 0 if isinstance(move, End | Pass) else None


def _shot_gain(table: Table, player: str, shot: Shot) -> float:
    """Return the expected gain of a shot, scaled down to a tiny number.

    `evaluate` already counts an attack as soon as it is possible. The tiny number ranks attacks
    among themselves, and puts them after every movement that does any good.
    """
    target = first_in_line(table, shot)
    if target is None or target.kind == "case" or not table.is_loose(target):
        return -_AFTER_ALL_MOVES
    value = 1 if not target.team else worth(table, target)
    sign = -1 if target.team and table.owner(target) == player else 1
    missiles = 2 if shot.source in table.pieces and not table.pieces[shot.source].team else 1
    return _AFTER_ALL_MOVES * sign * value * chance(table, shot, target) * missiles


def worth(table: Table, figure: Piece) -> float:
    return table.model(figure).cost + (_A_CARRIER if table.flag_of(figure.id) else 0)


def attacks(
    table: Table, figure: Piece, enemies: list[Piece], bounty: float = 0
) -> Iterator[float]:
    """Yield the expected gain of each attack, where felling any enemy also earns `bounty`."""
    model = table.model(figure)
    furthest = model.reach + 2 * TIX if model.attack == "striker" else FURTHEST_SHOT
    cannons = [each for each in table.of_kind("cannon") if in_contact(table, figure, each)]
    for enemy in sorted(enemies, key=lambda each: math.dist(each.at, figure.at))[:_TARGETS]:
        near = model.attack != "none" and math.dist(figure.at, enemy.at) <= furthest
        if near and (clear := clear_shot(table, figure, enemy)):
            yield (bounty + worth(table, enemy)) * chance(table, clear[0], enemy)
        for cannon in cannons:
            shot, _ = best_elevation(table, cannon, enemy)
            if first_in_line(table, shot) is enemy:
                yield _AT_A_CANNON + 2 * (bounty + worth(table, enemy)) * chance(table, shot, enemy)


def attackback_gain(table: Table, player: str, enemies: list[Piece], bounty: float = 0) -> float:
    """Return the expected gain of the one attack that an Attackback gives this player."""
    own = [figure for figure in attackers(table) if table.owner(figure) == player]
    return max((gain for f in own for gain in attacks(table, f, enemies, bounty)), default=0)


def _danger(table: Table, figure: Piece, enemies: list[Piece]) -> float:
    """The chance of falling to the likeliest attack, after the attacker has moved."""
    worst = 0.0
    for enemy in enemies:
        model = table.model(enemy)
        far = (math.dist(enemy.at, figure.at) - model.speed * TIX) / TIX
        if model.attack == "striker":
            worst = max(worst, 0.75 * (far <= model.reach / TIX + 1.5))
        elif model.attack == "shooter" and (danger := min(1, 8 / max(far, 1))) > worst:
            worst = max(worst, danger * (1 if clear_shot(table, enemy, figure) else _BEHIND_COVER))
    return worst


def way_to_go(table: Table, figure: Piece, enemies: list[Piece]) -> float:
    if table.flag_of(figure.id):
        zones = table.zones(table.owner(figure))
        homes = [nearest_on(figure.at, zone[2], zone[3]) for zone in zones]
        return _A_TIX_HOME * min(_tix(table, figure, home, 0) for home in homes) - _FLAG_IN_HAND
    flags = [hole for flag, hole in table.holes.items() if flag not in table.carriers]
    if flags and may_carry(table, figure):
        way = min(_tix(table, figure, flag.at, flag.level) for flag in flags)
        return _A_TIX_TO_A_FLAG * way
    return _A_TIX_TO_AN_ENEMY * min(_tix(table, figure, e.at, e.level) for e in enemies)


def _tix(table: Table, figure: Piece, goal: Point, level: int) -> float:
    """Return the straight-line distance to the goal in tix, with detours for a case's stairs."""
    shape, cases = table.edition.case, table.of_kind("case")
    if not figure.level and not level:
        return math.dist(figure.at, goal) / TIX
    leaving, entering = (min(cases, key=lambda c: math.dist(c.at, at)) for at in (figure.at, goal))
    if figure.level and level and leaving is entering:
        return math.dist(figure.at, goal) / TIX + abs(level - figure.level)
    downs = [[at] for at in feet(leaving, shape, 0)] if figure.level else [[]]
    ups = [[at] for at in feet(entering, shape, 0)] if level else [[]]
    ways = (length([figure.at, *down, *up, goal]) for down in downs for up in ups)
    return min(ways) / TIX + figure.level + level
