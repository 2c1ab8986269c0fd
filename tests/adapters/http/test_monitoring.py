"""The metrics and the access log."""

import base64
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.parse import quote

import psutil
import pytest
from prometheus_client import REGISTRY
from prometheus_client.parser import text_string_to_metric_families

from ludocore import StorageError
from ludocore.hosting.counters import Counters, SharedTables
from tests.duel import DEAL
from tests.servers import Listener, Server, eventually

REQUESTS = "ludocore_http_requests_total"
MOVES = "/api/v1/matches/<id>/moves"


def samples(client, key=None):
    reply = client.get("/metrics", key)
    assert reply.status == 200
    return [s for f in text_string_to_metric_families(reply.data.decode()) for s in f.samples]


def metric(client, name, **labels):
    found = (s for s in samples(client) if s.name == name and labels.items() <= s.labels.items())
    return sum(sample.value for sample in found)


def test_requests_are_counted_and_timed_by_route_and_status(api, duel):
    duel.play("ana", "bury c1")
    duel.play("bo", "bury c2")
    assert duel.post("/moves", "bo", move="bury c4").status == 422
    moves = {"route": MOVES, "method": "POST"}
    assert metric(api, REQUESTS, **moves, status="200") == 2
    assert metric(api, REQUESTS, **moves, status="422") == 1
    duration = "ludocore_http_request_duration_seconds"
    assert metric(api, f"{duration}_bucket", **moves, le="+Inf") == 3
    assert metric(api, f"{duration}_count", **moves) == 3
    assert metric(api, f"{duration}_sum", **moves) > 0
    assert metric(api, "ludocore_entries_stored_total") == 3


def test_a_request_that_is_refused_before_its_route_is_counted(open_api):
    api = open_api(hosts=["localhost"])
    assert api.get("/healthz", Host="games.example.org").status == 403
    assert metric(api, REQUESTS, route="/healthz", status="403") == 1


def test_clients_cannot_add_labels(api):
    for number in range(20):
        api.ask(f"M{number}", f"/made-up/{number}", None, None, {})
        api.get(f"matches/{number}")
    assert [tuple(s.labels.values()) for s in samples(api) if s.name == REQUESTS] == [
        ("GET", "/api/v1/matches/<id>", "404"),
        ("other", "unmatched", "404"),
    ]


def test_the_metrics_need_the_key(open_api):
    api = open_api(key="sesame")
    assert api.get("/metrics").refusal == api.get("/metrics", "wrong").refusal == (401, "bad_key")
    assert samples(api, "sesame")


def test_applications_share_nothing_with_each_other_or_the_default_registry(open_api):
    busy, idle = open_api(), open_api()
    busy.new("duel", outcomes=DEAL)
    assert [metric(api, "ludocore_entries_stored_total") for api in (busy, idle)] == [1, 0]
    assert not [family for family in REGISTRY.collect() if family.name.startswith("ludocore")]


def test_timeouts_are_counted(api, monkeypatch):
    api.new("duel", clock="20s")
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + 20 * 10**9)
    eventually(lambda: metric(api, "ludocore_timeouts_total") == 1)


def test_the_metrics_are_served_while_the_store_is_away(api, monkeypatch):
    def away(prefix):
        raise StorageError("Away.")

    monkeypatch.setattr(api.library._application.store, "notes_starting", away)
    names = {sample.name for sample in samples(api)}
    assert "ludocore_open_streams" in names
    assert "ludocore_webhook_backlog" not in names


def test_what_a_worker_counted_while_starting_is_kept_when_it_shares():
    shared, first, second = SharedTables(2), Counters(), Counters()
    first.add("moves", 2)
    first.share(shared, 0)
    second.share(shared, 1)
    second.add("moves")
    assert first.totals()["moves"][0] == second.totals()["moves"][0] == 3


@pytest.mark.slow
def test_totals_cover_all_workers_and_outlive_them(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    with Server(tmp_path / "games.db", "--workers=3") as server, ExitStack() as streams:
        for total in (30, 60):
            tables = [server.new() for _ in range(30)]
            for table in tables[:6]:
                streams.enter_context(Listener(table))
            for _ in range(5):
                assert metric(server, REQUESTS, status="201") == total
                assert metric(server, "ludocore_entries_stored_total") == total
                assert metric(server, "ludocore_open_streams") == 6
            master = psutil.Process(server.process.pid)
            workers = eventually(lambda master=master: len(c := master.children()) == 3 and c)
            for worker in workers:
                os.kill(worker.pid, signal.SIGKILL)
            psutil.wait_procs(workers)
            eventually(lambda: metric(server, "ludocore_open_streams") == 0)
        with Listener(tables[0]):
            assert metric(server, "ludocore_open_streams") == 1
        eventually(lambda: metric(server, "ludocore_open_streams") == 0)
    assert list((tmp_path / "tmp").iterdir()) == []


def test_the_access_log_holds_no_secret_and_no_forged_line(tmp_path):
    key, path = "0123456789abcdef", tmp_path / "access.log"
    with Server(tmp_path / "games.db", f"--key={key}", f"--access-log={path}") as server:
        created = server.post("matches", key, game="tikal", players=["ana", "bo"]).json
        token = created["tokens"]["ana"]
        assert server.get(f"matches/{created['id']}", token).status == 200
        disguised = "".join(f"%{ord(letter):02x}" for letter in token)
        texts = [key, token, disguised, base64.b32encode(token.encode()).decode().strip("=")]
        for text in texts:
            server.get(f"/healthz?token={text}", Referer=text, **{"User-Agent": text})
            for place in ("/", "/table/", "matches/", "games/"):
                server.get(place + text)
        server.get("matches/" + quote("x\r\nforged GET 200"))
        lines = path.read_text().splitlines()
        path.rename(tmp_path / "rotated.log")
        server.get("/healthz")
        assert server.log == ""
    shape = r"\d{4}-\S+Z 127\.0\.0\.1 (\S+ \S+ \d+) [\d.]+ms"
    assert [re.fullmatch(shape, line)[1] for line in lines] == [
        "POST /api/v1/matches 201",
        f"GET /api/v1/matches/{created['id']} 200",
        *[
            "GET /healthz 200",
            "GET unmatched 404",
            "GET /table/<name> 404",
            "GET /api/v1/matches/<id> 404",
            "GET /api/v1/games/<game> 404",
        ]
        * len(texts),
        "GET /api/v1/matches/<id> 404",
    ]
    assert re.fullmatch(shape, path.read_text().strip())


@pytest.mark.slow
def test_without_a_file_the_access_log_goes_to_stderr(tmp_path):
    with Server(tmp_path / "games.db", "--access-log") as server:
        server.get("/healthz")
        assert " GET /healthz 200 " in server.log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--access-log=missing/access.log", "Cannot write the access log missing/access.log"),
        ("--webhook=http://localhost/", "A webhook needs a secret"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_starts(tmp_path, flag, message):
    command = [sys.executable, "-m", "ludocore.cli", "--db=games.db", "serve", "--port=0", flag]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode != 0, message in done.stderr) == (True, True)
    assert list(tmp_path.iterdir()) == []
