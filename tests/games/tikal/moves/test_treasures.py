import pytest

import ludocore
from tests.games.notation import assert_refused
from tests.games.tikal.positions import legal, on, play
from tests.games.tikal.small_edition import digging, send


def test_a_dig_takes_one_treasure_and_shows_it_to_everybody(ruins):
    position = ruins(f"{send('a3', 'member')}; dig a3 [t2]")
    assert on(position, "a3")["treasures"] == 8
    for viewer in ("ana", "bo", None):
        assert position.view(viewer)["treasures"] == {"ana": ["t2"], "bo": []}


def test_a_dig_draws_among_all_the_treasures_not_yet_found(edition):
    match = ludocore.open().new("tikal", ["ana", "bo"], edition=edition())
    play(match, f"place b4 0; {digging('t2', 't4')}")
    draw = match.log(full=True)[-1]["events"][0]
    assert sorted(draw["choices"]) == ["t1"] * 3 + ["t2"] * 2 + ["t3"] * 3 + ["t4"] * 3


def test_a_kind_is_not_found_a_fourth_time(ruins):
    position = ruins(digging("t1", "t1"), f"{send('a3', 'member', 'member')}; dig a3 [t1]")
    reason = 'cannot be "Jade mask" here, only Painted vase, Flint knife or Bead necklace'
    with pytest.raises(ludocore.IllegalMove, match=reason):
        position.play("dig a3 [t1]")


def test_a_dig_needs_a_pawn_of_ones_own_there(ruins):
    assert_refused(ruins(send("a3", "member"), send("a2", "member")), "dig a3", "no pawn on a3")


def test_a_dig_needs_a_treasure(ruins):
    emptied = ruins(f"{send('a2', 'member', 'member')}; dig a2")
    assert_refused(emptied, "dig a2", "no treasure left on a2")
    assert_refused(ruins(send("b3", "member")), "dig b3", "no treasure left on b3")


@pytest.mark.parametrize("pawn", ["member", "leader"])
def test_the_second_dig_of_a_turn_needs_a_second_pawn(ruins, pawn):
    position = ruins(send("a3", "member"), f"{send('a3', pawn)}; dig a3")
    assert_refused(position, "dig a3", "needs another of your pawns on a3")
    play(position, f"{send('a3', 'member')}; dig a3")
    assert len(position.view()["treasures"]["bo"]) == 2


def test_the_two_diggers_must_be_there_at_once(ruins):
    position = ruins(send("a3", "member"), "", f"dig a3; move member a3 b2; {send('a3', 'leader')}")
    assert_refused(position, "dig a3", "needs another of your pawns on a3")


def test_a_third_pawn_digs_no_third_treasure(ruins):
    position = ruins(send("a3", "member", "member", "member"), "", "dig a3; dig a3")
    assert_refused(position, "dig a3", "At most two digs")


def test_the_limit_is_for_each_hex(ruins):
    diggers = f"{send('a3', 'member', 'member')}; {send('a2', 'member')}"
    assert len(ruins(diggers, "", "dig a3; dig a3; dig a2").view()["treasures"]["ana"]) == 3


def test_the_limit_starts_again_with_each_turn(ruins):
    position = ruins(digging("t1", "t2"), "", "dig a3 [t3]; dig a3 [t1]")
    assert position.view()["treasures"]["ana"] == ["t1", "t1", "t2", "t3"]


def test_a_swap_happens_at_once_without_asking(ruins):
    position = ruins(digging("t1", "t2"), digging("t3", "t4"), "swap bo t1 t4")
    assert position.view()["treasures"] == {"ana": ["t2", "t4"], "bo": ["t1", "t3"]}
    assert position.to_move == "ana"


def test_any_opponent_can_be_made_to_swap(ruins):
    turns = digging("t1", "t1"), digging("t1", "t2"), digging("t3", "t4"), ""
    position = ruins(*turns, players=["ana", "bo", "cy"])
    assert legal(position, "swap") == ["swap bo t1 t2", "swap cy t1 t3", "swap cy t1 t4"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("swap ana t1 t2", "not with yourself"),
        ("swap bo t4 t3", "You have no Bead necklace to give"),
        ("swap bo t1 t4", "bo has no Bead necklace"),
        ("swap bo t2 t2", "a different kind"),
    ],
)
def test_a_swap_is_of_ones_own_treasure_for_another_kind_of_an_opponents(ruins, move, reason):
    assert_refused(ruins(digging("t1", "t2"), digging("t2", "t3"), ""), move, reason)


def test_an_opponents_pair_stays_whole(ruins):
    position = ruins(digging("t1", "t1"), digging("t2", "t3"), "", "")
    assert_refused(
        position, "swap ana t2 t1", "ana has 2 of Jade mask, and you cannot break a pair or triple"
    )


def test_an_opponents_triple_stays_whole(ruins):
    position = ruins(digging("t1", "t1"), digging("t2", "t3"), "dig a3 [t1]", "")
    assert_refused(
        position, "swap ana t2 t1", "ana has 3 of Jade mask, and you cannot break a pair or triple"
    )


def test_a_player_may_break_their_own_triple_and_pair(ruins):
    position = ruins(digging("t1", "t1"), digging("t2", "t3"), "dig a3 [t1]")
    play(position, "swap bo t1 t2; swap bo t1 t3")
    assert position.view()["treasures"] == {"ana": ["t1", "t2", "t3"], "bo": ["t1", "t1"]}
