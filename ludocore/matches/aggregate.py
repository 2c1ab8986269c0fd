"""The aggregate that all games share. Commands add entries, and replaying them builds the state."""

import secrets
import sys
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self, get_args

import msgspec
from msgspec.structs import replace

from ludocore.engine.chance import commitment, new_secret
from ludocore.engine.errors import Conflict, InvalidInput, NotAllowed, StorageError
from ludocore.engine.events import Ended
from ludocore.engine.game import Game
from ludocore.engine.matching import as_integer, find, unknown, whole_number
from ludocore.engine.moves import Move
from ludocore.engine.outcomes import Outcome
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.referee import Outcomes, Referee, Step
from ludocore.engine.setup import OptionsWithAges, Setup, as_stored, uses_added_field
from ludocore.engine.state import Result
from ludocore.engine.translation import gettext
from ludocore.matches.clocks import Timekeeper, now, parse_clock
from ludocore.matches.format.entries import (
    HASH_SIZE,
    NO_HASH,
    PLIES,
    Abandoned,
    Body,
    Damaged,
    Entry,
    Intervention,
    Moved,
    Parent,
    Ply,
    Redone,
    Started,
    Undone,
    UndoPolicy,
    chained,
    lowest_format,
    seal,
)
from ludocore.matches.format.joint_secret import Contributions
from ludocore.matches.format.versions import FIRST_FORMAT, FORMATS, SECOND_FORMAT
from ludocore.matches.interventions import intervene
from ludocore.matches.undo_index import UndoIndex
from ludocore.matches.verification import Replica, equal, require_a_way_on

_POLICIES = get_args(UndoPolicy)


