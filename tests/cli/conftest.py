import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from ludocore.cli.main import ludocore
from ludocore.loading import registry

EXAMPLES = Path(__file__).parents[2] / "examples/games"


class Shell:
    """Runs `ludocore ...` lines against a database of its own."""

    def __init__(self, database):
        self.database = database
        self.runner = CliRunner(env={"LUDOCORE_DB": str(database)}, catch_exceptions=False)

    def run(self, line, **given):
        return self.runner.invoke(ludocore, shlex.split(line), prog_name="ludocore", **given)

    def __call__(self, line, **given):
        done = self.run(line, **given)
        assert done.exit_code == 0, done.output
        return done.stdout

    def json(self, line, **given):
        return json.loads(self(f"{line} --json", **given))


@pytest.fixture
def example(shell, monkeypatch):
    """Makes a game of examples/games available to `shell` during one test, and returns its id."""
    monkeypatch.setattr(registry, "_from_files", {})

    def load(name):
        shell.runner.env["LUDOCORE_GAME_FILE"] = str(EXAMPLES / f"{name}.py")
        return name.replace("_", "-")

    return load


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path / "games.db")
