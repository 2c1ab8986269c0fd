"""The commands on a match, shared by the Python API, the command line, scripts, HTTP and bots."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from ludocore.engine.errors import IllegalMove, InvalidInput, NotAllowed
from ludocore.engine.moves import Move
from ludocore.engine.phrases import listed
from ludocore.engine.referee import Outcomes, Step
from ludocore.engine.translation import gettext, ngettext
from ludocore.matches import undo
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication, WriteConflict
from ludocore.matches.clocks import now
from ludocore.matches.creation import NewMatch, new_match
from ludocore.matches.format.entries import Adjudicated, Entry, Resigned, TimedOut
from ludocore.matches.interventions import checked_reason, checked_winners, first_out
from ludocore.matches.notes.bots import checked_bots
from ludocore.matches.notes.consent import Decision, pending_request, propose
from ludocore.matches.notes.metadata import read_metadata
from ludocore.matches.notes.refusals import refusal_note
from ludocore.matches.notes.seats import Seats, read_seats
from ludocore.matches.notes.summons import summon_bots
from ludocore.matches.notes.tokens import reissue
from ludocore.matches.repository import Lease
from ludocore.matches.stores.store import Store

T = TypeVar("T")

_MOST_CONFLICTS = 100


class Commands:
    """Changes one match in memory. `execute` then stores all the changes in one transaction.

    In `undo` and `redo`, `player` is who asks, and None means the owner of the library. A command
    is refused if `expected_version` is given and the match is at another version.

    All the commands of one object happen at one instant, so a move that is in time when it is
    checked is also in time in the log.

    Without a `store`, as in a script, a request for consent lasts only as long as this object.
    """

    # These defaults are on the class because an instance is created for every move.
    created: MatchAggregate | None = None
    """A fork or a rematch, which is stored instead of `match`."""
    pending_undo: undo.Request | None = None
    """The request that these commands have left waiting for consent."""
    late: Sequence[str] = ()
    """The players who were found to be out of time when these commands began."""
    answering = False
    """Whether one of these commands was an answer to a request for consent."""
    consenting = False
    """Whether these commands have changed the stored request for consent."""
    repeatable = False
    """Whether these commands mean the same whatever another process has stored before them."""
    mover_in_round: str | None = None
    """The named player who has moved in a round, whom the others' moves do not disturb."""

    def __init__(
        self, match: MatchAggregate, store: Store | None = None, time: int | None = None
    ) -> None:
        self.match, self._store, self._time = match, store, time or now()
        self.notes: list[StoredEvent] = []
        """Notes to store together with the new entries."""

    def play(
        self,
        move: Move[Any] | str,
        player: str | None = None,
        outcomes: Outcomes = None,
        expected_version: int | None = None,
        stand_in: bool = False,
    ) -> Step:
        """Make a move. Without a player, it is made for `to_move`.

        Only a `stand_in`, which is a bot or a line of a script, may name a player who has resigned.
        """
        match = self.match
        if self.late or (match.intervened and not stand_in):
            self._require_seat(player, stand_in)
        if expected_version is not None or match.damage:
            match.expect(expected_version, player)
        if player is not None and match.referee.state._round is not None:
            self.mover_in_round = match.referee.named(player)
        return match.play(move, player, outcomes, self._time)

    def expect_move(self, player: str | None, expected_version: int | None) -> None:
        """Raise as `play` would if the player has left the match or the version is stale."""
        self._require_seat(player, stand_in=False)
        self.match.expect(expected_version, player)

    def undo(
        self,
        n: int = 1,
        to_ply: int | None = None,
        turn: bool = False,
        player: str | None = None,
        expected_version: int | None = None,
    ) -> bool:
        """Take back moves. Returns False if the undo must wait for consent."""
        self._expect_in_time(expected_version)
        request = undo.request_undo(self.match, n, to_ply, turn, player)
        return self._decide(lambda pending: undo.ask(pending, request))

    def redo(
        self, n: int = 1, player: str | None = None, expected_version: int | None = None
    ) -> bool:
        """Restore moves that were taken back. Returns False if the redo must wait for consent."""
        self._expect_in_time(expected_version)
        request = undo.request_redo(self.match, n, player)
        return self._decide(lambda pending: undo.ask(pending, request))

    def answer_undo(
        self,
        player: str,
        agree: bool,
        request: str | None = None,
        expected_version: int | None = None,
    ) -> bool:
        """Answer the waiting request. Returns True if the undo or redo has now been carried out."""
        self.match.expect(expected_version)
        name, self.answering = self.match.referee.named(player), True

        def decide(pending: undo.Request | None) -> undo.Request | None:
            answered = undo.answer(pending, name, agree, request)
            if pending and not answered and self._store is not None:
                self.notes.append(refusal_note(self._store, self.match, pending, name))
            return answered

        return self._decide(decide)

    def resign(
        self, player: str, expected_version: int | None = None, outcomes: Outcomes = None
    ) -> None:
        """Concede for a player. `outcomes` is for any chance in the game's `after_resignation`."""
        match = self.match
        match.expect(expected_version, player := match.referee.named(player))
        match.intervene(Resigned(player=player, **self._header()), outcomes)
        self._after_leaving()

    def time_out(self) -> list[str]:
        """Record every timeout that is due, earliest first, and return the players concerned."""
        match, keeper = self.match, self.match.timekeeper
        while keeper and not match.damage and (tied := keeper.out_of_time(self._time)):
            match.intervene(TimedOut(player=first_out(match.referee, tied), **self._header()))
            self.late = [*self.late, *(player for player in tied if player in match.resigned)]
            self._after_leaving()
        return list(self.late)

    def supply_timeout(self, player: str | None, outcomes: Outcomes = None) -> None:
        """Record a timeout that a script declares. Without a player, everybody left runs out."""
        match = self.match
        if match.timekeeper is None:
            raise InvalidInput("Nobody can run out of time, because the match has no clock.")
        player = None if player is None else match.referee.named(player)
        match.intervene(TimedOut(player=player, supplied=True, **self._header()), outcomes)
        self._after_leaving()

    def adjudicate(
        self, winners: Iterable[str], reason: str, expected_version: int | None = None
    ) -> None:
        match = self.match
        match.expect(expected_version)
        if self.late and not match.to_act:
            raise NotAllowed(
                " ".join([too_late(self.late), gettext("That has ended the match.")]),
                code="match_over",
            )
        winners, reason = checked_winners(match.referee, winners), checked_reason(reason)
        match.intervene(Adjudicated(winners=winners, reason=reason, **self._header()))
        self.pending_undo, self.repeatable = None, True

    def abandon(self, expected_version: int | None = None) -> None:
        self.match.expect(expected_version)
        self.match.abandon(self._time)
        self.pending_undo = None

    def fork(self, ply: int | None = None) -> MatchAggregate:
        """Create a fork for `execute` to store. A damaged match may be forked too."""
        self.created = fork = self.match.fork(ply)
        if fork.resigned and fork.to_act:
            self.notes.append(summon_bots(fork.id))
        return fork

    def rematch(self, outcomes: Outcomes = None, invite: bool = False) -> NewMatch:
        """Create a rematch for `execute` to store. With `invite`, it gets tokens of its own."""
        store, seats = self._seats()
        seats.require_readable()
        # A bot that only stood in for a person does not keep the seat.
        people = {*seats.players, *self.match.resigned}
        new = new_match(
            self.match.rematch(outcomes),
            bots={player: bot for player, bot in seats.bots.items() if player not in people},
            metadata=read_metadata(store, self.match.id),
            invite=invite,
            host=seats.host is not None,
        )
        self.created = new.match
        self.notes += new.notes
        return new

    def seat_bot(self, player: str, bot: str | None) -> Seats:
        """Hand a seat to a bot, or back to its player if `bot` is None. Returns the new seats."""
        match, (store, seats) = self.match, self._seats()
        match.expect()
        seats.require_readable()
        player, self.repeatable = match.referee.named(player), True
        bots = {seat: name for seat, name in seats.bots.items() if seat != player}
        if bot is not None:
            bots |= checked_bots(match, {player: bot})
        if bots != seats.bots:
            seats = replace(seats, version=seats.version + 1, bots=bots)
            self.notes += [seats.as_note(match.id), *([summon_bots(match.id)] if bot else [])]
        self.pending_undo = pending = pending_request(store, match)
        if bot is not None and pending and player in pending.waiting:  # A bot agrees at once.
            self._decide(lambda latest: latest and undo.agreed(latest, player))
        return seats

    def invite(self, player: str | None = None) -> tuple[Seats, dict[str, Any]]:
        """Replace every token, or one player's. Returns the new seats and the new tokens."""
        match, (_, seats) = self.match, self._seats()
        player = None if player is None else match.referee.named(player)
        seats, tokens = reissue(seats, match, player)
        self.notes.append(seats.as_note(match.id))
        return seats, tokens

    def _seats(self) -> tuple[Store, Seats]:
        assert self._store is not None, "A script has no command that concerns the seats."
        return self._store, read_seats(self._store, self.match.id)

    def _header(self) -> dict[str, Any]:
        return {"time": self._time, "rules": self.match.game.revision, "events": ()}

    def _after_leaving(self) -> None:
        self.pending_undo, self.repeatable = None, True
        if self.match.to_act:
            self.notes.append(summon_bots(self.match.id))

    def _require_seat(self, player: str | None, stand_in: bool) -> None:
        """Refuse a move by a player who has left, or one that a timeout would give to another."""
        match = self.match
        match.expect()
        if player is None:
            if self.late:
                raise IllegalMove(too_late(self.late), code="out_of_time")
            return
        if stand_in or (player := match.referee.named(player)) not in match.resigned:
            return
        # With manual chance no bot can take over, so the seat is still played at the table.
        if match.manual_chance and match.to_act and player not in self.late:
            return
        line = reversed(match.line[: match.ply])
        if any(isinstance(body, TimedOut) and body.player in (player, None) for body in line):
            raise IllegalMove(too_late([player]), code="out_of_time")
        if match.to_act:
            raise IllegalMove(
                gettext("{player} has resigned, so a bot plays that seat.", player=player),
                code="resigned",
            )

    def _expect_in_time(self, expected_version: int | None) -> None:
        """Refuse an undo or redo that would otherwise apply to a timeout that nobody has seen."""
        if self.late:
            raise NotAllowed(too_late(self.late), code="out_of_time")
        self.match.expect(expected_version)

    def _decide(self, decide: Decision) -> bool:
        """Apply `decide` to the pending request, and carry the request out once all have agreed."""
        if self._store is None:
            request = decide(self.pending_undo)
        else:
            request, notes = propose(self._store, self.match, decide)
            self.notes += notes
            self.consenting |= bool(notes)
        self.pending_undo = request if request and request.waiting else None
        if request is None or request.waiting:
            return False
        undo.grant(self.match, request, self._time)
        return True


