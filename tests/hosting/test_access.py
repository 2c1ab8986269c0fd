import io
import re
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from ludocore.engine import EVERYONE
from tests.duel import DEAL
from tests.servers import Table

FORBIDDEN = (403, "not_allowed")
MANUAL = {"chance": "manual"}


def laid_bare(table, who):
    """The statuses of all that gives a match's secrets away."""
    replies = table.get("/audit", who), table.get("/export", who), table.post("/forks", who)
    return [reply.status for reply in replies]


def test_a_player_acts_and_looks_only_as_themselves(duel):
    assert duel.post("/moves", "bo", move="show c1").refusal == (422, "out_of_turn")
    for path in ("", "/moves", "/log", "/stream"):
        assert duel.get(f"{path}?player=ana", "bo").refusal == FORBIDDEN
        assert duel.get(f"{path}?player=ana").refusal == FORBIDDEN
        assert duel.get(f"{path}?player=BO", "bo").status == 200
    duel.play("bo", "shout")
    for path, body in (
        ("/moves", {"move": "show c1"}),
        ("/undo", {}),
        ("/redo", {}),
        ("/undo/answer", {"agree": True}),
        ("/tokens", {}),
    ):
        assert duel.post(path, "bo", player="ana", **body).refusal == FORBIDDEN
        assert duel.post(path, None, **body).refusal == FORBIDDEN
    assert duel.post("/abandon", "bo").refusal == duel.post("/abandon", None).refusal == FORBIDDEN
    assert (duel.get("/moves").json["moves"], duel.now("version")) == ([], 2)


def test_the_host_sees_everything_and_acts_for_anyone(duel):
    assert duel.get("", "host").json["views"]["bo"]["hands"]["bo"] == ["c2", "c4"]
    assert duel.get("?player=bo", "host").json == duel.get("", "bo").json
    assert duel.get("/moves", "host").json == duel.get("/moves", "ana").json
    assert duel.post("/moves", "host", move="shout", player="bo").json["you"] == "bo"
    assert duel.play("host", "bury c1 [c3]")["view"]["hands"]["ana"] == ["c3", "c9"]
    assert duel.get("/log", "host").json["entries"][-1]["move"] == "bury c1"


def test_a_wrong_token_is_not_taken_for_a_spectator(api, duel):
    for header in (f"Bearer {api.new().tokens['host']}", "Bearer", "Basic YQ==", "", "Bearer é"):
        reply = duel.get("", None, Authorization=header)
        assert (reply.refusal, reply.headers["WWW-Authenticate"]) == ((401, "bad_token"), "Bearer")


@pytest.mark.parametrize(
    "body",
    [{"move": "show c1 [6]"}, {"move": "bury c1 ［c2］"}, {"move": "show c1", "outcomes": [6]}],
)
def test_a_player_cannot_choose_outcomes(duel, body):
    assert duel.post("/moves", "ana", **body).refusal == FORBIDDEN
    assert duel.now("version") == 1


def test_at_a_real_table_a_player_supplies_what_is_not_secret(api):
    table = api.new("duel", options=MANUAL, outcomes=DEAL)
    for move in ("bury c1", "bury c1 [c2]", "bury c1 [c3]"):
        assert table.post("/moves", "ana", move=move).refusal == (403, "secret_outcome")
    needed = table.post("/moves", "ana", move="show c1").json
    assert (needed["code"], needed["choices"]) == ("outcome_needed", [1, 2, 3, 4, 5, 6])
    assert table.play("ana", "show c1 [5]")["view"]["scores"]["ana"] == 6
    tikal = api.new(options=MANUAL, outcomes=["A3"], host=False)
    assert tikal.play("ana", "place a3 3", "end [A5]")["view"]["hex"]["id"] == "A5"


def test_a_player_supplies_an_outcome_by_its_name(api):
    script = (Path(__file__).parents[2] / "examples/tikal-three-players.ludo").read_text()
    before_the_first_dig = script.partition("---\n")[2].partition("ana: dig a1")[0]
    table = api.new(players=["ana", "bo", "cy"], options=MANUAL, outcomes=["A2"], host=False)
    for player, move in re.findall(r"^(\w+): ([^#\n]+)", before_the_first_dig, re.M):
        table.play(player, move)
    assert table.play("ana", "dig a1 [Jade mask]")["view"]["treasures"]["ana"] == ["t1"]


