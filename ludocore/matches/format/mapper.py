"""Converts between entries and eventsourcing's stored rows."""

from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent

from ludocore.engine.errors import LudocoreError
from ludocore.engine.game import Game
from ludocore.engine.phrases import printable, quoted
from ludocore.matches.format.entries import HASH_SIZE, Body, Damaged, Entry, decoder, format_of
from ludocore.matches.format.versions import FORMATS, UnknownFormat, game_of, topic_of

_Reader: TypeAlias = tuple[Game[Any], Callable[[bytes], Body]]


class EntryMapper(Mapper[str]):
    """Uses `GAME/FORMAT` as a row's topic, where eventsourcing's mapper uses an import path."""

    def __init__(self, find_game: Callable[[str], Game[Any]]) -> None:
        self._find_game = find_game
        self._readers: dict[str, _Reader] = {}

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event
        topic = topic_of(entry.game.id, format_of(entry))
        return StoredEvent(entry.originator_id, entry.originator_version, topic, entry.stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        row = stored_event
        game, decode = self._readers.get(row.topic) or self._reader(row)
        try:
            body = decode(row.state[HASH_SIZE:])
        except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
            cause = f"cannot be read ({printable(str(error)[:200])})"
            raise Damaged(str(row.originator_id), row.originator_version, cause) from None
        return Entry(str(row.originator_id), row.originator_version, game, row.state, body)

    def _reader(self, row: StoredEvent) -> _Reader:
        name = game_of(str(row.topic))
        try:
            if row.topic not in [topic_of(name, format) for format in FORMATS]:
                raise UnknownFormat(
                    f"Match {row.originator_id} is stored in a format that this version of "
                    "ludocore does not know. Try a newer version."
                )
            game = self._find_game(name)
        except LudocoreError:
            if row.originator_version == 1:
                raise
            cause = f"is stored under the unknown game or format {quoted(row.topic)}"
            raise Damaged(str(row.originator_id), row.originator_version, cause) from None
        self._readers[row.topic] = game, decoder(game)
        return self._readers[row.topic]
