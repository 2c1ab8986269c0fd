"""Reads the token, the match and the validated arguments of a request."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, NoReturn

import flask_smorest
import msgspec
from flask import Request, current_app, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser, is_json_request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from ...engine.errors import InvalidInput
from ...engine.phrases import printable, quoted
from ...hosting.access import BadToken, is_match_token
from ...hosting.request import MatchRequest, identified_request
from ...hosting.service import Service
from ...loading.parsing import DEEPEST_NESTING
from ..limits import LARGEST_BODY, LARGEST_CREATION
from .logins import has_logins, login, may_use_login

SERVICE = "ludocore"

_MOST_FAULTS_LISTED = 3


def service() -> Service:
    found: Service = current_app.extensions[SERVICE]
    return found


def token() -> str | None:
    if (header := request.environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    words = str(header).split()
    if len(words) == 2 and words[0].lower() == "bearer":
        return words[1]
    if has_logins():
        return None  # The site may log its users in with another scheme, such as Basic.
    raise BadToken('The Authorization header must have the form "Bearer TOKEN".')


def match_request(match_id: str) -> MatchRequest:
    """Return the request as the hosting layer sees it. A match's token overrides any login."""
    sent = token()
    if is_match_token(sent) or not may_use_login():
        return MatchRequest(service(), match_id, sent)
    return identified_request(service(), match_id, sent, login)


def idempotency_key() -> str | None:
    return request.headers.get("Idempotency-Key")


class _Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        has_edition = "edition" in schema.fields
        data = _body(req, LARGEST_CREATION if has_edition else LARGEST_BODY)
        if not data:
            return {}
        # A form on another site can post here without a CORS preflight, but not as JSON.
        if not is_json_request(req):
            raise InvalidInput(
                "The body must be JSON, sent with the header Content-Type: application/json.",
                code="not_json",
            )
        body = _decoded(data)
        if len(data) > LARGEST_BODY and (
            not isinstance(body.get("edition"), str)
            or len(msgspec.json.encode(body | {"edition": ""})) > LARGEST_BODY
        ):
            raise _too_large()
        return body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """Refuse a misspelt parameter. Others that are unknown are ignored, as clients expect."""
        for sent in (name for name in req.args if name not in schema.fields):
            for known in schema.fields:
                if known not in req.args and _is_near_miss(sent, known):
                    raise InvalidInput(
                        f'No query parameter {quoted(sent)}. Did you mean "{known}"?'
                    )
        return super().load_querystring(req, schema)

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        faults = [fault for found in error.messages.values() for fault in _faults(found, "")]
        raise InvalidInput(" ".join(faults[:_MOST_FAULTS_LISTED]))


class Routes(flask_smorest.Blueprint):
    ARGUMENTS_PARSER = _Parser()

    def arguments(self, schema: type[Schema], **settings: Any) -> Any:
        # If webargs got the class, it would instantiate the schema for every request, which takes
        # a tenth of the time of a move.
        return super().arguments(schema(), **settings)


def _is_near_miss(sent: str, known: str) -> bool:
    """Return whether two names differ only in case and separators, or by a slip of the finger.

    This is stricter than our other suggestions, because it refuses a request that would otherwise
    work. A client's own `name` or `ver` must not count as `game` or `over`.
    """
    sent, known = (name.lower().replace("_", "").replace("-", "") for name in (sent, known))
    if sent[:1] != known[:1] or abs(len(sent) - len(known)) > 1:
        return False
    return sorted(sent) == sorted(known) or SequenceMatcher(None, sent, known).ratio() >= 0.8


def _body(req: Request, limit: int) -> bytes:
    # Werkzeug silently truncates a chunked body at the limit, so read one more byte to notice.
    req.max_content_length = limit + 1
    try:
        data = req.get_data()
    except RequestEntityTooLarge:
        raise _too_large() from None
    except Exception:  # Each WSGI server raises its own exceptions for malformed chunks.
        raise BadRequest("The body cannot be read.") from None
    if len(data) > limit:
        raise _too_large()
    # An undo whose body was cut off must not be mistaken for an undo without a body.
    if len(data) < (req.content_length or 0):
        raise BadRequest("The body is shorter than its Content-Length.")
    return data


def _decoded(data: bytes) -> dict[str, Any]:
    too_deep = f"The body is nested more than {DEEPEST_NESTING} levels deep."
    try:
        body = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=dict)
    except RecursionError:
        raise InvalidInput(too_deep) from None
    except (msgspec.MsgspecError, ValueError) as error:
        raise InvalidInput(f"The body must be a JSON object in UTF-8 ({error}).") from None
    level: list[Any] = [body]
    for _ in range(DEEPEST_NESTING):
        parts = (part for it in level for part in (it.values() if isinstance(it, dict) else it))
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return body
    raise InvalidInput(too_deep)


def _faults(found: Any, path: str) -> Iterator[str]:
    if isinstance(found, Mapping):
        for name, inner in found.items():
            yield from _faults(inner, f"{path}.{printable(str(name)[:40])}")
    else:
        yield f"{path[1:]}: {found[0][:1].lower()}{found[0][1:]}"


def _too_large() -> InvalidInput:
    message = (
        f"The body is too large. The limit is {LARGEST_BODY // 1024} KB, plus 1 MB for the edition "
        "of a new match."
    )
    return InvalidInput(message, code="too_large")
