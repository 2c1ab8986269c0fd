import pytest


class Wall:
    """Stands in for the system clock, and moves only when a test moves it."""

    def __init__(self):
        self.milliseconds = 1_000_000

    def time_ns(self):
        return self.milliseconds * 1_000_000

    def wait(self, seconds):
        self.milliseconds += round(seconds * 1000)


@pytest.fixture
def wall(monkeypatch):
    monkeypatch.setattr("ludocore.matches.clocks.time", fake := Wall())
    return fake