def execute(application: LibraryApplication, lease: Lease, action: Callable[[Commands], T]) -> T:
    """Run `action` on a stored match under its lock, and commit once.

    Any timeout that is due is committed first, so it stands even if `action` is then refused.

    If another process writes first, `action` is run again only where that cannot change its
    meaning: for a command such as resigning, for a move in a round in which only other players
    have moved, and for a change to a request for consent while the match has no new entry.

    Raises:
        WriteConflict: Another process changed the match first.
    """
    failed: tuple[Commands, Entry] | None = None
    late: Sequence[str] = ()
    conflicts = 0
    while conflicts < _MOST_CONFLICTS:
        with lease as match:
            if failed is not None:
                _require_same_meaning(*failed, match)
            commands = Commands(match, application.store)
            if match.timekeeper is not None:
                if commands.time_out():
                    try:
                        application.save(match, notes=commands.notes)
                    except WriteConflict:
                        late, conflicts = commands.late, conflicts + 1
                        continue
                    commands.notes, commands.repeatable = [], False
                elif late:  # Another process may have stored the same timeouts.
                    commands.late = [player for player in late if player in match.resigned]
            head = match.entries[-1]
            result = action(commands)
            try:
                if commands.created or match.pending_events or commands.notes:
                    application.save(commands.created or match, notes=commands.notes)
            except WriteConflict:
                if commands.consenting or commands.repeatable or commands.mover_in_round:
                    failed, conflicts = (commands, head), conflicts + 1
                    continue
                raise
            return result
    raise WriteConflict


def _require_same_meaning(failed: Commands, head: Entry, match: MatchAggregate) -> None:
    """Raise `WriteConflict` unless commands that could not follow `head` may be run again."""
    version, mover = head.originator_version, failed.mover_in_round
    intact = version <= match.version and match.entries[version - 1].stored == head.stored
    if intact and (
        version == match.version
        or failed.repeatable
        or (mover and match.only_others_moved(mover, version))
    ):
        return
    # A new entry has cancelled any request that was being answered.
    raise WriteConflict(code="no_request" if failed.answering else None)


def too_late(players: Sequence[str]) -> str:
    return ngettext(
        "It is too late: {players} ran out of time.",
        "It is too late: {players} ran out of time.",
        len(players),
        players=listed(players),
    )
