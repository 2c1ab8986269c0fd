import pytest

from ludocore import IllegalMove
from ludocore.games.attacktix.moves.movement import Walk
from tests.games.attacktix.positions import at, battle, piece, refereed
from tests.games.notation import assert_refused, play

THREE = "a1 ranger 10 10; a2 ranger 14 10; a3 ranger 18 10; b1 ranger 10 30"


def test_each_figure_moves_once_a_turn():
    table = battle(THREE, "move a1 10 12; move a2 14 12; move a3 18 12")
    assert_refused(table, "move a1 10 13", "moved already")
    assert_refused(table, "move b1 10 28", "team a's turn")
    assert at(play(table, "end; end; move a1 10 13"), "a1") == (10, 13)


def test_two_different_figures_attack_and_no_move_follows():
    table = refereed(THREE, "attack a1 b1 [none]")
    assert table.view()["attacks_left"] == 1
    assert_refused(table, "move a3 18 12", "cannot move after you have attacked")
    assert_refused(table, "attack a1 b1", "attacked already")
    play(table, "attack a2 b1 [none]")
    assert_refused(table, "attack a3 b1", "At most two figures")
    assert play(table, "end").view()["attacks_left"] == 2


def test_the_length_of_all_legs_is_rounded_up_and_held_to_the_speed():
    assert_refused(battle(THREE), "move a1 10 18.01", "takes 9 tix, and Ranger a1 may move 8")
    assert_refused(battle(THREE), "move a1 10 15 10 11.99", "takes 9 tix")
    table = battle(THREE)
    assert [str(e) for e in table.play("move a1 7 14 7 17")] == ["a1 moves 8 tix."]
    assert table.play("move a2 14 10.01")[0].tix == 1


def test_a_move_pushes_nothing_but_may_brush_past():
    table = battle(f"{THREE}; wall1 10 13; tree1 18 13")
    assert_refused(table, "move a1 16 10.5", "a2 is in the way")
    assert_refused(table, "move a1 12.51 10", "a2 is in the way")
    assert_refused(table, "move a1 10 16", "Wall 1 is in the way")
    assert_refused(table, "move a1 10 11.86", "Wall 1 is in the way")
    assert_refused(table, "move a3 18 16", "Tree 1 is in the way")
    play(table, "move a1 10 11.85; move a2 14 8.5 20 8.5")


def test_no_leg_leaves_the_table():
    table = battle("a1 ranger 1 10; b1 ranger 10 30")
    assert_refused(table, "move a1 -0.01 10", r"That point is off the table")
    assert_refused(table, "move a1 -1 11 1 12", "off the table")
    play(table, "move a1 0 10")
    triangle = battle("a1 ranger 6 4; b1 ranger 27 30; c1 ranger 40 10", players=3)
    assert_refused(triangle, "move a1 3 6", "off the table")


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("nan 3", 'The x must be a number like 12 or 12.75, .* not "nan"'),
        ("3 inf", "The y must be a number"),
        ("1e999 3", "The x must be a number"),
        ("1" * 500 + " 3", "at most 24 characters"),
        ("10." + "0" * 500 + " 3", "at most 24 characters"),
        ("100000 3", "The x must be from -999 to 999, not 100000"),
        ("10 11 12", "Write X Y for each point"),
        ("10,11", "Write X Y for each point"),
        ("10 11 " * 21, "at most 20 points, not 21"),
        ("10 11 " * 100_000, "at most 2000 characters"),
        ("", r"write \"move ID X Y \[X Y ...\]\""),
    ],
    ids=lambda text: text[:20],
)
def test_bad_coordinates_get_a_clear_refusal(path, reason):
    assert_refused(battle(THREE), f"move a1 {path}", reason)


def test_a_typed_move_is_held_to_whole_hundredths():
    with pytest.raises(IllegalMove, match="an int that counts hundredths"):
        battle(THREE).play(Walk("a1", ((10.5, float("nan")),)))
    assert battle(THREE).play(Walk("a1", ((1050, 1100),)))[0].path == ((1050, 1100),)


def test_the_case_is_climbed_only_by_its_stairs_even_by_a_flyer():
    table = battle("a1 kite 21 13; a2 kite 12 18; a3 kite 14 14.5; b1 ranger 10 30", flags=1)
    for move in ("a1 21 17", "a2 15.5 18", "a3 18 14.5"):
        assert_refused(table, f"move {move}", "only way on and off case 1 is by its stairs")
    on_top = battle("a1 kite 21 17; b1 ranger 10 30", flags=1)
    assert_refused(on_top, "move a1 21 13", "by its stairs")


def test_each_level_up_or_down_costs_one_more_tix():
    table = battle("a1 sentry 18 12.29; a2 sentry 18 23.4; b1 ranger 10 30", flags=1)
    assert_refused(table, "move a1 18 16.3", "takes 7 tix, with one for each level")
    play(table, "move a1 18 16.29; move a2 18 21.5")
    assert [piece(table, id)["level"] for id in ("a1", "a2")] == [2, 1]
    play(table, "end; end")
    assert_refused(table, "move a1 18 12.28", "takes 7 tix")
    assert piece(play(table, "move a1 18 12.29"), "a1")["level"] == 0


def test_a_base_stops_wholly_on_one_level():
    table = battle("a1 ranger 18 12; b1 ranger 10 30", flags=1)
    for y in (13, 14, 15.5):
        assert_refused(table, f"move a1 18 {y}", "across an edge of case 1")
