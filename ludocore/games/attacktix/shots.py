"""An attack as an experiment: what is launched, and the words that say what came of it.

A table names what fell. The physics also says what slid, as `b2=X/Y/ANGLE`, and where the missile
went, as `path=X/Y/HEIGHT/...`. So a script holds all of it, and plays without any physics.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec.structs import replace

from ludocore.engine import Experiment, Fixed, decimal, fold, hundredths
from ludocore.games.attacktix.edition import TIX, Projectile
from ludocore.games.attacktix.floor import gap
from ludocore.games.attacktix.geometry import FULL_TURN, HAIR, Piece, bearing, within
from ludocore.games.attacktix.state import Table, Trail

GRAVITY = 386.2 * TIX
CHEST = 0.72
"""At what part of its height a piece shoots, and is aimed at."""
PENNANT = 160
"""How far a clipped flag rises above its carrier."""
LONGEST_TRAIL = 6

Elevation = Literal["low", "level", "high"]

_FURTHEST = 1000 * TIX


class Shot(Fixed):
    """It leaves the middle of the piece `source`. A blow ends when it has gone its `reach`."""

    source: str
    start: tuple[int, int, int]
    angle: int
    pitch: int
    projectile: Projectile
    reach: int | None = None
    spared: tuple[str, ...] = ()
    """The pieces that it cannot touch."""


class Aftermath(Fixed):
    fallen: tuple[str, ...]
    slid: tuple[tuple[str, int, int, int], ...]
    """Each piece with its x, y and angle."""
    trail: Trail


def chest(table: Table, piece: Piece) -> int:
    """The height of a piece's muzzle, and of where to hit it."""
    case = table.edition.case
    if piece.kind == "case":
        return case.levels * case.step // 2
    if table.is_clipped(piece.id):
        above = table.body(table.pieces[table.carriers[piece.id]]).height + PENNANT * CHEST
    else:
        above = table.body(piece).height * CHEST
    return piece.level * case.step + round(above)


def own_shot(table: Table, figure: Piece, angle: int, pitch: int, rise: int) -> Shot:
    start, model = (*figure.at, chest(table, figure) + rise), table.model(figure)
    if model.attack == "shooter":
        return Shot(figure.id, start, angle, pitch, table.edition.missile)
    reach = round(table.radius(figure)) + model.reach
    return Shot(figure.id, start, angle, pitch, table.edition.blow, reach)


def aimed_shot(table: Table, figure: Piece, target: Piece, rise: int) -> Shot:
    """A missile is aimed above its target by as much as it will drop."""
    far, up = math.dist(figure.at, target.at), chest(table, target) - chest(table, figure) - rise
    pitch = math.atan2(up, far)
    if table.model(figure).attack == "shooter":
        square = (table.edition.missile.speed * TIX) ** 2
        spare = square**2 - GRAVITY * (GRAVITY * far**2 + 2 * up * square)
        pitch = math.atan2(square - math.sqrt(spare), GRAVITY * far) if spare > 0 else math.pi / 4
    angle = bearing(figure.at, target.at)
    return own_shot(table, figure, angle, round(pitch / math.tau * FULL_TURN), rise)


def cannon_shot(table: Table, cannon: Piece, angle: int, elevation: Elevation) -> Shot:
    make = table.edition.cannon
    start = (*cannon.at, chest(table, cannon))
    return Shot(cannon.id, start, angle, getattr(make, elevation), make.missile)


class Attempt(Experiment):
    purpose = "fallen piece"

    def __init__(self, table: Table, shot: Shot) -> None:
        self._table, self._shot = table, shot

    def choices(self) -> list[str]:
        table = self._table
        return [id for id, p in table.pieces.items() if table.is_loose(p) or id in table.carriers]

    def read(self, word: str) -> str | None:
        name, equals, rest = fold(word[:200]).strip().partition("=")
        if not equals:
            return super().read(word)
        parts = [hundredths(part) for part in rest.split("/")]
        numbers = [n for n in parts if n is not None and abs(n) <= _FURTHEST]
        if len(numbers) < len(parts):
            return None
        if name == "path":
            possible = len(numbers) % 3 == 0 and len(numbers) <= 3 * LONGEST_TRAIL
        else:
            table = self._table
            loose = name in table.pieces and table.is_loose(table.pieces[name])
            possible = (
                loose and len(numbers) == 3 and within((numbers[0], numbers[1]), table.corners)
            )
        return _word(name, numbers) if possible else None

    def apparatus(self) -> str | None:
        return _mujoco()

    def run(self, luck: int) -> list[str]:
        from ludocore.games.attacktix.physics import simulate
        from ludocore.games.attacktix.scene import scene_of

        shot = replace(self._shot, spared=_out_of_reach(self._table, self._shot))
        after = simulate(scene_of(self._table), shot, luck)
        slid = [_word(id, place) for id, *place in after.slid]
        return [*after.fallen, *slid, _word("path", (n for point in after.trail for n in point))]


def _out_of_reach(table: Table, shot: Shot) -> tuple[str, ...]:
    """A blow has a width and follows through, so by itself it would reach a little too far."""
    if shot.reach is None:
        return ()
    striker = table.pieces.get(shot.source) or table.fallen[shot.source]
    reach = table.model(striker).reach + HAIR
    loose = filter(table.is_loose, table.pieces.values())
    return tuple(piece.id for piece in loose if gap(table, striker, piece) > reach)


def aftermath(words: Sequence[str]) -> Aftermath:
    """What the words of a result say."""
    parts = [word.partition("=") for word in words]
    numbers = {
        name: [hundredths(n) or 0 for n in rest.split("/")] for name, _, rest in parts if rest
    }
    path = numbers.pop("path", [])
    return Aftermath(
        tuple(name for name, _, rest in parts if not rest),
        tuple((name, x, y, angle) for name, (x, y, angle) in numbers.items()),
        tuple(zip(path[::3], path[1::3], path[2::3], strict=True)),
    )


def _word(name: str, numbers: Iterable[int]) -> str:
    return f"{name}={'/'.join(map(decimal, numbers))}"


@cache
def _mujoco() -> str | None:
    try:
        import mujoco
    except ImportError:
        return None
    return f"mujoco {mujoco.__version__}"
