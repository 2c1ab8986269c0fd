"""The markers and audiences with which a game declares who may see what."""

from collections.abc import Collection
from enum import Enum
from functools import cache
from typing import Annotated, Any, Final, TypeAlias, TypeVar

from msgspec import Struct

from ludocore.engine.annotations import field_types, record_fields, types_in

T = TypeVar("T")

_SECRET = object()

Secret: TypeAlias = Annotated[T, _SECRET]
"""Marks a field of an event, a move or a state as hidden, as in `die: Secret[int]`.

- In an event, only the `seen_by` of `Turn.emit` see the field. It is `None` for everybody else.
- In a move, only the `Move.seen_by` see the field. Everybody else reads `?` in the log.
- In a state, the default `Game.view` leaves the field out, and bots need a `Game.imagine`.

The marker applies wherever it appears in the field's type, so `dict[str, Secret[int]]` and
`Secret[str] | None` both hide the whole field. A record (a struct, a dataclass or a named tuple)
may have `Secret` fields of its own. In a state, the default view shows those fields as `None` and
shows the rest of the record. In an event or a move, the whole record is hidden.

Marking a field does not hide the roll or draw that produced its value, so pass `seen_by` to that
call too. Options and editions are always public, and cannot have secret fields.
"""


class _Everyone(Enum):
    EVERYONE = "everyone"


EVERYONE: Final = _Everyone.EVERYONE
"""The audience of all the players and all spectators.

A list of all the players is not the same, because it leaves out the spectators.
"""
NOBODY: Final = ()
"""The empty audience: no player and no spectator."""

Audience: TypeAlias = Collection[str] | _Everyone
"""Who may see something: a collection of players' names, `EVERYONE` or `NOBODY`.

This is the type of each `seen_by` argument. Only `EVERYONE` includes the spectators.
"""


class Private(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Records who may see an event.

    Only the players in `to` see the event's `fields`. If `fields` is empty, the whole event is
    hidden from everybody else.
    """

    to: tuple[str, ...]
    fields: tuple[str, ...] = ()


def names_in(audience: Collection[str]) -> tuple[str, ...]:
    """Return an audience as a sorted tuple. A string counts as one name, not as its letters."""
    return (audience,) if isinstance(audience, str) else tuple(sorted(audience))


def together(one: Audience, other: Audience) -> Audience:
    """Return the audience of those who are in either audience."""
    if one is EVERYONE or other is EVERYONE:
        return EVERYONE
    return tuple(sorted({*names_in(one), *names_in(other)}))


@cache
def secret_fields(kind: type) -> tuple[str, ...]:
    """Return the fields whose type contains `Secret` anywhere, even inside a nested record."""
    return _marked_fields(kind, enter_records=True)


@cache
def wholly_secret_fields(kind: type) -> tuple[str, ...]:
    """Return the fields whose type contains `Secret`, without looking inside nested records."""
    return _marked_fields(kind, enter_records=False)


@cache
def has_nested_secret(kind: type) -> bool:
    """Whether a field is secret only through part of its type, like `tuple[Secret[str], ...]`."""
    marks = (getattr(field_types(kind)[name], "__metadata__", ()) for name in secret_fields(kind))
    return not all(_SECRET in each for each in marks)


def _marked_fields(kind: type, *, enter_records: bool) -> tuple[str, ...]:
    return tuple(
        name
        for name in record_fields(kind)
        if any(map(_is_mark, types_in(field_types(kind)[name], enter_records=enter_records)))
    )


def _is_mark(part: Any) -> bool:
    unresolved = getattr(part, "__forward_arg__", part)
    return part is _SECRET or (isinstance(unresolved, str) and "Secret[" in unresolved)
