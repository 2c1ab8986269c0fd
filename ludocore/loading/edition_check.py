"""Finding every problem in an edition file at once, each with its line."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec
from marshmallow import ValidationError
from msgspec import Struct

from ludocore.engine.annotations import field_types
from ludocore.engine.errors import IllegalMove, InvalidInput
from ludocore.engine.game import Game
from ludocore.engine.matching import find, fold, unknown
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.setup import Edition
from ludocore.engine.translation import gettext
from ludocore.loading.editions import LARGEST_EDITION
from ludocore.loading.files import FilePath, read_text
from ludocore.loading.parsing import bad_line, mend_toml, parse_toml
from ludocore.loading.toml_lines import KeyLines, KeyPath
from ludocore.loading.validation import GIVEN_TWICE, MISSING, field_for, first_complaint, sentence

MOST_PROBLEMS = 200
_MOST_BAD_LINES = 20


class Problem(NamedTuple):
    line: int
    message: str


def check_edition(game: Game[Any], path: FilePath) -> list[Problem]:
    """Return the problems of an edition file, in the order of their lines."""
    if game.edition is None:
        raise InvalidInput(gettext("{title} has no editions.", title=game.title))
    text, problems = _without_bad_lines(read_text(path, "edition", LARGEST_EDITION))
    if text is None:
        return problems
    written, lines = parse_toml(text, ""), KeyLines(mend_toml(text))
    made_for = written.get(find("game", written) or "game", game.id)
    if not isinstance(made_for, str) or fold(made_for).strip() != game.id:
        message = gettext(
            "This edition is for {made_for}, not {id}.", made_for=quoted(made_for), id=game.id
        )
        return sorted([*problems, Problem(lines.line_of(("game",)), message)])
    examiner = _Examiner(game.edition.__module__, whole=not problems)
    edition = examiner.examine(game.edition, written, ())
    found = examiner.complaints
    if not problems:  # Without its unreadable lines, the file would seem to lack things.
        found += _of_the_game(game.edition, edition, [path for path, _ in found])
    problems += [Problem(lines.line_of(path), message) for path, message in found]
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line)[:MOST_PROBLEMS]


def _without_bad_lines(text: str) -> tuple[str | None, list[Problem]]:
    """Blank each line that is not TOML. The text is `None` if that does not make the rest valid."""
    lines = text.split("\n")
    problems: list[Problem] = []
    while len(problems) < _MOST_BAD_LINES:
        if (fault := bad_line(text := "\n".join(lines))) is None:
            return text, problems
        number, cause = fault[0] or len(text.rstrip().split("\n")), fault[1]
        problems.append(Problem(number, f"{cause[0].upper()}{cause[1:]}."))
        # A missing comma is noticed on the next line, and a heading governs the lines below.
        bad = lines[number - 1].strip()
        if not bad or bad[0] == "[" or "Unclosed array" in cause or _is_open(bad):
            break
        lines[number - 1] = ""
    return None, problems


def _is_open(line: str) -> bool:
    return line.endswith("[") or line in ("]", "],")


def _of_the_game(
    kind: type[Edition], data: Any, faulty: list[KeyPath]
) -> list[tuple[KeyPath, str]]:
    """Run the game's own checks, and keep the findings that the faulty values did not cause."""
    found: list[tuple[KeyPath, str]] = []
    # The game's code relies on valid values, so it may fail on the placeholders for faulty ones.
    with suppress(Exception) if faulty else nullcontext():
        edition = msgspec.convert(data, kind)
        try:
            if kind.check is Edition.check and callable(edition.problems):
                for problem in edition.problems():
                    found.append(problem)
            elif not faulty:
                edition.check()
        except (IllegalMove, InvalidInput) as error:
            found.append((tuple(str(error).split()[:1]), str(error)))
    # A placeholder for a word, such as a square's kind, can make its whole record look wrong.
    records = [path[:-1] for path in faulty if len(path) > 2 and isinstance(_at(data, path), str)]
    causes = [tuple(map(str, path)) for path in (*faulty, *records)]
    return [
        (path, text)
        for path, text in found
        if not any(tuple(map(str, path[: len(cause)])) == cause for cause in causes)
    ]


