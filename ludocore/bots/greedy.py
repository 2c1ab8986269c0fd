"""The bot that looks one move ahead."""

from collections.abc import Sequence
from typing import Any

from ludocore.bots.base import Bot
from ludocore.bots.standings import standing
from ludocore.engine.moves import Move
from ludocore.engine.position import Position, referee_of

GUESSES = 8
"""How often a move is tried whose result hangs on chance or on a secret."""

_A_HAIR = 1e-9


class GreedyBot(Bot):
    """Takes the move that adds most to the game's evaluation; among equals, any."""

    name = "greedy"

    def _think(self, world: Position, moves: Sequence[Move[Any]]) -> Move[Any]:
        first = referee_of(world)
        player = first.state.to_move
        assert player is not None
        worlds = [(first, first.game.evaluate(first.state, player))]

        def gain(move: Move[Any]) -> float:
            if (estimate := move.estimate(first.state, player)) is not None:
                return estimate
            total = 0.0
            for number in range(GUESSES):
                if number == len(worlds):
                    other = first.imagine(player, self._generator.random)
                    worlds.append((other, other.game.evaluate(other.state, player)))
                after = worlds[number][0].copy()
                events = after.play(move, player).events
                total += standing(after, player) - worlds[number][1]
                if number == 0 and not any(event.reveals for event in events):
                    return total
            return total / GUESSES

        gains = [gain(move) for move in moves]
        best = max(gains) - _A_HAIR
        return self._any([move for move, its in zip(moves, gains, strict=True) if its >= best])
