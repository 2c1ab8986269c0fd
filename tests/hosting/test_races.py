"""Two workers handle requests for one match at the same moment."""

import sys
import time
from functools import partial
from itertools import count

import pytest

from tests.duel import DEAL, Duel
from tests.hosting.test_idempotency import KEY, at_once
from tests.hosting.test_rounds import GOOFSPIEL
from tests.rooms import Room
from tests.servers import Server, Table

THREE = ["ana", "bo", "cy"]
STORE_METHODS = [
    "select_events",
    "entries_after",
    "latest_notes",
    "last_row",
    "start_of",
    "insert_events",
]


@pytest.fixture
def workers(open_api, database):
    """Two applications on one database. Their background threads are stopped."""
    apis = [open_api(database, games=[Duel, GOOFSPIEL]) for _ in range(2)]
    for api in apis:
        api.app.extensions["ludocore"].close()
    return apis


@pytest.fixture
def races(workers):
    """Yields a function that runs a race, once for each moment at which the race can be lost.

    The function runs `slower` on one worker, and pauses that request to run `faster` on the other
    worker. The first race pauses `slower` at its first call to the store, the next race at its
    second call, and the last race at its write. The function returns both results.
    """
    store, interrupted = workers[0].library._application.store, []

    def race(table, faster, slower):
        results, uses = [], count()

        def interrupting(name, method, *arguments, **more):
            if not results and next(uses) == len(interrupted):
                interrupted.append(name)
                results.append(faster(table.via(workers[1])))
            return method(*arguments, **more)

        with pytest.MonkeyPatch.context() as patch:
            for name in STORE_METHODS:
                patch.setattr(store, name, partial(interrupting, name, getattr(store, name)))
            last = slower(table)
        (first,) = results
        return first, last

    def each():
        while "insert_events" not in interrupted:
            yield race

    return each()


def post(path, who, **body):
    return lambda table: table.post(path, who, **body)


def types(table):
    assert table.get("/audit", "host").json["ok"]
    return [entry["type"] for entry in table.get("/log?after=1").json["entries"]]


def test_of_two_resignations_the_first_decides_the_match(workers, races):
    for race in races:
        table = workers[0].new("duel", outcomes=DEAL)
        first, second = race(table, post("/resign", "bo"), post("/resign", "ana"))
        assert (first.json["result"]["winners"], second.refusal) == (["ana"], (403, "match_over"))
        assert types(table) == ["resigned"]


def test_two_resignations_among_three_both_count(workers, races):
    for race in races:
        table = workers[0].new("duel", THREE)
        _, second = race(table, post("/resign", "bo"), post("/resign", "cy"))
        assert (second.json["result"]["winners"], types(table)) == (["ana"], ["resigned"] * 2)


def test_an_adjudication_cannot_overrule_a_resignation(workers, races):
    for race in races:
        table = workers[0].new("duel", outcomes=DEAL)
        ruling = post("/adjudicate", "host", winners=["bo"], reason="Bo is ahead.")
        _, second = race(table, post("/resign", "bo"), ruling)
        assert (second.refusal, types(table)) == ((403, "match_over"), ["resigned"])


def test_a_move_that_is_stored_after_the_timeout_is_refused(workers, races, monkeypatch):
    def an_hour_later(table):
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + 3601 * 10**9)
        return table.post("/moves", "bo", move="shout")

    for race in races:
        table = workers[0].new("duel", outcomes=DEAL, clock="1h")
        _, move = race(table, an_hour_later, post("/moves", "ana", move="show c1"))
        assert (move.refusal, types(table)) == ((422, "out_of_time"), ["timed_out"])


def test_two_sealed_moves_for_the_same_version_both_count(workers, races):
    for race in races:
        table = workers[0].new("goofspiel")
        bids = [post("/moves", who, move="bid 1", expected_version=1) for who in ("bo", "ana")]
        assert [reply.json["to_act"] for reply in race(table, *bids)] == [["ana"], ["ana", "bo"]]
        assert types(table) == ["moved"] * 2


def test_two_requests_for_a_rematch_get_the_same_match(workers, races):
    for number, race in enumerate(races, 1):
        table = workers[0].new("duel", outcomes=DEAL)
        table.post("/resign", "ana")
        first, second = race(table, post("/rematch", "bo"), post("/rematch", "ana"))
        assert (first.json["id"], second.json["you"]) == (second.json["id"], "ana")
        assert len(workers[0].library.matches()) == 2 * number


