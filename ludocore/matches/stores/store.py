"""The interface of a store: an eventsourcing recorder that also lists matches and keeps notes."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    Notification,
    StoredEvent,
)

from ludocore.engine.errors import Conflict, NotFound, StorageError
from ludocore.matches.stores.index_table import IndexTable
from ludocore.matches.stores.markers import Marker, marker_in

MAYBE_STORED = "The change may or may not have been stored; look at the match before repeating it."
ANY_NUMBER = 2**63 - 1
"""A number that is higher than any position, and than the number of any note."""

_ENTRY_IN_KEY = re.compile(r"(?:^|/)(?P<match>[0-9a-f]{16})(?:/(?P<version>[0-9]+))?(?:/|$)")
"""A note's key names its match, and perhaps the version that the note is about."""
_ROOM_IN_KEY = re.compile(r"rooms/(?P<match>[0-9a-f]{16})(?:/|$)")
"""A room has the id of the match that it will start."""
_KEYS_OF_A_MATCH = (
    "{}/",
    "bots/{}",
    "rooms/{}",
    "summons/{}/",
    "webhook/outbox/{}/",
    "webhook/requests/{}/",
)
"""How the keys of a match's notes start. Deleting the match erases these notes, and no others."""


class DamagedStore(StorageError):
    """The database itself is damaged, and not just one match in it."""

    code = "damaged"


class ReadOnly(StorageError):
    """The database cannot be written, or its user lacks a privilege."""


class MissingTable(StorageError):
    """A table does not exist, as in a database or a backup from an older release."""


class Predecessor(NamedTuple):
    """The entry that a write builds on. An empty `hash` stands for any hash.

    Version 0 stands for no entry, and requires only that the match has not been deleted.
    """

    match_id: str
    version: int
    hash: bytes


class MatchStart(NamedTuple):
    """The position of a match's first entry in the notification log."""

    position: int
    match_id: str
    topic: str


class Store(ApplicationRecorder):
    """Keeps entries and notes. Notes are not hashed or exported, and do not change a version.

    A store also implements the methods of eventsourcing's `ApplicationRecorder`: `select_events`,
    `select_notifications`, `max_notification_id` and `subscribe` (which may just raise).
    Notification ids must rise in the order of commits, so that a reader misses no entry. An id is
    never used again after its entry has been deleted.
    """

    index: IndexTable

    @abstractmethod
    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        notes: Sequence[StoredEvent] = (),
        after: Predecessor | None = None,
        **kwargs: Any,
    ) -> None:
        """Store entries and notes in one transaction, or nothing.

        Args:
            stored_events: Entries that start a match, or that follow `after`.
            notes: Notes to store with the entries.
            after: The entry that the writer last saw. The transaction checks that it is there,
                because a backup may have been restored since it was read.

        Raises:
            IntegrityError: An entry or a note with the same number is already stored, or the
                predecessor is missing or has another hash, or the id is that of a deleted match.
            NotFound: Only notes are written, and their match is not stored.
            Conflict: Only notes are written, and they are about a version that is not stored.
        """

    @abstractmethod
    def check(self) -> None:
        """Raise `StorageError` if the store could not accept a write. Nothing is written."""

    def entries_after(
        self, match_id: str, version: int, stored: bytes
    ) -> Sequence[StoredEvent] | None:
        """Return the entries after a version, or None if that version's bytes are not `stored`.

        This runs before every use of a cached match, to detect new entries and restored backups.
        """
        rows = self.select_events(match_id, gt=version - 1)
        return rows[1:] if rows and rows[0].state == stored else None

    def note(self, key: str) -> StoredEvent | None:
        """Return the latest note under a key."""
        return next(iter(self.latest_notes(key, 1)), None)

    @abstractmethod
    def latest_notes(self, key: str, limit: int | None = None) -> Sequence[StoredEvent]:
        """Return the notes under a key, latest first."""

    @abstractmethod
    def odd_notes(self, prefix: str) -> list[str]:
        """Return the keys that start with `prefix` and hold an odd number of notes."""

    @abstractmethod
    def notes_starting(self, prefix: str) -> list[StoredEvent]:
        """Return all the notes whose keys start with `prefix`."""

    @abstractmethod
    def erase_notes(self, *prefixes: str, before: int = ANY_NUMBER) -> None:
        """Erase the notes whose keys start with a prefix, if their numbers are below `before`."""

    @abstractmethod
    def erase_match(self, match_id: str, marker: Marker, version: int | None) -> bool:
        """Store a marker, and erase the match's entries, notes and rows in `index`, all at once.

        Args:
            match_id: The id of the match.
            marker: What to store after whichever entry is the last by then.
            version: The version that the match must still have, or None for any version.

        Returns:
            False if the match had a marker already. Anything else of the match is still erased.

        Raises:
            IntegrityError: The match is not stored, or it has another version.
        """

    def scrub(self) -> None:
        """Remove the copies of erased rows from the database's files, if the store can do that."""

    def marker(self, match_id: str) -> Marker | None:
        """Return the marker of a match, if the match has been deleted."""
        last = self.last_row(match_id)
        return marker_in(last) if last else None

    def last_row(self, match_id: str) -> StoredEvent | None:
        """Return a match's last entry or its marker."""
        return next(iter(self.select_events(match_id, desc=True, limit=1)), None)

    @abstractmethod
    def start_of(self, match_id: str) -> MatchStart | None:
        """Return where a match's first entry is, if that entry is stored."""

    @abstractmethod
    def newest(self, limit: int, topic: str | None, before: int) -> list[MatchStart]:
        """Return up to `limit` matches that start before a position, newest first."""

    @abstractmethod
    def ids_starting(self, prefix: str, limit: int) -> list[str]:
        """Return the ids that start with `prefix`, sorted, without those of deleted matches."""

    @abstractmethod
    def ids_after(self, after: str, limit: int) -> list[str]:
        """Return the next page of all ids, with those of deleted matches. Start after `""`."""

    @abstractmethod
    def history(self, match_id: str) -> Sequence[Notification]:
        """Return all the rows of a match with their positions, as they were at one moment."""

    def close(self) -> None:
        """Close any connections."""


