"""Finding matches by their players and their progress."""

import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product
from pathlib import Path
from shutil import copy

import pytest

import ludocore
from examples.tictactoe import TicTacToe
from ludocore import InvalidInput, StorageError
from ludocore.engine import fold
from ludocore.matches.projections import cursor
from ludocore.matches.projections.filters import Filter
from ludocore.matches.stores import sqlite_index
from ludocore.matches.stores.store import ANY_NUMBER
from tests.duel import DEAL, Duel
from tests.hosting.round_games import Votes
from tests.postgres import pgbouncer

PLAYERS = ["ana", "bo"]
FIRST_RELEASE = Path(__file__).parent.parent / "compatibility/format-1/matches.db"


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(cursor, "PAGE", 7)


def ids(library, **filters):
    return [summary.id for summary in library.matches(**filters)]


def indexed(library, **filters):
    """What the index alone says. A listing would hide a row too many, by checking each match."""
    arguments = (filters.get(name) for name in ("game", "over", "player", "to_act"))
    found = library._index.matches(Filter.checked(*arguments), ANY_NUMBER, 1000)
    return [member.match_id for member in found]


def assert_every_filter_is_right(library, names, games):
    everything = library.matches(limit=1000)
    for game, over, player, to_act in product(
        [None, *games], [None, True, False], [None, *names], [None, *names]
    ):
        expected = [
            row.id
            for row in everything
            if game in (None, row.game)
            and over in (None, row.over)
            and (player is None or fold(player) in map(fold, row.players))
            and (to_act is None or fold(to_act) in map(fold, row.to_act))
        ]
        filters = {"game": game, "over": over, "player": player, "to_act": to_act}
        assert ids(library, limit=1000, **filters) == expected, filters
        if (over, player, to_act) != (None, None, None):
            assert indexed(library, **filters) == expected, filters


def play_about(library, seed, steps):
    chance, bot, matches = random.Random(seed), ludocore.bot("random", seed), []
    for _ in range(steps):
        if not matches or chance.random() < 0.2:
            game, players = chance.choice([Duel, TicTacToe]), chance.sample(["ana", "Bo", "cy"], 2)
            matches.append(library.new(game, players, seed=chance.randrange(99)))
        match, action = chance.choice(matches), chance.random()
        if action < 0.05:
            matches.remove(match)
            library.delete(match.id)
        elif action < 0.1:
            matches.append(match.fork())
        elif action < 0.2 and match.ply:
            match.undo()
        elif action < 0.3 and not match.over:
            match.abandon()
        elif not match.over:
            match.play(bot.choose(match))
        if chance.random() < 0.3 and match in matches and (awaited := match.to_move):
            assert match.id in ids(library, to_act=awaited, limit=1000)


def test_every_combination_of_filters_finds_exactly_the_matches_that_pass_it(library):
    assert library.matches(player="ana") == []
    play_about(library, seed=1, steps=70)
    assert_every_filter_is_right(library, ["ana", "BO"], ["duel"])


def test_filtered_pages_follow_each_other_even_from_a_match_that_no_longer_passes(library):
    mine = []
    for _ in range(3):
        mine.insert(0, library.new(Duel, PLAYERS).id)
        library.new(Duel, ["cy", "di"])
    assert ids(library, to_act="ana", limit=2) == mine[:2]
    library.get(mine[1]).abandon()
    assert ids(library, to_act="ana", limit=2, after=mine[1]) == mine[2:]
    assert ids(library, player="ana", after=mine[2]) == []


def test_names_are_compared_without_regard_to_case_or_form(library):
    match = library.new(Duel, ["Zoë", "Straße"])
    (row,) = library.matches(player="STRASSE", to_act=" zoe\u0308 ")
    assert (row.id, row.to_act) == (match.id, ["Zoë"])
    for nobody in ("", "zo", "%", "zoë' OR '1'='1", "\0", "\ud800", "e" + "\u0301" * 1_000_000):
        assert library.matches(player=nobody) == library.matches(to_act=nobody) == []


@pytest.mark.parametrize("wrong", [{"over": "false"}, {"over": 1}, {"player": 7}, {"to_act": True}])
def test_a_filter_of_the_wrong_type_is_refused(wrong):
    with pytest.raises(InvalidInput, match=f"The filter {next(iter(wrong))} must be"):
        ludocore.open().matches(**wrong)


def test_a_match_that_changes_after_the_index_named_it_gives_its_place_to_the_next(monkeypatch):
    library = ludocore.open()
    oldest, deleted, moved = (library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(3))
    look_up = library._index.matches

    def overtaken(*arguments):
        monkeypatch.undo()
        found = look_up(*arguments)
        moved.play("show c1")
        library.delete(deleted.id)
        return found

    monkeypatch.setattr(library._index, "matches", overtaken)
    assert ids(library, to_act="ana", limit=2) == [oldest.id]


