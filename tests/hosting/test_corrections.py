"""Correcting outcomes that were entered wrongly."""

import pytest

from tests.duel import DEAL

MANUAL = {"chance": "manual"}


@pytest.fixture
def duel(api):
    table = api.new("duel", options=MANUAL, outcomes=DEAL, clock="1d", metadata={"league": 7})
    table.play("host", "bury c1 [c5]", "show c2 [3]")
    return table


def line(table):
    entries = table.get("/log", "host").json["entries"]
    return [(e["move"], e["outcomes"]) for e in entries if e["move"] and not e["undone"]]


def test_a_move_gets_new_outcomes_and_the_later_moves_stay(duel):
    assert duel.post("/corrections", "host", ply=1, outcomes=["c6"]).status == 200
    assert line(duel) == [("bury c1", ["c6"]), ("show c2", [3])]
    assert duel.get("/audit", "host").json["ok"]


def test_the_later_moves_end_at_the_first_that_is_no_longer_possible(duel):
    duel.play("host", "bury c5 [c7]", "shout")
    assert duel.post("/corrections", "host", ply=1, outcomes=["c6"]).json["ply"] == 2


def test_a_correction_that_is_refused_changes_nothing(duel):
    for who, body, refusal in (
        ("host", {"ply": 1}, (422, "outcome_needed")),
        ("host", {"ply": 1, "outcomes": ["c2"]}, (422, "impossible_outcome")),
        ("host", {"ply": 3, "outcomes": [1]}, (422, "invalid_input")),
        ("host", {"ply": 2, "outcomes": [1], "expected_version": 2}, (409, "conflict")),
        ("bo", {"ply": 2, "outcomes": [6]}, (403, "not_allowed")),
    ):
        assert duel.post("/corrections", who, **body).refusal == refusal
    assert duel.now("version") == 3


@pytest.mark.parametrize("settings", [{}, {"options": MANUAL, "undo": "never"}])
def test_a_correction_needs_manual_chance_and_a_policy_that_allows_undo(api, settings):
    table = api.new("duel", outcomes=DEAL, **settings)
    table.play("host", "show c1 [3]")
    assert table.post("/corrections", "host", ply=1, outcomes=[4]).refusal == (403, "not_allowed")


def test_a_correction_takes_back_no_resignation(api):
    table = api.new("duel", options=MANUAL, outcomes=DEAL, undo="free")
    table.play("host", "show c1 [3]")
    table.post("/resign", "bo")
    assert table.post("/corrections", "host", ply=1, outcomes=[4]).refusal == (403, "not_allowed")


def test_correcting_the_set_up_starts_a_match_with_the_same_settings(api, duel):
    reply = duel.post("/corrections", "host", ply=0, outcomes=["c3", *DEAL[1:]])
    new = api.library.get(reply.json["id"])
    assert (reply.status, reply.json["clock"], new.metadata) == (201, "1d", {"league": 7})
    assert (new.ply, new.view("ana")["hands"]["ana"]) == (0, ["c3", "c9"])
    assert duel.now("version") == 3