def required_entry(
    entries: Sequence[StoredEvent], notes: Sequence[StoredEvent], after: Predecessor | None
) -> Predecessor | None:
    """Return the entry that must already be stored for a write to be accepted, if there is one.

    Raises:
        IntegrityError: An entry follows neither `after` nor the entry before it in the write.
    """
    previous: object = after and after[:2]
    for entry in entries:
        match_id, version = entry.originator_id, entry.originator_version
        if version != 1 and previous != (match_id, version - 1):
            raise IntegrityError(f"Entry {version} of {match_id} would follow a gap.")
        previous = match_id, version
    if after or not (entries or notes):
        return after
    if entries:
        match_id = str(entries[0].originator_id)
        # A fork or a rematch may add notes to its source, which must not have been deleted since.
        for note in notes:
            if (named := _ENTRY_IN_KEY.search(str(note.originator_id))) and named[1] != match_id:
                return Predecessor(named["match"], 1, b"")
        return Predecessor(match_id, 0, b"")
    key = str(notes[0].originator_id)
    if room := _ROOM_IN_KEY.match(key):
        return Predecessor(room["match"], 0, b"")
    named = _ENTRY_IN_KEY.search(key)
    return Predecessor(named["match"], int(named["version"] or 1), b"") if named else None


def marker_row(rows: Sequence[Notification], marker: Marker, version: int | None) -> StoredEvent:
    """Return the row that remains of a match, given its history. See `Store.erase_match`."""
    last = rows[-1] if rows else None
    if last and marker_in(last):
        return last
    if last is None or version not in (None, last.originator_version):
        raise IntegrityError("The match has changed since it was read.")
    return marker.as_row(rows)


def note_prefixes(match_id: str) -> list[str]:
    """Return how the keys of a match's notes start."""
    return [prefix.format(match_id) for prefix in _KEYS_OF_A_MATCH]


def missing(entry: Predecessor) -> Exception:
    """Return the error for a write whose required entry is not stored."""
    if not entry.version:
        return IntegrityError(f"Match {entry.match_id} has been deleted.")
    if entry.hash:
        return IntegrityError(f"Entry {entry.version} of {entry.match_id} is missing or differs.")
    # These are not IntegrityErrors, because a writer may retry after one, and would never stop.
    if entry.version == 1:
        return NotFound(f"Match {entry.match_id} is no longer in this library.")
    return Conflict(
        f"The match no longer has a version {entry.version}. "
        "Check its current state before you try again."
    )
