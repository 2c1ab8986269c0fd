"""Imports a log into a library."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ludocore.engine.errors import Conflict, InvalidInput, StorageError
from ludocore.engine.game import Game
from ludocore.loading.setups import check_players
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.audit import flaw_in_set_up
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.joint_secret import flaw_in_room
from ludocore.matches.format.mapper import EntryMapper
from ludocore.records.jsonl import LogReader
from ludocore.records.sources import Source


def read_match(source: Source, find_game: Callable[[str], Game[Any]]) -> MatchAggregate:
    """Return the match in a log, unsaved.

    The hashes are checked, but the moves are not, so a log from older rules can still be imported.
    """
    reader = LogReader(source)
    entries = map(EntryMapper(find_game).to_domain_event, reader)
    try:
        if flaw := flaw_in_set_up(first := next(entries)):
            raise Damaged(first.originator_id, 1, flaw.removesuffix("."))
        match = MatchAggregate(first)
        if check_players(match.game, match.started.players) != match.started.players:
            raise Damaged(match.id, 1, "has a player's name that is not in its normalised form")
        if flaw := flaw_in_room(match.started):
            raise Damaged(match.id, 1, flaw.removesuffix("."))
        for entry in entries:
            match.replay(entry)
    except Damaged as damage:
        raise InvalidInput(f"{reader.where}: {damage.finding}", code=damage.code) from None
    match.pending_events += match.entries
    return match


def merge(application: LibraryApplication, copy: MatchAggregate) -> None:
    """Store a match. If the library already has the match, store only the new entries."""
    if copy.id not in application.repository:
        with suppress(Conflict):  # Somebody else may be importing it at the same moment.
            application.save(copy)
            return
    with application.repository.lease(copy.id) as match:
        if match.damage:
            raise StorageError(
                f"{match.damage} Nothing stored is ever rewritten, so import this copy into "
                "another database.",
                code=Damaged.code,
            )
        for ours, theirs in zip(match.entries, copy.entries, strict=False):
            if ours.stored != theirs.stored:
                raise Conflict(
                    f"Match {match.id} is already stored, with a different history from entry "
                    f"{ours.originator_version} on; nothing was imported."
                )
        for entry in copy.entries[match.version :]:
            match.adopt(entry)
        if match.pending_events:
            application.save(match)
