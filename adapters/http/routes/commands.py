"""The routes that change a match."""

from collections.abc import Callable
from typing import Any

from flask import Response

from ....hosting.commands import HostedCommands, delete, handle
from .. import request_schemas, response_schemas
from ..openapi import IDEMPOTENCY_KEY, MATCH_ID
from ..parsing import Routes, idempotency_key, match_request
from ..responses import json_response, uncached
from .lobby import created

routes = Routes("commands", __name__, description="These routes change a match.")

_WAITING = {
    "schema": response_schemas.Match,
    "description": "The request is waiting for the consent of the players in `pending_undo`.",
    "success": True,
}


def _command(path: str) -> Any:
    parameters = [MATCH_ID, IDEMPOTENCY_KEY]
    return routes.route(f"/matches/<id>/{path}", methods=["POST"], parameters=parameters)


def _handle(match_id: str, command: Callable[..., Any], body: dict[str, Any]) -> dict[str, Any]:
    return handle(match_request(match_id), command, body, idempotency_key())


def _done_or_waiting(match: dict[str, Any]) -> Response:
    return json_response(match, 202 if match["pending_undo"] else 200)


@_command("moves")
@routes.arguments(request_schemas.NewMove)
@routes.response(200, response_schemas.MatchWithEvents, description="The move was made.")
def move(body: dict[str, Any], id: str) -> Response:
    """Make a move.

    The response contains the match as the moving player sees it, and the events that the move
    caused. The host moves for the player in `to_move`, unless the body names a `player`.
    """
    return json_response(_handle(id, HostedCommands.move, body))


@_command("undo")
@routes.arguments(request_schemas.Undo, required=False)
@routes.response(200, response_schemas.Match, description="The moves were taken back.")
@routes.alt_response(202, **_WAITING)
def undo(body: dict[str, Any], id: str) -> Response:
    """Undo moves, or ask the other players for consent to undo them.

    If the undo needs consent, the status is 202 and the request appears in the match's
    `pending_undo`. The other players then answer with `POST /matches/{id}/undo/answer`.
    """
    return _done_or_waiting(_handle(id, HostedCommands.undo, body))


@_command("undo/answer")
@routes.arguments(request_schemas.Consent)
@routes.response(
    200, response_schemas.Match, description="The request was carried out or declined."
)
@routes.alt_response(202, **_WAITING)
def consent(body: dict[str, Any], id: str) -> Response:
    """Agree to or decline the undo or redo that is waiting for consent.

    The server carries out the request as soon as every other player has agreed. A single refusal
    ends the request.
    """
    return _done_or_waiting(_handle(id, HostedCommands.answer, body))


@_command("redo")
@routes.arguments(request_schemas.Redo, required=False)
@routes.response(200, response_schemas.Match, description="The moves were restored.")
@routes.alt_response(202, **_WAITING)
def redo(body: dict[str, Any], id: str) -> Response:
    """Redo moves that were undone, or ask the other players for consent to redo them.

    A redo needs consent in the same cases as an undo. Moves can no longer be redone once a new
    move has been made.
    """
    return _done_or_waiting(_handle(id, HostedCommands.redo, body))


@_command("corrections")
@routes.arguments(request_schemas.Correction)
@routes.response(200, response_schemas.Match, description="The move has its new outcomes.")
@routes.alt_response(
    201,
    schema=response_schemas.MatchWithTokens,
    description="The body is a new match with the corrected set-up.",
    success=True,
)
def correct(body: dict[str, Any], id: str) -> Response:
    """Correct the outcomes of a move, or of the set-up, in a match with manual chance.

    Only the host may do this. The server undoes the move, plays it with the new outcomes, and
    plays the later moves again for as long as they are possible. A set-up cannot be undone, so for
    ply 0 the server starts a new match with the same settings, and leaves this match as it is.
    """
    match = _handle(id, HostedCommands.correct, body)
    return json_response(match) if body["ply"] else created(match)


