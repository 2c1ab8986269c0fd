"""Signs a message as the Standard Webhooks specification says, and posts it to the receiver.

This uses `http.client`, which follows no redirect and no proxy setting, so a message can go only
to the configured URL.
"""

import base64
import hmac
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import SplitResult, urlsplit

from ludocore.engine.errors import InvalidInput

TIMEOUT = 15.0
"""The seconds that a receiver has to send its status and headers."""

_SHORTEST_SECRET = 24


class DeliveryFailed(Exception):
    """The message never quotes the URL or the response, since either may contain a secret."""


class Endpoint:
    """Raises `InvalidInput` if the URL or the secret cannot be used."""

    def __init__(self, url: str, secret: str) -> None:
        self._url, self._key = _parsed_url(url), _decoded_secret(secret)
        self._tls = ssl.create_default_context() if self._url.scheme == "https" else None

    def post(self, message_id: str, body: bytes) -> None:
        """Send a message, and raise `DeliveryFailed` unless the status of the response is 2xx."""
        try:
            status = self._exchange(body, self._headers(message_id, body))
        except OSError as error:
            raise DeliveryFailed(error.strerror or "no response came in time") from None
        except HTTPException:
            raise DeliveryFailed("the response was incomplete or malformed") from None
        if not 200 <= status < 300:
            raise DeliveryFailed(f"the receiver responded with status {status}")

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        sent = str(int(time.time()))
        signature = hmac.digest(self._key, f"{message_id}.{sent}.".encode() + body, "sha256")
        return {
            "Content-Type": "application/json",
            "User-Agent": "ludocore",
            "webhook-id": message_id,
            "webhook-timestamp": sent,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }

    def _exchange(self, body: bytes, headers: dict[str, str]) -> int:
        """Return the status of the response. Its body is never read, since it may be endless."""
        url = self._url
        connection = (
            HTTPSConnection(url.netloc, timeout=TIMEOUT, context=self._tls)
            if self._tls
            else HTTPConnection(url.netloc, timeout=TIMEOUT)
        )
        with closing(connection):
            connection.connect()
            # The socket's timeout applies to each read, so it does not stop a trickle of headers.
            alarm = threading.Timer(TIMEOUT, _interrupt, [connection.sock])
            alarm.daemon = True
            alarm.start()
            try:
                target = (url.path or "/") + (f"?{url.query}" if url.query else "")
                connection.request("POST", target, body, headers)
                with connection.getresponse() as response:
                    return response.status
            finally:
                alarm.cancel()


def _interrupt(link: socket.socket) -> None:
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)


def _parsed_url(url: str) -> SplitResult:
    with suppress(ValueError):  # A malformed port or host name raises this.
        parts = urlsplit(url)
        if parts.username is not None:
            raise InvalidInput(
                "The webhook's URL cannot contain a user name or a password. The receiver can "
                "check the signature of each message instead."
            )
        plain = url.isascii() and url.isprintable() and " " not in url
        has_address = (parts.hostname or "").encode("idna") and parts.port != 0
        if plain and has_address and parts.scheme in ("http", "https"):
            return parts
    raise InvalidInput(
        "Write the webhook's URL as https://example.org/path or http://example.org/path, in ASCII "
        "and without spaces."
    )


def _decoded_secret(secret: str) -> bytes:
    encoded = secret.strip().removeprefix("whsec_").rstrip("=")
    with suppress(ValueError):
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        if len(key) >= _SHORTEST_SECRET:
            return key
    raise InvalidInput(
        f"The webhook's secret must be whsec_ followed by at least {_SHORTEST_SECRET} random bytes "
        "in Base64. To make one, run: echo whsec_$(openssl rand -base64 32)"
    )
