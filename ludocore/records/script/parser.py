"""Reads a `.ludo` script: a TOML header, a line of dashes, and one command per line."""

import re
from collections.abc import Iterator
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.engine.state import Fixed
from ludocore.loading.editions import EditionSource
from ludocore.loading.files import MB, as_path, numbered_lines
from ludocore.loading.parsing import parse_toml
from ludocore.records.sources import Source

LARGEST_HEADER = 2 * MB

# These commands have a prefix because a game may have a move of its own with the plain name.
RESIGN, TIMEOUT, ADJUDICATE = "ludocore.resign", "ludocore.timeout", "ludocore.adjudicate"

# Word processors turn three dashes into one long one.
_DASHES = re.compile(
    r"^[^\S\n]*+(?:-{3,}+|-*+[\u2013\u2014][\u2013\u2014-]*+)[^\S\n]*+(?:#.*)?$", re.M
)
_NOTHING = re.compile(r"(?:\s++|#.*+)*+")
_NAMED = re.compile(r"([^\s:\uff1a#]*+)\s*+[:\uff1a](.*)", re.S)
# A comment starts at a # that is not inside a JSON string.
_BEFORE_COMMENT = re.compile(r'(?:[^"#]++|"(?:\\.|[^"\\])*+")*+(?:"[^#]*+)?')


class Header(Fixed):
    game: str
    players: tuple[str, ...]
    seed: int | None = None
    outcomes: tuple[Any, ...] = ()
    edition: Any = None
    undo: str = "free"
    clock: str | None = None
    options: dict[str, Any] = {}


class Line(Fixed):
    number: int
    player: str | None
    command: str


class Script:
    def __init__(self, source: Source) -> None:
        self.name, self._source = source.name, source
        dashes = _DASHES.search(source.text)
        head_at = 0
        if dashes and _NOTHING.fullmatch(source.text, 0, dashes.start()):
            # The header may also have dashes above it, like front matter in Markdown.
            head_at = dashes.end()
            dashes = _DASHES.search(source.text, head_at)
        if dashes and dashes.start() - head_at > LARGEST_HEADER:
            line = 1 + source.text.count("\n", 0, dashes.start())
            raise InvalidInput(
                f"{self.name}, line {line}: the header above these dashes is larger than "
                f"{LARGEST_HEADER // MB} MB.",
                code="too_large",
            )
        above = "\n" * source.text.count("\n", 0, head_at)
        self._head = above + source.text[head_at : dashes.start()] if dashes else ""
        self._body_at = dashes.end() if dashes else head_at
        self.has_header = dashes is not None

    def header(self) -> Header:
        from ludocore.loading.validation import validate_record

        if not self.has_header:
            raise InvalidInput(
                f"{self.name}: a script needs a header with its game and players, "
                "then a line of dashes."
            )
        return validate_record(Header, parse_toml(self._head, self.name), self.name)

    def edition(self, header: Header) -> EditionSource:
        """Return the header's edition, as a table or as a path relative to the script's folder."""
        if header.edition is None or isinstance(header.edition, dict):
            return header.edition
        return self._source.folder / as_path(header.edition, "edition")

    def lines(self) -> Iterator[Line]:
        for number, line in numbered_lines(self._source.text, self._body_at):
            code = _BEFORE_COMMENT.match(line)
            text = code[0].strip() if code else ""
            if named := _NAMED.match(text):
                yield Line(number, named[1], named[2].strip())
            elif text:
                yield Line(number, None, text)