def test_libraries_that_play_delete_and_catch_up_at_once_leave_a_correct_index(database):
    def play(seed):
        with ludocore.open(database, games=[Duel, TicTacToe]) as own:
            play_about(own, seed, steps=30)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(play, range(4)))
    with ludocore.open(database, games=[Duel, TicTacToe]) as library:
        assert_every_filter_is_right(library, ["ana"], [])


@pytest.mark.skipif(not pgbouncer(), reason="It needs: apt install pgbouncer")
def test_finding_and_deleting_work_through_pgbouncer(postgres):
    with postgres.pooler() as url, ludocore.open(url, games=[Duel, TicTacToe]) as library:
        play_about(library, seed=1, steps=40)
        library.delete(library.new(Duel, PLAYERS).id)
        assert_every_filter_is_right(library, ["ana"], [])


def test_a_library_that_has_the_game_indexes_what_another_could_not_read(database):
    with ludocore.open(database) as having, ludocore.open(database) as lacking:
        match = having.new(Duel, PLAYERS, outcomes=DEAL)
        assert ids(having, to_act="ana") == [match.id]
        match.play("show c1")
        (row,) = lacking.matches(player="bo")
        assert (row.id, row.game, 'No game "duel"' in row.problem) == (match.id, "duel", True)
        assert lacking.matches(to_act="ana") == lacking.matches(over=False) == []
        assert (ids(having, to_act="ana"), ids(having, to_act="bo")) == ([], [match.id])


def test_a_damaged_match_is_found_as_far_as_it_can_be_read_until_it_is_repaired(tmp_path):
    def change(statement):
        with closing(sqlite3.connect(path)) as file, file:
            file.execute(statement)

    with ludocore.open(path := tmp_path / "games.db") as library:
        (match := library.new(Duel, PLAYERS, outcomes=DEAL)).play("show c1")
        unreadable = library.new(Duel, PLAYERS)
    change("UPDATE entries SET topic = 'duel/9' WHERE rowid = 2")
    change("UPDATE entries SET state = NULL WHERE rowid = 3")
    with ludocore.open(path, games=[Duel]) as library:
        (row,) = library.matches(to_act="ana")
        assert (row.id, row.problem.startswith("Entry 2 of")) == (match.id, True)
        assert ids(library) == [unreadable.id, match.id]
    change("UPDATE entries SET topic = 'duel/1'")
    with ludocore.open(path, games=[Duel]) as library:
        assert (indexed(library, to_act="ana"), ids(library, to_act="bo")) == ([], [match.id])


def test_a_database_from_the_first_release_gets_its_index_when_a_filter_first_needs_it(tmp_path):
    def layout():
        with closing(sqlite3.connect(path)) as file:
            tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1")
            return [name for (name,) in tables], file.execute("PRAGMA user_version").fetchone()

    with ludocore.open(path := copy(FIRST_RELEASE, tmp_path)) as library:
        names = library.matches()[0].players[:2]
        assert layout() == (["entries", "notes"], (1,))
        assert_every_filter_is_right(library, names, ["tikal"])
    assert layout() == (["entries", "listing", "listing_bookmark", "notes"], (1,))


def test_postgresql_gets_its_index_back_but_a_user_without_the_rights_needs_none(postgres):
    with ludocore.open(postgres.url) as owner:
        match = owner.new("tikal", PLAYERS)
        postgres.execute(
            "DROP TABLE ludocore.listing, ludocore.listing_bookmark; CREATE ROLE games LOGIN; "
            "GRANT USAGE ON SCHEMA ludocore TO games; "
            "GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA ludocore TO games"
        )
        read_only = f"{postgres.url}&options=-cdefault_transaction_read_only%3Don"
        try:
            for url in [read_only, postgres.url.replace("ludo@", "games@"), postgres.url] * 2:
                with ludocore.open(url) as library:
                    assert ids(library, over=False) == [match.id]
                    match.abandon()
                    assert ids(library, over=False) == []
                    match.undo()
        finally:
            postgres.execute("DROP OWNED BY games; DROP ROLE games")
    assert postgres.execute("SELECT count(*) > 0 FROM ludocore.listing") == [(True,)]


