"""Identifies the player or host that a token belongs to, and says what each may do."""

from ludocore.engine.errors import LudocoreError, NotAllowed
from ludocore.engine.state import Fixed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.seats import Seats
from ludocore.matches.notes.tokens import digest


class BadToken(LudocoreError):
    """The token or the server's key is wrong."""

    code = "bad_token"


class Requester(Fixed):
    """The sender of a request. A requester who is neither a player nor the host is a spectator."""

    player: str | None = None
    host: bool = False
    match_has_host: bool = True
    """A refusal must not send the requester to a host who does not exist."""

    @property
    def seated(self) -> bool:
        return self.host or self.player is not None

    def acting_as(self, match: MatchAggregate, name: str | None) -> str | None:
        """Return the player to read or act as. Only the host may name somebody else."""
        player = self.player if name is None else match.referee.named(name)
        if player != self.player and not self.host:
            raise NotAllowed(
                f"To read or act as {player}, send the token of {player}{self._or_host}."
            )
        return player

    def require_seat(self) -> None:
        if not self.seated:
            raise NotAllowed(
                f"A spectator cannot change a match. Send the token of a player{self._or_host} in "
                "the header Authorization: Bearer TOKEN."
            )

    def require_host(self, action: str) -> None:
        if self.host:
            return
        if self.match_has_host:
            raise NotAllowed(f"Only the host may {action}.")
        raise NotAllowed(
            f"This match has no host, and only a host may {action}. The owner of the library can "
            "use Python or the command line instead."
        )

    @property
    def _or_host(self) -> str:
        return " or of the host" if self.match_has_host else ""


SPECTATOR, HOST = Requester(), Requester(host=True)


def is_match_token(token: str | None) -> bool:
    """Return whether a token looks like one of ours, as opposed to a key or a site's own token."""
    return token is not None and token.startswith("ludo_")


def bearer(seats: Seats, token: str) -> Requester | None:
    """Return the owner of a token, or None if the token is unknown.

    Only hashes are compared, so the time that this takes reveals nothing about a valid token.
    """
    hashed = digest(token)
    if hashed == seats.host:
        return HOST
    return next(
        (Requester(player) for player, known in seats.players.items() if known == hashed), None
    )