def _at(data: Any, path: KeyPath) -> object:
    """Return the value at a path, or `None` if there is none."""
    for step in path:
        parts = dict(enumerate(data)) if isinstance(data, list) else data
        if not isinstance(parts, dict):
            return None
        data = next(
            (part for key, part in parts.items() if fold(str(key)) == fold(str(step))), None
        )
    return data


class _Examiner:
    """Validates each part of a value on its own, and puts a placeholder for each faulty part."""

    def __init__(self, module: str, whole: bool) -> None:
        self._module = module
        self._whole = whole
        """Whether the whole file was read, so that a missing key is really missing."""
        self.complaints: list[tuple[KeyPath, str]] = []

    def examine(self, hint: Any, value: Any, path: KeyPath) -> Any:
        try:
            return field_for(hint, self._module).deserialize(value)
        except ValidationError as error:
            _, complaint = first_complaint(error.messages)
        kind, before = _bare(hint), len(self.complaints)
        origin, parts = get_origin(kind), get_args(kind)
        if before >= MOST_PROBLEMS:
            repaired = _placeholder(kind)
        elif _is_record(kind) and isinstance(value, Mapping):
            return self._record(kind, value, path)
        elif origin is tuple and isinstance(value, list):
            repaired = [self.examine(parts[0], each, (*path, at)) for at, each in enumerate(value)]
            if not self._whole:
                return repaired
        elif origin is dict and isinstance(value, Mapping):
            repaired = dict(self._entries(parts, value, path))
        else:
            repaired = _placeholder(kind)
        if len(self.complaints) == before:
            self._complain(path, complaint)
        return repaired

    def _record(self, kind: type[Struct], written: Mapping[str, Any], path: KeyPath) -> Any:
        hints, record = field_types(kind), {}
        for key, value in written.items():
            if (name := find(key.replace("-", "_"), hints)) is None:
                self._complain(path, unknown("key", key, hints), (*path, key))
            elif name in record:
                self._complain((*path, name), GIVEN_TWICE)
            else:
                record[name] = self.examine(hints[name], value, (*path, name))
        for field in msgspec.structs.fields(kind):
            if field.required and field.name not in record:
                record[field.name] = _placeholder(_bare(hints[field.name]))
                if self._whole:
                    self._complain((*path, field.name), MISSING)
        return record

    def _entries(
        self, hints: tuple[Any, ...], written: Mapping[str, Any], path: KeyPath
    ) -> Iterator[tuple[Any, Any]]:
        for key, value in written.items():
            before = len(self.complaints)
            checked = self.examine(hints[0], key, (*path, key))
            is_valid = len(self.complaints) == before
            value = self.examine(hints[1], value, (*path, key))
            if is_valid:
                yield checked, value

    def _complain(self, path: KeyPath, complaint: str, at: KeyPath = ()) -> None:
        steps = (f"[{s + 1}]" if isinstance(s, int) else f".{printable(s[:40])}" for s in path)
        place = "".join(steps).lstrip(".")
        self.complaints.append((at or path, sentence(place, complaint)))


def _bare(hint: Any) -> Any:
    """Return a type without its `Annotated` marks and without `| None`."""
    while get_origin(hint) in (Annotated, Union, UnionType):
        hint = next(part for part in get_args(hint) if part is not NoneType)
    return hint


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _placeholder(kind: Any) -> Any:
    if _is_record(kind):
        required = (field.name for field in msgspec.structs.fields(kind) if field.required)
        return {name: _placeholder(_bare(field_types(kind)[name])) for name in required}
    if (origin := get_origin(kind)) is Literal:
        return get_args(kind)[0]
    return (origin or kind)()
