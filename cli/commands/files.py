"""The commands that read or write a script or a log: `run`, `export` and `import`."""

import sys
from typing import BinaryIO

import click

from ...engine.phrases import counted
from ...matches.diagnosis import ImpossibleHistory
from ..completion import complete_matches
from ..database import get_library, readable_match
from ..output import format_board, report, wants_json, warn
from ..parameters import match_argument
from .base import command

_file_argument = click.argument("file", type=click.Path(readable=False, allow_dash=True))


def _path_or_stdin(file: str) -> str | BinaryIO:
    return sys.stdin.buffer if file == "-" else file


@command(
    "run",
    "run examples/tikal-three-players.ludo",
    "run opening.ludo --dry-run",
    "run - --into last < turn.ludo",
)
@_file_argument
@click.option(
    "--into",
    metavar="ID",
    shell_complete=complete_matches,
    help="Add the moves to this existing match. The script then needs no header.",
)
@click.option("--dry-run", is_flag=True, help="Show the resulting board, but store nothing.")
def run(file: str, into: str | None, dry_run: bool) -> None:
    """Play a script and show the resulting board.

    FILE is a .ludo script, or - for stdin. The script starts a new match unless you pass --into.
    If any line is refused, nothing is stored.
    """
    from ...api.lineups import recorded_bots

    stored = get_library()
    match_id = None if into is None else stored.find(into).id
    match = stored.load(_path_or_stdin(file), into=match_id, dry_run=dry_run)
    note = "\nThis was a dry run: nothing is stored." * dry_run
    try:
        facts = match.as_dict()
        report(facts, lambda: format_board(facts, match.text(), recorded_bots(match)) + note)
    except ImpossibleHistory as problem:
        if dry_run or into:
            raise
        _report_impossible(match.id, problem)


@command("export", "export last game.jsonl", "export last game.ludo", "export last - --format ludo")
@match_argument
@_file_argument
@click.option(
    "--format",
    type=click.Choice(["jsonl", "ludo"]),
    help="The format to write. By default, the extension of FILE decides, and stdout gets jsonl.",
)
def export(name: str, file: str, format: str | None) -> None:
    """Export a match as a log or a script.

    A FILE that ends in .jsonl gets the complete log, and a FILE that ends in .ludo gets a script
    that replays the match. Give - to write to stdout. Both formats contain all the hidden
    information of the match.
    """
    if file == "-" and wants_json():
        raise click.UsageError("The export itself goes to stdout, so leave out --json.")
    match = readable_match(name)
    match.export(sys.stdout.buffer if file == "-" else file, format=format)
    facts = match.as_dict()
    if not facts["over"]:
        warn("The match is still running, and the export holds its secrets.")
    elif not match.open:
        warn(
            "This is a fork of a match that may still be running, and the export holds its secrets."
        )
    if file != "-":
        written = {"file": file} | {key: facts[key] for key in ("id", "version", "head")}
        size = counted(facts["ply"], "move")
        report(written, lambda: f"Wrote match {match.id}, after {size}, to {file}.")


@command("import", "import game.jsonl")
@_file_argument
def import_log(file: str) -> None:
    """Import an exported log and print the match's id.

    FILE is a .jsonl log, or - for stdin. If the database already has the match, only the missing
    entries are added. FILE can also be a script, which starts a new match each time, as with `run`.
    """
    match = get_library().load(_path_or_stdin(file))
    try:
        report(match.as_dict(), lambda: match.id)
    except ImpossibleHistory as problem:
        _report_impossible(match.id, problem)


def _report_impossible(match_id: str, problem: ImpossibleHistory) -> None:
    """Report a log that has been stored, although its game cannot show the match."""
    warn(f"Match {match_id} was imported. {problem}")
    report({"id": match_id, "problem": str(problem)}, lambda: match_id)
