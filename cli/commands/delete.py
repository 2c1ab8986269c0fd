"""`ludocore delete`, which erases a match."""

import sys
from typing import TYPE_CHECKING

import click

from ... import LudocoreError
from ...engine.phrases import counted, listed, printable
from ..database import full_id, get_library
from ..output import report, wants_json
from ..parameters import match_argument
from .base import command

if TYPE_CHECKING:
    from ... import Library


@command("delete", "delete last", "delete 3f9a --yes")
@match_argument
@click.option("-y", "--yes", is_flag=True, help="Do not ask for confirmation.")
def delete(name: str, yes: bool) -> None:
    """Erase a match for good.

    Its moves, its players' names and its tokens are removed from the database, and its forks go on
    working. At a terminal you are asked to confirm. The command does not ask if its input or output
    is redirected, or with --json.
    """
    library = get_library()
    match_id = full_id(library, name)
    if not (yes or wants_json()) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        question = f"Delete {_describe(library, match_id)}? This cannot be undone."
        click.confirm(printable(question), abort=True)
    library.delete(match_id)
    report({"id": match_id, "deleted": True}, lambda: f"Deleted match {match_id}.")


def _describe(library: "Library", match_id: str) -> str:
    try:
        match = library.get(match_id)
        progress = f"{'over' if match.over else 'still running'} after {counted(match.ply, 'move')}"
        return f"match {match_id} ({match.game} for {listed(match.players)}, {progress})"
    except LudocoreError:  # A match can be deleted even if it is damaged or its game is missing.
        return f"match {match_id}"
