"""Two workers handle requests for one match at the same moment."""

import sys
import time

import pytest

from tests.duel import DEAL, Duel
from tests.hosting.test_idempotency import KEY, at_once
from tests.hosting.test_rounds import GOOFSPIEL
from tests.servers import Server, Table

THREE = ["ana", "bo", "cy"]


@pytest.fixture
def workers(open_api, database):
    """Two applications on one database. Their background threads are stopped."""
    apis = [open_api(database, games=[Duel, GOOFSPIEL]) for _ in range(2)]
    for api in apis:
        api.app.extensions["ludocore"].close()
    return apis


@pytest.fixture
def race(workers):
    """Runs `faster` on one worker just before the other stores `slower`. Returns both results."""

    def run(table, faster, slower):
        store, results = workers[0].library._application.store, []

        def after_the_other(*arguments, **more):
            del store.insert_events
            results.append(faster(table.via(workers[1])))
            store.insert_events(*arguments, **more)

        store.insert_events = after_the_other
        results.append(slower(table))
        return results

    return run


def post(path, who, **body):
    return lambda table: table.post(path, who, **body)


def types(table):
    assert table.get("/audit", "host").json["ok"]
    return [entry["type"] for entry in table.get("/log?after=1").json["entries"]]


def test_of_two_resignations_the_first_decides_the_match(workers, race):
    table = workers[0].new("duel", outcomes=DEAL)
    first, second = race(table, post("/resign", "bo"), post("/resign", "ana"))
    assert (first.json["result"]["winners"], second.refusal) == (["ana"], (403, "match_over"))
    assert types(table) == ["resigned"]


def test_two_resignations_among_three_both_count(workers, race):
    table = workers[0].new("duel", THREE)
    _, second = race(table, post("/resign", "bo"), post("/resign", "cy"))
    assert (second.json["result"]["winners"], types(table)) == (["ana"], ["resigned"] * 2)


def test_an_adjudication_cannot_overrule_a_resignation(workers, race):
    table = workers[0].new("duel", outcomes=DEAL)
    ruling = post("/adjudicate", "host", winners=["bo"], reason="Bo is ahead.")
    _, second = race(table, post("/resign", "bo"), ruling)
    assert (second.refusal, types(table)) == ((403, "match_over"), ["resigned"])


def test_a_move_that_is_stored_after_the_timeout_is_refused(workers, race, monkeypatch):
    table, before = workers[0].new("duel", outcomes=DEAL, clock="1h"), time.time_ns

    def an_hour_later(table):
        monkeypatch.setattr(time, "time_ns", lambda: before() + 3601 * 10**9)
        return table.post("/moves", "bo", move="shout")

    _, move = race(table, an_hour_later, post("/moves", "ana", move="show c1"))
    assert (move.refusal, types(table)) == ((422, "out_of_time"), ["timed_out"])


def test_two_sealed_moves_for_the_same_version_both_count(workers, race):
    table = workers[0].new("goofspiel")
    bids = [post("/moves", who, move="bid 1", expected_version=1) for who in ("bo", "ana")]
    assert [reply.json["to_act"] for reply in race(table, *bids)] == [["ana"], ["ana", "bo"]]
    assert types(table) == ["moved"] * 2


def test_two_requests_for_a_rematch_get_the_same_match(workers, race):
    table = workers[0].new("duel", outcomes=DEAL)
    table.post("/resign", "ana")
    first, second = race(table, post("/rematch", "bo"), post("/rematch", "ana"))
    assert (first.json["id"], second.json["you"]) == (second.json["id"], "ana")
    assert len(workers[0].library.matches()) == 2


def test_seating_a_bot_does_not_bring_back_a_token_that_was_replaced(workers, race):
    table = workers[0].new("duel", outcomes=DEAL)
    _, seated = race(
        table, post("/tokens", "ana"), post("/bots", "host", player="bo", bot="random")
    )
    assert (seated.json["bots"], table.get("", "ana").status) == ({"bo": "random"}, 401)


@pytest.mark.parametrize("path", ["/resign", "/tokens", "/rematch"])
def test_a_command_that_loses_to_a_deletion_stores_nothing(workers, race, path):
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
