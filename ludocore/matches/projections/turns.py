"""Whom a match was waiting for after each of its entries."""

from typing import NamedTuple

from ludocore.engine.position import Position
from ludocore.engine.state import Result
from ludocore.matches.aggregate import MatchAggregate


class Progress(NamedTuple):
    to_act: tuple[str, ...]
    result: Result | None


class Turns:
    """Answers for a match's versions up to `version`. Only the constructor needs the lease.

    The newest version costs nothing. Earlier versions are replayed on a private copy, so asking
    for them in rising order costs one replay in all.
    """

    def __init__(self, match: MatchAggregate) -> None:
        self.version, self._entries, self._newest = match.version, match.entries, _progress(match)
        self._copy: MatchAggregate | None = None

    def after(self, version: int) -> Progress:
        if version == self.version:
            return self._newest
        if self._copy is None or self._copy.version > version:
            self._copy = MatchAggregate(self._entries[0])
        for entry in self._entries[self._copy.version : version]:
            self._copy.replay(entry)
        return _progress(self._copy)


def _progress(match: MatchAggregate) -> Progress:
    return Progress(match.referee.to_act, Position(match.referee).result)
