"""The entry point of the program, and the list of its commands."""

import gc
import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module

import click

from .. import InvalidInput, language
from ..loading.files import reason
from .parameters import game_file_option

# Each command, in the order of the help, with its module in `commands/` and its name there.
_COMMANDS = {
    "games": "games:games",
    "rules": "games:rules",
    "edition": "games:edition",
    "new": "new_and_move:new",
    "move": "new_and_move:move",
    "play": "play:play",
    "list": "queries:list_matches",
    "show": "queries:show",
    "moves": "queries:moves",
    "log": "queries:log",
    "stats": "stats:stats",
    "hint": "review:hint",
    "review": "review:review",
    "undo": "history:undo",
    "redo": "history:redo",
    "fork": "history:fork",
    "resign": "endings:resign",
    "adjudicate": "endings:adjudicate",
    "abandon": "endings:abandon",
    "rematch": "endings:rematch",
    "seat-bot": "seat_bot:seat_bot",
    "delete": "delete:delete",
    "run": "files:run",
    "export": "files:export",
    "import": "files:import_log",
    "audit": "audit:audit",
    "rows": "rows:rows",
    "simulate": "simulate:simulate",
    "check": "check:check",
    "translate": "translate:translate",
    "serve": "serve:serve",
    "invite": "serve:invite",
    "completion": "completion:completion",
}


class _CommandsOnDemand(Mapping[str, click.Command]):
    """Imports a command when it is needed, so that running one does not load all the others."""

    def __getitem__(self, name: str) -> click.Command:
        module, _, function = _COMMANDS[name].partition(":")
        command: click.Command = getattr(
            import_module(f"{__package__}.commands.{module}"), function
        )
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _GroupInListedOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_GroupInListedOrder,
    commands=_CommandsOnDemand(),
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
