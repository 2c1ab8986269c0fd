"""A stored match, as users hold it."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict

from ludocore.engine.events import Event
from ludocore.engine.game import View
from ludocore.engine.moves import Move
from ludocore.engine.position import Position
from ludocore.engine.referee import events_seen_by
from ludocore.engine.state import Result
from ludocore.matches.application import LibraryApplication
from ludocore.matches.log import read_log


class Match:
    """One playing of a game. It is never stale: every question is put to the store first."""

    __slots__ = ("_game", "_id", "_live", "_players")

    def __init__(self, application: LibraryApplication, match_id: str) -> None:
        self._live = application.lease(match_id)
        with self._live as match:
            self._id, self._game, self._players = match.id, match.game.id, match.started.players

    @property
    def id(self) -> str:
        return self._id

    @property
    def game(self) -> str:
        """The game's id."""
        return self._game

    @property
    def players(self) -> list[str]:
        return list(self._players)

    @property
    def version(self) -> int:
        """How many entries there are. It only grows."""
        with self._live as match:
            return match.version

    @property
    def ply(self) -> int:
        """How many moves stand."""
        with self._live as match:
            return match.referee.ply

    @property
    def head(self) -> str:
        """The hash of the last entry: a receipt for the whole history."""
        with self._live as match:
            return match.head.hex()

    @property
    def to_move(self) -> str | None:
        """The player who must act; `None` once over."""
        with self._live as match:
            return match.referee.state.to_move

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def result(self) -> Result | None:
        """The `winners` and `scores`, once over."""
        with self._live as match:
            return Position(match.referee).result

    def legal_moves(self, player: str | None = None) -> list[Move[Any]]:
        """What a player, by default `to_move`, may do. `str(move)` is the notation."""
        with self._live as match:
            return match.referee.legal_moves(player)

    def play(
        self,
        move: Move[Any] | str,
        *,
        player: str | None = None,
        outcomes: Iterable[str | int] | None = None,
        expected_version: int | None = None,
    ) -> list[Event[Any]]:
        """Make and store a move. Gives the new events, as the mover may see them."""
        if isinstance(outcomes, Iterator):  # It may look at the match, so not under the lock.
            outcomes = list(outcomes)
        with self._live as match:
            match.expect(expected_version)
            step = match.play(move, player, outcomes)
        return events_seen_by(step.events, step.player)

    def view(self, player: str | None = None) -> View:
        """What a player knows, ready for JSON. `None` is a spectator."""
        with self._live as match:
            return Position(match.referee).view(player)

    def text(self, player: str | None = None) -> str:
        """The board as a player, or a spectator, sees it."""
        with self._live as match:
            return Position(match.referee).text(player)

    def log(self, player: str | None = None, *, full: bool = False) -> list[dict[str, Any]]:
        """The entries as a player, or a spectator, may see them. `full` hides nothing."""
        with self._live as match:
            viewer = None if player is None else match.referee.named(player)
            return list(read_log(match, viewer, full))

    def at(self, ply: int) -> Position:
        """The match after `ply` moves, to look at or to play on without storing anything."""
        with self._live as match:
            return Position(match.referee.at(ply))

    def as_dict(self, player: str | None = None, *, ply: int | None = None) -> dict[str, Any]:
        """The match and a player's view of it, all read at one moment and ready for JSON."""
        with self._live as match:
            position = Position(match.referee if ply is None else match.referee.at(ply))
            result = position.result
            return {
                "id": self.id,
                "game": self.game,
                "players": self.players,
                "version": match.version,
                "ply": position.ply,
                "to_move": position.to_move,
                "over": position.over,
                "result": result and asdict(result),
                "head": match.head.hex(),
                "seeded": match.started.seeded,
                "you": None if player is None else match.referee.named(player),
                "pending_undo": None,
                "view": position.view(player),
            }

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Match {self.id} of {self.game}>"
