"""A script's `expect PATH = VALUE`."""

import json
import re
from typing import Any

import msgspec

from ludocore.engine.errors import InvalidInput
from ludocore.engine.matching import find, fold, unknown
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.position import Position
from ludocore.loading.parsing import DEEPEST_NESTING, NOT_JSON, parse_json

_STATUS = ("to_move", "to_act", "over", "result", "payoffs", "ply")
_LONGEST_SHOWN = 200
_SINGLE_QUOTED = re.compile(r"\A['\u2018\u2019]([^\"'\u2018\u2019]*+)['\u2018\u2019]\Z")
_INDEX = re.compile(r"\[(\d+)\]")
_CONSTANT = re.compile(r'("(?:\\.|[^"\\])*+"?)|\b(?:true|false|null)\b', re.I)


def check_expectation(text: str, position: Position, player: str | None) -> None:
    """Raise unless the player's view, or a spectator's, has that JSON value at that path."""
    path, equals, written = (part.strip() for part in text.partition("="))
    written = _SINGLE_QUOTED.sub(r'"\1"', written.removeprefix("=").lstrip())
    if not (path and equals and written):
        raise InvalidInput('Write "expect PATH = VALUE", like: expect hex.id = "A5".')
    try:
        expected = parse_json(_CONSTANT.sub(lambda word: word[1] or word[0].lower(), written))
    except ValueError as error:
        hint = "; put text in quotes" if str(error) == NOT_JSON else ""
        raise InvalidInput(f"The value {quoted(written)} is {error}{hint}.") from None
    status = {name: getattr(position, name) for name in _STATUS}
    found = _follow(path, msgspec.to_builtins(status) | position.view(player))
    if fold(path) == "result" and isinstance(found, dict) and isinstance(expected, dict):
        # Scripts that were written before results had a reason compare the rest.
        keys = set(map(fold, expected))
        found = {key: part for key, part in found.items() if key != "reason" or key in keys}
    if _comparable(found) != _comparable(expected):
        raise InvalidInput(
            f"Expected {printable(path)} to be {_shown(expected)}, but it is {_shown(found)}.",
            code="expectation_failed",
        )


def _follow(path: str, value: Any) -> Any:
    steps = [step.strip() for step in _INDEX.sub(r".\1", path).split(".", DEEPEST_NESTING)]
    for depth, step in enumerate(steps):
        where = printable(".".join(steps[:depth])) or "the view"
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        if not isinstance(value, dict):
            message = f"Expected {quoted(step)} in {where}, but that is {_shown(value)}."
            raise InvalidInput(message, code="expectation_failed")
        key = step if step in value else find(step, value)
        if key is None:
            message = f"In {where}: {unknown('key', step, value)}"
            raise InvalidInput(message, code="expectation_failed")
        value = value[key]
    return value


def _comparable(value: Any) -> Any:
    """Normalise a value so that letter case is ignored, and `true` does not equal `1`."""
    if isinstance(value, dict):
        return {fold(key): _comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    return fold(value) if isinstance(value, str) else (isinstance(value, bool), value)


def _shown(value: Any) -> str:
    return printable(json.dumps(value, ensure_ascii=False)[:_LONGEST_SHOWN])
