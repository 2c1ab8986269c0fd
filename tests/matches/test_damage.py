"""A damaged match is read, and forked, up to its last good entry."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ludocore
from ludocore import StorageError

SET = "UPDATE entries SET state = {} WHERE originator_id = :id AND originator_version = :at"
DAMAGE = {
    "edited": SET.format("""CAST(replace(hex(state), hex('ana'), hex('cy')) AS BLOB)"""),
    "turned into text": SET.format("CAST(x'ff' || state AS TEXT)"),
    "cut": SET.format("substr(state, 1, 50)"),
    "emptied": SET.format("NULL"),
    "another's": SET.format("(SELECT state FROM entries WHERE originator_version = 2 LIMIT 1)"),
    "dropped": "DELETE FROM entries WHERE originator_id = :id AND originator_version = :at",
}
IN_POSTGRESQL = {
    "edited": SET.format("overlay(state PLACING 'cy!' FROM position('ana' IN state))"),
    "turned into text": SET.format("convert_to(encode(state, 'escape'), 'UTF8')"),
}


@pytest.fixture
def damaged(database, request):
    def damage(how, at):
        with ludocore.open(database) as library:
            match = library.load("examples/tikal-three-players.ludo")
            library.new("tikal", ["di", "ed"])
            good = match.at(max(at - 2, 0)).view()
        if isinstance(database, Path):
            with closing(sqlite3.connect(database)) as file, file:
                file.execute(DAMAGE[how], {"id": match.id, "at": at})
        else:
            statement = (DAMAGE | IN_POSTGRESQL)[how].replace("entries", "ludocore.entries")
            statement = statement.replace(":id", f"'{match.id}'").replace(":at", str(at))
            request.getfixturevalue("postgres").execute(statement)
        return ludocore.open(database), match.id, good

    return damage


@pytest.mark.parametrize("how", DAMAGE)
def test_it_is_read_listed_audited_and_forked_but_not_played_on(damaged, how):
    library, match_id, good = damaged(how, at=6)
    with library:
        match = library.get(match_id)
        assert (match.version, match.view(), len(match.log())) == (5, good, 5)
        assert match.problem.startswith(f"Entry 6 of match {match_id} ")
        assert [summary.problem for summary in library.matches()] == [None, match.problem]
        assert [(problem.kind, problem.version) for problem in match.audit().problems] == [
            ("chain", 6)
        ]
        for command in (lambda: match.play("end"), match.undo, match.abandon):
            with pytest.raises(StorageError, match="Fork the match to play on"):
                command()
        fork = match.fork()
        assert (fork.view(), fork.problem) == (good, None)
        fork.play("end")
        assert fork.audit().ok


@pytest.mark.parametrize("how", [how for how in DAMAGE if how != "dropped"])
def test_with_its_first_entry_damaged_it_is_still_listed_and_audited(damaged, how):
    library, match_id, _ = damaged(how, at=1)
    with library:
        assert library.matches()[1].problem.startswith(f"Entry 1 of match {match_id} ")
        assert library.find(match_id[:8]).audit().problems[0].version == 1
        with pytest.raises(StorageError, match="Entry 1"):
            library.get(match_id).view()


def test_an_audit_reads_the_store_and_not_the_live_match(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.load("examples/refereed-opening.ludo")
        with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
            (state,) = database.execute("SELECT state FROM entries WHERE rowid = 3").fetchone()
            edited = state[:32] + state[32:].replace(b'"cost":1', b'"cost":0')
            database.execute("UPDATE entries SET state = ? WHERE rowid = 3", [edited])
        assert str(match.audit().problems[0]) == "Entry 3 does not match its hash."
