import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import msgspec
import pytest

from ludocore import StorageError
from tests.duel import DEAL
from tests.servers import Server, Table

KEY = "a key that is long enough"


def at_once(count, action):
    start = threading.Barrier(count)

    def race(number):
        start.wait()
        return action(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(race, range(count)))


def test_each_command_gives_its_first_answer_again_even_after_a_restart(open_api, database):
    api = open_api(database)
    table = api.new("duel", outcomes=DEAL)
    commands = [
        ("/moves", "ana", {"move": "show c1"}),
        ("/undo", "ana", {}),
        ("/undo/answer", "bo", {"agree": True}),
        ("/redo", "host", {}),
        ("/moves", "ana", {"move": "show c9"}),
        ("/forks", "host", {"ply": 0}),
        ("/abandon", "host", {}),
        ("/forks", None, {}),
        ("/tokens", "host", {"player": "bo"}),
    ]

    def answers(table, commands):
        replies = [table.post(p, who, f"{KEY} {p} {body}", **body) for p, who, body in commands]
        return [(reply.status, reply.json) for reply in replies]

    first = answers(table, commands[:-1])
    assert [status for status, _ in first] == [200, 202, 200, 200, 422, 201, 200, 201]
    api.library.close()
    again = table.via(open_api(database))
    assert answers(again, commands[:-1]) == first
    assert answers(again, commands[-1:]) == answers(again, commands[-1:])
    assert (again.now("version"), len(again.client.library.matches())) == (5, 3)


def test_the_commands_that_end_or_renew_a_match_give_their_first_answers_again(api):
    table = api.new("duel", ["ana", "bo", "cy"])
    commands = [
        ("/bots", "host", {"player": "cy", "bot": "random"}),
        ("/bots", "host", {"player": "cy", "bot": None}),
        ("/resign", "cy", {}),
        ("/adjudicate", "host", {"winners": ["bo"], "reason": "It is late."}),
        ("/rematch", "ana", {}),
    ]
    first, again = (
        [table.post(path, who, f"{path} {body}", **body) for path, who, body in commands]
        for _ in range(2)
    )
    assert [reply.status for reply in first] == [200, 200, 200, 200, 201]
    assert [reply.json for reply in again] == [reply.json for reply in first]
    assert (table.now("version"), len(api.library.matches())) == (3, 2)


def test_a_refused_move_is_not_played_by_a_late_copy(duel):
    refused = duel.post("/moves", "bo", KEY, move="show c2")
    duel.play("ana", "show c1")
    assert duel.post("/moves", "bo", KEY, move="show c2").json == refused.json
    assert (refused.refusal, duel.now("ply")) == ((422, "out_of_turn"), 1)


def test_a_key_is_one_askers_for_one_request(duel):
    first = duel.post("/moves", "ana", KEY, move="shout", expected_version=1)
    assert duel.post("/moves", "ana", KEY, expected_version=1, move="shout").data == first.data
    assert duel.post("/moves", "ana", KEY, move="show c1").refusal == (422, "key_reused")
    assert duel.post("/undo", "ana", KEY).refusal == (422, "key_reused")
    assert duel.post("/moves", "bo", KEY, move="shout").json["you"] == "bo"
    assert duel.post("/moves", None, KEY, move="shout", expected_version=1).status == 403
    assert duel.now("ply") == 2


def test_a_key_of_a_bad_length_is_refused(duel):
    for key in ("", "k" * 256):
        assert duel.post("/moves", "ana", key, move="shout").status == 422
    duel.post("/abandon", "host")
    assert "at least 16" in duel.post("/forks", None, "short").json["detail"]


@pytest.mark.parametrize("who", ["ana", "host"])
def test_whoever_loses_the_answer_with_their_new_token_can_ask_again(api, duel, who):
    moved = duel.post("/moves", who, "earlier", move="shout")
    first = duel.post("/tokens", who, KEY)
    assert duel.post("/tokens", who, KEY).json == first.json
    assert duel.post("/tokens", who, "another key").status == 401
    assert duel.post("/moves", who, "earlier", move="shout").status == 401
    assert api.post(f"matches/{duel.id}/tokens", "a guess", KEY).status == 401
    assert Table(api, first.json).post("/moves", who, "earlier", move="shout").json == moved.json


