"""The kinds of entry, and how an entry is encoded and hashed."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Final, Generic, Literal, TypeAlias, TypeVar, Union

import msgspec
from msgspec import Meta, Struct

from ludocore.engine.chance import salt
from ludocore.engine.errors import BrokenGame, StorageError
from ludocore.engine.events import Ended
from ludocore.engine.game import Game
from ludocore.engine.referee import Events, Mask
from ludocore.engine.storable import why_unstorable
from ludocore.matches.format.joint_secret import Contributions
from ludocore.matches.format.upcasting import upcasting
from ludocore.matches.format.versions import FIRST_FORMAT, SECOND_FORMAT

HASH_SIZE = 32
NO_HASH = bytes(HASH_SIZE)
"""Used as the previous hash when the first entry is hashed."""
_DOT = ord(".")

UndoPolicy: TypeAlias = Literal["free", "fair", "never"]

E = TypeVar("E")

Time: TypeAlias = Annotated[int, Meta(ge=0, lt=253_402_300_800_000)]
"""Milliseconds since 1970, up to the end of the year 9999."""
Count: TypeAlias = Annotated[int, Meta(ge=0)]
Revision: TypeAlias = Annotated[int, Meta(ge=1)]
Id: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Hex: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """Refuses unknown keys, because a key from a later release may change what an entry means."""


class Parent(Strict, frozen=True):
    """The match that a fork was made from. The fork copies its set-up and first `ply` moves."""

    id: Id
    head: Hex
    ply: Count


class Started(Strict, Generic[E], frozen=True, kw_only=True, omit_defaults=True, tag="started"):
    """The first entry. It holds everything needed to replay the match, including the edition."""

    format: int
    id: Id
    game: str
    time: Time
    rules: Revision
    players: tuple[str, ...]
    options: dict[str, Any]
    edition: dict[str, Any] | None
    undo: UndoPolicy
    seeded: bool
    parent: Parent | None = None
    clock: str | None = None
    room: Contributions | None = None
    commitment: Hex
    secret: Hex
    events: tuple[E, ...]


class Moved(
    Strict, Generic[E], frozen=True, gc=False, kw_only=True, omit_defaults=True, tag="moved"
):
    format: ClassVar[int] = 1

    time: Time
    rules: Revision
    player: str
    move: str
    private: Mask | None = None
    events: tuple[E, ...]


class UndoneOrRedone(Strict, frozen=True, kw_only=True):
    """Moves the match to another ply. `player` is None if the owner of the library asked."""

    format: ClassVar[int] = 1

    time: Time
    player: str | None
    to_ply: Count
    agreed: tuple[str, ...]

    @property
    def events(self) -> tuple[Any, ...]:
        return ()


class Undone(UndoneOrRedone, frozen=True, tag="undone"):
    pass


class Redone(UndoneOrRedone, frozen=True, tag="redone"):
    pass


class Abandoned(Strict, frozen=True, kw_only=True, tag="abandoned"):
    format: ClassVar[int] = 1

    time: Time
    events: tuple[Ended]


class Resigned(Strict, Generic[E], frozen=True, kw_only=True, tag="resigned"):
    format: ClassVar[int] = 2

    time: Time
    rules: Revision
    player: str
    events: tuple[E, ...]


class TimedOut(Strict, Generic[E], frozen=True, kw_only=True, omit_defaults=True, tag="timed_out"):
    """`player` is None if all the remaining players ran out of time at the same instant."""

    format: ClassVar[int] = 2

    time: Time
    rules: Revision
    player: str | None
    supplied: bool = False
    """Whether a script declared the timeout, so that the entries' times do not account for it."""
    events: tuple[E, ...]


class Adjudicated(Strict, Generic[E], frozen=True, kw_only=True, tag="adjudicated"):
    format: ClassVar[int] = 2
    player: ClassVar[None] = None

    time: Time
    rules: Revision
    winners: tuple[str, ...]
    reason: str
    events: tuple[E, ...]


Intervention: TypeAlias = Resigned[E] | TimedOut[E] | Adjudicated[E]
Ply: TypeAlias = Moved[E] | Intervention[E]
"""The entries that add one ply to a match, and that an undo takes back."""
PLIES: Final = (Moved, Resigned, TimedOut, Adjudicated)

BodyWith: TypeAlias = Started[E] | Ply[E] | Undone | Redone | Abandoned
"""Every kind of entry, where `E` is a game's event. Each has a `format`, a `time` and `events`."""
Body: TypeAlias = BodyWith[Any]


class Entry(Struct, frozen=True, gc=False):
    """One accepted command: what eventsourcing calls a domain event."""

    originator_id: str
    originator_version: int
    game: Game[Any]
    stored: bytes
    """The hash, then the body as JSON."""
    body: Body

    @property
    def hash(self) -> bytes:
        return self.stored[:HASH_SIZE]


def format_of(entry: Entry) -> int:
    """Return the lowest format that can represent an entry."""
    # Searching the bytes, first for a single byte, spares most moves a loop over their events.
    if (
        _DOT in entry.stored
        and b'"ludocore.' in entry.stored
        and _has_later_events(entry.body.events)
    ):
        return max(entry.body.format, SECOND_FORMAT)
    return entry.body.format


def lowest_format(started: Started[Any]) -> int:
    """Return the number that belongs in a first entry's `format`."""
    later = started.clock is not None or started.room or _has_later_events(started.events)
    return SECOND_FORMAT if later else FIRST_FORMAT


def _has_later_events(events: Events) -> bool:
    return any(str(event.__struct_config__.tag).startswith("ludocore.") for event in events)


def chained(secret: bytes, version: int, previous: bytes, body: bytes) -> bytes:
    """Return the hash of an entry, which also covers the hash of the previous entry."""
    return hashlib.sha256(salt(secret, version) + previous + body).digest()


def seal(
    match_id: str, version: int, game: Game[Any], secret: bytes, previous: bytes, body: Body
) -> Entry:
    """Encode and hash an entry. The body is decoded again, so that nothing unreadable is stored."""
    try:
        encoded = msgspec.json.encode(body)
        body = decoder(game)(encoded)
    except (msgspec.MsgspecError, TypeError, ValueError) as error:
        reason = why_unstorable(body.events, game.all_events) or f"{error}."
        raise BrokenGame(f"An event of {game.id} cannot be stored. {reason}") from error
    stored = chained(secret, version, previous, encoded) + encoded
    return Entry(match_id, version, game, stored, body)


@cache
def decoder(game: Game[Any]) -> Callable[[bytes], Body]:
    """Return a function that decodes the body of an entry of this game.

    A stored type name is looked up only among the game's events, and is never imported.
    """
    event: Any = Union[game.all_events]  # noqa: UP007 - the members are known only now
    body: Any = BodyWith
    return upcasting(game, msgspec.json.Decoder(body[event]).decode)


class Damaged(StorageError):
    """A stored entry is missing, has been changed, or cannot be read."""

    code = "damaged"

    def __init__(self, match_id: str, version: int, cause: str) -> None:
        self.version, self.cause = version, cause
        self.args = (match_id, version, cause)

    @property
    def finding(self) -> str:
        """The message without the match's id, for places where the match is already clear."""
        return f"Entry {self.version} {self.cause}{'' if self.cause.endswith('?') else '.'}"

    def __str__(self) -> str:
        return f"Entry {self.version} of match {self.args[0]} {self.cause}."
