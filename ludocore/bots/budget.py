"""How much work a search may do for one move."""

from math import inf
from time import monotonic, thread_time

DEFAULT_SECONDS = 1.0
"""The processor time after which a search stops if it was given no budget."""


class Budget:
    """Counts the iterations of one search, and its seconds from now on.

    `processor_seconds` does not count the time for which the thread waits, so a busy machine does
    not change what a seeded search finds within that limit.
    """

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        processor_seconds: float | None = None,
    ) -> None:
        self._left = iterations or inf
        self._deadline = seconds and monotonic() + seconds
        self._processor_deadline = processor_seconds and thread_time() + processor_seconds

    def spend(self) -> None:
        """Count one iteration."""
        self._left -= 1

    def is_spent(self) -> bool:
        """Whether the search must stop."""
        return self._left <= 0 or self.is_late()

    def is_late(self) -> bool:
        """Whether the time has run out."""
        if self._deadline and monotonic() > self._deadline:
            return True
        return bool(self._processor_deadline and thread_time() > self._processor_deadline)