def test_a_key_is_not_kept_when_the_store_fails(api, duel, monkeypatch):
    def fail(*_, **__):
        raise StorageError("The database /private/games.db cannot be used.")

    with monkeypatch.context() as patch:
        patch.setattr(api.library._application.store, "insert_events", fail)
        reply = duel.post("/moves", "ana", KEY, move="shout")
    assert (reply.refusal, b"/private" in reply.data) == ((503, "storage_error"), False)
    assert duel.post("/moves", "ana", KEY, move="shout").json["version"] == 2


@pytest.mark.parametrize(
    ("path", "who", "body", "version"),
    [("/moves", "bo", {"move": "shout"}, 3), ("/undo", "ana", {}, 2), ("/tokens", "ana", {}, 2)],
)
def test_a_copy_that_another_worker_finishes_first_gets_that_answer(
    open_api, database, monkeypatch, path, who, body, version
):
    table = open_api(database).new("duel", outcomes=DEAL)
    table.play("ana", "show c1")
    there, store, answers = (
        table.via(open_api(database)),
        table.client.library._application.store,
        [],
    )

    def after_the_other(rows, **more):
        monkeypatch.undo()
        answers.append(there.post(path, who, KEY, **body).json)
        store.insert_events(rows, **more)

    monkeypatch.setattr(store, "insert_events", after_the_other)
    assert [table.post(path, who, KEY, **body).json] == answers
    assert table.now("version") == version


def test_of_fifty_that_race_through_two_workers_one_moves(database):
    with Server(database, "--workers=2") as server:
        table = server.new(outcomes=["A3"])

        def for_version_1(n):
            return table.post("/moves", "ana", move=f"place a3 {n % 6}", expected_version=1).status

        assert Counter(at_once(50, for_version_1)) == {200: 1, 409: 49}
        copies = at_once(50, lambda _: table.post("/moves", "ana", KEY, move="enter member a5"))
        assert [(reply.status, reply.json) for reply in copies] == [(200, copies[0].json)] * 50
        assert table.now("version") == 3


def test_a_late_consent_counts_only_for_the_request_that_it_names(duel):
    duel.play("ana", "show c1")
    duel.play("bo", "show c2")
    shown = duel.post("/undo", "ana").json["pending_undo"]["id"]
    assert duel.now("pending_undo")["id"] == shown
    replacement = duel.post("/undo", "ana", n=2).json["pending_undo"]["id"]
    for _ in range(2):
        late = duel.post("/undo/answer", "bo", KEY, agree=True, request=shown)
        assert (late.refusal, duel.now("ply")) == ((409, "request_changed"), 2)
    assert duel.post("/undo/answer", "bo", agree=True, request=replacement).json["ply"] == 0


@pytest.mark.parametrize(
    ("path", "name", "body"),
    [
        ("/moves", "move", {"move": "shout", "outcomes": [], "expected_version": 2}),
        ("/undo", "undo", {"n": 1, "turn": False}),
        ("/redo", "redo", {}),
        ("/undo/answer", "answer", {"agree": True, "player": "ana"}),
        ("/abandon", "abandon", {}),
        ("/forks", "fork", {"ply": 0}),
        ("/tokens", "tokens", {"player": "bo"}),
    ],
)
def test_each_command_is_stored_under_the_hash_that_the_first_release_gave_it(
    api, duel, path, name, body
):
    duel.play("ana", "show c1")
    duel.post(path, "host", KEY, **body)
    pad = f"pad/{duel.id}/{duel.tokens['host']}/{KEY}" if name in ("fork", "tokens") else None
    expected = sha256(ascii(((name, sorted(body.items())), pad)).encode()).hexdigest()[:32]
    place = f"{duel.id}/key/" + sha256(f"*/{KEY}".encode()).hexdigest()[:32]
    note = api.library._application.store.note(place)
    assert msgspec.msgpack.decode(note.state)["command"] == expected
