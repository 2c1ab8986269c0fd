"""An attack as an `Experiment`, and the words in which its result is stored.

A result is a list of words. Players at a real table supply the ids of the pieces that fell. The
simulation also adds `b2=X/Y/ANGLE` for each piece that slid, and `path=X/Y/HEIGHT/...` for the
flight of the missile. A script can therefore hold the whole result, and play without any physics.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from ludocore.engine import Experiment, decimal, fold, gettext_noop, hundredths
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import HAIR, within
from ludocore.games.attacktix.physics.collisions import gap
from ludocore.games.attacktix.physics.shots import LONGEST_TRAIL, Aftermath, Shot
from ludocore.games.attacktix.state import Table

_FURTHEST = 1000 * TIX


class ShotExperiment(Experiment):
    purpose = gettext_noop("fallen piece")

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
        from ludocore.games.attacktix.physics.scene import scene_of
        from ludocore.games.attacktix.physics.simulation import simulate

        shot = replace(self._shot, spared=_out_of_reach(self._table, self._shot))
        after = simulate(scene_of(self._table), shot, luck)
        slid = [_word(id, place) for id, *place in after.slid]
        return [*after.fallen, *slid, _word("path", (n for point in after.trail for n in point))]


def _out_of_reach(table: Table, shot: Shot) -> tuple[str, ...]:
    """Return the pieces that are beyond a striker's reach, so that the blow can ignore them.

    The simulated blow has a width and follows through, so it would otherwise reach too far.
    """
    if shot.reach is None:
        return ()
    striker = table.pieces.get(shot.source) or table.fallen[shot.source]
    reach = table.model(striker).reach + HAIR
    loose = filter(table.is_loose, table.pieces.values())
    return tuple(piece.id for piece in loose if gap(table, striker, piece) > reach)


def aftermath(words: Sequence[str]) -> Aftermath:
    """Parse the words of a stored result."""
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
