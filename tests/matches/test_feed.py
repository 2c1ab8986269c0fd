"""Reading the entries of all matches in order."""

import math
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

import ludocore
from examples import leaderboard
from examples.tictactoe import TicTacToe
from ludocore import InvalidInput, StorageError
from ludocore.matches.format.mapper import EntryMapper
from ludocore.matches.projections import cursor, feed
from tests.duel import DEAL, Duel
from tests.servers import eventually

PLAYERS = ["ana", "bo"]


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(cursor, "PAGE", 4)


def places(entries):
    return [(entry["match"], entry["version"]) for entry in entries]


def without(entry, *keys):
    return {key: value for key, value in entry.items() if key not in keys}


def marked(match, *squares):
    for square in squares:
        match.play(f"mark {square}")
    return match


def test_entries_come_in_the_order_of_storing_and_resume_anywhere(library):
    assert list(library.follow()) == []
    one, two = (library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(2))
    two.play("bury c9")
    one.play("show c1")
    so_far = list(library.follow())
    two.undo()
    two.redo()
    fork = two.fork()
    one.abandon()
    one.undo(2)
    entries = list(library.follow())
    order = [(one, 1), (two, 1), (two, 2), (one, 2), (two, 3), (two, 4), (fork, 1), (fork, 2)]
    assert places(entries) == [(match.id, v) for match, v in [*order, (one, 3), (one, 4)]]
    assert entries[:4] == so_far
    for count, entry in enumerate(entries, 1):
        assert list(library.follow(after=entry["position"])) == entries[count:]


@pytest.mark.parametrize("full", [False, True])
def test_an_entry_is_a_spectators_unless_more_is_asked_for(full):
    library = ludocore.open()
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    match.play("bury c9")
    match.undo()
    entries = [without(entry, "position", "result") for entry in library.follow(full=full)]
    known = {"match": match.id, "game": "duel"}
    assert entries == [known | without(entry, "undone") for entry in match.log(full=full)]
    assert ("bury c9" in str(entries), "secret" in entries[0]) == (full, full)


def test_the_reader_may_play_while_following(library):
    match = library.new(TicTacToe, PLAYERS)
    for entry in library.follow():
        if not match.over:
            match.play(f"mark {entry['version']}")
    assert (entry["version"], match.result.winners) == (8, ["ana"])


def test_nothing_is_missed_or_repeated_while_several_writers_race(database):
    def write(_):
        with ludocore.open(database) as own:
            return [marked(own.new(TicTacToe, PLAYERS), 1, 2, 3, 4).id for _ in range(6)]

    seen = []
    with ludocore.open(database, games=[TicTacToe]) as library, ThreadPoolExecutor(5) as threads:
        writers, done = [threads.submit(write, n) for n in range(5)], False
        while not done:
            done = all(writer.done() for writer in writers)
            seen += library.follow(after=seen[-1]["position"] if seen else 0)
        assert seen == list(library.follow())
    ids = [match_id for writer in writers for match_id in writer.result()]
    by_match = sorted(places(seen), key=lambda place: place[0])
    assert by_match == [(match_id, v) for match_id in sorted(ids) for v in range(1, 6)]


@pytest.mark.parametrize(
    ("change", "good", "cause"),
    [
        ("state = substr(state, 1, 50) WHERE rowid = 3", 2, "Entry 3 of match"),
        ("state = NULL WHERE rowid = 1", 0, "Entry 1 of match"),
        ("topic = 'chess/1' WHERE rowid <= 4", 0, 'No game "chess"'),
        ("topic = 'tictactoe/9' WHERE rowid <= 4", 0, "Try a newer version"),
    ],
)
def test_a_match_that_cannot_be_read_does_not_stop_it(tmp_path, change, good, cause):
    with ludocore.open(path := tmp_path / "games.db") as library:
        marked(library.new(TicTacToe, PLAYERS), 1, 2, 3)
        library.new(TicTacToe, PLAYERS)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(f"UPDATE entries SET {change}")
    with ludocore.open(path, games=[TicTacToe]) as library:
        entries = list(library.follow())
        kinds = ["started", "moved"][:good] + ["unreadable"] * (4 - good) + ["started"]
        assert [entry["type"] for entry in entries] == kinds
        assert list(library.follow(after=3)) == entries[3:]
        assert cause not in str(entries)
        assert cause in next(library.follow(after=3, full=True))["text"]


