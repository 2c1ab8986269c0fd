"""Audits matches in this process or in others. A worker gets rows, and opens no database."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import LudocoreError
from ludocore.engine.game import Game
from ludocore.engine.phrases import printable
from ludocore.loading.game_files import fault
from ludocore.loading.processes import process_pool, why_not_picklable
from ludocore.loading.registry import find_game
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.audit import audit, with_note_problems
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.mapper import EntryMapper
from ludocore.matches.format.versions import game_of
from ludocore.matches.library_audit.report import LibraryFinding
from ludocore.matches.queries.damage import note_problems
from ludocore.matches.stores.memory import MemoryStore
from ludocore.matches.stores.store import Predecessor

_SECONDS_ALONE = 0.5
"""Starting workers takes about this long, so a small library is audited sooner without them."""
_ROWS_A_BATCH = 500
_BATCHES_A_WORKER = 4

_FindGame = Callable[[str], Game[Any]]


class StoredMatch(NamedTuple):
    id: str
    rows: Sequence[StoredEvent]
    notes: Sequence[StoredEvent]

    @property
    def game(self) -> str:
        return game_of(str(self.rows[0].topic))


class Verdict(NamedTuple):
    entries: int
    problems: list[LibraryFinding]
    unchecked: set[str]


def audit_each(
    matches: Iterator[StoredMatch], find: _FindGame, jobs: int | None, most: int
) -> Generator[Verdict, None, None]:
    """Yield a verdict on each of about `most` matches. Only a few are in memory at once."""
    start = time.monotonic()
    while jobs == 1 or most < 2 or (jobs is None and time.monotonic() - start < _SECONDS_ALONE):
        if (match := next(matches, None)) is None:
            return
        yield _audit_match(match, find)
        most -= 1
    with process_pool(jobs, most) as (submit, workers):
        running: deque[tuple[list[StoredMatch], Any]] = deque()
        while True:
            while len(running) < _BATCHES_A_WORKER * workers and (batch := _next_batch(matches)):
                running.append(
                    (batch, _in_worker(submit, _audit_batch, batch, _games(batch, find)))
                )
            if not running:
                return
            batch, future = running.popleft()
            for match, verdict in zip(batch, _in_worker(future.result), strict=True):
                yield verdict or _audit_match(match, find)


def _next_batch(matches: Iterator[StoredMatch]) -> list[StoredMatch]:
    batch, rows = [], 0
    while rows < _ROWS_A_BATCH and (match := next(matches, None)):
        batch.append(match)
        rows += len(match.rows) + len(match.notes)
    return batch


def _games(batch: list[StoredMatch], find: _FindGame) -> dict[str, bytes]:
    """Pickle the games' classes separately, so that a failed import does not break the pool."""
    games = {}
    for name in {match.game for match in batch}:
        with suppress(LudocoreError, pickle.PicklingError):
            if not why_not_picklable(game := find(name), None):
                games[name] = pickle.dumps(type(game))
    return games


def _in_worker(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {str(error).strip()[:200]}")
        raise LudocoreError(
            f"A worker of the audit failed ({cause}).", code="worker_failed"
        ) from error


def _audit_batch(batch: list[StoredMatch], pickled: dict[str, bytes]) -> list[Verdict | None]:
    """Run in a worker. The verdict is None if the match's game is not available here."""
    games: dict[str, Game[Any]] = {}
    for name, kind in pickled.items():
        with suppress(Exception, SystemExit):
            games[name] = find_game(pickle.loads(kind))

    def find(name: str) -> Game[Any]:
        return games.get(name) or find_game(name)

    return [_audit_match(match, find) if match.game in games else None for match in batch]


def _audit_match(match: StoredMatch, find: _FindGame) -> Verdict:
    name = f"Match {printable(match.id)}"
    try:
        report = audit(match.rows, find, None)
        if match.notes:
            report = with_note_problems(report, _note_problems(match, find))
    except (Exception, SystemExit) as error:
        message = f"{name} cannot be audited. {fault(error)}"
        return Verdict(0, [LibraryFinding(match.id, "unreadable", None, message)], set())
    problems = [
        LibraryFinding(match.id, problem.kind, problem.version, f"{name}: {problem}")
        for problem in report.problems
    ]
    return Verdict(report.entries, problems, {finding.kind for finding in report.unchecked})


def _note_problems(match: StoredMatch, find: _FindGame) -> list[str]:
    copy = MemoryStore()
    notes = sorted(match.notes, key=lambda note: note.originator_version)
    copy.insert_events([], notes, Predecessor(match.id, 0, b""))
    try:
        replayed = MatchAggregate.project(None, map(EntryMapper(find).to_domain_event, match.rows))
    except Damaged:
        return []
    return note_problems(copy, replayed) if replayed else []
