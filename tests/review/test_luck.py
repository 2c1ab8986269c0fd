from math import sqrt
from statistics import mean, stdev

import pytest

import ludocore
from examples.games.kuhn_poker import KuhnPoker
from examples.games.liars_dice import LiarsDice
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.engine.position import referee_of
from ludocore.review.adviser import Adviser
from ludocore.review.history import History
from ludocore.review.luck import luck_of
from ludocore.review.outcomes import every_way
from tests.duel import Duel
from tests.review.boxes import Boxes


def reviewed(match):
    return match.review(bot="expert@1", jobs=1)


def assert_averages_to_zero(lucks):
    """Luck varies, and the 99% interval of its mean holds zero."""
    assert abs(mean(lucks)) < 2.58 * stdev(lucks) / sqrt(len(lucks))


def history_of(match):
    with match._lease as aggregate:
        return History.of(aggregate)


def test_the_luck_of_a_die_is_its_face_less_the_mean(new):
    lucks = [reviewed(new(Pig, f"roll [{face}]")).turns[0].luck for face in range(1, 7)]
    assert lucks == pytest.approx([gain - 20 / 6 for gain in (0, 2, 3, 4, 5, 6)], abs=1e-3)


def test_a_turns_luck_adds_up_its_rolls(new):
    # With 6 at stake, a second roll is expected to leave (8 + 9 + 10 + 11 + 12) / 6.
    turn = reviewed(new(Pig, "roll [6]; roll [1]")).turns[0]
    assert turn.luck == pytest.approx(6 - 20 / 6 - 50 / 6, abs=1e-3)


def test_the_deal_counts_in_each_players_first_turn(new):
    match = new(KuhnPoker, "pass", outcomes=["k", "j"])
    early = match.review()
    match.play("bet"), match.play("bet")
    first, second, third = match.review().turns
    assert (first.luck, third.luck) == (-second.luck, 0)
    assert first.luck > 0.5
    assert early.luck == {"ana": first.luck, "bo": second.luck}


def test_a_hex_is_the_luck_of_the_player_who_lays_it(new):
    match = new("tikal", "place a3 3; end [A1]", outcomes=["A3"])
    other = new("tikal", "place a3 3; end [A5]", outcomes=["A3"])
    assert reviewed(match).luck["ana"] == reviewed(other).luck["ana"]


def test_there_is_no_luck_without_chance_or_in_a_draw_that_changes_nothing(new):
    assert reviewed(new(TicTacToe, "mark 1; mark 2")).luck == {"ana": 0, "bo": 0}
    assert reviewed(new(Boxes, "open left; open left")).luck == {"ana": 0, "bo": 0}


def test_outcomes_are_listed_with_their_weights():
    def two_cards(source):
        pile = ["a", "a", "b"]
        pile.remove(first := source.take("card", pile, None))
        return first + source.take("card", pile, None)

    assert {cards: odds for odds, cards in every_way(two_cards)} == pytest.approx(
        {"aa": 1 / 3, "ab": 1 / 3, "ba": 1 / 3}
    )


def test_dice_that_are_rolled_until_they_differ_are_not_listed():
    def break_a_tie(source):
        while source.take("die", range(1, 7), None) == source.take("die", range(1, 7), None):
            pass

    assert every_way(break_a_tie) is None


@pytest.mark.slow
def test_the_luck_of_an_experiment_averages_to_zero(new):
    match, bot = new("attacktix", seed=3), ludocore.bot("greedy", 1)
    moves = []
    while not moves or not str(moves[-1]).startswith("attack"):
        moves.append(bot.choose(match))
        match.play(moves[-1])
    before, lucks = match.at(match.ply - 1), []
    for seed in range(20):
        history = history_of(match)
        shot = referee_of(before.imagine(seed=seed)).play(moves[-1], None)
        plies = [*history.plies[:-1], history.plies[-1]._replace(events=shot.events)]
        history = history._replace(secret=b"%d" % seed, plies=plies)
        adviser = Adviser(history.game, history.setup, "expert")
        lucks.append(luck_of(history, history.at(before.ply), adviser)[shot.player])
    assert_averages_to_zero(lucks)


@pytest.mark.parametrize(
    ("game", "games", "plies"),
    [
        (Pig, 60, 8),
        pytest.param(Duel, 40, 6, marks=pytest.mark.slow),
        pytest.param(LiarsDice, 40, 2, marks=pytest.mark.slow),
        pytest.param("totally-spies", 40, 4, marks=pytest.mark.slow),
    ],
)
def test_over_many_games_luck_averages_to_zero(new, game, games, plies):
    lucks = []
    for seed in range(games):
        match, bot = new(game, seed=seed), ludocore.bot("random", seed)
        while not match.over and match.ply < plies:
            match.play(bot.choose(match))
        lucks.append(reviewed(match).luck["ana"])
    assert_averages_to_zero(lucks)
