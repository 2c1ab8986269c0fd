import pytest

import ludocore
from examples.games.goofspiel import Goofspiel
from examples.games.kuhn_poker import KuhnPoker
from examples.tictactoe import TicTacToe
from tests.review.boxes import Boxes


def told(hints):
    return [(str(hint.move), hint.value) for hint in hints]


def test_the_best_three_moves_come_with_their_values(new):
    hints = new(TicTacToe, "mark 1; mark 4; mark 2; mark 5").hint()
    assert told(hints)[0] == ("mark 3", 1)
    assert len({hint.move for hint in hints}) == 3
    assert [hint.value for hint in hints] == sorted((hint.value for hint in hints), reverse=True)
    assert str(hints[0]) == "ana: mark 3 (+1.00)"


def test_a_hint_uses_what_the_player_has_learnt_and_no_other_secret(new):
    left, right = (new(Boxes, outcomes=[side]) for side in ("left", "right"))
    assert left.hint() == right.hint()
    assert told(left.hint())[0] == ("peek", 9)
    right.play("peek")
    assert told(right.hint()) == [("open right", 9), ("open left", -1)]


def test_a_hint_does_not_depend_on_the_opponents_card_or_the_matchs_secret(new):
    one, other = (new(KuhnPoker, seed=n, outcomes=["q", card]) for n, card in enumerate(("j", "k")))
    assert one.hint() == other.hint()
    assert one.hint() != new(KuhnPoker, outcomes=["k", "j"]).hint()


def test_in_a_round_any_awaited_player_gets_hints_that_ignore_sealed_moves(new):
    moves = ("", "ana: bid 1", "ana: bid 4")
    matches = [new(Goofspiel, each, options={"num_cards": 4}) for each in moves]
    before, low, high = (match.hint("bo", bot="expert@50") for match in matches)
    assert before == low == high
    assert before[0].player == "bo"


def test_a_plan_can_be_played_and_asking_changes_nothing(new):
    match = new("tikal")
    hints = match.hint(bot="expert@100")
    assert (match.version, hints) == (1, match.hint(bot="expert@100"))
    assert len(hints[0].plan) > 1
    for hint in hints:
        position = match.at(0)
        assert hint.plan[0] == hint.move
        for move in hint.plan:
            position.play(move, player="ana")


def test_another_bot_suggests_its_own_move(new):
    assert told(new(Boxes, "peek", outcomes=["left"]).hint(bot=lambda _: "open right")) == [
        ("open right", -1)
    ]


def test_a_hint_needs_a_player_whom_the_game_is_waiting_for(new):
    match = new(Boxes)
    with pytest.raises(ludocore.IllegalMove, match="waiting for ana, not for bo"):
        match.hint("bo")
    with pytest.raises(ludocore.NotFound, match="player"):
        match.hint("cy")
    match.resign("ana")
    with pytest.raises(ludocore.IllegalMove, match="over"):
        match.hint()
