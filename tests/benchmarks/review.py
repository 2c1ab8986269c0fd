"""How long a review takes, whether it finds a planted blunder, and whether luck averages to 0."""

from math import sqrt
from statistics import mean, stdev

import ludocore
from ludocore.simulation.statistics import Rate
from tests.benchmarks.measuring import Figure, seconds
from tests.review.blunders import is_among_the_three_worst, tikal_with_a_blunder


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


BENCHMARKS = (speed, blunders)
