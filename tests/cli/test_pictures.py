import subprocess
import sys
from pathlib import Path

import ludocore

PIG = Path(__file__).parents[2] / "examples" / "pig.py"


def test_show_draws_what_a_player_saw_at_a_ply(shell, tmp_path):
    match_id = shell("new totally-spies ana bo").strip()
    shell("move last choose 1")
    file = tmp_path / "ana.svg"
    assert shell(f"show last --as ana --at 0 --svg {file}").endswith(f"at ply 0, to {file}.\n")
    with ludocore.open(shell.database) as library:
        match = library.get(match_id)
        assert file.read_text() == match.at(0).svg("ana") + "\n"
        assert shell("show last --svg -") == match.svg() + "\n"
    assert file.stat().st_mode & 0o077 == 0


def test_a_picture_that_cannot_be_made_is_refused_with_the_reason(shell, tmp_path):
    shell("new tikal ana bo")
    assert "Cannot write" in shell.run(f"show last --svg {tmp_path}/no/such.svg").stderr
    assert shell.run("show last --svg - --json").exit_code == 2


def test_a_game_without_a_picture_says_so(shell, tmp_path):
    program = [sys.executable, "-m", "ludocore.cli", "--db", shell.database, "--game-file", PIG]
    subprocess.run([*program, "new", "pig", "ana", "bo"], check=True, capture_output=True)
    refused = subprocess.run(
        [*program, "show", "last", "--svg", tmp_path / "pig.svg"], capture_output=True, text=True
    )
    assert (refused.returncode, "pig draws no picture" in refused.stderr) == (1, True)
    assert not (tmp_path / "pig.svg").exists()
