"""Finds the best plans in any game, with whichever search suits the position."""

from collections.abc import Sequence
from random import Random

from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import Valuation, expert_value, has_expert_evaluation
from ludocore.bots.mcts import tree_search
from ludocore.bots.search import Moves
from ludocore.bots.turn_search import Line, Plan, TurnSearch, suggestions, suggests_plans
from ludocore.engine.referee import Referee

__all__ = ["Plan", "best_plans", "openings", "search_from"]

_MOVES_TO_PROBE = 4


def best_plans(
    world: Referee,
    seed: int,
    budget: Budget,
    *,
    among: Sequence[Line] | None = None,
    value: Valuation = expert_value,
) -> list[Plan]:
    """Return the best plan for each first move that was searched, best first.

    Args:
        world: A determinization for the player who is to move in it.
        seed: Searches with the same seed try uncertain moves in the same determinizations.
        budget: When to stop.
        among: The plans to begin with, each of which is then searched while the budget lasts. By
            default they are the `openings`, of which only the most promising are searched.
        value: Values a position. A game with no evaluation is valued by random play instead.
    """
    lines = among or openings(world, world.legal_moves(None), seed)
    return search_from(world, lines, seed, budget, value, bool(among))


def openings(world: Referee, moves: Moves, seed: int) -> list[Line]:
    """Return the plans that the game suggests, or else each of the legal `moves`."""
    assert world.state.to_move is not None
    if lines := suggestions(world, world.state.to_move):
        return lines
    if not moves:
        raise world.dead_end()
    # In shuffled order, a small budget does not always skip the kinds of move that are listed last.
    random = Random(seed).random
    return [(move,) for move in sorted(moves, key=lambda _: random())]


def search_from(
    world: Referee,
    lines: Sequence[Line],
    seed: int,
    budget: Budget,
    value: Valuation = expert_value,
    follow_each: bool = False,
) -> list[Plan]:
    """Search the plans that begin with these lines. See `best_plans`."""
    if _has_a_turn_to_plan(world, seed):
        return TurnSearch(world, seed, budget, value).run(lines, follow_each)
    world, certain = world.copy(), 0
    if len(lines) == 1:
        world, certain = _after_certain_moves(world, lines[0][:-1])
    moves = [*dict.fromkeys(line[certain] for line in lines)]
    valuation = value if has_expert_evaluation(world.game) else None
    search = tree_search(world, moves, Random(seed).random, budget, valuation)
    return [Plan((*lines[0][:certain], move), worth) for move, worth in search.ranking()]


def _has_a_turn_to_plan(world: Referee, seed: int) -> bool:
    """Whether the turn can have more moves, and the game has an evaluation to plan them by.

    If a turn is a single move, it is the opponents' replies that need searching.
    """
    if world.state._round is not None or not has_expert_evaluation(world.game):
        return False
    if suggests_plans(world.game):
        return True
    for (move,) in openings(world, world.legal_moves(None), seed)[:_MOVES_TO_PROBE]:
        (after := world.copy()).play(move, None)
        if after.state.to_move == world.state.to_move and after.state._round is None:
            return True
    return False


def _after_certain_moves(world: Referee, line: Line) -> tuple[Referee, int]:
    """Play a line for as long as it reveals nothing and keeps the turn, and count those moves."""
    for played, move in enumerate(line):
        events = (after := world.copy()).play(move, None).events
        if after.state.to_move != world.state.to_move or any(event.reveals for event in events):
            return world, played
        world = after
    return world, len(line)
