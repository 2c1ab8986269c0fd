"""Bots that wait for a person's move out of turn. In Duel, each player may shout once."""

import pytest

import ludocore
from ludocore.hosting import pauses
from tests.duel import DEAL
from tests.servers import eventually


@pytest.fixture
def duel(api):
    return api.new("duel", outcomes=DEAL, bots={"bo": "random"}, seed=1)


def pause_of(table):
    return table.get("/moves", "ana").json["pause"]


def test_bots_do_not_wait_unless_they_are_asked_to(duel):
    assert pause_of(duel) == {"enabled": None, "waiting": False}
    duel.play("ana", "bury c1")
    eventually(lambda: duel.now("ply") > 1)


def test_bots_wait_until_the_person_declines(duel):
    duel.post("/pause", "ana")
    duel.play("ana", "bury c1")
    assert pause_of(duel) == {"enabled": True, "waiting": True}
    assert "pause" not in duel.get("/moves").json
    assert duel.post("/pause", "ana", resume=True, expected_version=1).status == 409
    assert duel.post("/pause", "ana", resume=True, expected_version=2).status == 200
    eventually(lambda: duel.now("to_move") != "bo")


def test_bots_go_on_once_the_move_is_made(duel):
    duel.post("/pause", "ana")
    duel.play("ana", "bury c1")
    assert duel.post("/moves", "ana", move="shout", expected_version=2).status == 200
    eventually(lambda: duel.now("to_move") != "bo")


def test_a_pause_is_limited_while_a_clock_runs(api, monkeypatch):
    monkeypatch.setattr(pauses, "LONGEST_PAUSE", 0.1)
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"}, clock="1d")
    table.post("/pause", "ana")
    table.play("ana", "bury c1")
    eventually(lambda: table.now("ply") > 1)


def test_a_game_without_moves_out_of_turn_has_no_pause(api):
    assert "pause" not in api.new(bots={"bo": "random"}).get("/moves", "ana").json


def test_a_declined_move_is_not_offered_again_after_each_move_of_the_bot(api):
    table, bot = api.new("mib2", seed=4), ludocore.bot("random", 4)
    match = api.library.get(table.id)
    while not (match.to_move == "bo" and match.legal_moves("ana")):
        match.play(bot.choose(match))
    table.post("/pause", "ana")
    table.post("/bots", "host", player="bo", bot="random")
    assert pause_of(table)["waiting"]
    ply = match.ply
    table.post("/pause", "ana", resume=True)
    eventually(lambda: match.ply > ply + 1)
