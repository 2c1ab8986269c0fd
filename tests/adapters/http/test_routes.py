import io
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from click.testing import CliRunner
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.test import Client

import ludocore
from ludocore.cli.main import ludocore as command_line
from ludocore.hosting.service import UNREADABLE
from ludocore.loading.editions import edition_text
from tests.duel import DEAL


@pytest.mark.parametrize("game", ludocore.games().values(), ids=lambda game: game.id)
def test_each_game_is_played_as_the_library_plays_it(api, game):
    players = ["ana", "bo", "cy", "di"][: min(game.player_counts)]
    table, random = api.new(game.id, players, seed=3), Random(3)
    position = ludocore.start(game.id, players, seed=3)
    assert api.get(f"games/{game.id}").json["title"] == game.title
    while not position.over and position.ply < 30:
        player = position.to_move
        offered = [offer["move"] for offer in table.get("/moves", player).json["moves"]]
        assert offered == [str(move) for move in position.legal_moves()]
        move = random.choice(offered)
        after = table.play(player, move)
        events = position.play(move)
        assert after["events"] == [e.as_dict() | {"text": position.sentence(e)} for e in events]
        assert (after["view"], after["you"]) == (position.view(player), player)
    assert table.get("/audit", "host").json["entries"] == position.ply + 1


def test_the_games_include_those_given_to_the_library(api):
    listed = api.get("games").json
    assert [game["id"] for game in listed["games"]] == sorted([*ludocore.games(), "duel"])
    assert listed["bots"] == ["random", "greedy", "mcts", "expert"]


def test_a_new_match_says_where_it_is_and_is_fair(api):
    reply = api.post("matches", game="Tikal", players=["ana", "李雷"])
    assert (reply.status, list(reply.json["tokens"])) == (201, ["ana", "李雷"])
    assert api.get(reply.headers["Location"]).json["undo"] == "fair"
    assert reply.headers["Cache-Control"] == "no-store"


def test_the_command_line_shows_the_same_match(open_api, tmp_path):
    table = open_api(tmp_path / "a.db").new("totally-spies", bots={"bo": "random"})
    line = ["--db", str(tmp_path / "a.db"), "show", table.id, "--as", "ana", "--json"]
    assert json.loads(CliRunner().invoke(command_line, line).stdout) == table.get("", "ana").json


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_an_edition_is_sent_as_its_text(api, saved):
    text = edition_text(ludocore.games()["totally-spies"]).replace("Stand-in cards", "Mine")
    assert api.new("totally-spies", edition=saved(text)).now("view")["edition"] == "Mine"


def test_a_refusal_is_a_problem(duel):
    reply = duel.post("/moves", "ana", move="show c2")
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.json == {
        "status": 422,
        "type": "urn:ludocore:problem:illegal_move",
        "title": "Illegal move",
        "code": "illegal_move",
        "detail": 'You do not hold c2. The nearest legal move is "show c1".',
        "suggestion": "show c1",
    }
    assert duel.post("/moves", "ana", move="shout", expected_version=2).refusal == (409, "conflict")
    assert duel.post("/moves", "ana", mov="shout").json["detail"] == (
        "move: missing data for required field. mov: unknown field."
    )
    wrong_method = duel.get("/undo")
    assert wrong_method.refusal == (405, "method_not_allowed")
    assert "POST" in wrong_method.headers["Allow"]


@pytest.mark.parametrize("name", ["0" * 16, "last", "%00", "%ff"])
@pytest.mark.parametrize("token", [None, "wrong"])
def test_an_unknown_match_is_not_found_even_before_the_file_exists(open_api, tmp_path, name, token):
    api = open_api(tmp_path / "games.db")
    assert api.get(f"matches/{name}", token).refusal == (404, "not_found")
    assert api.get("/healthz").json == {"ok": True}
    assert list(tmp_path.iterdir()) == []


def test_a_fault_is_logged_and_not_told(api, duel, monkeypatch, caplog):
    monkeypatch.setattr("tests.duel.Shout.play", lambda *_: {}["c2"])
    reply = duel.post("/moves", "ana", move="shout")
    assert (reply.refusal, b"c2" in reply.data) == ((500, "internal_error"), False)
    assert "KeyError: 'c2'" in caplog.text
    assert duel.now("version") == 1


