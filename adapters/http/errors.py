"""Converts every error to a response that contains an RFC 9457 problem object."""

import logging
import re
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from ...engine import errors
from ...engine.errors import LudocoreError, StorageError
from ...engine.phrases import printable
from ...hosting.access import BadToken
from ...hosting.analysis.work_queue import Busy
from ...hosting.stream_hub import TooManyStreams
from ...matches.notes.decoding import DamagedNote
from ...matches.stores.store import DamagedStore
from ..problems import problem
from .logins import IdentifyFailed
from .metrics import method_and_route
from .middleware import Middleware, TooManyRequests
from .parsing import service
from .responses import PROBLEM, json_response
from .sse import is_event_source, try_again

_BY_CODE = {"too_large": 413, "not_json": 415, "damaged": 409}
_BY_KIND = (
    (BadToken, 401),
    (errors.NotAllowed, 403),
    (errors.NotFound, 404),
    (errors.Conflict, 409),
    (errors.IllegalMove | errors.OutcomeNeeded | errors.InvalidInput, 422),
    (TooManyRequests, 429),
    (StorageError | TooManyStreams | Busy, 503),
)
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}

log = logging.getLogger("ludocore")


def install_error_handlers(app: Flask, middleware: Middleware) -> None:
    @app.errorhandler(LudocoreError)
    def refused(error: LudocoreError) -> Response:
        kinds = (status for kind, status in _BY_KIND if isinstance(error, kind))
        status = _BY_CODE.get(error.code) or next(kinds, 500)
        if status == 500:
            return failed(error)
        if status in (401, 404):
            # Rate limits are kept per token and match, so guesses need one shared limit.
            try:
                middleware.charge("guesses")
            except TooManyRequests as excess:
                return refused(excess)
        details = problem(error)
        if isinstance(error, StorageError) and not isinstance(error, DamagedNote):
            # The original message may name a file or a host, or quote a hidden event.
            match_id = (request.view_args or {}).get("id")
            if status == 409 and match_id and not isinstance(error, DamagedStore):
                log.warning("Match %s: %s", printable(match_id), error)
                cause = "This match is damaged"
            else:
                log.warning("%s", error)
                state = (
                    "is damaged" if status == 409 else "is unavailable at the moment, so try again"
                )
                cause = f"The store {state}"
            details["detail"] = f"{cause}. The server's log has the reason."
        # A server with too many streams still sends 503, because retries would add to its load.
        if status in (429, 503) and not isinstance(error, TooManyStreams) and is_event_source():
            return try_again(error.code)
        return _problem(status, details)

    @app.errorhandler(HTTPException)
    def unrouted(error: HTTPException) -> Response:
        code = error.name.lower().replace(" ", "_")
        refusal = LudocoreError(error.description or error.name, code=code)
        response = _problem(error.code or 400, problem(refusal))
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        return response

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        culprit = "ludocore or in the game"
        if isinstance(error, IdentifyFailed):
            culprit = "the site's function identify"
            log.error("%s failed in %s.", _request_for_log(), culprit, exc_info=error)
        else:
            log.error("%s failed.", _request_for_log(), exc_info=error)
        code = error.code if isinstance(error, LudocoreError) else "internal_error"
        fault = LudocoreError(
            f"The request failed because of a bug in {culprit}. The server's log has the details.",
            code=code,
        )
        return _problem(500, problem(fault))


def _request_for_log() -> str:
    """Name the route and a well-formed id, but not the path, in which a client may put a token."""
    method, route = method_and_route(request)
    match_id = (request.view_args or {}).get("id", "")
    if re.fullmatch(r"[0-9a-f]{16}", match_id) and not service().is_key(match_id):
        route = route.replace("<id>", match_id)
    return f"{method} {route}"


def _problem(status: int, details: dict[str, Any]) -> Response:
    response = json_response({"status": status} | details, status, PROBLEM)
    response.headers.update(_HEADERS.get(status, {}))
    return response
