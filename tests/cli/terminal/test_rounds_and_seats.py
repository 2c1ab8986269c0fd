"""Rounds, resigning and recorded bots in `ludocore play`, from a pipe."""

import random

import pytest

from ludocore.cli.terminal.keyboard import Keyboard
from ludocore.cli.terminal.move_list import MoveList
from ludocore.loading import registry
from tests.cli.conftest import EXAMPLES
from tests.cli.terminal.test_piped import standing


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("[a-z]*.py")))
def test_every_example_is_played_to_its_end_against_bots(shell, example, monkeypatch, name):
    offered, show, choose = [], MoveList.show_summary, random.Random(1).choice

    def remember(move_list, *arguments):
        offered[:] = move_list.labels
        show(move_list, *arguments)

    monkeypatch.setattr(MoveList, "show_summary", remember)
    monkeypatch.setattr(Keyboard, "_line", lambda _: choose(offered))
    *_, payoffs, verdict = shell(f"play {example(name)} --seed 1").splitlines()
    assert (payoffs.startswith("Payoffs: player "), verdict[:10]) == (True, "Game over:")
    assert shell.json("audit last")["ok"]


def test_a_bot_seals_its_move_at_once_and_is_shown_only_with_the_others(shell, example):
    shown = shell(f"play {example('goofspiel')} ana bo=random --seed 1", input="hint\nbid 3\n")
    (bot, bid), mine, _ = standing(shell)
    before, _, after = shown.partition("ana> bid 3")
    assert (bot, mine) == ("bo", ("ana", "bid 3"))
    assert "The move of bo is sealed." in before
    assert f'"{bid}"' not in before
    assert f'bo chose "{bid}"' in after


def test_people_move_in_seat_order_unless_named_and_can_undo_and_redo(shell, example):
    lines = "cy: bid 1\nbid 2\nundo\nbid 4\nbid 5\nundo 2\nredo\n"
    shell(f"play {example('goofspiel')} ana bo cy", input=lines)
    assert standing(shell) == [("cy", "bid 1"), ("ana", "bid 4"), ("bo", "bid 5")]


def test_the_hidden_moves_of_a_bot_in_an_open_round_take_one_line(shell, example):
    shown = shell(
        f"play {example('hearts')} player a=random b=random bot2=random --seed 1",
        input="hint random\n",
    )
    assert shown.count("bot2: pass ?") == shown.count("bot2: pass ? (3 times)") == 1
    assert "\nhands:\n  player  [" in shown
    assert "The random bot would play: pass " in shown


def test_resigning_ends_the_match_and_the_ending_says_why(shell):
    shown = shell("play tikal ana bo=greedy --clock 1h", input="resign\n")
    assert "Clocks (1h): ana " in shown
    assert "The match ended because ana resigned.\nPayoffs: ana -1, bo 1.\n" in shown


def test_undo_and_redo_skip_the_moves_of_the_bot_in_a_resigned_seat(shell):
    shell("play tikal ana bo cy --seed 1", input="resign\nundo\n")
    assert (standing(shell), shell.json("show last")["resigned"]) == ([], [])
    shell("play last", input="redo\n")
    assert standing(shell)[-1] == ("ana", "end")


def test_a_resigned_seat_that_a_script_left_waiting_is_played(shell):
    shell("new tikal ana bo cy --seed 1")
    shell("run - --into last", input="ana: ludocore.resign\n")
    assert "\nbo> " in shell("play last", input="")


def test_a_games_own_resign_move_takes_priority(shell, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_from_files", {})
    source = (EXAMPLES / "goofspiel.py").read_text().replace('"bid {card}"', '"resign {card}"')
    (path := tmp_path / "resigning_bids.py").write_text(source)
    shown = shell(f"--game-file {path} play goofspiel ana bo", input="resign 3\n/resign\n")
    assert 'The move of ana is sealed: "resign 3".' in shown
    assert "The match ended because bo resigned." in shown


def test_the_match_records_the_built_in_bots_so_that_they_play_on_after_resuming(shell):
    shell("play tikal ana bo=random cy=mcts@5", input="")
    assert shell.json("show last")["bots"] == {"bo": "random"}
    assert "bo (random bot) and cy (at this keyboard)" in shell("play last", input="")
