"""Lists the matches of a library, newest first.

The ids on a page come from an index, and each summary comes from the match itself, so that it shows
any damage. Without a filter on players or progress, the index is the store's own index of first
entries, which is never behind and costs no write. Otherwise it is `MatchIndex`.
"""

from ludocore.engine.errors import InvalidInput, LudocoreError, NotFound
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.position import Position
from ludocore.engine.state import Fixed, Result
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.format.versions import FORMATS, game_of, topic_of
from ludocore.matches.notes.consent import read_request
from ludocore.matches.notes.lineup import lineup_problem
from ludocore.matches.notes.metadata import metadata_problem
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.projections.filters import Filter, folded
from ludocore.matches.projections.index import MatchIndex
from ludocore.matches.projections.index_rows import is_about_one_match
from ludocore.matches.queries.log import timestamp
from ludocore.matches.repository import ID_OR_PREFIX, is_id, no_match
from ludocore.matches.stores.index_table import Member
from ludocore.matches.stores.store import ANY_NUMBER, Store


class Summary(Fixed):
    """One match in the list that `Library.matches` returns.

    A summary is a snapshot, and does not change when the match does. If the match cannot be opened
    at all, only `id`, `game` and `problem` are filled in.

    Attributes:
        id: The match's id. Pass it to `Library.get` to open the match.
        game: The id of the game.
        players: The players' names, in seating order.
        started: When the match started, in UTC, as an ISO 8601 string.
        version: The number of entries in the log.
        ply: The number of moves that have been played and not taken back.
        to_move: The player who must act, or `None` if the match is over.
        over: Whether the match has ended.
        result: The winners and the scores, or `None` if the match is not over.
        parent: The id of the match that this one was forked from, or `None`.
        problem: What is damaged or why the match cannot be opened, or `None` if all is well.
            Unlike `Match.problem`, it does not cover the responses stored for idempotency keys.
        to_act: The players whom the game is waiting for, in seating order.
    """

    id: str
    game: str
    players: list[str] = []
    started: str | None = None
    version: int = 0
    ply: int = 0
    to_move: str | None = None
    over: bool = False
    result: Result | None = None
    parent: str | None = None
    problem: str | None = None
    to_act: list[str] = []


def list_matches(
    application: LibraryApplication,
    index: MatchIndex,
    wanted: Filter,
    limit: int,
    after: str | None,
) -> list[Summary]:
    """Return a page of the matches that pass a filter and are older than the match `after`."""
    store, page = application.store, list[Summary]()
    before = ANY_NUMBER if after is None else _position_of(store, after)
    # A match may change or be deleted after the index has named it. The page is then filled up.
    while room := limit - len(page):
        if wanted.needs_index:
            found = index.matches(wanted, before, room)
        else:
            found = _newest(store, wanted.game, before, room)
        page += filter(None, (_summary(application, match_id, wanted) for _, match_id in found))
        if len(found) < room:
            break
        before = found[-1].rank
    return page


def find_id(application: LibraryApplication, name: str) -> str:
    """Return the full id of the match that `name` refers to: an id, an id's start, or `last`."""
    store, prefix = application.store, folded(str(name))
    if prefix == "last":
        if newest := store.newest(1, None, ANY_NUMBER):
            return newest[0].match_id
        raise NotFound("There is no match in this library yet.")
    ids = store.ids_starting(prefix, 3) if ID_OR_PREFIX.fullmatch(prefix) else []
    if not ids:
        raise no_match(name)
    if len(ids) > 1:
        raise InvalidInput(
            f"Several match ids start with {quoted(name)}, such as {listed(ids)}. "
            "Use more characters of the id."
        )
    return ids[0]


def _position_of(store: Store, match_id: str) -> int:
    if is_id(match_id) and (found := store.start_of(match_id) or store.marker(match_id)):
        return found.position
    raise no_match(match_id)


def _newest(store: Store, game: str | None, before: int, limit: int) -> list[Member]:
    topics = {game and topic_of(game, format) for format in FORMATS}
    starts = (start for topic in topics for start in store.newest(limit, topic, before))
    return sorted((Member(s.position, s.match_id) for s in starts), reverse=True)[:limit]


def _summary(application: LibraryApplication, match_id: str, wanted: Filter) -> Summary | None:
    """Return a match's summary, or None if the match is gone or no longer passes the filter."""
    store = application.store
    try:
        with application.repository.lease(match_id) as match:
            if wanted.needs_index and not match.damage and not wanted.accepts(match):
                return None
            position = Position(match.referee)
            return Summary(
                id=match.id,
                game=position.game,
                players=position.players,
                started=timestamp(match.started.time),
                version=match.version,
                ply=position.ply,
                to_move=position.to_move,
                to_act=list(match.referee.to_act),
                over=position.over,
                result=position.result,
                parent=match.started.parent.id if match.started.parent else None,
                problem=match.problem or _note_problem(store, match),
            )
    except LudocoreError as error:
        if not is_about_one_match(error):
            raise
        start = store.start_of(match_id)
        return start and Summary(match_id, game_of(str(start.topic)), problem=str(error))


def _note_problem(store: Store, match: MatchAggregate) -> str | None:
    problems = (
        read_seats(store, match.id).problem,
        read_request(store, match).problem,
        metadata_problem(store, match.id),
        lineup_problem(store, match.id),
    )
    return " ".join(filter(None, problems)) or None