def test_a_player_is_told_in_french_that_an_outcome_is_for_the_host(api):
    table = api.new("duel", options=MANUAL, outcomes=DEAL)
    headers = {"Content-Type": "application/json", "Accept-Language": "fr"}
    path, token = f"matches/{table.id}/moves", table.tokens["ana"]
    refusal = api.ask("POST", path, token, b'{"move": "bury c1"}', headers).json
    assert refusal["detail"].startswith("Seul l’hôte peut saisir ce résultat")


def test_an_open_draw_from_a_secret_pile_is_the_hosts_to_supply(api, monkeypatch):
    def turn_up(_, turn):
        turn.draw("top card", turn.state.deck, seen_by=EVERYONE)

    monkeypatch.setattr("tests.duel.Shout.play", turn_up)
    table = api.new("duel", options=MANUAL, outcomes=DEAL)
    assert table.post("/moves", "ana", move="shout").refusal == (403, "secret_outcome")
    assert table.post("/moves", "host", move="shout").json["choices"][0] == "c3"


def test_without_a_host_nobody_sees_every_hand_and_all_are_told(api, duel):
    table = api.new("duel", host=False)
    assert (table.tokens["host"], table.now("host"), duel.now("host")) == (None, False, True)
    assert table.post("/tokens", "ana").json["host_token"] is None
    start = {"game": "duel", "players": ["a", "b"], "host": False, "outcomes": DEAL}
    assert api.post("matches", **start).refusal == FORBIDDEN
    assert api.post("matches", **start, options=MANUAL).refusal == (403, "secret_outcome")


@pytest.mark.parametrize("who", ["ana", None])
def test_a_match_is_open_once_it_and_all_that_it_came_from_are_over(api, duel, who):
    child = Table(api, duel.post("/forks", "host").json)
    grandchild = Table(api, child.post("/forks", "host").json)
    assert laid_bare(duel, "host") == [200, 200, 201]
    for table in (grandchild, child):
        table.post("/abandon", "host")
        assert laid_bare(grandchild, who) == laid_bare(duel, who) == [403] * 3
    duel.post("/abandon", "host")
    assert laid_bare(grandchild, who) == laid_bare(duel, who) == [200, 200, 201]


def test_a_fork_whose_parent_is_elsewhere_is_never_open(open_api, api, duel):
    fork = Table(api, duel.post("/forks", "host").json)
    fork.post("/abandon", "host")
    elsewhere = open_api()
    elsewhere.library.load(io.BytesIO(fork.get("/export", "host").data))
    assert laid_bare(fork.via(elsewhere), None) == [403] * 3


def test_a_replaced_token_stops_working_in_every_worker(open_api, database):
    table = open_api(database).new("duel")
    there = table.via(open_api(database))
    assert there.get("", "ana").status == 200
    own = table.post("/tokens", "ana").json
    assert (list(own["tokens"]), own["host_token"], own["version"]) == (["ana"], None, 1)
    assert [there.get("", who).status for who in ("ana", "bo", "host")] == [401, 200, 200]
    assert there.client.get(f"matches/{table.id}", own["tokens"]["ana"]).json["you"] == "ana"
    assert list(table.post("/tokens", "host", player="bo").json["tokens"]) == ["bo"]
    fresh = Table(there.client, table.post("/tokens", "host").json)
    assert [there.get("", who).status for who in ("bo", "host")] == [401, 401]
    assert [fresh.get("", who).status for who in ("ana", "bo", "host")] == [200] * 3


def test_no_token_is_in_the_store_the_log_or_an_export(open_api, tmp_path):
    api = open_api(tmp_path / "games.db")
    table = api.new("duel")
    table.post("/moves", "ana", "one", move="shout")
    fork = Table(api, table.post("/forks", "host", "two").json)
    fresh = Table(api, table.post("/tokens", "host", "three").json)
    places = [fresh.get(path, "host").data for path in ("", "/log", "/export")]
    places += [file.read_bytes() for file in tmp_path.iterdir()]
    kept = api.library._application.store._select(
        "SELECT state FROM notes WHERE topic = 'answer/1'"
    )
    for (state,) in kept:
        with suppress(zlib.error):
            places.append(zlib.decompress(msgspec.msgpack.decode(state)["answer"]))
    assert (len(kept), b"ana shouts." in places[-1]) == (3, True)
    tokens = {token for each in (table, fork, fresh) for token in each.tokens.values() if token}
    assert len(tokens) == 9
    assert not any(token[5:].encode() in data for token in tokens for data in places)


