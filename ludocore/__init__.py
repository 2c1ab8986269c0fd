"""Turn-based games in which every roll, draw and move is an immutable event.

Call `open` for a `Library` of stored matches, which can be undone, forked and audited. Call `start`
for a `Position`, which follows the same rules and stores nothing. `games()` returns the installed
games.

Examples:
    >>> library = ludocore.open()
    >>> match = library.new("tikal", ["ana", "bo"], outcomes=["A3"])
    >>> events = match.play("place a3 3")
    >>> match.ply
    1
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from ludocore.engine.chance import new_secret
from ludocore.engine.errors import (
    BrokenGame,
    Conflict,
    IllegalMove,
    InvalidInput,
    LudocoreError,
    NotAllowed,
    NotFound,
    OutcomeNeeded,
    StorageError,
)
from ludocore.engine.game import Game
from ludocore.engine.position import Position
from ludocore.engine.referee import Referee
from ludocore.engine.state import Result
from ludocore.engine.translation import language
from ludocore.loading.files import FilePath
from ludocore.loading.registry import GameName, find_game, game_ids, working_games
from ludocore.loading.setups import check_games, make_setup
from ludocore.matches import DEFAULT_CACHE

if TYPE_CHECKING:
    from ludocore.adapters.http import create_app
    from ludocore.adapters.openspiel import to_openspiel as to_openspiel
    from ludocore.adapters.rl import Environment as Environment
    from ludocore.api.library import Library
    from ludocore.api.match import Match
    from ludocore.bots import bot
    from ludocore.matches.audit import Audit
    from ludocore.matches.projections.listing import Summary
    from ludocore.records.sources import PathOrStream
    from ludocore.review.hints import Hint
    from ludocore.review.report import Review, ReviewedTurn
    from ludocore.simulation import simulate
    from ludocore.simulation.report import Simulation
    from ludocore.simulation.runner import Played

__all__ = [
    "Audit",
    "BrokenGame",
    "Conflict",
    "Hint",
    "IllegalMove",
    "InvalidInput",
    "Library",
    "LudocoreError",
    "Match",
    "NotAllowed",
    "NotFound",
    "OutcomeNeeded",
    "Played",
    "Position",
    "Result",
    "Review",
    "ReviewedTurn",
    "Simulation",
    "StorageError",
    "Summary",
    "audit",
    "bot",
    "create_app",
    "games",
    "language",
    "open",
    "simulate",
    "start",
]


class _GamesPackage(ModuleType):
    """Makes the package `ludocore.games`, which holds the included games, callable."""

    def __call__(self) -> dict[str, Game[Any]]:
        """Return the installed games by id. A game that cannot be loaded is logged and left out."""
        return {game.id: game for game in working_games(game_ids(), find_game)}

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)


games = cast(_GamesPackage, import_module("ludocore.games"))
"""Call `ludocore.games()` to get a dict of the installed games, by id.

Each value is a `Game`, with an `id`, a `title` and the `player_counts` that it allows. A game that
cannot be loaded is left out, and a warning is sent to the logger `ludocore`.

Examples:
    >>> tikal = ludocore.games()["tikal"]
    >>> tikal.title, sorted(tikal.player_counts)
    ('Tikal', [2, 3, 4])
