"""Validates user input against a record's annotations, using marshmallow.

Games declare plain records, and this module derives the schemas from them. A stored match is
converted to the same records without these checks, so a stricter check never makes an old match
unreadable.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from marshmallow import Schema, ValidationError, fields, pre_load
from msgspec import Struct

from ludocore.engine.errors import BrokenGame, InvalidInput
from ludocore.engine.matching import find, fold, unknown
from ludocore.engine.phrases import counted, one_of, printable, quoted
from ludocore.engine.setup import Field

R = TypeVar("R", bound=Struct)

_NOT_A_TABLE = "must be a table of names and values"
_MOST_BITS = 256
_TOO_LARGE = f"must fit in {_MOST_BITS} bits"
_COMPLAINTS = {"required": "is missing", "null": "needs a value"}


def validate_record(kind: type[R], written: Any, where: str = "", noun: str = "key") -> R:
    """Validate `written` and convert it to a `kind`. An error names `where` and the field."""
    try:
        checked = _schema(kind, noun).load(written)
    except ValidationError as error:
        path, complaint = first_complaint(error.messages)
        place = ": ".join(filter(None, [where, path]))
        if complaint[0].isupper():
            raise InvalidInput(f"{place}: {complaint}" if place else complaint) from None
        subject = place if where else f"The {noun} {path}" if path else f"The {noun}s"
        raise InvalidInput(f"{subject} {complaint}.") from None
    return msgspec.convert(checked, kind)


def first_complaint(messages: Any) -> tuple[str, str]:
    """Return the path and the text of marshmallow's first error.

    List positions in the path count from 1, as in `hexes[3].id`.
    """
    path = ""
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        if isinstance(key, int):
            path += f"[{key + 1}]"
        elif key != "_schema":
            path += f".{printable(key[:40])}"
    return path.lstrip("."), messages[0]


@cache
def _schema(kind: type[Struct], noun: str) -> Schema:
    hints = get_type_hints(kind, include_extras=True)
    declared = {f.name: field_for(hints[f.name], f.required) for f in msgspec.structs.fields(kind)}

    @pre_load
    def spell_keys(schema: Schema, written: object, **_: object) -> dict[str, Any]:
        if not isinstance(written, Mapping):
            raise ValidationError(_NOT_A_TABLE)
        spelt = {}
        for key, value in written.items():
            name = find(_written(key).replace("-", "_"), declared)
            if name is None:
                raise ValidationError(unknown(noun, key, declared))
            if name in spelt:
                raise ValidationError("is given twice", name)
            spelt[name] = value
        return spelt

    schema: Schema = type(kind.__name__, (Schema,), {**declared, "_spell_keys": spell_keys})()
    return schema


def field_for(hint: Any, required: bool = False) -> fields.Field[Any]:
    """Return the marshmallow field that validates a value of this type."""
    bounds = Field()
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
        bounds = next((mark for mark in marks if isinstance(mark, Field)), bounds)
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        optional = field_for(parts[0], required)
        optional.allow_none = True
        return optional
    given: dict[str, Any] = {"required": required, "error_messages": dict(_COMPLAINTS)}
    if origin is tuple and parts[1:] == (...,):
        return _List(field_for(parts[0]), validate=partial(_bound, bounds, "item"), **given)
    if origin is dict:
        return _Table(field_for(parts[0]), field_for(parts[1]), **given)
    if isinstance(hint, type) and issubclass(hint, Struct):
        return fields.Nested(_schema(hint, "key"), **given)
    if origin is Literal:
        return _Word(partial(_choice, parts), **given)
    if hint is bool:
        return _Word(_truth, **given)
    if hint is int:
        return _Word(_whole_number, validate=partial(_bound, bounds, ""), **given)
    if hint is str:
        return _Word(partial(_text, bounds), validate=partial(_bound, bounds, "character"), **given)
    if hint is Any:
        return fields.Raw(**given)
    raise BrokenGame(f"Options and editions cannot hold a {hint}.")


class _Word(fields.Field[Any]):
    def __init__(self, read: Callable[[object], object], **given: Any) -> None:
        super().__init__(**given)
        self._read = read

    def _deserialize(self, value: object, *_: Any, **__: Any) -> object:
        return self._read(value)


class _List(fields.List[Any]):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, str):  # as typed on a command line: ages=9,12
            value = [word.strip("\"'") for word in value.strip(" []").replace(",", " ").split()]
        if not isinstance(value, list | tuple):
            raise ValidationError(f"must be a list, not {quoted(_written(value))}")
        return super()._deserialize(value, *args, **kwargs)


class _Table(fields.Dict):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, Mapping):
            raise ValidationError(_NOT_A_TABLE)
        try:
            table = super()._deserialize(value, *args, **kwargs)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            key, sides = next(iter(error.messages.items()))  # type: ignore[union-attr]
            raise ValidationError({_written(key): sides.get("key") or sides["value"]}) from None
        if len({fold(str(key)) for key in table}) < len(value):
            raise ValidationError("has the same key twice")
        return table


def _written(value: object) -> str:
    """Return `str(value)`. Python refuses that for huge numbers, which becomes a field error."""
    try:
        return str(value)
    except ValueError:
        raise ValidationError(_TOO_LARGE) from None


def _choice(choices: tuple[object, ...], value: object) -> object:
    choice = find(_written(value), choices)
    if choice is None:
        raise ValidationError(f"must be {one_of(choices)}, not {quoted(value)}")
    return choice


def _truth(value: object) -> object:
    try:
        return fields.Boolean().deserialize(fold(value) if isinstance(value, str) else value)
    except ValidationError:
        raise ValidationError(f"must be true or false, not {quoted(_written(value))}") from None


def _whole_number(value: object) -> int:
    found = re.fullmatch(r"\s*+([-+]?\d++)(\.0)?\s*+", _written(value))
    if found is None:
        raise ValidationError(f"must be a whole number, not {quoted(value)}")
    if len(found[1]) > _MOST_BITS or int(found[1]).bit_length() > _MOST_BITS:
        raise ValidationError(_TOO_LARGE)
    return int(found[1])


def _text(bounds: Field, value: object) -> str:
    if not isinstance(value, str):
        raise ValidationError(f"must be text in quotes, not {quoted(_written(value))}")
    text = " ".join(value.split())
    if not text.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise ValidationError(f"must not hold control characters, as {quoted(text)} does")
    if bounds.pattern is None:
        return text
    for spelling in (text, text.lower(), text.upper()):
        if re.fullmatch(bounds.pattern, spelling):
            return spelling
    raise ValidationError(f"must be {bounds.shape}, not {quoted(text)}")


def _bound(bounds: Field, unit: str, value: Any) -> None:
    """Check that a number is within bounds. With a `unit`, check the value's length instead."""
    size = len(value) if unit else value
    if bounds.least is not None and size < bounds.least:
        word, bound = "at least", bounds.least
    elif bounds.most is not None and size > bounds.most:
        word, bound = "at most", bounds.most
    else:
        return
    word = "exactly" if bounds.least == bounds.most else word
    amount = f"have {word} {counted(bound, unit)}" if unit else f"be {word} {bound}"
    raise ValidationError(f"must {amount}, not {size}")
