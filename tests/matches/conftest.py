import pytest

from tests.wall import Wall


@pytest.fixture
def wall(monkeypatch):
    monkeypatch.setattr("ludocore.matches.clocks.time", fake := Wall())
    return fake
