"""Two games of rounds. In a bot's own process, thinking can be held up by a file."""

import os
import time
from pathlib import Path
from typing import Literal

from ludocore.engine import Event, Game, Goal, Move, State, require


class Tally(State):
    picks: list[tuple[str, int]] = []


class Picked(Event):
    player: str
    number: int

    def apply(self, tally):
        tally.picks.append((self.player, self.number))


class Vote(Move):
    notation = "vote {number}"
    number: Literal[1, 2, 3]

    def play(self, turn):
        turn.emit(Picked(turn.player, self.number))


class Take(Vote):
    notation = "take {number}"

    def check(self, tally, player):
        require(self.number not in [number for _, number in tally.picks], "That one has gone.")


class Votes(Game):
    """Everybody votes in secret, twice."""

    id = "votes"
    player_counts = (2, 3)
    state = Tally
    moves = (Vote,)
    events = (Picked,)

    def set_up(self, turn):
        turn.pass_to_all(sealed=True)

    def after_round(self, turn):
        if len(turn.state.picks) < 2 * len(turn.state.players):
            turn.pass_to_all(sealed=True)
        else:
            turn.finish([], self.scores(turn.state))

    def scores(self, tally):
        return {p: sum(n for who, n in tally.picks if who == p) for p in tally.players}

    def legal_moves(self, state, player):
        test, _, flag = os.environ.get("LUDOCORE_TEST_HANG", f"{os.getpid()}").partition(" ")
        while os.getpid() != int(test) and Path(flag).exists():
            time.sleep(0.01)
        return super().legal_moves(state, player)


class Discards(Votes):
    """Everybody takes a different number, openly and in any order."""

    id = "discards"
    goal = Goal(payoff="score")
    moves = (Take,)

    def set_up(self, turn):
        turn.pass_to_all()

    def after_round(self, turn):
        turn.finish([], self.scores(turn.state))
