"""Asks the embedding site who is logged in, unless another site may have forged the request."""

import inspect
import logging
from collections.abc import Callable
from typing import TypeAlias

from flask import Request, current_app, request
from werkzeug.exceptions import HTTPException

from ...api.match import Match
from ...engine.errors import InvalidInput, LudocoreError, NotAllowed
from ...engine.phrases import quoted

Identify: TypeAlias = Callable[[Request, Match | None], str | None]

IDENTIFY = "ludocore.identify"
"""The key of the site's function in the application's `extensions`."""
_WARNED = "ludocore.identify_needs_match"

log = logging.getLogger("ludocore")


class IdentifyFailed(Exception):
    """The site's `identify` raised an exception, or returned something other than a name."""


def check_identify(identify: Identify | None) -> None:
    """Raise `InvalidInput` unless `identify` is None, or can be called with two arguments."""
    if identify is None:
        return
    if not callable(identify):
        raise InvalidInput(f"identify must be a function, not {quoted(identify)}.")
    try:
        # A decorator may supply some arguments of the function that it wraps.
        signature = inspect.signature(identify, follow_wrapped=False)
    except (TypeError, ValueError):
        return  # Some built-in functions have no signature.
    try:
        signature.bind(None, None)
    except TypeError:
        raise InvalidInput(
            "identify must be a function that takes two arguments, the request and the match. "
            f"Its parameters are ({', '.join(signature.parameters)})."
        ) from None


def has_logins() -> bool:
    return current_app.extensions[IDENTIFY] is not None


def login(match: Match | None) -> str | None:
    """Return the name of the user whom the site has logged in, if this request may use a login."""
    if not may_use_login():
        return None
    try:
        name = current_app.extensions[IDENTIFY](request, match)
    except (HTTPException, LudocoreError):
        raise
    except Exception as error:
        if match is None and isinstance(error, AttributeError) and error.name and error.obj is None:
            _warn_of_missing_match(error)
            return None
        raise IdentifyFailed("The function identify raised the exception above.") from error
    if not isinstance(name, str | None):
        raise IdentifyFailed(
            f"identify must return a name or None, not a value of type {type(name).__name__}."
        )
    return name


def _warn_of_missing_match(error: AttributeError) -> None:
    """Warn only once, because each player in a room sends a request every second."""
    if not current_app.extensions.get(_WARNED):
        current_app.extensions[_WARNED] = True
        log.warning(
            "On the routes of a room, identify gets None in place of a match. It failed there, so "
            "the request counts as not logged in. To let your users join rooms, make identify "
            "return the user's name when the match is None.",
            exc_info=error,
        )


def may_use_login() -> bool:
    """Return whether the site has logins, and the request comes from one of the site's own pages.

    A browser also adds its cookies to the requests that other sites cause. Such a request reads as
    a spectator. If it would change something, it raises `NotAllowed`.
    """
    if not has_logins():
        return False
    if request.method in ("GET", "HEAD"):
        return _is_same_origin()
    # A form can never have JSON's content type, which protects a browser that names no origin.
    if _is_same_origin() and (request.is_json or not request.content_type):
        return True
    if "Cookie" in request.headers:
        raise NotAllowed(
            "A login works only for JSON requests from this site's own pages. From anywhere else, "
            "send a token.",
            code="cross_site",
        )
    return False


def _is_same_origin() -> bool:
    if (site := request.headers.get("Sec-Fetch-Site")) is not None:
        return site in ("same-origin", "none")  # "none" means that the user typed the address.
    # Browsers leave that header out over plain HTTP, but they still name the origin of a POST.
    origin = request.origin
    return origin is None or origin.partition("://")[2].lower() == request.host.lower()
