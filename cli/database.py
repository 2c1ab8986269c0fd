"""Opening the database that `--db` names."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .. import NotFound, StorageError
from .. import open as open_library
from ..loading.files import as_path, reason
from .output import warn

if TYPE_CHECKING:
    from .. import Library, Match

_CREATING = ("new", "play", "run", "import", "simulate")
"""The commands that can store a new match, and so do not warn about a missing database file."""


def readable_match(name: str) -> "Match":
    """Find a match by its id, an id prefix or `last`, and warn if the match is damaged."""
    match = get_library().find(name)
    if problem := match.problem:
        warn(problem)
    return match


def full_id(library: "Library", name: str) -> str:
    """Return the id that `name` refers to. A full id is accepted even if its match cannot open."""
    return name.lower() if re.fullmatch(r"[0-9a-fA-F]{16}", name) else library.find(name).id


def get_library(ctx: click.Context | None = None, *, must_exist: bool = False) -> "Library":
    """Open the library that `--db` names. It is closed when the command ends."""
    ctx = ctx or click.get_current_context()
    opened = ctx.with_resource(open_library(place := database_location(ctx)))
    # Without a warning, a mistyped file name would look like an empty library. The default
    # database, which is a Path and not a str, cannot be mistyped.
    expected = ctx.command.name not in _CREATING and not ctx.resilient_parsing
    if expected and isinstance(place, str) and _is_missing_file(place):
        message = f"The database {place} does not exist."
        if must_exist:
            raise NotFound(message)
        warn(message)
    return opened


def database_location(ctx: click.Context | None = None) -> str | Path:
    place = (ctx or click.get_current_context()).find_root().params.get("db")
    return _default_database() if place is None else place


def _is_missing_file(place: str) -> bool:
    from ..matches.stores import names_a_file

    return names_a_file(place) and not as_path(place, "database").exists()


def _default_database() -> Path:
    from platformdirs import user_data_path

    folder = user_data_path("ludocore", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It will hold secret hands.
    except OSError as error:
        message = f"Cannot make the folder {folder}: {reason(error)}. Name a database with --db."
        raise StorageError(message) from None
    return folder / "matches.db"
