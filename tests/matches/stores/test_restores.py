"""A backup is restored while a library, or a server, has the database open."""

import re
import shlex
import sqlite3
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import ludocore
from ludocore import Conflict, InvalidInput, NotFound, StorageError
from ludocore.matches.projections import cursor
from tests.duel import DEAL, Duel
from tests.postgres import _binaries
from tests.servers import Server

PLAYERS = ["ana", "bo"]


def copy(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


@pytest.fixture
def back_up(database, request, tmp_path):
    """A function that takes a backup, and returns the function that restores it."""

    def take():
        if isinstance(database, Path):
            copy(database, tmp_path / "backup.db")
            return partial(copy, tmp_path / "backup.db", database)
        postgres = request.getfixturevalue("postgres")
        return partial(postgres.restore, postgres.dump())

    return take


@pytest.fixture
def library(database):
    with ludocore.open(database, games=[Duel]) as opened:
        yield opened


def moves(match):
    return [entry["move"] for entry in match.log(full=True)[1:]]


def play_elsewhere(database, match, line):
    with ludocore.open(database, games=[Duel]) as other:
        for move in line:
            other.get(match.id).play(move)


def test_a_server_continues_from_the_restored_version(database, back_up):
    with Server(database) as server:
        table = server.new(outcomes=["A3"])
        table.play("ana", "place a3 3")
        restore = back_up()
        table.play("ana", "enter leader a5")
        restore()
        assert table.play("ana", "enter member a5")["version"] == 3
    with ludocore.open(database) as library:
        match = library.get(table.id)
        assert (moves(match), match.audit().ok) == (["place a3 3", "enter member a5"], True)


def test_a_cached_match_gives_way_to_the_history_in_the_store(database, library, back_up):
    other_history = ["shout", "show c9", "show c4"]
    # The store's history ends up shorter than the cached one, as long, or longer.
    matches = [library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(4)]
    restore = back_up()
    for match in matches:
        match.play("show c1")
        match.play("show c2")
    restore()
    for length, match in enumerate(matches):
        play_elsewhere(database, match, other_history[:length])
        assert (moves(match), match.problem) == (other_history[:length], None)
        match.play(match.legal_moves()[0])
        assert (match.ply, match.audit().ok) == (length + 1, True)


@pytest.mark.parametrize("played_on", [[], ["show c9"]])
def test_a_restore_between_reading_and_writing_refuses_the_move(
    database, library, back_up, monkeypatch, played_on
):
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    restore, store = back_up(), library._application.store
    match.play("show c1")

    def after_a_restore(rows, **more):
        monkeypatch.undo()
        restore()
        play_elsewhere(database, match, played_on)
        store.insert_events(rows, **more)

    monkeypatch.setattr(store, "insert_events", after_a_restore)
    with pytest.raises(Conflict):
        match.play("show c2")
    assert (moves(match), match.audit().ok) == (played_on, True)


def test_a_request_to_undo_a_move_that_a_restore_has_just_removed_is_not_kept(
    library, back_up, monkeypatch
):
    match = library.new(Duel, PLAYERS, outcomes=DEAL, undo="fair")
    restore, store = back_up(), library._application.store
    match.play("show c1")

    def after_a_restore(rows, **more):
        monkeypatch.undo()
        restore()
        store.insert_events(rows, **more)

    monkeypatch.setattr(store, "insert_events", after_a_restore)
    with pytest.raises(Conflict):
        match.undo(player="ana")
    match.play("show c9")
    assert match.pending_undo is None


def test_a_match_that_the_backup_lacks_is_not_found_and_gets_no_notes(library, back_up):
    older = library.new(Duel, PLAYERS)
    restore = back_up()
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    restore()
    for use in (match.invite, lambda: match.play("show c1"), match.view):
        with pytest.raises(NotFound):
            use()
    assert library._application.store.note(f"{match.id}/seats") is None
    assert [summary.id for summary in library.matches()] == [older.id]


@pytest.mark.parametrize("page", [1, 500])
def test_a_follower_is_told_of_a_restore_and_calls_no_match_damaged(
    library, back_up, monkeypatch, page
):
    monkeypatch.setattr(cursor, "PAGE", page)
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    restore = back_up()
    match.play("show c1")
    library.new(Duel, PLAYERS)
    entries = library.follow()
    assert [next(entries)["position"], next(entries)["position"]] == [1, 2]
    restore()
    match.play("show c9")  # The same position, match and version, with another hash.
    match.play("show c2")
    with pytest.raises(InvalidInput, match="a backup has been restored"):
        next(entries)


def test_a_follower_reads_entries_that_were_stored_after_a_restore(library, back_up, monkeypatch):
    monkeypatch.setattr(cursor, "PAGE", 1)
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    restore = back_up()
    match.play("show c1")
    next(entries := library.follow())
    restore()
    match.play("show c9")
    assert [entry["move"] for entry in entries] == ["show c9"]


@pytest.mark.parametrize("backup_has_an_index", [False, True])
def test_filters_follow_a_restore_that_also_brings_back_a_deleted_match(
    library, back_up, backup_has_an_index
):
    def waiting_for(player):
        return [summary.id for summary in library.matches(to_act=player)]

    deleted, match = (library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(2))
    if backup_has_an_index:
        waiting_for("ana")
    restore = back_up()
    match.play("show c1")
    library.delete(deleted.id)
    assert (waiting_for("ana"), waiting_for("bo")) == ([], [match.id])
    restore()
    deleted.play("show c1")
    assert (waiting_for("ana"), waiting_for("bo")) == ([match.id], [deleted.id])


def test_postgresql_takes_no_write_until_a_restore_has_made_its_keys(postgres):
    with ludocore.open(postgres.url) as library:
        match = library.new(Duel, PLAYERS, outcomes=DEAL)
        for _ in range(10):  # The statement is prepared, as it would be in a server.
            library.new(Duel, PLAYERS)
        dump = postgres.dump()
        postgres.restore(dump[: dump.index("-- Name: entries entries_pkey")])
        store = library._application.store
        for write in (lambda: match.play("show c1"), match.fork, store.check):
            with pytest.raises(StorageError, match="entries_pkey"):
                write()
        postgres.restore(dump)
        match.play("show c1")


def test_the_manuals_one_command_restores_postgresql_or_fails_and_changes_nothing(
    postgres, tmp_path
):
    pages = (Path(__file__).parents[3] / "docs").rglob("*.md")
    (command,) = re.findall(r"psql [^`\n]*copy\.sql", "".join(map(Path.read_text, pages)))
    arguments = [postgres.url if word == "URL" else word for word in shlex.split(command)[1:]]

    def restore(dump):
        (tmp_path / "copy.sql").write_text(dump)
        psql = [_binaries() / "psql", *arguments]
        return subprocess.run(psql, cwd=tmp_path, capture_output=True).returncode

    with ludocore.open(postgres.url) as library:
        library.new(Duel, PLAYERS)
        dump = postgres.dump()
        library.new(Duel, PLAYERS)
        assert (restore(f"{dump}\nnonsense;"), len(library.matches())) == (3, 2)
        assert (restore(dump), len(library.matches())) == (0, 1)
        postgres.empty()
        assert (restore(dump), len(library.matches())) == (0, 1)
