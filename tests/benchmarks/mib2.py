"""Men in Black II: its speed beside Tikal, and the balance of its stand-in edition."""

from collections import Counter
from functools import partial

import ludocore
from tests.benchmarks.measuring import NAMES, Figure, medians

_BALANCE_GAMES = 2000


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
    hers, theirs = Counter(), Counter()
    for seed in range(_BALANCE_GAMES):
        position = _play("mib2", "greedy", seed)
        view = position.view()
        if winners := position.result.winners:
            theirs[view["players"][winners[0]]["character"]] += 1
        else:
            hers[view["serleena"]["won_by"]] += 1
    share, detail = 100 * hers.total() / _BALANCE_GAMES, f"of {_BALANCE_GAMES} games"
    yield Figure("mib2: % that Serleena wins", share, detail, at_least=15)
    yield Figure("mib2: % that Serleena wins", share, detail, at_most=40)
    for way in ("pieces", "alert"):
        yield Figure(f"mib2: games that she wins by {way}", hers[way], detail, at_least=1)
    for character, wins in sorted(theirs.items()):
        name, detail = f"mib2: % of the players' wins as {character}", f"of {theirs.total()} wins"
        yield Figure(name, 100 * wins / theirs.total(), detail, at_most=35)


BENCHMARKS = (speed, balance)
