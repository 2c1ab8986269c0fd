"""Nothing acknowledged is lost. `LUDOCORE_KILLS=100` makes this the long run."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from random import Random

import pytest

import ludocore
from tests.postgres import _binaries
from tests.servers import Listener, Server, Table, eventually, serve_after

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("LUDOCORE_KILLS", 3))


class Player:
    """Plays match after match, keeps each receipt, and sends again what got no answer."""

    def __init__(self, seed):
        self._random, self._table, self._move = Random(seed), None, None
        self.receipts = {}
        self.moves = 0

    def step(self, server):
        if self._table is None or self._position.over:
            seed = self._random.getrandbits(32)
            self._table = server.new(seed=seed)
            self._position = ludocore.start("tikal", ["ana", "bo"], seed=seed)
            self.receipts[self._table.id] = [self._table.created["head"]]
        position = self._position
        self._move = self._move or str(self._random.choice(position.legal_moves()))
        # With no expected version, only the key keeps a move from being made twice.
        table, key = self._table.via(server), str(position.ply)
        reply = table.post("/moves", position.to_move, key, move=self._move)
        if reply.status == 200:
            position.play(self._move)
            self.receipts[table.id].append(reply.json["head"])
            self._move, self.moves = None, self.moves + 1
        return reply

    def play_until_killed(self, server):
        try:
            while True:
                reply = self.step(server)
                assert reply.status == 200, reply.data
        except (OSError, HTTPException):
            pass


def assert_nothing_is_lost(database, players, unanswered=0):
    with ludocore.open(database) as library:
        for player in players:
            for match_id, receipts in player.receipts.items():
                hashes = [entry["hash"] for entry in library.get(match_id).log()]
                assert hashes[: len(receipts)] == receipts
                assert len(hashes) <= len(receipts) + unanswered
        for summary in library.matches(limit=1000):
            assert library.get(summary.id).audit().ok


def keep_killing(database, players):
    random = Random(1)
    for _ in range(KILLS):
        before = [player.moves for player in players]
        with ThreadPoolExecutor(4) as threads, Server(database, "--workers=2") as server:
            playing = [threads.submit(player.play_until_killed, server) for player in players]
            eventually(
                lambda before=before, playing=playing: (
                    all(p.moves > moves for p, moves in zip(players, before, strict=True))
                    or any(future.done() for future in playing)
                )
            )
            time.sleep(random.uniform(0, 0.1))
            busy = not any(future.done() for future in playing)
            server.kill()
        assert ([future.result() for future in playing], busy) == ([None] * len(players), True)


def test_a_killed_server_loses_no_acknowledged_move_and_makes_none_twice(database):
    players = [Player(seed) for seed in range(4)]
    keep_killing(database, players)
    assert_nothing_is_lost(database, players, unanswered=1)
    print(f"{KILLS} kills, {sum(player.moves for player in players)} moves acknowledged")


class Organiser(Player):
    """Takes match after match through every other command, and repeats what got no answer."""

    def __init__(self, name):
        self.name, self.moves, self.histories = name, 0, {}
        self._requests = self._script()
        self._request = next(self._requests)

    def step(self, server):
        path, token, body = self._request
        if body is None:  # If a deletion got no answer, its repetition may find nothing.
            reply = server.delete(path, token)
            assert reply.status in (204, 404), reply.data
        else:
            reply = server.post(path, token, f"{self.name} sends request {self.moves}", **body)
            assert reply.status in (200, 201), reply.data
        self._request, self.moves = self._requests.send(reply), self.moves + 1
        return reply._replace(status=200)

    def finish(self, server):
        while self._request[0] != "matches" or not self.histories:
            self.step(server)
        self.step(server)

    def _script(self):
        for number in count():
            body = {"game": "tikal", "players": ["ana", "bo", "cy"], "clock": "1d/turn"}
            table = Table(None, (yield "matches", None, body).json)
            path, host, cy = f"matches/{table.id}", table.tokens["host"], table.tokens["cy"]
            self.histories[table.id] = history = ["started"]
            yield f"{path}/bots", host, {"player": "cy", "bot": "random"}
            yield f"{path}/bots", host, {"player": "cy", "bot": None}
            yield f"{path}/resign", cy, {}
            yield f"{path}/adjudicate", host, {"winners": ["bo"], "reason": "It is late."}
            history += ["resigned", "adjudicated"]
            self.histories[(yield f"{path}/rematch", cy, {}).json["id"]] = ["started"]
            if number % 2 == 0:
                yield path, host, None
                del self.histories[table.id]


def test_a_killed_server_creates_ends_and_deletes_each_match_exactly_once(database):
    organisers = [Organiser(name) for name in ("first", "second", "third")]
    keep_killing(database, organisers)
    with Server(database) as server:
        for organiser in organisers:
            organiser.finish(server)
    with ludocore.open(database) as library:
        matches = [library.get(summary.id) for summary in library.matches(limit=1000)]
        assert {match.id: [entry["type"] for entry in match.log()] for match in matches} == {
            match_id: history for it in organisers for match_id, history in it.histories.items()
        }
        assert all(match.audit().ok for match in matches)


def test_each_race_against_a_deadline_has_one_winner_on_two_workers(database):
    def move_at_the_deadline(delay):
        table = server.new(outcomes=["A3"], clock="1s")
        time.sleep(delay)
        reply = table.post("/moves", "ana", move="place a3 3")
        eventually(lambda: table.now("over"))
        return table, reply

    with Server(database, "--workers=2") as server, ThreadPoolExecutor(12) as threads:
        for table, reply in threads.map(move_at_the_deadline, [0.9 + n / 60 for n in range(12)]):
            assert reply.status == 200 or reply.refusal == (422, "out_of_time")
            types = [entry["type"] for entry in table.get("/log?after=1").json["entries"]]
            assert types == ["moved"] * (reply.status == 200) + ["timed_out"]
            assert table.get("/audit").json["ok"]


def test_a_file_that_cannot_grow_gives_503_and_damages_nothing(tmp_path):
    cramped = serve_after("resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))")
    player = Player(1)
    with Server(tmp_path / "games.db", program=cramped) as server:
        while (reply := player.step(server)).status == 200:
            pass
        assert (reply.refusal, player.moves > 0) == ((503, "storage_error"), True)
        assert server.get("matches").json["matches"][0]["ply"] == player.moves
    assert_nothing_is_lost(tmp_path / "games.db", [player])
    with Server(tmp_path / "games.db") as server:
        assert player.step(server).status == 200


def test_a_full_disk_under_postgresql_gives_503_and_damages_nothing(open_api, postgres):
    api, player = open_api(postgres.url), Player(1)
    player.step(api)
    postgres.execute(
        "CREATE FUNCTION ludocore.no_room() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN RAISE disk_full; END'; "
        "CREATE TRIGGER no_room AFTER INSERT ON ludocore.entries "
        "EXECUTE FUNCTION ludocore.no_room()"
    )
    assert player.step(api).refusal == (503, "storage_error")
    assert_nothing_is_lost(postgres.url, [player])
    postgres.execute("DROP TRIGGER no_room ON ludocore.entries")
    assert player.step(api).status == 200
    assert_nothing_is_lost(postgres.url, [player])


def test_while_postgresql_restarts_requests_get_503_and_then_all_recovers(postgres):
    with Server(postgres.url) as server:
        player, table = Player(1), server.new(outcomes=["A3"], bots={"bo": "random"})
        player.step(server)
        with Listener(table, after=1) as stream:
            postgres.stop()
            try:
                for reply in (player.step(server), server.get("/healthz"), table.get("/stream")):
                    assert reply.refusal == (503, "storage_error")
                assert list(stream) == []
            finally:
                postgres.start()
        eventually(lambda: server.get("/healthz").status == 200)
        assert player.step(server).status == 200
        with ludocore.open(postgres.url) as library:
            match = library.get(table.id)
            match.play("place a3 3")
            match.play("end")
            eventually(lambda: match.to_move == "ana")
        assert "Traceback" not in server.log
        assert not any(token in server.log for token in table.tokens.values() if token)
    assert_nothing_is_lost(postgres.url, [player])


@pytest.mark.parametrize("at_once", [False, True])
def test_after_a_dump_is_restored_under_it_the_server_carries_on_from_there(
    open_api, postgres, at_once
):
    api = open_api(postgres.url)
    api.app.extensions["ludocore"].close()  # so that its bot is still to move in the dump
    table, against_bot = api.new(outcomes=["A3"]), api.new(bots={"ana": "random"}, seed=1)
    table.play("ana", "place a3 3")
    backup = postgres.dump()

    def awaits_bo():
        with ludocore.open(postgres.url) as library:  # A request would wake the bot.
            return library.get(against_bot.id).to_move == "bo"

    with Server(postgres.url) as server:
        table = table.via(server)
        eventually(awaits_bo)
        with Listener(table, after=2) as stream:
            table.play("ana", "enter leader a5", "end")
            assert [stream.next()["id"], stream.next()["id"]] == [3, 4]
            if at_once:
                script = f"DROP SCHEMA ludocore CASCADE;\n{backup}".encode()
                psql = [_binaries() / "psql", "--single-transaction", "--file=-", postgres.url]
                subprocess.run(psql, input=script, check=True, capture_output=True)
            else:
                postgres.restore(backup)
            assert list(stream) in ([], [{"event": "restored", "data": {"version": 2}}])
        eventually(awaits_bo)
        assert table.get("/stream?after=4").status == 422
        with Listener(table, after=2) as stream, ludocore.open(postgres.url) as elsewhere:
            assert table.play("ana", "enter member a5")["version"] == 3
            elsewhere.get(table.id).play("end")
            moves = [stream.next()["data"]["move"].lower() for _ in range(2)]
            assert moves == ["enter member a5", "end"]
        assert "Traceback" not in server.log
    assert_nothing_is_lost(postgres.url, [])


def test_once_its_files_are_deleted_the_server_refuses_matches_and_is_not_healthy(tmp_path):
    with Server(tmp_path / "games.db") as server:
        server.new()
        for path in tmp_path.iterdir():
            path.unlink()
        for reply in (
            server.get("/healthz"),
            server.post("matches", game="tikal", players=["ana", "bo"]),
            server.get("/healthz"),
        ):
            assert reply.refusal == (503, "storage_error")
