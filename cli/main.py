"""The entry point of the program, and the list of its commands."""

import gc
import io
import sys

import click

from .. import InvalidInput, language
from ..loading.files import reason
from .commands import (
    audit,
    check,
    completion,
    delete,
    endings,
    files,
    games,
    history,
    new_and_move,
    play,
    queries,
    review,
    rows,
    seat_bot,
    serve,
    simulate,
    stats,
    translate,
)
from .parameters import game_file_option


class _GroupInListedOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_GroupInListedOrder,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  ludocore play tikal
  ludocore new tikal ana bo
  ludocore show last
  ludocore moves last
  ludocore move last place a3 3

Wherever a command takes an ID, give a match's id, the start of its id, or `last` for the newest
match. Run `ludocore COMMAND --help` for the options and examples of a command.""",
)
@click.option(
    "--db",
    envvar="LUDOCORE_DB",
    show_envvar=True,
    type=click.Path(readable=False),
    metavar="PATH_OR_URL",
    help="The database that stores the matches: a SQLite file or a postgresql:// URL. The "
    "default is matches.db in your user data folder.",
)
@click.option(
    "--lang",
    envvar="LUDOCORE_LANG",
    show_envvar=True,
    metavar="en|fr",
    help="The language of what players read, such as logs, refusals, boards and rules. The "
    "default is English.",
)
@game_file_option(envvar="LUDOCORE_GAME_FILE", show_envvar=True)
@click.version_option(package_name="ludocore", prog_name="ludocore")
@click.pass_context
def ludocore(ctx: click.Context, /, db: str | None, lang: str | None) -> None:
    """Play turn-based games in which every roll, draw and move is stored as an event."""
    if lang is not None:
        try:
            ctx.with_resource(language(lang))
        except InvalidInput as error:
            raise click.BadParameter(str(error), param_hint="--lang") from None


for command in (
    *(games.games, games.rules, games.edition),
    *(new_and_move.new, new_and_move.move, play.play),
    *(queries.list_matches, queries.show, queries.moves, queries.log, stats.stats),
    *(review.hint, review.review),
    *(history.undo, history.redo, history.fork),
    *(endings.resign, endings.adjudicate, endings.abandon, endings.rematch),
    *(seat_bot.seat_bot, delete.delete),
    *(files.run, files.export, files.import_log, audit.audit, rows.rows),
    *(simulate.simulate, check.check, translate.translate),
    *(serve.serve, serve.invite, completion.completion),
):
    ludocore.add_command(command)


def main() -> None:
    # Imported objects live until the process ends. Freezing them saves the garbage collector from
    # scanning them, both while the command runs and at exit.
    gc.freeze()
    for stream in (sys.stdout, sys.stderr):
        # A command must not fail because the terminal's encoding cannot show a player's name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        ludocore(prog_name="ludocore")
    except OSError as error:
        # Click prints help outside `Command.invoke`, and that write can fail on a full disk.
        sys.exit(f"Error: The operating system reported an error: {reason(error)}.")
