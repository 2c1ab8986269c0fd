"""Converting a game's state to a view: plain JSON data that is the same in every process."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from enum import Enum
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from ludocore.engine.annotations import field_types, may_hold, record_fields
from ludocore.engine.components import Component
from ludocore.engine.decks import Deck
from ludocore.engine.dice import Dice
from ludocore.engine.errors import BrokenGame
from ludocore.engine.hands import Hands
from ludocore.engine.phrases import in_order
from ludocore.engine.piles import NO_HOLDER, Pile
from ludocore.engine.secrecy import secret_fields, wholly_secret_fields
from ludocore.engine.setup import Edition, Options
from ludocore.engine.state import State

_SIMPLE = frozenset({str, int, bool, float, type(None), Deck, Hands, Pile, Dice})
_SETS = (set, frozenset)
_SEQUENCES = (list, tuple)


def public_fields(state: State) -> dict[str, Any]:
    """Return the game's own fields that are not secret. Secrets in nested records become `None`."""
    hidden = State.__struct_fields__ + wholly_secret_fields(state.__class__)
    names = [name for name in state.__struct_fields__ if name not in hidden]
    fields = {}
    for name in names:
        value = getattr(state, name)
        fields[name] = value if value.__class__ in _SIMPLE else _without_secrets(value)
        if isinstance(value, Component) and (hints := _hints(value, state.players)):
            fields.setdefault(f"{name}_hints", hints)
    return fields


def _hints(component: Component, players: Iterable[str]) -> object:
    """Return the hints about an ordered place that has some, or whose owner depends on them."""
    if isinstance(component, Pile) and component.ordered:
        hints = component._hands.hints(NO_HOLDER)
        return any(hints) and hints
    if isinstance(component, Hands) and component.ordered:
        by_player = {player: component.hints(player) for player in players}
        return (component.hidden_from_owner or any(map(any, by_player.values()))) and by_player
    return None


def field_with_a_secret(state: State) -> str | None:
    """Return the name of a field of the state that holds a secret, or `None` if there is none.

    This also finds a record with `Secret` fields that the state's annotations do not mention.
    """
    if secrets := secret_fields(state.__class__):
        return secrets[0]
    for name in _fields_for_records(state.__class__):
        if _without_secrets(value := getattr(state, name)) is not value:
            return name
    return None


@cache
def _fields_for_records(kind: type[State]) -> list[str]:
    """Return the game's own fields whose type allows a record that could have `Secret` fields."""
    hints = field_types(kind)
    own = [name for name in hints if name not in State.__struct_fields__]
    return [name for name in own if may_hold(hints[name], _may_have_a_secret)]


def _may_have_a_secret(kind: type) -> bool:
    return kind not in _SIMPLE and not issubclass(kind, Options | Edition | Enum)


def to_json(view: Mapping[str, Any], players: Iterable[str], viewer: str | None) -> dict[str, Any]:
    """Convert a view to JSON data that shares nothing with the state.

    Each component becomes what the viewer may see of it.
    """

    def shown(part: object) -> object:
        if isinstance(part, Component):
            return part._view(players, viewer)
        raise BrokenGame(f"The game's view holds a {type(part).__name__}, which is not JSON.")

    if _holds_a_set(view):
        view = _with_sorted_sets(view)
    encoded = msgspec.json.encode(view, enc_hook=shown)
    return msgspec.json.decode(encoded, type=dict[str, Any])


def _without_secrets(value: Any) -> Any:
    if hidden := wholly_secret_fields(value.__class__):
        value = _with_fields(value, dict.fromkeys(hidden))
    return _with_parts(value, _without_secrets)


def _holds_a_set(view: object) -> bool:
    """Whether a view contains a set. Few do, and looking is much faster than rebuilding a view."""
    waiting: list[Any] = [view]
    for value in waiting:
        if (kind := value.__class__) is list or kind is tuple:
            pass
        elif kind is dict or isinstance(value, dict):
            value = value.values()
        elif isinstance(value, _SETS):
            return True
        elif not isinstance(value, _SEQUENCES):
            value = [getattr(value, name) for name in record_fields(kind)]
        for part in value:
            if part.__class__ not in _SIMPLE:
                waiting.append(part)
    return False


def _with_sorted_sets(value: Any) -> Any:
    if isinstance(value, _SETS):
        return in_order(map(_with_sorted_sets, value))
    return _with_parts(value, _with_sorted_sets)


def _with_parts(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Apply `convert` to each part of `value`. If no part changes, return `value` itself."""
    if isinstance(value, dict):
        changes = _changes(value.items(), convert)
        return {**value, **changes} if changes else value
    if names := record_fields(value.__class__):
        changes = _changes([(name, getattr(value, name)) for name in names], convert)
        return _with_fields(value, changes) if changes else value
    if isinstance(value, _SEQUENCES + _SETS) and (changes := _changes(enumerate(value), convert)):
        parts = [changes.get(index, part) for index, part in enumerate(value)]
        return in_order(parts) if isinstance(value, _SETS) else parts
    return value


def _changes(parts: Iterable[tuple[Any, Any]], convert: Callable[[Any], Any]) -> dict[Any, Any]:
    return {
        key: converted
        for key, part in parts
        if part.__class__ not in _SIMPLE and (converted := convert(part)) is not part
    }


def _with_fields(record: Any, changes: dict[str, Any]) -> Any:
    """Return a changed copy of a record, without running the record's own validation."""
    if isinstance(record, tuple):
        return record._replace(**changes)  # type: ignore[attr-defined]
    record = copy(record)
    for name, value in changes.items():
        (force_setattr if isinstance(record, Struct) else object.__setattr__)(record, name, value)
    return record
