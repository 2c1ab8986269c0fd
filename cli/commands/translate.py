"""The command `translate`, with which an author keeps a game's catalogue up to date."""

from pathlib import Path

import click

from ...engine.phrases import counted
from ..output import report
from .base import command


@command("translate", "translate .", "translate . --check")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and fail if there is a problem.")
def translate(folder: Path, check: bool) -> None:
    """Collect your game's sentences for translation.

    This adds each sentence of the game in FOLDER to locale/fr/LC_MESSAGES/messages.po there. It
    then lists the sentences that have no translation, or whose placeholders differ.
    """
    from ...loading.messages import catalogue_problems, update_catalogue

    file = None if check else update_catalogue(folder, "fr")
    problems = list(catalogue_problems(folder, "fr"))
    summary = f"{counted(len(problems), 'problem')} in the French catalogue"
    lines = [*problems, f"{summary} {file}." if file else f"{summary}."]
    report({"file": file and str(file), "problems": problems}, lambda: lines)
    if check and problems:
        raise SystemExit(1)
