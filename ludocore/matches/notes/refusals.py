"""Remembers who refused a request to undo or redo, so that its maker can be told."""

from contextlib import suppress
from typing import Literal

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.state import Fixed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request

_TOPIC = "refusal/1"


class Refusal(Fixed):
    """If `by` is the `player` who made the request, the request was withdrawn."""

    action: Literal["undo", "redo"]
    player: str | None
    by: str


_read = msgspec.json.Decoder(Refusal).decode


def refusal_note(store: Store, match: MatchAggregate, request: Request, by: str) -> StoredEvent:
    last = store.note(key := _key(match))
    state = msgspec.json.encode(Refusal(request.action, request.player, by))
    return StoredEvent(key, last.originator_version + 1 if last else 1, _TOPIC, state)


def read_refusal(store: Store, match: MatchAggregate) -> Refusal | None:
    """Return the latest refusal at the match's current version. A damaged note counts as none."""
    if match.started.undo == "fair" and (note := store.note(_key(match))):
        with suppress(DamagedNote):
            return decode_note(note, _TOPIC, _read, "")
    return None


def _key(match: MatchAggregate) -> str:
    return f"{match.id}/{match.version}/refusal"
