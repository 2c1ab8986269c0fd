"""Playing one game between bots."""

from dataclasses import dataclass
from math import isfinite
from typing import Any, NamedTuple

from msgspec.structs import replace

from ludocore.bots.base import Bot
from ludocore.engine.chance import new_secret
from ludocore.engine.errors import BrokenGame
from ludocore.engine.game import Game
from ludocore.engine.goals import goal_of, payoffs, sides
from ludocore.engine.phrases import printable
from ludocore.engine.position import Position
from ludocore.engine.referee import Referee
from ludocore.engine.setup import Setup
from ludocore.engine.state import Fixed
from ludocore.simulation.seating import Seating


class Played(Fixed):
    """The record of one simulated game, as `simulate` passes it to `on_game`.

    Seats are numbered from 1, and the player in seat 1 is named `p1`.

    Attributes:
        seed: The seed of this game. Pass it to `simulate` with `n=1` to repeat the game.
        seats: The seat of each bot, in the order in which the bots were given.
        plies: How many moves were made.
        winners: The seats that won. It is empty if nobody won or the game failed.
        scores: The final score of each bot, in the order in which the bots were given. It is empty
            if the game failed.
        error: Why the game failed, or `None` if it was played to the end.
        match: The id of the stored match, or `None` if the game was not stored.
        ending: How the game was decided, or `None` if the game does not name its endings.
        payoffs: What the result is worth to each bot, in the order in which the bots were given.
            It is empty if the game failed. See `Position.payoffs`.
    """

    seed: int
    seats: list[int]
    plies: int
    winners: list[int] = []
    scores: list[int] = []
    error: str | None = None
    match: str | None = None
    ending: str | None = None
    payoffs: list[float] = []


class GameRecord(NamedTuple):
    """What a worker sends back about one game."""

    played: Played
    moves: list[str] | None
    """The moves, if the game is to be stored."""
    winning_teams: int = 0
    """How many teams share the win. A player with no partner is a team of one."""


@dataclass
class GameRunner:
    """Plays games from their seeds. It is sent to the workers, so they need not read any file."""

    game: Game[Any]
    setup: Setup
    bots: list[Bot]
    seating: Seating
    longest: int
    keeps_moves: bool

    def play(self, seed: int) -> GameRecord:
        """Play one game. An exception in the rules or a bot is recorded, not raised."""
        players, count = self.setup.players, len(self.bots)
        seats = self.seating.seats(seed)
        names = [players[seat - 1] for seat in seats]
        referee = Referee(self.game, self.setup, new_secret(seed))
        moves: list[str] | None = None
        culprit = "The game"
        try:
            referee.begin()
            moves = [] if self.keeps_moves else None
            bots = {
                names[number]: bot.afresh(seed * count + number, None, None)
                for number, bot in enumerate(self.bots)
            }
            position = Position(referee)
            while (player := referee.state.to_move) and referee.ply < self.longest:
                culprit = f"The bot {bots[player].name}, as {player},"
                move = bots[player].choose(position)
                culprit = "The game"
                referee.play(move, player)
                if moves is not None:
                    moves.append(str(move))
            if referee.state.result is not None:
                return self._finished(referee, Played(seed, seats, referee.ply), moves)
            error = f"The game is not over after {referee.ply} moves."
        except (Exception, SystemExit) as fault:
            error = printable(f"{culprit} raised {type(fault).__name__}: {str(fault)[:300]}")
        return GameRecord(Played(seed, seats, max(referee.ply, 0), error=error), moves)

    def _finished(self, referee: Referee, played: Played, moves: list[str] | None) -> GameRecord:
        state, goal, result = referee.state, goal_of(self.game), referee.state.result
        assert result is not None
        names, worth = [state.players[seat - 1] for seat in played.seats], payoffs(goal, state)
        if not all(map(isfinite, worth.values())):
            raise BrokenGame(f"The goal's `payoff` must return finite numbers, but gave {worth}.")
        played = replace(
            played,
            winners=sorted(state.players.index(winner) + 1 for winner in result.winners),
            scores=[result.scores[name] for name in names],
            ending=self.game.ending(state),
            payoffs=[worth[name] for name in names],
        )
        if goal.teams is None:
            return GameRecord(played, moves, len(result.winners))
        won = [team for team in sides(goal, state) if not set(team).isdisjoint(result.winners)]
        return GameRecord(played, moves, len(won))
