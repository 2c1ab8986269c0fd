"""Which bot sits where in each game of a simulation, so that partners stay together."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ludocore.engine.errors import InvalidInput
from ludocore.engine.game import Game
from ludocore.engine.goals import goal_of, sides
from ludocore.engine.initial_state import initial_state
from ludocore.engine.setup import Setup


class Seating(NamedTuple):
    """The bots move one step along a cycle of the seats after each game."""

    cycle: list[int]
    """Every seat, numbered from 1. If the teams are of one size, the cycle takes them in turn."""
    starts: list[int]
    """Each bot's place in the cycle when the seed is 0."""

    def seats(self, seed: int) -> list[int]:
        """Return the seat of each bot in the game with this seed."""
        return [self.cycle[(start + seed) % len(self.cycle)] for start in self.starts]


def arrange(game: Game[Any], bots: int, setup_for: Callable[[int], Setup]) -> tuple[Setup, Seating]:
    """Seat a list of bots, which has one bot for each seat or else one for each team.

    In the second case there are more seats than bots, and the list is taken to repeat.
    """
    if bots not in game.player_counts and goal_of(game).teams is not None:
        for count in sorted(game.player_counts):
            with suppress(InvalidInput):  # The options may suit only another number of players.
                teams = _equal_teams(game, setup := setup_for(count))
                if teams and len(teams) == bots:
                    return setup, Seating(_in_turn(teams), list(range(count)))
    setup, seats = setup_for(bots), list(range(1, bots + 1))
    cycle = _in_turn(_equal_teams(game, setup) or [seats])
    return setup, Seating(cycle, [cycle.index(seat) for seat in seats])


def _equal_teams(game: Game[Any], setup: Setup) -> list[list[int]] | None:
    """Return the seats of each team, if the teams are of one size and known before the set-up."""
    if (goal := goal_of(game)).teams is None:
        return None
    try:
        teams = sides(goal, initial_state(game, setup))
    except Exception:  # The teams depend on something that has yet to happen, such as a deal.
        return None
    seats = [[setup.players.index(player) + 1 for player in team] for team in teams]
    return seats if len(set(map(len, seats))) == 1 else None


def _in_turn(teams: list[list[int]]) -> list[int]:
    return [seat for seats in zip(*teams, strict=True) for seat in seats]
