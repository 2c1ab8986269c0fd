"""The events by which a player leaves a match, or the host ends it, outside the game's rules."""

from typing import Literal, TypeAlias

from ludocore.engine.events import Event
from ludocore.engine.state import Result, State
from ludocore.engine.translation import gettext

Cause: TypeAlias = Literal["resigned", "timeout"]


class Resigned(Event[State], tag="ludocore.resigned", forbid_unknown_fields=True):
    """A player gives up or runs out of time. If `ends_match` is true, `Ended` follows."""

    player: str
    reason: Cause
    ends_match: bool

    def apply(self, state: State) -> None:
        """Record that the player can no longer win."""
        state._resigned += (self.player,)
        if self.ends_match:
            _give_reason(state, self.reason)

    def __str__(self) -> str:
        if self.reason == "resigned":
            return gettext("{player} resigns.", player=self.player)
        return gettext("{player} runs out of time.", player=self.player)


class Adjudicated(Event[State], tag="ludocore.adjudicated", forbid_unknown_fields=True):
    """The owner or the host decides the result, and says why. `Ended` follows."""

    why: str

    def apply(self, state: State) -> None:
        """Record why the match ends."""
        _give_reason(state, "adjudicated")

    def __str__(self) -> str:
        reason = self.why if self.why[-1:] in ".!?" else f"{self.why}."
        return gettext("The match is adjudicated: {reason}", reason=reason)


def _give_reason(state: State, reason: str) -> None:
    """Leave a reason for the `Ended` event that follows, which fills in the rest of the result."""
    state.result = Result([], {}, reason)
