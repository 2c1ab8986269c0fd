"""Reading text files as people really save them."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from ludocore.engine.errors import InvalidInput
from ludocore.engine.words import printable, quoted

FilePath: TypeAlias = str | os.PathLike[str]

MB = 1_000_000

_LINE = re.compile(r"\S[^\n]*")
_FENCE = re.compile(r"^```\w*+ *+$", re.M)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def as_path(path: FilePath, what: str) -> Path:
    """`path`, with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InvalidInput(f"The {what} must be the path of a file, not {quoted(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on an unknown user


def read_text(path: FilePath, what: str, limit: int) -> str:
    """The text of a file of at most `limit` bytes. `what` is its name in messages."""
    name = printable(str(path))
    try:
        with as_path(path, what).open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > limit:
                raise _too_large(name, what, limit)
            return read_stream(stream, name, what, limit)
    except OSError as error:
        raise InvalidInput(f"Cannot read the {what} {name}: {reason(error)}.") from None


def read_stream(stream: BinaryIO, name: str, what: str, limit: int) -> str:
    """The same for a stream. Any common encoding is read, and lines end in `\\n`."""
    data = bytearray()
    while chunk := stream.read(1 << 16):
        data += chunk
        if len(data) > limit:
            raise _too_large(name, what, limit)
    text = _decode(data)
    if text is None or "\0" in text:
        raise InvalidInput(f"The {what} {name} is not a text file.")
    # Joined files carry a byte-order mark in the middle too; DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InvalidInput(f"The {what} {name} is empty.")
    # Copied from a page or a chat, a text may still have its Markdown fence round it.
    return _FENCE.sub("", text) if text.startswith("```") else text


def numbered_lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, from the character `start` on, each with its number."""
    number = 1 + text.count("\n", 0, start)
    for line in _LINE.finditer(text, start):
        number += text.count("\n", start, line.start())
        start = line.start()
        yield number, line[0]


def reason(error: OSError) -> str:
    """Why the system refused, to go inside a sentence."""
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def _too_large(name: str, what: str, limit: int) -> InvalidInput:
    return InvalidInput(f"The {what} {name} is larger than {limit // MB} MB.", code="too_large")


def _decode(data: bytearray) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
