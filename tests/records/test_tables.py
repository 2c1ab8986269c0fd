"""A library as tables, and the record of which bot sat where."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from eventsourcing.persistence import StoredEvent

import ludocore
from ludocore.api.lineups import record_bots
from ludocore.records import tables
from tests.bots.custom_bots import first
from tests.duel import Duel
from tests.matches.playing import THREE, auction, duel


def column(library, kind, name, **settings):
    return [row[name] for row in library.rows(kind, **settings)]


def finished(library, **settings):
    match = duel(library=library, **settings)
    for move in ("show c1 [6]", "show c3 [1]", "show c2 [6]"):
        match.play(move)
    return match


def test_the_tables_are_flat_and_join_on_the_match(library):
    over, running = finished(library, bots={"bo": "greedy"}), duel(THREE, library)
    running.resign("cy")
    for kind, table in tables.TABLES.items():
        rows = list(library.rows(kind))
        assert {tuple(row) for row in rows} == {table.columns}
        assert {type(v) for row in rows for v in row.values()} <= {
            str,
            int,
            float,
            bool,
            type(None),
        }
        assert list(dict.fromkeys(row["match"] for row in rows)) == [over.id, running.id]
    assert [tuple(row.values())[2:] for row in library.rows("players")] == [
        (1, "ana", None, 15, 1.0, True, False, True),
        (2, "bo", "greedy", 4, -1.0, False, False, True),
        (1, "ana", None, 0, None, False, False, False),
        (2, "bo", None, 0, None, False, False, False),
        (3, "cy", None, 0, None, False, True, False),
    ]
    assert [(r["ply"], r["over"], r["reason"], r["winners"]) for r in library.rows("matches")] == [
        (3, True, "finished", "ana"),
        (1, False, None, None),
    ]


def test_undone_and_inherited_events_are_marked():
    library = ludocore.open()
    match = duel(library=library)
    match.play("show c1"), match.play("show c3"), match.undo()
    fork = match.fork()
    fork.play("show c4")
    shown = [row for row in library.rows("events") if row["type"] == "shown"]
    assert [
        (r["match"], json.loads(r["data"])["card"], r["undone"], r["inherited"]) for r in shown
    ] == [
        (match.id, "c1", False, False),
        (match.id, "c3", True, False),
        (fork.id, "c1", False, True),
        (fork.id, "c4", False, False),
    ]
    assert column(library, "matches", "parent") == [None, match.id]


@pytest.mark.parametrize("full", [False, True])
def test_secrets_and_metadata_are_shown_only_on_request(full):
    library = ludocore.open()
    duel(library=library, metadata={"table": "vip"}).play("bury c1")
    everything = repr([list(library.rows(kind, full=full)) for kind in tables.TABLES])
    assert [word in everything for word in ("bury c1", "takes c3", '"c4"', "vip")] == [full] * 4


def test_the_rows_are_read_lazily_across_pages_while_matches_come_and_go(library, monkeypatch):
    monkeypatch.setattr(tables, "_PAGE", 3)
    ids = [duel(library=library).id for _ in range(8)]
    rows = library.rows("matches")
    assert next(rows)["match"] == ids[0]
    library.delete(ids[1]), library.delete(ids[6]), duel(library=library)
    assert [row["match"] for row in rows] == [*ids[2:6], ids[7]]


def test_a_damaged_match_is_read_up_to_the_damage_and_a_missing_game_is_named(tmp_path, caplog):
    with ludocore.open(path := tmp_path / "games.db") as library:
        damaged, missing = finished(library), auction(library=library)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE entries SET state = x'00' WHERE originator_version = 3")
    with ludocore.open(path, games=[Duel]) as library:
        partial, blank = library.rows("matches")
        assert (partial["ply"], partial["over"]) == (1, False)
        assert "Entry 3" in partial["problem"]
        assert (blank["match"], blank["game"], blank["ply"]) == (missing.id, "auction", None)
        assert '"auction"' in blank["problem"]
        assert caplog.messages == []
        assert column(library, "players", "match") == [damaged.id] * 2
        (warning,) = caplog.messages
        assert "leaves out 1 match" in warning
        assert 'No game "auction"' in warning
        assert set(column(library, "events", "version")) == {1, 2}


def test_an_unknown_table_is_refused_at_once():
    with pytest.raises(ludocore.InvalidInput, match='Did you mean "players"'):
        ludocore.open().rows("player")


def test_a_stored_simulation_reads_as_its_report_although_the_seats_rotate(library):
    result = ludocore.simulate(Duel, ["mcts@20", first], 8, seed=1, jobs=1, library=library)
    rows = list(library.rows("players"))
    assert Counter(r["bot"] for r in rows if r["won"]) == Counter(
        {b.name: b.wins for b in result.bots}
    )
    assert Counter(r["score"] for r in rows if r["bot"] == "first") == result.scores[1].counts
    assert Counter(r["bot"] for r in rows if r["seat"] == 1) == {"mcts@20": 4, "first": 4}
    match, seated = library.find("last"), {row["player"]: row["bot"] for row in rows[-2:]}
    assert match.stats()["bots"] == match.as_dict()["bots"] == seated
    assert {row.topic for row in library._application.store.history(match.id)} == {"duel/1"}
    match.undo()
    assert (match.stats()["bots"], match.as_dict()["bots"]) == (seated, {})  # No server plays on.


def test_the_latest_holder_of_a_seat_is_named():
    library = ludocore.open()
    match = duel(library=library, bots={"ana": "random", "bo": "greedy"})
    record_bots(match, {"ana": None, "bo": "mine:Sly"})
    assert column(library, "players", "bot") == [None, "mine:Sly"]
    match.seat_bot("bo", "mcts")
    assert column(library, "players", "bot") == [None, "mcts"]
    record_bots(match, {"ana": "evil\x1b[2J"})
    assert column(library, "players", "bot") == ["evil\\x1b[2J", "mcts"]


def test_a_damaged_record_of_the_bots_is_reported_and_can_be_replaced():
    library = ludocore.open()
    match = duel(library=library)
    note = StoredEvent(f"{match.id}/lineup", 1, "lineup/1", b"[]")
    library._application.store.insert_events([], [note])
    assert "record of the bots" in match.problem == library.matches()[0].problem
    assert (match.stats()["bots"], library.audit().ok) == ({}, False)
    record_bots(match, {"bo": "mine:Sly"})
    assert (match.stats()["bots"], library.audit().ok) == ({"bo": "mine:Sly"}, True)
