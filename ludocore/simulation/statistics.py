"""The statistics in a simulation's report: a win rate, a mean payoff, and a spread of numbers."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from ludocore.engine.state import Fixed

_Z = 1.959964  # for 95%
_T = (
    12.706205,
    4.302653,
    3.182446,
    2.776445,
    2.570582,
)  # Student's t for 1 to 5 degrees of freedom


class Rate(Fixed):
    """How often a bot or a seat won, or how often an ending occurred, in a `Simulation`.

    Attributes:
        name: The bot, seat or ending that was counted.
        wins: The number of wins. A win that k opponents share counts as 1/k for each of them, but
            partners each count their team's win in full. For an ending, and for
            `Simulation.nobody`, this is the number of games that ended that way.
        rate: `wins` divided by the number of games, from 0 to 1.
        low: The lower bound of the 95% Wilson confidence interval for `rate`.
        high: The upper bound of that interval.
    """

    name: str
    wins: float
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, name: str, wins: float, games: int) -> "Rate":
        """Compute a rate and its confidence interval.

        Args:
            name: What was counted.
            wins: The number of wins.
            games: The number of games.

        Returns:
            The rate. With no games, the rate is 0 and the interval runs from 0 to 1.
        """
        if not games:
            return cls(name, 0, 0, 0, 1)
        middle, weight = wins + _Z**2 / 2, games + _Z**2
        half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
        low, high = max(0, middle - half) / weight, min(weight, middle + half) / weight
        return cls(name, wins, wins / games, round(low, 6), round(high, 6))


class Mean(Fixed):
    """The mean payoff of a bot or a seat in a `Simulation`.

    Attributes:
        name: The bot or the seat.
        mean: The mean of its payoffs, or 0 if no game was finished.
        low: The lower bound of the 95% Student's t confidence interval for `mean`. It is `None` if
            fewer than two games were finished.
        high: The upper bound of that interval, or `None`.
    """

    name: str
    mean: float
    low: float | None
    high: float | None


class Sums:
    """Accumulates numbers exactly and in constant memory, to give their `Mean`."""

    def __init__(self) -> None:
        self._count, self._total, self._squares = 0, Fraction(), Fraction()

    def add(self, number: float) -> None:
        """Count one number."""
        exact = Fraction(number)
        self._count += 1
        self._total += exact
        self._squares += exact * exact

    def mean(self, name: str) -> Mean:
        """Return the mean of the numbers so far, with its confidence interval."""
        count, mean = self._count, self._total / max(1, self._count)
        if count < 2:
            return Mean(name, float(mean), None, None)
        variance = (self._squares - count * mean * mean) / (count - 1)
        half = _student(count - 1) * sqrt(variance / count)
        return Mean(name, float(mean), float(mean) - half, float(mean) + half)


def _student(freedom: int) -> float:
    """Return the 97.5% quantile of Student's t, by its series in the normal quantile."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


class Spread(Fixed):
    """The distribution of the game lengths, or of one bot's scores, in a `Simulation`.

    Attributes:
        mean: The arithmetic mean.
        deviation: The sample standard deviation.
        least: The smallest value.
        median: The middle value. If there are two middle values, this is the lower one.
        most: The largest value.
        counts: How often each value occurred, in ascending order of value.
    """

    mean: float
    deviation: float
    least: int
    median: int
    most: int
    counts: dict[int, int]

    @classmethod
    def of(cls, counts: Counter[int]) -> "Spread":
        """Compute the statistics of some whole numbers.

        Args:
            counts: How often each value occurred.

        Returns:
            The distribution. If `counts` is empty, every statistic is 0.
        """
        values, total = sorted(counts), counts.total()
        if not total:
            return cls(0, 0, 0, 0, 0, {})
        mean = Fraction(sum(value * counts[value] for value in values), total)
        squares = sum((value - mean) ** 2 * counts[value] for value in values)
        so_far = zip(values, accumulate(counts[value] for value in values), strict=True)
        median = next(value for value, below in so_far if 2 * below >= total)
        deviation = sqrt(squares / max(1, total - 1))
        ordered = {value: counts[value] for value in values}
        return cls(float(mean), deviation, values[0], median, values[-1], ordered)
