"""Moves over HTTP beside a bare route under the same server, and listing a large library."""

import json
import selectors
import socket
import sqlite3
import sys
import threading
import time
from contextlib import ExitStack
from statistics import median, quantiles
from urllib.parse import urlsplit

import flask

import ludocore
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from tests.benchmarks.measuring import NAMES, Figure, medians, random_game
from tests.duel import Duel
from tests.postgres import Cluster
from tests.servers import Local, Server

CLIENTS = 32
ROUNDS = 3
GAMES = (("tikal", 3), ("totally-spies", 2))


def serve_bare():
    """`ludocore serve`, with a route that makes one durable commit in place of the API."""
    from ludocore.adapters import http
    from ludocore.cli.main import main

    def create_app(*_, **__):
        app, writing = flask.Flask("bare"), threading.Lock()
        database = sqlite3.connect(
            f"{sys.argv[2]}.bare", isolation_level=None, check_same_thread=False
        )
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS t (a)"
        )

        @app.post("/api/v1/matches/<id>/moves")
        def move(id):
            with writing:
                database.execute(
                    "INSERT INTO t VALUES (?)", (flask.request.json["move"].ljust(250),)
                )
            return {"ok": True}

        return app

    http.create_app = create_app
    main()


def _scripts(server, game, players, clients, count, keyed=False):
    """For each client, the requests that play the first moves of matches of its own."""
    line = random_game(game, players, seed=1, plies=100)
    position, movers = ludocore.start(game, NAMES[:players], seed=1), []
    for move in line:
        movers.append(position.to_move)
        position.play(move)
    scripts = [[] for _ in range(clients)]
    for script in scripts:
        while len(script) < count:
            table = server.new(game, NAMES[:players], seed=1)
            for version, (mover, move) in enumerate(zip(movers, line, strict=True), 1):
                body = json.dumps({"move": str(move), "expected_version": version})
                head = (
                    f"POST /api/v1/matches/{table.id}/moves HTTP/1.1\r\nHost: localhost\r\n"
                    f"Authorization: Bearer {table.tokens[mover]}\r\n"
                    f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
                ) + f"Idempotency-Key: {version}\r\n" * keyed
                script.append(f"{head}\r\n{body}".encode())
    return [script[:count] for script in scripts]


def _drive(server, scripts):
    """Requests a second, and each one's time. One thread with bare sockets takes little CPU."""
    times, place = [], urlsplit(server.url)
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())

        def send(link, rest):
            if request := next(rest, None):
                selector.register(
                    link, selectors.EVENT_READ, (rest, time.perf_counter(), bytearray())
                )
                link.sendall(request)

        start = time.perf_counter()
        for script in scripts:
            link = stack.enter_context(socket.create_connection((place.hostname, place.port)))
            send(link, iter(script))
        while selector.get_map():
            for key, _ in selector.select():
                rest, sent, received = key.data
                received += key.fileobj.recv(1 << 16)
                assert received.startswith(b"HTTP/1.1 200"), received
                if received.endswith(b"}\n"):
                    times.append(time.perf_counter() - sent)
                    selector.unregister(key.fileobj)
                    send(key.fileobj, rest)
        return len(times) / (time.perf_counter() - start), times


def moves(folder):
    program = (sys.executable, "-c", f"from {__name__} import serve_bare; serve_bare()")
    with Server(folder / "games.db") as ours, Server(folder / "b.db", program=program) as bare:
        for game, players in GAMES:
            for clients in (1, CLIENTS):
                rounds = []
                for _ in range(ROUNDS):
                    scripts = _scripts(ours, game, players, clients, 1600 // clients)
                    rounds.append([_drive(server, scripts)[0] for server in (ours, bare)])
                rate, floor = map(median, zip(*rounds, strict=True))
                name = f"HTTP moves over a bare route, {game}, {clients} at once"
                yield Figure(name, rate / floor, f"{rate:,.0f} against {floor:,.0f} a second", 0.5)


def _stores(folder):
    yield "SQLite", folder / "games.db"
    with Cluster(durable=True) as cluster:
        yield "PostgreSQL", cluster.url


def latency(folder):
    for store, database in _stores(folder):
        with Server(database) as server:
            for keyed in (False, True):
                rate, times = _drive(server, _scripts(server, "tikal", 3, CLIENTS, 100, keyed))
                name = f"Median ms a move, {CLIENTS} clients, {store}{', keys' * keyed}"
                slow = quantiles(times, n=100)[-1] * 1000
                detail = f"99th percentile {slow:.0f} ms; {rate:,.0f} a second"
                yield Figure(name, median(times) * 1000, detail)


def _fill(library, count):
    application = library._application
    game = application.game("duel")
    setup = make_setup(game, NAMES[:2], None, None)
    for done in range(0, count, 1000):
        matches = (MatchAggregate.start(game, setup) for _ in range(min(1000, count - done)))
        application.events.put([match.entries[0] for match in matches])


def listing(folder):
    for store, database in _stores(folder):
        with ludocore.open(database, games=[Duel]) as library:
            times = []
            for more in (100, 100_000 - 100):
                _fill(library, more)
                with ludocore.open(database, games=[Duel]) as served:
                    api = Local(ludocore.create_app(served, rate=0))
                    assert len(api.get("matches").json["matches"]) == 50
                    times += medians(200, lambda api=api: api.get("matches"))
        few, many = times
        detail = f"{many * 1000:.2f} against {few * 1000:.2f} ms"
        yield Figure(f"GET /matches, 100,000 over 100, {store}", many / few, detail, at_most=2)


BENCHMARKS = (moves, latency, listing)
