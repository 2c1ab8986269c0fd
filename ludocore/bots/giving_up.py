"""Keeps a bot from ending a co-operative game in defeat when the team could do better.

An ending has an exact value, but a game that goes on has only an estimate, such as the score so
far. So an ending can look better merely because its points come sooner.
"""

from itertools import product
from random import Random
from statistics import fmean
from typing import Any

from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import final_values, has_evaluation
from ludocore.engine.goals import NO_GOAL, goal_of, sides
from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee

_SAMPLES = 8
_MOST_ALTERNATIVES = 6
_LONGEST_PLAYOUT = 100


def reconsider(world: Referee, chosen: Move[Any], budget: Budget) -> Move[Any]:
    """Return the chosen move, or another if it gives up and playing on pays at least as much."""
    goal, player = goal_of(world.game), world.state.to_move
    is_one_team = len(sides(goal, world.state)) == 1
    # A game with no goal is seldom co-operative, so finding out is not worth exceeding the budget.
    may_be_one_team = is_one_team or (goal is NO_GOAL and not budget.is_late())
    if player is None or world.game.menu or not may_be_one_team:
        return chosen
    random = Random(world.secret)
    if not (endings := _defeats(world, chosen, random)):
        return chosen
    moves = world.legal_moves(player)
    avoided = {chosen, *(move for move in moves if _defeats(world, move, random))}
    others = [move for move in moves if move not in avoided]
    others = random.sample(others, min(len(others), _MOST_ALTERNATIVES))
    playouts: dict[Move[Any], list[Referee]] = {}
    for _, move in product(range(_SAMPLES), others):
        playouts.setdefault(move, []).append(_play_out(world, move, avoided, random))
        if budget.is_late():
            break
    if not playouts or not (is_one_team or _win_only_together([*playouts.values()])):
        return chosen
    seat = world.state.players.index(player)

    def payoff(games: list[Referee]) -> float:
        return fmean(final_values(game)[seat] for game in games)

    best = max(playouts, key=lambda move: (payoff(playouts[move]), _evaluation(world, move)))
    return best if payoff(playouts[best]) >= payoff(endings) else chosen


def _defeats(world: Referee, move: Move[Any], random: Random) -> list[Referee]:
    """Return samples of the end that a move leads to, if it always ends the game with no winner."""
    player, endings = world.state.to_move, list[Referee]()
    assert player is not None
    if (
        world.game._hook("estimate_move")(world.state, player, move) is not None
    ):  # It may be slow to play.
        return []
    while len(endings) < _SAMPLES:
        after = world.imagine(player, random.random) if endings else world.copy()
        after.play(move, player)
        if after.state.result is None or after.state.result.winners:
            return []
        endings.append(after)
    return endings


def _play_out(world: Referee, first: Move[Any], avoided: set[Move[Any]], random: Random) -> Referee:
    """Play a move in a new determinization, and go on at random without giving up."""
    game = world.imagine(world.state.to_move, random.random)
    game.play(first, world.state.to_move)
    for _ in range(_LONGEST_PLAYOUT):
        if not (moves := game.legal_moves(None)):
            break
        game.play(random.choice([move for move in moves if move not in avoided] or moves), None)
    return game


def _win_only_together(playouts: list[list[Referee]]) -> bool:
    """Whether a game that declares no goal seems co-operative: its wins are shared by everybody."""
    states = [game.state for games in playouts for game in games]
    wins = [state.result.winners for state in states if state.result and state.result.winners]
    return bool(wins) and all(set(winners) == set(states[0].players) for winners in wins)


def _evaluation(world: Referee, move: Move[Any]) -> float:
    """Return the game's own evaluation after a move, or 0 if it has none."""
    player = world.state.to_move
    if player is None or not has_evaluation(world.game):
        return 0
    (after := world.copy()).play(move, player)
    return world.game.evaluate(after.state, player)
