"""Completion of options, in this process. `test_main` completes commands through bash."""

import pytest
from click.shell_completion import ShellComplete

from ludocore.cli.main import ludocore as group


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ("new tikal ana bo --undo", "f", ["free", "fair"]),
        ("new totally-spies ana bo -o", "p", ["play_on"]),
        ("run turn.ludo --into", "l", ["last"]),
        ("list --after", "l", ["last"]),
        ("seat-bot last bo", "g", ["greedy"]),
        ("delete", "l", ["last"]),
        ("audit", "l", ["last"]),
        ("audit", "game", ["a file"]),
    ],
)
def test_options_and_audits_are_completed(shell, words, typed, offered):
    completer = ShellComplete(group, {}, "ludocore", "_LUDOCORE_COMPLETE")
    found = completer.get_completions(["--db", str(shell.database), *words.split()], typed)
    assert ["a file" if item.type == "file" else item.value for item in found] == offered


@pytest.mark.parametrize(
    "words", ["resign last --as", "adjudicate last ana", "seat-bot last", "list --to-act"]
)
def test_players_are_completed(shell, words):
    shell("new tikal ana bo")
    completer = ShellComplete(group, {}, "ludocore", "_LUDOCORE_COMPLETE")
    found = completer.get_completions(["--db", str(shell.database), *words.split()], "b")
    assert [item.value for item in found] == ["bo"]
