"""What all commands have in common: JSON, warnings, errors and examples."""

import json
import re
import shlex

import pytest

import ludocore
from ludocore.cli.main import ludocore as group
from tests.duel import Duel


def test_json_is_what_the_library_gives(shell):
    shell("new totally-spies ana bo")
    moved = shell.json("move last choose 3")
    with ludocore.open(shell.database) as library:
        match = library.find("last")
        assert moved == match.as_dict("ana") | {"events": match.log("ana")[-1]["events"]}
        assert shell.json("show last --as BO") == match.as_dict("bo")
        assert shell.json("log last --full") == match.log(full=True)
        assert [m["move"] for m in shell.json("moves last")["moves"]] == [
            str(move) for move in match.legal_moves()
        ]
    assert set(shell.json("show last")) >= set(
        "id game players version ply to_move over result head you pending_undo view".split()  # noqa: SIM905
    )


def test_a_command_that_needs_matches_says_when_the_database_does_not_exist(shell):
    note = f"Warning: The database {shell.database} does not exist.\n"
    listing = shell.run("list --json")
    assert (listing.exit_code, listing.stdout, listing.stderr) == (0, "[]\n", note)
    for line in ("show last", "log last", "moves last", "stats last", "audit last", "undo last"):
        done = shell.run(f"{line} --json")
        assert (done.exit_code, json.loads(done.stdout)["code"]) == (1, "not_found")
        assert done.stderr.startswith(note)
    assert not shell.database.exists()
    assert shell.run("--db :memory: list").stderr == ""
    assert (shell.run("new tikal ana bo").stderr, shell.run("list").stderr) == ("", "")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("move last enter leader a5", "illegal_move"),
        ("move last plce a3 3", "unreadable_move"),
        ("move last place a3 3 --as bo", "out_of_turn"),
        ("move last place a3 3 --as cy", "not_found"),
        ("move last place a3 3 --expected-version 9", "conflict"),
        ("move zzzz end", "not_found"),
        ("show last --at 5", "invalid_input"),
        ("rules chess", "not_found"),
        ("new chess ana bo", "not_found"),
        ("new tikal", "invalid_input"),
        ("new tikal ana Ana", "invalid_input"),
        ("new tikal ana bo -o colour=red", "invalid_input"),
        ("new tikal ana bo -o chance=auto -o chance=manual", "invalid_input"),
        ("new tikal ana bo -o chance=manual", "outcome_needed"),
        ("new tikal ana bo --edition README.md", "invalid_input"),
        ("new tikal ana bo --clock soon", "invalid_input"),
        ("new tikal ana bo --metadata {", "invalid_input"),
        ("new tikal ana bo --metadata null", "invalid_input"),
        ("new tikal ana bo=os:system", "not_found"),
        ("resign last --as cy", "not_found"),
        ("resign last --as bo --expected-version 9", "conflict"),
        ("adjudicate last cy --reason late", "not_found"),
        ("adjudicate last ana --reason ''", "invalid_input"),
        ("seat-bot last bo clever", "not_found"),
        ("delete 0123456789abcdef", "not_found"),
        ("run README.md", "invalid_input"),
        ("run missing.ludo", "invalid_input"),
        ("--db README.md list", "invalid_input"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(shell, line, code):
    shell("new tikal ana bo --outcomes A3")
    before = shell.database.read_bytes()
    plain, as_json = shell.run(line), shell.run(f"{line} --json")
    problem = json.loads(as_json.stdout)
    assert (plain.exit_code, as_json.exit_code, problem["code"]) == (1, 1, code)
    assert (plain.stdout, plain.stderr) == ("", f"Error: {problem['detail']}\n")
    assert problem["detail"].isprintable()
    assert shell.database.read_bytes() == before


@pytest.mark.parametrize(
    "line",
    [
        "shw",
        "show",
        "move last",
        "new tikal a b -o ages",
        "list -x",
        "resign last",
        "adjudicate last ana",
        "seat-bot last bo",
        "seat-bot last bo greedy --back",
    ],
)
def test_a_mistake_in_usage_has_status_2(shell, line):
    done = shell.run(line)
    assert (done.exit_code, done.stdout) == (2, "")


def test_a_fault_of_ours_shows_no_traceback_unless_asked(shell, monkeypatch):
    shell("new tikal ana bo")
    monkeypatch.setattr(ludocore.Library, "matches", lambda *_, **__: 1 / 0)
    assert shell.run("list").stderr.startswith("Error: Unexpected ZeroDivisionError")
    with pytest.raises(ZeroDivisionError):
        shell.run("list", env={"LUDOCORE_DEBUG": "1"})


@pytest.mark.parametrize("name", group.commands)
def test_every_command_has_examples_that_are_well_formed(shell, name):
    examples = re.findall(r"ludocore ([^|<>)\n]+)", shell(f"{name} -h").partition("Examples:")[2])
    assert any(example.startswith(name) for example in examples)
    for example in examples:
        command, *words = shlex.split(example)
        group.commands[command].make_context(command, words, **group.context_settings)


def test_an_unknown_game_suggests_a_game_file_wherever_it_is_named(shell):
    with ludocore.open(shell.database, games=[Duel]) as library:
        library.new("duel", ["ana", "bo"])
    script = 'game = "duel"\nplayers = ["ana", "bo"]\n---\n'
    for line in ("new duel ana bo", "play duel", "rules duel", "show last", "run -"):
        assert shell.run(line, input=script).stderr.endswith("add --game-file FILE.\n"), line
    assert "--game-file" not in shell.run("show zzzz").stderr


def test_a_huge_number_is_refused_without_being_repeated(shell):
    done = shell.run(f"new tikal ana bo --seed {'9' * 5000}")
    assert done.stderr.endswith("'--seed': a number has over 1000 digits.\n")
