"""Stores the requests to undo or redo that wait for consent, as notes outside the hash chain.

Each version of a match has its own sequence of notes, so any new entry cancels the request.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeAlias

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ludocore.engine.errors import Conflict
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.announcements import announce_request
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request, agreed, others_asked

Decision: TypeAlias = Callable[[Request | None], Request | None]

_TOPIC = "undo/1"
_read = msgspec.json.Decoder(Request | None).decode


class StoredRequest(NamedTuple):
    """The pending request at a match's current version, and how many notes that version has."""

    notes: int = 0
    request: Request | None = None
    problem: str | None = None
    """Why the latest note cannot be read. No request is pending then."""


def read_request(store: Store, match: MatchAggregate) -> StoredRequest:
    if match.started.undo != "fair":
        return StoredRequest()
    if (note := store.note(request_key(match.id, match.version))) is None:
        return StoredRequest()
    try:
        request = _decoded(note, match)
    except DamagedNote as damage:
        return StoredRequest(note.originator_version, problem=str(damage))
    if request:
        request = _named(request, _first_note(store, match, request, note))
    return StoredRequest(note.originator_version, request)


def pending_request(store: Store, match: MatchAggregate) -> Request | None:
    return read_request(store, match).request


def propose(
    store: Store, match: MatchAggregate, decide: Decision
) -> tuple[Request | None, list[StoredEvent]]:
    """Apply `decide` to the pending request, and add the consent of any bots.

    Returns the resulting request, and the notes to store if the pending request has changed.
    """
    count, pending, problem = read_request(store, match)
    try:
        request = decide(pending)
    except Conflict:
        if problem:  # A damaged request can be replaced, but it cannot be answered.
            raise DamagedNote(problem) from None
        raise
    if request and request.waiting:
        for bot in read_seats(store, match.id).bots:
            request = agreed(request, bot)
    if request and request.waiting and not request.id:
        request = _named(request, count + 1)
    standing = request if request and request.waiting else None
    if standing == pending:
        return request, []
    state = msgspec.json.encode(standing and replace(standing, id=msgspec.UNSET))
    notes = [StoredEvent(request_key(match.id, match.version), count + 1, _TOPIC, state)]
    if standing and (pending is None or standing.id != pending.id):
        notes += announce_request(store, match.id, standing, count + 1)
    return request, notes


def request_key(match_id: str, version: int) -> str:
    return f"{match_id}/{version}/undo"


def _decoded(note: StoredEvent, match: MatchAggregate) -> Request | None:
    problem = (
        f"The stored request to undo or redo in match {match.id} is damaged, so it cannot be "
        "answered. Ask again, or play on."
    )
    request = decode_note(note, _TOPIC, _read, problem)
    if request and not _fits(request, match):
        raise DamagedNote(problem)
    return request


def _fits(request: Request, match: MatchAggregate) -> bool:
    """Whether the request is possible in this match, and names once each player who is asked."""
    undoing, ply = request.action == "undo", match.ply
    plies = range(ply) if undoing else range(ply + 1, len(match.line) + 1)
    named = [*request.agreed, *request.waiting]
    return (
        request.version == match.version
        and request.to_ply in plies
        and bool(request.waiting)
        and request.player in match.started.players
        and sorted(named) == sorted(others_asked(match, request.player))
    )


def _first_note(store: Store, match: MatchAggregate, request: Request, latest: StoredEvent) -> int:
    """Return the number of the note that created a request. Each later consent added one note."""
    first = latest.originator_version
    if request.agreed:
        notes = store.latest_notes(request_key(match.id, match.version))
        before = (note for note in notes if note.originator_version < latest.originator_version)
        with suppress(DamagedNote):
            for note in islice(before, len(request.agreed)):
                if (earlier := _decoded(note, match)) is None or _substance(earlier) != _substance(
                    request
                ):
                    break
                first = note.originator_version
    return first


def _named(request: Request, first_note: int) -> Request:
    """Return the request with its id. The same request made again after a refusal gets a new id."""
    source = msgspec.json.encode((request.version, first_note, _substance(request)))
    return replace(request, id=hashlib.sha256(source).hexdigest()[:12])


def _substance(request: Request) -> tuple[str, str | None, int]:
    return request.action, request.player, request.to_ply
