"""`audit --all` and `rows`, and the bots that `simulate` and `play` record."""

import csv
import io
import json
import sqlite3
import sys
from contextlib import closing

import pytest

import ludocore
from ludocore.api.lineups import record_bots
from tests.servers import Local, eventually

OWN_BOT = "tests.bots.custom_bots:first"


def table(shell, kind):
    return list(csv.DictReader(io.StringIO(shell(f"rows {kind}"))))


def test_audit_all_prints_a_receipt_that_exposes_a_lost_match(shell):
    lost = shell("new tikal ana bo").strip()
    receipt = shell("audit --all").splitlines()[-1].removeprefix("Receipt: ")
    shell("new tikal cy di")
    assert shell(f"audit --all --receipt {receipt}").startswith("The audit passed: 2 matches")
    with closing(sqlite3.connect(shell.database)) as connection, connection:
        connection.execute("DELETE FROM entries WHERE originator_id = ?", [lost])
    done = shell.run(f"audit --all --receipt {receipt} --json")
    (problem,) = json.loads(done.stdout)["problems"]
    assert (done.exit_code, problem["match"], problem["kind"]) == (1, lost, "vanished")


@pytest.mark.parametrize("arguments", ["", "last --all", "--all --head 0", "last --receipt R"])
def test_audit_takes_either_one_match_or_all(shell, arguments):
    done = shell.run(f"audit {arguments}")
    assert (done.exit_code, "--all" in done.stderr) == (2, True)


def test_an_empty_library_has_tables_with_headings(shell):
    assert shell("rows players").startswith("match,game,seat,player,bot,")
    assert shell.json("rows events") == []


def test_text_is_safe_in_a_spreadsheet_and_numbers_stay_numbers(shell):
    with ludocore.open(shell.database) as library:
        match = library.new("tikal", ["-ana", "Zoë"])
        record_bots(match, {"Zoë": '=HYPERLINK("x");@y'})
        match.resign("-ana")
        assert shell.json("rows players") == list(library.rows("players"))
    assert [(r["player"], r["bot"], r["payoff"], r["won"]) for r in table(shell, "players")] == [
        ("'-ana", "", "-1.0", "false"),
        ("Zoë", "'=HYPERLINK(\"x\");'@y", "1.0", "true"),
    ]


def test_a_stored_simulation_names_its_bots_everywhere(shell, example):
    game = example("kuhn_poker")
    shell(f"simulate {game} greedy {OWN_BOT} -n 2 --seed 0 --jobs 1 --store")
    assert [row["bot"] for row in table(shell, "players")] == ["greedy", OWN_BOT, OWN_BOT, "greedy"]
    for command in ("show", "stats"):
        assert f"Bots: p1 is {OWN_BOT}, p2 is greedy." in shell(f"{command} last")
        assert shell.json(f"{command} last")["bots"] == {"p1": OWN_BOT, "p2": "greedy"}


def test_play_records_who_last_moved_for_each_seat(shell):
    def bots():
        return [row["bot"] for row in table(shell, "players")]

    shell(f"play tikal ana bo={OWN_BOT} --outcomes A3", input="quit\n")
    assert bots() == ["", OWN_BOT]
    assert f"Bots: bo is {OWN_BOT}." in shell("show last")
    shell("play last", input="place a3 3\nend\nquit\n")
    assert bots() == ["", OWN_BOT]
    shell("play last ana=mcts@2 bo", input="place a2 0\nquit\n")
    assert bots() == ["", ""]
    shell("play last ana bo=mcts@2", input="quit\n")
    assert bots() == ["", "mcts@2"]


def test_neither_a_server_nor_the_terminal_loads_a_recorded_bot(shell, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("def bot(position): return position.legal_moves()[0]")
    monkeypatch.syspath_prepend(tmp_path)
    with ludocore.open(shell.database) as library:
        match = library.new("tikal", ["ana", "bo"], bots={"ana": "random"})
        record_bots(match, {"bo": "planted:bot"})
        server, path = Local(ludocore.create_app(library)), f"matches/{match.id}"
        eventually(lambda: server.get(path).json["to_move"] == "bo")
        assert server.get(path).json["bots"] == {"ana": "random"}
        shell("play last", input="quit\n")
        match.abandon()
        assert match.as_dict()["bots"]["bo"] == "planted:bot"
    shell("play last", input="quit\n")
    assert "planted" not in sys.modules


def test_a_database_that_does_not_exist_does_not_pass_the_audit(shell):
    done = shell.run("--db typo.db audit --all")
    assert done.exit_code != 0
    assert "typo.db does not exist" in done.stderr
