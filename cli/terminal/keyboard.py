"""Reading plain lines, from a pipe or a dumb terminal. `line_editor` extends this."""

import io
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...engine.translation import gettext
from .screen import Screen

POLL_SECONDS = 0.25
KEY_RELEASE_SECONDS = 0.75
"""A key that is held down starts to repeat within this time, under the usual keyboard settings."""


class Quit(Exception):
    """The person has quit, or the input has ended."""


class MatchChanged(Exception):
    """The match changed while a prompt was waiting for input."""


@dataclass(frozen=True)
class Question:
    prompt: str
    person: str | None = None
    """The person whose input history the up arrow recalls."""
    next_words: Callable[[list[str]], Mapping[str, str]] = lambda words: {}
    """Returns the completions for the words typed so far, each with a description."""
    advice: Callable[[str], str] | None = None
    """Returns the line of help to show for the text typed so far."""
    stale: Callable[[], bool] = lambda: False
    idle: bool = False
    """True if no input is required, because the person is waiting for a player elsewhere."""
    ticking: bool = False
    """True if the line of help shows a running clock, and so must be redrawn as time passes."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        """Whether stdin is a terminal, so that a person can be asked to press Enter."""
        self.has_read = False
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def read(self, question: Question) -> str:
        """Return the next line of input. May raise `Quit` or `MatchChanged`."""
        self.has_read = True
        return self._read(question)

    def discard_pending(self, silence: float = 0) -> None:
        """Discard typed-ahead keys, and any more until no key has come for `silence` seconds.

        Piped input is kept, since all of its lines are typed ahead by design.
        """
        if self.interactive:
            from .type_ahead import discard_type_ahead

            if discard_type_ahead(silence):
                self.screen.say(gettext("What was typed ahead has been dropped."))

    def forget_draft(self, person: str) -> None:
        """Drop the line that a person had begun when the match changed."""

    def _read(self, question: Question) -> str:
        while question.idle:
            if question.stale():
                raise MatchChanged
            time.sleep(POLL_SECONDS)
        self.screen.verbatim(f"{question.prompt}> ", end="")
        line = self._line()
        if line is None or not self.interactive:
            self.screen.verbatim(line or "")
        if line is None:
            raise Quit
        return line

    def _line(self) -> str | None:
        for raw in sys.stdin or ():
            line = raw.lstrip("\ufeff").partition("#")[0].strip()
            if line or self.interactive:
                return line
        return None
