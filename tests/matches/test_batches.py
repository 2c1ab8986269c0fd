"""`Match.batch` stores the commands inside it together, or none of them."""

import asyncio
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest

import ludocore
from ludocore.engine import require
from tests.matches.playing import GAMES, THREE, duel, exported, kinds, refused
from tests.matches.test_verification import Added, change_the_state, tally
from tests.toys import TWO, move


def in_a_thread(action):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(action).result()


def stored_moves(library, match):
    library._application.repository.forget(match.id)
    assert match.audit().ok
    return [entry["move"] or entry["type"] for entry in match.log(full=True, after=1)]


def test_the_moves_are_seen_inside_the_batch_and_stored_at_its_end(library):
    match = duel(library=library)
    with match.batch():
        match.play("bury c1")
        library.get(match.id).play("bury c3", expected_version=2)
        assert (match.ply, match.as_dict()["version"], len(match.log())) == (2, 3, 3)
        assert in_a_thread(lambda: match.ply) == 0
        assert [summary.ply for summary in library.matches()] == [0]
        assert match.audit().entries == 1
    assert in_a_thread(lambda: match.ply) == 2
    assert [summary.ply for summary in library.matches()] == [2]
    assert stored_moves(library, match) == ["bury c1", "bury c3"]


def test_a_batch_stores_the_same_bytes_as_single_commands(wall, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)

    def play(match):
        match.play("bury c1")
        match.undo()
        match.redo()
        wall.wait(5)
        match.resign("bo")  # A bot then moves for bo.
        wall.wait(60)
        with refused("out_of_time"):
            match.play("bury c5")

    singly, together = duel(THREE, clock="1m"), duel(THREE, clock="1m")
    start = wall.milliseconds
    play(singly)
    wall.milliseconds = start
    with together.batch():
        play(together)
    assert kinds(together)[1:] == ["moved", "undone", "redone", "resigned", "moved", "timed_out"]
    assert exported(together) == exported(singly)


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_an_exception_stores_nothing_and_the_match_plays_on(library, error):
    match = duel(THREE, library)
    before = match.as_dict("ana")

    def play():
        with match.batch():
            match.play("bury c1")
            match.resign("bo")
            raise error

    with pytest.raises(error):
        play()
    assert match.as_dict("ana") == before
    assert not library._application.store.notes_starting("summons/")
    match.play("show c2")
    assert stored_moves(library, match) == ["show c2"]


def test_a_refused_move_can_be_caught(library):
    match = duel(library=library)
    with match.batch():
        match.play("bury c1")
        with refused("illegal_move"):
            match.play("bury c2")
        with refused("impossible_outcome"):
            match.play("show c3 [7]")
        match.play("show c3")
    assert stored_moves(library, match) == ["bury c1", "show c3"]


def interrupt(turn):
    turn.emit(Added(7))
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("slip", "error"), [(change_the_state, ludocore.BrokenGame), (interrupt, KeyboardInterrupt)]
)
def test_a_move_that_fails_half_way_leaves_the_rest_of_the_batch(library, slip, error):
    match = library.new(tally(move(slip, "slip")), TWO)
    with match.batch():
        match.play("add")
        with pytest.raises(error):
            match.play("slip")
        assert match.view()["total"] == 1
        match.play("add")
        with pytest.raises(error):
            match.play("slip")
    assert stored_moves(library, match) == ["add", "add"]


def test_a_move_into_a_dead_end_is_refused_in_a_batch_too():
    class Add(move(lambda turn: turn.emit(Added(1)), "add")):
        def check(self, state, player):
            require(state.total < 2, "That is enough.")

    class Stuck(tally()):
        moves = (Add,)

    match = ludocore.open().new(Stuck, TWO)
    with match.batch():
        match.play("add")
        with pytest.raises(ludocore.BrokenGame, match="dead end"):
            match.play("add")
    assert match.ply == 1


def test_an_inner_batch_is_taken_back_alone_and_stored_only_with_the_outer_one(library):
    match = duel(THREE, library)
    with match.batch():
        match.play("bury c1")
        with suppress(ValueError), match.batch():
            match.resign("bo")
            raise ValueError
        with match.batch():
            match.play("show c3")
        assert in_a_thread(lambda: match.ply) == 0
    assert stored_moves(library, match) == ["bury c1", "show c3"]
    assert not library._application.store.notes_starting("summons/")


