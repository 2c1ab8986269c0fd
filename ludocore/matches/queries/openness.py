"""Decides whether a match is open, which means that it has nothing left to hide."""

from eventsourcing.application import AggregateNotFoundError

from ludocore.engine.errors import BrokenGame, NotFound
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.versions import UnknownFormat


def is_open(application: LibraryApplication, match: MatchAggregate) -> bool:
    """Whether the match is over, and every match that it was forked from is over too.

    A match that was deleted while it was running counts as over once all its forks are over,
    because they share the secrets that it never revealed.
    """
    if not _is_over(match):
        return False
    # An imported log can name any parent, even a missing match or one of its own forks. Parents are
    # read without a lease, because two matches that name each other could otherwise deadlock.
    seen, parent = {match.id}, _parent_of(match)
    while parent is not None:
        if parent in seen:
            return False
        seen.add(parent)
        if marker := application.store.marker(parent):
            if not _are_over(application, marker.forks, set(seen)):
                return False
            parent = marker.parent
        elif ancestor := _finished(application, parent):
            parent = _parent_of(ancestor)
        else:
            return False
    return True


def _are_over(application: LibraryApplication, forks: tuple[str, ...], seen: set[str]) -> bool:
    waiting = set(forks) - seen
    while waiting:
        seen.add(fork := waiting.pop())
        if marker := application.store.marker(fork):
            waiting |= set(marker.forks) - seen
        elif not _finished(application, fork):
            return False
    return True


def _finished(application: LibraryApplication, match_id: str) -> MatchAggregate | None:
    """Return a private copy of a match, if it can be read and is over."""
    try:
        match = application.repository.get(match_id)
    except (Damaged, UnknownFormat, NotFound, AggregateNotFoundError, BrokenGame):
        return None
    return match if _is_over(match) else None


def _is_over(match: MatchAggregate) -> bool:
    return bool(match.referee.state.result) and not match.damage


def _parent_of(match: MatchAggregate) -> str | None:
    return match.started.parent.id if match.started.parent else None
