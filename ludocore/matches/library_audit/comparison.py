"""Compares a library with an earlier receipt, and names the matches that have changed."""

from collections.abc import Iterator
from typing import NamedTuple

from ludocore.engine.phrases import counted
from ludocore.matches.library_audit import sketch
from ludocore.matches.library_audit.receipt import Receipt, ReceiptBuilder, outline, stage_of
from ludocore.matches.library_audit.report import LibraryFinding
from ludocore.matches.library_audit.timeline import Stage, Timeline
from ludocore.matches.stores.store import Store

_PAGE = 1000


def all_ids(store: Store) -> Iterator[str]:
    """Yield the id of every match, even if it is deleted or has lost its first entry."""
    last = ""
    while page := store.ids_after(last, _PAGE):
        yield from page
        last = page[-1]


class Comparison(NamedTuple):
    problems: list[LibraryFinding]
    deleted: set[str]
    """The matches that had no marker when the receipt was made, and have one now."""


def compare(store: Store, given: Receipt, found: Receipt, deleted: set[str]) -> Comparison:
    """Explain how the receipt that was `found` for the same position differs from the given one.

    `deleted` has the matches that were deleted after that position, to judge by their markers.
    """
    if found == given:
        return Comparison([], deleted)
    problems, intact = [], dict[str, Stage | None]()
    for key, change in (sketch.differences(given.sketch, found.sketch) or {}).items():
        timeline = Timeline(store.history(match_id := f"{key:016x}"))
        was = (outline(timeline.at(given.position)) + change) % sketch.PRIME
        if same := [stage for stage in (None, *timeline.stages) if outline(stage) == was]:
            intact[match_id] = stage = same[0]
            if timeline.marker and stage and not stage.deleted:
                deleted = deleted | {match_id}
        else:
            problems.append(_problem(match_id, stage_of(was), timeline))
    # A match that was repaired by an import has the same entries at other positions. And SQLite
    # gives the positions of lost entries to new ones. Neither is a fault if the hash agrees.
    if not problems and not (intact and _receipt_with(store, given.position, intact) == given):
        problems.append(_unnamed_problem(given, found))
    return Comparison(problems, deleted)


def _receipt_with(store: Store, position: int, stages: dict[str, Stage | None]) -> Receipt:
    builder = ReceiptBuilder(position)
    for match_id in all_ids(store):
        stage = Timeline(store.history(match_id)).at(position)
        builder.add(match_id, stages.get(match_id, stage))
    return builder.receipt()


def _problem(match_id: str, was: Stage, timeline: Timeline) -> LibraryFinding:
    had = "had been deleted" if was.deleted else f"had {counted(was.entries, 'entry', 'entries')}"
    if not timeline.stages:
        kind, now = "vanished", "it has vanished without a marker"
    elif was.deleted:
        kind, now = "rewritten", "its marker has changed" if timeline.marker else "it is back"
    elif timeline.entries < was.entries:
        kind = "shortened"
        now = f"{'its marker records' if timeline.marker else 'now has'} only {timeline.entries}"
    else:
        kind = "rewritten"
        now = "its marker records another history" if timeline.marker else "has been rewritten"
    version = timeline.entries + 1 if kind == "shortened" else None
    message = f"Match {match_id} {had} when the receipt was made, but {now}."
    return LibraryFinding(match_id, kind, version, message)


def _unnamed_problem(given: Receipt, found: Receipt) -> LibraryFinding:
    covered = counted(given.matches, "match", "matches")
    message = (
        f"The library does not agree with the receipt, which covers {covered}. That part of the "
        f"library's history now has {found.matches}. Either more than {sketch.CAPACITY} matches "
        "were cut short, rewritten or lost, as when an older backup is restored, or the receipt "
        "belongs to another database."
    )
    return LibraryFinding(None, "receipt", None, message)
