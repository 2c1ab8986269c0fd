"""How long a review takes, whether it finds a planted blunder, and whether luck averages to 0."""

from math import sqrt
from statistics import mean, stdev

import ludocore
from examples.tikal_errands import choose
from ludocore.simulation.statistics import Rate
from tests.benchmarks.measuring import Figure, seconds
from tests.review.blunders import (
    is_among_the_three_worst,
    spies_with_a_blunder,
    tikal_with_a_blunder,
)


def speed(folder):
    with ludocore.open() as library:
        match, _ = tikal_with_a_blunder(library, 0, "greedy")
        one, every = seconds(lambda: match.review(jobs=1)), seconds(match.review)
        detail = f"{match.ply} moves; {one:.1f} s in one process"
    yield Figure("Seconds to review a game of Tikal", every, detail, at_most=60)


def blunders(folder, games=20):
    for bot, target in (("expert@100", 90), ("greedy", None)):
        found, lucks = 0, []
        with ludocore.open() as library:
            for seed in range(games):
                match, ply = tikal_with_a_blunder(library, seed, bot)
                found += is_among_the_three_worst(review := match.review(), ply)
                lucks.append(review.luck["ana"])
        rate = Rate.of(bot, found, games)
        detail = f"{rate.low:.0%} to {rate.high:.0%}, over {games} games"
        yield Figure(
            f"% of idle turns among the three worst, {bot}", 100 * rate.rate, detail, target
        )
        error = stdev(lucks) / sqrt(games)
        detail = f"{mean(lucks):+.2f} points a game, with a standard error of {error:.2f}"
        name = f"Standard errors between mean luck and zero, {bot}"
        yield Figure(name, abs(mean(lucks)) / error, detail, at_most=3)


def hidden_cards(folder, seeds=range(200, 220)):
    for bot in ("expert@100", "greedy"):
        with ludocore.open() as library:
            games = [spies_with_a_blunder(library, seed, bot) for seed in seeds]
            found = [is_among_the_three_worst(match.review(), ply) for match, ply in games if ply]
        rate = Rate.of(bot, sum(found), len(found))
        detail = f"{rate.low:.0%} to {rate.high:.0%}, over {len(found)} games"
        name = f"% of wasted turns among the three worst, {bot}, totally-spies"
        yield Figure(name, 100 * rate.rate, detail)


def real_costs(folder, seeds=range(200, 212)):
    """Between `greedy` bots, do the turns that a review ranks worst cost more than an idle turn?"""
    worst, idle = [], []
    with ludocore.open() as library:
        for seed in seeds:
            match, ply = tikal_with_a_blunder(library, seed, "greedy")
            turns = sorted(match.review().turns, key=lambda turn: -turn.loss)
            (planted,) = (turn for turn in turns if turn.first_ply == ply)
            turns.remove(planted)
            worst.append(_mean_cost(match, turns[:3]))
            idle.append(_mean_cost(match, [planted] * 3))
    excess = [one - other for one, other in zip(worst, idle, strict=True)]
    for name, costs in (("a worst turn", worst), ("an idle turn", idle), ("the excess", excess)):
        detail = f"a standard error of {stdev(costs) / sqrt(len(costs)):.1f}, {len(costs)} games"
        yield Figure(f"Points of final lead lost by {name}, greedy", mean(costs), detail)


def _mean_cost(match, turns):
    """The baseline, which uses no evaluation, finishes the game from before and after each turn."""

    def lead(ply, player, seed):
        position = match.at(ply).imagine(player, seed=seed)
        while not position.over:
            position.play(choose(position))
        return 2 * position.result.scores[player] - sum(position.result.scores.values())

    return mean(
        lead(turn.first_ply - 1, turn.player, seed) - lead(turn.last_ply, turn.player, seed)
        for seed, turn in enumerate(turns)
    )


BENCHMARKS = (speed, blunders, hidden_cards, real_costs)