def test_a_damaged_match_is_read_and_forked_but_only_its_audit_tells_why(open_api, tmp_path):
    table = open_api(tmp_path / "games.db").new("duel", outcomes=DEAL)
    table.play("ana", "shout")
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        database.execute("UPDATE entries SET state = 'c9' WHERE originator_version = 2")
    table = table.via(api := open_api(tmp_path / "games.db"))
    assert table.now("problem") == api.get("matches").json["matches"][0]["problem"] == UNREADABLE
    assert table.post("/moves", "ana", move="shout").refusal == (409, "damaged")
    assert table.get("/audit", "host").json["problems"][0]["version"] == 2
    assert table.post("/forks", "host").json["problem"] is None


def test_a_damaged_file_is_not_blamed_on_the_match(open_api, tmp_path):
    table = open_api(tmp_path / "games.db").new()
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = 'nonsense'; "
            "PRAGMA schema_version = 99"
        )
    reply = table.get()
    assert (reply.status, reply.json["detail"].split(".")[0]) == (409, "The store is damaged")


def test_matches_and_entries_come_in_pages(open_api, place):
    api = open_api(place)
    tables = [api.new(game, outcomes=DEAL * (game == "duel")) for game in ("duel", "tikal", "duel")]
    first = api.get("matches?limit=2").json
    second = api.get(f"matches?limit=2&after={first['next']}").json
    assert [m["id"] for m in second["matches"][::-1] + first["matches"][::-1]] == [
        table.id for table in tables
    ]
    assert (second["next"], len(api.get("matches?game=duel").json["matches"])) == (None, 2)
    table = tables[0]
    table.play("ana", "shout", "bury c9")
    table.post("/undo", "host", n=2)
    table.post("/redo", "host")
    pages = [table.get(f"/log?limit=2&after={after}", "bo").json for after in (0, 2, 4, 6)]
    assert [page["next"] for page in pages] == [2, 4, None, None]
    entries = [entry for page in pages for entry in page["entries"]]
    assert entries == api.library.get(table.id).log("bo")


def test_the_list_of_matches_is_filtered(api):
    first, second, third = (api.new("duel", pair) for pair in (["a", "b"], ["b", "c"], ["c", "a"]))
    third.post("/resign", "c")

    def found(query):
        return [match["id"] for match in api.get(f"matches?{query}").json["matches"]]

    assert found("player=A") == [third.id, first.id]
    assert (found("player=a&over=false"), found("over=true")) == ([first.id], [third.id])
    assert (found("to_act=b"), found("player=%27%00")) == ([second.id], [])
    assert found(f"player=b&limit=1&after={second.id}") == [first.id]
    assert api.get("matches?over=perhaps").status == 422


def test_an_undo_waits_for_consent(open_api, place):
    table = open_api(place).new("duel", ["ana", "bo", "cy"], outcomes=DEAL)
    table.play("ana", "shout", "show c1")
    asked = table.post("/undo", "ana")
    assert (asked.status, asked.json["pending_undo"]["waiting"]) == (202, ["bo", "cy"])
    assert table.post("/undo/answer", "host", agree=True).status == 422
    assert table.post("/undo/answer", "host", agree=True, player="bo").status == 202
    done = table.post("/undo/answer", "cy", agree=True)
    assert (done.status, done.json["ply"], done.json["pending_undo"]) == (200, 1, None)
    assert table.post("/undo", "ana").json["ply"] == 0
    assert table.post("/redo", "ana", n=2).status == 202
    assert table.post("/undo/answer", "bo", agree=False).status == 200
    assert table.post("/undo/answer", "cy", agree=True).refusal == (409, "no_request")
    assert table.get("/audit", "host").json["ok"]


@pytest.mark.parametrize("format", ["jsonl", "ludo"])
def test_an_export_can_be_loaded_elsewhere(api, format):
    table = api.new(outcomes=["A3"])
    table.play("ana", "place a3 3")
    reply = table.get(f"/export?format={format}", "host")
    assert ludocore.open().load(io.BytesIO(reply.data)).view() == table.now("view")
    assert f"{table.id}.{format}" in reply.headers["Content-Disposition"]


def test_it_works_under_a_prefix_and_its_viewer_needs_no_network(api):
    site = Client(DispatcherMiddleware(None, {"/play": api.app}))
    made = site.post("/play/api/v1/matches", json={"game": "tikal", "players": ["a", "b"]})
    assert made.location == f"/play/api/v1/matches/{made.json['id']}"
    assert site.get("/play/api/v1/openapi.json").json["servers"] == [{"url": "/play"}]
    page = site.get("/play/docs")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for name in ("swagger-ui.css", "swagger-ui-bundle.js", "start.js"):
        assert f'"docs/{name}"' in page.text
        with site.get(f"/play/docs/{name}") as file:
            assert file.status_code == 200
