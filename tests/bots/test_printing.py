import json
import subprocess
import sys

import pytest

LOUD = """
print("loading")

def loud(position):
    print("thinking")
    return position.legal_moves()[0]
"""


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_what_a_bot_prints_stays_out_of_the_commands_report(tmp_path, jobs):
    (tmp_path / "mine.py").write_text(LOUD)
    line = ["simulate", "tikal", "mine:loud", "random", "-n", "2", "--jobs", jobs, "--json"]
    command = [sys.executable, "-m", "ludocore.cli", *line]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["games"] == 2
    assert "thinking" in done.stderr
