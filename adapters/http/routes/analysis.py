"""The routes for a review and for hints, which a client polls until the answer is ready."""

from typing import Any

from flask import Response, current_app

from ....hosting.analysis.requests import Analyses
from ....matches.notes.analyses import Status
from .. import request_schemas, response_schemas
from ..openapi import MATCH_ID
from ..parsing import Routes, match_request
from ..responses import json_response, uncached

ANALYSES = "ludocore.analyses"

routes = Routes(
    "analysis",
    __name__,
    description=(
        "These routes ask the bot `expert` about a match. They answer 202 until it has finished, "
        "so repeat the request after the seconds in `Retry-After`."
    ),
)

_pending = routes.alt_response(
    202, schema=response_schemas.Pending, description="The answer is not ready yet.", success=True
)


@routes.route("/matches/<id>/review", parameters=[MATCH_ID])
@routes.response(200, response_schemas.Review, description="The body is the review.")
@_pending
def review(id: str) -> Response:
    """Get the review of a match: what each turn lost, and what luck gave or took.

    Everybody, even the host, must wait until the match, and every match that it was forked from,
    is over.
    """
    return _answer(_analyses().review(match_request(id)))


@routes.route("/matches/<id>/hint", parameters=[MATCH_ID])
@routes.arguments(request_schemas.PlayerQuery, location="query")
@routes.response(200, response_schemas.Hints, description="The body lists the best few moves.")
@_pending
def hint(query: dict[str, Any], id: str) -> Response:
    """Get the best few moves for your seat, from what you know.

    A player may ask only if every other player is a bot. The host may always ask, and gets the
    hints for the player in `to_move` unless the query names a `player`.
    """
    return _answer(_analyses().hint(match_request(id), **query))


def _analyses() -> Analyses:
    found: Analyses = current_app.extensions[ANALYSES]
    return found


def _answer(status: Status) -> Response:
    if status.stage == "done":
        return uncached(status.result + b"\n", 200, "application/json")
    response = json_response({"done": status.done, "total": status.total or None}, 202)
    response.headers["Retry-After"] = "1"
    return response
