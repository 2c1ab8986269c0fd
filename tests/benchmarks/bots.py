"""How well the bots play, and how a simulation scales."""

import subprocess
import sys
import time
from unittest.mock import patch

import ludocore
from examples.games.euchre import Euchre
from examples.games.hanabi import Hanabi
from examples.games.hearts import Hearts
from examples.tictactoe import TicTacToe
from tests.benchmarks.measuring import NAMES, Figure, medians
from tests.bots.tictactoe import lost_lines

DUELS = (
    ("tikal", "greedy", "random", 200, 90),
    ("totally-spies", "greedy", "random", 200, 90),
    ("tikal", "mcts@500", "greedy", 40, 60),
    ("totally-spies", "mcts@200", "greedy", 100, None),
)


def strength(folder):
    for game, bot, opponent, games, target in DUELS:
        won = ludocore.simulate(game, [bot, opponent], games, seed=1).bots[0]
        detail = f"{won.low:.1%} to {won.high:.1%}, over {games} games"
        yield Figure(f"% won by {bot} against {opponent}, {game}", 100 * won.rate, detail, target)


BASELINE = "examples.tikal_errands:choose"
EXPERT_DUELS = (
    ("tikal", "expert@0.05s", BASELINE, 40, 90),
    ("tikal", BASELINE, "greedy", 40, 90),
    ("tikal", "expert@0.02s", "mcts@0.02s", 20, 90),
    ("totally-spies", "expert@0.02s", "mcts@0.02s", 200, 65),
    ("attacktix", "expert@0.05s", "mcts@0.05s", 40, 65),
    ("mib2", "expert@0.005s", "mcts@0.005s", 100, None),
)


def expert(folder, duels=EXPERT_DUELS):
    """The bots' seconds are processor time here, so that a busy machine favours neither."""
    for game, bot, opponent, games, target in duels:
        with patch("ludocore.bots.budget.monotonic", time.process_time):
            won = ludocore.simulate(game, [bot, opponent], games, seed=7, jobs=1).bots[0]
        detail = f"{won.low:.1%} to {won.high:.1%}, over {games} games"
        name = f"% won by {bot} against {opponent}, {game}".replace(BASELINE, "the baseline")
        yield Figure(name, 100 * won.rate, detail, target)


def time_limits(folder):
    for game in ("tikal", "totally-spies", "mib2", "attacktix"):
        for name in ("mcts@0.1s", "expert@0.1s"):
            position, bot, longest = (
                ludocore.start(game, NAMES[:2], seed=1),
                ludocore.bot(name, 1),
                0,
            )
            while not position.over and position.ply < 40:
                start = time.process_time()
                with patch("ludocore.bots.budget.monotonic", time.process_time):
                    move = bot.choose(position)
                longest = max(longest, time.process_time() - start)
                position.play(move)
            detail = f"the longest of {position.ply} moves"
            yield Figure(f"Seconds taken by {name}, {game}", longest, detail, at_most=0.15)


GOALS = (
    (Hearts, ["mcts@25", "random", "random", "random"], 80),
    (Euchre, ["mcts@20", "random"], 100),
    (Hanabi, ["mcts@50"], 24),
    (Hanabi, ["greedy"], 24),
    (Hanabi, ["random"], 200),
)


def goals(folder):
    for game, bots, games in GOALS:
        result = ludocore.simulate(game, bots, games, seed=2)
        payoff, won = result.payoffs[0], result.bots[0]
        detail = f"{payoff.low:.2f} to {payoff.high:.2f}, over {games} games; won {won.rate:.0%}"
        detail += f" ({won.low:.0%} to {won.high:.0%})"
        yield Figure(f"Mean payoff of {' against '.join(bots[:2])}, {game.id}", payoff.mean, detail)


def tictactoe(folder):
    walks = [lost_lines(ludocore.bot("mcts", seed), seat) for seed in range(5) for seat in (0, 1)]
    lost, played = map(sum, zip(*walks, strict=True))
    detail = f"of {played} games: every reply, from both seats, with 5 seeds"
    yield Figure("Games of tic-tac-toe lost by mcts", lost, detail, at_most=0)


def jobs(folder):
    def run(jobs):
        return lambda: ludocore.simulate("tikal", ["greedy", "random"], 60, seed=1, jobs=jobs)

    one, two = medians(3, run(1), run(2))
    yield Figure("Two jobs over one", one / two, f"{two:.1f} against {one:.1f} s", 1.7)


_PEAK = f"""
import re, sys, ludocore
from {TicTacToe.__module__} import TicTacToe
ludocore.simulate(TicTacToe, ["random", "random"], int(sys.argv[1]), jobs=2)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def simulation_memory(folder):
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", _PEAK, games]))
        for games in ("20000", "200000")
    )
    detail = f"{many / 1024:.0f} against {few / 1024:.0f} MB"
    yield Figure("Memory at 200,000 games over 20,000", many / few, detail, at_most=1.2)


BENCHMARKS = (strength, expert, time_limits, goals, tictactoe, jobs, simulation_memory)
