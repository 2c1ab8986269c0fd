"""A site's own logins, through `identify`."""

import json
from contextlib import ExitStack, closing

import pytest
from flask import Flask, abort, session
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import ludocore
from ludocore.hosting import streams
from tests.duel import DEAL
from tests.rooms import Room
from tests.servers import Browser, Table, by_cookie

KEY = "a key that is long enough"
ELSEWHERE = "https://other.example"
READS = ["", "/board.svg", "/board.txt", "/moves", "/log", "/stream"]


@pytest.fixture
def api(open_api):
    return open_api(identify=by_cookie)


def visit(table, user, **headers):
    """The table as a user's browser reaches it. Its requests as `None` carry only the cookie."""
    return table.via(Browser(table.client, user, **headers))


@pytest.mark.parametrize("path", READS)
def test_a_login_reads_exactly_what_the_players_token_reads(api, path):
    table = api.new("totally-spies")
    for name in ("ana", "bo"):
        reply = visit(table, name).get(path)
        assert (reply.status, reply.data) == (200, table.get(path, name).data)
        assert reply.headers["Cache-Control"] == "no-store"
    assert visit(table, "ana").get(path).data != visit(table, "bo").get(path).data


def test_a_match_from_python_is_played_without_any_token(api):
    match = api.library.new("duel", ["ana", "bo"], outcomes=DEAL, undo="fair")
    table = Table(api, {"id": match.id, "tokens": {}, "host_token": None})
    ana, bo = visit(table, "ana"), visit(table, "bo")
    assert bo.post("/moves", None, move="show c2").refusal == (422, "out_of_turn")
    assert ana.play(None, "show c1")["you"] == "ana"
    assert ana.post("/undo", None).status == 202
    assert bo.post("/undo/answer", None, agree=True).json["ply"] == 0


def test_a_login_is_never_the_host_or_another_player_and_gets_no_token(duel):
    ana = visit(duel, "ana")
    for reply in (
        ana.get("?player=bo"),
        ana.get("/export"),
        ana.post("/moves", None, move="shout", player="bo"),
        ana.post("/abandon", None),
        ana.post("/tokens", None),
    ):
        assert reply.refusal == (403, "not_allowed")


@pytest.mark.parametrize("name", ["cy", "ANA", "host", "*", ""])
def test_any_other_name_is_a_spectator(duel, name):
    stranger = visit(duel, name)
    assert stranger.get().json == duel.get().json
    assert stranger.post("/moves", None, move="shout").refusal == (403, "not_allowed")


def test_a_token_overrides_the_login_even_if_it_has_been_replaced(duel):
    ana = visit(duel, "ana")
    assert ana.get("", "bo").json["you"] == "bo"
    duel.post("/tokens", "bo")
    assert ana.get("", "bo").refusal == (401, "bad_token")


def test_a_login_does_not_stand_for_the_servers_key_nor_the_key_for_a_login(open_api):
    api = open_api(identify=by_cookie, key="sesame")
    ana, body = Browser(api, "ana"), {"game": "duel", "players": ["ana", "bo"]}
    assert ana.post("matches", **body).refusal == ana.get("matches").refusal == (401, "bad_key")
    path = f"matches/{api.post('matches', 'sesame', **body).json['id']}"
    assert [client.get(path, "sesame").json["you"] for client in (api, ana)] == [None, "ana"]


def test_a_site_may_use_the_authorization_header_for_its_own_logins(open_api):
    users = {"Bearer a1": "ana", "Basic b2": "bo", "Bearer c3": "cy"}
    api = open_api(identify=lambda request, _: users.get(request.headers.get("Authorization")))
    table = api.new()
    seen = [table.get(Authorization=header).json["you"] for header in (*users, "Basic unknown")]
    assert seen == ["ana", "bo", None, None]
    assert table.get(Authorization="Bearer unknown").refusal == (401, "bad_token")


@pytest.mark.parametrize("path", READS)
def test_identify_may_use_the_match(open_api, path):
    api = open_api(identify=lambda _, match: match.to_move)
    table = api.new("totally-spies")
    assert table.get(path).data == table.get(path, table.created["to_move"]).data


@pytest.mark.parametrize(
    ("identify", "refusal", "logged"),
    [
        (lambda *_: {}["hunter2"], (500, "internal_error"), "KeyError: 'hunter2'"),
        (lambda *_: True, (500, "internal_error"), "or None, not a value of type bool"),
        (lambda *_: abort(401), (401, "unauthorized"), ""),
    ],
)
def test_if_identify_fails_the_request_fails(open_api, caplog, identify, refusal, logged):
    table = open_api(identify=identify).new("duel", outcomes=DEAL)
    reply = table.post("/moves", None, move="shout")
    assert (reply.refusal, b"hunter2" in reply.data) == (refusal, False)
    assert logged in caplog.text
    for text in (caplog.text, reply.json["detail"]):
        assert ("the site's function identify" in text) == (reply.status == 500)
    assert table.get("", "ana").json["version"] == 1


def test_an_identify_that_needs_a_match_logs_nobody_in_to_a_room(open_api, caplog):
    api = open_api(identify=lambda _, match: "ana" if "ana" in match.players else None)
    room = Room(api)
    assert (room.get().json["you"], api.get("rooms").status) == (None, 200)
    assert room.join("ana").refusal == (403, "not_allowed")
    assert caplog.text.count("identify gets None in place of a match") == 1
    assert api.new().get().json["you"] == "ana"


