"""Queries that return only what the requester may see of a match.

In each function, the host can pass `player` to see the match as that player does.
"""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from ludocore.api.match import Match
from ludocore.engine.position import Position
from ludocore.engine.translation import gettext
from ludocore.hosting.access import Requester
from ludocore.hosting.pauses import can_pause, pauses, read_wish
from ludocore.hosting.rematches import RematchLink
from ludocore.hosting.request import MatchRequest
from ludocore.hosting.service import UNREADABLE
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.audit import Audit
from ludocore.matches.diagnosis import Diagnosis, StoredPosition
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.notes.decoding import DamagedNote
from ludocore.matches.notes.metadata import read_metadata
from ludocore.matches.notes.refusals import read_refusal
from ludocore.matches.queries.description import as_json, describe, describe_stored
from ludocore.matches.queries.log import Line, read_log
from ludocore.matches.queries.openness import is_open
from ludocore.records.exporting import render

T = TypeVar("T")


def show(
    request: MatchRequest, player: str | None = None, ply: int | None = None
) -> dict[str, Any]:
    """Describe the match. A host who names no player also gets `views` and `metadata`."""
    seats, requester = request.authenticate()
    with request.lease as match:
        viewer = requester.acting_as(match, player)
        facts = describe_stored(request.store, match, seats, viewer, ply)
        if match.damage:
            facts["problem"] = gettext(UNREADABLE)
        if requester.host and viewer is None:
            facts["views"] = {
                name: describe(match, seats, None, name, ply)["view"]
                for name in match.started.players
            }
            with suppress(DamagedNote):  # The audit reports the damage.
                facts["metadata"] = read_metadata(request.store, request.id)
        if match.referee.state.result:
            facts["open"] = is_open(request.application, match)
            if rematch := RematchLink(request.application, request.id).rematch_id():
                facts["rematch"] = rematch
        if not facts["pending_undo"] and (refusal := read_refusal(request.store, match)):
            facts["refused_undo"] = as_json(refusal)
        if any(name in facts["bots"] for name in match.to_act):
            # If a match's end was undone while no server ran, the scheduler does not know of it.
            request.service.background.bots.notice(request.id)
        return facts


def board(
    request: MatchRequest,
    draw: Callable[[Position, str | None], T],
    player: str | None = None,
    ply: int | None = None,
) -> T:
    """Return the board as `Position.svg` or `Position.text` draws it for the requester."""
    _, requester = request.authenticate()
    with request.lease as match:
        referee = match.referee if ply is None or ply == match.ply else match.referee.at(ply)
        return draw(Position(referee), requester.acting_as(match, player))


def moves(request: MatchRequest, player: str | None = None) -> dict[str, Any]:
    """List the requester's legal moves. The host gets those of `to_move`.

    A spectator has no moves, and nor has a player whose seat a bot has taken over.
    """
    seats, requester = request.authenticate()
    with request.lease as match:
        mover, version = requester.acting_as(match, player), match.version
        bots, pause = bots_of(match, seats), {}
        may_move = requester.seated and requester.player not in bots
        if mover is not None and mover not in bots and can_pause(match, bots):
            wish = read_wish(request.store, match, mover)
            waiting = mover in pauses(request.store, match, bots)
            pause = {"pause": {"enabled": wish and wish.enabled, "waiting": waiting}}
        # Listing the moves can be slow, so it happens after the lock is released.
        position = StoredPosition.of(match)
    return {"version": version, "moves": position.offers(mover) if may_move else []} | pause


def log(
    request: MatchRequest, limit: int, after: int = 0, player: str | None = None
) -> dict[str, Any]:
    """Return a page of entries, and the `after` value for the next page if there is one."""
    _, requester = request.authenticate()
    with request.lease as match:
        entries = log_for(requester, match, player, after, limit)
        more = after + limit < match.version
        return {"entries": entries, "next": after + limit if more else None}


def audit(request: MatchRequest, head: str | None = None) -> Audit:
    _, requester = request.authenticate()
    if not requester.host:  # The host may audit even a match that is too damaged to open.
        with request.lease as match:
            request.require_open(requester, match, "audit")
    return Match(request.application, request.id).audit(head)


def export(request: MatchRequest, format: str) -> bytes:
    _, requester = request.authenticate()
    with request.lease as match:
        request.require_open(requester, match, "export")
        secret = requester.host and not is_open(request.application, match)
        return render(match, io.BytesIO(), format, secret=secret)


def log_for(
    requester: Requester, match: MatchAggregate, player: str | None, after: int, limit: int
) -> list[Line]:
    viewer = requester.acting_as(match, player)
    # Streams share one lease. If an entry cannot be rendered for one reader, that must not end the
    # streams of the other readers.
    with Diagnosis.of(match):
        return read_log(match, viewer, requester.host and viewer is None, after, limit)