@_command("forks")
@routes.arguments(request_schemas.NewFork, required=False)
@routes.response(201, response_schemas.MatchWithTokens, description="The fork was created.")
def fork(body: dict[str, Any], id: str) -> Response:
    """Create a new match that continues from a position of this match.

    The new match, called a fork, has its own tokens and its own host. The host may fork a match at
    any time. Anyone else must wait until the match, and every match that it was forked from, is
    over.
    """
    return created(_handle(id, HostedCommands.fork, body))


@_command("rematch")
@routes.arguments(request_schemas.NewRematch, required=False)
@routes.response(201, response_schemas.Match, description="The body is the rematch.")
def rematch(body: dict[str, Any], id: str) -> Response:
    """Start a match with the same settings and the seats rotated, once this match is over.

    A match has one rematch, so whoever asks later gets the same one. It has no tokens of its own:
    each player, and the host, goes on using the token of this match.
    """
    return created(_handle(id, HostedCommands.rematch, body))


@_command("resign")
@routes.arguments(request_schemas.Acting, required=False)
@routes.response(200, response_schemas.Match, description="The player has resigned.")
def resign(body: dict[str, Any], id: str) -> Response:
    """Concede the match, whoever is to move.

    If one side is left, it wins. Otherwise the others play on, and you can still watch. The host
    resigns on behalf of the named `player`.
    """
    return json_response(_handle(id, HostedCommands.resign, body))


@_command("adjudicate")
@routes.arguments(request_schemas.Adjudication)
@routes.response(200, response_schemas.Match, description="The match has ended.")
def adjudicate(body: dict[str, Any], id: str) -> Response:
    """End the match, and decide who has won.

    Only the host may adjudicate a match.
    """
    return json_response(_handle(id, HostedCommands.adjudicate, body))


@_command("bots")
@routes.arguments(request_schemas.BotSeat)
@routes.response(200, response_schemas.Match, description="The seat has changed hands.")
def seat_bot(body: dict[str, Any], id: str) -> Response:
    """Hand a player's seat to a bot, or back to the player.

    Only the host may do this. While a bot has the seat, its player can watch or resign.
    """
    return json_response(_handle(id, HostedCommands.seat_bot, body))


@_command("pause")
@routes.arguments(request_schemas.PauseWish, required=False)
@routes.response(200, response_schemas.Match, description="The bots know your wish.")
def pause(body: dict[str, Any], id: str) -> Response:
    """Ask the bots to wait whenever you get a new move out of turn, or let them go on.

    `GET /matches/{id}/moves` says when they are waiting. They go on when you move or send `resume`.
    In a match with other people or a clock, they also go on after at most 20 seconds.
    """
    return json_response(_handle(id, HostedCommands.pause, body))


@_command("abandon")
@routes.arguments(request_schemas.Expecting, required=False)
@routes.response(200, response_schemas.Match, description="The match was abandoned.")
def abandon(body: dict[str, Any], id: str) -> Response:
    """End the match without a winner.

    Only the host may abandon a match.
    """
    return json_response(_handle(id, HostedCommands.abandon, body))


@_command("tokens")
@routes.arguments(request_schemas.NewTokens, required=False)
@routes.response(200, response_schemas.MatchWithTokens, description="The tokens were replaced.")
def tokens(body: dict[str, Any], id: str) -> Response:
    """Replace tokens with new ones.

    A player replaces their own token. The host replaces the token of the named `player`, or else
    every token, including the host's own. The old tokens stop working immediately.
    """
    return json_response(_handle(id, HostedCommands.tokens, body))


@routes.route("/matches/<id>", methods=["DELETE"], parameters=[MATCH_ID])
@routes.response(204, description="The match was deleted.")
def delete_match(id: str) -> Response:
    """Erase the match, with its tokens and its metadata.

    Only the host may delete a match. Its streams end with a `deleted` event, and any later request
    for it gets 404. Its forks and its rematch remain.
    """
    delete(match_request(id))
    return uncached(None, 204, "application/json")
