"""The report of an audit of a whole library."""

from ludocore.engine.phrases import counted, listed
from ludocore.engine.state import Fixed
from ludocore.matches.audit import UNCHECKED

_MOST_DELETIONS_SHOWN = 10


class LibraryFinding(Fixed):
    """A problem that `Library.audit` found.

    The audit of each match can find the kinds `"chain"`, `"outcome"`, `"rules"`, `"clock"` and
    `"note"`, as `Match.audit` does. These are the other kinds:

    - `"unreadable"`: the match's game is missing or broken, or its format is too new.
    - `"marker"`: the marker of a deleted match is damaged, or entries remain beside it.
    - `"shortened"`: the match has fewer entries than it had when the receipt was made.
    - `"rewritten"`: the entries or the marker that the receipt covers have been replaced.
    - `"vanished"`: the receipt covers the match, but neither the match nor a marker is stored.
    - `"receipt"`: the library does not agree with the receipt, in too many matches to name them.

    Attributes:
        match: The id of the match, or `None` for the kind `"receipt"`.
        kind: One of the kinds above.
        version: The version of the entry concerned, or `None` if no single entry is at fault.
        message: The finding as a sentence that names the match. `str(finding)` returns it too. It
            may quote a hidden event.
    """

    match: str | None
    kind: str
    version: int | None
    message: str

    def __str__(self) -> str:
        return self.message


class LibraryAudit(Fixed):
    """The report that `Library.audit` returns.

    A report is truthy if the audit passed, and `str(report)` summarises it for a person to read.

    Attributes:
        ok: Whether the audit found no problems.
        matches: The number of matches that were audited, which does not include deleted matches.
        entries: The number of good entries in those matches.
        problems: A `LibraryFinding` for each problem, with any that the receipt exposed first.
        unchecked: For each kind of finding in `Audit.unchecked`, the number of matches that have
            one. `Match.audit` lists the entries concerned.
        deleted: The ids of the matches that the given receipt covers, and that have been deleted
            since. Anybody who can write to the database can delete a match, so read this list.
        receipt: A text of 127 characters that covers the library as it was when this audit began.
            Keep it outside the database, and pass it to a later audit.
    """

    ok: bool
    matches: int
    entries: int
    problems: list[LibraryFinding]
    unchecked: dict[str, int]
    deleted: list[str]
    receipt: str

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        size = f"{_matches(self.matches)} with {counted(self.entries, 'entry', 'entries')}"
        lines = [f"The audit passed: {size}."]
        if not self.ok:
            found = (
                f"{counted(len(self.problems), 'problem')} in a library of {_matches(self.matches)}"
            )
            lines = [f"The audit failed. It found {found}.", *map(str, self.problems)]
        for kind, number in self.unchecked.items():
            lines.append(f"Not checked: {UNCHECKED[kind]} ({_matches(number)}).")
        if shown := self.deleted[:_MOST_DELETIONS_SHOWN]:
            more = len(self.deleted) - len(shown)
            lines.append(
                f"Deleted since the receipt: {listed(shown + [f'{more} more'] * bool(more))}."
            )
        return "\n".join([*lines, f"Receipt: {self.receipt}"])


def _matches(number: int) -> str:
    return counted(number, "match", "matches")