def test_a_resignation_in_a_batch_summons_the_servers_bots(library):
    match = duel(THREE, library)
    with match.batch():
        match.resign("cy")
    assert len(library._application.store.notes_starting(f"summons/{match.id}")) == 1


def test_a_move_by_another_thread_is_kept_and_the_batch_conflicts(library):
    match = duel(library=library)

    def play():
        with match.batch():
            match.play("bury c1")
            match.play("bury c3")
            in_a_thread(lambda: match.play("show c2"))

    with pytest.raises(ludocore.Conflict):
        play()
    assert match.ply == 1
    assert stored_moves(library, match) == ["show c2"]


def test_a_batch_cannot_bring_back_a_deleted_match(library):
    match = duel(library=library)

    def play():
        with match.batch():
            match.play("bury c1")
            library.delete(match.id)

    with pytest.raises(ludocore.Conflict):
        play()
    with pytest.raises(ludocore.NotFound):
        library.get(match.id)


def test_a_forked_process_is_outside_the_batch(database):
    with ludocore.open(database, games=GAMES) as library:
        match = duel(library=library)

        def play():
            with match.batch():
                match.play("bury c1")
                fork = multiprocessing.get_context("fork")
                (child := fork.Process(target=match.play, args=["show c2"])).start()
                child.join()

        with pytest.raises(ludocore.Conflict):
            play()
        assert stored_moves(library, match) == ["show c2"]


def test_another_task_is_outside_the_batch():
    match = duel()

    async def play():
        with match.batch():
            match.play("bury c1")
            await asyncio.sleep(0)

    async def watch():
        return match.ply

    async def both():
        return await asyncio.gather(play(), watch())

    assert (asyncio.run(both())[1], match.ply) == (0, 1)


def test_each_match_has_its_own_batch(library):
    one, other, third = (duel(library=library) for _ in range(3))
    with suppress(ValueError), one.batch():
        with other.batch():
            for match in (one, other, third):
                match.play("bury c1")
        raise ValueError
    assert (one.ply, other.ply, third.ply) == (0, 1, 1)


def test_a_follower_hears_only_of_what_is_stored():
    match = duel(library=(library := ludocore.open()))
    match.play("bury c1")
    next(feed := iter(library.follow()))
    with suppress(ValueError), match.batch():
        match.abandon()
        assert [line["version"] for line in library.follow()] == [1, 2]
        raise ValueError
    with match.batch():
        match.play("show c3")
    assert next(feed)["result"] is None
    assert [line["type"] for line in library.follow()] == ["started", "moved", "moved"]


@pytest.mark.parametrize(
    "command",
    [
        lambda match: match.fork(),
        lambda match: match.rematch(),
        lambda match: match.invite(),
        lambda match: match.seat_bot("bo", "random"),
        lambda match: match.undo(player="ana"),
        lambda match: match.answer_undo("bo", True),
    ],
)
def test_a_command_with_effects_outside_the_history_is_refused(command):
    match = duel(library=(library := ludocore.open()), undo="fair")
    with match.batch():
        match.play("bury c1")
        with pytest.raises(ludocore.NotAllowed, match="cannot be part of a batch"):
            command(match)
    assert (match.version, match.pending_undo, len(library.matches())) == (2, None, 1)


def test_an_empty_batch_stores_nothing_and_never_conflicts(library):
    match = duel(library=library)
    with match.batch():
        in_a_thread(lambda: match.play("show c2"))
    assert (match.ply, stored_moves(library, match)) == (1, ["show c2"])


PROGRAM = """
import sys
import ludocore
from tests.matches.playing import duel

match = duel(library=ludocore.open(sys.argv[1]))
while True:
    with match.batch():
        for _ in range(50):
            match.play(match.legal_moves()[0])
    print(match.id, match.ply, flush=True)
"""


@pytest.mark.slow
def test_a_process_that_is_killed_leaves_only_whole_batches(database):
    acknowledged, command = {}, [sys.executable, "-c", PROGRAM, str(database)]
    for count in range(1, 7):
        root = Path(__file__).parents[2]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
            lines = list(islice(process.stdout, count))
            process.kill()
            lines += (line for line in process.stdout if line.endswith("\n"))
        acknowledged |= dict(map(str.split, lines))
    assert len(acknowledged) == 6
    with ludocore.open(database, games=GAMES) as library:
        for match_id, ply in acknowledged.items():
            match = library.get(match_id)
            assert match.ply - int(ply) in (0, 50)
            assert match.audit().ok
