"""A room's state, and the rules for joining it, getting ready and leaving."""

import re
from typing import Any, Literal, Self

from msgspec.structs import replace

from ludocore.engine.chance import commitment
from ludocore.engine.errors import Conflict, InvalidInput
from ludocore.engine.matching import find
from ludocore.engine.phrases import quoted
from ludocore.engine.state import Fixed
from ludocore.engine.translation import gettext, gettext_noop, ngettext
from ludocore.matches.clocks import now
from ludocore.matches.format.entries import Hex, Id, Time
from ludocore.matches.format.joint_secret import entropy_hash, receipt

MOST_ROOMS = 500
"""How many rooms may wait for players at once."""
LIFETIME = 24 * 3_600_000
"""How many milliseconds a room waits for its match to begin."""
LONGEST_TEXT = 256
MOST_CHANGES = 200
"""Each change is stored, so a room closes when somebody leaves it after this many."""

_LEFT = gettext_noop("{player} left after a text had been revealed.")

Status = Literal["open", "started", "closed"]
Table = dict[str, Any]


class Seat(Fixed):
    """A seat that is taken. `token` is the hash of the player's token.

    A player who joined with a login has no token. The hash is then random, so no token fits it.
    """

    name: str
    token: Hex
    entropy_hash: Hex | None
    ready: bool = False
    entropy: str | None = None


class Room(Fixed, kw_only=True):
    """Each method returns the room after a change, or the same object if nothing changes."""

    id: Id
    number: int
    """The room's place in the index of rooms."""
    version: int = 1
    opened: Time
    secret: Hex
    game: str
    rules: int
    size: int
    options: Table
    undo: str
    clock: str | None
    seats: tuple[Seat, ...] = ()
    closed: str | None = None
    """Why the room was closed before it expired, in English."""

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def full(self) -> bool:
        return len(self.seats) == self.size

    @property
    def deserted(self) -> bool:
        """Whether somebody has joined the room, and everybody has left again."""
        return self.version > 1 and not self.seats

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret)).hex()

    @property
    def status(self) -> Status:
        if self.closed:
            return "closed"
        if self.full and all(seat.ready for seat in self.seats):
            return "started"
        return "open" if now() < self.opened + LIFETIME else "closed"

    @property
    def why_closed(self) -> str | None:
        if self.status != "closed":
            return None
        if self.closed is None:
            return gettext("The room expired before everybody was ready.")
        leaver = next((it for it in self.players if self.closed == _LEFT.format(player=it)), None)
        return gettext(_LEFT, player=leaver) if leaver else gettext(self.closed)

    def receipt(self, edition: Table | None) -> str | None:
        """Return the hash of everything that decides the deal, or None if a seat is free."""
        if not self.full:
            return None
        terms = self.id, self.game, self.rules, self.players, self.options, edition
        hashes = [seat.entropy_hash for seat in self.seats]
        return receipt([*terms, self.undo, self.clock], self.commitment, hashes)

    def join(self, seat: Seat) -> Self:
        self.require_open()
        if self.full:
            raise Conflict(gettext("Every seat in this room is taken."), code="room_full")
        if namesake := find(seat.name, self.players):
            message = gettext(
                "This room already has a player called {name}.", name=quoted(namesake)
            )
            raise Conflict(message, code="name_taken")
        if seat.entropy_hash and any(seat.entropy_hash == s.entropy_hash for s in self.seats):
            raise InvalidInput(
                "Another player has sent the same entropy_hash. Make up a new random text."
            )
        return self._changed(seats=(*self.seats, seat))

    def ready(self, seat: Seat, text: str | None) -> Self:
        _check_text(seat, text)
        if seat.ready and self.status != "closed":
            return self
        self.require_open()
        if not self.full:
            message = ngettext(
                "The room still has {n} free seat. Wait until it is full before you get ready.",
                "The room still has {n} free seats. Wait until it is full before you get ready.",
                self.size - len(self.seats),
            )
            raise Conflict(message, code="room_not_full")
        revealed = replace(seat, ready=True, entropy=text)
        return self._changed(seats=tuple(revealed if s == seat else s for s in self.seats))

    def leave(self, seat: Seat) -> Self:
        if self.status == "closed":
            return self
        self.require_open()
        # Whoever took the seat next could choose their text with a revealed text in mind.
        if any(other.entropy is not None for other in self.seats):
            return self.close(_LEFT.format(player=seat.name))
        if self.version >= MOST_CHANGES:
            return self.close(gettext_noop("Players joined and left too many times."))
        # The others were ready to play against the player who has left.
        return self._changed(seats=tuple(replace(s, ready=False) for s in self.seats if s != seat))

    def close(self, why: str) -> Self:
        return self._changed(closed=why)

    def require_open(self) -> None:
        if self.status == "started":
            raise Conflict(gettext("The match of this room has begun."), code="room_started")
        if self.status == "closed":
            message = gettext("This room is closed. {reason}", reason=self.why_closed)
            raise Conflict(message, code="room_closed")

    def _changed(self, **changes: Any) -> Self:
        return replace(self, version=self.version + 1, **changes)


def check_hash(given: str | None) -> str | None:
    if given is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", given):
        raise InvalidInput(
            f"The entropy_hash must be a SHA-256 in 64 hexadecimal digits, not {quoted(given)}."
        )
    return given and given.lower()


def _check_text(seat: Seat, text: str | None) -> None:
    if text is not None and len(text) > LONGEST_TEXT:
        raise InvalidInput(f"The entropy may have at most {LONGEST_TEXT} characters.")
    if entropy_hash(text) == seat.entropy_hash:
        return
    if seat.entropy_hash is None:
        raise InvalidInput("You joined without an entropy_hash, so you cannot send any entropy.")
    raise InvalidInput(
        "The entropy must be the text whose SHA-256 you sent as entropy_hash when you joined."
    )
