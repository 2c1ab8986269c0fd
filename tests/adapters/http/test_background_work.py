"""Clocks and webhooks in a running server with several workers, which may be killed."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import ludocore
from tests.adapters.http.test_monitoring import metric
from tests.servers import PATIENCE, Server, eventually
from tests.webhook_receiver import SECRET, Receiver, brief

pytestmark = pytest.mark.slow

TWO = ["ana", "bo"]


def kinds_by_match(library):
    """Reads the log without a command, which would store a due timeout by itself."""
    kinds = {}
    for entry in library.follow():
        kinds.setdefault(entry["match"], []).append(entry["type"])
    return kinds


def all_timed_out(library):
    return all(kinds[-1] == "timed_out" for kinds in kinds_by_match(library).values())


def test_a_move_that_races_a_timeout_is_either_stored_in_time_or_refused(database):
    with Server(database, "--workers=3") as server, ludocore.open(database) as library:

        def race(delay):
            table = server.new(clock="1s", outcomes=["A3"])
            time.sleep(delay)
            return table.id, table.post("/moves", "ana", move="place a3 0").status

        with ThreadPoolExecutor(12) as threads:
            statuses = dict(threads.map(race, [0, *(0.9 + n / 70 for n in range(10)), 1.1]))
        eventually(lambda: all_timed_out(library))
        for match_id, kinds in kinds_by_match(library).items():
            assert statuses[match_id] in (200, 409, 422)
            assert kinds == ["started", *["moved"] * (statuses[match_id] == 200), "timed_out"]
            assert library.get(match_id).audit().ok
        eventually(lambda: metric(server, "ludocore_timeouts_total") == 12)
        assert server.log == ""


def test_a_server_that_is_killed_among_timeouts_stores_each_once(database):
    with ludocore.open(database) as library:
        with Server(database, "--workers=2") as server:
            server.get("/healthz")
            for number in range(20):
                library.new("tikal", TWO, clock=f"{1 + number % 2}s")
            eventually(lambda: any("timed_out" in k for k in kinds_by_match(library).values()))
        library.new("tikal", TWO, clock="1s")
        with Server(database, "--workers=2"):
            eventually(lambda: all_timed_out(library))
        assert list(kinds_by_match(library).values()) == [["started", "timed_out"]] * 21


def test_messages_arrive_once_across_workers_and_again_after_a_kill(database):
    with Receiver() as receiver, ludocore.open(database) as library:
        library.new("tikal", TWO)
        with Server(database, "--workers=3", *receiver.flags) as server:
            table = server.new(outcomes=["A3"])
            table.play("ana", "place a3 0", "end")
            assert table.post("/undo", "ana").status == 202
            table.post("/abandon", "host")
            assert receiver.story(table.id) == ["ana@1", "bo@3", "ana asks@3", "over"]
            eventually(lambda: metric(server, "ludocore_webhook_backlog") == 0)
            assert metric(server, "ludocore_webhook_deliveries_total", result="delivered") == 4
            receiver.respond = lambda *_: receiver.closed.wait(PATIENCE) and None
            match = library.new("tikal", TWO, outcomes=["A3"])
            unanswered = eventually(lambda: receiver.attempts[4:])[0]
            assert metric(server, "ludocore_webhook_backlog") == 1
            assert server.log == ""
        match.abandon()
        receiver.respond = lambda *_: 200
        with Server(database, "--workers=2", *receiver.flags):
            assert receiver.story(match.id) == ["ana@1", "over"]
        assert (len(receiver.accepted), receiver.accepted[4]) == (6, unanswered)


def test_a_receiver_that_never_answers_holds_up_neither_play_nor_shutdown(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOCORE_WEBHOOK_SECRET", SECRET)
    released = []

    def wait_for_hang_up(message, request):
        request.rfile.read()
        released.append(message)

    with (
        Receiver(wait_for_hang_up) as receiver,
        Server(tmp_path / "games.db", f"--webhook={receiver.url}") as server,
    ):
        table = server.new(outcomes=["A3"])
        eventually(lambda: receiver.attempts)
        table.play("ana", "place a3 0", "end")
        assert released == []
        server.process.terminate()
        # A worker that had waited for the receiver would have logged a failure, or been killed.
        assert (server.process.wait(PATIENCE), server.log) == (0, "")
        assert [brief(message) for message in receiver.attempts] == ["ana@1"]
