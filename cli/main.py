"""The command group, and the way into the program."""

import gc
import io
import sys

import click

from ..loading.files import reason
from . import (
    checking,
    completion,
    files,
    games,
    history,
    playing,
    reading,
    serving,
    simulating,
    statistics,
    terminal,
)
from .commands import Group, game_file_option


@click.group(
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  ludocore play tikal
  ludocore new tikal ana bo
  ludocore show last
  ludocore moves last
  ludocore move last place a3 3

A match is named by its id, the start of its id, or `last` for the newest.""",
)
@click.option(
    "--db",
    envvar="LUDOCORE_DB",
    show_envvar=True,
    type=click.Path(readable=False),
    metavar="PATH_OR_URL",
    help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
)
@game_file_option(envvar="LUDOCORE_GAME_FILE", show_envvar=True)
@click.version_option(package_name="ludocore", prog_name="ludocore")
def ludocore(db: str | None) -> None:
    """Play turn-based games in which every roll, draw and move is stored as an event."""


for module in (
    *(games, playing, terminal, reading, statistics, history, files),
    *(simulating, checking, serving),
):
    for command in module.COMMANDS:
        ludocore.add_command(command)
ludocore.add_command(completion.completion)


def main() -> None:
    gc.freeze()  # What is imported stays, so neither a collection nor the exit need walk it.
    for stream in (sys.stdout, sys.stderr):
        # A name in a script that the terminal lacks must not stop a command that has done its work.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        ludocore(prog_name="ludocore")
    except OSError as error:  # Help is printed outside any command, maybe to a full disk.
        sys.exit(f"Error: The system refused: {reason(error)}.")