class MatchAggregate:
    """A match in memory. It is not thread-safe: the repository lends it out under a lock."""

    def __init__(self, first: Entry) -> None:
        self.id, self.game = first.originator_id, first.game
        self.entries: list[Entry] = []
        self.stored_bytes = 0
        """The length of all the entries as they are stored, from which memory is estimated."""
        self.pending_events: list[Entry] = []
        self.line: list[Ply[Any]] = []
        """The first `ply` items are in effect. Any later items can be redone."""
        self.abandoned = False
        self.intervened = False
        """Whether the log holds a resignation, a timeout or an adjudication, even an undone one."""
        self.timekeeper: Timekeeper | None = None
        self._awaited: list[str | tuple[str, ...] | None] = []
        """After each entry, the player to move, or the players that a round was waiting for."""
        self._unverified = False
        """Whether the game's rules have run since `verify` was last called."""
        self._replica: Replica | None = None
        self._way_on: Move[Any] | None = None
        self.damage: Damaged | None = None
        """Why replay stopped before the end of the stored entries, if it did."""
        if not isinstance(first.body, Started):
            raise Damaged(self.id, 1, "is missing")
        self.started = first.body
        self.secret = bytes.fromhex(self.started.secret)
        self.replay(first)

    @classmethod
    def start(
        cls,
        game: Game[Any],
        setup: Setup,
        *,
        seed: int | None = None,
        undo: str = "free",
        outcomes: Outcomes = None,
        clock: str | None = None,
        id: str | None = None,
        room: Contributions | None = None,
    ) -> Self:
        """Return a new match that is not saved yet. With `room`, its secret derives from that."""
        policy = find(str(undo), _POLICIES)
        if policy is None:
            raise InvalidInput(unknown("undo policy", undo, _POLICIES))
        clock = None if clock is None else str(parse_clock(clock))
        id = id or secrets.token_hex(8)
        secret = room.joint_secret(id) if room else new_secret(seed)
        referee = Referee(game, setup, secret)
        started = Started(
            format=FIRST_FORMAT,
            game=game.id,
            rules=game.revision,
            players=setup.players,
            options=as_stored(setup.options),
            edition=as_stored(setup.edition),
            undo=policy,
            seeded=seed is not None,
            clock=clock,
            room=room,
            events=tuple(referee.begin(outcomes)),
            **_identity(id, secret),
        )
        match = cls._opened_by(game, setup, started)
        if not equal(referee.state, match.referee.state):
            Replica(referee, match.started.events).verify(referee, [])
        match._unverified = True
        return match

    def fork(self, ply: int | None) -> Self:
        """Return an unsaved match that has the same first `ply` moves and a new secret."""
        ply = self.ply if ply is None else whole_number(ply, "The ply", 0, self.ply)
        parent = Parent(self.id, self.head.hex(), ply)
        identity = _identity(secrets.token_hex(8), new_secret(None))
        started = replace(self.started, parent=parent, room=None, **identity)
        fork = self._opened_by(self.game, self.referee.setup, started)
        for body in self.line[:ply]:
            fork.record(replace(body, time=started.time))
        return fork

    def rematch(self, outcomes: Outcomes = None) -> Self:
        """Return an unsaved match with the same settings, in which the first player sits last."""
        started, setup = self.started, self.referee.setup
        options = setup.options
        if isinstance(options, OptionsWithAges):
            options = replace(options, ages=_rotated(options.ages))
        setup = Setup(_rotated(setup.players), options, setup.edition)
        options.check(setup.players)
        return self.start(
            self.game, setup, undo=started.undo, outcomes=outcomes, clock=started.clock
        )

    @classmethod
    def project(cls, match: Self | None, entries: Iterable[Entry]) -> Self | None:
        """Replay entries onto `match`, or onto a new match if it is None. Stops at damage."""
        try:
            for entry in entries:
                if match is None:
                    match = cls(entry)
                else:
                    match.replay(entry)
        except Damaged as damage:
            if match is None:
                raise
            match.damage = damage.with_traceback(None)
        else:
            if match is not None:
                match.damage = None
        return match

    @cached_property
    def undo_index(self) -> UndoIndex:
        """Updated when the log is read, so that playing a move does not pay for it."""
        return UndoIndex()

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def ply(self) -> int:
        return self.referee.ply

    @property
    def head(self) -> bytes:
        return self.entries[-1].hash if self.entries else NO_HASH

    @property
    def problem(self) -> str | None:
        return f"{self.damage} It is read up to entry {self.version}." if self.damage else None

    @property
    def to_act(self) -> tuple[str, ...]:
        return self.referee.to_act

    @property
    def resigned(self) -> tuple[str, ...]:
        """The players who have resigned or run out of time, in the order in which they did."""
        return self.referee.state._resigned

    @property
    def manual_chance(self) -> bool:
        return bool(self.referee.setup.options.chance == "manual")

    @property
    def deadline(self) -> int | None:
        """When the next player runs out of time, in milliseconds since 1970, if anybody can."""
        return None if self.timekeeper is None or self.damage else self.timekeeper.deadline

    def to_act_after(self, version: int) -> tuple[str, ...]:
        """Return the players whom the game was waiting for after an entry. This needs no lock."""
        awaited = self._awaited[version - 1]
        return (awaited,) if isinstance(awaited, str) else awaited or ()

    def is_inherited(self, version: int) -> bool:
        """Whether an entry is a fork's copy of an entry of its parent."""
        parent = self.started.parent
        return parent is not None and version <= parent.ply + 1

    def only_others_moved(self, player: str, since: int) -> bool:
        """Whether every entry after a version is another player's move in the current round."""
        if self.referee.state._round is None or not 1 <= since <= self.version:
            return False
        player = self.referee.named(player)
        bodies = (self.entries[index].body for index in reversed(range(since, self.version)))
        return all(
            isinstance(body, Moved)
            and body.player != player
            and not any(event.begins_turn for event in body.events)
            for body in bodies
        )

    def expect(self, version: int | None = None, mover: str | None = None) -> None:
        """Raise if the match is damaged, or if `version` is given and is stale.

        In a round, the moves of the other players do not make a version stale for `mover`.
        """
        if self.damage:
            raise StorageError(f"{self.damage} Fork the match to play on.", code=Damaged.code)
        if version is None:
            return
        if as_integer(version) is None or abs(version) > sys.maxsize:
            raise InvalidInput(f"The expected version must be a number, not {quoted(version)}.")
        if version != self.version and not (
            mover is not None and self.only_others_moved(mover, int(version))
        ):
            raise Conflict(
                gettext(
                    "The match is at version {version}, not {other_version}. Check its current "
                    "state before you try again.",
                    version=self.version,
                    other_version=version,
                )
            )

    def play(
        self,
        move: Move[Any] | str,
        player: str | None,
        outcomes: Outcomes = None,
        time: int | None = None,
    ) -> Step:
        step = self.referee.play(move, player, outcomes)
        moved = Moved(
            time=now() if time is None else time,
            rules=self.game.revision,
            player=step.player,
            move=str(step.move),
            private=step.mask,
            events=tuple(step.events),
        )
        self._record_played(moved)
        return step

    def intervene(self, body: Intervention[Any], outcomes: Outcomes = None) -> None:
        """Carry out and record a resignation, timeout or adjudication that has no events yet."""
        self._record_played(intervene(self.referee, body, outcomes))
        self.intervened = True

    def collect_events(self) -> list[Entry]:
        """Return the entries that are not saved yet, and clear `pending_events`."""
        entries, self.pending_events = self.pending_events, []
        return entries

    def verify(self, since: int | None = None) -> None:
        """Raise `BrokenGame` if the state differs from its replay, or if nobody can move.

        This runs before the match is stored. If it raises, the match must not be used again.
        `since` is the version before the latest command, by default the version that is stored.
        """
        if not self._unverified:
            return
        if self._replica is None:
            self._replica = Replica(self.referee, self.started.events)
        self._replica.verify(self.referee, self.line)
        # A script that ends in a dead end is stored whole, so that the author can look at it.
        if (len(self.pending_events) if since is None else len(self.entries) - since) == 1:
            self._way_on = require_a_way_on(self.referee, self._way_on)
        self._unverified = False

    def abandon(self, time: int) -> None:
        self.verify()
        state = self.referee.state
        if state.result:
            raise NotAllowed(gettext("The match is over already."), code="match_over")
        scores = self.game.scores(state)
        ended = Ended((), tuple((player, scores[player]) for player in state.players))
        self.record(Abandoned(time=time, events=(ended,)))

    def record(self, body: Body) -> None:
        """Hash and apply a new entry that the caller has already checked."""
        self.adopt(seal(self.id, self.version + 1, self.game, self.secret, self.head, body))

    def adopt(self, entry: Entry) -> None:
        """Apply an entry that already has its hash, and queue it to be saved."""
        self.replay(entry)
        self.pending_events.append(entry)

    def replay(self, entry: Entry) -> None:
        """Apply the next entry. If it is invalid, raise `Damaged` and leave the match unchanged."""
        entries, stored = self.entries, entry.stored
        version, previous = len(entries) + 1, entries[-1].stored[:HASH_SIZE] if entries else NO_HASH
        if entry.originator_version != version:
            cause = f"is missing: entry {entry.originator_version} was found in its place"
            raise Damaged(self.id, version, cause)
        if stored[:HASH_SIZE] != chained(self.secret, version, previous, stored[HASH_SIZE:]):
            raise Damaged(self.id, version, "does not match its hash")
        try:
            self._apply(entry.body)
        except Exception as error:
            cause = f"cannot be replayed ({printable(repr(error)[:200])})"
            raise Damaged(self.id, version, cause) from error
        self._append(entry)

    @classmethod
    def _opened_by(cls, game: Game[Any], setup: Setup, started: Started[Any]) -> Self:
        # The first release would ignore a field that it does not know, and so misplay the match.
        later = uses_added_field((setup.options, setup.edition))
        started = replace(started, format=SECOND_FORMAT if later else lowest_format(started))
        match = cls(seal(started.id, 1, game, bytes.fromhex(started.secret), NO_HASH, started))
        match.pending_events += match.entries
        return match

    def _record_played(self, body: Ply[Any]) -> None:
        """Record a ply whose events the referee has already applied, so that it needs no replay."""
        referee = self.referee
        if self.started.room and any(isinstance(e, Outcome) and e.supplied for e in body.events):
            referee.rewind(referee.ply - 1)
            raise NotAllowed(
                gettext(
                    "This match began in a room, so nobody may supply its outcomes. Fork it to "
                    "try other outcomes."
                )
            )
        entries = self.entries
        previous = entries[-1].stored[:HASH_SIZE]
        entry = seal(self.id, len(entries) + 1, self.game, self.secret, previous, body)
        stored: Any = entry.body
        self.line[referee.ply - 1 :] = [stored]
        self._unverified = True
        if self.timekeeper is not None:
            self._time_ply(body, body.time)
        self._append(entry)
        self.pending_events.append(entry)

    def _append(self, entry: Entry) -> None:
        state = self.referee.state
        self._awaited.append(state.to_move if state._round is None else state._round.waiting)
        self.entries.append(entry)
        self.stored_bytes += len(entry.stored)

    def _apply(self, body: Body) -> None:
        if not self.entries:
            self.referee = self._first_referee()
            if self.started.clock is not None:
                clock, players = parse_clock(self.started.clock), self.started.players
                self.timekeeper = Timekeeper(clock, players, body.time)
                self._time_entry(body.time)
        elif isinstance(body, Moved) and not self.abandoned:
            self.referee.replay(body.events, body.player, body.move, body.private)
            self.line[self.referee.ply - 1 :] = [body]
            if self.timekeeper is not None:
                self._time_ply(body, body.time)
        elif isinstance(body, Undone) and body.to_ply < self.ply + self.abandoned:
            self.referee.rewind(body.to_ply)
            self.abandoned = False
            self._time_entry(body.time)
            if self.timekeeper is not None:
                self.timekeeper.rewind(body.to_ply, body.player, self.resigned)
        elif self.abandoned:
            raise ValueError("the match was abandoned")
        elif isinstance(body, Redone) and self.ply < body.to_ply <= len(self.line):
            for restored in self.line[self.ply : body.to_ply]:
                if isinstance(restored, Moved):
                    move = restored.player, restored.move, restored.private
                    self.referee.replay(restored.events, *move)
                else:
                    self.referee.replay(restored.events)
                self._time_ply(restored, body.time)
        elif isinstance(body, Abandoned):
            # An abandonment does not add to the ply, and any undo cancels it.
            state = self.referee.state
            state.result = Result([], {}, "abandoned")  # `Ended` fills in the rest.
            body.events[0].apply(state)
            self.abandoned = True
            self._time_entry(body.time)
        elif isinstance(body, PLIES) and self.referee.state.result is None:
            self.referee.replay(body.events)
            self.line[self.ply - 1 :], self.intervened = [body], True
            self._time_ply(body, body.time)
        else:
            raise ValueError("it cannot follow the entries before it")

    def _time_entry(self, time: int) -> None:
        if self.timekeeper is not None:
            self.timekeeper.enter(time, self.referee.state)

    def _time_ply(self, body: Ply[Any], time: int) -> None:
        if self.timekeeper is not None:
            inherited = self.is_inherited(self.version + 1)
            self.timekeeper.play(body, time, self.referee.state, inherited)

    def _first_referee(self) -> Referee:
        started, game = self.started, self.game
        if (started.id, started.game) != (self.id, game.id):
            raise ValueError("it belongs to another match")
        if started.format not in FORMATS:
            raise ValueError("its format is unknown")
        if started.format < lowest_format(started):
            raise ValueError("it holds something that its format does not have")
        if started.commitment != commitment(self.secret).hex():
            raise ValueError("its secret does not match its commitment")
        options = msgspec.convert(started.options, game.options, str_keys=True)
        edition = game.edition and msgspec.convert(started.edition, game.edition, str_keys=True)
        referee = Referee(game, Setup(started.players, options, edition), self.secret)
        referee.replay(started.events)
        return referee


def _identity(match_id: str, secret: bytes) -> dict[str, Any]:
    """Return the fields of a first entry that are unique to each match."""
    return {
        "id": match_id,
        "time": now(),
        "commitment": commitment(secret).hex(),
        "secret": secret.hex(),
    }


def _rotated(seats: tuple[Any, ...]) -> tuple[Any, ...]:
    return seats[1:] + seats[:1]
