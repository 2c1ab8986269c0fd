"""Plays the seats of players who have resigned, so that nobody waits for them without a server."""

from functools import partial

from ludocore.engine.chance import pick
from ludocore.engine.errors import BrokenGame, Conflict, LudocoreError
from ludocore.engine.position import Position
from ludocore.matches.application import LibraryApplication
from ludocore.matches.batches import Batch, execute_in
from ludocore.matches.commands import Commands
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.repository import Lease

_MOST_MOVES = 10_000
"""A game that never waits for anybody else again must not keep the caller waiting for ever."""
_SEARCH_SECONDS = 0.5


def play_resigned_seats(application: LibraryApplication, lease: Lease | Batch) -> bool:
    """Move for each resigned seat that the game is waiting for. Returns whether there was one.

    The caller's own command is stored by now, so a bot that cannot move is logged, not raised.
    """
    found = False
    for _ in range(_MOST_MOVES):
        try:
            with lease as match:
                player = next((p for p in match.to_act if p in match.resigned), None)
                if player is None or match.manual_chance or match.damage:
                    break
                found = True
                name = bots_of(match, read_seats(application.store, match.id))[player]
                position, version = Position(match.referee.copy()), match.version
                seed = pick(match.secret, "bot seat", version, 1 << 64)
            move = _choose(name, seed, position, player)
            execute_in(application, lease, partial(_play, move, player, version))
        except Conflict:
            continue  # A server, or another process, has moved first.
        except LudocoreError as error:
            if found:
                import logging

                logging.getLogger("ludocore").warning("A resigned seat cannot be played: %s", error)
            break
    return found


def _choose(name: str, seed: int, position: Position, player: str) -> str:
    from ludocore.bots import bot

    seconds = _SEARCH_SECONDS if name in ("mcts", "expert") else None
    try:
        return str(bot(name, seed, seconds=seconds).choose(position, player))
    except (
        BrokenGame
    ):  # The game may not support `imagine`, which only the random bot can do without.
        return str(bot("random", seed).choose(position, player))


def _play(move: str, player: str, version: int, commands: Commands) -> None:
    commands.play(move, player, expected_version=version, stand_in=True)
