"""The rules round an attack, on a table that says what fell."""

import pytest

from ludocore import OutcomeNeeded
from tests.games.attacktix.positions import at, battle, refereed, standing
from tests.games.notation import assert_refused, legal, play

FIELD = (
    "a1 ranger 10 10; a2 duelist 14 10; b1 ranger 10 20; b2 sentry 14 13.25; "
    "wall1 20 20; rock1 28 20"
)


def test_a_striker_hits_only_within_its_reach_from_base_to_base():
    refereed(FIELD, "attack a2 b2 [none]")
    table = refereed(FIELD, "move a2 14 9.99")
    assert_refused(table, "attack a2 b2", "b2 is 1.76 tix away, .* reach of Duelist a2 is 1.75")
    refereed(FIELD, "move a2 18.2 17.1; attack a2 wall1 [wall1]")


@pytest.mark.parametrize("target", ["a2", "b1", "wall1", "rock1", "cannon1", "flag1", "case1"])
def test_any_piece_may_be_the_target(target):
    table = battle(
        "a1 ranger 10 8; a2 ranger 14 8; b1 ranger 3 30; wall1 9 24; rock1 28 25",
        flags=1,
        cannons=1,
    )
    assert f"a1 attacks {target}." in map(str, table.play(f"attack a1 {target}"))


def test_nobody_attacks_itself_or_what_is_out():
    table = refereed(FIELD, "attack a2 b2 [b2]")
    assert_refused(table, "attack a1 a1", "cannot attack itself")
    assert_refused(table, "attack a1 b2", "b2 is out")
    assert_refused(table, "attack a1 b7", 'No piece "b7"')


def test_only_a_flyer_rises_and_by_six_at_most():
    table = refereed("a1 kite 10 10; a2 ranger 14 10; b1 ranger 10 20")
    assert_refused(table, "attack a2 b1 from 2", "a2 does not fly")
    assert_refused(table, "attack a1 aim 90 -20 from 6.01", "rises at most 6 tix")
    assert at(play(table, "attack a1 aim 90 -20 from 6 [none]"), "a1") == (10, 10)


def test_a_real_table_is_asked_what_fell():
    table = refereed(FIELD)
    with pytest.raises(OutcomeNeeded, match="supply each fallen piece") as needed:
        table.play("attack a1 b1")
    assert needed.value.choices == ["none", "a1", "a2", "b1", "b2", "wall1"]
    assert table.view() == refereed(FIELD).view()


def test_whatever_falls_is_out_whoever_it_belongs_to():
    table = refereed(FIELD, "attack a1 b1 [B2, wall1, a2]")
    assert standing(table) == {"a1", "b1", "rock1"}
    assert list(table.view()["fallen"]) == ["b2", "a2"]


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("rock1", 'cannot be "rock1" here, only none, a1'),
        ("b1 b9", 'fallen piece cannot be "b9"'),
        ("b1 b1", "named twice"),
        ("none b1", "one too many"),
        ("b1=40/10/0", "cannot be"),
        ("rock1=20/10/0", "cannot be"),
        ("b1=nan/10/0", "cannot be"),
        ("path=1/2", "cannot be"),
    ],
)
def test_what_cannot_have_happened_is_refused(said, reason):
    assert_refused(refereed(FIELD), f"attack a1 b1 [{said}]", reason)


def test_a_table_says_where_a_piece_slid_right_after_an_attack():
    table = refereed(FIELD)
    assert_refused(table, "slide b1 10 21", "only after an attack")
    play(table, "attack a1 b1 [none]; slide b1 10 21; slide wall1 20 20.5")
    assert (at(table, "b1"), at(table, "wall1")) == ((10, 21), (20, 20.5))
    assert_refused(table, "slide rock1 28 21", "cannot slide")
    assert_refused(table, "slide b1 14 13", "b2 is in the way")
    assert_refused(table, "slide b1 10 37", "off the table")
    assert_refused(play(table, "end"), "slide b1 10 22", "only after an attack")
    assert_refused(battle(FIELD, "attack a1 b1 [none]"), "slide b1 10 21", "manual chance")