def test_no_request_names_a_file_or_a_python_object(api, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("Thing = None")
    monkeypatch.syspath_prepend(tmp_path)
    start = {"game": "tikal", "players": ["ana", "bo"]}
    for named in ({"game": "planted:Thing"}, {"bots": {"bo": "planted:Thing"}}):
        assert api.post("matches", **start | named).refusal == (404, "not_found")
    assert "planted" not in sys.modules
    reply = api.post("matches", **start, edition="ludocore/games/tikal/edition.toml")
    assert (reply.status, "not valid TOML" in reply.json["detail"]) == (422, True)


@pytest.mark.parametrize("bot", ["expert@50", "mcts@99s"])
def test_a_seated_bot_takes_no_budget(api, bot):
    reply = api.post("matches", game="tikal", players=["ana", "bo"], bots={"bo": bot})
    assert reply.refusal == (404, "not_found")
    assert f'write "{bot.partition("@")[0]}" instead of "{bot}"' in reply.json["detail"]


def test_a_bot_with_manual_chance_is_refused_before_any_outcome_is_asked_for(api):
    settings = {"options": {"chance": "manual"}, "bots": {"bo": "random"}}
    reply = api.post("matches", game="totally-spies", players=["ana", "bo"], **settings)
    assert reply.refusal == (422, "invalid_input")
    assert "cannot play in a match with manual chance" in reply.json["detail"]


def test_with_a_key_the_lobby_needs_it_and_a_match_does_not(open_api):
    api, start = open_api(key="sesame"), {"game": "duel", "players": ["ana", "bo"]}
    table = Table(api, api.post("matches", "sesame", **start).json)
    for token in (None, "wrong", table.tokens["host"]):
        assert api.post("matches", token, **start).refusal == (401, "bad_key")
        assert api.get("matches", token).refusal == (401, "bad_key")
    assert len(api.get("matches", "sesame").json["matches"]) == 1
    assert table.play("ana", "shout")["version"] == table.now("version") == 2
    assert api.get(f"matches/{table.id}/export", "sesame").refusal == FORBIDDEN
    table.post("/abandon", "host")
    assert [table.post("/forks", who).status for who in (None, "ana")] == [401, 201]
    assert api.post(f"matches/{table.id}/forks", "sesame").status == 201


def test_cors_is_off_unless_origins_are_named(open_api):
    def allowed(api, origin):
        reply = api.ask("OPTIONS", "matches", None, None, {"Origin": origin})
        return [value for name, value in reply.headers if name.startswith("Access-Control-Allow")]

    named = open_api(origins=["https://Example.org/"])
    assert (
        allowed(open_api(), "https://example.org") == allowed(named, "https://example.org.uk") == []
    )
    assert allowed(named, "https://example.org")[:2] == ["https://example.org", "GET, POST, DELETE"]
    refused = named.get("matches/0", Origin="https://example.org")
    assert refused.headers["Access-Control-Allow-Origin"] == "https://example.org"


@pytest.mark.parametrize(
    ("path", "who", "body"),
    [
        ("/moves", "ana", {"move": "show c1", "outcomes": [6]}),
        ("/moves", "ana", {"move": "shout [1"}),
        ("/undo/answer", "host", {"agree": True}),
    ],
)
def test_a_stale_request_is_a_conflict_whatever_else_is_wrong_with_it(duel, path, who, body):
    assert duel.post(path, who, expected_version=9, **body).refusal == (409, "conflict")


@pytest.mark.parametrize("host", [True, False])
def test_a_refusal_says_when_the_match_has_no_host(api, host):
    table = api.new(host=host)
    for reply in (
        table.post("/adjudicate", "ana", winners=["ana"], reason="Bo is late."),
        table.post("/abandon", None),
        table.post("/bots", "ana", player="bo", bot="random"),
        table.post("/forks", "ana"),
        table.get("/export", "ana"),
        table.get("/audit", "ana"),
        table.delete("ana"),
    ):
        detail = reply.json["detail"]
        assert reply.refusal == (403, "not_allowed")
        assert detail.startswith("Only the host may" if host else "This match has no host")
        assert ("Python or the command line" in detail) != host
    for reply in (table.get("?player=bo", "ana"), table.post("/moves", None, move="end")):
        assert ("of the host" in reply.json["detail"]) == host


def test_a_match_says_who_refused_an_undo_until_something_else_happens(duel):
    duel.play("ana", "show c1")
    for refuser in ("bo", "ana"):
        duel.post("/undo", "ana")
        assert "refused_undo" not in duel.get().json
        duel.post("/undo/answer", refuser, agree=False)
        assert duel.now("refused_undo") == {"action": "undo", "player": "ana", "by": refuser}
    duel.play("bo", "shout")
    assert "refused_undo" not in duel.get().json
