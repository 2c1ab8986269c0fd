"""Decides which messages an entry or a request for consent causes, and what they say.

A message holds only names, numbers and results, all of which a spectator may see.
"""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from eventsourcing.persistence import Notification, StoredEvent

from ludocore.engine.errors import StorageError
from ludocore.engine.position import Position
from ludocore.engine.resignation import Resigned
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.clocks import now
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.versions import UnknownFormat
from ludocore.matches.notes.announcements import announced_entry, read_announcement
from ludocore.matches.notes.decoding import DamagedNote
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.queries.description import as_json
from ludocore.matches.queries.log import timestamp
from ludocore.matches.stores.markers import MatchDeleted

OLDEST = 30 * 86_400_000
"""The age in milliseconds beyond which an entry is history, and no longer news."""

log = logging.getLogger("ludocore")


class Message(NamedTuple):
    match_id: str
    id: str
    body: bytes


def messages_for_entry(application: LibraryApplication, row: Notification) -> list[Message]:
    """Return the messages for a row of the log. Raises `StorageError` if the store is away."""
    match_id, version = str(row.originator_id), row.originator_version
    with _skipping_faults(match_id), application.repository.lease(match_id) as match:
        if version > match.version:  # The match is damaged before this entry.
            return []
        time = match.entries[version - 1].body.time
        # A fork begins with a copy of its parent's moves, which are not news.
        first = 1 + (match.started.parent.ply if match.started.parent else 0)
        if version < first or time < now() - OLDEST:
            return []
        before = match.to_act_after(version - 1) if version > first else None
        if not match.to_act_after(version):
            if before == ():
                return []
            result = as_json(Position(_as_of(application, match, version).referee).result)
            return [_message(match, version, "match.over", time, "", result=result)]
        return [
            _message(match, version, "match.your_turn", time, player, player=player)
            for player in _newly_awaited(match, version, before or ())
            if not _is_bot(application, match, version, player)
        ]
    return []


def messages_for_request(application: LibraryApplication, note: StoredEvent) -> list[Message]:
    """Return the message for an announcement. Raises `StorageError` if the store is away."""
    match_id, version = announced_entry(note)
    with _skipping_faults(match_id), application.repository.lease(match_id) as match:
        announcement = read_announcement(note)
        request, time = announcement.request, announcement.time
        if version <= match.version and time >= now() - OLDEST:
            kind, facts = "match.undo_requested", {"request": as_json(request)}
            return [_message(match, version, kind, time, f"{request.id}", **facts)]
    return []


def _newly_awaited(match: MatchAggregate, version: int, before: tuple[str, ...]) -> list[str]:
    new_turn = any(event.begins_turn for event in match.entries[version - 1].body.events)
    return [player for player in match.to_act_after(version) if new_turn or player not in before]


def _is_bot(
    application: LibraryApplication, match: MatchAggregate, version: int, player: str
) -> bool:
    """Whether a bot has the seat now, or had to play it at that version after a resignation."""
    if player in read_seats(application.store, match.id).bots:
        return True
    if player not in match.resigned or match.manual_chance:
        return False
    return not any(
        isinstance(event, Resigned) and event.player == player
        for entry in match.entries[version:]
        for event in entry.body.events
    )


def _as_of(application: LibraryApplication, match: MatchAggregate, version: int) -> MatchAggregate:
    return (
        match if version == match.version else application.repository.get(match.id, version=version)
    )


def _message(
    match: MatchAggregate, version: int, kind: str, time: int, subject: str, **facts: Any
) -> Message:
    """The id derives from the entry's hash, so it is the same whoever builds the message."""
    source = match.entries[version - 1].hash + f"{kind} {subject}".encode()
    data = {
        "match": match.id,
        "game": match.game.id,
        "players": match.started.players,
        "version": version,
        "to_act": match.to_act_after(version),
    }
    body = msgspec.json.encode({"type": kind, "timestamp": timestamp(time), "data": data | facts})
    return Message(match.id, f"msg_{hashlib.sha256(source).hexdigest()[:32]}", body)


@contextmanager
def _skipping_faults(match_id: str) -> Iterator[None]:
    """One match that cannot be read must not hold up the messages of all the others."""
    try:
        yield
    except MatchDeleted:
        pass
    except Exception as error:
        if isinstance(error, StorageError) and not isinstance(
            error, Damaged | DamagedNote | UnknownFormat
        ):
            raise
        log.warning("The webhook skips a change to match %s: %s", match_id, error)
