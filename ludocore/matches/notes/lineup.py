"""The record of the bots that a simulation or a terminal ran for the players of a match.

The seats hold only the bots that a server may run. A name in the line-up may have a budget, or be
that of a user's own bot, so it is only ever shown. No bot must be loaded from it.
"""

from collections.abc import Mapping
from contextlib import suppress

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore.engine.phrases import printable
from ludocore.engine.state import Fixed
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.notes.seats import Seats, read_seats
from ludocore.matches.stores.store import Store

_TOPIC = "lineup/1"
_LONGEST_NAME = 200


class _Lineup(Fixed):
    bots: dict[str, str | None]
    """None stands for a person."""
    seated: dict[str, str]
    """The bots of the seats at that time. A seat that has changed since overrides `bots`."""


_read = msgspec.json.Decoder(_Lineup).decode


def read_lineup(store: Store, match_id: str, seats: Seats) -> dict[str, str]:
    """Return the bot that was last recorded or seated for each player who has one."""
    return _combined(store.note(_key(match_id)), seats)


def record_lineup(store: Store, match_id: str, bots: Mapping[str, str | None]) -> None:
    """Record the bot that plays for each of these players, or None for a person."""
    names = {player: name and printable(name)[:_LONGEST_NAME] for player, name in bots.items()}
    while True:
        note, seats = store.note(_key(match_id)), read_seats(store, match_id)
        known = _combined(note, seats)
        if all(known.get(player) == name for player, name in names.items()):
            return
        state = msgspec.json.encode(
            _Lineup({**dict.fromkeys(seats.bots), **known, **names}, seats.bots)
        )
        number = note.originator_version + 1 if note else 1
        with suppress(IntegrityError):  # Another terminal has recorded its own players first.
            store.insert_events([], [StoredEvent(_key(match_id), number, _TOPIC, state)])
            return


def lineup_problem(store: Store, match_id: str) -> str | None:
    """Return a message if the record cannot be read."""
    if (note := store.note(_key(match_id))) is None or _decoded(note):
        return None
    return (
        f"The record of the bots in match {match_id} is damaged. The match itself is not affected."
    )


def _combined(note: StoredEvent | None, seats: Seats) -> dict[str, str]:
    bots: dict[str, str | None] = dict(seats.bots)
    if note and (lineup := _decoded(note)):
        for player, name in lineup.bots.items():
            if lineup.seated.get(player) == seats.bots.get(player):
                bots[player] = name
    return {player: name for player, name in bots.items() if name}


def _decoded(note: StoredEvent) -> _Lineup | None:
    with suppress(DamagedNote):
        return decode_note(note, _TOPIC, _read, "")
    return None


def _key(match_id: str) -> str:
    return f"{match_id}/lineup"