"""
games.__class__ = _GamesPackage


def open(
    path: FilePath | None = None, *, games: Iterable[GameName] = (), cache: int = DEFAULT_CACHE
) -> "Library":
    """Open a library of stored matches.

    Use the library in a `with` statement, or call its `close` method when you have finished.

    Args:
        path: The path of a SQLite file, or a `postgresql://` URL. A SQLite file that does not
            exist is created when the first match is stored, and one in a read-only folder can
            still be read. By default the library is in memory, and is lost when the program ends.
        games: Games of your own that are not installed. Pass each as its class, or as the
            `pathlib.Path` of its Python file. A string is always read as a game's id.
        cache: The size of the cache of matches, in megabytes. The default is 700, which holds
            about 1,200 matches of Tikal at their 250th move. Memory is taken only as matches are
            used. A match that is not in the cache is replayed when it is next used, so the size
            affects speed and memory, but never a result. The match that was used last is always
            kept, even with `cache=0`.

    Returns:
        The library.

    Raises:
        InvalidInput: An argument is invalid, the file is not a ludocore database, its folder does
            not exist, or the PostgreSQL driver is not installed.
        NotFound: `games` contains an id that is not installed.
        BrokenGame: One of `games` cannot be loaded.
        StorageError: The database cannot be opened or read.

    Examples:
        >>> with ludocore.open("games.db") as library:
        ...     match_id = library.new("tikal", ["ana", "bo"]).id
        >>> with ludocore.open("games.db") as library:
        ...     library.get(match_id).players
        ['ana', 'bo']
    """
    from ludocore.api.library import Library
    from ludocore.matches.application import LibraryApplication
    from ludocore.matches.stores import open_store

    store = open_store(path)
    try:
        return Library(LibraryApplication(store, games, cache))
    except BaseException:
        store.close()
        raise


def start(
    game: GameName,
    players: Iterable[str],
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: FilePath | None = None,
    outcomes: Iterable[str | int] | None = None,
) -> Position:
    """Start a game in memory, without storing anything.

    Use this for search and simulation. A position follows the same rules as a stored `Match`: with
    the same seed and the same moves, both have the same views. A position holds every secret of the
    game, so do not hand it to a player.

    Args:
        game: The id of an installed game, a `Game` class, or the `pathlib.Path` of a Python file
            that defines one game.
        players: The players' names, in seating order. A name is 1 to 32 letters of any script,
            digits, `-` or `_`.
        seed: A whole number of at most 256 bits that makes every roll, draw and shuffle
            repeatable. By default they are unpredictable.
        options: The game's options, by name. Options that are left out keep their defaults.
        edition: The path of an edition, which is a TOML file of at most 1 MB that describes the
            boards and cards. By default the game's own edition is used.
        outcomes: The results of the set-up's rolls, draws and shuffles, in order, if you want to
            supply them yourself. See `Match.play`.

    Returns:
        The position after the set-up, before the first move.

    Raises:
        NotFound: There is no such game.
        InvalidInput: The players, the seed, an option or the edition is invalid, or a supplied
            outcome is impossible (code `impossible_outcome`).
        OutcomeNeeded: The option `chance` is `"manual"`, and the set-up needs an outcome that was
            not supplied.
        BrokenGame: The game cannot be loaded, or its set-up is faulty.

    Examples:
        >>> position = ludocore.start("tikal", ["ana", "bo"], seed=7)
        >>> trial = position.copy()
        >>> events = trial.play(trial.legal_moves()[0])
        >>> position.ply, trial.ply
        (0, 1)
    """
    rules = find_game(game)
    referee = Referee(rules, make_setup(rules, players, options, edition), new_secret(seed))
    referee.begin(outcomes)
    return Position(referee)


def audit(
    path: "PathOrStream", head: str | None = None, *, games: Iterable[GameName] = ()
) -> "Audit":
    """Audit an exported log, without a database.

    This makes the same checks of the history as `Match.audit`. A damaged or forged entry does not
    raise an error; it is reported in the result.

    Args:
        path: The path of a `.jsonl` log, or a binary stream to read it from. The limit is 100 MB.
        head: A value of `Match.head` that you kept earlier. The audit fails unless one of the
            entries has this hash.
        games: The match's game, if it is not installed. Pass a list, as for `open`.

    Returns:
        The report, with any problems and whatever could not be checked.

    Raises:
        InvalidInput: The file cannot be read, is too large (code `too_large`), is not a log or is
            in a newer format; or `head` is not 64 hexadecimal digits.
        NotFound: The log's game is neither installed nor in `games`.
        BrokenGame: The game cannot be loaded.

    Examples:
        >>> match = ludocore.open().new("tikal", ["ana", "bo"])
        >>> match.export("match.jsonl")
        >>> ludocore.audit("match.jsonl", match.head).ok
        True
    """
    from ludocore.matches.audit import audit as audit_rows
    from ludocore.records.jsonl import LogReader
    from ludocore.records.sources import read_source

    given = {game.id: game for game in map(find_game, check_games(games))}
    rows = LogReader(read_source(path))
    return audit_rows(rows, lambda name: find_game(given.get(name, name)), head)


_LAZY = {
    "bot": "bots",
    "Audit": "matches.audit",
    "Environment": "adapters.rl",
    "to_openspiel": "adapters.openspiel",
    "Hint": "review.hints",
    "Review": "review.report",
    "ReviewedTurn": "review.report",
    "Library": "api.library",
    "Match": "api.match",
    "Played": "simulation.runner",
    "Simulation": "simulation.report",
    "Summary": "matches.projections.listing",
    "create_app": "adapters.http",
    "simulate": "simulation",
}


def __getattr__(name: str) -> object:
    # These names are imported on first use. A program that uses only positions then never loads
    # eventsourcing, and a program that only plays matches never loads the simulator or Flask.
    if name not in _LAZY:
        raise AttributeError(f"module 'ludocore' has no attribute {name!r}")
    return getattr(import_module(f"ludocore.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
