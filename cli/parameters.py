"""The arguments and options that several commands share, and how their values are parsed."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

import click

from .. import InvalidInput
from ..engine.phrases import quoted
from .completion import (
    complete_games,
    complete_matches,
    complete_option_names,
    complete_players,
    complete_policies,
)

GAME_FILES = "ludocore.game_files"
GAME_FILE_ADVICE = "To load your own game, add --game-file FILE."

Seat = tuple[str, str | None]
"""A player's name, and the name of the bot that plays the seat, or `None` for a person."""

game_argument = click.argument("game", shell_complete=complete_games)
match_argument = click.argument("name", metavar="ID", shell_complete=complete_matches)
version_option = click.option(
    "--expected-version",
    type=int,
    metavar="N",
    help="Fail unless the match is still at version N. `show --json` prints the version.",
)
options_option = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    shell_complete=complete_option_names,
    help="Set an option of the game. Repeat -o to set several. `ludocore rules GAME` lists the "
    "options.",
)
edition_option = click.option(
    "--edition",
    type=click.Path(readable=False),
    help="Use the boards and cards in this edition file. `ludocore edition GAME` prints a file "
    "to start from.",
)
clock_option = click.option(
    "--clock",
    metavar="TIME",
    help="Limit the players' time: 10m gives each a bank of ten minutes, 10m+5s adds five seconds "
    "for each turn, and 3d/turn allows three days for each turn.",
)
outcomes_option = click.option(
    "--outcomes",
    multiple=True,
    metavar="A,B,...",
    help="Supply the rolls and draws of the set-up yourself, in order.",
)


def undo_option(default: str | None) -> Callable[[Any], Any]:
    return click.option(
        "--undo",
        default=default,
        metavar="POLICY",
        shell_complete=complete_policies,
        help="What players may undo: free (anything; the default), fair (some undos need the "
        "others' consent) or never.",
    )


def player_option(help: str, *, required: bool = False) -> Callable[[Any], Any]:
    return click.option(
        "--as",
        "player",
        metavar="PLAYER",
        required=required,
        shell_complete=complete_players,
        help=help,
    )


def game_file_option(**settings: Any) -> Callable[[Any], Any]:
    """Return the `--game-file` option, which is accepted both before and after the command name."""

    def remember(ctx: click.Context, _: click.Parameter, paths: tuple[str, ...]) -> None:
        ctx.meta.setdefault(GAME_FILES, []).extend(paths)

    return click.option(
        "--game-file",
        multiple=True,
        type=click.Path(readable=False),
        expose_value=False,
        callback=remember,
        help="Load your own game from this Python file. Repeat the option to load several.",
        **settings,
    )


def parse_options(pairs: tuple[str, ...]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise click.BadParameter(f"write KEY=VALUE, not {quoted(pair)}.", param_hint="-o")
        if key in options:
            raise InvalidInput(f"The option {quoted(key)} is given twice.")
        options[key] = value.strip("\"'")
    return options


def parse_outcomes(given: tuple[str, ...]) -> list[str]:
    return " ".join(given).strip(" []").replace(",", " ").split()


def parse_seat(word: str) -> Seat:
    player, equals, kind = word.partition("=")
    return player, kind if equals else None


def allow_local_bots(bots: Iterable[str]) -> None:
    """Let a bot named `module:name` be imported from the current folder."""
    if any(":" in name for name in bots):
        sys.path.append("")
