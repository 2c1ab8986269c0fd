"""The installed program, in processes of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def bash(tmp_path):
    def run(script, **more):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = {"PATH": path, "HOME": str(tmp_path), "LANG": "C.UTF-8", **more}
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=env, capture_output=True)
        assert (done.returncode, done.stderr.decode()) == (0, "")
        return done.stdout.decode()

    return run


def test_the_database_is_the_flags_else_the_variables_else_in_the_data_folder(bash, tmp_path):
    bash("ludocore new tikal ana bo")
    bash("ludocore new tikal ana bo; ludocore --db flag.db new tikal ana bo", LUDOCORE_DB="env.db")
    assert {path.name for path in tmp_path.rglob("*.db")} == {"matches.db", "env.db", "flag.db"}
    assert next(tmp_path.rglob("matches.db")).parent.stat().st_mode & 0o077 == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mo", "move moves"),
        ("new t", "tikal totally-spies"),
        ("show l", "last"),
        ("show last --as ''", "ana bo"),
        ("move last ''", "place"),
        ("move last place a", "a3"),
        ("move last PLACE a3 ''", "0 1 2 3 4 5"),
        ("move zzzz ''", ""),
    ],
)
def test_bash_completes_commands_games_matches_players_and_moves(bash, typed, offered):
    script = f"""
        ludocore --db games.db new tikal ana bo --outcomes A3 > /dev/null
        eval "$(ludocore completion bash)"
        COMP_WORDS=(ludocore --db games.db {typed})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _ludocore_completion ludocore
        echo "${{COMPREPLY[@]}}"
    """
    assert bash(script).strip() == offered


def test_a_reader_that_stops_early_is_no_error(bash):
    sample = Path("examples/tikal-three-players.ludo").resolve()
    script = f"ludocore run {sample} > /dev/null; ludocore log last --json | head -1"
    assert bash(script) == "[\n"


def test_a_terminal_without_the_letters_of_a_name_does_not_stop_a_command(bash):
    shown = bash("ludocore new tikal 李雷 bo; ludocore show last", PYTHONIOENCODING="latin-1")
    assert shown.endswith("\\u674e\\u96f7 to move.\n")


def test_a_seeded_match_is_the_same_under_any_hash_seed(bash):
    program = """python -c "
import ludocore
for game in ludocore.games():
    position, bot = ludocore.start(game, ['ana', 'bo'], seed=1), ludocore.bot('random', 1)
    while not position.over:
        print(position.play(bot.choose(position)), position.view('ana'))
" | sha256sum"""
    assert bash(program, PYTHONHASHSEED="1") == bash(program, PYTHONHASHSEED="2")


def loaded(bash, statement):
    program = f"import sys, atexit; atexit.register(lambda: print(*sys.modules)); {statement}"
    return set(bash(f'python -c "{program}"').split())


def test_a_move_loads_no_web_framework_no_validator_and_no_other_game(bash):
    bash("ludocore new tikal ana bo --outcomes A3")
    run = "from ludocore.cli.main import ludocore; ludocore('move last place a3 3'.split())"
    modules = loaded(bash, run)
    assert "ludocore.games.tikal" in modules
    assert not modules & {"flask", "marshmallow", "tomllib", "ludocore.games.totally_spies"}
    assert not modules & {"logging", "ludocore.bots"}


def test_a_position_loads_no_store(bash):
    modules = loaded(bash, "import ludocore; ludocore.start('tikal', ['a', 'b'])")
    assert "ludocore.games.tikal" in modules
    assert not modules & {"eventsourcing", "sqlite3", "click"}
