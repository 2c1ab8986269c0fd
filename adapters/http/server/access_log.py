"""Writes one line for each request.

A client can put a token or the key anywhere, and no filter would recognise every encoding of it.
So a line contains none of the client's text: it has the route's pattern instead of the path, and
no query string or header. The only exception is a well-formed id.
"""

import logging
import re
import time
from contextlib import suppress
from logging.handlers import WatchedFileHandler

from flask import Flask, Response, request

from ....engine.errors import InvalidInput
from ....engine.phrases import printable
from ....loading.files import reason
from ....matches.clocks import now
from ....matches.queries.log import timestamp
from ..metrics import STARTED, method_and_route

_ID = re.compile(r"[0-9a-f]{16}")


class AccessLog:
    """Appends to a file, or to stderr if the path is `-`. Workers may share one across a fork.

    Raises:
        InvalidInput: The file cannot be opened.
    """

    def __init__(self, path: str, key: str | None) -> None:
        self._key = key and key.lower()
        try:
            self._handler = logging.StreamHandler() if path == "-" else WatchedFileHandler(path)
        except OSError as error:
            raise InvalidInput(
                f"Cannot write the access log {printable(path)}: {reason(error)}."
            ) from None

    def install(self, app: Flask) -> None:
        app.after_request(self._write)

    def _write(self, response: Response) -> Response:
        method, route = method_and_route(request)
        match_id = (request.view_args or {}).get("id", "")
        if _ID.fullmatch(match_id) and not self._overlaps_key(match_id):
            route = route.replace("<id>", match_id)
        milliseconds = 1000 * (time.perf_counter() - request.environ[STARTED])
        line = (
            f"{timestamp(now())} {request.remote_addr} {method} {route} {response.status_code} "
            f"{milliseconds:.1f}ms"
        )
        with suppress(OSError):  # A log that cannot be reopened must not fail the request.
            self._handler.handle(logging.makeLogRecord({"msg": line}))
        return response

    def _overlaps_key(self, text: str) -> bool:
        return bool(self._key and (self._key in text or text in self._key))
