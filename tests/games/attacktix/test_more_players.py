import math

import pytest

from ludocore.engine.position import referee_of
from tests.games.attacktix.positions import refereed, start
from tests.games.notation import play

SQUARE = "a1 courier 18 12; b1 ranger 4 10; c1 sentry 10 30; d1 ranger 32 10"


def turns(table, count):
    order = []
    for _ in range(count):
        order.append(f"{table.to_move} {table.view()['team']}")
        table.play("end")
    return order


def test_four_sit_one_to_a_side_each_to_the_left_of_the_last():
    view = start(players=4).view()
    assert view["table"] == [[0, 0], [36, 0], [36, 36], [0, 36]]
    assert view["zones"] == {
        "a": [[2, 0], [34, 0], [34, 2], [2, 2]],
        "b": [[0, 34], [0, 2], [2, 2], [2, 34]],
        "c": [[34, 36], [2, 36], [2, 34], [34, 34]],
        "d": [[36, 2], [36, 34], [34, 34], [34, 2]],
    }
    assert start().view()["zones"]["b"] == view["zones"]["c"]


def test_three_play_on_an_equilateral_triangle():
    view = start(players=3).view()
    a, b, c = view["table"]
    assert [math.dist(a, b), math.dist(b, c), math.dist(c, a)] == pytest.approx([54] * 3, abs=0.01)
    assert list(view["zones"]) == ["a", "b", "c"]


def test_on_the_square_the_first_of_three_has_two_opposite_teams_with_their_own_points():
    table = start("deploy auto; ready;" * 4, players=3, table="square")
    teams = table.view()["teams"]
    assert [(team["player"], team["worth"]) for team in teams.values()] == [
        (player, 100) for player in ("ana", "bo", "ana", "cy")
    ]
    assert turns(table, 5) == ["ana a", "bo b", "ana c", "cy d", "ana a"]


def test_anyone_attacks_anyone_and_a_team_with_no_figure_is_skipped():
    table = refereed(SQUARE, "end; attack b1 c1 [c1]; end", players=4)
    assert turns(table, 4) == ["di d", "ana a", "bo b", "di d"]


def test_a_team_that_fells_its_own_last_figure_has_ended_its_turn():
    assert refereed(SQUARE, "end; attack b1 c1 [b1]", players=4).to_move == "cy"


def test_two_teams_are_one_player_in_the_end():
    table = refereed(SQUARE, "end; attack b1 d1 [d1 b1]", players=3, table="square")
    assert table.result.winners == ["ana"]


def test_after_the_last_round_only_the_better_of_two_teams_counts():
    table = refereed(SQUARE, "end;" * 4, players=3, table="square", rounds=1)
    assert table.result.winners == ["bo", "cy"]


def test_a_player_with_two_teams_resigns_both_and_the_last_player_left_wins():
    table = refereed(SQUARE, players=3, table="square")
    referee_of(table).resign("ana")
    assert not table.over
    referee_of(table).resign("cy")
    assert (table.result.winners, table.result.reason) == (["bo"], "resigned")


def test_after_the_last_round_the_figures_of_those_who_have_not_resigned_decide():
    table = refereed(f"{SQUARE}; b2 ranger 4 20", players=4, rounds=1)
    referee_of(table).resign("bo")
    assert play(table, "end;" * 4).result.winners == ["di"]
    assert table.result.reason == "round limit"


def test_two_teams_pool_their_flag_points():
    pieces = "a1 courier 11.58 9.58; b1 ranger 4 20; c1 courier 24.42 26.42; d1 ranger 32 10"
    table = refereed(pieces, players=3, table="square", flags=3)
    play(table, "move a1 11.5 9.66; end; end; move c1 24.5 26.34; end; end")
    play(table, "move a1 15 6.16 15 1; end; end; move c1 21 29.84 21 35")
    assert table.result.scores == {"ana": 2, "bo": 0, "cy": 0}
