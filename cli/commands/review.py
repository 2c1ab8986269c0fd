"""`ludocore hint` and `ludocore review`, which ask a bot about a match."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

import click

from ...engine.phrases import aligned
from ...engine.translation import gettext
from ..completion import complete_bots
from ..database import readable_match
from ..output import progress_bar, report
from ..parameters import allow_local_bots, match_argument, player_option
from .base import command

if TYPE_CHECKING:
    from ...review.hints import Hint

_bot_option = click.option(
    "--bot",
    default="expert",
    show_default=True,
    metavar="BOT",
    shell_complete=complete_bots,
    help="The bot to ask, such as expert@5000, or MODULE:NAME for your own.",
)


@command("hint", "hint last", "hint last --as bo --bot expert@2s")
@match_argument
@player_option("Whom to advise. The default is the player to move.")
@_bot_option
def hint(name: str, player: str | None, bot: str) -> None:
    """Suggest the best few moves, from what the player knows.

    A move's value is how well the player can expect to stand after it, where higher is better.
    """
    allow_local_bots([bot])
    with redirect_stdout(sys.stderr):  # Keep what a bot prints out of the report.
        hints = readable_match(name).hint(player, bot=bot)
    report({"hints": [each.as_dict() for each in hints]}, lambda: _hint_lines(hints))


def _hint_lines(hints: "list[Hint]") -> Iterator[str]:
    yield gettext("Hints for {player}:", player=hints[0].player)
    rows = [(h.move, f"{h.value:+.2f}", ", ".join(map(str, h.plan[1:]))) for h in hints]
    yield from aligned(
        [(gettext("MOVE"), gettext("VALUE"), gettext("THEN") * any(row[2] for row in rows)), *rows]
    )


@command("review", "review last", "review last --plot course.png", "review last --bot expert@5000")
@match_argument
@_bot_option
@click.option(
    "--jobs", type=int, help="How many processes to work in. The default is one for each core."
)
@click.option(
    "--plot",
    metavar="FILE",
    type=click.Path(),
    help="Also draw the course of the match in this .png, .svg or .pdf file.",
)
def review(name: str, bot: str, jobs: int | None, plot: str | None) -> None:
    """Show where a match was won and lost.

    For each turn, the review says how much the player lost by their decisions, judged by what they
    knew then, and how much luck gave or took. It shows every secret, even of a running match.
    """
    from ...loading.plot_files import check_plot_path

    if plot is not None:
        check_plot_path(plot)
    allow_local_bots([bot])
    match = readable_match(name)
    with progress_bar(gettext("Turns")) as progress, redirect_stdout(sys.stderr):
        result = match.review(bot=bot, jobs=jobs, progress=progress)
    report(result.as_dict(), lambda: str(result))
    if plot is not None:
        result.plot(plot)
