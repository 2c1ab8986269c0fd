"""A system clock that a test controls."""


class Wall:
    """Stands in for the system clock, and moves only when a test moves it."""

    def __init__(self, milliseconds=1_000_000):
        self.milliseconds = milliseconds

    def time_ns(self):
        return self.milliseconds * 1_000_000

    def wait(self, seconds):
        self.milliseconds += round(seconds * 1000)