@pytest.mark.parametrize(
    ("path", "body"), [("/moves", {"move": "shout"}), ("/forks", {}), ("/abandon", {})]
)
def test_a_request_that_overtakes_its_own_retry_is_carried_out_once(workers, races, path, body):
    for race in races:
        table, request = workers[0].new("duel", outcomes=DEAL), post(path, "host", key=KEY, **body)
        first, second = race(table, request, request)
        assert (first.status < 300, second.json) == (True, first.json)
        assert len(types(table)) == (path != "/forks")


def test_a_seat_that_is_requested_twice_with_one_key_is_taken_once(workers, races):
    for number, race in enumerate(races, 1):
        room, key = Room(workers[0]), f"{KEY}-{number}"
        first, second = race(room, *[lambda room, key=key: room.join("ana", key)] * 2)
        assert (first.json["players"], second.json) == (["ana"], first.json)


def test_a_match_that_is_requested_twice_with_one_key_is_created_once(workers, races):
    table = workers[0].new()
    for number, race in enumerate(races, 2):

        def create(table, key=f"{KEY}-{number}"):
            return table.client.post("matches", None, key, game="tikal", players=THREE)

        first, second = race(table, create, create)
        assert (first.status, second.json) == (201, first.json)
        assert len(workers[0].library.matches()) == number


def test_two_players_who_agree_to_an_undo_complete_it_once(workers, races):
    for race in races:
        table = workers[0].new(players=THREE, outcomes=["A3"])
        table.play("ana", "place a3 3", "end")
        table.post("/undo", "ana")
        answers = [post("/undo/answer", who, agree=True) for who in ("bo", "cy")]
        assert [reply.json["ply"] for reply in race(table, *answers)] == [2, 1]
        assert types(table) == ["moved", "moved", "undone"]


def test_of_two_people_who_take_the_last_seat_one_is_refused(workers, races):
    for race in races:
        room = Room(workers[0]).seat("ana")
        first, second = race(room, lambda room: room.join("bo"), lambda room: room.join("cy"))
        assert (first.status, second.refusal) == (200, (409, "room_full"))
        assert room.get().json["players"] == ["ana", "bo"]


def test_two_players_who_get_ready_start_one_match(workers, races):
    for number, race in enumerate(races, 1):
        room = Room(workers[0]).seat("ana", "bo")
        replies = race(room, lambda room: room.ready("ana"), lambda room: room.ready("bo"))
        assert [reply.json["status"] for reply in replies] == ["open", "started"]
        assert len(workers[0].library.matches()) == number


def test_seating_a_bot_does_not_bring_back_a_token_that_was_replaced(workers, races):
    for race in races:
        table = workers[0].new("duel", outcomes=DEAL)
        _, seated = race(
            table, post("/tokens", "ana"), post("/bots", "host", player="bo", bot="random")
        )
        assert (seated.json["bots"], table.get("", "ana").status) == ({"bo": "random"}, 401)


@pytest.mark.parametrize("path", ["/resign", "/tokens", "/rematch"])
def test_a_command_that_loses_to_a_deletion_stores_nothing(workers, races, path):
    for race in races:
        table = workers[0].new("duel", outcomes=DEAL)
        if path == "/rematch":
            table.post("/abandon", "host")
        deleted, late = race(table, lambda table: table.delete("host"), post(path, "ana", key="1"))
        assert (deleted.status, late.refusal) == (204, (404, "not_found"))
        library = workers[0].library
        assert (library.matches(), library._application.store.notes_starting(table.id)) == ([], [])


@pytest.mark.slow
def test_four_players_do_everything_at_once_through_two_real_workers(database):
    players = [*THREE, "di"]
    program = (sys.executable, "-m", "ludocore.cli", f"--game-file={GOOFSPIEL}")
    with Server(database, "--workers=2", program=program) as server:
        body = {"game": "goofspiel", "players": players}
        created = at_once(8, lambda _: server.post("matches", None, KEY, **body).json)
        assert created == [created[0]] * 8
        table = Table(server, created[0])

        def everybody(path, **body):
            return at_once(4, lambda seat: table.post(path, players[seat], **body))

        for card in range(1, 9):
            bids = everybody("/moves", move=f"bid {card}", expected_version=4 * card - 3)
            assert [reply.status for reply in bids] == [200] * 4
        table.post("/adjudicate", "host", winners=[], reason="Every bid is a tie.")
        assert len({reply.json["id"] for reply in everybody("/rematch")}) == 1
        assert types(table) == ["moved"] * 32 + ["adjudicated"]
        assert (len(server.get("matches").json["matches"]), server.log) == (2, "")
