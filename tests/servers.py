"""A real `ludocore serve`, and a client for it or for an application in this process."""

import http.client
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

PATIENCE = 60


def eventually(condition):
    """The first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return value


class Reply(NamedTuple):
    status: int
    headers: Any
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def refusal(self):
        return self.status, self.json["code"]


class Client:
    """A path that starts with a slash is the server's own; any other is under the API."""

    def get(self, path, token=None, **headers):
        return self.ask("GET", path, token, None, headers)

    def post(self, path, token=None, key=None, **body):
        headers = {"Content-Type": "application/json"}
        if key is not None:
            headers["Idempotency-Key"] = key
        return self.ask("POST", path, token, json.dumps(body).encode(), headers)

    def delete(self, path, token=None, **headers):
        return self.ask("DELETE", path, token, None, headers)

    def ask(self, method, path, token, body, headers):
        headers = headers | ({"Authorization": f"Bearer {token}"} if token else {})
        return self.send(method, path if path[0] == "/" else f"/api/v1/{path}", body, headers)

    def new(self, game="tikal", players=("ana", "bo"), **more):
        reply = self.post("matches", game=game, players=players, **more)
        assert reply.status == 201, reply.data
        return Table(self, reply.json)


class Table:
    """One match. `who` is a player, "host", or None for a spectator."""

    def __init__(self, client, created):
        self.client, self.created, self.id = client, created, created["id"]
        self.tokens = created["tokens"] | {"host": created["host_token"], None: None}

    def via(self, client):
        return Table(client, self.created)

    def get(self, path="", who=None, **headers):
        return self.client.get(f"matches/{self.id}{path}", self.tokens[who], **headers)

    def post(self, path, who, key=None, **body):
        return self.client.post(f"matches/{self.id}{path}", self.tokens[who], key, **body)

    def delete(self, who):
        return self.client.delete(f"matches/{self.id}", self.tokens[who])

    def play(self, who, *moves):
        for move in moves:
            reply = self.post("/moves", who, move=move)
            assert reply.status == 200, reply.data
        return reply.json

    def now(self, key):
        return self.get().json[key]


class Local(Client):
    def __init__(self, app):
        self.app = app

    def send(self, method, path, body, headers):
        client = self.app.test_client(use_cookies=False)
        with client.open(path, method=method, data=body, headers=headers) as reply:
            # Of a stream, what is there at once.
            endless = reply.mimetype == "text/event-stream"
            data = next(reply.iter_encoded(), b"") if endless else reply.data
            return Reply(reply.status_code, reply.headers, data)


class Browser(Client):
    """Adds a user's cookie, and any other headers, to the requests of another client."""

    def __init__(self, client, user, **headers):
        self.client, self._headers = client, {"Cookie": f"user={user}"} | headers

    def send(self, method, path, body, headers):
        return self.client.send(method, path, body, headers | self._headers)


def by_cookie(request, match):
    """An `identify` that trusts the cookie of a `Browser`."""
    return request.cookies.get("user")


def serve_after(*statements):
    """A `program` for a `Server` that first runs some Python, such as to set a limit."""
    imports = "import resource, signal; from ludocore.adapters import limits"
    start = "from ludocore.cli.main import main; main()"
    return sys.executable, "-c", "\n".join((imports, *statements, start))


def allow_files(count):
    """Let this process open so many files, for its clients."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


class Server(Client):
    """It has a process group of its own, with its workers and their bots."""

    def __init__(self, database, *flags, program=(sys.executable, "-m", "ludocore.cli")):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the server
        command = [*program, "--db", str(database), "serve", "--port=0", "--json", *flags]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, start_new_session=True
        )
        announcement = b"".join(self.process.stdout.readline() for _ in range(3))
        assert announcement, self.log
        self.url = json.loads(announcement)["url"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.process.stdout.close()
        self._log.close()

    @property
    def log(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)

    def open_socket(self, data=b"", receive_buffer=None):
        """A bare connection on which `data` has been sent."""
        place, link = urlsplit(self.url), socket.socket()
        if receive_buffer:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        link.settimeout(PATIENCE)
        link.connect((place.hostname, place.port))
        link.sendall(data)
        return link

    def send(self, method, path, body, headers):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())


class Listener:
    """An open stream of a table on a `Server`."""

    def __init__(self, table, who=None, after=None):
        headers = {"Authorization": f"Bearer {table.tokens[who]}"} if who else {}
        if after is not None:
            headers["Last-Event-ID"] = str(after)
        self._connection = table.client.connect()
        self._connection.request("GET", f"/api/v1/matches/{table.id}/stream", headers=headers)
        self.reply = self._connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reply.close()
        self._connection.close()

    def __iter__(self):
        """Each event's fields, but no heartbeat."""
        event, deadline = {}, time.monotonic() + PATIENCE
        while line := self.reply.readline().decode():
            assert time.monotonic() < deadline, "Only heartbeats came."
            name, _, value = line.rstrip("\n").partition(": ")
            if name:
                event[name] = json.loads(value) if name in ("id", "data") else value
            elif event:
                yield event
                event = {}

    def next(self):
        return next(iter(self))
