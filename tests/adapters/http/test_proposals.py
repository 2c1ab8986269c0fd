"""Asking over HTTP what a gesture means."""

import pytest

from ludocore.engine import Gesture

WALL = "/proposals?part=scenery:wall&x=9&y=12"


@pytest.fixture
def table(api):
    return api.new("attacktix", options={"scenery": 2})


def test_the_mover_gets_what_the_library_proposes_and_nothing_is_played(api, table):
    match = api.library.get(table.id)
    expected = match.at(0).propose(Gesture(["scenery:wall"], (9, 12), sliders={"angle": 35}))
    assert expected["moves"][0]["move"] == "scenery wall 9 12 35"
    for who in (match.to_move, "host"):
        assert table.get(f"{WALL}&slider=angle:35", who).json == {"version": 1, **expected}
    assert match.version == 1


def test_nobody_gets_the_proposals_of_another_player(table):
    assert table.get(WALL).json == {"version": 1, "moves": [], "refused": None}
    assert table.get(WALL, "bo").json["moves"] == []
    assert table.get(f"{WALL}&player=ana", "bo").status == 403


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("x=1&y=1", "part"),
        ("part=a1&x=nan&y=1", "x"),
        ("part=a1&x=1e300&y=1", "between"),
        ("part=a1&x=1&y=1&slider=pitch", "slider"),
        ("part=a1&x=1&y=1&slider=pitch:inf", "between"),
        ("part=a1&" * 21 + "x=1&y=1", "1 to 20 parts"),
    ],
)
def test_a_malformed_gesture_is_refused(table, query, cause):
    reply = table.get(f"/proposals?{query}", "ana")
    assert reply.status == 422
    assert cause in reply.json["detail"]
