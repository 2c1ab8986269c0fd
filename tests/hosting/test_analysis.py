"""Reviews and hints over HTTP."""

import threading
from contextlib import ExitStack

import pytest

import ludocore
from ludocore.hosting.analysis import requests, work_queue
from ludocore.hosting.analysis.work_queue import Limits
from ludocore.matches.clocks import now
from ludocore.matches.notes.analyses import AnalysisNote, Status
from tests.review.boxes import Boxes
from tests.servers import Local, Server, eventually


@pytest.fixture
def gate(monkeypatch):
    """A game whose analysis waits until `opened` is set, and records the threads that run it."""

    class Gated(Boxes):
        id = "gated"
        opened, threads, is_broken = threading.Event(), set(), False

        def evaluate(self, room, player):
            if (thread := threading.current_thread()).name == "ludocore-analysis":
                self.threads.add(thread)
                self.opened.wait()
            assert not self.is_broken, "a secret"
            return super().evaluate(room, player)

    monkeypatch.setattr(requests, "_BOT", "expert@60")  # Another process keeps the default.
    yield Gated
    Gated.opened.set()


@pytest.fixture
def worker(gate):
    with ExitStack() as libraries:

        def started(place=None, **settings):
            library = libraries.enter_context(ludocore.open(place, games=[Boxes, gate]))
            client = Local(ludocore.create_app(library, rate=0, **settings))
            client.library = library
            return client

        yield started


def finished(api, game="gated"):
    table = api.new(game, outcomes=["left"], undo="free")
    table.play("ana", "peek", "open right")
    table.post("/resign", "ana")
    return table


def answer(table, path, who=None):
    return eventually(lambda: (reply := table.get(path, who)).status != 202 and reply)


def notes(api, table, kind="review"):
    return api.library._application.store.notes_starting(f"{table.id}/{kind}/")


@pytest.mark.slow
def test_a_review_is_computed_in_another_process_and_equals_the_librarys(worker):
    table = finished(api := worker(), "boxes")
    first = table.get("/review")
    assert (first.status, first.headers["Retry-After"]) == (202, "1")
    assert first.json == {"done": 0, "total": None}
    review = answer(table, "/review").json
    for turn in review["turning_points"]:
        assert len(turn.pop("labels")) == len(turn["better"])
    assert review == api.library.get(table.id).review(jobs=1).as_dict()


def test_nobody_gets_a_review_until_the_match_is_open(worker):
    table = (api := worker()).new("boxes")
    for who in (None, "ana", "host"):
        assert table.get("/review", who).refusal == (403, "not_allowed")
    fork = api.library.get(table.id).fork()
    fork.resign("ana")
    assert api.get(f"matches/{fork.id}/review").refusal == (403, "not_allowed")


def test_a_private_match_keeps_even_a_finished_review_to_itself(worker, gate):
    gate.opened.set()
    table = finished(worker(spectators=False))
    assert answer(table, "/review", "bo").status == 200
    assert table.get("/review").refusal == table.get("/hint").refusal == (404, "not_found")


def test_several_workers_compute_a_review_once_and_report_its_progress(
    worker, gate, database, monkeypatch
):
    monkeypatch.setattr(work_queue, "HEARTBEAT", 0.05)
    table = finished(worker(database))
    tables = [table, table.via(worker(database))]
    assert {each.get("/review").status for each in tables * 3} == {202}
    for each in tables:
        eventually(lambda each=each: each.get("/review").json["total"] == 1)
    gate.opened.set()
    one, other = (answer(each, "/review").json for each in tables)
    assert (one, one["loss"]["ana"], len(gate.threads)) == (other, 10, 1)


def test_a_match_that_ends_differently_gets_a_new_review(worker, gate):
    gate.opened.set()
    table = finished(api := worker())
    assert len(answer(table, "/review").json["turns"]) == 1
    api.library.get(table.id).undo()
    assert table.get("/review").status == 403
    table.play("bo", "open left")
    table.post("/resign", "bo")
    assert len(answer(table, "/review").json["turns"]) == 2
    eventually(lambda: len(notes(api, table)) == 1)


