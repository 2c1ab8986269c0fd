"""Resigning, adjudication, clocks and handing a seat to a bot, over HTTP."""

import time

import pytest

from tests.duel import DEAL
from tests.servers import Table, eventually

FORBIDDEN = (403, "not_allowed")
THREE = ["ana", "bo", "cy"]


def test_a_player_resigns_out_of_turn_and_the_other_wins(duel):
    assert duel.post("/resign", None).refusal == FORBIDDEN
    assert duel.post("/resign", "bo", player="ana").refusal == FORBIDDEN
    assert "named in the player field" in duel.post("/resign", "host").json["detail"]
    assert duel.post("/resign", "bo", expected_version=2).refusal == (409, "conflict")
    match = duel.post("/resign", "bo").json
    assert (match["result"]["winners"], match["result"]["reason"]) == (["ana"], "resigned")
    assert (match["to_act"], match["payoffs"]) == ([], {"ana": 1, "bo": -1})
    assert duel.post("/resign", "ana").refusal == (403, "match_over")


def test_a_player_who_has_resigned_can_watch_but_not_move(api):
    table = api.new("duel", THREE, outcomes=DEAL)
    match = table.post("/resign", "host", player="bo").json
    assert (match["over"], match["resigned"], list(match["bots"])) == (False, ["bo"], ["bo"])
    assert (table.get("", "bo").json["you"], table.get("/moves", "bo").json["moves"]) == ("bo", [])
    assert table.post("/moves", "bo", move="shout").refusal == (422, "resigned")
    table.play("ana", "show c1")
    eventually(lambda: table.now("to_act") != ["bo"])


def test_only_the_host_adjudicates(duel):
    ruling = {"winners": ["BO"], "reason": "Ana did not turn up."}
    for who in ("bo", None):
        assert duel.post("/adjudicate", who, **ruling).refusal == FORBIDDEN
    assert duel.post("/adjudicate", "host", winners=["cy"], reason="Why?").status == 404
    assert duel.post("/adjudicate", "host", winners=["bo"]).status == 422
    result = duel.post("/adjudicate", "host", **ruling).json["result"]
    assert (result["winners"], result["reason"]) == (["bo"], "adjudicated")
    entry = duel.get("/log?after=1").json["entries"][0]
    assert (entry["type"], entry["reason"]) == ("adjudicated", ruling["reason"])


def test_the_host_hands_a_seat_to_a_bot_and_back(duel):
    assert duel.post("/bots", "ana", player="ana", bot="random").refusal == FORBIDDEN
    assert duel.post("/bots", "host", player="ana", bot="os:system").status == 404
    assert duel.post("/bots", "host", player="bo", bot="random").json["bots"] == {"bo": "random"}
    assert duel.get("/moves", "bo").json["moves"] == []
    for path, body in (
        ("/moves", {"move": "shout"}),
        ("/undo", {}),
        ("/redo", {}),
        ("/undo/answer", {"agree": True}),
    ):
        assert duel.post(path, "bo", **body).refusal == (403, "bot_plays")
    duel.play("ana", "show c1")
    eventually(lambda: duel.now("to_act") == ["ana"])
    assert duel.post("/bots", "host", player="bo", bot=None).json["bots"] == {}
    duel.play("ana", "bury c9")
    assert duel.play("bo", duel.get("/moves", "bo").json["moves"][0]["move"])["you"] == "bo"


def test_a_person_takes_over_a_seat_that_a_bot_had_from_the_start(api):
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"})
    table.post("/bots", "host", player="bo", bot=None)
    assert Table(api, table.post("/tokens", "host", player="bo").json).play("bo", "shout")


def test_a_move_after_the_deadline_loses_on_time(api, monkeypatch):
    start = time.time_ns()
    monkeypatch.setattr(time, "time_ns", lambda: start)
    table = api.new("duel", outcomes=DEAL, clock="1m+5s")
    monkeypatch.setattr(time, "time_ns", lambda: start + 20 * 10**9)
    assert (table.now("clock"), table.now("clocks")) == ("1m+5s", {"ana": 40, "bo": 60})
    table.play("ana", "show c1")
    monkeypatch.setattr(time, "time_ns", lambda: start + 81 * 10**9)
    assert table.post("/moves", "bo", move="show c2").refusal == (422, "out_of_time")
    assert (table.now("result")["reason"], table.now("version")) == ("timeout", 3)


@pytest.mark.parametrize("clock", ["soon", "0s", 10])
def test_a_bad_clock_creates_nothing(api, clock):
    reply = api.post("matches", game="duel", players=["ana", "bo"], clock=clock)
    assert (reply.status, "clock" in reply.json["detail"], api.library.matches()) == (422, True, [])
