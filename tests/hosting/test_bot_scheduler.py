import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import ludocore
from ludocore import StorageError
from ludocore.engine import Game
from ludocore.hosting import bot_processes, bot_scheduler
from ludocore.hosting.bot_processes import BotProcesses
from ludocore.matches.commands import execute
from ludocore.matches.notes import summons
from tests.duel import DEAL, Duel
from tests.hosting.round_games import Discards, Votes
from tests.records.forged_logs import off_the_board
from tests.servers import Local, Table, eventually


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    monkeypatch.setattr(bot_scheduler, "GRACE", 0.05)
    monkeypatch.setattr(bot_scheduler, "THINKING", 0.02)


def waits_for(table, player):
    eventually(lambda: table.now("to_move") == player)


class Slow(Duel):
    """In a thinker's process, it does not come back for as long as a file exists."""

    id = "slow"

    def legal_moves(self, state, player):
        test, flag = os.environ["LUDOCORE_TEST_HANG"].split(" ", 1)
        while os.getpid() != int(test) and Path(flag).exists():
            time.sleep(0.01)
        return super().legal_moves(state, player)


class SlowMenu(Slow):
    id = "slow-menu"
    menu = True


class Noisy(Duel):
    """It prints as a C library does, past `sys.stdout`."""

    id = "noisy"

    def evaluate(self, state, player):
        os.write(1, b"WARNING: unstable\n")
        return 0


@pytest.fixture
def hang(tmp_path, monkeypatch):
    (tmp_path / "hang").touch()
    monkeypatch.setenv("LUDOCORE_TEST_HANG", f"{os.getpid()} {tmp_path / 'hang'}")
    return tmp_path / "hang"


@pytest.mark.parametrize("game", ludocore.games().values(), ids=lambda game: game.id)
def test_each_bot_moves_in_each_game(api, game, caplog):
    players = ["ana", "bo", "cy", "di"][: min(game.player_counts)]
    for bot in ("random", "greedy", "mcts"):
        table = api.new(game.id, players, bots=dict.fromkeys(players, bot))
        assert table.created["tokens"] == {}
        eventually(lambda table=table: table.now("ply") >= 2)
        table.post("/abandon", "host")
        assert table.get("/audit", "host").json["ok"]
    assert caplog.text == ""


@pytest.mark.slow
def test_with_several_workers_that_all_try_a_bot_moves_once(
    open_api, database, monkeypatch, caplog
):
    monkeypatch.setattr(bot_scheduler, "GRACE", 0)
    monkeypatch.setattr("ludocore.hosting.store_watcher.POLL", 0.001)
    bots = {"ana": "random", "bo": "random"}
    alone, shared, *_ = map(open_api, [None, database, database, database])
    tables = [api.new(seed=5, bots=bots) for api in (alone, shared)]
    eventually(lambda: all(table.now("over") for table in tables))
    one, other = ([e["move"] for e in table.get("/log").json["entries"]] for table in tables)
    assert (one, caplog.text) == (other, "")


def test_a_bot_answers_the_command_line_and_carries_on_after_a_restart(open_api, place):
    api = open_api(place)
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"}, undo="free")
    match = api.library.get(table.id)
    match.play("bury c1")
    eventually(lambda: match.to_move == "ana")
    api.app.extensions["ludocore"].close()
    match.play("bury c9")
    assert match.to_move == "bo"
    ludocore.create_app(api.library)
    eventually(lambda: match.to_move != "bo")


def test_a_finished_match_is_not_looked_at_again_unless_it_is_reopened(open_api, place):
    api = open_api(place)
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"}, undo="free")
    store, match = api.library._application.store, api.library.get(table.id)
    eventually(lambda: store.odd_notes("bots/") == [f"bots/{table.id}"])
    table.post("/abandon", "host")
    eventually(lambda: store.odd_notes("bots/") == [])
    api.app.extensions["ludocore"].close()
    match.undo()
    match.play("bury c1")
    waits_for(table.via(Local(ludocore.create_app(api.library))), "ana")
    assert store.odd_notes("bots/") == [f"bots/{table.id}"]


