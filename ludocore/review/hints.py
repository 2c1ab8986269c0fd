"""The best few moves in a position."""

from typing import Any

from ludocore.engine.moves import Move
from ludocore.engine.referee import Referee
from ludocore.engine.state import Fixed
from ludocore.review.adviser import Adviser
from ludocore.review.scale import rounded

_MOST_HINTS = 3


class Hint(Fixed):
    """A move that `Match.hint` suggests.

    Attributes:
        player: Whom the hint is for.
        move: The move, which you can pass to `play`.
        value: How well the player can expect to stand after the move and the rest of the turn.
            Higher is better. The unit is that of a `Review`.
        plan: The move and the ones that are meant to follow it, up to the end of the turn or the
            first roll, draw or disclosure.
    """

    player: str
    move: Move[Any]
    value: float
    plan: list[Move[Any]]

    def as_dict(self) -> dict[str, Any]:
        """Return the hint as a dict that is ready for JSON, with each move as its notation."""
        plan = [*map(str, self.plan)]
        return {"player": self.player, "move": plan[0], "value": self.value, "plan": plan}

    def __str__(self) -> str:
        return f"{self.player}: {', '.join(map(str, self.plan))} ({self.value:+.2f})"


def hints(referee: Referee, player: str | None, bot: Any) -> list[Hint]:
    """Return the best moves for a player whom the game is waiting for. See `Match.hint`."""
    decision = Adviser(referee.game, referee.setup, bot).decision(referee, player, 0)
    plans = [decision.follow(line) for line in decision.candidates(_MOST_HINTS)]
    found = [Hint(decision.player, moves[0], rounded(value), list(moves)) for moves, value in plans]
    return sorted(found, key=lambda hint: -hint.value)
