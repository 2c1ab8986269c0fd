"""A whole library as tables of matches, players and events, one flat row at a time."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from eventsourcing.application import AggregateNotFoundError

from ludocore.engine.errors import InvalidInput, LudocoreError
from ludocore.engine.matching import find, unknown
from ludocore.engine.phrases import as_text, counted
from ludocore.engine.position import Position
from ludocore.loading.game_files import fault
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.versions import game_of
from ludocore.matches.notes.decoding import DamagedNote
from ludocore.matches.notes.lineup import read_lineup
from ludocore.matches.notes.metadata import read_metadata
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.projections.index_rows import is_about_one_match
from ludocore.matches.queries.damage import problem_of
from ludocore.matches.queries.log import read_log, timestamp
from ludocore.matches.stores.markers import MatchDeleted
from ludocore.matches.stores.store import MatchStart, Store

Row: TypeAlias = dict[str, Any]

_PAGE = 1000
# The real cause may quote a hidden event.
_GAME_FAILS = "The game cannot work with this match's history."


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows_of: Callable[[Store, MatchAggregate, bool], Iterator[Row]]
    """Yields a match's rows without `match` and `game`. It hides nothing if the flag is true."""


def table_named(kind: str) -> Table:
    if (name := find(as_text(kind), TABLES)) is None:
        raise InvalidInput(unknown("table", kind, TABLES))
    return TABLES[name]


def read_table(application: LibraryApplication, table: Table, full: bool) -> Iterator[Row]:
    """Yield the rows of the matches that are stored now, oldest first, one match at a time."""
    left_out: list[str] = []
    for start in _oldest_first(application.store):
        blank = dict.fromkeys(table.columns)
        blank |= {"match": start.match_id, "game": game_of(str(start.topic))}
        for row in _rows_of(application, start.match_id, table, full):
            if "problem" in row and "problem" not in table.columns:
                left_out.append(row["problem"])
            else:
                yield blank | row
    if left_out:
        import logging

        logging.getLogger("ludocore").warning(
            "The table leaves out %s that cannot be opened. The first problem: %s",
            counted(len(left_out), "match", "matches"),
            left_out[0],
        )


def _oldest_first(store: Store) -> Iterator[MatchStart]:
    # A store lists its matches newest first, so find the limits of the pages before reading them.
    limits = [(store.max_notification_id() or 0) + 1]
    while page := store.newest(_PAGE, None, limits[-1]):
        limits.append(page[-1].position)
    while len(limits) > 1:
        lowest = limits.pop()
        page = store.newest(_PAGE, None, limits[-1])
        yield from (start for start in reversed(page) if start.position >= lowest)


def _rows_of(application: LibraryApplication, match_id: str, table: Table, full: bool) -> list[Row]:
    try:
        # A private copy needs no lock, and does not push a server's matches out of the cache.
        return list(table.rows_of(application.store, application.repository.get(match_id), full))
    except (MatchDeleted, AggregateNotFoundError):
        return []
    except LudocoreError as error:
        if not is_about_one_match(error):
            raise
        problem = str(error)
    except Exception as error:
        problem = f"{_GAME_FAILS} {fault(error)}" if full else _GAME_FAILS
    return [{"problem": problem}]


def _match_rows(store: Store, match: MatchAggregate, full: bool) -> Iterator[Row]:
    started, result, metadata = match.started, Position(match.referee).result, None
    with suppress(DamagedNote):
        metadata = _json(read_metadata(store, match.id)) if full else None
    yield {
        "players": len(started.players),
        "started": timestamp(started.time),
        "updated": timestamp(match.entries[-1].body.time),
        "version": match.version,
        "ply": match.ply,
        "over": result is not None,
        "reason": result.reason if result else None,
        "winners": " ".join(result.winners) if result else None,
        "parent": started.parent.id if started.parent else None,
        "parent_ply": started.parent.ply if started.parent else None,
        "seeded": started.seeded,
        "undo": started.undo,
        "clock": started.clock,
        "options": _json(started.options),
        "metadata": metadata,
        "problem": problem_of(store, match),
    }


def _player_rows(store: Store, match: MatchAggregate, full: bool) -> Iterator[Row]:
    position, bots = (
        Position(match.referee),
        read_lineup(store, match.id, read_seats(store, match.id)),
    )
    result, scores, payoffs = position.result, position.scores, position.payoffs
    for seat, player in enumerate(match.started.players, 1):
        yield {
            "seat": seat,
            "player": player,
            "bot": bots.get(player),
            "score": scores.get(player),
            "payoff": float(payoffs[player]) if payoffs else None,
            "won": result is not None and player in result.winners,
            "resigned": player in match.resigned,
            "over": result is not None,
        }


def _event_rows(store: Store, match: MatchAggregate, full: bool) -> Iterator[Row]:
    for entry in read_log(match, None, full):
        shared = {key: entry[key] for key in ("version", "ply", "time", "player", "move", "undone")}
        shared["inherited"] = match.is_inherited(entry["version"])
        for number, event in enumerate(entry["events"], 1):
            described = {"number": number, "type": event.pop("type"), "text": event.pop("text")}
            yield shared | described | {"data": _json(event)}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


TABLES = {
    "matches": Table(
        (
            *("match", "game", "players", "started", "updated", "version", "ply", "over", "reason"),
            *("winners", "parent", "parent_ply", "seeded", "undo", "clock", "options", "metadata"),
            "problem",
        ),
        _match_rows,
    ),
    "players": Table(
        ("match", "game", "seat", "player", "bot", "score", "payoff", "won", "resigned", "over"),
        _player_rows,
    ),
    "events": Table(
        (
            *("match", "game", "version", "number", "ply", "time", "player", "move", "type"),
            *("text", "data", "undone", "inherited"),
        ),
        _event_rows,
    ),
}
