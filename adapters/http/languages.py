"""Makes each response's sentences in the language that the request's Accept-Language asks for."""

from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.http import parse_accept_header

from ...engine.translation import current_language, language, supported

_LONGEST_HEADER = 500


def install_languages(app: Flask) -> None:
    """A request that asks for no supported language gets the one that is current now."""
    answer, usual = app.wsgi_app, current_language()

    def answer_in_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        header = environ.get("HTTP_ACCEPT_LANGUAGE")
        code = (header and _preferred(header[:_LONGEST_HEADER])) or usual
        if code == current_language():
            return answer(environ, start)
        with language(code):
            return answer(environ, start)

    app.wsgi_app = answer_in_language  # type: ignore[method-assign,assignment]


@lru_cache(256)
def _preferred(header: str) -> str | None:
    """Return the supported language with the highest weight, taking the first of equals."""
    offered = [(supported(code), weight) for code, weight in parse_accept_header(header)]
    usable = [(code, weight) for code, weight in offered if code and weight > 0]
    return max(usable, key=lambda pair: pair[1])[0] if usable else None
