"""Issues the tokens with which players and the host use a match over HTTP."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ludocore.engine.errors import InvalidInput, NotAllowed
from ludocore.engine.translation import gettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.seats import DamagedSeats, Seats


def digest(secret: str) -> str:
    """Hash a secret. A token has 256 random bits, so a fast hash without a salt is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_token() -> str:
    # The prefix lets a scanner find a leaked token, and keeps it from starting with a dash.
    return f"ludo_{secrets.token_urlsafe(32)}"


def issue(seats: Seats, players: Collection[str], host: bool) -> tuple[Seats, dict[str, Any]]:
    """Replace these players' tokens, and return the updated seats and the new tokens.

    A seat that a bot plays gets no token, and loses any that it had.
    """
    tokens = {player: new_token() for player in players if player not in seats.bots}
    host_token = new_token() if host else None
    kept = {player: known for player, known in seats.players.items() if player not in players}
    seats = replace(
        seats,
        version=seats.version + 1,
        players=kept | {player: digest(token) for player, token in tokens.items()},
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
        host = seats.hosted
        if isinstance(seats, DamagedSeats):
            seats = Seats(seats.version, bots=seats.bots)
        return issue(seats, match.started.players, host)
    seats.require_readable()
    if not (seats.players or seats.host):
        raise InvalidInput(
            "This match has no tokens yet, so invite everybody first, without naming a player."
        )
    if player in seats.bots:
        raise NotAllowed(
            gettext("{player} is played by a bot, so there is no token to replace.", player=player)
        )
    return issue(seats, [player], host=False)
