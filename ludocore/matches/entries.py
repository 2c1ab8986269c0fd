"""The stored format: one row an entry. docs/format.md specifies it."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, Literal, TypeAlias, TypeVar, Union

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from ludocore.engine.chance import salt
from ludocore.engine.errors import BrokenGame, StorageError
from ludocore.engine.game import Game
from ludocore.engine.referee import Mask

FORMAT = 1
HASH_SIZE = 32
NO_HASH = bytes(HASH_SIZE)
"""What stands for the hash before the first entry."""

UndoPolicy: TypeAlias = Literal["free", "fair", "never"]

E = TypeVar("E")


class Started(Struct, Generic[E], frozen=True, kw_only=True, tag="started"):
    """The first entry: all that is needed to replay the match without any file."""

    format: int
    id: str
    game: str
    time: int
    rules: int
    players: tuple[str, ...]
    options: dict[str, Any]
    edition: dict[str, Any] | None
    undo: UndoPolicy
    seeded: bool
    commitment: str
    secret: str
    events: tuple[E, ...]


class Moved(Struct, Generic[E], frozen=True, kw_only=True, omit_defaults=True, tag="moved"):
    time: int
    rules: int
    player: str
    move: str
    private: Mask | None = None
    events: tuple[E, ...]


Body: TypeAlias = Started[Any] | Moved[Any]


class Entry(Struct, frozen=True):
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


def chained(secret: bytes, version: int, previous: bytes, body: bytes) -> bytes:
    """The hash of an entry."""
    return hashlib.sha256(salt(secret, version) + previous + body).digest()


def seal(
    match_id: str, version: int, game: Game[Any], secret: bytes, previous: bytes, body: Body
) -> Entry:
    """Encode and hash an entry. It is read back first, so that nothing unreadable is stored."""
    try:
        encoded = msgspec.json.encode(body)
        body = decoder(game)(encoded)
    except (msgspec.MsgspecError, TypeError, ValueError) as error:
        raise BrokenGame(
            f"An event of {game.id} cannot be stored ({error}). Is it listed in the game's "
            "`events`, and does each field hold what its annotation says?"
        ) from error
    stored = chained(secret, version, previous, encoded) + encoded
    return Entry(match_id, version, game, stored, body)


@cache
def decoder(game: Game[Any]) -> Callable[[bytes], Body]:
    """Reads a body with this game's events. A stored name is only ever looked up among those."""
    event: Any = Union[game.all_events]  # noqa: UP007 - the members are known only now
    return msgspec.json.Decoder(Started[event] | Moved[event]).decode


def topic_of(game_id: str) -> str:
    return f"{game_id}/{FORMAT}"


def game_of(topic: str) -> str:
    return topic.rpartition("/")[0]


class EntryMapper(Mapper[str]):
    """Rows to entries and back, with names of our own where the stock mapper has import paths."""

    def __init__(self, find_game: Callable[[str], Game[Any]]) -> None:
        self._find_game = find_game
        self._readers: dict[str, tuple[Game[Any], Callable[[bytes], Body]]] = {}

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event
        topic = topic_of(entry.game.id)
        return StoredEvent(entry.originator_id, entry.originator_version, topic, entry.stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        row = stored_event
        game, decode = self._readers.get(row.topic) or self._reader(row)
        try:
            body = decode(row.state[HASH_SIZE:])
        except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
            raise damaged(str(row.originator_id), row.originator_version, str(error)) from None
        return Entry(str(row.originator_id), row.originator_version, game, row.state, body)

    def _reader(self, row: StoredEvent) -> tuple[Game[Any], Callable[[bytes], Body]]:
        if row.topic != topic_of(game_of(str(row.topic))):
            raise StorageError(
                f"Match {row.originator_id} is stored in a format that this version of ludocore "
                "does not know; a newer one may."
            )
        game = self._find_game(game_of(row.topic))
        self._readers[row.topic] = game, decoder(game)
        return self._readers[row.topic]


def damaged(match_id: str, version: int, cause: str) -> StorageError:
    return StorageError(f"Entry {version} of match {match_id} is damaged: {cause}.", code="damaged")