def test_a_bot_agrees_to_an_undo_and_a_person_must_still_be_asked(api):
    alone = api.new("duel", outcomes=DEAL, bots={"bo": "random"})
    alone.play("ana", "bury c1")
    waits_for(alone, "ana")
    assert alone.post("/undo", "ana", turn=True).json["ply"] == 0
    assert alone.get("/audit", "host").json["ok"]
    three = api.new("duel", ["ana", "bo", "cy"], outcomes=DEAL, bots={"CY": "Random"})
    three.play("ana", "show c1")
    assert three.post("/undo", "ana").json["pending_undo"]["waiting"] == ["bo"]


def test_a_fork_keeps_its_bots_unless_told(api):
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"})
    assert table.post("/forks", "host", bots={}).json["tokens"].keys() == {"ana", "bo"}
    fork = Table(api, table.post("/forks", "host").json)
    fork.play("ana", "bury c1")
    waits_for(fork, "ana")
    assert table.post("/tokens", "host", player="bo").status == 403


def test_a_bot_needs_a_seat_and_automatic_chance(api):
    start = {"game": "tikal", "players": ["ana", "bo"], "outcomes": ["A3"]}
    assert api.post("matches", **start, bots={"cy": "random"}).status == 404
    manual = api.post("matches", **start, bots={"bo": "random"}, options={"chance": "manual"})
    assert (manual.status, api.library.matches()) == (422, [])


def test_a_bot_that_thinks_holds_up_nothing_and_does_not_move_in_a_changed_match(open_api, hang):
    api = open_api(games=[Duel, Slow])
    stuck = api.new("slow", outcomes=DEAL, bots={"bo": "greedy"})
    stuck.play("ana", "bury c1")
    for bot in ("random", "greedy"):
        other = api.new("duel", outcomes=DEAL, bots={"bo": bot})
        other.play("ana", "bury c1")
        waits_for(other, "ana")
    assert stuck.post("/undo", "ana").json["version"] == 3
    hang.unlink()
    eventually(lambda: not api.app.extensions["ludocore"].background.bots._busy)
    assert stuck.now("version") == 3
    stuck.play("ana", "bury c9")
    waits_for(stuck, "ana")


def test_a_random_bot_works_out_a_menu_apart_from_the_other_bots(open_api, hang):
    api = open_api(games=[Duel, SlowMenu])
    stuck = api.new("slow-menu", bots={"ana": "random"})
    waits_for(api.new("duel", bots={"ana": "random"}), "bo")
    assert stuck.now("ply") == 0
    hang.unlink()
    waits_for(stuck, "bo")


def test_what_a_game_prints_does_not_spoil_a_bots_answer(open_api, caplog):
    waits_for(open_api(games=[Noisy]).new("noisy", bots={"ana": "greedy"}), "bo")
    assert caplog.text == ""


def test_a_bot_whose_position_cannot_be_sent_moves_at_random(open_api, monkeypatch, caplog):
    monkeypatch.setattr(Duel, "__reduce__", lambda game: memoryview(b"").__reduce_ex__(5))
    waits_for(open_api().new("duel", bots={"ana": "greedy"}), "bo")
    assert "The bot greedy failed to choose a move (TypeError" in caplog.text


def test_a_bot_that_overruns_is_stopped_and_the_match_goes_on(open_api, hang, monkeypatch, caplog):
    monkeypatch.setattr(bot_processes, "OVERTIME", 0.2)
    table = open_api(games=[Slow]).new("slow", bots={"ana": "mcts"})
    waits_for(table, "bo")
    assert "The bot mcts failed to choose a move" in caplog.text


@pytest.mark.parametrize("main", [False, True])
def test_a_bot_thinks_about_a_game_from_a_file_or_from_the_main_module(tmp_path, main):
    program = """
import ludocore, time
library = ludocore.open(games=[Duel])
start = {"game": "duel", "players": ["x", "o"], "bots": {"x": "greedy", "o": "greedy"}}
ludocore.create_app(library).test_client().post("/api/v1/matches", json=start)
while not library.find("last").over:
    time.sleep(0.01)
"""
    source = Path("tests/duel.py").read_text()
    (tmp_path / "mine.py").write_text(source)
    program = f"{source if main else 'from mine import Duel'}\n{program}"
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_bot_in_an_impossible_history_reports_damage_and_not_a_fault(api, bot, caplog):
    match = api.library.load(off_the_board())
    match.seat_bot("ana", bot)
    eventually(lambda: "cannot work with this match's history" in caplog.text)
    assert ({record.levelname for record in caplog.records}, match.version) == ({"WARNING"}, 3)


