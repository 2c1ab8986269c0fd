"""What a position is worth to a player."""

from collections.abc import Sequence
from typing import Any

from ludocore.engine.game import Game
from ludocore.engine.referee import Referee

A_WIN = 1e6


def evaluates(game: Game[Any]) -> bool:
    """Whether it has an evaluation of its own."""
    return type(game).evaluate is not Game.evaluate


def standing(referee: Referee, player: str) -> float:
    """The game's evaluation; at the end, far more or far less."""
    game, state = referee.game, referee.state
    if state.result is None:
        return game.evaluate(state, player)
    # To whoever is behind anyway, the end is no worse: or they would drag the game out for ever.
    lost = state.result.winners and player not in state.result.winners
    if lost and evaluates(game) and (behind := game.evaluate(state, player)) < 0:
        return behind
    return A_WIN * (2 * share(state.result.winners, player, state.players) - 1)


def share(winners: Sequence[str], player: str, players: Sequence[str]) -> float:
    """A player's part of the win. Where no player wins, all have done equally well."""
    return (player in winners) / len(winners) if winners else 1 / max(2, len(players))
