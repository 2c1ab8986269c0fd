import pytest

import ludocore
from examples.games.goofspiel import Goofspiel
from examples.games.kuhn_poker import KuhnPoker
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.engine import require
from tests.games.notation import play
from tests.review.blunders import is_among_the_three_worst, tikal_with_a_blunder
from tests.review.boxes import Boxes, Open

QUICK = "expert@200"


def first_turn(match, bot=QUICK):
    return match.review(bot=bot, jobs=1).turns[0]


def test_a_guess_loses_the_same_whether_it_was_right_or_wrong(new):
    right, wrong = (new(Boxes, "open left", outcomes=[side]) for side in ("left", "right"))
    assert (right.at(1).scores["ana"], wrong.at(1).scores["ana"]) == (10, 0)
    right, wrong = first_turn(right, "expert"), first_turn(wrong, "expert")
    assert right.loss == wrong.loss == pytest.approx(9 - 5, abs=1)
    assert right.better == wrong.better == ["peek"]


def test_what_a_player_learns_in_a_turn_counts_from_then_on(new):
    heeded = first_turn(new(Boxes, "peek; open left", outcomes=["left"]))
    ignored = first_turn(new(Boxes, "peek; open left", outcomes=["right"]))
    assert (heeded.loss, heeded.better) == (0, [])
    assert (ignored.loss, ignored.better) == (10, ["peek", "open right"])
    assert (ignored.first_ply, ignored.last_ply) == (1, 2)


def test_the_opponents_card_does_not_change_a_loss(new):
    deals = (["j", "q"], ["j", "k"])
    turns = [new(KuhnPoker, "pass; bet; bet", outcomes=deal).review().turns for deal in deals]
    (_, _, one), (_, _, other) = turns
    # Calling with the lowest card loses two chips, and folding loses one.
    assert (one.loss, one.better) == (other.loss, other.better) == (1, ["pass"])
    assert turns[0][0].loss == turns[1][0].loss


def test_a_later_draw_does_not_change_a_loss(new):
    one, other = (
        first_turn(new("tikal", f"place a3 3; end [{hex}]", seed=seed, outcomes=["A3"]))
        for seed, hex in ((1, "A1"), (2, "A5"))
    )
    assert one.loss == other.loss > 0
    assert one.better == other.better


def test_a_sealed_move_is_judged_without_the_move_that_was_sealed_before_it(new):
    matches = [
        new(Goofspiel, f"ana: bid {bid}; bo: bid 1", options={"num_cards": 4}) for bid in (1, 4)
    ]
    one, other = (match.review(bot="expert@50", jobs=1).turns[1] for match in matches)
    assert (one.loss, one.better) == (other.loss, other.better)


def test_without_an_evaluation_a_loss_is_in_payoffs(new):
    review = new(TicTacToe, "mark 1; mark 4; mark 2; mark 5; mark 9; mark 6").review()
    assert review.unit == "payoff"
    assert (review.turns[4].loss, review.turns[4].better) == (2, ["mark 3"])
    assert (review.turns[5].loss, review.turns[5].standings) == (0, {"ana": -1, "bo": 1})


def test_throwing_the_game_away_costs_more_than_its_points_but_not_a_million(new):
    moves = "open left [left]; open right [left]; peek; open left [left]; peek; open right"
    match = new(Boxes, moves, outcomes=["right"])
    assert match.result.scores == {"ana": 9, "bo": -1}
    last = match.review(bot=QUICK, jobs=1).turns[-1]  # The other box would have made it 9 to 9.
    assert 10 < last.loss < 50
    assert last.standings == {"ana": 10, "bo": -10}


@pytest.mark.parametrize("how", ["supplied", "manual", "fork"])
def test_better_moves_repeat_a_roll_that_chance_would_not_give_again(new, how):
    options = {"chance": "manual"} if how == "manual" else {}
    match = new(Pig, "roll [2]; roll [2]; roll [2]; hold", options=options)
    match = match.fork() if how == "fork" else match
    *earlier, last = first_turn(match).better
    position = play(match.at(0), ";".join(earlier))
    assert (last, position.view()["at_stake"]) == ("roll", 6)


def test_a_move_that_todays_rules_refuse_is_not_judged(new, monkeypatch):
    match = new(Boxes, "open left")
    monkeypatch.setattr(Open, "check", lambda move, room, _: require(room.is_known, "Peek first."))
    turn = first_turn(match)
    assert (turn.loss, turn.better) == (0, [])


@pytest.mark.slow
def test_a_planted_blunder_is_among_the_three_worst_turns():
    with ludocore.open() as library:
        games = [tikal_with_a_blunder(library, seed, "expert@50", turns=10) for seed in range(10)]
        found = [
            is_among_the_three_worst(m.review(bot="expert@100", jobs=1), ply) for m, ply in games
        ]
    assert sum(found) >= 9
