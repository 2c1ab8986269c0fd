"""A room as JSON. Nothing here contains the server's secret, a text or a token."""

from typing import Any

from ludocore.hosting.rooms.room import LIFETIME, Room, Seat, Table
from ludocore.matches.queries.log import timestamp


def summarise(room: Room) -> dict[str, Any]:
    return {
        "id": room.id,
        "game": room.game,
        "status": room.status,
        "seats": room.size,
        "players": room.players,
        "ready": [seat.name for seat in room.seats if seat.ready],
        "options": room.options,
        "undo": room.undo,
        "clock": room.clock,
        "expires": timestamp(room.opened + LIFETIME),
    }


def describe(room: Room, edition: Table | None, viewer: Seat | None) -> dict[str, Any]:
    """Add everything that the receipt covers, so that a player can compute the receipt too."""
    return summarise(room) | {
        "rules": room.rules,
        "edition": edition,
        "commitment": room.commitment,
        "entropy_hashes": [seat.entropy_hash for seat in room.seats],
        "receipt": room.receipt(edition),
        "reason": room.why_closed,
        "you": viewer.name if viewer else None,
    }