def test_a_store_that_fails_stops_it_rather_than_spoil_entries(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        for _ in range(2):
            library.new(TicTacToe, PLAYERS)
        next(entries := library.follow())
    with pytest.raises(StorageError, match="closed"):
        next(entries)


def test_each_entry_is_decoded_once_however_many_matches_run_side_by_side(monkeypatch):
    library = ludocore.open(cache=0)
    matches = [library.new(TicTacToe, PLAYERS) for _ in range(10)]
    for square in range(1, 6):
        for match in matches:
            marked(match, square)
    decoded, decode = [], EntryMapper.to_domain_event
    monkeypatch.setattr(
        EntryMapper, "to_domain_event", lambda self, row: decoded.append(row) or decode(self, row)
    )
    entries = library.follow()
    assert (len(list(islice(entries, 1))), len(decoded)) == (1, 6)
    assert (len(list(entries)), len(decoded)) == (59, 60)


def test_a_position_that_the_library_never_gave_is_refused(library):
    for position in (-1, "3", True, None, 2**63):
        with pytest.raises(InvalidInput, match="The position must be"):
            library.follow(after=position)
    with pytest.raises(InvalidInput, match="ends at position 0, so 7 comes from another library"):
        next(library.follow(after=7))


def test_the_leaderboard_is_right_under_undo_redo_abandoning_and_forks():
    library = ludocore.open()
    with closing(sqlite3.connect(":memory:")) as board:

        def standings():
            leaderboard.update(board, library)
            return [row[1:] for row in board.execute(leaderboard.STANDINGS)]

        match = marked(library.new(TicTacToe, PLAYERS), 1, 4, 2, 5, 3)
        assert standings() == (ana_won := [("ana", 1, 1), ("bo", 0, 1)])
        match.fork()
        marked(match.fork(4), 9, 6)
        library.new(TicTacToe, PLAYERS).abandon()
        assert standings() == ana_won
        match.undo(2)
        assert standings() == []
        match.redo()
        match.abandon()
        match.undo()
        assert standings() == []
        match.redo()
        assert standings() == ana_won
        match.undo()
        marked(match, 9, 6)
        match.undo()
        match.redo()
        assert standings() == [("bo", 1, 1), ("ana", 0, 1)]


def test_the_leaderboard_runs_as_a_program_and_counts_nothing_twice(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        (winner,) = library.load("examples/tikal-three-players.ludo").result.winners
    command = [sys.executable, leaderboard.__file__, "games.db", "board.db"]
    for _ in range(2):
        shown = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
        assert (shown[0], len(shown)) == (f"tikal: {winner} won 1 of 1", 3)


def test_each_entry_says_who_was_to_act_and_what_the_result_was_after_it(library):
    match = marked(library.new(TicTacToe, PLAYERS), 1, 4, 2, 5, 3)
    result = match.as_dict()["result"]
    match.undo(2)
    match.redo(2)
    match.undo()
    marked(match, 9, 6)
    entries = list(library.follow())
    awaited = ["ana", "bo", "ana", "bo", "ana", "", "bo", "", "ana", "bo", ""]
    assert [entry["to_act"] for entry in entries] == [name.split() for name in awaited]
    results = {entry["version"]: entry["result"] for entry in entries if entry["result"]}
    assert results == {6: result, 8: result, 11: match.as_dict()["result"]}
    assert (results[6]["winners"], results[11]["winners"]) == (["ana"], ["bo"])


def waiting_for(threads, library, entries):
    """Ask for the next entry in another thread, and return once that thread waits."""
    future = threads.submit(next, entries, "ended")
    eventually(lambda: library._application.on_save)
    return future


def test_a_waiting_follower_is_woken_by_its_own_library_without_polling(library, monkeypatch):
    monkeypatch.setattr(feed, "POLL", 600)
    entries = library.follow(wait=math.inf)
    with ThreadPoolExecutor(1) as threads, library:
        started = waiting_for(threads, library, entries)
        match = library.new(TicTacToe, PLAYERS)
        assert started.result(30)["match"] == match.id
        deleted = waiting_for(threads, library, entries)
        library.delete(match.id)
        assert deleted.result(30)["type"] == "deleted"
        ended = waiting_for(threads, library, entries)
        library.close()
        assert ended.result(30) == "ended"


def test_a_waiting_follower_gets_the_entries_of_another_process(database):
    program = "import ludocore, sys; ludocore.open(sys.argv[1]).new('tikal', ['cy', 'di'])"
    with ThreadPoolExecutor(1) as threads, ludocore.open(database) as library:
        entry = waiting_for(threads, library, library.follow(wait=600))
        subprocess.run([sys.executable, "-c", program, str(database)], check=True)
        assert entry.result(30)["to_act"] == ["cy"]


def test_waiting_ends_when_nothing_comes_or_the_library_was_closed_meanwhile(library):
    marked(library.new(TicTacToe, PLAYERS), 1)
    assert len(list(library.follow(wait=0.01))) == 2
    next(entries := library.follow(wait=math.inf))
    library.close()
    assert (list(entries), library._application.on_save) == ([], [])


@pytest.mark.parametrize("wait", [-1, math.nan, "5", True])
def test_a_wait_that_is_not_a_number_of_seconds_is_refused(wait):
    with pytest.raises(InvalidInput, match="The wait must be"):
        ludocore.open().follow(wait=wait)
