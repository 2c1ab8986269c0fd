"""Printing the command that resumes a match. It works from any folder, and shows no password."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

import click
from click.core import ParameterSource

from ...engine.translation import gettext
from ..parameters import GAME_FILES
from .screen import Screen

_PASSWORD = re.compile(r"://[^/]*:.*@|password", re.IGNORECASE)


def print_resume_hint(
    screen: Screen, sentence: str, arguments: Sequence[str], options: Sequence[str] = ()
) -> None:
    root = click.get_current_context().find_root()
    words, place = ["ludocore"], root.params.get("db")
    if place == ":memory:":
        screen.say(gettext("The database was in memory, so there is nothing to resume."))
        return
    if place and "://" not in place:
        words += ["--db", str(Path(place).absolute())]
    elif place and not _PASSWORD.search(place):
        words += ["--db", place]
    elif root.get_parameter_source("db") is ParameterSource.COMMANDLINE:
        words += ["--db", "URL"]
    for path in root.meta.get(GAME_FILES, ()):
        words += ["--game-file", str(Path(path).absolute())]
    dashes = ["--"] * any(word.startswith("-") for word in arguments)
    screen.say(sentence)
    screen.verbatim(shlex.join([*words, "play", *options, *dashes, *arguments]))
