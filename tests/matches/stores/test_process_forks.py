"""A library that is inherited by forked processes.

Each case is a program of its own, so that a hang can be ended and the tests' threads stay out.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

START = """
import multiprocessing, os, sys, threading
import ludocore
from tests.duel import DEAL, Duel

context = multiprocessing.get_context("fork")
library = ludocore.open(sys.argv[1] or None, games=[Duel])
match = library.new(Duel, ["ana", "bo"], outcomes=DEAL)

def play_a_match(seed):
    match, bot = library.new(Duel, ["ana", "bo"], seed=seed), ludocore.bot("random", seed)
    while not match.over:
        match.play(bot.choose(match))
    return match.id, match.head

def in_a_child(work):
    child = context.Process(target=work)
    child.start()
    child.join()
    assert child.exitcode == 0
"""


def run(place, program):
    # From Python 3.12 on, any fork of a process with threads gives a DeprecationWarning.
    warnings = ["-Werror", "-Wignore::DeprecationWarning"]
    command = [sys.executable, *warnings, "-c", f"{START}{program}library.close()", place or ""]
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        command, cwd=root, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_the_workers_of_a_pool_and_their_parent_all_use_the_library(database):
    program = """
with context.Pool(4) as pool:
    played = pool.map_async(play_a_match, range(20), 1)
    own = [play_a_match(seed) for seed in range(5)]
    for match_id, head in own + played.get():
        assert library.get(match_id).audit(head).ok
assert len(library.matches()) == 26
"""
    run(database, program)


def test_a_child_that_closes_the_library_leaves_its_parents_session_open(postgres):
    program = """
session = lambda: library._application.store._select("SELECT pg_backend_pid()")
parents = session()

def use_and_close():
    assert session() != parents
    library.close()

in_a_child(use_and_close)
assert session() == parents
"""
    run(postgres.url, program)


def test_a_childs_moves_are_kept_after_its_parent_has_closed_the_library(database):
    program = """
steps = context.Barrier(2)

def play_on():
    match.play("show c1")
    steps.wait()
    steps.wait()
    match.play("show c2")

child = context.Process(target=play_on)
child.start()
steps.wait()
library.close()
steps.wait()
child.join()
library = ludocore.open(sys.argv[1], games=[Duel])
assert library.get(match.id).ply == 2
"""
    run(database, program)


def test_a_child_neither_waits_for_nor_sees_a_move_that_a_thread_had_under_way(place):
    program = """
playing, finish = threading.Event(), threading.Event()

def play_slowly():
    with library._application.repository.lease(match.id) as live:
        live.play("show c1", None)
        playing.set()
        finish.wait()
        library._application.save(live)

def look():
    assert match.ply == 0

thread = threading.Thread(target=play_slowly)
thread.start()
playing.wait()
in_a_child(look)
finish.set()
thread.join()
assert match.ply == 1
"""
    run(place, program)


def test_forking_while_threads_write_hangs_no_child(place):
    program = """
stop = threading.Event()

def keep_playing():
    while not stop.is_set():
        play_a_match(1)

threads = [threading.Thread(target=keep_playing) for _ in range(10)]
for thread in threads:
    thread.start()
try:
    for _ in range(5):
        in_a_child(lambda: play_a_match(2))
finally:
    stop.set()
for thread in threads:
    thread.join()
assert not any(summary.problem for summary in library.matches(limit=1000))
"""
    run(place, program)


SLOW_IMPORT = """
import importlib, pathlib, tempfile
from ludocore.matches.stores import process_forks

begun, finish = threading.Event(), threading.Event()
folder = tempfile.TemporaryDirectory()
sys.path.append(folder.name)
source = "from __main__ import begun, finish; begun.set(); finish.wait(); done = True"
pathlib.Path(folder.name, "slow.py").write_text(source)
thread = threading.Thread(target=importlib.import_module, args=["slow"])
thread.start()
begun.wait()
"""


def test_a_child_can_import_a_module_that_a_thread_was_importing():
    program = """
process_forks._LONGEST_IMPORT = 50
threading.Timer(0.2, finish.set).start()
in_a_child(lambda: importlib.import_module("slow").done)
folder.cleanup()
"""
    run(None, SLOW_IMPORT + program)


def test_an_import_that_never_ends_delays_only_one_fork():
    program = """
process_forks._LONGEST_IMPORT = 0.05
in_a_child(lambda: match.ply)
process_forks._LONGEST_IMPORT = 1000
in_a_child(lambda: match.ply)
finish.set()
folder.cleanup()
"""
    run(None, SLOW_IMPORT + program)
