import pytest

from tests.games.attacktix.positions import at, piece, standing, start
from tests.games.notation import assert_refused, legal, play


def test_a_team_is_worth_at_most_its_points_and_may_hold_duplicates():
    table = start("deploy kite 10 1; deploy kite 14 1")
    assert_refused(table, "deploy ranger 18 1", "costs 30, and you have 20 points left")
    play(table, "deploy sentry 18 1")
    assert [piece(table, id)["figure"] for id in ("a1", "a2", "a3")] == ["kite", "kite", "sentry"]
    assert legal(table) == ["ready"]
    assert_refused(start(points=20), "deploy ranger 18 1", "you have 20 points left")


@pytest.mark.parametrize("spot", ["18 2.01", "1.99 1", "34.01 1", "18 35"])
def test_a_centre_outside_the_own_zone_is_refused(spot):
    assert_refused(
        start(), f"deploy ranger {spot}", r"zone of team a, within 2 tix of that team.s edge"
    )


def test_a_centre_on_the_edge_of_the_zone_is_in_it_but_bases_do_not_overlap():
    table = start("deploy ranger 2 2; deploy sentry 3.5 2")
    assert_refused(table, "deploy sentry 4.99 2", "a2 is in the way")


def test_teams_deploy_in_turn_with_at_least_one_figure():
    table = start()
    assert_refused(table, "ready", "at least one figure")
    play(table, "deploy ranger 18 1")
    assert_refused(table, "move a1 18 3", "must deploy first")
    play(table, "ready; deploy ranger 18 35")
    assert (table.to_move, at(table, "b1"), piece(table, "b1")["player"]) == ("bo", (18, 35), "bo")
    assert table.view("ana") == table.view("bo") == table.view()
    play(table, "ready")
    assert_refused(table, "deploy sentry 10 1", "deployed already")


@pytest.mark.parametrize("points", [10, 100, 250])
def test_auto_spends_what_is_left(points):
    table = start("deploy slinger 18 1" if points > 10 else "", points=points)
    play(table, "deploy auto")
    assert table.view()["teams"]["a"]["worth"] == points
    assert_refused(table, "deploy auto", "complete")


def test_auto_mixes_strikers_and_shooters_and_minds_the_flag():
    figures = [p for p in start("deploy auto", flags=1).view()["pieces"].values() if "team" in p]
    assert {figure["attack"] for figure in figures} == {"striker", "shooter"}
    assert all(figure["clip"] for figure in figures)


def test_the_youngest_starts_and_play_goes_in_the_listed_order():
    table, order = start(players=3, ages=[30, 20, 9]), []
    for moves in ["deploy auto; ready"] * 3 + ["end"] * 4:
        order.append((table.to_move, table.view()["team"], table.view()["round"]))
        play(table, moves)
    cycle = [("cy", "c"), ("ana", "a"), ("bo", "b")]
    assert order == [(*seat, round) for round in (0, 1, 2) for seat in cycle][:7]


def test_scenery_comes_first_from_the_youngest_to_the_right():
    table, order = start(players=3, ages=[30, 9, 20], scenery=6), []
    assert_refused(table, "deploy auto", "scenery must be placed first")
    while table.view()["step"] == "scenery":
        order.append(table.to_move)
        table.play(table.legal_moves()[0])
    assert order == ["bo", "ana", "cy"] * 2
    assert (table.to_move, standing(table)) == ("bo", {f"wall{n}" for n in range(1, 7)})
    assert_refused(table, "scenery rock 27 15 0", "has been placed")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("wall 18 3.9 90", "start zone"),
        ("tree 18 33.2 0", "start zone"),
        ("wall 1.9 10 0", "off the table"),
        ("tree 0.8 10 0", "off the table"),
        ("wall 8 8 90", "wall 1 is in the way"),
        ("tree 19 18 0", "case 1 is in the way"),
        ("rock 18 11 0", "block the stairs of case 1"),
        ("hedge 10 25 0", 'No kind of scenery "hedge"'),
    ],
)
def test_scenery_needs_a_free_place_outside_the_zones(move, reason):
    assert_refused(start("scenery wall 8 8 0", scenery=2, flags=1), f"scenery {move}", reason)


def test_scenery_may_touch_a_zone_and_lies_at_its_angle():
    table = start("scenery wall 18 4 -270", scenery=2)
    assert piece(table, "wall1")["outline"] == [[18.4, 2], [18.4, 6], [17.6, 6], [17.6, 2]]
    assert_refused(start(), "scenery wall 18 18 0", "has no scenery")


def test_placing_stops_with_a_warning_when_the_table_is_full(edited):
    huge = '{ shape = "box", width = 1000, depth = 700, height = 300, grams = 0 } #'
    changes = [
        part for kind in ("wall", "tree", "rock") for part in (f"{kind} = ", f"{kind} = {huge}")
    ]
    table = start(scenery=4, edition=edited("square = 3600", "square = 1200", *changes))
    events = table.play(table.legal_moves()[0])
    assert "no room for more scenery" in str(events[1])
    assert table.view()["step"] == "deploy"


def test_scenery_that_fits_only_one_way_round_is_offered_that_way(edited):
    long = '{ shape = "box", width = 1000, depth = 80, height = 450, grams = 0 } #'
    changes = [
        part for kind in ("wall", "tree", "rock") for part in (f"{kind} = ", f"{kind} = {long}")
    ]
    table = start(players=4, scenery=8, edition=edited("square = 3600", "square = 1800", *changes))
    play(table, "scenery wall 9 9 0")
    assert {move.split()[-1] for move in legal(table)} == {"0"}


SCENERY = "scenery wall 10 18 0; scenery wall 26 18 0"


def test_with_scenery_a_team_has_one_flyer_at_most():
    table = start(f"{SCENERY}; deploy kite 10 1", scenery=2)
    assert_refused(table, "deploy gyro 14 1", "at most one flyer")
    play(table, "ready; deploy gyro 10 35")


def test_with_scenery_nobody_flies_if_one_player_cannot():
    table = start(SCENERY, scenery=2, no_flyer=["BO"], points=400)
    assert_refused(table, "deploy kite 10 1", "nobody may use one")
    assert not any(p.get("flies") for p in play(table, "deploy auto").view()["pieces"].values())
    start("deploy kite 10 1; deploy kite 14 1", no_flyer=["bo"])


def test_the_limit_of_one_flyer_can_be_switched_off():
    scenery = "scenery rock 10 10 0; scenery rock 20 20 0"
    table = start(f"{scenery}; deploy kite 10 1; deploy kite 14 1", scenery=2, flyer_limit=False)
    assert table.view()["teams"]["a"]["worth"] == 80
    table = start(scenery, scenery=2, flyer_limit=False, no_flyer=["bo"])
    assert_refused(table, "deploy kite 10 1", "owns no flyer")
