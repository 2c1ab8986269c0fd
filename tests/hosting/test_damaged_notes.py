"""A damaged note is reported, lets nobody in, repeats nothing, and does not stop the match."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from ludocore import Library, StorageError
from tests.duel import DEAL
from tests.servers import Table, eventually

KEY = "a key that is long enough"
DAMAGED = (409, "damaged")


def with_json(**changes):
    return lambda topic, state: (topic, json.dumps(json.loads(state) | changes).encode())


def with_msgpack(**changes):
    return lambda topic, state: (
        topic,
        msgspec.msgpack.encode(msgspec.msgpack.decode(state) | changes),
    )


def cut(topic, state):
    return topic, state[:20]


FOR_ANY_NOTE = [
    cut,
    lambda topic, state: (topic, b""),
    lambda topic, state: (topic, b"{}"),
    lambda topic, state: (topic, b"[1]"),
    lambda topic, state: (topic, state.replace(b"a", b"\xff")),
    lambda topic, state: (topic.replace("1", "2"), state),
]


@pytest.fixture
def api(open_api, database):
    return open_api(database)


@pytest.fixture
def damage(database, request):
    """Rewrites the topic and the state of a match's latest note with some topic."""

    def execute(statement):
        if isinstance(database, Path):
            with closing(sqlite3.connect(database)) as file, file:
                return file.execute(statement).fetchall()
        return request.getfixturevalue("postgres").execute(statement)

    def rewrite(table, topic, change):
        in_sqlite = isinstance(database, Path)
        notes = "notes" if in_sqlite else "ludocore.notes"
        key, number, state = execute(
            f"SELECT originator_id, originator_version, state FROM {notes} "
            f"WHERE originator_id LIKE '%{table.id}%' AND topic = '{topic}' ORDER BY 2 DESC"
        )[0]
        topic, state = change(topic, bytes(state))
        blob = f"x'{state.hex()}'" if in_sqlite else f"'\\x{state.hex()}'"
        execute(
            f"UPDATE {notes} SET topic = '{topic}', state = {blob} "
            f"WHERE originator_id = '{key}' AND originator_version = {number}"
        )

    return rewrite


def assert_reported(match, words, listed=True):
    (finding,) = match.audit().problems
    assert (finding.kind, finding.message) == ("note", match.problem)
    assert words in match.problem
    problems = [row.problem for row in Library(match._application).matches()]
    assert (match.problem in problems) == listed


def listed_problem(api):
    """What the listing over HTTP says about the newest match."""
    return api.get("matches?limit=1").json["matches"][0]["problem"]


def test_damaged_seats_let_nobody_in_until_everybody_is_invited_again(api, damage):
    for change in [*FOR_ANY_NOTE, with_json(version=7), with_json(host="")]:
        table = api.new("duel", outcomes=DEAL)
        match = api.library.get(table.id)
        damage(table, "seats/1", change)
        for who in ("ana", "host", None):
            assert table.get("", who).refusal == DAMAGED
            assert table.post("/tokens", who, KEY).refusal == DAMAGED
        assert_reported(match, f"ludocore invite {table.id}")
        assert listed_problem(api) == match.problem
        assert match.as_dict()["problem"] == match.problem
        with pytest.raises(StorageError, match="seats") as raised:
            api.library.get(table.id).invite("ana")
        assert raised.value.code == "damaged"

        repaired = Table(api, table.created | api.library.get(table.id).invite())
        assert table.get("", "ana").status == 401
        assert repaired.play("ana", "show c1")["problem"] is None
        assert repaired.get("/audit", "host").json["ok"]


def test_a_repair_keeps_the_bots_and_the_lack_of_a_host_but_no_old_token(api, damage):
    table = api.new("duel", bots={"bo": "random"}, host=False)
    assert table.post("/tokens", "ana").status == 200
    damage(table, "seats/1", cut)
    assert table.get("", "ana").refusal == DAMAGED
    fresh = api.library.get(table.id).invite()
    assert (list(fresh["tokens"]), fresh["host_token"]) == (["ana"], None)
    assert (table.get("", "ana").status, table.now("bots")) == (401, {"bo": "random"})


def test_damaged_seats_do_not_stop_the_bots_of_other_matches(api, damage):
    broken, sound = (api.new("duel", outcomes=DEAL, bots=bots) for bots in ({}, {"bo": "random"}))
    damage(broken, "seats/1", cut)
    for table in (broken, sound):
        api.library.get(table.id).play("show c1")  # The server learns of these from the store.
    eventually(lambda: sound.now("ply") > 1)


def test_a_damaged_request_cannot_be_answered_but_can_be_made_again(api, damage):
    wrong = [{"to_ply": 9}, {"version": 1}, {"waiting": []}, {"waiting": ["ana"]}, {"player": None}]
    for change in [*FOR_ANY_NOTE, *(with_json(**fields) for fields in wrong)]:
        table = api.new("duel", outcomes=DEAL)
        match = api.library.get(table.id)
        table.play("ana", "show c1")
        table.post("/undo", "ana")
        damage(table, "undo/1", change)
        assert (table.now("pending_undo"), table.now("problem")) == (None, match.problem)
        assert_reported(match, "Ask again, or play on")
        assert listed_problem(api) == table.now("problem")
        assert table.post("/undo/answer", "bo", agree=True).refusal == DAMAGED

        request = table.post("/undo", "ana").json["pending_undo"]["id"]
        assert match.audit().ok
        assert table.post("/undo/answer", "bo", agree=True, request=request).json["ply"] == 0


def test_a_move_leaves_a_damaged_request_behind(duel, damage):
    duel.play("ana", "show c1")
    duel.post("/undo", "ana")
    damage(duel, "undo/1", cut)
    assert duel.play("bo", "show c2")["problem"] is None
    assert duel.get("/audit", "host").json["ok"]


def test_a_command_whose_stored_answer_is_damaged_does_not_run_again(api, damage):
    visible = [*FOR_ANY_NOTE, with_msgpack(refusal="KeyError")]
    for change in [*visible, with_msgpack(answer=b"junk"), with_msgpack(refusal="Conflict")]:
        table = api.new("duel", outcomes=DEAL, undo="free")
        table.play("ana", "shout", "show c1")
        table.post("/undo", "ana", KEY)
        damage(table, "answer/1", change)
        assert (table.post("/undo", "ana", KEY).refusal, table.now("ply")) == (DAMAGED, 1)
        if change in visible:
            assert_reported(api.library.get(table.id), "Idempotency-Key", listed=False)
            assert listed_problem(api) is None  # A listing reads no stored responses.
        assert table.post("/undo", "ana", "another key").json["ply"] == 0


def test_a_damaged_answer_does_not_revive_a_replaced_token(duel, damage):
    duel.post("/tokens", "ana", KEY)
    damage(duel, "answer/1", cut)
    assert duel.post("/tokens", "ana", KEY).status == 401


def test_the_note_that_marks_a_match_with_bots_may_hold_anything(api, damage):
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"})
    eventually(lambda: api.library._application.store.note(f"bots/{table.id}"))
    damage(table, "bots/1", lambda topic, state: ("other/9", b"\xff"))
    table.play("ana", "show c1")
    eventually(lambda: table.now("ply") > 1)
    assert api.library.get(table.id).problem is None
