"""What metrics and webhooks cost a request, and how promptly a server enforces a deadline."""

import time
from datetime import datetime

import ludocore
from tests.benchmarks.measuring import NAMES, Figure, medians, random_game
from tests.servers import Server, eventually
from tests.webhook_receiver import Receiver

ROUNDS = 9


def metrics(folder):
    with ludocore.open() as library:
        counted, bare = ludocore.create_app(library), ludocore.create_app(library)
        for hooks in (bare.before_request_funcs[None], bare.after_request_funcs[None]):
            hooks[:] = [hook for hook in hooks if not hook.__module__.endswith(".metrics")]

        def ask(app):
            client = app.test_client()
            return lambda: [client.get("/healthz") for _ in range(500)]

        ours, floor = medians(ROUNDS, ask(counted), ask(bare))
    detail = f"{(ours - floor) / 500 * 1e6:.0f} µs more"
    yield Figure(
        "The cheapest request, counted over not counted", ours / floor, detail, at_most=1.2
    )


def webhook(folder):
    moves = [str(move) for move in random_game("tikal", 2, seed=1, plies=100)]

    def play(server):
        table = server.new(seed=1)
        for move in moves:
            table.play("host", move)

    with (
        Receiver(lambda *_: 503) as receiver,
        Server(folder / "hooked.db", "--rate=0", *receiver.flags) as hooked,
        Server(folder / "plain.db", "--rate=0") as plain,
    ):
        ours, floor = medians(ROUNDS, lambda: play(hooked), lambda: play(plain))
    detail = f"{ours * 10:.2f} against {floor * 10:.2f} ms"
    yield Figure("A move with a failing receiver over none", ours / floor, detail, at_most=1.2)


def deadlines(folder):
    with Server(folder / "games.db", "--workers=2"), ludocore.open(folder / "games.db") as library:
        matches = []
        for _ in range(100):
            matches.append(library.new("tikal", NAMES[:2], clock="3s"))
            time.sleep(0.01)
        eventually(lambda: sum(e["type"] == "timed_out" for e in library.follow()) == len(matches))
        times = [[datetime.fromisoformat(e["time"]) for e in match.log()] for match in matches]
    late = max((last - first).total_seconds() - 3 for first, last in times)
    yield Figure("Seconds from a deadline to its timeout", late, "the worst of 100", at_most=1)


BENCHMARKS = (metrics, webhook, deadlines)
