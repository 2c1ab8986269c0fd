"""A receiver of webhook messages on the loopback interface, which verifies every signature."""

import base64
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.servers import eventually

SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()


class Receiver:
    """`respond(message, request)` returns a status, or None if it has written the response."""

    def __init__(self, respond=lambda message, request: 204):
        self.respond, self.attempts, self.accepted = respond, [], []
        self.closed = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                message = Webhook(SECRET).verify(body, dict(self.headers))
                message |= {"id": self.headers["webhook-id"], "path": self.path}
                receiver.attempts.append(message)
                with suppress(OSError):
                    if status := receiver.respond(message, self):
                        if status < 300:
                            receiver.accepted.append(message)
                        self.send_response(status)
                        self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/hook?site=club"
        self.flags = (f"--webhook={self.url}", f"--webhook-secret={SECRET}")
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def story(self, match_id):
        """Wait for the end of a match, and return its accepted messages in a few words each."""

        def told():
            return [brief(m) for m in self.accepted if m["data"]["match"] == match_id]

        eventually(lambda: "over" in told())
        return told()


def brief(message):
    data = message["data"]
    if message["type"] == "match.your_turn":
        return f"{data['player']}@{data['version']}"
    if message["type"] == "match.undo_requested":
        return f"{data['request']['player']} asks@{data['version']}"
    assert message["type"] == "match.over"
    return "over"
