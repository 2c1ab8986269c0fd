"""The moves of a match that are in effect, and how they fall into turns."""

from typing import Any, NamedTuple, Self

from ludocore.engine.game import Game
from ludocore.engine.outcomes import outcomes_in
from ludocore.engine.referee import Events, Mask, Referee
from ludocore.engine.setup import Setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import Moved


class Ply(NamedTuple):
    """One ply. A resignation, a timeout and an adjudication have no `player` and no `move`."""

    events: Events
    player: str | None = None
    move: str = ""
    mask: Mask | None = None

    @property
    def reveals(self) -> bool:
        """Whether the ply rolled, drew or showed something."""
        return any(event.reveals for event in self.events)

    @property
    def with_outcomes(self) -> str:
        """The move, followed by its rolls and draws in square brackets if it had any."""
        outcomes = " ".join(map(str, outcomes_in(self.events)))
        return f"{self.move} [{outcomes}]" if outcomes else self.move

    def replay_on(self, referee: Referee) -> None:
        referee.replay(self.events, self.player, self.move or None, self.mask)


class TurnSpan(NamedTuple):
    """The numbers of the first and the last ply of one player's turn."""

    player: str
    first: int
    last: int


class History(NamedTuple):
    """A copy of a match that needs no lock, and can be sent to another process."""

    match_id: str
    game: Game[Any]
    setup: Setup
    secret: bytes
    plies: list[Ply]
    """The set-up is ply 0, so each ply's index is its number in the log."""

    @classmethod
    def of(cls, match: MatchAggregate) -> Self:
        """Copy a match, without its undone moves. Call this while the match is locked."""
        plies = [
            Ply(body.events, body.player, body.move, body.private)
            if isinstance(body, Moved)
            else Ply(body.events)
            for body in match.line[: match.ply]
        ]
        first = Ply(match.started.events)
        return cls(match.id, match.game, match.referee.setup, match.secret, [first, *plies])

    def at(self, ply: int) -> Referee:
        """Return the position after a ply. Ply -1 is the position before the set-up."""
        referee = Referee(self.game, self.setup, self.secret)
        self.advance(referee, ply)
        return referee

    def advance(self, referee: Referee, ply: int) -> None:
        """Bring an earlier position of this match forward to a ply."""
        for each in self.plies[referee.ply + 1 : ply + 1]:
            each.replay_on(referee)

    def turns(self) -> list[TurnSpan]:
        """List the turns. One ends when the game begins the next, or when anybody else acts."""
        turns: list[TurnSpan] = []
        goes_on = None
        for number, ply in enumerate(self.plies):
            if ply.player is not None and ply.player == goes_on:
                turns[-1] = turns[-1]._replace(last=number)
            elif ply.player is not None:
                turns.append(TurnSpan(ply.player, number, number))
            goes_on = None if any(event.begins_turn for event in ply.events) else ply.player
        return turns
