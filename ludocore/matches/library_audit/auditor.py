"""One pass over a library that audits each match, checks an earlier receipt and makes a new one."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing

from ludocore.engine.phrases import printable
from ludocore.matches.application import LibraryApplication
from ludocore.matches.library_audit.comparison import Comparison, all_ids, compare
from ludocore.matches.library_audit.receipt import Receipt, ReceiptBuilder
from ludocore.matches.library_audit.report import LibraryAudit, LibraryFinding
from ludocore.matches.library_audit.timeline import Timeline
from ludocore.matches.library_audit.workers import StoredMatch, audit_each
from ludocore.matches.stores.store import Store


def audit_library(
    application: LibraryApplication,
    receipt: str | None,
    jobs: int | None,
    progress: Callable[[int, int], object] | None,
) -> LibraryAudit:
    """Audit every match that is stored now. See `Library.audit`."""
    store = application.store
    reader = _Reader(store, None if receipt is None else Receipt.parse(receipt))
    total = sum(1 for _ in all_ids(store))
    matches, entries, problems, unchecked = 0, 0, [], Counter[str]()
    with closing(audit_each(reader.matches(), application.game, jobs, total)) as verdicts:
        for verdict in verdicts:
            matches, entries = matches + 1, entries + verdict.entries
            problems += verdict.problems
            unchecked.update(verdict.unchecked)
            if progress:
                progress(min(matches + reader.markers, total), total)
    comparison = reader.comparison()
    problems = comparison.problems + reader.marker_problems + problems
    return LibraryAudit(
        ok=not problems,
        matches=matches,
        entries=entries,
        problems=problems,
        unchecked=dict(sorted(unchecked.items())),
        deleted=sorted(comparison.deleted),
        receipt=str(reader.now.receipt()),
    )


class _Reader:
    """Reads each match once, so that the receipts cover the very rows that are audited.

    The new receipt is for the position at which the audit began. Positions rise in the order of
    commits, so whatever is written or deleted meanwhile has no effect on it.
    """

    def __init__(self, store: Store, given: Receipt | None) -> None:
        self._store, self._given = store, given
        self._then = ReceiptBuilder(given.position if given else 0)
        self.marker_problems: list[LibraryFinding] = []
        self.now = ReceiptBuilder(max(0, store.max_notification_id() or 0))
        self.markers = 0
        self._deleted: set[str] = set()

    def matches(self) -> Iterator[StoredMatch]:
        for match_id in all_ids(self._store):
            timeline = Timeline(rows := self._store.history(match_id))
            self.now.add(match_id, now := timeline.at(self.now.position))
            then = timeline.at(self._then.position) if self._given else None
            self._then.add(match_id, then)
            if timeline.marker:
                self.markers += 1
                self._check_marker(match_id, not timeline.marker.time, len(rows) > 1)
                if then and not then.deleted:
                    self._deleted.add(match_id)
            elif now or then:
                yield StoredMatch(match_id, rows, self._store.notes_starting(f"{match_id}/"))

    def comparison(self) -> Comparison:
        """Compare the library with the given receipt, once every match has been read."""
        if self._given is None:
            return Comparison([], set())
        return compare(self._store, self._given, self._then.receipt(), self._deleted)

    def _check_marker(self, match_id: str, damaged: bool, has_entries: bool) -> None:
        if damaged or has_entries:
            cause = "the marker is damaged" if damaged else "some of its entries are still stored"
            message = f"Match {printable(match_id)} is marked as deleted, but {cause}."
            self.marker_problems.append(LibraryFinding(match_id, "marker", None, message))
