"""`ludocore play`. It imports the terminal only when it runs, so other commands start quickly."""

from typing import Any

import click

from ... import StorageError
from ..completion import complete_games, complete_matches
from ..parameters import (
    clock_option,
    edition_option,
    game_file_option,
    options_option,
    outcomes_option,
    undo_option,
)
from .base import Command

_SETTINGS = ("seed", "options", "edition", "undo", "outcomes", "clock")


def _complete_game_or_id(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return complete_games(ctx, param, typed) + complete_matches(ctx, param, typed)


@click.command(
    cls=Command,
    epilog="""\b
Examples:
  ludocore play tikal
  ludocore play totally-spies ana bo cy=expert
  ludocore play tikal ana bo --clock 10m+5s
  ludocore play tikal ana bo -o chance=manual
  ludocore play last ana bo=greedy""",
)
@click.argument("name", metavar="GAME_OR_ID", shell_complete=_complete_game_or_id)
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@click.option(
    "--seed",
    type=int,
    help="Derive all rolls, draws and bot choices from this number, so that the match can be "
    "repeated.",
)
@options_option
@edition_option
@undo_option(default=None)
@outcomes_option
@clock_option
@game_file_option(hidden=True)
@click.pass_context
def play(ctx: click.Context, /, name: str, players: tuple[str, ...], **settings: Any) -> None:
    """Play a match interactively in the terminal.

    GAME_OR_ID is a game, to start a new match, or the id of a stored match, to resume it. The
    options apply only to a new match.

    A PLAYER is either a name, for a person at this keyboard, or NAME=BOT, for a bot. BOT is random,
    greedy, mcts, expert, or MODULE:NAME for your own bot. If a new match needs more players, expert
    bots take the remaining seats. If you name any people when you resume a match, the players whom
    you leave out are expected to play from another terminal or a browser.
    """
    from ...api.match import diagnosis_of
    from ...matches.diagnosis import ImpossibleHistory
    from ..terminal.keyboard import Keyboard, Quit
    from ..terminal.screen import Screen
    from ..terminal.session import Session
    from ..terminal.startup import names_a_game, resume_match, start_match

    screen = Screen()
    keyboard = Keyboard(screen)
    if keyboard.interactive and screen.supports_ansi:
        from ..terminal.line_editor import LineEditor

        keyboard = LineEditor(screen)
    try:
        if names_a_game(name):
            match, seating = start_match(name, players, settings, keyboard)
        elif any(settings[setting] not in (None, ()) for setting in _SETTINGS):
            raise click.UsageError(
                "A stored match keeps its settings. To resume it, leave out --seed, -o, --edition, "
                "--undo, --outcomes and --clock."
            )
        else:
            match, seating = resume_match(name, players)
        with diagnosis_of(match):
            Session(match, seating, screen, keyboard).run()
    except Quit:
        return
    except ImpossibleHistory as error:
        # The original message may quote a hidden event, and the players can see this screen.
        raise StorageError(
            "The game cannot work with this match's history. To see why, which may show its "
            f"secrets, run: ludocore audit {name}",
            code=error.code,
        ) from None
    ctx.exit(1 if screen.refused and not keyboard.interactive else 0)
