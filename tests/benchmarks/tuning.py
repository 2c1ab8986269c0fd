"""Tunes the weights of the `expert` bot's evaluation of a game by self-play.

    python -m tests.benchmarks.tuning tikal --pairs 200

The method is simultaneous perturbation (SPSA). Each step raises or lowers every weight at random,
and plays a pair of games against the opposite change, with the same luck and the seats swapped. The
weights then move towards the side that did better. The script prints the mean of the weights over
the second half of the run. Paste it into the game's `Weights`, and run the benchmark `expert`.
"""

import argparse
import math
from functools import partial
from importlib import import_module
from random import Random
from statistics import geometric_mean

import ludocore
from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import expert_value
from ludocore.bots.planning import best_plans
from ludocore.engine.position import referee_of

PLAYERS = ("ana", "bo")
CHANGE = 0.3
"""How far a weight is changed for a pair of games, as a natural logarithm."""
USUAL_MARGIN = {"tikal": 30, "attacktix": 50}


def value(outlook, weights, referee, player):
    if referee.state.result is not None:
        return expert_value(referee, player)
    return outlook(referee.state, player, weights)


def play(game, outlook, sides, seed, iterations):
    """Return the first player's lead at the end of a game. To save time, plans are played whole."""
    position = ludocore.start(game, PLAYERS, seed=seed)
    while not position.over:
        player, chance = position.to_move, seed * 1000 + position.ply
        moves = position.legal_moves()
        if len(moves) > 1:
            world = referee_of(position.imagine(player, seed=chance))
            valuation = partial(value, outlook, sides[PLAYERS.index(player)])
            moves = best_plans(world, chance, Budget(iterations), value=valuation)[0].moves
        for move in moves:
            position.play(move)
    return outlook(referee_of(position).state, PLAYERS[0])


def changed(weights, signs, amount):
    return weights._make(w * math.exp(amount * s) for w, s in zip(weights, signs, strict=True))


def tune(game, pairs, iterations, rate, seed):
    """Yield the weights after each pair of games."""
    module = import_module(f"ludocore.games.{game}.ai.outlook")
    weights, random = module.TUNED, Random(seed)
    for pair in range(seed, seed + pairs):
        signs = [random.choice((-1, 1)) for _ in weights]
        sides = changed(weights, signs, CHANGE), changed(weights, signs, -CHANGE)
        lead = play(game, module.outlook, sides, pair, iterations)
        lead -= play(game, module.outlook, sides[::-1], pair, iterations)
        weights = changed(weights, signs, rate * math.tanh(lead / 2 / USUAL_MARGIN[game]))
        yield weights


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", choices=USUAL_MARGIN)
    parser.add_argument("--pairs", type=int, default=200, help="how many pairs of games to play")
    parser.add_argument("--iterations", type=int, default=100, help="the budget for each plan")
    parser.add_argument("--rate", type=float, default=0.06, help="the largest step of a weight")
    parser.add_argument("--seed", type=int, default=1000)
    history = []
    for weights in tune(**vars(parser.parse_args(arguments))):
        history.append(weights)
        if len(history) % 20 == 0:
            print(len(history), *(f"{weight:.3g}" for weight in weights), flush=True)
    columns = zip(*history[len(history) // 2 :], strict=True)
    for name, column in zip(history[0]._fields, columns, strict=True):
        print(f"{name}: float = {geometric_mean(column):.3g}")


if __name__ == "__main__":
    main()
