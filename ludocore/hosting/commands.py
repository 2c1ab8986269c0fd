"""The core's commands, wrapped in access control and idempotency."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from eventsourcing.persistence import IntegrityError

from ludocore.engine.errors import Conflict, IllegalMove, InvalidInput, LudocoreError, NotAllowed
from ludocore.engine.notation import split_outcomes
from ludocore.engine.referee import Outcomes, events_seen_by
from ludocore.engine.translation import gettext
from ludocore.hosting.access import HOST, BadToken, Requester
from ludocore.hosting.creation import with_tokens
from ludocore.hosting.idempotency import SHORTEST_SECRET_KEY, IdempotencyKey, Response, scope_of
from ludocore.hosting.pauses import Wish, read_wish, wish_note
from ludocore.hosting.public_outcomes import PublicOutcomes
from ludocore.hosting.rematches import RematchLink
from ludocore.hosting.request import HiddenMatch, MatchRequest
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import WriteConflict
from ludocore.matches.commands import Commands, execute
from ludocore.matches.corrections import correct_move, restarted
from ludocore.matches.creation import new_match
from ludocore.matches.diagnosis import Diagnosis
from ludocore.matches.notes.metadata import read_metadata
from ludocore.matches.notes.responses import REFUSALS
from ludocore.matches.notes.seats import Seats, read_seats
from ludocore.matches.queries.description import describe, describe_stored
from ludocore.matches.queries.entry_wording import wording_of
from ludocore.matches.repository import no_match

_ATTEMPTS = 50


class HostedCommands:
    """Each method checks the requester's permission, runs a command and returns the response.

    Stored responses hold a hash of a method's name and of the arguments that were sent. Renaming
    either, or filling in a default before `handle`, would break the keys that clients still hold.
    """

    def __init__(
        self, request: MatchRequest, seats: Seats, requester: Requester, commands: Commands
    ) -> None:
        self._request, self._seats, self._requester = request, seats, requester
        self._commands, self._match = commands, commands.match

    def move(
        self,
        move: str,
        outcomes: Sequence[str | int] = (),
        player: str | None = None,
        expected_version: int | None = None,
    ) -> Response:
        mover = self._actor(player)
        # A stale request is a conflict, whatever else is wrong with the move.
        self._commands.expect_move(mover, expected_version)
        self._require_no_bot()
        if not self._requester.host:
            move, written = split_outcomes(move)
            if written and outcomes:
                raise InvalidInput(
                    "Send the outcomes either in square brackets in the move or in the outcomes "
                    "field, but not in both."
                )
            outcomes = written or outcomes
        step = self._commands.play(move, mover, self._supplied(outcomes, IllegalMove, self._match))
        wording = wording_of(self._match, self._match.version)
        events = wording.as_dicts(events_seen_by(step.events, step.player))
        return self._described(step.player) | {"events": events}

    def undo(self, player: str | None = None, **arguments: Any) -> Response:
        self._require_no_bot()
        self._commands.undo(player=(actor := self._actor(player)), **arguments)
        return self._described(actor)

    def redo(self, player: str | None = None, **arguments: Any) -> Response:
        self._require_no_bot()
        self._commands.redo(player=(actor := self._actor(player)), **arguments)
        return self._described(actor)

    def answer(self, player: str | None = None, **arguments: Any) -> Response:
        actor = self._actor(player)
        self._match.expect(arguments.get("expected_version"))  # First, as in `move`.
        self._require_no_bot()
        self._commands.answer_undo(_named(actor, "answer"), **arguments)
        return self._described(actor)

    def resign(self, player: str | None = None, **arguments: Any) -> Response:
        self._commands.resign(actor := _named(self._actor(player), "resign"), **arguments)
        return self._described(actor)

    def adjudicate(self, **arguments: Any) -> Response:
        self._requester.require_host("adjudicate a match")
        self._commands.adjudicate(**arguments)
        return self._described(None)

    def seat_bot(self, player: str, bot: str | None) -> Response:
        self._requester.require_host("hand a seat to a bot or back")
        self._seats = self._commands.seat_bot(player, bot)
        return self._described(None)

    def pause(
        self,
        player: str | None = None,
        enabled: bool = True,
        resume: bool = False,
        expected_version: int | None = None,
    ) -> Response:
        actor = _named(self._actor(player), "pause the bots")
        match, store = self._match, self._request.store
        match.expect(expected_version)
        self._require_no_bot()
        wish = Wish(enabled, declined_at=match.version if resume else 0)
        if wish != read_wish(store, match, actor):
            self._commands.notes.append(wish_note(store, match, actor, wish))
        return describe_stored(store, match, self._seats, actor)

    def correct(
        self, ply: int, outcomes: Sequence[str | int] = (), expected_version: int | None = None
    ) -> Response:
        self._requester.require_host("correct outcomes")
        self._match.expect(expected_version)
        if ply:
            correct_move(self._commands, ply, outcomes)
            return self._described(None)
        metadata = read_metadata(self._request.store, self._match.id)
        new = new_match(restarted(self._match, outcomes), metadata=metadata, invite=True)
        self._commands.created = new.match
        self._commands.notes += new.notes
        return with_tokens(new)

    def abandon(self, **arguments: Any) -> Response:
        self._requester.require_host("abandon a match")
        self._commands.abandon(**arguments)
        return self._described(None)

    def fork(self, ply: int | None = None, bots: Mapping[str, str] | None = None) -> Response:
        self._request.require_open(self._requester, self._match, "fork")
        if not self._requester.seated:
            self._request.service.require_key(self._request.token)
        bots = self._seats.bots if bots is None else bots
        fork = new_match(self._commands.fork(ply), bots=bots, invite=True)
        self._commands.notes += fork.notes
        return with_tokens(fork)

    def rematch(self, outcomes: Sequence[str | int] = ()) -> Response:
        request, viewer = self._request, self._actor(None)
        link = RematchLink(request.application, request.id)
        if existing := link.rematch_id():
            # The token may have been replaced there, and then must not show the rematch's secrets.
            there = MatchRequest(request.service, existing, request.token, request.login)
            seats, _ = there.authenticate()
            match = request.application.repository.get(existing)
            return describe_stored(request.store, match, seats, viewer)
        if not self._match.referee.state.result:
            raise NotAllowed(gettext("A rematch must wait until this match is over."))
        new = self._commands.rematch(self._supplied(outcomes, InvalidInput))
        seats, notes = link.point_to(new, self._seats)
        self._commands.notes += notes
        return describe(new.match, seats, None, viewer)

    def tokens(self, player: str | None = None) -> Response:
        match, player = self._match, self._actor(player)
        if self._request.login is not None:  # A token would go on working after logging out.
            raise NotAllowed("You are logged in, so you need no token.")
        match.expect()
        seats, tokens = self._commands.invite(player)
        return describe_stored(self._request.store, match, seats, player) | tokens

    def _actor(self, player: str | None) -> str | None:
        self._requester.require_seat()
        return self._requester.acting_as(self._match, player)

    def _require_no_bot(self) -> None:
        if (player := self._requester.player) in self._seats.bots:
            raise NotAllowed(
                gettext(
                    "A bot plays for {player} until the host hands the seat back.", player=player
                ),
                code="bot_plays",
            )

    def _supplied(
        self,
        outcomes: Sequence[str | int],
        refusal: type[LudocoreError],
        match: MatchAggregate | None = None,
    ) -> Outcomes:
        """Limit a player to public outcomes. `match` is None for the set-up of a new match."""
        if self._requester.host:
            return outcomes or None
        return PublicOutcomes(outcomes, refusal, self._match.referee.setup.options.chance, match)

    def _described(self, viewer: str | None) -> Response:
        return describe(self._match, self._seats, self._commands.pending_undo, viewer)


def handle(
    request: MatchRequest,
    command: Callable[..., Response],
    arguments: Mapping[str, Any],
    key: str | None,
) -> Response:
    """Run a command, or return the stored response if the idempotency `key` was used before."""

    def key_of(requester: Requester) -> IdempotencyKey | None:
        if key is None:
            return None
        # Without a token, nothing but the key protects the tokens in a stored response.
        tokenless_fork = request.login is not None and command is HostedCommands.fork
        if (tokenless_fork or not requester.seated) and len(key) < SHORTEST_SECRET_KEY:
            raise InvalidInput(
                f"Without a token, this Idempotency-Key must have at least {SHORTEST_SECRET_KEY} "
                "random characters, because anyone who guesses the key can read the response."
            )
        scope, name = scope_of(requester), command.__name__
        return IdempotencyKey(request.store, request.id, scope, key, request.token, name, arguments)

    for _ in range(_ATTEMPTS):
        try:
            seats, requester = request.authenticate()
        except (BadToken, HiddenMatch):
            # A client that replaced its token but lost the response has only the old token.
            for requester in (HOST, *map(Requester, read_seats(request.store, request.id).players)):
                known = key_of(requester) if command is HostedCommands.tokens else None
                if known and known.is_repeated() and (first := known.first_response()):
                    return first
            raise
        # If another process wrote first, start again. It may have handled this same request.
        with suppress(WriteConflict, IntegrityError):
            return _attempt(request, seats, requester, key_of(requester), command, arguments)
    raise Conflict(
        "Other requests kept changing the match before this one could be stored. Try again."
    )


def delete(request: MatchRequest) -> None:
    _, requester = request.authenticate()
    if not requester.host and request.id not in request.application.repository:
        raise no_match(request.id)
    requester.require_host("delete a match")
    request.service.delete(request.id)


def _named(actor: str | None, action: str) -> str:
    if actor is None:
        raise InvalidInput(
            f"The host must {action} on behalf of a player, named in the player field."
        )
    return actor


def _attempt(
    request: MatchRequest,
    seats: Seats,
    requester: Requester,
    key: IdempotencyKey | None,
    command: Callable[..., Response],
    arguments: Mapping[str, Any],
) -> Response:
    def run(commands: Commands) -> Response:
        if key and (first := key.first_response()):
            return first
        try:
            with Diagnosis.of(commands.match):  # A bug must not be stored as a refusal.
                response = command(HostedCommands(request, seats, requester, commands), **arguments)
        except LudocoreError as refusal:
            # Store refusals too, or a delayed retry could play the move once it has become legal.
            if key and requester.seated and isinstance(refusal, tuple(REFUSALS.values())):
                request.store.insert_events([], [key.as_note(refusal)])
            raise
        if key:
            commands.notes.append(key.as_note(response))
        return response

    response = execute(request.application, request.lease, run)
    request.service.announce(response)
    return response
