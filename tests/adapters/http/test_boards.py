"""Boards over HTTP, and the files of the table."""

import re

import pytest

from ludocore.adapters import web


def test_a_board_is_drawn_for_the_asker_at_any_ply(api):
    table = api.new("totally-spies")
    table.play("ana", "choose 1")
    match = api.library.get(table.id)
    for who in ("ana", "bo", None):
        assert table.get("/board.svg", who).data.decode() == match.svg(who)
        assert table.get("/board.svg?ply=0", who).data.decode() == match.at(0).svg(who)
        assert table.get("/board.txt?ply=0", who).data.decode() == match.at(0).text(who)
    reply = table.get("/board.svg?player=bo", "host")
    assert reply.data.decode() == match.svg("bo")
    assert reply.headers["Content-Type"] == "image/svg+xml"
    assert reply.headers["Cache-Control"] == "no-store"
    assert table.get("/board.svg?player=bo", "ana").status == 403
    assert table.get("/board.svg?ply=2").status == 422


def test_a_game_without_a_picture_has_only_text(duel):
    assert (duel.get("/board.svg").status, duel.get("/board.txt").status) == (204, 200)


def test_a_game_of_the_first_release_gets_the_default_picture_only_on_request(duel):
    reply = duel.get("/board.svg?default=true", "ana")
    own = duel.get("", "ana").json["view"]["hands"]["ana"]
    assert reply.status == 200
    assert set(re.findall(r'data-part="(c\d)"', reply.data.decode())) == set(own)
    assert duel.get("/board.svg?default=false").status == 204
    assert duel.get("/board.svg?default=perhaps").status == 422


def test_the_scores_are_those_of_the_ply(api):
    table = api.new("tikal", outcomes=["A3"])
    match = api.library.get(table.id)
    for move in ("place a3 3", "enter leader a5", "move leader a5 a4"):
        match.play(move)
    while not match.view()["scores"]["ana"]:
        match.play(match.legal_moves()[-1])
    assert table.now("scores") == {"ana": 1, "bo": 0}
    assert table.get("?ply=3").json["scores"] == {"ana": 0, "bo": 0}


def test_an_option_lists_its_choices(api):
    choices = {
        each["name"]: each["choices"] for each in api.get("games/totally-spies").json["options"]
    }
    assert choices == {"chance": ["auto", "manual"]} | dict.fromkeys(
        ["ages", "play_on", "different_opponent"]
    )
    assert api.get("games/attacktix").json["options"][-1]["choices"] == [None, "triangle", "square"]


def test_the_table_allows_nothing_inline_or_from_elsewhere(api):
    policy = api.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    assert set(re.findall(r" (\S+?)(?:;|$)", policy)) == {"'none'", "'self'"}


@pytest.mark.parametrize("name", ["__init__.py", "index.html", "none.js", "..%2Fhttp%2Fapp.py"])
def test_only_the_tables_own_files_are_served(api, name):
    assert api.get("/table/main.js").headers["Content-Type"].startswith("text/javascript")
    assert api.get(f"/table/{name}").status == 404


def test_the_table_names_no_game(api):
    source = "".join(file.read_text() for file in web.FOLDER.glob("*.js")).lower()
    for game in api.get("games").json["games"]:
        assert game["id"] not in source
