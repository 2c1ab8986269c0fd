"""`ludocore play` from a pipe, and the words that it knows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import ludocore
from ludocore.cli.main import ludocore as group
from ludocore.cli.terminal.resume_hint import print_resume_hint
from ludocore.cli.terminal.screen import Screen
from ludocore.cli.terminal.wrapping import fit_board
from ludocore.loading import registry
from tests.engine.test_open_tables import BOWL, Skittles
from tests.records.forged_logs import off_the_board
from tests.toys import toy

TIKAL = "play tikal ana bo=greedy --seed 1 --outcomes A3"


def standing(shell):
    log = shell.json("log last --full")
    return [(e["player"], e["move"]) for e in log if e["move"] and not e["undone"]]


def test_a_pipe_plays_a_bot_and_is_told_how_to_resume(shell):
    shown = shell(TIKAL, input="\ufeffplace a3 3\r\n\r\n# a remark\r\nEND  # another".encode())
    moves = standing(shell)
    assert moves[:2] == [("ana", "place a3 3"), ("ana", "end")]
    assert moves[-1] == ("bo", "end")
    assert all(f"{player}: {move}" in shown for player, move in moves)
    assert "\x1b" not in shown
    resume = shlex.split(shown.splitlines()[-1])
    match = shell.json("show last")["id"]
    assert resume == ["ludocore", "--db", str(shell.database), "play", match, "ana", "bo=greedy"]
    again = shell(shlex.join(resume[1:]), input="")
    assert "bo: end" in again
    assert "ana: place" not in again


@pytest.mark.parametrize("policy", ["free", "fair"])
def test_undo_goes_back_to_ones_own_move_and_redo_restores_the_bots_reply(shell, policy):
    shell(f"{TIKAL} --undo {policy}", input="place a3 3\nenter leader a5\nend\n")
    before = standing(shell)
    shell("play last bo=random", input="undo\n")
    assert standing(shell) == before[:2]
    shell("play last bo=random", input="redo\n")
    assert standing(shell) == before
    shell("play last bo=random", input="undo 2\n")
    assert standing(shell) == before[:1]
    shell("play last bo=random", input="enter member a5\nundo turn\n")
    assert standing(shell) == []


def test_help_moves_rules_and_log_change_nothing_and_a_number_plays_a_listed_move(shell):
    shown = shell(TIKAL, input="help\nrules\nmoves place c4\n14\nlog 1\nquit\nend\n")
    assert re.search(r"dig CELL +Dig up one treasure", shown)
    assert "# Tikal" in shown
    assert '\n```ludo\ngame = "tikal"\n' in shown
    assert "14) place c4 1" in shown
    assert ") place b3" not in shown
    assert "   1  ana: place c4 1" in shown
    assert standing(shell) == [("ana", "place c4 1")]


def test_a_number_plays_the_move_that_names_it_and_not_the_one_in_that_place(tmp_path):
    # In a process of its own, since a game file stays loaded.
    noughts = Path(__file__).parents[3] / "examples/tictactoe.py"
    program = [sys.executable, "-m", "ludocore.cli", "--db", tmp_path / "games.db"]
    command = [*program, "--game-file", noughts, "play", "tictactoe", "x", "o"]
    shown = subprocess.check_output(command, input="mark 1\n5\n", text=True)
    assert "9) mark 9" in shown
    assert re.findall(r"^[xo]: mark (\d)", shown, re.M) == ["1", "5"]


def test_a_hint_is_legal_and_hangs_on_nothing_that_the_player_cannot_see(shell, tmp_path):
    (tmp_path / "peeping.py").write_text(
        "def tom(position):\n"
        "    print('SAW', *position.view('bo')['hand'])\n"
        "    return position.legal_moves()[-1]\n"
    )
    shell("new totally-spies ana bo --seed 1")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        shown = shell("play last", input="hint\nhint peeping:tom\nhint peeping:tom\n")
    legal = shell("moves last").splitlines()
    assert re.search("expert bot would play: (.*?)(  |$)", shown, re.M)[1] in legal
    seen = re.findall("SAW (.*)", shown)
    assert len(seen) == 2
    assert set(seen) != {" ".join(shell.json("show last --as bo")["view"]["hand"])}
    assert standing(shell) == []


def test_a_person_is_shown_nothing_of_a_bots_secrets(shell):
    shown = shell("play totally-spies ana bo=greedy --seed 1", input="choose 1\nlog all\n")
    assert "bo: choose ?" in shown
    assert not re.search(r"bo(: choose| chooses mission) \d|bo is dealt [A-Za-z]", shown)
    assert "ana chooses mission 1" in shown


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hlep", 'Did you mean "help"?'),
        ("7", "No move is listed with that number"),
        ("undo", "You have no move to take back."),
        ("log -1", 'Give a number from 1 up or "all"'),
        ("hint clever", 'No bot "clever"'),
        ("bo: end", "bo does not play at this keyboard."),
        ("quit now", "Type quit alone."),
        ("place a3 3 [", "square brackets"),
        ("\x1b[2J\udcff", "square brackets"),
        ("place " + "x" * 5000, "at most 2000 characters"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refused_line_says_why_and_play_goes_on(shell, line, reason):
    done = shell.run(TIKAL, input=f"{line}\nplace a3 3\n".encode(errors="surrogateescape"))
    assert reason in done.stderr
    assert "\x1b" not in done.output
    assert (done.exit_code, standing(shell)) == (1, [("ana", "place a3 3")])


@pytest.mark.parametrize(
    ("line", "status", "reason"),
    [
        ("play tikl", 1, 'Did you mean "tikal"?'),
        ("play tikal ana bo=gredy", 1, 'Did you mean "greedy"?'),
        ("play tikal a b c d e", 1, "2 to 4 players"),
        ("play last cy", 1, 'No player "cy"'),
        ("play last bo BO=random", 1, "given twice"),
        ("play last --seed 0", 2, "keeps its settings"),
    ],
)
def test_a_wrong_command_makes_no_match(shell, line, status, reason):
    shell("new tikal ana bo")
    done = shell.run(line, input="")
    assert (done.exit_code, len(shell.json("list"))) == (status, 1)
    assert reason in done.stderr


@pytest.mark.parametrize("game", ludocore.games())
def test_every_game_starts_against_a_bot_with_no_names_given(shell, game):
    shown = shell(f"play {game} --seed 1", input="moves\n1\nhelp\nrules\nlog\n")
    assert "player (at this keyboard) and bot (expert bot)" in shown
    assert "player" in dict(standing(shell))


def test_a_prompt_says_if_a_result_has_several_words_or_stays_face_down(shell, monkeypatch):
    hidden_coin = toy(set_up=lambda _, turn: turn.roll(2, "coin", seen_by=[]))
    games = {game.id: game for game in (Skittles(), hidden_coin())}
    monkeypatch.setattr(registry, "_from_files", games)
    shown = shell("play skittles ana bo -o chance=manual", input=f"{BOWL}\np2 p4\n5\n")
    assert re.findall(r"^What was (.*)\? \(.*\)$", shown, re.M) == ["each fallen pin", "the die"]
    shown = shell("play toy ana bo -o chance=manual", input="")
    assert "What was the coin that stays face down? (1 or 2)" in shown


def test_bots_alone_play_to_the_end(shell):
    shell("run examples/tikal-three-players.ludo")
    shell("undo last 5")
    shown = shell("play last ana=random bo=random cy=greedy", input="")
    assert "Game over" in shown
    assert shell.json("show last")["over"]


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("postgresql://ana@db:5432/games", "ludocore --db postgresql://ana@db:5432/games play --"),
        ("postgresql://ana:sesame@db/games", "ludocore --db URL play -- 1f -a"),
        ("postgresql://db/games?password=sesame", "ludocore --db URL play -- 1f -a"),
        (":memory:", "nothing to resume"),
    ],
)
def test_the_resume_line_shows_no_password(place, said, capsys):
    with group.make_context("ludocore", ["--db", place, "play"]):
        print_resume_hint(Screen(), "To resume:", ["1f", "-a"])
    assert said in capsys.readouterr().out


def test_columns_are_cut_at_a_gap_and_a_table_without_one_is_wrapped():
    def fit(*lines):
        return [line for line, _ in fit_board(lines, 30)]

    assert fit("1 the first square of all    3 a third", "2 second                     4 last") == [
        "1 the first square of all",
        "2 second",
        "... and to the right of that:",
        "3 a third",
        "4 last",
    ]
    assert fit("kite  a shooter that flies over all walls", "gyro  the same") == [
        "kite  a shooter that flies",
        "  over all walls",
        "gyro  the same",
    ]


@pytest.mark.parametrize("undo", ["undo", "undo 3", "undo turn", "undo\nundo 2\nredo"])
def test_redo_returns_to_the_position_before_the_undo(shell, undo):
    shell(TIKAL, input="place a3 3\nenter leader a5\nenter member a5\nend\n")
    before = standing(shell)
    shell("play last bo=random", input=f"{undo}\nredo\n")
    assert standing(shell) == before


def test_what_is_explained_to_one_person_does_not_depend_on_anothers_moves(shell):
    shown = shell("play tikal ana bo --outcomes A3", input="place a3 3\nend\n")
    for part in shown.split("ana> end"):
        assert "place CELL ROTATION" in part


def test_a_resumed_match_says_that_its_secret_has_been_revealed(shell):
    shell("new tikal ana bo --outcomes A3")
    shell("abandon last")
    assert "Game over" in shell("play last", input="undo\n")
    shell("undo last")
    shell("move last place a3 3")
    shown = shell("play last ana", input="enter leader a5\n")
    assert shown.count("The secret of this match was revealed") == 1


def test_the_warning_is_not_repeated_after_the_undo_that_includes_it(shell):
    shell("new tikal ana bo --outcomes A3")
    shell("abandon last")
    shell("undo last")
    assert shell("play last ana", input="").count("The secret of this match was revealed") == 1


def test_an_impossible_history_is_reported_without_its_hidden_events(shell):
    with ludocore.open(shell.database) as library:
        match = library.load(off_the_board())
    done = shell.run(f"play {match.id}", input="")
    assert (done.exit_code, f"ludocore audit {match.id}" in done.stderr) == (1, True)
    assert "Entry" not in done.output
