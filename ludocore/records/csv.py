"""A log as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ludocore.engine.matching import fold

_COLUMNS = (
    *("version", "ply", "time", "type", "player", "move"),
    *("outcomes", "supplied", "undone", "text", "hash"),
)


def log_as_csv(log: Iterable[dict[str, Any]]) -> bytes:
    """Return one row per entry in UTF-8, with a byte-order mark if the text is not all ASCII."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    writer.writerows([cell(entry[column]) for column in _COLUMNS] for entry in log)
    text = sheet.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def cell(value: object) -> str:
    """Format a value as a cell that a spreadsheet will not run as a formula."""
    if isinstance(value, int | float):
        return str(value).lower()
    text = (
        " ".join(map(str, value))
        if isinstance(value, list)
        else ""
        if value is None
        else str(value)
    )
    # In some locales a spreadsheet starts a new cell at each semicolon, so escape every part.
    return ";".join(map(_as_text, text.split(";")))


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking text for a formula."""
    return f"'{text}" if fold(text).lstrip().startswith(("=", "+", "-", "@")) else text
