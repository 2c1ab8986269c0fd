"""A process is killed while it deletes and indexes. `LUDOCORE_KILLS=100` makes the run long."""

import os
import subprocess
import sys
import time
from random import Random

import pytest

import ludocore
from tests.duel import Duel
from tests.matches.test_listing import assert_every_filter_is_right

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("LUDOCORE_KILLS", 5))

PROGRAM = """
import itertools, os, sys
import ludocore
from ludocore.matches.projections import cursor
from tests.duel import DEAL, Duel

cursor.PAGE = 2  # Many updates of the index, so that a kill is likely to land in one.
library = ludocore.open(sys.argv[1], games=[Duel])
for number in itertools.count():
    match = library.new(Duel, ["ana", "bo"], outcomes=DEAL, metadata={"number": number})
    match.play("show c1")
    library.matches(to_act="bo", limit=1)
    match.play("show c2")
    if number % 4:
        library.delete(match.id)
        os.write(1, match.id.encode() + b"\\n")
"""


def test_a_killed_process_leaves_each_match_whole_or_deleted_and_the_index_right(database):
    random, acknowledged = Random(1), set()
    for _ in range(KILLS):
        command = [sys.executable, "-c", PROGRAM, str(database)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            first = process.stdout.readline()
            time.sleep(random.uniform(0, 0.2))
            process.kill()
            acknowledged |= {first.strip(), *process.stdout.read().split()}
        with ludocore.open(database, games=[Duel]) as library:
            entries, store = list(library.follow()), library._application.store
            deleted = [entry["match"] for entry in entries if entry["type"] == "deleted"]
            whole = {entry["match"] for entry in entries if entry["type"] != "deleted"}
            assert acknowledged <= set(deleted)
            assert whole.isdisjoint(deleted)
            assert {note.originator_id[:16] for note in store.notes_starting("")} == whole
            assert all(library.get(match_id).audit().ok for match_id in whole)
            assert_every_filter_is_right(library, ["ana", "bo"], [])