def test_any_other_bug_in_identify_fails_a_request_to_a_room(open_api):
    room = Room(open_api(identify=lambda request, _: request.user))
    assert room.join("ana").refusal == (500, "internal_error")


def test_the_log_of_a_failed_request_names_its_route_and_holds_no_secret(open_api, caplog):
    key = "0123456789abcdef"
    api = open_api(key=key, identify=lambda *_: 7)
    match = api.library.new("duel", ["ana", "bo"])
    assert api.get(f"matches/{match.id}/log").status == 500
    assert f"GET /api/v1/matches/{match.id}/log failed" in caplog.text
    for secret in (key, match.invite()["host_token"]):
        assert api.post(f"rooms/{secret}/join", name="ana").status == 500
        assert secret not in caplog.text
    assert caplog.text.count("POST /api/v1/rooms/<id>/join failed") == 2


def test_each_login_has_its_own_idempotency_keys(duel):
    ana, bo = visit(duel, "ana"), visit(duel, "bo")
    first = ana.post("/moves", None, "1", move="shout")
    assert ana.post("/moves", None, "1", move="shout").data == first.data
    assert bo.post("/moves", None, "1", move="shout").json["you"] == "bo"
    assert duel.post("/abandon", "host").json["version"] == 4
    assert "at least 16" in ana.post("/forks", None, "2").json["detail"]
    forks = [user.post("/forks", None, KEY).json["id"] for user in (ana, ana, bo, duel)]
    assert (forks[0] == forks[1], len(set(forks))) == (True, 3)


def open_stream(table, user):
    path = f"/api/v1/matches/{table.id}/stream"
    client = table.client.app.test_client(use_cookies=False)
    return closing(client.get(path, headers={"Cookie": f"user={user}"}))


def test_streams_at_the_same_entry_are_not_shared_between_logins(duel):
    with ExitStack() as stack:
        replies = [stack.enter_context(open_stream(duel, user)) for user in ("bo", "ana", "cy")]
        readers = [reply.iter_encoded() for reply in replies]
        assert all(b'"started"' in next(reader) for reader in readers)
        duel.play("ana", "bury c1")
        entries = [json.loads(next(reader).partition(b"data: ")[2]) for reader in readers]
    assert [entry["move"] for entry in entries] == ["bury ?", "bury c1", "bury ?"]


def test_a_logins_stream_ends_so_that_the_login_is_checked_again(duel, monkeypatch):
    monkeypatch.setattr(streams, "LOGIN_SECONDS", 0)
    with open_stream(duel, "ana") as reply:
        reader = reply.iter_encoded()
        assert (b'"started"' in next(reader), next(reader, None)) == (True, None)


FORGED = [
    {"Sec-Fetch-Site": "cross-site", "Origin": ELSEWHERE},
    {"Sec-Fetch-Site": "same-site"},
    {"Sec-Fetch-Site": "cross-site", "Origin": "http://localhost"},
    {"Origin": ELSEWHERE},
    {"Origin": "http://localhost:8001"},
    {"Origin": "null"},
]


@pytest.mark.parametrize("origins", [[], ["*"], [ELSEWHERE]])
def test_another_site_can_neither_act_nor_read_with_a_users_cookie(open_api, origins):
    table = open_api(identify=by_cookie, origins=origins).new("duel", outcomes=DEAL)
    table.play("ana", "shout")
    for headers in FORGED:
        forger = visit(table, "ana", **headers)
        assert forger.post("/moves", None, move="show c1").refusal == (403, "cross_site")
        bodiless = forger.client.ask("POST", f"matches/{table.id}/undo", None, None, {})
        assert bodiless.refusal == (403, "cross_site")
        read = forger.get()
        assert read.json == table.get().json
        assert "Access-Control-Allow-Credentials" not in read.headers
        assert forger.get("", "bo").json["you"] == "bo"
    assert table.now("version") == 2


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded"])
def test_a_form_cannot_use_a_login_even_in_a_browser_that_names_no_origin(api, duel, kind):
    duel.play("ana", "shout")
    ana, path = Browser(api, "ana", **{"Content-Type": kind}), f"matches/{duel.id}/undo"
    assert ana.ask("POST", path, None, b"", {}).refusal == (403, "cross_site")
    assert ana.ask("POST", path, None, b"{}", {}).refusal == (415, "not_json")
    assert duel.now("ply") == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "same-origin", "Origin": "https://a.example"},
        {"Origin": "http://localhost"},
    ],
)
def test_the_sites_own_pages_can_act_also_behind_a_proxy(duel, headers):
    assert visit(duel, "ana", **headers).play(None, "shout")["you"] == "ana"


def test_a_flask_site_reads_its_own_session(open_api):
    def identify(request, match):
        return site.session_interface.open_session(site, request).get("user")

    api, site = open_api(identify=identify), Flask(__name__)
    site.secret_key = "not very secret"
    site.wsgi_app = DispatcherMiddleware(site.wsgi_app, {"/play": api.app})
    site.add_url_rule("/login", "login", lambda: session.update(user="bo") or "Welcome.")
    browser, path = site.test_client(), f"/play/api/v1/matches/{api.new().id}"
    assert browser.get(path).json["you"] is None
    browser.get("/login")
    assert browser.get(path).json["you"] == "bo"


@pytest.mark.parametrize(
    "settings", [{"identify": "ana"}, {"identify": lambda request: "ana"}, {"spectators": "no"}]
)
def test_a_setting_of_the_wrong_type_is_refused(open_api, settings):
    with pytest.raises(ludocore.InvalidInput, match=f"{next(iter(settings))} must be"):
        open_api(**settings)
