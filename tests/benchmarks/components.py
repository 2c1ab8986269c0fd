"""What hints and deductions add to the cost of imagining a position."""

from random import Random

import ludocore
from examples.games.hanabi import Hanabi
from examples.games.hearts import Hearts
from tests.benchmarks.measuring import NAMES, Figure, medians

_GUESSES = 300


def deductions(folder):
    for game, players, plies in ((Hearts, 4, 40), (Hanabi, 2, 8)):
        fresh = ludocore.start(game, NAMES[:players], seed=3)
        later, random = fresh.copy(), Random(1)
        for _ in range(plies):
            moves = later.legal_moves()
            later.play(random.choice([m for m in moves if str(m).startswith("hint")] or moves))

        def guess(position):
            return lambda: [position.imagine(seed=seed) for seed in range(_GUESSES)]

        plain, informed = (1e6 * time / _GUESSES for time in medians(5, guess(fresh), guess(later)))
        name = f"A guess after {plies} moves over one after the deal, {game.id}"
        yield Figure(name, informed / plain, f"{informed:.0f} against {plain:.0f} µs")


BENCHMARKS = (deductions,)
