import os
import sys
from contextlib import contextmanager

import pytest
from hypothesis import settings

import ludocore
from tests.duel import Duel

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture(params=["memory", "sqlite"])
def library(request, tmp_path):
    """A library on each store."""
    path = None if request.param == "memory" else tmp_path / "games.db"
    with ludocore.open(path, games=[Duel]) as opened:
        yield opened


@pytest.fixture
def read_only():
    """Makes a folder and its files read-only, and gives the command prefix that must obey that."""

    @contextmanager
    def locked(folder):
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        try:
            # Root may write anywhere, unless it gives that power up.
            as_root = sys.platform == "linux" and os.geteuid() == 0
            yield ["setpriv", "--bounding-set=-dac_override"] if as_root else []
        finally:
            for path in (folder, *folder.iterdir()):
                path.chmod(0o755)

    return locked
