"""The owner's own data about a match. It is a note, so no export or player ever sees it."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import quoted
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

LARGEST_METADATA = 16_000
"""In bytes of compact JSON."""
_DEEPEST = 32
_TOPIC = "metadata/1"
_read = msgspec.json.Decoder(dict[str, Any]).decode


def metadata_notes(match_id: str, metadata: Mapping[str, Any] | None) -> list[StoredEvent]:
    """Return the note for a new match's metadata, or none if it is empty. Raises `InvalidInput`."""
    if metadata is None:
        return []
    if not isinstance(metadata, Mapping):
        raise InvalidInput(f"The metadata must be a JSON object, not {quoted(metadata)}.")
    _check_shape(metadata := dict(metadata))
    try:
        text = json.dumps(metadata, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        _read(state := text.encode())
    except (ValueError, msgspec.DecodeError) as error:
        raise InvalidInput(f"The metadata cannot be stored as JSON: {error}.") from None
    if len(state) > LARGEST_METADATA:
        raise _too_large()
    return [StoredEvent(_key(match_id), 1, _TOPIC, state)] if metadata else []


def read_metadata(store: Store, match_id: str) -> dict[str, Any]:
    """Return a match's metadata, which is empty if it has none. Raises `DamagedNote`."""
    if (note := store.note(_key(match_id))) is None:
        return {}
    problem = f"The metadata of match {match_id} is damaged. The match itself is not affected."
    return decode_note(note, _TOPIC, _read, problem)


def metadata_problem(store: Store, match_id: str) -> str | None:
    try:
        read_metadata(store, match_id)
    except DamagedNote as damage:
        return str(damage)
    return None


def _check_shape(metadata: dict[str, Any]) -> None:
    """Refuse what JSON would change or cannot hold. This stops early in anything far too large."""
    unchecked: list[tuple[Any, int]] = [(metadata, 1)]
    least_size = 0
    while unchecked:
        value, depth = unchecked.pop()
        if isinstance(value, dict | list | tuple | str):
            least_size += len(value)
        if least_size > LARGEST_METADATA:
            raise _too_large()
        if depth > _DEEPEST:
            raise InvalidInput(f"The metadata may be nested at most {_DEEPEST} levels deep.")
        if isinstance(value, dict):
            if wrong := [key for key in value if not isinstance(key, str)]:
                raise InvalidInput(f"A key of the metadata must be text, not {quoted(wrong[0])}.")
            unchecked += [(part, depth + 1) for part in (*value, *value.values())]
        elif isinstance(value, list | tuple):
            unchecked += [(part, depth + 1) for part in value]
        elif not isinstance(value, str | int | float | None):
            raise InvalidInput(f"The metadata must be JSON, which has no {type(value).__name__}.")


def _too_large() -> InvalidInput:
    return InvalidInput(
        f"The metadata is larger than {LARGEST_METADATA:,} bytes as JSON.", code="too_large"
    )


def _key(match_id: str) -> str:
    return f"{match_id}/metadata"
