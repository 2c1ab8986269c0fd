"""The commands that describe the installed games: `games`, `rules` and `edition`."""

import json
from collections.abc import Iterator
from typing import Any

import click

from ... import games as installed_games
from ...engine.game import Game
from ...engine.phrases import aligned, printable
from ...engine.translation import gettext, ngettext
from ...loading.editions import edition_text
from ...loading.game_help import about, manual
from ...loading.registry import find_game
from ...loading.setups import player_counts
from ..output import report
from ..parameters import game_argument
from .base import command


@command("games", "games")
def games() -> None:
    """List the installed games."""
    found = installed_games().values()
    rows = [
        (game.id, game.title, gettext("{counts} players", counts=player_counts(game)))
        for game in found
    ]
    report([about(game) for game in found], lambda: aligned(rows))


@command("rules", "rules tikal")
@game_argument
def rules(game: str) -> None:
    """Show a game's rules, notation and options.

    GAME is an id that `ludocore games` lists.
    """
    pages = manual(find_game(game))
    report(pages, lambda: _manual_lines(pages))


def _manual_lines(pages: dict[str, Any]) -> Iterator[str]:
    yield pages["rules"] or f"# {pages['title']}"
    yield f"\n## {gettext('Notation')}\n"
    yield from aligned([(move["translated"], move["help"]) for move in pages["notation"]])
    yield f"\n## {gettext('Options, with their defaults')}\n"
    yield from aligned(
        [(f"{o['name']} = {json.dumps(o['default'])}", o["help"]) for o in pages["options"]]
    )


@command(
    "edition",
    "edition tikal > mine.toml",
    "edition tikal --check mine.toml",
    "new tikal ana bo --edition mine.toml",
)
@game_argument
@click.option(
    "--check",
    "file",
    type=click.Path(readable=False),
    metavar="FILE",
    help="List every problem in FILE with its line, and fail if there is any.",
)
def edition(game: str, file: str | None) -> None:
    """Print a game's edition file, or check your own.

    An edition file describes the boards and cards of GAME. Save a copy, edit the copy, and pass it
    to another command with --edition.
    """
    found = find_game(game)
    if file is not None:
        return _check_edition(found, file)
    text = edition_text(found)
    return report({"game": found.id, "edition": text}, text.rstrip)


def _check_edition(game: Game[Any], file: str) -> None:
    from ...loading.edition_check import MOST_PROBLEMS, check_edition

    problems, name = check_edition(game, file), printable(file)
    lines = [
        gettext("{name}, line {line}: {message}", name=name, line=line, message=printable(message))
        for line, message in problems
    ]
    if len(problems) == MOST_PROBLEMS:
        lines.append(
            gettext("The check stops after {most_problems} problems.", most_problems=MOST_PROBLEMS)
        )
    elif problems:
        lines.append(
            ngettext(
                "{name} has {n} problem.", "{name} has {n} problems.", len(problems), name=name
            )
        )
    else:
        lines.append(gettext("{name} is a valid edition of {title}.", name=name, title=game.title))
    found = [problem._asdict() for problem in problems]
    report({"game": game.id, "ok": not problems, "problems": found}, lambda: lines)
    if problems:
        raise SystemExit(1)
