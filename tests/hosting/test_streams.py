import json
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing
from itertools import islice
from threading import Thread

import pytest

import ludocore
from ludocore.hosting import streams
from ludocore.hosting.request import MatchRequest
from ludocore.matches.commands import Commands
from tests.duel import DEAL, Duel
from tests.servers import Listener, Server, allow_files, eventually, serve_after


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


def test_a_reader_who_resumes_is_told_that_a_request_for_consent_is_gone(server):
    table = server.new(outcomes=["A3"])
    table.play("ana", "place a3 3")
    table.post("/undo", "bo")
    with Listener(table, after=2) as stream:
        assert stream.next()["data"]["waiting"] == ["ana"]
    table.post("/undo/answer", "ana", agree=False)
    gone = {"event": "pending_undo", "data": None}
    with Listener(table, after=2) as stream:
        assert stream.next() == gone
    table.post("/undo", "bo")
    table.play("ana", "enter leader a5", "end")
    # A move voids a request too, and the connection may break right after that entry.
    with Listener(table, after=2) as stream:
        assert [event.get("id", event) for event in islice(stream, 3)] == [3, gone, 4]
    with Listener(table, after=3) as stream:
        assert [event.get("id", event) for event in islice(stream, 2)] == [4, gone]


def test_a_match_that_ends_a_request_for_consent_still_ends_its_stream(duel):
    duel.play("ana", "show c1")
    assert duel.post("/undo", "ana").status == 202
    duel.post("/abandon", "host")
    assert b"event: pending_undo\ndata: null" in duel.get("/stream?after=2").data
    assert duel.get("/stream?after=3").status == 204


@pytest.fixture
def open_stream(api):
    """Opens a stream of the core, and takes its first news."""
    with ExitStack() as stack:

        def opened(table, who=None):
            request = MatchRequest(api.app.extensions["ludocore"], table.id, table.tokens[who])
            stream = stack.enter_context(closing(streams.Stream(request)))
            assert stream.take()
            return stream

        yield opened


def test_a_stream_that_waits_for_a_busy_match_does_not_stop_the_others(api, open_stream):
    service, busy, other = api.app.extensions["ludocore"], api.new(), api.new(outcomes=["A3"])
    stuck, free = open_stream(busy), open_stream(other)
    with service.application.repository.lease(busy.id) as match:
        Commands(match).abandon()
        service.application.save(match)
        eventually(lambda: service.streams._feeds[busy.id].reading)
        other.play("ana", "place a3 3")
        assert b'"moved"' in eventually(free.take)[0].json
        assert stuck.take() == ()
    assert b'"abandoned"' in eventually(stuck.take)[0].json


def test_an_entry_is_rendered_once_for_each_viewer(duel, open_stream, monkeypatch):
    readers = [open_stream(duel, who) for who in (None, "ana", "bo") * 20]
    viewers, log_for = [], streams.log_for

    def counting(asker, *arguments):
        entries = log_for(asker, *arguments)
        viewers.extend(asker.player for _ in entries)
        return entries

    monkeypatch.setattr(streams, "log_for", counting)
    duel.play("ana", "bury c1")
    moves = [json.loads(eventually(reader.take)[0].json)["move"] for reader in readers]
    assert moves == ["bury ?", "bury c1", "bury ?"] * 20
    assert sorted(viewers, key=str) == [None, "ana", "bo"]


def test_a_slow_reader_holds_up_nobody_and_misses_nothing_before_its_token_is_replaced(
    duel, open_stream
):
    slow, revoked, quick = open_stream(duel), open_stream(duel, "bo"), open_stream(duel)
    for version, move in enumerate(["shout", "show c1", "show c2"], 2):
        duel.play("host", move)
        assert [news.version for news in eventually(quick.take)] == [version]
        if version == 2:
            duel.post("/tokens", "host", player="bo")
    assert [[news.version for news in eventually(slow.take)] for _ in range(2)] == [[2], [3, 4]]
    assert [news.version for news in revoked.take()] == [2]
    eventually(lambda: revoked.take() or revoked.ended)
    assert revoked.ended


