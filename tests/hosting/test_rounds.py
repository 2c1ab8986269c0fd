"""Several players act at once, over HTTP."""

import json
from pathlib import Path

import pytest

GOOFSPIEL = Path(__file__).parents[2] / "examples/games/goofspiel.py"
THREE = ["ana", "bo", "cy"]
READS = ["", "/board.svg", "/board.txt", "/moves", "/log", "/stream"]


@pytest.fixture
def api(open_api):
    return open_api(games=[GOOFSPIEL])


def test_each_awaited_player_has_moves_and_is_not_made_stale_by_the_others(api):
    table, waiting = api.new("goofspiel", THREE), list(THREE)
    for player, card in (("cy", 1), ("ana", 2)):
        offers = {name: len(table.get("/moves", name).json["moves"]) for name in THREE}
        assert offers == {name: 13 * (name in waiting) for name in THREE}
        waiting.remove(player)
        reply = table.post("/moves", player, move=f"bid {card}", expected_version=1)
        assert reply.json["to_act"] == waiting
    assert table.post("/moves", "cy", move="bid 2", expected_version=1).status == 409
    assert table.post("/moves", "cy", move="bid 2").status == 422
    assert table.post("/moves", "bo", move="bid 3", expected_version=1).json["to_act"] == THREE
    assert table.post("/moves", "ana", move="bid 4", expected_version=1).status == 409
    lines = table.get("/stream").data.splitlines()
    entries = [json.loads(line[6:]) for line in lines if line.startswith(b"data: ")]
    assert [entry["to_act"] for entry in entries] == [THREE, ["ana", "bo"], ["bo"], THREE]


def test_nothing_that_another_player_or_a_spectator_reads_depends_on_a_held_move(api):
    def seen_after(bid, who):
        table = api.new("goofspiel", THREE, seed=1)
        table.play("ana", bid)
        answered = table.post("/moves", "cy", move="bid 1")
        assert answered.status == 200
        data = b"".join(table.get(path, who).data for path in READS)
        data += answered.data * (who == "cy")
        log = api.library.get(table.id).log()
        for varying in (table.id, *(entry[key] for entry in log for key in ("hash", "time"))):
            data = data.replace(varying.encode(), b"")
        return data

    for who in (None, "bo", "cy"):
        assert seen_after("bid 12", who) == seen_after("bid 13", who)
    for who in ("ana", "host"):
        assert b"bid 12" in seen_after("bid 12", who)


def test_a_host_who_reads_as_a_player_sees_no_other_held_move(api):
    table = api.new("goofspiel")
    table.play("ana", "bid 12")
    for path in READS:
        assert table.get(f"{path}?player=bo", "host").data == table.get(path, "bo").data
