"""`ludocore audit`, which checks one match, an exported log, or the whole library."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from ... import audit as audit_file
from ..completion import complete_matches_or_files
from ..database import get_library
from ..output import progress_bar, report
from .base import command

if TYPE_CHECKING:
    from ... import Audit
    from ...matches.library_audit.report import LibraryAudit


@command(
    "audit", "audit last", "audit game.jsonl --head HASH", "audit --all", "audit --all --receipt R"
)
@click.argument(
    "name", metavar="[ID_OR_FILE]", required=False, shell_complete=complete_matches_or_files
)
@click.option(
    "--head",
    metavar="HASH",
    help="A receipt: the `head` that `show --json` printed earlier in the match. The audit fails "
    "unless an entry has this hash.",
)
@click.option(
    "--all", "everything", is_flag=True, help="Audit every match, and print a receipt for them all."
)
@click.option(
    "--receipt",
    metavar="R",
    help="The receipt that `audit --all` printed earlier. The audit fails if a match has since "
    "been cut short or rewritten, or has vanished.",
)
@click.option(
    "--jobs", type=int, help="How many processes --all uses. The default is one for each core."
)
@click.pass_context
def audit(
    ctx: click.Context,
    name: str | None,
    head: str | None,
    everything: bool,
    receipt: str | None,
    jobs: int | None,
) -> None:
    """Verify the hashes, chance and moves of a match, or of all.

    ID_OR_FILE is a stored match, an exported .jsonl log, or - for a log on stdin. Auditing a log
    needs no database. The exit status is 1 if the audit fails.
    """
    verdict: Audit | LibraryAudit
    if everything:
        if name is not None or head is not None:
            raise click.UsageError("With --all, leave out ID_OR_FILE and --head.")
        library = get_library(must_exist=True)  # A mistyped name must not pass the audit.
        # The redirection keeps what a game prints out of the report.
        with progress_bar("Auditing") as show_progress, redirect_stdout(sys.stderr):
            verdict = library.audit(receipt, jobs=jobs, progress=show_progress)
    elif receipt is not None or jobs is not None:
        raise click.UsageError("--receipt and --jobs need --all. For one match, pass --head.")
    elif name is None:
        raise click.UsageError("Name a match or a file to audit, or pass --all.")
    elif not name.isalnum() or Path(name).is_file():
        verdict = audit_file(sys.stdin.buffer if name == "-" else name, head)
    else:
        verdict = get_library().find(name).audit(head)
    report(msgspec.to_builtins(verdict), lambda: str(verdict))
    ctx.exit(0 if verdict.ok else 1)
