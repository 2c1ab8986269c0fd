import multiprocessing
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

import ludocore
from ludocore import Conflict, InvalidInput, StorageError
from ludocore.matches.stores import sqlite_file
from tests.servers import Local, eventually

PLAYERS = ["ana", "bo"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["games.db", "a b?mode=memory#%20.db", "é:memory:.db"])
def test_a_match_is_there_after_reopening_whatever_the_file_is_called(tmp_path, name):
    with ludocore.open(tmp_path / name) as library:
        match = library.new("tikal", PLAYERS)
        match.play(match.legal_moves()[0])
        before = match.as_dict()
    assert list(contents(tmp_path)) == [name]
    with ludocore.open(str(tmp_path / name)) as library:
        assert library.get(match.id).as_dict() == before


def test_a_library_sees_what_another_one_writes_even_before_the_file_exists(tmp_path):
    with ludocore.open(tmp_path / "games.db") as one, ludocore.open(tmp_path / "games.db") as other:
        assert other.matches() == []
        match = one.new("tikal", PLAYERS)
        watched = other.get(match.id)
        match.play(match.legal_moves()[0])
        assert watched.ply == 1
        watched.play("end")
        assert match.to_move == "bo"


def test_no_file_is_made_until_something_is_stored(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library, pytest.raises(InvalidInput):
        library.new("tikal", ["ana"])
    assert contents(tmp_path) == {}


def test_an_empty_file_becomes_a_library(tmp_path):
    (tmp_path / "games.db").touch()
    with ludocore.open(tmp_path / "games.db") as library:
        assert library.new("tikal", PLAYERS).version == 1


def test_commits_are_durable(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        library.new("tikal", PLAYERS)
        query = "SELECT * FROM pragma_synchronous, pragma_journal_mode, pragma_fullfsync"
        assert tuple(library._application.store._select(query)[0]) == (2, "wal", 1)


@pytest.mark.parametrize("data", [b"x", b"some notes\n", b"long notes\n" * 500, bytes(8192)])
def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path, data):
    (tmp_path / "notes").write_bytes(data)
    with pytest.raises(InvalidInput, match="notes is not a ludocore database"):
        ludocore.open(tmp_path / "notes")
    assert contents(tmp_path) == {"notes": data}


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_another_programs_database_is_refused_and_left_alone(tmp_path, journal):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as database:
        database.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE entries (a)")
    before = contents(tmp_path)
    with pytest.raises(InvalidInput, match="is not a ludocore database"):
        ludocore.open(tmp_path / "theirs.db")
    assert contents(tmp_path) == before


def test_a_copy_that_was_made_from_an_sql_dump_opens_and_gets_its_settings_back(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        receipt = library.audit().receipt
    with (
        closing(sqlite3.connect(tmp_path / "games.db")) as original,
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
    ):
        copy.executescript("\n".join(original.iterdump()))
    with ludocore.open(tmp_path / "copy.db") as library:
        library.get(match.id).play("place a3 3")
        assert library.audit(receipt).ok
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        names = ("application_id", "user_version", "journal_mode")
        settings = [copy.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
    assert settings == [int.from_bytes(b"LUDO"), 1, "wal"]


def test_a_database_from_a_later_release_is_refused(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        library.new("tikal", PLAYERS)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(StorageError, match="needs a newer version"):
        ludocore.open(tmp_path / "games.db")


def test_a_database_that_was_cut_short_is_called_damaged(tmp_path):
    path = tmp_path / "games.db"
    with ludocore.open(path) as library:
        library.load("examples/tikal-three-players.ludo")
    path.write_bytes(path.read_bytes()[:20_000])
    with pytest.raises(StorageError, match="is damaged"), ludocore.open(path) as library:
        library.find("last")


def test_a_path_that_cannot_be_a_database_is_refused(tmp_path):
    for path, message in [
        (tmp_path, "is a folder"),
        (tmp_path / "missing" / "games.db", "folder for the database .* does not exist"),
        ("", "is empty"),
        (7, "must be the path of a file"),
        ("mysql://ana:hunter2@host/db", "^The database must be .* not a mysql URL.$"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            ludocore.open(path)


def test_a_closed_library_says_so(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS)
    with pytest.raises(StorageError, match="The library is closed"):
        match.view()


def test_settings_meant_for_other_eventsourcing_applications_do_not_reach_us(tmp_path, monkeypatch):
    for prefix in ("", "LIBRARYAPPLICATION_"):
        monkeypatch.setenv(f"{prefix}PERSISTENCE_MODULE", "no.such.module")
        monkeypatch.setenv(f"{prefix}CIPHER_KEY", "nonsense")
        monkeypatch.setenv(f"{prefix}IS_SNAPSHOTTING_ENABLED", "maybe")
    with ludocore.open(tmp_path / "games.db") as library:
        assert library.new("tikal", PLAYERS).version == 1


def test_a_writer_that_never_lets_go_is_named_and_nothing_is_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "PATIENCE", 0.05)
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS)
        move = match.legal_moves()[0]
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError, match="kept busy by another program"):
                match.play(move)
            assert match.ply == 0
        match.play(move)
        assert match.ply == 1


def test_a_full_disk_is_named_and_nothing_is_lost(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS)
        library._application.store._select("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="disk is full"):
            library.load("examples/tikal-three-players.ludo")
        assert [summary.id for summary in library.matches()] == [match.id]


def test_a_read_only_folder_can_be_read_and_refuses_to_be_written(tmp_path, read_only):
    with ludocore.open(tmp_path / "games.db") as library:
        library.new("tikal", PLAYERS, outcomes=["A3"])
    before = contents(tmp_path)
    with read_only(tmp_path) as prefix:

        def run(name, *words):
            command = [*prefix, sys.executable, "-m", "ludocore.cli", "--db", name, *words]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
            return done.returncode, done.stderr or done.stdout.splitlines()[-1]

        assert run("games.db", "show", "last") == (0, "ana to move.")
        assert run("games.db", "move", "last", "place a3 3") == (
            1,
            "Error: The database games.db cannot be written: it or its folder is read-only.\n",
        )
        assert run("new.db", "new", "tikal", "ana", "bo") == (
            1,
            "Error: The database new.db cannot be made: its folder is read-only.\n",
        )
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my games.db", "file:////server/share/my%20games.db"),
        (r"\\?\UNC\server\share\games.db", "file:////server/share/games.db"),
        (r"C:\games\é#.db", "file:///C:/games/%C3%A9%23.db"),
        (r"\\?\C:\games.db", "file:///C:/games.db"),
    ],
)
def test_a_windows_path_becomes_a_uri_that_names_no_host(path, uri):
    assert sqlite_file.file_uri(PureWindowsPath(path)) == uri
    # SQLite parses a URI in the same way on every system. In this mode it opens no file.
    sqlite3.connect(f"{uri}?mode=memory", uri=True).close()


@pytest.mark.parametrize("pattern", ["games.db*", "games.db", "games.db-wal", "games.db-shm"])
def test_a_server_whose_files_are_deleted_answers_503(tmp_path, pattern):
    with ludocore.open(tmp_path / "games.db") as library:
        api = Local(ludocore.create_app(library))
        table = api.new(outcomes=["A3"])
        assert api.get("/healthz").status == 200
        # If a background thread were opening a connection just as the files are deleted, SQLite
        # would create them again. With enough idle connections, no thread needs to open one.
        datastore = library._application.store.datastore
        for connection in [datastore.borrow() for _ in range(8)]:
            datastore.give_back(connection)
        eventually(lambda: not datastore._uses)  # A thread may have begun to open one already.
        for path in tmp_path.glob(pattern):
            path.unlink()
        left = sorted(contents(tmp_path))
        for reply in (
            api.post("matches", game="tikal", players=PLAYERS),
            table.post("/moves", "ana", move="place a3 3"),
            table.get(),
            api.get("/healthz"),
        ):
            assert reply.refusal == (503, "storage_error")
        assert sorted(contents(tmp_path)) == left


def test_a_move_is_not_acknowledged_once_the_log_has_been_replaced(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        file = library._application.store.datastore.file
        eventually(lambda: match.version and file._verified_at)  # It now watches only the folder.
        (tmp_path / "games.db-wal").unlink()
        (tmp_path / "games.db-wal").touch()
        with pytest.raises(StorageError, match="was deleted, moved or replaced"):
            match.play("place a3 3")


def test_files_that_are_deleted_during_a_commit_fail_that_commit(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        (connection,) = library._application.store.datastore._idle
        connection.set_trace_callback(lambda sql: "INSERT" in sql and shutil.rmtree(tmp_path))
        with pytest.raises(StorageError, match=r"was deleted.*may not have been stored"):
            match.play("place a3 3")


@pytest.mark.parametrize("noticed", [False, True])
def test_a_file_that_is_moved_away_keeps_every_acknowledged_move(tmp_path, noticed):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        match.play("place a3 3")
        (tmp_path / "games.db").rename(tmp_path / "moved.db")
        if noticed:
            with pytest.raises(StorageError, match="was deleted, moved or replaced"):
                match.play("end")
    with ludocore.open(tmp_path / "moved.db") as library:
        assert library.get(match.id).ply == 1


def test_a_file_that_is_put_back_can_be_used_again(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        (tmp_path / "games.db").rename(tmp_path / "moved.db")
        with pytest.raises(StorageError):
            library._application.store.check()
        (tmp_path / "moved.db").rename(tmp_path / "games.db")
        match.play("place a3 3")
    with ludocore.open(tmp_path / "games.db") as library:
        assert library.get(match.id).ply == 1


def test_a_file_that_replaces_the_database_is_refused_and_left_alone(tmp_path):
    with ludocore.open(tmp_path / "copy.db") as library:
        library.new("tikal", PLAYERS)
    copy = (tmp_path / "copy.db").read_bytes()
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", PLAYERS, outcomes=["A3"])
        (tmp_path / "copy.db").replace(tmp_path / "games.db")
        for use in (match.view, lambda: match.play("place a3 3"), library._application.store.check):
            with pytest.raises(StorageError, match="must not keep the old -wal and -shm"):
                use()
    assert (tmp_path / "games.db").read_bytes() == copy


def test_a_check_makes_no_file_and_fails_once_the_folder_is_gone(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        library._application.store.check()
        tmp_path.rmdir()
        for use in (library._application.store.check, lambda: library.new("tikal", PLAYERS)):
            with pytest.raises(StorageError, match=r"folder for the database .* does not exist"):
                use()


def test_a_check_fails_on_a_database_that_can_only_be_read(tmp_path, read_only):
    with ludocore.open(tmp_path / "games.db") as library:
        library.new("tikal", PLAYERS)
    program = "import ludocore; kept = ludocore.open('games.db'); kept._application.store.check()"
    with read_only(tmp_path) as prefix:
        command = [*prefix, sys.executable, "-c", program]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.endswith("cannot be written: it or its folder is read-only.\n")


def racer(folder, start, wins):
    """Makes a match in each of some new files at the same moment as the others, then races."""
    try:
        for number in range(10):
            start.wait()
            with ludocore.open(folder / f"{number}.db") as library:
                library.new("tikal", PLAYERS)
        start.wait()
        with ludocore.open(folder / "0.db") as library:
            match, bot, won = library.find("last"), ludocore.bot("random"), []
            for version in range(1, 101):
                move = bot.choose(match)
                start.wait()
                try:
                    match.play(move, expected_version=version)
                    won.append((version, str(move)))
                except Conflict:
                    pass
                start.wait()
        wins.put(won)
    except Exception as error:
        start.abort()
        wins.put([(0, repr(error))])


def test_processes_that_move_at_once_never_both_win_and_never_see_a_lock(tmp_path):
    context = multiprocessing.get_context("spawn")
    start, wins = context.Barrier(4, timeout=60), context.Queue()
    racers = [context.Process(target=racer, args=(tmp_path, start, wins)) for _ in range(4)]
    for process in racers:
        process.start()
    won = sorted(win for _ in racers for win in wins.get(timeout=120))
    for process in racers:
        process.join()
    with ludocore.open(tmp_path / "0.db") as library:
        assert won == [(entry["ply"], entry["move"]) for entry in library.find("last").log()[1:]]
    assert len(won) == 100
    for number in range(10):
        with ludocore.open(tmp_path / f"{number}.db") as library:
            assert len(library.matches()) == 4
