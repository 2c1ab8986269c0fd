"""The OpenAPI document."""

from http import HTTPStatus
from typing import Any

import flask_smorest
from flask import Flask, Response, request
from marshmallow import fields

from .response_schemas import Problem
from .responses import PROBLEM, json_response

PREFIX = "/api/v1"

GAME_ID = {"name": "game", "in": "path", "description": "The id of a game, such as `tikal`."}
MATCH_ID = {
    "name": "id",
    "in": "path",
    "description": "The id of the match.",
    "schema": {"type": "string", "pattern": "^[0-9a-f]{16}$"},
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": (
        "A unique string that makes the request safe to retry. If you send the same request again "
        "with the same key, the server returns the original response and changes nothing."
    ),
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}

# Generated clients name their methods after these ids, so a released id must never change.
_OPERATION_IDS = {
    "GET /games": "listGames",
    "GET /games/{game}": "getRules",
    "GET /matches": "listMatches",
    "POST /matches": "createMatch",
    "GET /matches/{id}": "getMatch",
    "DELETE /matches/{id}": "deleteMatch",
    "GET /matches/{id}/board.svg": "getBoardSvg",
    "GET /matches/{id}/board.txt": "getBoardText",
    "GET /matches/{id}/moves": "listLegalMoves",
    "GET /matches/{id}/proposals": "proposeMoves",
    "POST /matches/{id}/moves": "playMove",
    "POST /matches/{id}/undo": "undoMoves",
    "POST /matches/{id}/undo/answer": "answerUndo",
    "POST /matches/{id}/redo": "redoMoves",
    "POST /matches/{id}/forks": "forkMatch",
    "POST /matches/{id}/abandon": "abandonMatch",
    "POST /matches/{id}/corrections": "correctOutcomes",
    "POST /matches/{id}/pause": "pauseBots",
    "POST /matches/{id}/resign": "resignMatch",
    "POST /matches/{id}/adjudicate": "adjudicateMatch",
    "POST /matches/{id}/bots": "seatBot",
    "POST /matches/{id}/rematch": "startRematch",
    "POST /matches/{id}/tokens": "replaceTokens",
    "GET /matches/{id}/log": "getLog",
    "GET /matches/{id}/stream": "streamLog",
    "GET /matches/{id}/audit": "auditMatch",
    "GET /matches/{id}/export": "exportMatch",
    "GET /matches/{id}/review": "getReview",
    "GET /matches/{id}/hint": "getHint",
    "GET /rooms": "listRooms",
    "POST /rooms": "openRoom",
    "GET /rooms/{id}": "getRoom",
    "POST /rooms/{id}/join": "joinRoom",
    "POST /rooms/{id}/ready": "markReady",
    "POST /rooms/{id}/leave": "leaveRoom",
}

_DESCRIPTION = (
    "This API runs turn-based games in which every roll, draw and move is an immutable event. "
    "Creating a match returns a token for each player and a token for the host, who sees "
    "everything and may act for any player. Send your token in the header "
    "`Authorization: Bearer TOKEN`. A request without a token is made as a spectator."
)
_ERRORS = (
    "The request failed. The status says why:\n\n"
    "- 400: The body was cut short, or its chunked encoding is malformed.\n"
    "- 401: The token is wrong, or the server's key is missing or wrong.\n"
    "- 403: You are not allowed to do this.\n"
    "- 404: The match, game, player or bot does not exist, or the match is private.\n"
    "- 409: The match or the request for consent has changed, or the match is damaged.\n"
    "- 413: The body is too large.\n"
    "- 415: The body was not sent as `application/json`.\n"
    "- 429: You have exceeded the rate limit.\n"
    "- 500: There is a bug in ludocore or in the game.\n"
    "- 503: The server cannot handle the request at the moment, so try again."
)


class Api(flask_smorest.Api):
    def __init__(self, app: Flask) -> None:
        bearer = {
            "type": "http",
            "scheme": "bearer",
            "description": (
                "Send the token of a player or of the host. If the server has a key, send that key "
                "instead to create or list matches."
            ),
        }
        settings: dict[str, Any] = {
            "title": "ludocore",
            "version": "1",
            "openapi_version": "3.0.3",
            "info": {"description": _DESCRIPTION},
            "security": [{"bearer": []}, {}],
            "components": {"securitySchemes": {"bearer": bearer}},
        }
        super().__init__(app, spec_kwargs=settings)
        self.ma_plugin.converter.add_attribute_function(_object_or_null)
        app.add_url_rule(f"{PREFIX}/openapi.json", "openapi", self._document)

    def _document(self) -> Response:
        document = self.spec.to_dict()
        for path, operations in document["paths"].items():
            for method in operations.keys() & {"get", "post", "delete"}:
                name = _OPERATION_IDS[f"{method.upper()} {path.removeprefix(PREFIX)}"]
                operations[method]["operationId"] = name
        return json_response(document | {"servers": [{"url": request.script_root or "/"}]})

    def _register_responses(self) -> None:
        for name, description in (
            (HTTPStatus(422).name, "The move is illegal, or the input is invalid."),
            (self.DEFAULT_ERROR_RESPONSE_NAME, _ERRORS),
        ):
            response = {"description": description, "content": {PROBLEM: {"schema": Problem}}}
            self.spec.components.response(name, response)


def _object_or_null(converter: Any, field: fields.Field[Any], **_: Any) -> dict[str, Any]:
    """Describe a nullable nested field. apispec's own schema for null would allow any object."""
    if isinstance(field, fields.Nested) and field.allow_none:
        null = {"type": "object", "nullable": True, "enum": [None]}
        return {"anyOf": [converter.resolve_nested_schema(field.schema), null]}
    return {}