@pytest.mark.parametrize("played_on", [False, True])
def test_it_ends_when_a_restore_takes_away_an_entry_that_it_has_sent(open_api, tmp_path, played_on):
    api = open_api(tmp_path / "games.db")
    table, service = api.new("duel", outcomes=DEAL), api.app.extensions["ludocore"]
    table.play("ana", "shout")
    with closing(streams.Stream(MatchRequest(service, table.id, None))) as stream:
        assert [news.version for news in stream.take()] == [1, 2]
        # The lease keeps the stream from looking until the history has been replaced.
        with (
            service.application.repository.lease(table.id),
            ludocore.open(tmp_path / "games.db", games=[Duel]) as other,
        ):
            with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
                database.execute("DELETE FROM entries WHERE originator_version = 2")
            if played_on:
                other.get(table.id).play("show c1")
        (news,) = eventually(stream.take)
    assert (news.kind, json.loads(news.json), stream.ended) == (
        "restored",
        {"version": 1 + played_on},
        True,
    )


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
            with Listener(table) as stream:
                return stream.reply.status == 200

        eventually(has_room)


def test_its_server_sends_heartbeats_and_closes_a_stream_that_nobody_will_read(tmp_path):
    program = serve_after("from ludocore.hosting import streams; streams.HEARTBEAT = 0.01")
    with Server(tmp_path / "games.db", "--streams=1", program=program) as server:
        table = server.new()
        path = f"/api/v1/matches/{table.id}/stream"
        assert server.send("HEAD", path, None, {}).status == 200
        with Listener(table, after=1) as stream:
            assert stream.reply.read(39) == b": heartbeat\n\n" * 3


def test_the_soft_limit_on_open_files_is_raised_and_streams_beyond_the_hard_one_get_503(tmp_path):
    allow_files(1000)
    program = serve_after("resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256))")
    with Server(tmp_path / "games.db", "--streams=400", program=program) as server:
        table = server.new(outcomes=["A3"], bots={"bo": "greedy"})
        request = b"GET /api/v1/matches/%b/stream HTTP/1.1\r\nHost: localhost\r\n\r\n"
        request %= table.id.encode()
        with ExitStack() as stack:
            links = [stack.enter_context(server.open_socket(request)) for _ in range(300)]
            statuses = Counter()
            for link in links:
                statuses[status := link.recv(12)[9:]] += 1
                if status != b"200":
                    link.close()
            assert statuses == {b"200": 114, b"503": 186}
            table.play("ana", "place a3 3", "end")
            eventually(lambda: table.now("version") > 3)
        assert server.log == (
            "Warning: The limit of 256 open files leaves room for 114 streams in each worker, "
            "not 400. Raise it with ulimit -n.\n"
        )


def test_an_event_source_is_asked_to_come_back_where_others_get_a_passing_error(open_api):
    accept = {"Accept": "text/event-stream"}
    table = open_api(rate=1).new()
    while table.get("/stream").status != 429:
        pass
    assert table.get("/stream", **accept).data == b": too_many_requests\nretry: 1000\n\n"
    assert table.get("/log", **accept).status == 429
    table = open_api().new()
    assert table.get("/stream?after=9", **accept).status == 422
    table.client.app.extensions["ludocore"].close()
    assert table.get("/stream", **accept).data.startswith(b"id: 1\n")


def test_it_tells_of_a_seat_that_is_handed_to_a_bot_and_back(server):
    table = server.new()
    with Listener(table, after=1) as stream:
        for bot, seated in (("random", {"bo": "random"}), (None, {})):
            table.post("/bots", "host", player="bo", bot=bot)
            assert stream.next() == {"event": "bots", "data": seated}
