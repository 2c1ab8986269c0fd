"""Prepares a new match for storing, with the notes that hold its bots, tokens and metadata."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.bots import bots_of, checked_bots
from ludocore.matches.notes.metadata import metadata_notes
from ludocore.matches.notes.seats import Seats
from ludocore.matches.notes.summons import summon_bots
from ludocore.matches.notes.tokens import issue


class NewMatch(NamedTuple):
    """A match that is not stored yet. Store it with `application.save(match, notes=notes)`."""

    match: MatchAggregate
    seats: Seats
    tokens: dict[str, Any]
    """The keys `tokens` and `host_token` if tokens were issued, and otherwise nothing."""
    notes: list[StoredEvent]


def new_match(
    match: MatchAggregate,
    *,
    bots: Mapping[str, str] | None = None,
    metadata: Mapping[str, Any] | None = None,
    invite: bool = False,
    host: bool = True,
    token_hashes: Mapping[str, str] | None = None,
) -> NewMatch:
    """Check the bots and the metadata of a match that has just been started or forked.

    With `invite`, each player who is not a bot gets a token, and so does the host if `host` is
    true. Players who hold their tokens already, as in a room, are passed in `token_hashes`.
    """
    tokens: dict[str, Any] = {}
    seats = Seats(bots=checked_bots(match, {} if bots is None else bots))
    if invite:
        seats, tokens = issue(seats, match.started.players, host)
    elif seats.bots or token_hashes:
        seats = replace(seats, version=1, players=dict(token_hashes or {}))
    notes = [seats.as_note(match.id)] if seats.version else []
    if bots_of(match, seats):
        notes.append(summon_bots(match.id))
    return NewMatch(match, seats, tokens, notes + metadata_notes(match.id, metadata))