@pytest.mark.slow
def test_a_full_queue_of_reviews_holds_up_no_hint_and_no_bot(worker, gate, monkeypatch):
    monkeypatch.setattr(requests, "REVIEWS", Limits(1, 1, 900))
    api = worker()
    tables = [finished(api) for _ in range(3)]
    assert [table.get("/review").status for table in tables * 2] == [202, 202, 503] * 2
    assert tables[2].get("/review").json["code"] == "busy"
    against_a_bot = api.new("boxes", bots={"bo": "random"})
    against_a_bot.play("ana", "open left")
    eventually(lambda: against_a_bot.now("to_move") == "ana")
    assert answer(against_a_bot, "/hint", "ana").json["hints"][0]["move"] == "peek"
    assert len(gate.threads) == 1
    gate.opened.set()
    eventually(lambda: tables[2].get("/review").status == 200)


def test_deleting_a_match_erases_its_review_and_stops_one_in_progress(
    worker, gate, place, monkeypatch
):
    monkeypatch.setattr(work_queue, "HEARTBEAT", 0.05)
    running, following = finished(api := worker(place)), finished(api)
    running.get("/review"), following.get("/review")
    eventually(lambda: gate.threads)
    running.delete("host")
    eventually(lambda: len(gate.threads) == 2)
    gate.opened.set()
    assert answer(following, "/review").status == 200
    assert api.library.get(following.id).audit().ok
    following.delete("host")
    for table in (running, following):
        assert (table.get("/review").status, notes(api, table)) == (404, [])


def test_work_is_taken_over_from_a_worker_that_stops(worker, gate, tmp_path):
    table = finished(first := worker(tmp_path / "games.db"))
    table.get("/review")
    eventually(lambda: gate.threads)
    first.library.close()
    gate.opened.set()
    assert answer(table.via(worker(tmp_path / "games.db")), "/review").status == 200


def test_a_claim_holds_until_it_lapses(worker, gate):
    gate.opened.set()
    table = finished(api := worker())
    application = api.library._application
    head = application.repository.get(table.id).head
    note = AnalysisNote(application.store, table.id, "review", head)
    note.write(Status("running", now() + 600_000, 3, 7))
    assert table.get("/review").json == {"done": 3, "total": 7}
    note.write(Status("running", now() - 1))
    assert answer(table, "/review").status == 200
    assert not note.write(Status("running", now() + 600_000))


def test_a_failure_is_not_tried_again_and_tells_the_client_nothing(worker, gate, caplog):
    gate.opened.set()
    gate.is_broken = True
    table = finished(worker())
    reply = answer(table, "/review")
    assert reply.refusal == table.get("/review").refusal == (500, "worker_failed")
    assert (b"a secret" in reply.data, "a secret" in caplog.text) == (False, True)
    assert len(gate.threads) == 1


def test_work_that_takes_too_long_is_given_up_and_reported_as_a_busy_server(worker, monkeypatch):
    monkeypatch.setattr(requests, "REVIEWS", Limits(1, 1, 0))
    assert answer(finished(worker()), "/review").refusal == (503, "busy")


def test_a_player_gets_hints_only_for_their_own_seat_and_only_against_bots(worker, gate):
    gate.opened.set()
    table = worker().new("gated", outcomes=["right"])
    for who in (None, "ana"):
        assert table.get("/hint", who).refusal == (403, "not_allowed")
    assert answer(table, "/hint", "host").json["hints"][0]["player"] == "ana"
    assert table.get("/hint", "ana").status == 403  # The host's answer is not handed on.
    table.post("/bots", "host", player="bo", bot="random")
    assert table.get("/hint?player=bo", "ana").status == 403
    assert table.get("/hint?player=bo", "host").refusal == (422, "out_of_turn")
    assert answer(table, "/hint", "ana").json["hints"][0]["move"] == "peek"
    table.play("ana", "peek")
    hints = answer(table, "/hint", "ana").json
    assert hints["hints"][0] == {
        "player": "ana",
        "move": "open right",
        "value": 9,
        "plan": ["open right"],
        "labels": ["open right"],
        "parts": ["right"],
    }
    assert hints["version"] == table.now("version")
    table.post("/bots", "host", player="bo", bot=None)
    assert table.get("/hint", "ana").status == 403


@pytest.mark.slow
def test_a_server_with_two_workers_reviews_a_match_and_gives_hints(database):
    with Server(database, "--workers=2") as server:
        table = server.new("tikal", outcomes=["A3"])
        assert answer(table, "/hint", "host").json["hints"][0]["move"].startswith("place")
        table.play("ana", "place a3 3", "end")
        table.post("/resign", "bo")
        review = answer(table, "/review").json
        assert review["turns"][0]["loss"] > 0
        assert all(table.get("/review").json == review for _ in range(6))
