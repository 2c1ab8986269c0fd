"""Issues tokens, and identifies the player or host that a token belongs to."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ludocore.engine.errors import LudocoreError, NotAllowed
from ludocore.engine.state import Fixed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.seats import DamagedSeats, Seats


class BadToken(LudocoreError):
    """The token or the server's key is wrong."""

    code = "bad_token"


class Requester(Fixed):
    """The sender of a request. A requester who is neither a player nor the host is a spectator."""

    player: str | None = None
    host: bool = False

    @property
    def seated(self) -> bool:
        return self.host or self.player is not None

    def acting_as(self, match: MatchAggregate, name: str | None) -> str | None:
        """Return the player to read or act as. Only the host may name somebody else."""
        player = self.player if name is None else match.referee.named(name)
        if player != self.player and not self.host:
            raise NotAllowed(
                f"To read or act as {player}, send the token of {player} or of the host."
            )
        return player

    def require_seat(self) -> None:
        if not self.seated:
            raise NotAllowed(
                "A spectator cannot change a match. Send the token of a player or of the host in "
                "the header Authorization: Bearer TOKEN."
            )

    def require_host(self, action: str) -> None:
        if not self.host:
            raise NotAllowed(f"Only the host may {action}.")


SPECTATOR, HOST = Requester(), Requester(host=True)


def digest(secret: str) -> str:
    """Hash a secret. A token has 256 random bits, so a fast hash without a salt is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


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


def issue(seats: Seats, players: Iterable[str], host: bool) -> tuple[Seats, dict[str, Any]]:
    """Create tokens for the players who are not bots. Return the updated seats and the tokens."""
    tokens = {player: _new_token() for player in players if player not in seats.bots}
    host_token = _new_token() if host else None
    seats = replace(
        seats,
        version=seats.version + 1,
        players=seats.players | {player: digest(token) for player, token in tokens.items()},
        host=digest(host_token) if host_token else seats.host,
    )
    return seats, {"tokens": tokens, "host_token": host_token}


def reissue(
    seats: Seats, match: MatchAggregate, player: str | None
) -> tuple[Seats, dict[str, Any]]:
    """Replace one player's token, or every token if `player` is None.

    A match that was created without a host never gets a host token. Replacing every token also
    repairs damaged seats.
    """
    if player is None:
        host = bool(seats.host) or not seats.version
        if isinstance(seats, DamagedSeats):
            host, seats = seats.hosted, Seats(seats.version, bots=seats.bots)
        return issue(seats, match.started.players, host)
    seats.require_readable()
    if player in seats.bots:
        raise NotAllowed(f"{player} is played by a bot, so there is no token to replace.")
    return issue(seats, [player], host=False)


def _new_token() -> str:
    # The prefix lets a scanner find a leaked token, and keeps it from starting with a dash.
    return f"ludo_{secrets.token_urlsafe(32)}"