def test_a_piece_may_slide_after_an_attack_that_ends_the_turn_until_somebody_moves():
    pieces = "a1 ranger 18 3; b1 sentry 18 10; c1 sentry 30 10"
    table = refereed(pieces, "attack a1 b1 [a1]; slide b1 18 11", players=3)
    assert (table.to_move, at(table, "b1")) == ("bo", (18, 11))
    assert_refused(play(table, "move b1 18 12"), "slide b1 18 13", "only after an attack")


def test_a_piece_that_stops_in_another_gets_the_nearest_lawful_place():
    table = refereed(FIELD, "attack a1 b1 [b1=14/14.7/0]")
    assert at(table, "b1") == pytest.approx((14, 14.75), abs=0.03)
    play(table, "end; move b1 14 18")


def test_the_last_player_with_a_figure_standing_wins():
    table = refereed(FIELD, "attack a1 b1 [b1]")
    assert not table.over
    assert play(table, "attack a2 b2 [b2]").result.winners == ["ana"]
    assert refereed(FIELD, "attack a1 b1 [a1 a2]").result.winners == ["bo"]
    assert refereed(FIELD, "attack a1 b1 [a1 a2 b1 b2]").result.winners == []


def test_after_the_last_round_the_highest_cost_standing_wins_and_a_tie_is_shared():
    table = refereed(FIELD, "end; end; end", rounds=2)
    assert not table.over
    assert play(table, "end").result.winners == ["ana"]
    assert refereed(FIELD, "attack a1 b1 [a2]; end; end", rounds=1).result.winners == ["bo"]
    tied = refereed(FIELD, "attack a1 b1 [a2 b2]; end; end", rounds=1)
    assert tied.result.winners == ["ana", "bo"]


# A ranger returns on 7, a sentry attacks on 7, and a medic recalls on 14.
POWERS = "a1 sentry 10 10; a2 sentry 14 10; b1 ranger 10 20; b2 sentry 14 20; b10 medic 18 20"


def test_without_the_option_nobody_rolls():
    assert_refused(refereed(POWERS), "attack a1 b1 [b1 3]", 'cannot be "3"')


def test_figures_put_out_by_an_opponent_roll_in_order_of_id():
    table = refereed(POWERS, powers=True)
    with pytest.raises(OutcomeNeeded) as needed:
        table.play("attack a1 b1 [b1]")
    assert needed.value.choices == list(range(1, 27))
    play(table, "attack a1 b1 [b10 a2 b2 b1 8 7 14]")
    assert (table.view()["powers"], table.to_move) == (["b2", "b10"], "bo")


def test_a_power_comes_before_the_win():
    table = refereed(POWERS, "attack a1 b1 [b1 b2 b10 7 26 26]", powers=True)
    assert (table.over, legal(table)) == (False, ["return b1 18 35", "pass"])
    assert play(table.copy(), "pass").result.winners == ["ana"]
    assert_refused(table, "end", "First use the power of Ranger b1")
    assert_refused(table, "attack b1 a1", "power of Ranger b1 is Return")
    assert_refused(table, "return b2 18 35", "returns only itself")
    assert_refused(table, "return b1 18 30", "zone of team b")
    play(table, "return b1 12 35")
    assert (at(table, "b1"), table.to_move, table.view()["attacks_left"]) == ((12, 35), "ana", 1)
    assert_refused(table, "pass", "No fallen figure has a power")


def test_a_last_attack_sets_off_no_powers():
    table = refereed(POWERS, "attack a1 b2 [b2 1]", powers=True)
    assert_refused(table, "return b2 18 35", "one last attack")
    play(table, "attack b2 a1 [a1]")
    assert (table.to_move, table.view()["powers"]) == ("ana", [])
    assert standing(table) == {"a2", "b1", "b10"}


def test_a_last_attack_flies_from_where_the_figure_stood():
    table = battle(POWERS, "attack a1 b2 [b2 1]; attack b2 a2", powers=True)
    assert table.view()["missile"][0][:2] == [14, 20]


def test_a_recall_returns_another_figure_of_the_team():
    assert refereed(POWERS, "attack a1 b10 [b10 1]", powers=True).to_move == "ana"
    table = refereed(POWERS, "attack a1 b10 [a2 b1 b10 26 1]", powers=True)
    for figure in ("b10", "a2"):
        assert_refused(table, f"return {figure} 18 35", "another figure of its team")
    assert standing(play(table, "return b1 18 35")) == {"a1", "b1", "b2"}
