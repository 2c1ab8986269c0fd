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
from ludocore.engine.phrases import one_of, printable, quoted
from ludocore.engine.setup import Field
from ludocore.engine.translation import catalogue_of, gettext, gettext_noop, ngettext

R = TypeVar("R", bound=Struct)

_MOST_BITS = 256
# A complaint is made before its field's path is known, so it has this mark in place of its subject.
# A user's text never contains the mark, because `quoted` escapes it.
_SUBJECT = "\0"

MISSING = gettext_noop("{subject} is missing.")
GIVEN_TWICE = gettext_noop("{subject} is given twice.")
_NOT_A_TABLE = gettext_noop("{subject} must be a table of names and values.")
_TOO_LARGE = gettext_noop("{subject} must fit in 256 bits.")
_NO_VALUE = gettext_noop("{subject} needs a value.")
# marshmallow formats its own messages, which undoes the doubling of the braces.
_COMPLAINTS = {
    name: text.replace("{subject}", "{{subject}}")
    for name, text in (("required", MISSING), ("null", _NO_VALUE))
}


def validate_record(kind: type[R], written: Any, where: str = "", noun: str = "key") -> R:
    """Validate `written` and convert it to a `kind`. An error names `where` and the field."""
    try:
        checked = _schema(kind, noun).load(written)
    except ValidationError as error:
        path, complaint = first_complaint(error.messages)
        if where or not _has_a_subject(complaint):
            place = ": ".join(filter(None, [where, path]))
        else:
            place = gettext("The option {name}", name=path) if path else gettext("The options")
        raise InvalidInput(sentence(place, complaint)) from None
    return msgspec.convert(checked, kind)


def sentence(place: str, complaint: str) -> str:
    """Complete a complaint with the place that it is about."""
    if complaint in (MISSING, GIVEN_TWICE, _NOT_A_TABLE, _TOO_LARGE, _NO_VALUE):
        return gettext(complaint, subject=place)
    if _SUBJECT in complaint:
        return complaint.replace(_SUBJECT, place)
    return f"{place}: {complaint}" if place else complaint


def _has_a_subject(complaint: str) -> bool:
    return sentence(_SUBJECT, complaint) != f"{_SUBJECT}: {complaint}"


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
    declared = {
        f.name: field_for(hints[f.name], kind.__module__, f.required)
        for f in msgspec.structs.fields(kind)
    }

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
                raise ValidationError(GIVEN_TWICE, name)
            spelt[name] = value
        return spelt

    schema: Schema = type(kind.__name__, (Schema,), {**declared, "_spell_keys": spell_keys})()
    return schema


def field_for(hint: Any, module: str, required: bool = False) -> fields.Field[Any]:
    """Return the marshmallow field that validates a type, which `module` declares."""
    bounds = Field()
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
        bounds = next((mark for mark in marks if isinstance(mark, Field)), bounds)
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        optional = field_for(parts[0], module, required)
        optional.allow_none = True
        return optional
    given: dict[str, Any] = {"required": required, "error_messages": dict(_COMPLAINTS)}
    if origin is tuple and parts[1:] == (...,):
        return _List(field_for(parts[0], module), validate=partial(_bound, bounds, "item"), **given)
    if origin is dict:
        return _Table(field_for(parts[0], module), field_for(parts[1], module), **given)
    if isinstance(hint, type) and issubclass(hint, Struct):
        return fields.Nested(_schema(hint, "key"), **given)
    if origin is Literal:
        return _Word(partial(_choice, parts), **given)
    if hint is bool:
        return _Word(_truth, **given)
    if hint is int:
        return _Word(_whole_number, validate=partial(_bound, bounds, ""), **given)
    if hint is str:
        return _Word(
            partial(_text, bounds, module), validate=partial(_bound, bounds, "character"), **given
        )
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
            raise ValidationError(
                gettext(
                    "{subject} must be a list, not {value}.",
                    subject=_SUBJECT,
                    value=quoted(_written(value)),
                )
            )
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
            raise ValidationError(gettext("{subject} has the same key twice.", subject=_SUBJECT))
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
        raise ValidationError(
            gettext(
                "{subject} must be {choices}, not {value}.",
                subject=_SUBJECT,
                choices=one_of(choices),
                value=quoted(value),
            )
        )
    return choice


