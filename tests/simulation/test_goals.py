"""A simulation seats partners together, and its report follows the game's goal."""

import statistics

import pytest

import ludocore
from ludocore.engine import Goal
from ludocore.simulation.statistics import Sums
from tests.bots.matrix_games import matrix_game, zero_sum
from tests.simulation.test_simulate import run

WORDS = [a + b + c + d for a in "ab" for b in "ab" for c in "ab" for d in "ab"]
POINT_FOR_A = {word: tuple(int(letter == "a") for letter in word) for word in WORDS}


def always_a(position):
    return "pick a"


def always_b(position):
    return "pick b"


def side_by_side(state):
    return [state.players[:2], state.players[2:]]


@pytest.mark.parametrize(
    ("teams", "bots"),
    [
        (2, [always_a, always_b, always_a, always_b]),
        (2, [always_a, always_b]),
        (side_by_side, [always_a, always_a, always_b, always_b]),
        (side_by_side, [always_a, always_b]),
    ],
)
def test_partners_stay_together_in_every_seat_and_each_counts_the_whole_win(teams, bots):
    result, games = run(matrix_game(POINT_FOR_A, Goal(teams=teams)), bots, 4, seed=0, jobs=1)
    assert {rate.name: rate.rate for rate in result.bots} == {
        "always_a 1": 1,
        "always_a 2": 1,
        "always_b 1": 0,
        "always_b 2": 0,
    }
    assert [rate.rate for rate in result.seats] == [0.5] * 4
    assert sorted(game.seats[0] for game in games) == [1, 2, 3, 4]


def test_a_win_that_both_teams_share_is_half_a_win_for_each_player():
    result = ludocore.simulate(matrix_game(POINT_FOR_A, Goal(teams=2)), [always_a] * 4, 2, jobs=1)
    assert [rate.rate for rate in result.bots] == [0.5] * 4
    assert [payoff.mean for payoff in result.payoffs] == [0] * 4


def test_teams_that_form_during_the_game_are_seated_like_single_players():
    def by_letter(state):
        return [[p for p in state.players if state.picks[p] == letter] for letter in "ab"]

    game = matrix_game(POINT_FOR_A, Goal(teams=by_letter))
    result, games = run(game, [always_a, always_a, always_a, always_b], 4, seed=0, jobs=1)
    assert [rate.rate for rate in result.bots] == [1, 1, 1, 0]
    assert [game.seats[3] for game in games] == [4, 1, 2, 3]
    with pytest.raises(ludocore.InvalidInput, match="4 players"):
        ludocore.simulate(game, [always_a, always_b])


def test_in_a_co_operative_game_every_player_has_the_teams_rate():
    def after_round(_, turn):
        agreed = len(set(turn.state.picks.values())) == 1
        turn.finish(turn.state.players if agreed else [])

    game = matrix_game({"ab": (0, 0)}, Goal(teams=1), after_round=after_round)
    result = ludocore.simulate(game, ["random"], 40, seed=1, jobs=1)
    one, other = result.bots
    assert 10 < one.wins == other.wins == 40 - result.nobody.wins < 30
    assert result.payoffs[0].mean == pytest.approx(2 * one.rate - 1)


def test_the_report_gives_mean_payoffs_and_stores_the_rounds(tmp_path):
    game, library = matrix_game(zero_sum(aa=30, ab=-10, ba=5, bb=0)), ludocore.open()
    result, games = run(game, [always_a, "random"], 30, seed=1, jobs=1, library=library)
    assert [played.payoffs for played in games] == [played.scores for played in games]
    by_seat = [played.payoffs[played.seats.index(1)] for played in games]
    assert result.seat_payoffs[0].mean == pytest.approx(statistics.mean(by_seat))
    mine, payoff = [played.payoffs[0] for played in games], result.payoffs[0]
    half = 2.045230 * statistics.stdev(mine) / 30**0.5
    assert (payoff.low, payoff.high) == pytest.approx(
        (statistics.mean(mine) - half, statistics.mean(mine) + half), abs=1e-4
    )
    row = f"always_a {payoff.mean:.4g} {payoff.low:.4g} to {payoff.high:.4g}"
    assert row in " ".join(str(result).split())
    assert library.get(games[0].match).result.scores["p1"] == by_seat[0]
    result.plot(tmp_path / "report.svg")
    assert "Payoff by seat" in (tmp_path / "report.svg").read_text()


def test_a_game_with_no_goal_reports_no_mean_payoffs():
    result, games = run("totally-spies", ["greedy", "random"], 1, seed=1)
    assert (result.payoffs, games[0].payoffs, "PAYOFF" in str(result)) == ([], [1, -1], False)


def test_one_game_gives_a_mean_but_no_interval():
    result = ludocore.simulate(matrix_game(zero_sum(aa=3)), ["random"] * 2, 1, seed=0)
    assert (result.payoffs[0].mean, result.payoffs[0].low) == (3, None)
    assert "MEAN PAYOFF" in str(result)


def test_a_payoff_that_is_not_finite_fails_the_game():
    game = matrix_game(zero_sum(aa=3), Goal(payoff=lambda score: float("nan")))
    assert "finite" in ludocore.simulate(game, ["random"] * 2, 1).failures[0].error


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (7, 2.447), (101, 1.984)])
def test_the_interval_of_a_mean_uses_students_t(count, t):
    sums = Sums()
    for number in range(count):
        sums.add(number)
    mean = sums.mean("")
    error = statistics.stdev(range(count)) / count**0.5
    assert (mean.high - mean.mean) / error == pytest.approx(t, abs=0.003)