def test_a_bot_does_not_make_a_move_that_it_chose_before_a_restore(
    open_api, hang, tmp_path, caplog
):
    api = open_api(tmp_path / "games.db", games=[Slow])
    table = api.new("slow", outcomes=DEAL, bots={"bo": "greedy"})
    scheduler = api.app.extensions["ludocore"].background.bots
    table.play("ana", "bury c1")
    eventually(lambda: scheduler._busy)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        database.execute("DELETE FROM entries WHERE originator_version = 2")
    # The version is 2 again, but now it is ana who is to move.
    table.play("ana", "shout")
    hang.unlink()
    eventually(lambda: not scheduler._busy)
    assert (table.now("version"), caplog.text) == (2, "")


def test_a_bot_tries_again_when_the_store_is_back(api, monkeypatch):
    table = api.new("duel", outcomes=DEAL, bots={"bo": "random"})
    store, insert = api.library._application.store, api.library._application.store.insert_events

    def fail_for_bo(rows, *notes, **more):
        if rows and b'"player":"bo","move"' in rows[0].state:
            monkeypatch.setattr(store, "insert_events", insert)
            raise StorageError("Away.")
        return insert(rows, *notes, **more)

    monkeypatch.setattr(store, "insert_events", fail_for_bo)
    match = api.library.get(table.id)
    table.play("ana", "bury c1")
    eventually(lambda: match.to_move == "ana")
    assert store.insert_events is insert


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_stops_the_server_does_not_make_a_bot_move_at_random(stop, caplog):
    question = ("greedy", 1, 60, ludocore.start("tikal", ["ana", "bo"], seed=1), "ana")
    with closing(BotProcesses()) as thinkers, ThreadPoolExecutor(1) as pool:
        first = pool.submit(thinkers.choose, *question).result()
        thinkers._idle[0].send_signal(stop)
        assert pool.submit(thinkers.choose, *question).result() == first
    assert caplog.messages == []


THREE = ["ana", "bo", "cy"]


def scheduler_of(api):
    return api.app.extensions["ludocore"].background.bots


def resign_only(library, match, player):
    """Resigns as a server does. `Match.resign` would also make the bot's moves itself."""
    application = library._application
    execute(application, application.repository.lease(match.id), lambda c: c.resign(player))


@pytest.fixture
def questions(monkeypatch):
    """The player and the seconds of each move that a bot's process is asked for."""
    asked, choose = [], BotProcesses.choose

    def spy(self, name, seed, seconds, position, player):
        asked.append((player, seconds))
        return choose(self, name, seed, seconds, position, player)

    monkeypatch.setattr(BotProcesses, "choose", spy)
    return asked


@pytest.mark.parametrize("game", [Votes, Discards])
def test_in_a_round_a_bot_waits_neither_for_a_person_nor_for_another_bot(open_api, hang, game):
    match = open_api().library.new(game, THREE, bots={"bo": "greedy", "cy": "random"})
    eventually(lambda: match.to_act == ["ana", "bo"])
    hang.unlink()
    eventually(lambda: match.to_act == ["ana"])


def test_a_persons_move_in_the_same_round_does_not_waste_a_bots_thinking(open_api, hang, questions):
    match = open_api().library.new(Votes, THREE, bots={"bo": "greedy"})
    eventually(lambda: questions)
    match.play("vote 1", player="ana")
    hang.unlink()
    eventually(lambda: match.to_act == ["cy"])
    assert len(questions) == 1


def test_a_bot_thinks_again_if_its_move_has_become_illegal(
    open_api, hang, questions, caplog, monkeypatch
):
    monkeypatch.setattr(bot_scheduler, "THINKING", 30)  # This is time enough to try every move.
    match = open_api().library.new(Discards, ["ana", "bo"], bots={"bo": "greedy"})
    eventually(lambda: questions)
    match.play("take 3", player="ana")
    hang.unlink()
    eventually(lambda: match.over)
    assert (match.scores, len(questions), caplog.text) == ({"ana": 3, "bo": 2}, 2, "")


