"""A process is killed while it starts, times out, resigns and adjudicates matches in a loop."""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import ludocore
from tests.matches.playing import GAMES, kinds

pytestmark = pytest.mark.slow

PROGRAM = """
import sys
import ludocore
from ludocore.matches import clocks
from tests.matches.playing import THREE, duel
from tests.wall import Wall

clocks.time = wall = Wall()
library = ludocore.open(sys.argv[1])
while True:
    match = duel(THREE, library, clock="1m", metadata={"cup": 1}, bots={"cy": "random"})
    print(match.id, "started", flush=True)
    wall.wait(60)
    match.seat_bot("bo", "random")
    print(match.id, "timed_out", flush=True)
    match.resign("cy")
    print(match.id, "resigned", flush=True)
    match.undo()
    match.adjudicate(["cy"], "on appeal")
    print(match.id, "adjudicated", flush=True)
"""


def test_what_was_acknowledged_is_stored_and_nothing_is_stored_in_part(database):
    acknowledged, command = [], [sys.executable, "-c", PROGRAM, str(database)]
    for lines in range(1, 9):
        root = Path(__file__).parents[2]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
            acknowledged += islice(process.stdout, lines)
            process.kill()
            acknowledged += (line for line in process.stdout if line.endswith("\n"))
    assert len(acknowledged) >= 36
    with ludocore.open(database, games=GAMES) as library:
        for match_id, kind in map(str.split, acknowledged):
            assert kind in kinds(library.get(match_id))
        for summary in library.matches(limit=1000):
            match = library.get(summary.id)
            assert (match.metadata, match.as_dict()["bots"]["cy"]) == ({"cup": 1}, "random")
            assert kinds(match).count("timed_out") <= 1
            assert match.audit().ok
