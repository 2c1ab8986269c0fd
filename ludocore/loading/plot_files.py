"""Checking the name of a plot's file, and saving a matplotlib figure there."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import printable
from ludocore.loading.files import FilePath, as_path, reason


def check_plot_path(path: FilePath) -> Path:
    """Return `path` as a `Path`, or raise `InvalidInput` if a plot cannot be written there.

    Call this before a long run, so that a bad path is reported before the work is done.
    """
    file, name = as_path(path, "plot"), printable(str(path))
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidInput(f"Cannot plot to {name}: the name must end in .png, .svg or .pdf.")
    if not file.parent.is_dir():
        raise InvalidInput(f"Cannot plot to {name}: its folder does not exist.")
    if not find_spec("matplotlib"):
        raise InvalidInput("A plot needs matplotlib: install ludocore's extra `plot`.")
    return file


def save_figure(figure: Any, path: FilePath) -> None:
    """Save a figure, or raise `InvalidInput` if the file cannot be written."""
    try:
        figure.savefig(check_plot_path(path))
    except OSError as error:
        raise InvalidInput(f"Cannot write {printable(str(path))}: {reason(error)}.") from None
