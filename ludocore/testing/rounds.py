"""Checks that sealed moves pass no turn, and that their order of arrival changes nothing."""

from typing import Any

from ludocore.engine.events import TurnPassed
from ludocore.engine.matching import fold
from ludocore.engine.phrases import listed
from ludocore.engine.referee import Events, Referee, Step
from ludocore.engine.rounds import MoveRevealed, MoveSealed, RoundBegan
from ludocore.engine.turn import Turn
from ludocore.testing.errors import PASSED_IN_A_SEALED_MOVE
from ludocore.testing.harness import Harness


class SealedRounds:
    """Follows a match, and plays each of its sealed rounds again in other orders."""

    def __init__(self, harness: Harness) -> None:
        self._harness = harness
        self._start: Referee | None = None
        self._steps: list[Step] = []

    def follow(self, before: Referee, step: Step, after: Referee) -> None:
        """Take note of a move. Neither referee is changed."""
        if not (step.events and isinstance(step.events[0], MoveSealed)):
            self._start = None  # A move out of turn may rightly change what the others can do.
            return
        if self._start is None:
            self._start, self._steps = before.copy(), []
        self._steps.append(step)
        with self._harness.checking("rounds", "playing a sealed round in another order"):
            if len(before.to_act) > 1:
                self._require_same_choices(self._start, after)
                return
            self._require_no_passing(before.copy(), step)
            start, steps, self._start = self._start, self._steps, None
            for order in (steps[::-1], self._harness.random.sample(steps, len(steps))):
                self._require_same_result(start.copy(), order, after)

    def forget(self) -> None:
        """Stop following the current round, because a resignation may rightly change it."""
        self._start = None

    def _require_no_passing(self, before: Referee, last: Step) -> None:
        """Play the revealed moves without `after_round`, to tell their events from its events."""
        game, state = before.game, before.state
        turn: Turn[Any] = Turn(state, last.player, before.secret, None, game)
        turn.emit(last.events[0])
        revealed = [event for event in last.events if isinstance(event, MoveRevealed)]
        for player, move in [(e.player, game.grammar.read(fold(e.move), state)) for e in revealed]:
            turn.player = player
            move.play(turn)
            if any(isinstance(event, TurnPassed | RoundBegan) for event in turn.events):
                problem = f'The sealed move "{move}" passes the turn.'
                raise self._harness.failure("rounds", problem, PASSED_IN_A_SEALED_MOVE)
            if state.result is not None:
                return

    def _require_same_choices(self, start: Referee, now: Referee) -> None:
        for player in now.to_act:
            first, later = (
                [move for move in referee.legal_moves(player) if not move.anytime]
                for referee in (start, now)
            )
            if first != later:
                problem = (
                    f"The legal moves of {player} change when {self._steps[-1].player} seals a "
                    "move, so they depend on who is quicker."
                )
                raise self._harness.failure("rounds", problem)

    def _require_same_result(self, other: Referee, order: list[Step], live: Referee) -> None:
        events: Events = ()
        for step in order:
            events = other.play(step.move, step.player).events
        if other.state != live.state or events[1:] != self._steps[-1].events[1:]:
            one, another = (listed(s.player for s in steps) for steps in (self._steps, order))
            problem = (
                f"A sealed round has one result if the moves arrive from {one} in that order, and "
                f"another if they arrive from {another}."
            )
            raise self._harness.failure("rounds", problem)
