"""Turns a room's settings into a match: as a trial while people join, and for real at the end."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.engine.game import Game
from ludocore.hosting.rooms.room import Room, Table
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.creation import NewMatch, new_match
from ludocore.matches.format.entries import Started
from ludocore.matches.format.joint_secret import Contributions, receipt_of


def trial(
    game: Game[Any],
    names: Sequence[str],
    size: int,
    options: Mapping[str, Any] | None,
    edition: Table | None,
    undo: str,
    clock: str | None,
) -> Started[Any]:
    """Check the settings by starting a match that is thrown away. Return its first entry.

    The free seats get made-up names. The trial has its own secret, so it reveals nothing.
    """
    players = [*names, *(f"seat-{secrets.token_hex(4)}" for _ in range(size - len(names)))]
    setup = make_setup(game, players, options, edition)
    if setup.options.chance == "manual":
        raise InvalidInput("Chance cannot be manual in a room, where nobody may choose outcomes.")
    return MatchAggregate.start(game, setup, undo=undo, clock=clock).started


def start(game: Game[Any], room: Room, edition: Table | None) -> NewMatch | None:
    """Return the match of a room in which all are ready.

    Returns None if the match would not fit the room's receipt, because the game has been updated.
    """
    try:
        setup = make_setup(game, room.players, room.options, edition)
    except InvalidInput:
        return None
    contributions = Contributions(room.secret, tuple(seat.entropy for seat in room.seats))
    match = MatchAggregate.start(
        game, setup, undo=room.undo, clock=room.clock, id=room.id, room=contributions
    )
    if receipt_of(match.started) != room.receipt(edition):
        return None
    return new_match(match, token_hashes={seat.name: seat.token for seat in room.seats})
