"""The routes of rooms."""

from functools import partial
from typing import Any

from flask import Response, url_for

from ....hosting.rooms.requests import RoomRequest
from .. import room_schemas
from ..logins import has_logins, login
from ..openapi import IDEMPOTENCY_KEY, MATCH_ID
from ..parsing import Routes, idempotency_key, service, token
from ..responses import json_response

routes = Routes("rooms", __name__, description="These routes collect the players of a match.")

_ROOM_ID = MATCH_ID | {"description": "The id of the room."}


def _request() -> RoomRequest:
    return RoomRequest(service(), token(), partial(login, None) if has_logins() else None)


@routes.route("/rooms")
@routes.response(200, room_schemas.Rooms, description="The body lists the open rooms.")
def rooms() -> Response:
    """List the open rooms, newest first.

    A room that everybody has left is not listed. If the server has a key, this route requires the
    key or a login.
    """
    return json_response({"rooms": _request().open_rooms()})


@routes.route("/rooms", methods=["POST"], parameters=[IDEMPOTENCY_KEY])
@routes.arguments(room_schemas.NewRoom)
@routes.response(201, room_schemas.Room, description="The room was opened.")
def create(body: dict[str, Any]) -> Response:
    """Open a room with empty seats.

    Opening a room gives you no seat and no powers in it. If the server has a key, this route
    requires the key or a login.
    """
    room = _request().open(body, idempotency_key())
    response = json_response(room, 201)
    response.location = url_for(".show", id=room["id"])
    return response


@routes.route("/rooms/<id>", parameters=[_ROOM_ID])
@routes.response(200, room_schemas.Room, description="The body describes the room.")
def show(id: str) -> Response:
    """Get a room.

    Once the room is full, save this response as your receipt. To learn that the match has begun,
    repeat the request about once a second until `status` is no longer `open`.
    """
    return json_response(_request().show(id))


@routes.route("/rooms/<id>/join", methods=["POST"], parameters=[_ROOM_ID, IDEMPOTENCY_KEY])
@routes.arguments(room_schemas.Joining)
@routes.response(200, room_schemas.RoomWithToken, description="The seat is yours.")
def join(body: dict[str, Any], id: str) -> Response:
    """Take the next free seat.

    Save the `token` in the response. If you send an `Idempotency-Key` of at least 16 random
    characters, a retry returns the same token. A user who is logged in gets no token.
    """
    return json_response(_request().join(id, key=idempotency_key(), **body))


@routes.route("/rooms/<id>/ready", methods=["POST"], parameters=[_ROOM_ID])
@routes.arguments(room_schemas.Readiness, required=False)
@routes.response(200, room_schemas.Room, description="You are ready.")
def ready(body: dict[str, Any], id: str) -> Response:
    """Say that you are ready, and reveal your text to the server.

    The room must be full. When the last player is ready, the match starts with the room's id and
    tokens. It is safe to send this request again.
    """
    return json_response(_request().ready(id, **body))


@routes.route("/rooms/<id>/leave", methods=["POST"], parameters=[_ROOM_ID])
@routes.response(200, room_schemas.Room, description="You have left.")
def leave(id: str) -> Response:
    """Free your seat.

    Once any player has revealed a text, leaving closes the room instead.
    """
    return json_response(_request().leave(id))
