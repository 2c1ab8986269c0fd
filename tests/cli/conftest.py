import json
import shlex

import pytest
from click.testing import CliRunner

from ludocore.cli.main import ludocore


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
def shell(tmp_path):
    return Shell(tmp_path / "games.db")
