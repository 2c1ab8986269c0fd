import subprocess
import sys
from contextlib import ExitStack
from itertools import islice
from threading import Thread

import pytest

import ludocore
from ludocore.hosting import streams
from ludocore.hosting.visit import Visit
from tests.servers import Listener, Server, eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("streams") / "games.db") as running:
        yield running


def test_it_resumes_with_no_gap_and_no_repeat_whoever_moves(database):
    with Server(database) as server, ludocore.open(database) as elsewhere:
        table = server.new(seed=1)
        match, bot = elsewhere.get(table.id), ludocore.bot("random", 1)

        def play():
            for ply in range(60):
                move = str(bot.choose(match))
                table.play("host", move) if ply % 3 else match.play(move)

        mover, seen = Thread(target=play), []
        mover.start()
        while len(seen) < 61:
            with Listener(table, "bo", after=seen[-1]["id"] if seen else None) as stream:
                seen += islice(stream, min(7, 61 - len(seen)))
        mover.join()
        assert seen == [{"id": entry["version"], "data": entry} for entry in match.log("bo")]
        with Listener(table, after=61) as stream:
            command = [sys.executable, "-m", "ludocore.cli", "--db", database, "undo", table.id]
            subprocess.run(command, check=True, capture_output=True)
            assert stream.next()["data"]["type"] == "undone"


def test_it_tells_of_a_request_for_consent_made_elsewhere(tmp_path):
    with Server(tmp_path / "games.db") as server, ludocore.open(tmp_path / "games.db") as elsewhere:
        table = server.new(outcomes=["A3"])
        table.play("ana", "place a3 3")
        with Listener(table, "ana", after=2) as stream:
            elsewhere.get(table.id).undo(player="bo")
            assert stream.next() == {"event": "pending_undo", "data": table.now("pending_undo")}
            table.post("/undo/answer", "ana", agree=False)
            assert stream.next() == {"event": "pending_undo", "data": None}
            table.post("/undo", "bo")
            assert stream.next()["data"]["waiting"] == ["ana"]
            table.post("/undo/answer", "ana", agree=True)
            assert [stream.next().get("id"), stream.next()["data"]] == [3, None]


def test_a_stream_that_waits_for_a_busy_match_does_not_stop_the_others(api):
    venue, busy, other = api.app.extensions["ludocore"], api.new(), api.new(outcomes=["A3"])
    stuck, free = (iter(streams.Stream(Visit(venue, t.id, None))) for t in (busy, other))
    assert (len(next(stuck)), len(next(free))) == (1, 1)
    busy.post("/abandon", "host")
    other.play("ana", "place a3 3")
    heard = []
    readers = [Thread(target=lambda s=s: heard.append(next(s))) for s in (stuck, free)]
    with venue.application.lease(busy.id):
        readers[0].start()
        eventually(venue.watcher._turnstile.locked)
        readers[1].start()
        eventually(lambda: heard)
    for reader in readers:
        reader.join()
    assert [news[0][1]["type"] for news in heard] == ["moved", "abandoned"]


def test_a_live_entry_is_told_as_each_reader_may_see_it(server):
    table = server.new("totally-spies")
    with ExitStack() as stack:
        readers = [
            stack.enter_context(Listener(table, who, 1)) for who in ("ana", "bo", None, "host")
        ]
        table.play("ana", "choose 3")
        moves = [reader.next()["data"]["move"] for reader in readers]
    assert moves == ["choose 3", "choose ?", "choose ?", "choose 3"]


def test_it_ends_when_its_token_is_replaced(server):
    table = server.new(outcomes=["A3"])
    with Listener(table, "ana", after=1) as stream:
        table.post("/tokens", "host", player="ana")
        table.play("host", "place a3 3")
        assert list(stream) == []


def test_it_ends_with_the_match_unless_that_can_be_undone(server):
    fair, free = server.new(), server.new(undo="free")
    with Listener(fair) as ending, Listener(free) as lasting:
        for table in (fair, free):
            table.post("/abandon", "host")
        assert [event["id"] for event in ending] == [lasting.next()["id"], lasting.next()["id"]]
        free.post("/undo", "ana")
        assert lasting.next()["id"] == 3
    assert fair.get("/stream?after=2").status == 204
    for last in ("3", "x", "-1"):
        assert fair.get("/stream", **{"Last-Event-ID": last}).status == 422


def test_a_history_longer_than_a_page_is_sent_whole(api, duel, monkeypatch):
    monkeypatch.setattr(streams, "_PAGE", 2)
    duel.play("host", "shout", "show c1", "show c2", "show c9")
    with api.app.test_client().get(f"/api/v1/matches/{duel.id}/stream") as reply:
        assert [line for line in reply.text.split("\n") if line[:3] == "id:"] == [
            f"id: {version}" for version in range(1, 6)
        ]


def test_a_silent_stream_sends_heartbeats_and_gives_its_place_back(open_api, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.01)
    api = open_api(streams=1)
    table = api.new()
    assert table.get("/stream?after=9").status == 422
    with api.app.test_client().get(f"/api/v1/matches/{table.id}/stream?after=1") as reply:
        assert list(islice(reply.iter_encoded(), 2)) == [b": heartbeat\n\n"] * 2
        assert table.get("/stream").refusal == (503, "too_many_streams")
    assert table.get("/stream").status == 200


def test_two_hundred_streams_do_not_starve_moves_and_more_than_the_limit_get_503(tmp_path):
    with Server(tmp_path / "games.db", "--streams=200") as server:
        table, position = server.new(seed=1), ludocore.start("tikal", ["ana", "bo"], seed=1)
        with ExitStack() as stack:
            readers = [stack.enter_context(Listener(table, after=1)) for _ in range(200)]
            refused = table.get("/stream")
            assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
            for _ in range(20):
                position.play(move := position.legal_moves()[0])
                table.play("host", str(move))
            for reader in readers:
                assert [event["id"] for event in islice(reader, 20)] == list(range(2, 22))

        def has_room():
            table.post("/redo" if table.now("ply") < 20 else "/undo", "host")
            with Listener(table) as stream:
                return stream.reply.status == 200

        eventually(has_room)
