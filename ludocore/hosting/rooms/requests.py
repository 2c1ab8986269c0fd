"""The requests to rooms: who may send each, and how retries and races are settled."""

import base64
import hmac
import json
import secrets
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from eventsourcing.persistence import IntegrityError
from msgspec.structs import replace

from ludocore.engine.chance import new_secret
from ludocore.engine.errors import Conflict, InvalidInput, NotAllowed, NotFound
from ludocore.engine.phrases import quoted
from ludocore.engine.translation import catalogue_of, gettext, gettext_noop
from ludocore.hosting.access import BadToken, is_match_token
from ludocore.hosting.creation import parse_edition
from ludocore.hosting.idempotency import LONGEST_KEY, SHORTEST_SECRET_KEY, Response
from ludocore.hosting.rooms.description import describe, summarise
from ludocore.hosting.rooms.repository import Listing, RoomRepository, no_room, notes_of
from ludocore.hosting.rooms.room import MOST_ROOMS, Room, Seat, Table, check_hash
from ludocore.hosting.rooms.start import start, trial
from ludocore.hosting.service import Service
from ludocore.loading.registry import UnknownGame
from ludocore.loading.setups import check_name
from ludocore.matches.application import WriteConflict
from ludocore.matches.clocks import now
from ludocore.matches.notes.decoding import DamagedNote
from ludocore.matches.notes.tokens import digest

T = TypeVar("T")

_ATTEMPTS = 50


class RoomRequest:
    """One request. On a site with logins, `identify` returns the name of its sender, or None."""

    def __init__(
        self, service: Service, token: str | None, identify: Callable[[], str | None] | None
    ) -> None:
        self._service, self._token, self._identify = service, token, identify
        self._rooms = RoomRepository(service.application.store)
        self._has_key = service.is_key(token)

    def open_rooms(self) -> list[Response]:
        self._require_key_or_login()
        if not (self._service.spectators or self._has_key or self._login):
            raise NotAllowed("This server is private. To list its rooms, log in or send its key.")
        rooms = []
        for listing in self._rooms.index().waiting:
            with suppress(NotFound, DamagedNote):
                rooms.append(self._rooms.get(listing.id))
        return [summarise(room) for room in rooms if room.status == "open" and not room.deserted]

    def open(self, settings: Mapping[str, Any], key: str | None) -> Response:
        """Open a room, or return the room that an earlier request with this `key` opened."""
        self._require_key_or_login()
        _check_key(key, 1)
        hashed = key and digest(key)
        request = key and digest(json.dumps(settings, sort_keys=True))
        new, edition = self._new_room(**settings)
        self._rooms.erase_expired()

        def attempt() -> Response:
            index = self._rooms.index()
            if first := next((it for it in index.listings if hashed and it.key == hashed), None):
                if first.request != request:
                    raise _key_reused()
                room = replace(self._rooms.get(first.id), seats=(), closed=None)
                return self._describe(room, self._rooms.edition(room), None)
            if len(index.waiting) >= MOST_ROOMS:
                raise Conflict(
                    gettext(
                        "This server has {n} open rooms, which is its limit. Join one of "
                        "them, or try again later.",
                        n=MOST_ROOMS,
                    ),
                    code="too_many_rooms",
                )
            room = replace(new, number=index.next_number)
            listing = Listing(room.number, room.id, room.opened, hashed, request)
            self._rooms.add(room, edition, listing)
            return self._describe(room, edition, None)

        return _retried(attempt)

    def show(self, room_id: str) -> Response:
        room = self._room(room_id)
        facts = self._describe(room, self._rooms.edition(room), self._seat(room))
        return facts | {"login": self._login} if self._identify else facts

    def join(
        self, room_id: str, name: str, entropy_hash: str | None = None, key: str | None = None
    ) -> Response:
        """Take a seat. A user who is logged in gets no token, which would outlast the login."""
        _check_key(key, SHORTEST_SECRET_KEY)
        name, entropy_hash = self._own_name(check_name(name)), check_hash(entropy_hash)

        def attempt() -> Response:
            room = self._room(room_id)
            edition = self._rooms.edition(room)
            token = None if self._joins_by_login else _token_for(room, key)
            seat = Seat(name, digest(token) if token else secrets.token_hex(32), entropy_hash)
            if first := _seat_taken_before(room, seat, by_name=bool(key and not token)):
                if (first.name, first.entropy_hash) != (name, entropy_hash):
                    raise _key_reused()
            else:
                room = room.join(seat)
                game = self._service.game(room.game)
                trial(game, room.players, room.size, room.options, edition, room.undo, room.clock)
                self._rooms.update(room)
            return self._describe(room, edition, seat) | {"token": token}

        return _retried(attempt)

    def ready(
        self, room_id: str, entropy: str | None = None, receipt: str | None = None
    ) -> Response:
        def attempt() -> Response:
            before = self._room(room_id)
            seat, edition = self._require_seat(before), self._rooms.edition(before)
            room = before.ready(seat, entropy)
            if receipt is not None and receipt.lower() != room.receipt(edition):
                raise Conflict(
                    gettext(
                        "The room has changed since you saved that receipt. The server has now "
                        "seen your text, so leave, and join again with a new text."
                    ),
                    code="room_changed",
                )
            if room is not before:
                if room.status == "started":
                    self._start(room, edition)
                else:
                    self._rooms.update(room)
            return self._describe(room, edition, seat)

        return _retried(attempt)

    def leave(self, room_id: str) -> Response:
        def attempt() -> Response:
            before = self._room(room_id)
            room = before.leave(self._require_seat(before))
            if room is not before:
                self._rooms.update(room)
            return self._describe(room, self._rooms.edition(room), None)

        return _retried(attempt)

    def _new_room(
        self,
        game: str,
        seats: int,
        options: Mapping[str, Any] | None = None,
        edition: str | None = None,
        clock: str | None = None,
        undo: str = "fair",
    ) -> tuple[Room, Table | None]:
        table = None if edition is None else parse_edition(edition)
        checked = trial(self._service.game(game), (), seats, options, table, undo, clock)
        room = Room(
            id=secrets.token_hex(8),
            number=0,
            opened=now(),
            secret=new_secret(None).hex(),
            game=checked.game,
            rules=checked.rules,
            size=seats,
            options=checked.options,
            undo=checked.undo,
            clock=checked.clock,
        )
        return room, checked.edition

    def _describe(self, room: Room, edition: Table | None, viewer: Seat | None) -> Response:
        """Add the edition's name for people. The receipt covers the name inside `edition`."""
        name = (edition or {}).get("name")
        if isinstance(name, str) and name:
            with suppress(UnknownGame):
                name = catalogue_of(type(self._service.game(room.game)).__module__).gettext(name)
        return describe(room, edition, viewer) | {"edition_name": name or None}

    def _start(self, room: Room, edition: Table | None) -> None:
        """Store the match in the same transaction as the room's last change."""
        if new := start(self._service.game(room.game), room, edition):
            self._service.application.save(new.match, notes=[*notes_of(room), *new.notes])
            self._service.background.changed(room.id)
        else:
            closed = replace(
                room, closed=gettext_noop("The game was updated while the room was open.")
            )
            self._rooms.update(closed)
            closed.require_open()

    def _room(self, room_id: str) -> Room:
        """Return a room. Once its match has started, the room is as private as the match."""
        room = self._rooms.get(room_id)
        if self._service.spectators or room.status != "started":
            return room
        with suppress(BadToken):
            if self._seat(room):
                return room
        raise no_room(room_id)

    @cached_property
    def _login(self) -> str | None:
        name = self._identify() if self._identify else None
        return name and unicodedata.normalize("NFC", name)

    def _require_key_or_login(self) -> None:
        try:
            self._service.require_key(self._token)
        except BadToken:
            if not self._login:
                raise

    @property
    def _joins_by_login(self) -> bool:
        return self._identify is not None and not self._has_key

    def _own_name(self, name: str) -> str:
        """On a site with logins, a name is an identity, which only its owner may use."""
        if not self._joins_by_login:
            return name
        if not self._login:
            raise NotAllowed(gettext("Log in to join a room on this server."))
        if name != self._login:
            raise NotAllowed(
                gettext(
                    "You are logged in as {name}, so join as that name.", name=quoted(self._login)
                )
            )
        return name

    def _seat(self, room: Room) -> Seat | None:
        if not self._token or self._has_key or (self._identify and not is_match_token(self._token)):
            return next((seat for seat in room.seats if seat.name == self._login), None)
        hashed = digest(self._token)
        if seat := next((seat for seat in room.seats if seat.token == hashed), None):
            return seat
        raise BadToken(gettext("This token belongs to no seat of this room. You may have left it."))

    def _require_seat(self, room: Room) -> Seat:
        if seat := self._seat(room):
            return seat
        raise NotAllowed(
            "You have no seat in this room. Send the token that you got when you joined, in the "
            "header Authorization: Bearer TOKEN."
            + (" If you joined with a login, log in under that name." if self._identify else "")
        )


