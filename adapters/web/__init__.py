"""The browser table: static files that use the public API and nothing else."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent

Catalogue = dict[str, str | list[str]]
"""Translations by English message. A message with a plural has a list of forms."""


@cache
def catalogues() -> dict[str, Catalogue]:
    """Return the table's translations by language, in the form that translation.js reads."""
    return {path.parts[-3]: _read(path) for path in FOLDER.glob("locale/*/LC_MESSAGES/messages.po")}


def _read(path: Path) -> Catalogue:
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        messages = read_po(file)
    catalogue: Catalogue = {}
    for message in messages:
        english = message.id if isinstance(message.id, str) else message.id[0]
        text = message.string
        if english and text and all(text) and not message.fuzzy:
            key = f"{message.context}\x04{english}" if message.context else english
            catalogue[key] = text if isinstance(text, str) else list(text)
    return catalogue
