"""`ludocore stats`, which shows the scores and the dice of a match."""

from collections.abc import Iterator
from typing import Any

from ...engine.phrases import aligned, counted
from ..database import readable_match
from ..output import format_bots, report
from ..parameters import match_argument, player_option
from .base import command

_LONGEST_BAR = 40


@command("stats", "stats last", "stats last --as ana --json")
@match_argument
@player_option("Also count the hidden rolls that this player saw.")
def stats(name: str, player: str | None) -> None:
    """Show a match's scores over time and its dice rolls."""
    facts = readable_match(name).stats(player)
    report(facts, lambda: _stats_lines(facts))


def _stats_lines(facts: dict[str, Any]) -> Iterator[str]:
    players = facts["players"]
    yield f"Match {facts['id']} ({facts['game']}) after {counted(facts['ply'], 'move')}"
    yield from (*format_bots(players, facts["bots"]), "")
    rows = [(row["ply"], *map(row["scores"].get, players)) for row in facts["scores"]]
    yield from aligned([("PLY", *players), *rows])
    if not facts["dice"]:
        yield from ("", "No die was rolled.")
    for die in facts["dice"]:
        yield from ("", _die_heading(die))
        if most := max(die["faces"].values(), default=0):
            scale = min(1, _LONGEST_BAR / most)
            yield from aligned([(f, n, "#" * round(n * scale)) for f, n in die["faces"].items()])


def _die_heading(die: dict[str, Any]) -> str:
    parts = [counted(die["rolls"], "roll")]
    parts += [f"{die[kind]} {kind}" for kind in ("hidden", "supplied") if die[kind]]
    if seen := sum(die["faces"].values()):
        mean = sum(int(face) * count for face, count in die["faces"].items()) / seen
        parts.append(f"mean {mean:.2f} (a fair die: {(die['sides'] + 1) / 2:.2f})")
    return f"The {die['purpose']}, of {counted(die['sides'], 'side')}: {', '.join(parts)}"
