"""`ludocore rows`, which prints a table of the whole library."""

import csv
import io
import json
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Any, TextIO

import click

from ...records.csv import cell
from ..database import get_library
from ..output import wants_json, without_controls
from .base import command


@command("rows", "rows matches", "rows players > players.csv", "rows events --full --json")
@click.argument(
    "kind",
    metavar="KIND",
    type=click.Choice(["matches", "players", "events"], case_sensitive=False),
)
@click.option(
    "--full", is_flag=True, help="Include all hidden information, and the matches' metadata."
)
def rows(kind: str, full: bool) -> None:
    """Print a table of all the matches, as CSV.

    KIND is matches, players or events. The tables share the column `match`.
    """
    from ...records.tables import table_named

    table, output = get_library().rows(kind, full=full), sys.stdout
    if isinstance(output, io.TextIOWrapper):
        output.reconfigure(encoding="utf-8")
    with redirect_stdout(sys.stderr):  # Keep what a game prints out of the table.
        if wants_json():
            _write_json(table, output)
        else:
            writer = csv.writer(output, lineterminator="\n")
            writer.writerow(table_named(kind).columns)
            writer.writerows([cell(_plain(value)) for value in row.values()] for row in table)
    output.flush()


def _plain(value: object) -> object:
    return without_controls(value) if isinstance(value, str) else value


def _write_json(table: Iterable[dict[str, Any]], output: TextIO) -> None:
    output.write("[")
    for number, row in enumerate(table):
        output.write(f"{',' * bool(number)}\n  {json.dumps(row)}")
    output.write("\n]\n")
