"""The routes that read a match."""

from functools import partial
from typing import Any

from flask import Response

from ....engine.position import Position
from ....hosting import queries
from ....hosting.proposals import proposals
from ....hosting.streams import Stream
from .. import gesture_schemas, request_schemas, response_schemas
from ..openapi import MATCH_ID
from ..parsing import Routes, match_request
from ..responses import json_response, uncached
from ..sse import EVENT_STREAM, stream_response

routes = Routes(
    "reading",
    __name__,
    description="These routes read a match. They show only what your token allows you to see.",
)

_TEXT = {"type": "string"}
_EVENT = {
    "type": "object",
    "properties": {
        "id": _TEXT | {"description": "If the message is an entry, this is the entry's version."},
        "event": _TEXT
        | {"description": "This is `pending_undo`, `restored` or `deleted`. An entry has none."},
        "data": _TEXT | {"description": "The entry, or the data of the event, encoded as JSON."},
    },
}
_SVG = "image/svg+xml"
_EXPORTS = {"jsonl": "application/x-ndjson", "ludo": "text/plain; charset=utf-8"}


@routes.route("/matches/<id>", parameters=[MATCH_ID])
@routes.arguments(request_schemas.MatchQuery, location="query")
@routes.response(200, response_schemas.Match, description="The body is the match.")
def show(query: dict[str, Any], id: str) -> Response:
    """Get the match, as you may see it."""
    return json_response(queries.show(match_request(id), **query))


@routes.route("/matches/<id>/board.svg", parameters=[MATCH_ID])
@routes.arguments(request_schemas.PictureQuery, location="query")
@routes.response(200, _TEXT, content_type=_SVG, description="The body is the picture.")
@routes.alt_response(204, description="This game has no picture.", success=True)
def picture(query: dict[str, Any], id: str) -> Response:
    """Get the board as an SVG picture."""
    draw = partial(Position.svg, default=query.pop("default", False))
    svg = queries.board(match_request(id), draw, **query)
    response = uncached(svg, 200 if svg else 204, _SVG)
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response


@routes.route("/matches/<id>/board.txt", parameters=[MATCH_ID])
@routes.arguments(request_schemas.MatchQuery, location="query")
@routes.response(200, _TEXT, content_type="text/plain", description="The body is the board.")
def text(query: dict[str, Any], id: str) -> Response:
    """Get the board as text."""
    return uncached(
        queries.board(match_request(id), Position.text, **query), 200, "text/plain; charset=utf-8"
    )


@routes.route("/matches/<id>/moves", parameters=[MATCH_ID])
@routes.arguments(request_schemas.PlayerQuery, location="query")
@routes.response(200, response_schemas.Moves, description="The body lists the legal moves.")
def moves(query: dict[str, Any], id: str) -> Response:
    """List your legal moves.

    The list is empty for a spectator, and for a player whose seat a bot has taken over. The host
    gets the moves of the player in `to_move`, unless the query names a `player`.
    """
    return json_response(queries.moves(match_request(id), **query))


@routes.route("/matches/<id>/proposals", parameters=[MATCH_ID])
@routes.arguments(gesture_schemas.GestureQuery, location="query")
@routes.response(200, gesture_schemas.Proposals, description="The body lists the proposed moves.")
def propose(query: dict[str, Any], id: str) -> Response:
    """List the moves that a click or a drag on the board's picture may mean.

    This is for a game whose legal moves cannot all be listed. It makes no move. The list is empty
    for a spectator, and for a player whose seat a bot has taken over.
    """
    return json_response(proposals(match_request(id), **query))


@routes.route("/matches/<id>/log", parameters=[MATCH_ID])
@routes.arguments(request_schemas.LogQuery, location="query")
@routes.response(200, response_schemas.Log, description="The body is one page of the log.")
def log(query: dict[str, Any], id: str) -> Response:
    """List the entries of the match's log, oldest first."""
    return json_response(queries.log(match_request(id), **query))


@routes.route("/matches/<id>/stream", parameters=[MATCH_ID])
@routes.arguments(request_schemas.StreamQuery, location="query")
@routes.arguments(request_schemas.StreamHeaders, location="headers")
@routes.response(200, _EVENT, content_type=EVENT_STREAM, description="The stream is open.")
@routes.alt_response(
    204, description="The match is over, and you have received every entry.", success=True
)
def stream(query: dict[str, Any], headers: dict[str, Any], id: str) -> Response:
    """Follow the match's log as server-sent events.

    Each entry is sent as a message whose id is the entry's version. A `pending_undo` event is sent
    whenever the request for consent changes. If restoring a backup removes entries that were
    already sent, the stream ends with a `restored` event. If the match is deleted, the stream ends
    with a `deleted` event.
    """
    return stream_response(Stream(match_request(id), **query | headers))


@routes.route("/matches/<id>/audit", parameters=[MATCH_ID])
@routes.arguments(request_schemas.AuditQuery, location="query")
@routes.response(
    200, response_schemas.Audit, description="The audit ran. Check `ok` to see whether it passed."
)
def audit(query: dict[str, Any], id: str) -> Response:
    """Audit the match by checking its hashes, its rolls and draws, and its moves.

    The host may audit a match at any time. Anyone else must wait until the match, and every match
    that it was forked from, is over.
    """
    return json_response(queries.audit(match_request(id), **query))


@routes.route("/matches/<id>/export", parameters=[MATCH_ID])
@routes.arguments(request_schemas.ExportQuery, location="query")
@routes.response(200, _TEXT, content_type=_EXPORTS["jsonl"], description="The body is the export.")
@routes.alt_response(
    200,
    schema=_TEXT,
    content_type="text/plain",
    description="The body is the export.",
    success=True,
)
def export(query: dict[str, Any], id: str) -> Response:
    """Export the match as a complete log or as a script.

    An export reveals everything that is hidden. The host may export a match at any time. Anyone
    else must wait until the match, and every match that it was forked from, is over.
    """
    format = query["format"]
    response = uncached(queries.export(match_request(id), format), 200, _EXPORTS[format])
    response.headers["Content-Disposition"] = f'attachment; filename="{id}.{format}"'
    return response
