"""The routes that describe the games, and that create and list matches."""

from typing import Any

from flask import Response, url_for

from ....bots import NAMES
from ....hosting.creation import create_match
from ....loading.game_help import about, manual
from .. import request_schemas, response_schemas
from ..logins import has_logins
from ..openapi import GAME_ID, IDEMPOTENCY_KEY
from ..parsing import Routes, idempotency_key, service, token
from ..responses import json_response

routes = Routes(
    "lobby", __name__, description="These routes describe the games, and create and list matches."
)


@routes.route("/games")
@routes.response(200, response_schemas.Games, description="The body lists the games and the bots.")
def games() -> Response:
    """List the available games and bots, and say whom the server lets in."""
    return json_response(
        {
            "games": [about(game) for game in service().games()],
            "bots": NAMES,
            "spectators": service().spectators,
            "needs_key": service().needs_key,
            "logins": has_logins(),
        }
    )


@routes.route("/games/<game>", parameters=[GAME_ID])
@routes.response(200, response_schemas.Rules, description="The body describes the game.")
def rules(game: str) -> Response:
    """Get a game's rules, options and move notation."""
    return json_response(manual(service().game(game)))


@routes.route("/matches")
@routes.arguments(request_schemas.MatchesQuery, location="query")
@routes.response(200, response_schemas.Matches, description="The body is one page of matches.")
def matches(query: dict[str, Any]) -> Response:
    """List matches, newest first.

    If the server has a key, this route requires it. A server with private matches lists none, and
    responds with 403.
    """
    page = service().matches(token(), **query)
    return json_response(
        {"matches": page, "next": page[-1].id if len(page) == query["limit"] else None}
    )


@routes.route("/matches", methods=["POST"], parameters=[IDEMPOTENCY_KEY])
@routes.arguments(request_schemas.NewMatch)
@routes.response(201, response_schemas.MatchWithTokens, description="The match was created.")
def create(body: dict[str, Any]) -> Response:
    """Create a match.

    The response contains the tokens of the players and the host. Save them, because the server
    does not show them again. If the server has a key, this route requires it.

    Anyone who can guess the `Idempotency-Key` and the body can get the tokens too, so use a random
    key of at least 16 characters.
    """
    return created(create_match(service(), token(), body, idempotency_key()))


def created(match: dict[str, Any]) -> Response:
    response = json_response(match, 201)
    response.location = url_for("reading.show", id=match["id"])
    return response
