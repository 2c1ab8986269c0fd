"""Finding the components in a state, and naming them so that an event can find them again."""

import re
from collections import deque
from enum import Enum
from functools import cache
from types import ModuleType, NoneType
from typing import Any, TypeAlias

from ludocore.engine.annotations import field_types, may_hold, record_fields
from ludocore.engine.components import Component
from ludocore.engine.errors import BrokenGame
from ludocore.engine.state import Fixed, State, declares_components
from ludocore.engine.translation import gettext

Path: TypeAlias = tuple[str | int, ...]

_NOT_DATA = (type, ModuleType, Enum)
_SEQUENCES = (list, tuple, deque)
_PLAIN = (str, int, float, bytes, NoneType, Enum)
_PARTICIPLE = re.compile(
    r"\w{3,}(ed|ing)|bought|burnt|caught|chosen|dealt|drawn|held|hidden|kept|laid|lost|shown|sold"
    r"|spent|stolen|taken|thrown|used|won"
)


class Address(Fixed, omit_defaults=True, forbid_unknown_fields=True):
    """Names a component, or one holder's part of it, in a stored event."""

    path: Path
    """The field of the state, followed by any keys, indexes and fields that lead further in."""
    holder: str | None = None

    def component(self, state: State) -> Any:
        """Return the component at this address."""
        value: Any = state
        for step in self.path:
            is_indexed = isinstance(step, int) or isinstance(value, dict)
            value = value[step] if is_indexed else getattr(value, str(step))
        return value

    def name(self, contents: str) -> str:
        """Return the path in words. A field such as `won` is no noun, so `contents` follows it."""
        name = " ".join(map(str, self.path)).replace("_", " ")
        if _PARTICIPLE.fullmatch(name):
            return f"{name} {contents}"
        return name.removesuffix("s") if self.holder and name.endswith("hands") else name

    def phrase(self, contents: str) -> str:
        """Return what a sentence calls this place, such as "the deck" or "ana's won cards"."""
        if self.holder is None:
            return gettext("the {place}", place=self.name(contents))
        return gettext("{player}'s {place}", player=self.holder, place=self.name(contents))

    def __str__(self) -> str:
        return self.phrase("cards")


def components_in(state: State) -> dict[Path, Component]:
    """Find each component in a state, however deeply it is nested, in the order of the fields."""
    found: dict[Path, Component] = {}
    _collect(state, (), found, {id(state)})
    return found


def address_of(component: Component, holder: str | None, state: State) -> Address:
    """Return where a component is, or raise `BrokenGame` if an event could not find it there."""
    for name in _fields_to_search(state.__class__):
        if getattr(state, name) is component:
            return Address((name,), holder)
    for path, each in components_in(state).items():
        if each is component and all(step.__class__ in (str, int) for step in path):
            return Address(path, holder)
    raise BrokenGame(
        f"This {type(component).__name__} is not part of `turn.state`. Keep it in a field of the "
        "state, or there in a list, a record, or a dict whose keys are strings or integers."
    )


def _collect(value: Any, path: Path, found: dict[Path, Component], visited: set[int]) -> None:
    parts: Any
    if record_fields(kind := value.__class__):
        parts = [(name, getattr(value, name)) for name in _fields_to_search(kind)]
    elif isinstance(value, dict):
        parts = value.items()
    elif isinstance(value, _SEQUENCES):
        parts = enumerate(value)
    else:
        parts = () if isinstance(value, _NOT_DATA) else getattr(value, "__dict__", {}).items()
    for step, part in parts:
        if id(part) in visited or not _may_be_or_have_one(part.__class__):
            continue
        visited.add(id(part))
        if isinstance(part, Component):
            found[*path, step] = part
        else:
            _collect(part, (*path, step), found, visited)


@cache
def _may_be_or_have_one(kind: type) -> bool:
    return bool(_fields_to_search(kind)) if record_fields(kind) else kind not in _PLAIN


@cache
def _fields_to_search(kind: type) -> list[str]:
    hints = field_types(kind).items()
    return [n for n, hint in hints if may_hold(hint, _may_have_one) or declares_components(hint)]


def _may_have_one(kind: type) -> bool:
    return declares_components(kind) if issubclass(kind, Fixed) else not issubclass(kind, _PLAIN)
