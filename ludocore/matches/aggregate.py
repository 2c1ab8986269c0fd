"""The one aggregate, for all games: commands in, entries out, state by replay."""

import secrets
import time
from collections.abc import Iterable
from typing import Any, Self, get_args

import msgspec

from ludocore.engine.chance import commitment, new_secret
from ludocore.engine.errors import Conflict, InvalidInput, LudocoreError
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.referee import Outcomes, Referee, Step
from ludocore.engine.setup import Setup
from ludocore.engine.words import find, quoted, unknown
from ludocore.matches.entries import (
    FORMAT,
    NO_HASH,
    Body,
    Entry,
    Moved,
    Started,
    UndoPolicy,
    damaged,
    seal,
)


class MatchAggregate:
    """A match in memory. It is not thread-safe: the application hands it out under a lock."""

    def __init__(self, first: Entry) -> None:
        if not isinstance(first.body, Started):
            raise ValueError("it does not start a match")
        self.id = first.originator_id
        self.game = first.game
        self.started = first.body
        self.referee = Referee(
            self.game, _stored_setup(self.game, self.started), bytes.fromhex(self.started.secret)
        )
        self.referee.replay(self.started.events)
        self.entries = [first]
        self.pending: list[Entry] = []

    @classmethod
    def start(
        cls,
        game: Game[Any],
        setup: Setup,
        *,
        seed: int | None = None,
        undo: str = "free",
        outcomes: Outcomes = None,
    ) -> Self:
        """A new match, not yet saved."""
        policy = find(str(undo), get_args(UndoPolicy))
        if policy is None:
            raise InvalidInput(unknown("undo policy", undo, get_args(UndoPolicy)))
        secret = new_secret(seed)
        started = Started(
            format=FORMAT,
            id=secrets.token_hex(8),
            game=game.id,
            time=_now(),
            rules=game.revision,
            players=setup.players,
            options=msgspec.to_builtins(setup.options),
            edition=msgspec.to_builtins(setup.edition),
            undo=policy,
            seeded=seed is not None,
            commitment=commitment(secret).hex(),
            secret=secret.hex(),
            events=tuple(Referee(game, setup, secret).begin(outcomes)),
        )
        match = cls(seal(started.id, 1, game, secret, NO_HASH, started))
        match.pending += match.entries
        return match

    @classmethod
    def project(cls, match: Self | None, entries: Iterable[Entry]) -> Self | None:
        """Replay stored entries, from nothing or on top of a match that has fallen behind."""
        for entry in entries:
            version = len(match.entries) + 1 if match else 1
            if entry.originator_version != version:
                raise damaged(entry.originator_id, version, "it is missing")
            try:
                if match is None:
                    match = cls(entry)
                else:
                    match._replay(entry)
            except LudocoreError:
                raise
            except Exception as error:
                cause = f"it cannot be replayed ({error!r})"
                raise damaged(entry.originator_id, version, cause) from error
        return match

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> bytes:
        return self.entries[-1].hash

    def expect(self, version: int | None) -> None:
        """Refuse a command that was meant for another version of the match."""
        if version is None or version == self.version:
            return
        if not isinstance(version, int):
            raise InvalidInput(f"The expected version must be a number, not {quoted(version)}.")
        raise Conflict(f"The match is at version {self.version}, not {version}; look again.")

    def play(self, move: Move[Any] | str, player: str | None, outcomes: Outcomes = None) -> Step:
        step = self.referee.play(move, player, outcomes)
        moved = Moved(
            time=_now(),
            rules=self.game.revision,
            player=step.player,
            move=str(step.move),
            private=step.mask,
            events=tuple(step.events),
        )
        self._record(moved)
        return step

    def collect_events(self) -> list[Entry]:
        """Hand over the entries that are not saved yet."""
        pending, self.pending = self.pending, []
        return pending

    def _record(self, body: Body) -> None:
        entry = seal(self.id, self.version + 1, self.game, self.referee.secret, self.head, body)
        self.entries.append(entry)
        self.pending.append(entry)

    def _replay(self, entry: Entry) -> None:
        if not isinstance(entry.body, Moved):
            raise ValueError("it starts the match again")
        self.referee.replay(entry.body.events)
        self.entries.append(entry)


def _stored_setup(game: Game[Any], started: Started[Any]) -> Setup:
    options = msgspec.convert(started.options, game.options, str_keys=True)
    edition = game.edition and msgspec.convert(started.edition, game.edition, str_keys=True)
    return Setup(started.players, options, edition)


def _now() -> int:
    return time.time_ns() // 1_000_000
