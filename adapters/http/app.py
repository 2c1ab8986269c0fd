"""Builds the Flask application."""

from collections.abc import Iterable

from flask import Flask

from ...api.library import Library
from ...engine.errors import InvalidInput
from ...engine.matching import whole_number
from ...engine.phrases import quoted
from ...hosting.analysis.requests import Analyses
from ...hosting.rooms.expiry import RoomExpiry
from ...hosting.service import Service
from ..limits import MOST_STREAMS, REQUESTS_A_SECOND
from .errors import install_error_handlers
from .languages import install_languages
from .logins import IDENTIFY, Identify, check_identify
from .metrics import install_metrics
from .middleware import Middleware
from .openapi import PREFIX, Api
from .parsing import SERVICE
from .routes import analysis, commands, lobby, pages, queries, rooms


def create_app(
    library: Library,
    *,
    key: str | None = None,
    hosts: Iterable[str] | None = None,
    origins: Iterable[str] = (),
    rate: int = REQUESTS_A_SECOND,
    streams: int = MOST_STREAMS,
    identify: Identify | None = None,
    spectators: bool = True,
    frame_ancestors: Iterable[str] = (),
) -> Flask:
    """Create a WSGI application that serves a library's matches over HTTP.

    The application serves the HTTP API under `/api/v1` and the browser table at `/`. It starts
    background threads for bots and event streams, which run until the library is closed. Threads
    do not survive a fork, so if your server forks its workers, call `ludocore.open` and
    `create_app` in each worker.

    Args:
        library: The library whose matches to serve.
        key: A secret that clients must send as `Authorization: Bearer KEY` to create or list
            matches, or to fork a match as a spectator. By default, no key is needed.
        hosts: The names to accept in the `Host` header. By default, any name is accepted.
        origins: The sites whose pages may call the API, such as `"https://example.org"`, or `"*"`
            for any site. By default, the application sends no CORS headers.
        rate: The number of requests per second that one client may send, up to 1,000,000. Pass 0
            to turn the limit off.
        streams: The number of event streams that may be open at once, up to 10,000. Each open
            stream occupies one of your server's threads.
        identify: A function `identify(request, match)` that lets your users play with your own
            logins instead of tokens. It gets Flask's request and the `Match`, or `None` on the
            routes of a room. It returns the user's name, or `None` if nobody is logged in. A user
            whose name is exactly that of a player has that seat, and anyone else is a spectator.
            It is not called if the request has a match's token, or comes from another site.
        spectators: Pass `False` to make every match private. Only its players and its host can
            then learn anything about a match, and matches are not listed.
        frame_ancestors: The sites whose pages may show the browser table in a frame, such as
            `"self"`, `"https://example.org"` or `"https://*.example.org"`. By default, none may.

    Returns:
        A Flask application, which you can run in any WSGI server or mount in another application.

    Raises:
        InvalidInput: The key is empty or contains a space or anything but printable ASCII, an
            origin or a frame ancestor is malformed, `rate` or `streams` is out of range, `identify`
            is not a function of two arguments, or `spectators` is not a `bool`.
        StorageError: The library's database cannot be read.

    Examples:
        >>> library = ludocore.open()
        >>> client = ludocore.create_app(library).test_client()
        >>> body = {"game": "tikal", "players": ["ana", "bo"]}
        >>> response = client.post("/api/v1/matches", json=body)
        >>> response.status_code, sorted(response.json["tokens"])
        (201, ['ana', 'bo'])
        >>> library.close()
    """
    check_identify(identify)
    if not isinstance(spectators, bool):
        raise InvalidInput(f"spectators must be True or False, not {quoted(spectators)}.")
    app = Flask(__name__, static_folder=None)
    app.extensions[IDENTIFY] = identify
    app.extensions[pages.TABLE_POLICY] = pages.table_policy(frame_ancestors)
    middleware = Middleware(hosts, origins, whole_number(rate, "The rate", 0, 1_000_000))
    install_languages(app)
    install_metrics(app)
    app.before_request(middleware.before_request)
    app.after_request(middleware.after_request)
    api = Api(app)
    for routes in (lobby.routes, queries.routes, commands.routes, analysis.routes, rooms.routes):
        api.register_blueprint(routes, url_prefix=PREFIX)
    app.register_blueprint(pages.routes)
    install_error_handlers(app, middleware)
    most_streams = whole_number(streams, "The number of streams", 0, 10_000)
    app.extensions[SERVICE] = service = Service(library, key, most_streams, spectators)
    service.application.background.callback(RoomExpiry(service.application.store).close)
    app.extensions[analysis.ANALYSES] = analyses = Analyses()
    service.application.background.callback(analyses.close)
    return app
