"""Moves over HTTP, spectators, stalled connections, and listing a large library."""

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
import psutil

import ludocore
from ludocore.hosting.streams import HEARTBEAT
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from tests.benchmarks.measuring import NAMES, Figure, medians, random_game, seconds
from tests.duel import Duel
from tests.postgres import Cluster
from tests.servers import Local, Server, allow_files
from tests.stalled_clients import STALLS, stalled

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
                detail = f"{rate:,.0f} against {floor:,.0f} a second"
                yield Figure(name, rate / floor, detail, 0.6 if clients == CLIENTS else 0.5)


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


def _cpu_seconds(server):
    """Of the worker and all its threads. The usual counters have steps of 10 ms."""
    (worker,) = psutil.Process(server.process.pid).children()
    if sys.platform != "linux":
        return sum(worker.cpu_times()[:2])
    return time.clock_gettime(~worker.pid << 3 | 2)  # as clock_getcpuclockid would return


def _tell(server, count, line):
    """The server's CPU seconds for a move that `count` spectators watch, and for an idle second."""
    table = server.new(seed=1)
    request = f"GET /api/v1/matches/{table.id}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n"

    def await_entry(links, version):
        for link in links:
            received = b""
            while b"id: %d\n" % version not in received:
                received += (data := link.recv(1 << 16))
                assert data, received

    with ExitStack() as stack:
        links = [stack.enter_context(server.open_socket(request.encode())) for _ in range(count)]
        await_entry(links, 1)
        costs = []
        for version, move in enumerate(line, 2):
            before = _cpu_seconds(server)
            table.play("host", str(move))
            await_entry(links, version)
            time.sleep(0.15)  # until the watcher has seen the move too
            costs.append(_cpu_seconds(server) - before)
        before = _cpu_seconds(server)
        time.sleep(HEARTBEAT)
        return median(costs), (_cpu_seconds(server) - before) / HEARTBEAT


def spectators(folder):
    allow_files(4000)
    line = random_game("tikal", 2, seed=1, plies=15)
    rounds = []
    for _ in range(ROUNDS):
        for count in (250, 2000):
            with Server(folder / "games.db", "--streams=2000", "--rate=0") as server:
                rounds.append(_tell(server, count, line))
    (few, _), (many, idle) = (map(median, zip(*rounds[at::2], strict=True)) for at in (0, 1))
    detail = f"{many * 1000:.1f} against {few * 1000:.1f} ms of the server's CPU"
    yield Figure("Telling 2,000 spectators of a move, over 250", many / few, detail, at_most=10)
    yield Figure("Percent of a core for 2,000 idle streams", idle * 100, "with their heartbeats")


def stalls(folder):
    """Two default servers take turns, and each request opens its own connection."""
    allow_files(4000)
    line = [str(move) for move in random_game("tikal", 2, seed=1, plies=100)]
    for kinds in [tuple(STALLS), *zip(STALLS)]:
        with Server(folder / "a.db") as crowded, Server(folder / "b.db") as quiet:
            tables = [server.new(seed=1) for server in (crowded, quiet)]
            with stalled(crowded, 1000, kinds):
                first = seconds(crowded.get, "/healthz")
                times = [[seconds(table.play, "host", move) for table in tables] for move in line]
        beside, alone = map(median, zip(*times, strict=True))
        detail = (
            f"{beside * 1000:.1f} against {alone * 1000:.1f} ms; "
            f"the request right behind the thousand took {first * 1000:.0f} ms"
        )
        name = f"A move, 1,000 stalled over none: {kinds[0] if len(kinds) == 1 else 'all kinds'}"
        yield Figure(name, beside / alone, detail, at_most=1.5)


BENCHMARKS = (moves, latency, listing, spectators, stalls)
