"""Finding the line on which each key of a TOML file is written, which `tomllib` does not tell."""

import re
import tomllib
from typing import TypeAlias

from ludocore.engine.matching import fold

KeyPath: TypeAlias = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\"]|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+\''''
    r"|\#[^\n]*+|[\[\]{}.,=\n]|[^\s\[\]{}.,=\#]++",
    re.DOTALL,
)


class KeyLines:
    """The lines of a valid TOML text, by the path of each key and of each item of a list."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {(): 1}
        self._tokens = [("\n", 0)]
        line = 1
        for token in _TOKEN.findall(text):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens = [("\n", line), *reversed(self._tokens)]
        self._read_document()

    def line_of(self, path: KeyPath) -> int:
        """Return the line of a key, or of the nearest table around it if the key is missing."""
        found: KeyPath = ()
        for step in path:
            # A number is the index of an item, or else the key of a table with numbers for keys.
            steps = ((*found, each) for each in (_comparable(step), str(step)))
            if (further := next((each for each in steps if each in self._lines), None)) is None:
                break
            found = further
        return self._lines[found]

    def _read_document(self) -> None:
        table: KeyPath = ()
        items: dict[KeyPath, int] = {}
        while self._tokens:
            if self._take("\n"):
                continue
            line = self._tokens[-1][1]
            if not self._take("["):
                self._read_pair(table)
                continue
            is_item, table = self._take("["), ()
            *outer, last = self._read_key()
            for key in outer:
                table = (
                    (*table, key, items[*table, key]) if (*table, key) in items else (*table, key)
                )
            table = (*table, last)
            if is_item:
                items[table] = items.get(table, -1) + 1
                table = (*table, items[table])
            self._note(table, line)
            while self._take("]"):
                pass

    def _read_pair(self, table: KeyPath) -> None:
        line = self._tokens[-1][1]
        path = (*table, *self._read_key())
        self._note(path, line)
        self._take("=")
        self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        if self._take("{"):
            while not self._take("}"):
                if not (self._take(",") or self._take("\n")):
                    self._read_pair(path)
        elif self._take("["):
            index = 0
            while not self._take("]"):
                if not (self._take(",") or self._take("\n")):
                    self._note((*path, index), self._tokens[-1][1])
                    self._read_value((*path, index))
                    index += 1
        else:
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()

    def _read_key(self) -> list[str | int]:
        keys: list[str | int] = []
        while not keys or self._take("."):
            word = self._tokens.pop()[0]
            keys.append(
                _comparable(tomllib.loads(f"k = {word}")["k"] if word[0] in "\"'" else word)
            )
        return keys

    def _take(self, token: str) -> bool:
        found = self._tokens[-1][0] == token
        if found:
            self._tokens.pop()
        return found

    def _note(self, path: KeyPath, line: int) -> None:
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], line)


def _comparable(step: str | int) -> str | int:
    """Keys match whatever their case, and whether they have `-` or `_`, as they do when loading."""
    return step if isinstance(step, int) else fold(step).replace("-", "_")