def _truth(value: object) -> object:
    try:
        return fields.Boolean().deserialize(fold(value) if isinstance(value, str) else value)
    except ValidationError:
        raise ValidationError(
            gettext(
                "{subject} must be true or false, not {value}.",
                subject=_SUBJECT,
                value=quoted(_written(value)),
            )
        ) from None


def _whole_number(value: object) -> int:
    found = re.fullmatch(r"\s*+([-+]?\d++)(\.0)?\s*+", _written(value))
    if found is None:
        raise ValidationError(
            gettext(
                "{subject} must be a whole number, not {value}.",
                subject=_SUBJECT,
                value=quoted(value),
            )
        )
    if len(found[1]) > _MOST_BITS or int(found[1]).bit_length() > _MOST_BITS:
        raise ValidationError(_TOO_LARGE)
    return int(found[1])


def _text(bounds: Field, module: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValidationError(
            gettext(
                "{subject} must be text in quotes, not {value}.",
                subject=_SUBJECT,
                value=quoted(_written(value)),
            )
        )
    text = " ".join(value.split())
    if not text.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise ValidationError(
            gettext(
                "{subject} must not hold control characters, as {text} does.",
                subject=_SUBJECT,
                text=quoted(text),
            )
        )
    if bounds.pattern is None:
        return text
    for spelling in (text, text.lower(), text.upper()):
        if re.fullmatch(bounds.pattern, spelling):
            return spelling
    shape = gettext(catalogue_of(module).gettext(bounds.shape))
    raise ValidationError(
        gettext(
            "{subject} must be {shape}, not {text}.",
            subject=_SUBJECT,
            shape=shape,
            text=quoted(text),
        )
    )


def _bound(bounds: Field, unit: str, value: Any) -> None:
    """Check that a number is within bounds. With a `unit`, check the value's length instead."""
    size = len(value) if unit else value
    too_small = bounds.least is not None and size < bounds.least
    bound = bounds.least if too_small else bounds.most
    if bound is None or not (too_small or size > bound):
        return
    facts = {"subject": _SUBJECT, "size": size}
    exactly, at_least, at_most = {
        "": (
            gettext("{subject} must be exactly {n}, not {size}.", n=bound, **facts),
            gettext("{subject} must be at least {n}, not {size}.", n=bound, **facts),
            gettext("{subject} must be at most {n}, not {size}.", n=bound, **facts),
        ),
        "item": (
            ngettext(
                "{subject} must have exactly {n} item, not {size}.",
                "{subject} must have exactly {n} items, not {size}.",
                bound,
                **facts,
            ),
            ngettext(
                "{subject} must have at least {n} item, not {size}.",
                "{subject} must have at least {n} items, not {size}.",
                bound,
                **facts,
            ),
            ngettext(
                "{subject} must have at most {n} item, not {size}.",
                "{subject} must have at most {n} items, not {size}.",
                bound,
                **facts,
            ),
        ),
        "character": (
            ngettext(
                "{subject} must have exactly {n} character, not {size}.",
                "{subject} must have exactly {n} characters, not {size}.",
                bound,
                **facts,
            ),
            ngettext(
                "{subject} must have at least {n} character, not {size}.",
                "{subject} must have at least {n} characters, not {size}.",
                bound,
                **facts,
            ),
            ngettext(
                "{subject} must have at most {n} character, not {size}.",
                "{subject} must have at most {n} characters, not {size}.",
                bound,
                **facts,
            ),
        ),
    }[unit]
    raise ValidationError(
        exactly if bounds.least == bounds.most else at_least if too_small else at_most
    )
