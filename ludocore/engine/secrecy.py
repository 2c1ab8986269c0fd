"""How a game says who may see what."""

from collections.abc import Collection
from enum import Enum
from functools import cache
from typing import Annotated, Final, TypeAlias, TypeVar, get_type_hints

from msgspec import Struct

T = TypeVar("T")

_SECRET = object()

Secret: TypeAlias = Annotated[T, _SECRET]
"""Marks a field of an event, a move or a state that not everybody may see."""


class _Everyone(Enum):
    EVERYONE = "everyone"


EVERYONE: Final = _Everyone.EVERYONE
NOBODY: Final = ()

Audience: TypeAlias = Collection[str] | _Everyone
"""`EVERYONE`, spectators included, or the names of some players."""


class Private(Struct, frozen=True, gc=False, omit_defaults=True):
    """Stored with an event: only the players in `to` see its `fields` (none listed: all of it)."""

    to: tuple[str, ...]
    fields: tuple[str, ...] = ()


def names_in(audience: Collection[str]) -> tuple[str, ...]:
    """An audience as it is stored. A bare name is one player, not its letters."""
    return (audience,) if isinstance(audience, str) else tuple(sorted(audience))


@cache
def secret_fields(kind: type) -> tuple[str, ...]:
    """The fields of a class that are annotated `Secret`."""
    hints = get_type_hints(kind, include_extras=True)
    return tuple(name for name in hints if _SECRET in getattr(hints[name], "__metadata__", ()))
