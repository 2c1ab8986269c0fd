"""Reading a `.ludo` script: a TOML header, a line of dashes, and one move a line."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias, cast

from ludocore.engine.errors import InvalidInput
from ludocore.engine.state import Fixed
from ludocore.engine.words import printable
from ludocore.loading.editions import EditionSource
from ludocore.loading.files import MB, FilePath, as_path, parse_toml, read_stream, read_text

LARGEST_SCRIPT = 100 * MB
LARGEST_HEADER = 2 * MB

ScriptSource: TypeAlias = FilePath | BinaryIO

# Word processors turn three dashes into one long one.
_DASHES = re.compile(
    r"^[^\S\n]*+(?:-{3,}+|[\u2013\u2014-]*[\u2013\u2014]-*)[^\S\n]*+(?:#.*)?$", re.M
)


class Header(Fixed):
    game: str
    players: tuple[str, ...]
    seed: int | None = None
    outcomes: tuple[Any, ...] = ()
    edition: Any = None
    undo: str = "free"
    options: dict[str, Any] = {}


class Line(Fixed):
    number: int
    player: str | None
    command: str


class Script(Fixed):
    name: str
    folder: Path
    header: Header
    body: str
    first_line: int

    @property
    def edition(self) -> EditionSource:
        """The header's edition: a table, or a path from the script's own folder."""
        edition = self.header.edition
        if edition is None or isinstance(edition, dict):
            return edition
        return self.folder / as_path(edition, "edition")

    def lines(self) -> Iterator[Line]:
        for number, line in enumerate(io.StringIO(self.body), self.first_line):
            text = line.partition("#")[0].replace("\uff1a", ":").strip()
            player, colon, command = text.partition(":")
            if colon:
                yield Line(number, player.strip(), command.strip())
            elif text:
                yield Line(number, None, text)


def read_script(source: ScriptSource) -> Script:
    from ludocore.loading.forms import read_form

    if isinstance(source, io.BufferedIOBase | io.RawIOBase):
        name, folder = printable(str(getattr(source, "name", "<stream>"))), Path()
        text = read_stream(source, name, "script", LARGEST_SCRIPT)
    else:
        path = cast(FilePath, source)
        name, folder = printable(str(path)), as_path(path, "script").parent
        text = read_text(path, "script", LARGEST_SCRIPT)
    dashes = _DASHES.search(text, 0, LARGEST_HEADER)
    if dashes is None:
        raise InvalidInput(
            f"{name}: a script needs a header with its game and players, then a line of dashes."
        )
    head = text[: dashes.start()]
    header = read_form(Header, parse_toml(head, name), name)
    return Script(name, folder, header, text[dashes.end() :], head.count("\n") + 1)
