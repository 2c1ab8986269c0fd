import pytest

import ludocore
from tests.games.notation import assert_refused
from tests.games.tikal.positions import legal, on, play
from tests.games.tikal.small_edition import digging, jungle, send, volcano


def final_scores(position):
    """End the last turn, and let two players score without acting."""
    return play(position, "end; end; end").result.scores


@pytest.fixture
def eruption(edition):
    """Ana has taken the temple of value 2, and bo has just drawn a volcano."""
    path = edition(hexes=[jungle("A1"), volcano("B1"), jungle("C1")])
    position = ludocore.start("tikal", ["ana", "bo", "cy"], edition=path)
    return play(position, f"place b4 0; {send('c2', 'member')}; end")


def test_a_player_scores_the_present_value_of_each_temple_that_they_control(ruins):
    ana = f"{send('b1', 'member')}; {send('c3', 'member')}; uncover c3"
    assert final_scores(ruins(ana, send("c2", "member"), last=True)) == {"ana": 7, "bo": 2}


def test_a_tied_temple_scores_for_nobody(ruins):
    position = ruins(send("c3", "member"), send("c3", "member"), last=True)
    assert final_scores(position) == {"ana": 0, "bo": 0}


def test_a_guarded_temple_scores_for_its_guard_alone(ruins):
    position = ruins(f"{send('c3', 'member')}; guard member c3", send("c3", "leader"), last=True)
    assert final_scores(position) == {"ana": 5, "bo": 0}


@pytest.mark.parametrize(
    ("finds", "points"),
    [("t1 t2 t3 t4", 4), ("t1 t2 t1 t3", 5), ("t1 t2 t1 t2", 6), ("t1 t1 t2 t1", 7)],
)
def test_a_single_treasure_scores_one_a_pair_three_and_a_triple_six(ruins, finds, points):
    first, second, third, fourth = finds.split()
    position = ruins(digging(first, second), "", f"dig a3 [{third}]; dig a3 [{fourth}]", last=True)
    assert final_scores(position) == {"ana": points, "bo": 0}


def test_an_ordinary_turn_scores_nothing(ruins):
    position = ruins(f"{send('c3', 'member')}; {send('a3', 'member')}; dig a3", "", "")
    assert position.view()["scores"] == {"ana": 0, "bo": 0}


def test_a_volcano_waits_while_each_player_from_its_drawer_on_has_ten_points(eruption):
    assert eruption.view()["scoring"] == ["bo", "cy", "ana"]
    for player in ("bo", "cy", "ana"):
        view = eruption.view()
        assert (eruption.to_move, view["ap"]) == (player, 10)
        assert (view["hex"]["id"], view["hexes_left"]) == ("B1", 1)
        assert_refused(eruption, "place b5 0", "laid only after everybody has scored")
        play(eruption, "enter member b2; end")


def test_each_player_scores_as_their_own_turn_ends_so_one_temple_can_pay_several(eruption):
    play(eruption, send("c2", "member", "member"))
    assert eruption.view()["scores"] == {"ana": 0, "bo": 0, "cy": 0}
    play(eruption, "end")
    assert eruption.view()["scores"] == {"ana": 0, "bo": 2, "cy": 0}
    play(eruption, f"{send('c2', 'leader')}; uncover c2; end; end")
    assert eruption.view()["scores"] == {"ana": 0, "bo": 2, "cy": 3}


def test_after_the_scoring_the_drawer_lays_the_volcano_and_takes_a_normal_turn(eruption):
    play(eruption, f"{send('c3', 'member')}; uncover c3; end; end; end")
    assert (eruption.to_move, eruption.view()["ap"]) == ("bo", 10)
    assert_refused(eruption, "end", "must be laid first")
    play(eruption, f"place b5 0; {send('b1', 'member')}; end")
    assert (eruption.to_move, eruption.view()["hex"]["id"]) == ("cy", "C1")
    assert eruption.view()["scores"] == {"ana": 2, "bo": 6, "cy": 0}


def test_the_drawer_of_a_volcano_may_work_again_on_the_same_hex(eruption):
    play(eruption, f"{send('b1', 'member')}; uncover b1; end; end; end; place b5 0; uncover b1")
    assert on(eruption, "b1")["value"] == 3


def test_temples_and_treasures_score_again_in_each_round(eruption):
    play(eruption, f"{digging('t1', 't1')}; end; end; end")
    assert eruption.view()["scores"] == {"ana": 2, "bo": 3, "cy": 0}
    play(eruption, "place b5 0; end; place b6 0; end; end; end; end")
    assert eruption.result.scores == {"ana": 4, "bo": 6, "cy": 0}


def test_the_last_hex_is_followed_by_its_turn_and_then_a_round_from_the_next_player(ruins):
    position = ruins("", send("c3", "member"), players=["ana", "bo", "cy"], last=True)
    for player in ("cy", "ana", "bo"):
        play(position, "end")
        assert (position.to_move, position.view()["ap"]) == (player, 10)
        assert position.view()["scores"]["bo"] == 0
        assert_refused(position, "place b6 0", "No hex is drawn in the final scoring round")
    play(position, f"{send('b1', 'member')}; end")
    assert position.result.scores == {"ana": 0, "bo": 6, "cy": 0}


def test_a_volcano_as_the_last_hex_has_its_own_round_before_the_final_one(edition):
    position = ludocore.start("tikal", ["ana", "bo"], edition=edition(hexes=[volcano("A1")]))
    play(position, f"{send('c3', 'member')}; end; end; place b4 0; end")
    assert position.view()["scoring"] == ["bo", "ana"]
    assert play(position, "end; end").result.scores == {"ana": 10, "bo": 0}


def test_the_most_points_win(ruins):
    position = ruins(send("c2", "member"), send("c3", "member"), last=True)
    assert play(position, "end; end; end").result.winners == ["bo"]
    assert position.result.reason == "final scoring"


def test_a_tie_is_a_shared_win(ruins):
    turns = send("c2", "member"), send("b1", "member"), digging("t1", "t2")
    position = ruins(*turns, players=["ana", "bo", "cy"], last=True)
    assert play(position, "end; end; end; end").result.winners == ["ana", "cy"]


def test_nothing_is_left_to_do_after_the_final_round(ruins):
    position = play(ruins("", last=True), "end; end; end")
    assert (position.over, legal(position), position.view()["ap"]) == (True, [], 0)
    assert_refused(position, "enter member b2", "over")
