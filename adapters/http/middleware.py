"""Checks the host name and rate limit of every request, and adds headers to every response."""

import re
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Iterable

from flask import Response, request

from ...engine.errors import InvalidInput, LudocoreError, NotAllowed
from ...engine.phrases import quoted
from ..limits import BURST_SECONDS

_MOST_CLIENTS = 20_000
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/\s?#*]+|\*")
_PORT = re.compile(r":\d*\Z")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID",
    "Access-Control-Max-Age": "600",
}


class TooManyRequests(LudocoreError):
    code = "too_many_requests"


class Middleware:
    def __init__(self, hosts: Iterable[str] | None, origins: Iterable[str], rate: int) -> None:
        self._hosts = None if hosts is None else {_host(name) for name in _each(hosts)}
        self._origins = {_origin(origin) for origin in _each(origins)}
        self._rate = rate
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()
        """For each recent client, the time at which its allowance of requests is full again."""
        self._lock = threading.Lock()

    def before_request(self) -> None:
        environ = request.environ
        # This stops DNS rebinding: another site can point its domain name at 127.0.0.1, but its
        # pages cannot change the Host header.
        host = environ.get("HTTP_HOST", "")
        if self._hosts is not None and _host(host) not in self._hosts:
            message = (
                f"This server does not accept the host name {quoted(host)}. Use a name that it "
                "accepts, or add this name with --allow-host or the hosts argument of create_app."
            )
            raise NotAllowed(message, code="foreign_host")
        match_id = (request.view_args or {}).get("id")
        self.charge((match_id, environ.get("HTTP_AUTHORIZATION")) if match_id else "lobby")

    def charge(self, account: Hashable) -> None:
        """Count a request against this address's `account`, or raise `TooManyRequests`."""
        if not self._rate:
            return
        client = hash((request.remote_addr, account))
        with self._lock:
            now = time.monotonic()
            full_at = max(self._full_at.pop(client, now), now)
            allowed = full_at - now < BURST_SECONDS
            self._full_at[client] = full_at + allowed / self._rate
            if len(self._full_at) > _MOST_CLIENTS:
                self._full_at.popitem(last=False)
        if not allowed:
            raise TooManyRequests(
                f"You have exceeded the rate limit. Send at most {self._rate} requests a second."
            )

    def after_request(self, response: Response) -> Response:
        headers = response.headers
        headers.add("X-Content-Type-Options", "nosniff")
        if self._origins:
            headers.add("Vary", "Origin")
            origin = request.origin
            if origin and (origin in self._origins or "*" in self._origins):
                headers["Access-Control-Allow-Origin"] = origin
                headers["Access-Control-Expose-Headers"] = "Location, Retry-After"
                if request.method == "OPTIONS":
                    headers.update(_PREFLIGHT)
        return response


def _origin(written: str) -> str:
    origin = written.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise InvalidInput(f"Write an origin as https://example.org, not {quoted(written)}.")
    return origin


def _host(name: str) -> str:
    return _PORT.sub("", name.lower())


def _each(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names
