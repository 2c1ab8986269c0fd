"""Men in Black II: its speed beside Tikal, and the balance of its stand-in edition."""

from functools import partial

import ludocore
from tests.benchmarks.measuring import NAMES, Figure, medians


def _play(game, bot, seed, **options):
    """A finished game of four."""
    position = ludocore.start(game, NAMES[:4], seed=seed, options=options)
    player = ludocore.bot(bot, seed)
    while not position.over:
        position.play(player.choose(position))
    return position


def speed(folder):
    def moves(game, **options):
        return sum(_play(game, "random", seed, **options).ply for seed in range(10))

    runs = [partial(moves, "tikal"), *(partial(moves, "mib2", hands=h) for h in ("open", "closed"))]
    tikal, *ours = (run() / time for run, time in zip(runs, medians(5, *runs), strict=True))
    for hands, rate in zip(("open", "closed"), ours, strict=True):
        detail = f"{rate:,.0f} against {tikal:,.0f} moves a second"
        yield Figure(f"mib2 random play / Tikal, {hands} hands", rate / tikal, detail, at_least=1)


def balance(folder):
    result = ludocore.simulate("mib2", ["greedy"] * 4, 2000, seed=1)
    share, detail = 100 * result.nobody.rate, f"of {result.games} games"
    yield Figure("mib2: % that Serleena wins", share, detail, at_least=15)
    yield Figure("mib2: % that Serleena wins", share, detail, at_most=40)
    yield Figure("mib2: ways in which she wins", len(result.other_endings), detail, at_least=2)
    for way in result.won_endings:
        name = f"mib2: % of the players' wins {way.name}"
        yield Figure(name, 100 * way.rate, f"{way.wins:.0f} wins", at_most=35)


BENCHMARKS = (speed, balance)
