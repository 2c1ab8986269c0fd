"""Asks the embedding site who is logged in, unless another site may have forged the request."""

from collections.abc import Callable
from typing import TypeAlias

from flask import Request, current_app, request

from ...api.match import Match
from ...engine.errors import NotAllowed

Identify: TypeAlias = Callable[[Request, Match | None], str | None]

IDENTIFY = "ludocore.identify"
"""The key of the site's function in the application's `extensions`."""


def has_logins() -> bool:
    return current_app.extensions[IDENTIFY] is not None


def login(match: Match | None) -> str | None:
    """Return the name of the user whom the site has logged in, if this request may use a login."""
    if not may_use_login():
        return None
    name = current_app.extensions[IDENTIFY](request, match)
    if not isinstance(name, str | None):
        raise TypeError(f"identify must return a name or None, not a {type(name).__name__}.")
    return name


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
