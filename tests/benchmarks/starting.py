"""How long a command takes to start."""

import compileall
import subprocess
import sys
from pathlib import Path

import ludocore
from tests.benchmarks.measuring import Figure, medians, random_game, stored

ROUNDS = 25


def move(folder):
    for package in ("ludocore", "cli", "adapters"):  # as an installer does
        compileall.compile_dir(package, quiet=1)
    line = random_game("tikal", 2, seed=1)
    with ludocore.open(folder / "games.db") as library:
        stored(library, "tikal", 2, 1, line[:100])
    program, moves = Path(sys.executable).with_name("ludocore"), iter(line[100:])

    def run(*command):
        subprocess.run(command, check=True, capture_output=True)

    ours, floor = medians(
        ROUNDS,
        lambda: run(program, "--db", folder / "games.db", "move", "last", str(next(moves))),
        lambda: run(sys.executable, "-c", "import click, msgspec, eventsourcing.sqlite"),
    )
    detail = f"{ours * 1e3:.0f} against {floor * 1e3:.0f} ms"
    yield Figure("`ludocore move` over its three imports", ours / floor, detail, at_most=2)


BENCHMARKS = (move,)
