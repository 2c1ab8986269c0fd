"""Players whom the rules put out of the game."""

import pytest

import ludocore
from ludocore import IllegalMove
from ludocore.engine import Goal, Move, Player
from tests.engine.test_rounds import THREE, Open, Sealed, Wave, told
from tests.toys import move, toy

FOUR = [*THREE, "di"]


class Shoot(Move):
    notation = "shoot {victim}"
    victim: Player

    def play(self, turn):
        turn.eliminate(self.victim)


MOVES = [
    Shoot,
    Wave,
    move(lambda turn: turn.pass_to(), "wait"),
    move(lambda t: t.finish(), "count"),
]


def new(game, players):
    return ludocore.open().new(game, players, seed=1)


def shootout(**parts):
    scores = dict(zip(FOUR, [4, 3, 2, 1], strict=True))
    return new(toy(MOVES, players=4, scores=lambda *_: scores, **parts), FOUR)


def test_the_turn_skips_eliminated_players_who_cannot_move_at_all():
    match = shootout()
    match.play("shoot bo")
    assert told(match.play("shoot ana")) == ["ana is out of the game.", "It is cy's turn."]
    match.play("wait")
    match.play("wait")
    assert (match.to_act, match.legal_moves("bo")) == (["cy"], [])
    with pytest.raises(IllegalMove, match="bo is out of the game"):
        match.play("wave", player="bo")
    match.undo(to_ply=1)
    assert match.to_act == ["ana"]


def test_the_last_side_wins_with_its_eliminated_partner():
    match = shootout(goal=Goal(teams=2))
    for victim in ["cy", "bo", "di"]:
        assert not match.over
        match.play(f"shoot {victim}")
    assert match.result.winners == ["ana", "cy"]
    assert match.audit().ok


def test_the_best_score_of_an_eliminated_player_does_not_win():
    match = shootout()
    match.play("shoot ana")
    match.play("count")
    assert match.result.winners == ["bo"]


def test_a_resignation_does_not_count_eliminated_players_as_opponents():
    match = shootout()
    match.play("shoot bo")
    match.play("shoot cy")
    match.resign("ana")
    assert (match.result.winners, match.result.reason) == (["di"], "resigned")


def dropping_out(game):
    hook = {"after_resignation": lambda _, turn: turn.eliminate(turn.player)}
    return new(type("DroppingOut", (game,), hook), THREE)


def test_dropping_out_completes_a_sealed_round_and_keeps_the_other_moves():
    match = dropping_out(Sealed)
    match.play("bid 1", player="cy")
    match.play("bid 2", player="bo")
    match.resign("ana")
    assert [bid[:2] for bid in match.view()["bids"]] == [["bo", 2], ["cy", 1]]
    assert (match.to_act, match.as_dict()["bots"]) == (["bo"], {})
    assert match.audit().ok


def test_dropping_out_withdraws_a_sealed_move():
    match = dropping_out(Sealed)
    match.play("bid 3", player="bo")
    match.resign("bo")
    match.play("bid 1", player="cy")
    match.play("bid 2", player="ana")
    assert [bid[0] for bid in match.view()["bids"]] == ["ana", "cy"]
    assert "bid 3" not in repr(match.log("ana"))


def test_dropping_out_completes_an_open_round():
    match = dropping_out(Open)
    match.play("bid 1", player="cy")
    match.resign("bo")
    assert (match.view()["closed_by"], match.to_act) == (["ana"], ["ana"])


def test_a_player_may_be_eliminated_by_their_own_move_in_a_round():
    everybody = dict.fromkeys(["set_up", "after_round"], lambda _, turn: turn.pass_to_all())
    match = shootout(**everybody)
    match.play("shoot bo", player="bo")
    assert match.to_act == ["ana", "cy", "di"]
    match.play("shoot di", player="cy")
    match.play("shoot di", player="ana")
    assert match.to_act == ["ana", "cy"]