@pytest.mark.parametrize("index_is", ["missing", "behind"])
def test_a_read_only_file_can_be_filtered(tmp_path, read_only, index_is):
    (folder := tmp_path / "archive").mkdir()
    with ludocore.open(folder / "games.db") as library:
        match = library.new("tikal", PLAYERS)
        if index_is == "behind":
            library.matches(over=True)
        match.abandon()
    program = "import ludocore; print(ludocore.open('games.db').matches(over=True)[0].id)"
    with read_only(folder) as prefix:
        shown = subprocess.check_output([*prefix, sys.executable, "-c", program], cwd=folder)
    assert shown.decode().strip() == match.id


def test_an_index_whose_bookmark_is_not_in_the_log_is_built_again(database, request):
    with ludocore.open(database, games=[Duel]) as library:
        (match := library.new(Duel, PLAYERS, outcomes=DEAL)).play("show c1")
        library.new(Duel, PLAYERS)
        assert len(ids(library, player="bo")) == 2
        if isinstance(database, Path):  # As if only the table of entries had been restored.
            with closing(sqlite3.connect(database)) as file, file:
                file.execute("DELETE FROM entries WHERE rowid > 1")
        else:
            statement = "DELETE FROM ludocore.entries WHERE notification_id > 1"
            request.getfixturevalue("postgres").execute(statement)
        assert indexed(library, player="bo") == indexed(library, to_act="ana") == [match.id]


@pytest.mark.parametrize("filters", [{}, {"over": False}])
def test_a_busy_database_is_an_error_and_not_the_problem_of_a_match(monkeypatch, filters):
    def busy(*_):
        raise StorageError("Busy.", code="busy")

    library = ludocore.open()
    match = library.new(Duel, PLAYERS)
    monkeypatch.setattr(library._application.store, "entries_after", busy)
    with pytest.raises(StorageError, match="Busy"):
        library.matches(**filters)
    monkeypatch.undo()
    assert [(row.id, row.problem) for row in library.matches(**filters)] == [(match.id, None)]


def test_a_listing_with_nothing_new_writes_nothing_and_a_page_is_one_range_of_an_index(tmp_path):
    with ludocore.open(path := tmp_path / "games.db") as library:
        library.new(Duel, PLAYERS)
        library.matches(player="ana")
        with closing(sqlite3.connect(path, isolation_level=None)) as file:
            file.execute("BEGIN IMMEDIATE")
            assert len(library.matches(player="ana")) == 1
            (step,) = file.execute(f"EXPLAIN QUERY PLAN {sqlite_index.BELOW}", (1, 2, 3))
    assert step[-1].endswith("USING PRIMARY KEY (key=? AND rank<?)")


def test_postgresql_reads_a_page_along_an_index_whatever_its_statistics_say(postgres):
    from ludocore.matches.stores.postgres import NEWEST_OF_GAME
    from ludocore.matches.stores.postgres_index import BELOW

    with ludocore.open(postgres.url) as library:
        postgres.execute(
            "INSERT INTO ludocore.listing SELECT n, n, n FROM generate_series(2, 300) AS n; "
            "INSERT INTO ludocore.entries SELECT n, 1, 'a/1' FROM generate_series(1, 300) AS n; "
            "ANALYZE ludocore.listing, ludocore.entries"
        )
        for name, query, *parameters in [
            ("listing_pkey", BELOW, 1, 999, 50),
            ("matches_by_game", NEWEST_OF_GAME, "a/1", "a/1", 999, 50),
        ]:
            select = library._application.store.datastore.select
            plan = select(f"EXPLAIN {query}", *parameters, by_index=True)
            assert f"Scan Backward using {name} " in plan[1][0]
            assert "Filter" not in str(plan)


def test_a_round_is_found_under_every_player_who_has_still_to_move(library):
    match = library.new(Votes, ["ana", "bo", "cy"])
    match.play(match.legal_moves("bo")[0], player="bo")
    assert [ids(library, to_act=name) for name in match.players] == [[match.id], [], [match.id]]
    assert library.matches(player="bo", to_act="cy")[0].to_act == ["ana", "cy"]


def test_deadlines_are_those_of_the_running_matches_that_have_a_clock(library, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    deadlines = library._index.deadlines
    library.new(Duel, PLAYERS)
    assert deadlines(10**9) == ([], None)
    slow, quick, ended, deleted = (
        library.new(Duel, PLAYERS, outcomes=DEAL, clock=f"{n}s/turn") for n in (9, 2, 1, 1)
    )
    assert deadlines(999) == ([], 1000)
    ended.abandon()
    library.delete(deleted.id)
    assert deadlines(2000) == ([quick.id], 9000)
    assert deadlines(9000) == ([quick.id, slow.id], None)
    monkeypatch.setattr(time, "time_ns", lambda: 1500 * 10**6)
    quick.play("show c1")
    assert deadlines(2000) == ([], 3500)