def test_a_bot_takes_a_seat_that_another_process_hands_over(open_api, database, monkeypatch):
    monkeypatch.setattr(summons, "_KEPT", 0)
    api = open_api(database)
    with ludocore.open(database) as other:
        match = other.new(Duel, ["ana", "bo"])
        eventually(lambda: match.id in scheduler_of(api)._without_bots)
        match.seat_bot("ana", "random")
        eventually(lambda: match.to_move == "bo")
        eventually(lambda: other._application.store.notes_starting("summons/") == [])


def test_a_bot_answers_another_process(open_api, database):
    open_api(database, games=[Votes])
    with ludocore.open(database) as other:
        match = other.new(Votes, THREE, bots={"cy": "random"})
        eventually(lambda: match.to_act == ["ana", "bo"])
        match.play("vote 1", player="bo")
        match.play("vote 1", player="ana")
        eventually(lambda: match.ply == 4)


@pytest.mark.parametrize("running", [False, True])
def test_a_bot_plays_for_a_player_who_resigned_elsewhere(open_api, tmp_path, running):
    with ludocore.open(tmp_path / "games.db") as other:
        match = other.new(Duel, THREE)
        if running:
            api = open_api(tmp_path / "games.db")
            match.play("shout")
            eventually(lambda: match.id in scheduler_of(api)._without_bots)
        resign_only(other, match, "ana")
        if not running:
            open_api(tmp_path / "games.db")
        eventually(lambda: match.to_move == "bo")


def test_a_bot_plays_for_a_player_who_resigned_in_a_script_or_an_imported_log(api, tmp_path):
    with ludocore.open() as other:
        original = other.new(Duel, THREE)
        resign_only(other, original, "ana")
        original.export(tmp_path / "match.jsonl")
        original.export(tmp_path / "match.ludo")
    matches = [api.library.load(tmp_path / name) for name in ("match.jsonl", "match.ludo")]
    eventually(lambda: all(match.to_move == "bo" for match in matches))


def test_a_bot_that_is_thinking_does_not_move_once_its_seat_is_handed_back(open_api, hang):
    api = open_api()
    match = api.library.new(Votes, THREE, bots={"bo": "greedy"})
    eventually(lambda: scheduler_of(api)._busy)
    match.seat_bot("bo", None)
    hang.unlink()
    eventually(lambda: not scheduler_of(api)._busy)
    assert match.to_act == THREE


def test_a_bot_that_is_thinking_drops_a_deleted_match_quietly(open_api, hang, caplog):
    api = open_api()
    match = api.library.new(Votes, THREE, bots={"bo": "greedy"})
    eventually(lambda: scheduler_of(api)._busy)
    api.library.delete(match.id)
    hang.unlink()
    eventually(lambda: not scheduler_of(api)._busy)
    waits_for(api.new("duel", bots={"ana": "random"}), "bo")
    assert (api.library._application.store.note(f"bots/{match.id}"), caplog.text) == (None, "")


def test_a_bot_that_is_short_of_time_hurries_and_at_last_moves_at_random(
    open_api, hang, questions, monkeypatch, tmp_path
):
    monkeypatch.setattr(bot_scheduler, "GRACE", 3600)
    monkeypatch.setattr(bot_scheduler, "THINKING", 3600)
    monkeypatch.setattr(bot_scheduler, "LAST_MOMENT", 19.5)
    start = time.time_ns()
    monkeypatch.setattr(time, "time_ns", lambda: start)
    open_api(tmp_path / "games.db", games=[Slow])
    with ludocore.open(tmp_path / "games.db") as other:
        match = other.new(Slow, ["ana", "bo"], clock="20s", bots={"ana": "mcts"})
        assert eventually(lambda: questions) == [("ana", 0.5 / 40)]
        monkeypatch.setattr(time, "time_ns", lambda: start + 10**9)
        eventually(lambda: match.to_move == "bo")
        assert match.clocks["ana"] == 19


class Unimaginable(Duel):
    id = "unimaginable"
    imagine = Game.imagine


def test_a_resigned_seat_is_played_in_a_game_that_cannot_be_imagined(api, caplog):
    match = api.library.new(Unimaginable, THREE)
    with pytest.raises(ludocore.BrokenGame):
        match.imagine()
    resign_only(api.library, match, "ana")
    eventually(lambda: match.to_move == "bo")
    assert caplog.text == ""
