"""Playing a move again with the other rolls and draws that chance could have given."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import prod

from ludocore.engine.chance import generator
from ludocore.engine.experiments import LUCK, Experiment, laboratory
from ludocore.engine.outcomes import OutcomeSource, Value
from ludocore.engine.referee import Referee
from ludocore.engine.secrecy import Audience

MOST_LISTED = 40
"""If chance can go more ways than this in one move, they are sampled instead of listed."""


class RandomOutcomes(OutcomeSource):
    """Chance that is independent of the match's own, and works even where that is manual."""

    def __init__(self, seed: int) -> None:
        self.random = generator(seed).random

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value:
        return choices[int(self.random() * len(choices))]

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        if laboratory(experiment) is None:
            return None
        return tuple(experiment.run(int(self.random() * LUCK)))


class _TooManyWays(Exception):
    """The outcomes of a move cannot be listed."""


class _Branch(OutcomeSource):
    """Takes the given outcomes, and after them the first possible one each time."""

    def __init__(self, given: tuple[Value, ...]) -> None:
        self.taken, self._given = list(given), len(given)
        self.odds: list[float] = []
        self.others: list[tuple[Value, ...]] = []
        """The starts of the branches that part from this one after the given outcomes."""

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value:
        # Taking the first outcome every time would never break a tie between two dice.
        if len(choices) > MOST_LISTED**2 or len(self.others) > MOST_LISTED:
            raise _TooManyWays
        counts, depth = Counter(choices), len(self.odds)
        if depth >= self._given:
            first, *rest = counts
            self.others += [(*self.taken, other) for other in rest]
            self.taken.append(first)
        self.odds.append(counts[self.taken[depth]] / len(choices))
        return self.taken[depth]

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        raise _TooManyWays


def every_way(play: Callable[[OutcomeSource], Referee]) -> list[tuple[float, Referee]] | None:
    """Return each position that `play` can lead to with its probability, or None if too many."""
    ways: list[tuple[float, Referee]] = []
    waiting: list[tuple[Value, ...]] = [()]
    while waiting:
        try:
            after = play(branch := _Branch(waiting.pop()))
        except _TooManyWays:
            return None
        ways.append((prod(branch.odds), after))
        waiting += branch.others
        if len(ways) + len(waiting) > MOST_LISTED:
            return None
    return ways
