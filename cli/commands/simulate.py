"""`ludocore simulate`, which has bots play many games."""

import csv
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

import click
import msgspec

from ...records.csv import cell
from ..completion import complete_bots
from ..database import get_library
from ..output import report, wants_json
from ..parameters import (
    allow_local_bots,
    edition_option,
    game_argument,
    options_option,
    parse_options,
)
from .base import command

if TYPE_CHECKING:
    from ... import Played


@command(
    "simulate",
    "simulate tikal greedy random -n 200",
    "simulate totally-spies mcts@200 greedy mybots:Sly --plot wins.png",
    "simulate tikal greedy greedy -n 1 --seed 7 --store",
)
@game_argument
@click.argument("bots", nargs=-1, metavar="BOT...", shell_complete=complete_bots)
@click.option(
    "-n", "games", type=int, default=100, show_default=True, help="How many games to play."
)
@click.option(
    "--seed",
    type=int,
    help="The seed of the first game, from which the other seeds are derived. The default is a "
    "random seed.",
)
@options_option
@edition_option
@click.option(
    "--jobs", type=int, help="How many processes to play in. The default is one for each core."
)
@click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Play on the workers of the Dask scheduler at this address.",
)
@click.option(
    "--longest",
    type=int,
    default=100_000,
    show_default=True,
    help="Count a game as failed if it is not over after this many moves.",
)
@click.option("--store", is_flag=True, help="Store each game in the database as a match.")
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print one CSV row for each game instead of the summary."
)
@click.option(
    "--plot",
    metavar="FILE",
    type=click.Path(),
    help="Also draw charts of the results in this .png, .svg or .pdf file.",
)
@click.pass_context
def simulate(
    ctx: click.Context,
    /,
    game: str,
    bots: tuple[str, ...],
    games: int,
    options: tuple[str, ...],
    store: bool,
    as_csv: bool,
    plot: str | None,
    **settings: Any,
) -> None:
    """Have bots play many games and report win rates.

    Give one BOT for each seat: random, greedy, mcts, expert, or MODULE:NAME for your own bot. To
    limit the search of mcts or expert, write expert@500 (iterations per move) or expert@0.5s
    (seconds per move).

    In a game of teams, you can give one BOT for each team instead. The bots rotate by one seat
    after each game, and partners stay together. The exit status is 1 if a game failed or the run
    was interrupted.
    """
    from ... import simulate as run
    from ...loading.plot_files import check_plot_path

    if as_csv and wants_json():
        raise click.UsageError("Choose --csv or --json, not both.")
    if plot is not None:
        check_plot_path(plot)
    allow_local_bots(bots)
    # If this process is killed, loky's helper process cleans up after it, and would warn about it.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    write_row = _csv_row_writer(bots) if as_csv else None
    hidden = not sys.stderr.isatty() or (as_csv and sys.stdout.isatty())
    steps = max(1, games // 1000)
    with click.progressbar(
        length=games, file=sys.stderr, show_pos=True, hidden=hidden, update_min_steps=steps
    ) as bar:

        def finished(played: "Played") -> None:
            bar.update(1)
            if write_row:
                write_row(played)

        settings |= {"options": parse_options(options), "library": get_library() if store else None}
        with redirect_stdout(sys.stderr):  # Keep what a bot prints out of the report.
            result = run(game, bots, games, on_game=finished, **settings)
    if not as_csv:
        note = "\nThe games are stored. To see them, run: ludocore list" * store
        report(msgspec.to_builtins(result), lambda: f"{result}{note}")
    if plot is not None:
        result.plot(plot)
    ctx.exit(1 if result.failed or result.interrupted else 0)


def _csv_row_writer(bots: tuple[str, ...]) -> Callable[["Played"], None]:
    """Return a function that writes one game as a CSV row.

    The headings are written with the first row, so a run that is refused prints no CSV at all.
    """
    writer = csv.writer(sys.stdout, lineterminator="\n")
    is_first = True

    def write(game: "Played") -> None:
        nonlocal is_first
        row: dict[str, object] = {"seed": game.seed, "plies": game.plies}
        numbers = {f"p{seat}": game.seats.index(seat) for seat in sorted(game.seats)}
        for name, number in numbers.items():
            row[f"{name}_bot"] = bots[number % len(bots)]  # There may be one bot for each team.
            row[f"{name}_score"] = None if game.error else game.scores[number]
            row[f"{name}_won"] = None if game.error else game.seats[number] in game.winners
        row |= {"ending": game.ending, "error": game.error, "match": game.match}
        writer.writerows([*[row] * is_first, map(cell, row.values())])
        is_first = False

    return write
