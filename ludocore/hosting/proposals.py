"""The query that turns a player's gesture into moves that they could make."""

from typing import Any

from ludocore.engine.gestures import Gesture
from ludocore.hosting.request import MatchRequest
from ludocore.matches.diagnosis import StoredPosition
from ludocore.matches.notes.bots import bots_of


def proposals(request: MatchRequest, gesture: Gesture, player: str | None = None) -> dict[str, Any]:
    """Return what a gesture means for the requester. Whoever has no moves gets no proposals."""
    seats, requester = request.authenticate()
    with request.lease as match:
        mover, version = requester.acting_as(match, player), match.version
        if not requester.seated or requester.player in bots_of(match, seats):
            return {"version": version, "moves": [], "refused": None}
        # Finding a route can be slow, so it happens after the lock is released.
        position = StoredPosition.of(match)
    return {"version": version, **position.propose(gesture, mover)}
