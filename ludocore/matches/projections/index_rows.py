"""Which lists of the index a match belongs to.

There is a list for every combination of filters, so that any page is one range of one list. A
list's key is a hash of what it means, so the index holds no names.
"""

import hashlib
import json
from functools import lru_cache

import msgspec

from ludocore.engine.errors import LudocoreError, StorageError
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.entries import HASH_SIZE, Damaged, Id
from ludocore.matches.format.versions import UnknownFormat, game_of
from ludocore.matches.projections.filters import Filter, filters_for, filters_of
from ludocore.matches.stores.index_table import Indexed
from ludocore.matches.stores.store import MatchStart, Store


def _key(*meaning: object) -> int:
    text = json.dumps(meaning, separators=(",", ":"))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)


DEADLINES = _key("deadlines")
"""The running matches that have a clock, ranked by their deadlines."""


def filter_key(wanted: Filter) -> int:
    """Return the key of the matches that pass a filter, ranked by where they start in the log."""
    return _key(*wanted)


def forks_key(match_id: str) -> int:
    return _key("forks", match_id)


@lru_cache(256)
def unread_key(game: str) -> int:
    """Return the key of a game's matches that some process could not read to their end."""
    return _key("unread", game)


class _Parent(msgspec.Struct):
    id: Id


class Opening(msgspec.Struct):
    """The part of a first entry that can be read without the match's game."""

    players: tuple[str, ...] = ()
    parent: _Parent | None = None


def read_opening(store: Store, match_id: str) -> Opening:
    try:
        (first,) = store.select_events(match_id, lte=1)
        return msgspec.json.decode(first.state[HASH_SIZE:], type=Opening)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return Opening()


def is_about_one_match(error: LudocoreError) -> bool:
    """Whether an error is the fault of a match or its game, and not of a busy or lost database."""
    if isinstance(error, StorageError):
        return isinstance(error, UnknownFormat) or error.code == Damaged.code
    return True


def index_match(application: LibraryApplication, match_id: str, position: int) -> Indexed:
    """Derive a match's rows from its current state. `position` is that of its changed entry."""
    store = application.store
    if (start := store.start_of(match_id)) is None:
        return _deleted(store, match_id)
    try:
        with application.repository.lease(match_id) as match:
            return _opened(match, start, position)
    except LudocoreError as error:
        if not is_about_one_match(error):
            raise
    opening, game = read_opening(store, match_id), game_of(str(start.topic))
    ranks = dict.fromkeys(map(filter_key, filters_for(game, opening.players)), start.position)
    if opening.parent:
        ranks[forks_key(opening.parent.id)] = start.position
    return Indexed(match_id, 1, b"", ranks | {unread_key(game): position})


def _opened(match: MatchAggregate, start: MatchStart, position: int) -> Indexed:
    ranks = dict.fromkeys(map(filter_key, filters_of(match)), start.position)
    if match.started.parent:
        ranks[forks_key(match.started.parent.id)] = start.position
    if match.damage:  # Another process may have a newer version of the game, or of ludocore.
        ranks[unread_key(match.game.id)] = position
    elif match.deadline is not None:
        ranks[DEADLINES] = match.deadline
    return Indexed(match.id, match.version, match.head, ranks)


def _deleted(store: Store, match_id: str) -> Indexed:
    """A deleted fork stays among its parent's forks only if its own forks may still be running."""
    last, marker = store.last_row(match_id), store.marker(match_id)
    if last and marker and marker.parent and marker.forks:
        ranks = {forks_key(marker.parent): marker.position}
        return Indexed(match_id, last.originator_version, b"", ranks)
    return Indexed(match_id, 0, b"", {})
