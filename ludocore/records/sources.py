"""A script or a log, read from a path or a stream."""

import io
import re
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

from ludocore.engine.state import Fixed
from ludocore.engine.words import printable
from ludocore.loading.files import MB, FilePath, as_path, read_stream, read_text

LARGEST_RECORD = 100 * MB

PathOrStream: TypeAlias = FilePath | BinaryIO

_OPENS_WITH_JSON = re.compile(r"(?:\s++|(?:#|//)[^\n]*+)*+(?:\[\s*+)?\{")


class Source(Fixed):
    name: str
    folder: Path
    text: str

    @property
    def is_log(self) -> bool:
        """Told by the content: a file may be renamed, and a stream has no name."""
        return _OPENS_WITH_JSON.match(self.text) is not None


def is_stream(place: PathOrStream) -> bool:
    return isinstance(place, io.BufferedIOBase | io.RawIOBase)


def read_source(place: PathOrStream) -> Source:
    if is_stream(place):
        name = printable(str(getattr(place, "name", "<stream>")))
        return Source(
            name, Path(), read_stream(cast(BinaryIO, place), name, "file", LARGEST_RECORD)
        )
    path = cast(FilePath, place)
    text = read_text(path, "file", LARGEST_RECORD)
    return Source(printable(str(path)), as_path(path, "file").parent, text)
