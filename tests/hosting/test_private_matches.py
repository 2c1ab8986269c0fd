"""With `spectators=False`, a stranger cannot tell a match from one that does not exist."""

import sqlite3
from contextlib import closing

import pytest

from tests.duel import DEAL
from tests.servers import Browser, Table, by_cookie

KEY = "a key that is long enough"
NO_MATCH = "0" * 16
BODIES = {
    "moves": b'{"move": "shout"}',
    "answer": b'{"agree": true}',
    "adjudicate": b'{"winners": [], "reason": "Late."}',
    "bots": b'{"player": "bo", "bot": "random"}',
    "corrections": b'{"ply": 0, "outcomes": []}',
}
QUERIES = {"proposals": "?part=a1&x=1&y=1"}


def answers(client, match_id, token):
    """The response of every route of a match, without the match's id."""
    app, found = getattr(client, "app", None) or client.client.app, {}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/api/v1/matches/<id>"):
            for method in rule.methods - {"OPTIONS", "HEAD"}:
                body = BODIES.get(rule.rule.rpartition("/")[2], b"{}")
                headers = {"Content-Type": "application/json", "Idempotency-Key": "1"}
                query = QUERIES.get(rule.rule.rpartition("/")[2], "")
                path = rule.rule.replace("<id>", match_id) + query
                reply = client.ask(method, path, token, body, headers)
                found[method, rule.rule] = reply.status, reply.data.replace(match_id.encode(), b"")
    return found


@pytest.mark.parametrize("state", ["running", "over", "damaged", "without seats"])
def test_every_route_answers_a_stranger_as_if_there_were_no_match(open_api, tmp_path, state):
    api = open_api(tmp_path / "games.db", spectators=False, key="sesame", identify=by_cookie)
    table, other = (
        Table(api, api.post("matches", "sesame", game="duel", players=["ana", "bo"]).json)
        for _ in range(2)
    )
    if state == "over":
        assert table.post("/abandon", "host").status == 200
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        if state == "damaged":
            database.execute("UPDATE entries SET state = 'x' WHERE originator_id = ?", [table.id])
        if state == "without seats":
            database.execute("UPDATE notes SET state = 'x'")
    for client, token in (
        (api, None),
        (api, "sesame"),
        (api, "wrong"),
        (api, other.tokens["host"]),
        (Browser(api, "cy"), None),
    ):
        found = answers(client, table.id, token)
        assert found == answers(client, NO_MATCH, token)
        assert {status for status, _ in found.values()} == {404}
    assert api.get("matches", "sesame").refusal == (403, "not_allowed")


def test_players_and_the_host_use_a_private_match_and_its_fork_is_private_too(open_api):
    api = open_api(spectators=False, identify=by_cookie)
    table = api.new("duel", outcomes=DEAL)
    table.play("ana", "show c1")
    assert table.via(Browser(api, "bo")).play(None, "show c2")["you"] == "bo"
    assert b'"show c2"' in table.get("/stream", "ana").data
    table.post("/abandon", "host")
    assert table.get("/export", "bo").status == 200
    fork = Table(api, table.post("/forks", "bo").json)
    assert [fork.get("", who).status for who in (None, "ana", "host")] == [404, 200, 200]


def test_a_player_who_lost_their_new_token_can_still_ask_again(open_api):
    table = open_api(spectators=False).new()
    first = table.post("/tokens", "ana", KEY)
    assert table.get("", "ana").status == 404
    assert table.post("/tokens", "ana", KEY).json == first.json
    assert table.post("/tokens", None, KEY).status == 404