def _retried(attempt: Callable[[], T]) -> T:
    """Run `attempt` again, on the room as it then is, whenever another request has stored first."""
    for _ in range(_ATTEMPTS):
        with suppress(IntegrityError, WriteConflict):
            return attempt()
    raise Conflict("Other requests kept changing the rooms before this one was stored. Try again.")


def _seat_taken_before(room: Room, seat: Seat, by_name: bool) -> Seat | None:
    """Return the seat that an earlier try of a request took. A login has no token to go by."""
    if by_name:
        wanted = seat.name, seat.entropy_hash
        return next((it for it in room.seats if (it.name, it.entropy_hash) == wanted), None)
    return next((it for it in room.seats if it.token == seat.token), None)


def _token_for(room: Room, key: str | None) -> str:
    """Derive the token from the idempotency key, so that a retry needs no stored token."""
    seed = secrets.token_bytes(32) if key is None else key.encode(errors="replace")
    derived = hmac.digest(bytes.fromhex(room.secret), b"token:" + seed, "sha256")
    return f"ludo_{base64.urlsafe_b64encode(derived).decode().rstrip('=')}"


def _check_key(key: str | None, shortest: int) -> None:
    if key is not None and not shortest <= len(key) <= LONGEST_KEY:
        raise InvalidInput(
            f"The Idempotency-Key of this request must have {shortest} to {LONGEST_KEY} "
            "characters, which should be random."
        )


def _key_reused() -> InvalidInput:
    return InvalidInput(
        "This Idempotency-Key was already used for a different request. Send a new key.",
        code="key_reused",
    )
