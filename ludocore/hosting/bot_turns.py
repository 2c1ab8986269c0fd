"""Finds the moves that a match is waiting for from bots, and stores each one at most once."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ludocore.engine.chance import pick
from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.position import Position
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication, WriteConflict
from ludocore.matches.commands import Commands, execute
from ludocore.matches.diagnosis import Diagnosis
from ludocore.matches.format.entries import UndoneOrRedone
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.notes.seats import read_seats


class BotTurn(NamedTuple):
    """Everything that a bot needs to choose one move without holding the match's lease."""

    match_id: str
    player: str
    bot: str
    seed: int
    position: Position
    version: int
    head: bytes
    diagnosis: Diagnosis


def awaited_since(match: MatchAggregate, player: str) -> int:
    """Return the version since which the match has been waiting for the same move of a player.

    That is the current version, except in a round, where the other players' moves do not count.
    """
    version = match.version
    while version > 1 and match.referee.state._round:
        body = match.entries[version - 1].body
        if (
            isinstance(body, UndoneOrRedone)
            or getattr(body, "player", None) == player
            or any(event.begins_turn for event in body.events)
        ):
            break
        version -= 1
    return version


def prepare_turn(match: MatchAggregate, player: str, bots: Mapping[str, str]) -> BotTurn:
    # Seeding from the secret keeps bots unpredictable, and seeded matches repeatable.
    purpose = f"bot seat {player}" if match.referee.state._round else "bot seat"
    seed = pick(match.secret, purpose, awaited_since(match, player), 1 << 64)
    diagnosis = Diagnosis.of(match)
    try:
        bot, position = bots[player], Position(match.referee).imagine(player, seed=seed)
    except BrokenGame:
        # Anybody may resign in a game that cannot be imagined. The random bot reads no secrets.
        bot, position = "random", Position(match.referee.copy())
    return BotTurn(match.id, player, bot, seed, position, match.version, match.head, diagnosis)


def play_turn(application: LibraryApplication, turn: BotTurn, move: str) -> None:
    """Store the bot's move, unless the match is no longer waiting for it."""

    def play(commands: Commands) -> None:
        match = commands.match
        if not _is_current(match, turn):
            return
        if turn.player not in bots_of(match, read_seats(application.store, match.id)):
            return
        try:
            commands.play(move, turn.player, stand_in=True)
        except IllegalMove:
            # In an open round, another player's move may have made this one illegal.
            if match.version == turn.version:
                raise

    while True:
        with suppress(WriteConflict):
            return execute(application, application.repository.lease(turn.match_id), play)


def _is_current(match: MatchAggregate, turn: BotTurn) -> bool:
    # Compare hashes, because after a restore the same version may be another position.
    return (
        turn.version <= match.version
        and match.entries[turn.version - 1].hash == turn.head
        and turn.player in match.to_act
        and awaited_since(match, turn.player) <= turn.version
    )
