"""How the built-in bots value a position, and each way in which a game can end."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ludocore.engine.game import Game
from ludocore.engine.goals import NO_GOAL, goal_of, leaders, payoffs, score_payoffs, win_payoffs
from ludocore.engine.referee import Referee
from ludocore.engine.turn import highest

Valuation: TypeAlias = Callable[[Referee, str], float]
"""A function that values a position for a player, such as `position_value`."""

_WIN = 1e6
_DRAW = 0.5
_WIN_FOR_ALL = 0.75
_TIE_BREAK = 1e-8
"""Makes a bot take a win that pays no more than the present scores, instead of playing on."""


def has_evaluation(game: Game[Any]) -> bool:
    """Whether the game defines its own `evaluate`."""
    return type(game).evaluate is not Game.evaluate


def has_expert_evaluation(game: Game[Any]) -> bool:
    """Whether the game defines its own `evaluate` or its own `expert_evaluation`."""
    return has_evaluation(game) or game._overrides("expert_evaluation")


def counts_scores(game: Game[Any]) -> bool:
    """Whether the payoffs depend on the scores, and not only on who wins."""
    return goal_of(game).payoff != "win"


def position_value(referee: Referee, player: str) -> float:
    """Return the game's evaluation for `player`, or what the result is worth once there is one.

    Where only winning counts, a result is worth far more or far less than any evaluation.
    """
    game, state = referee.game, referee.state
    if state.result is None:
        if has_evaluation(game) or not counts_scores(game):
            return game.evaluate(state, player)
        return score_payoffs(goal_of(game), state, game.scores(state))[player]
    if (goal := goal_of(game)).payoff != "win":
        return payoffs(goal, state)[player] + _TIE_BREAK * (player in state.result.winners)
    # For a player who is already behind, losing counts as no worse than the current evaluation.
    # Otherwise a bot that is behind would avoid the end and drag the game out for ever.
    lost = state.result.winners and player not in state.result.winners
    if lost and has_evaluation(game) and (behind := game.evaluate(state, player)) < 0:
        return behind
    if goal is NO_GOAL:
        value = result_value(state.result.winners, player, state.players)
    else:
        value = (payoffs(goal, state)[player] + 1) / 2
    if value == _DRAW and not _is_behind(referee, player):
        # Avoid an end with no winner unless the player is behind. In a co-operative game such an
        # end is the loss, and no player there is ever behind another.
        return -_WIN / 10
    return _WIN * (2 * value - 1)


def expert_value(referee: Referee, player: str) -> float:
    """Return what `position_value` does, but by the game's `expert_evaluation`."""
    game, state = referee.game, referee.state
    if not has_expert_evaluation(game) or (state.result is not None and counts_scores(game)):
        return position_value(referee, player)
    standing: float = game._hook("expert_evaluation")(state, player)
    if state.result is None:
        return standing
    worth = position_value(referee, player)
    # The margin tells two wins apart, so that a bot which has won does not fritter its turn away.
    if worth > 0:
        return worth + standing
    lost = state.result.winners and player not in state.result.winners
    return standing if lost and standing < 0 else worth


def has_won_outright(referee: Referee, player: str) -> bool:
    """Whether the game is over, and no other result could have been better for the player."""
    if referee.state.result is None or counts_scores(referee.game):
        return False
    return position_value(referee, player) >= _WIN


def final_values(referee: Referee) -> list[float]:
    """Return what the game is worth to each player, as if it ended now if it is not over.

    Where only winning counts, the values run from 0 to 1. Otherwise they are the payoffs.
    """
    game, state, result = referee.game, referee.state, referee.state.result
    goal, players = goal_of(game), state.players
    if goal.payoff != "win":
        worth = payoffs(goal, state) if result else score_payoffs(goal, state, game.scores(state))
        return [worth[player] for player in players]
    winners: Sequence[str]
    if result:
        winners = result.winners
    else:
        scores = game.scores(state)
        winners = highest(scores) if goal is NO_GOAL else leaders(goal, state, scores)
        if len(winners) == len(players):  # Equal scores are no sign that all will win together.
            return [result_value([], "", players) if goal is NO_GOAL else _DRAW] * len(players)
    if goal is NO_GOAL:
        return [result_value(winners, player, players) for player in players]
    return [(payoff + 1) / 2 for payoff in win_payoffs(goal, state, winners).values()]


def result_value(winners: Sequence[str], player: str, players: Sequence[str]) -> float:
    """Return what a result is worth in a game with no goal, from 0 to 1 for winning alone.

    A win is better the fewer players share it, but any win is better than an end with no winner.
    """
    if not winners:
        return 1 / max(2, len(players))
    if player not in winners:
        return 0
    return 1 - (1 - _WIN_FOR_ALL) * (len(set(winners)) - 1) / max(1, len(players) - 1)


def _is_behind(referee: Referee, player: str) -> bool:
    game, state = referee.game, referee.state
    best = max(game.evaluate(state, other) for other in state.players)
    return game.evaluate(state, player) < best
