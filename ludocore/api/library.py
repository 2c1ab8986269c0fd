"""`Library`, the public interface to a database of matches."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from eventsourcing.persistence import StoredEvent

from ludocore.api.match import Match
from ludocore.engine.errors import Conflict, InvalidInput
from ludocore.engine.matching import whole_number
from ludocore.engine.phrases import quoted
from ludocore.loading.files import FilePath
from ludocore.loading.registry import GameName
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.commands import Commands, execute
from ludocore.matches.creation import new_match
from ludocore.matches.deletion import delete_match
from ludocore.matches.notes.bots import check_bots
from ludocore.matches.notes.summons import summon_bots
from ludocore.matches.projections.feed import EntryFeed
from ludocore.matches.projections.filters import Filter
from ludocore.matches.projections.index import MatchIndex
from ludocore.matches.projections.listing import Summary, find_id, list_matches
from ludocore.records.importing import merge, read_match
from ludocore.records.script.parser import Script
from ludocore.records.script.runner import run_into, run_script
from ludocore.records.sources import PathOrStream, read_source
from ludocore.records.tables import read_table, table_named

if TYPE_CHECKING:
    from ludocore.matches.library_audit.report import LibraryAudit

LARGEST_PAGE = 1000
_MOST_JOBS = 1024
_LAST_POSITION = 2**63 - 1


class Library:
    """A collection of stored matches, in a SQLite file, a PostgreSQL database or memory.

    Create a library with `ludocore.open`. Use it in a `with` statement, or call `close`.

    Threads may share a library, and processes may share a database. A writer waits up to 30 seconds
    for another writer, and then raises `StorageError` with the code `busy`. Any method that uses
    the database raises `StorageError` if the database cannot be read or written.

    A library cannot be pickled. A forked process can go on using the library that it inherits; any
    other process must open its own.
    """

    def __init__(self, application: LibraryApplication) -> None:
        self._application = application
        self._index = MatchIndex(application)

    def new(
        self,
        game: GameName,
        players: Iterable[str],
        *,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        edition: FilePath | None = None,
        undo: str = "free",
        outcomes: Iterable[str | int] | None = None,
        clock: str | None = None,
        bots: Mapping[str, str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> Match:
        """Start a match and store it.

        Args:
            game: The id of a game, a `Game` class, or the `pathlib.Path` of a Python file that
                defines one game.
            players: The players' names, in seating order. A name is 1 to 32 letters of any script,
                digits, `-` or `_`. Names are compared without regard to letter case or Unicode
                form, and no two players may have the same name.
            seed: A whole number of at most 256 bits that makes every roll, draw and shuffle
                repeatable. A seed can be guessed, so the log and `Match.as_dict` show every player
                that the match is seeded. By default the outcomes are unpredictable.
            options: The game's options, by name. Options that are left out keep their defaults.
                Every game has the option `chance`; set it to `"manual"` to supply every outcome
                from real dice and cards.
            edition: The path of an edition, which is a TOML file of at most 1 MB that describes
                the boards and cards. The match stores the whole edition, so it never needs the
                file again. By default the game's own edition is used.
            undo: The undo policy, which says what a player may undo or redo. `"free"` allows
                anything, and `"never"` allows nothing. Under `"fair"`, players may take back their
                own latest moves if those moves rolled, drew and revealed nothing; anything else
                needs the consent of every other player.
            outcomes: The results of the set-up's rolls, draws and shuffles, in order, if you want
                to supply them yourself. See `Match.play`.
            clock: A time limit. `"10m"` gives each player a bank of ten minutes, `"10m+5s"` adds
                five seconds to it for each turn, and `"3d/turn"` allows three days for each turn.
                The units are `s`, `m`, `h` and `d`. Running out of time counts as resigning.
            bots: The name of a built-in bot for each player whose seat it takes. The bots move
                while a server runs on this database. See `Match.seat_bot`.
            metadata: A JSON object of at most 16 KB for your own use. It is returned by
                `Match.metadata`, and is never exported or shown to a player.

        Returns:
            The new match, at version 1 and ply 0.

        Raises:
            NotFound: There is no such game, or `bots` names an unknown player or bot.
            InvalidInput: An argument is invalid, the metadata is too large (code `too_large`), or a
                supplied outcome is impossible (code `impossible_outcome`).
            OutcomeNeeded: The option `chance` is `"manual"`, and the set-up needs an outcome that
                was not supplied.
            BrokenGame: The game cannot be loaded, or its set-up is faulty.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("totally-spies", ["ana", "bo"], options={"ages": [12, 9]})
            >>> match.to_move
            'bo'
        """
        rules = self._application.game(game)
        setup = make_setup(rules, players, options, edition)
        check_bots({} if bots is None else bots, setup.options.chance == "manual")
        match = MatchAggregate.start(
            rules, setup, seed=seed, undo=undo, outcomes=outcomes, clock=clock
        )
        self._application.save(match, notes=new_match(match, bots=bots, metadata=metadata).notes)
        return self.get(match.id)

    def load(self, path: PathOrStream, *, into: str | None = None, dry_run: bool = False) -> Match:
        """Play a `.ludo` script or import a `.jsonl` log.

        The content of the file decides which of the two it is; the name does not matter. Either the
        whole file is stored or nothing is, and an error names the line or the header's key.

        A script starts a new match, unless you pass `into`. A log restores the exported match, with
        the same id and hashes. If the library already has that match, a longer log extends it, and
        the same or a shorter log changes nothing.

        An import checks the log's hashes. It also checks the options and the edition, unless the
        log comes from an older revision of the rules. It does not check the moves against the
        rules, so call `Match.audit` on a log that you do not trust.

        Args:
            path: The path of the file, or a binary stream to read it from. The limit is 100 MB,
                and 2 MB for a script's header.
            into: The full id of a stored match that the script should continue. The script then
                needs no header. If it has one, the header may contain only the match's game and
                players.
            dry_run: If true, store nothing in this library. The returned match is a copy in
                memory, which shows where the file leads.

        Returns:
            The match that was started, continued or imported.

        Raises:
            InvalidInput: The file cannot be read or parsed, it is too large (code `too_large`), an
                entry of the log is damaged (code `damaged`), an `expect` line fails (code
                `expectation_failed`), or `into` was passed with a log.
            IllegalMove: The rules refuse a move of the script.
            OutcomeNeeded: The script does not supply an outcome that it must supply.
            NotAllowed: The undo policy refuses a line of the script, or a request for consent is
                left unanswered.
            NotFound: The game, a player or the match `into` does not exist.
            Conflict: The library has the log's match with a different history, or another process
                changed the match first, or the match was deleted here (code `deleted`).
            StorageError: The stored match is damaged (code `damaged`). An import does not repair
                it, so import the log into another database.

        Examples:
            >>> import io
            >>> script = b'''
            ... game = "tikal"
            ... players = ["ana", "bo"]
            ... outcomes = ["A3"]
            ... ---
            ... place a3 3
            ... end [A5]
            ... '''
            >>> match = ludocore.open().load(io.BytesIO(script))
            >>> match.ply, match.to_move
            (2, 'bo')
        """
        source, application = read_source(path), self._application
        if source.is_log and into is not None:
            raise InvalidInput(
                f"{source.name} is a log, and only a script can be played into another match. "
                "Import the log without naming a match."
            )
        copy = read_match(source, application.game) if source.is_log else None
        if copy and application.store.marker(copy.id):
            raise Conflict(
                f"Match {copy.id} has been deleted from this library, so its log cannot be "
                "imported here again. Import the log into another database.",
                code="deleted",
            )
        if dry_run:
            application = application.scratch(copy.id if copy else into)
        if copy:
            merge(application, copy)
            if notes := _summons(copy):
                application.store.insert_events([], notes)
            return Match(application, copy.id)
        if into is None:
            match = run_script(Script(source), application.game)
            application.save(match, notes=_summons(match))
            return Match(application, match.id)

        def run(commands: Commands) -> None:
            run_into(Script(source), commands.match, commands.late)
            if commands.match.pending_events:
                commands.notes += _summons(commands.match)

        execute(application, application.repository.lease(into), run)
        return Match(application, into)

    def get(self, id: str) -> Match:
        """Return the match that has exactly this id.

        A damaged match is returned too; see `Match.problem`.

        Args:
            id: The match's full id.

        Returns:
            The match.

        Raises:
            NotFound: There is no such match, or its game is not installed.
            StorageError: The match is stored in a format that needs a newer version of ludocore.
        """
        return Match(self._application, id)

    def find(self, name: str) -> Match:
        """Return a match by its id, by the start of its id, or as `"last"`.

        Args:
            name: A full id, the first characters of an id, or `"last"` for the match that was
                added to the library most recently. Letter case does not matter.

        Returns:
            The match.

        Raises:
            NotFound: There is no such match, or its game is not installed.
            InvalidInput: Several ids start with `name`.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("tikal", ["ana", "bo"])
            >>> library.find("last") == library.find(match.id[:4]) == match
            True
        """
        return self.get(find_id(self._application, name))

    def matches(
        self,
        *,
        game: str | None = None,
        player: str | None = None,
        over: bool | None = None,
        to_act: str | None = None,
        limit: int = 50,
        after: str | None = None,
    ) -> list[Summary]:
        """List one page of the library's matches, newest first.

        A match is listed if it passes all the filters that you give. Names are compared without
        regard to letter case or Unicode form.

        A match that is damaged or cannot be opened is listed too, with a `problem`. But `over` and
        `to_act` find a match only if a process that has its game has been able to read it.

        Args:
            game: The id of a game, to list only its matches. By default all games are listed.
            player: A name, to list only the matches in which that player has a seat.
            over: True to list only finished matches, or False to list only running matches.
            to_act: A name, to list only the matches that are waiting for that player.
            limit: The most matches to return, from 1 to 1,000.
            after: The id of the last match on the previous page, to get the next page. That match
                may have been deleted since.

        Returns:
            A `Summary` of each match. The list is empty after the last page.

        Raises:
            InvalidInput: `limit` is out of range, a name is not text, or `over` is not a `bool`.
            NotFound: There is no such game, or no match with the id `after`.

        Examples:
            >>> library = ludocore.open()
            >>> older = library.new("tikal", ["ana", "bo"])
            >>> newer = library.new("tikal", ["cy", "di"])
            >>> [summary.players for summary in library.matches()]
            [['cy', 'di'], ['ana', 'bo']]
            >>> [summary.players for summary in library.matches(after=newer.id)]
            [['ana', 'bo']]
            >>> [summary.to_act for summary in library.matches(player="Di", over=False)]
            [['cy']]
        """
        limit = whole_number(limit, "The limit", 1, LARGEST_PAGE)
        game = None if game is None else self._application.game(game).id
        wanted = Filter.checked(game, over, player, to_act)
        return list_matches(self._application, self._index, wanted, limit, after)

    def delete(self, id: str) -> None:
        """Erase a match for good, with its moves, its players' names, its tokens and its room.

        Only a marker remains, with the match's id and last hash. `follow` reports the marker, and
        any further use of the match, in any process, raises `NotFound`. The match's log cannot be
        imported into this library again. Forks of the match keep their own copies of its moves and
        names, and go on working. Backups are not affected.

        Args:
            id: The match's full id. The match may be running or damaged, and its game need not be
                installed.

        Raises:
            NotFound: There is no such match, or it has been deleted already.
            StorageError: Among other causes, the match is deleted but another program kept SQLite
                from wiping its files (code `busy`). Delete the match again to finish that work.

        Examples:
            >>> library = ludocore.open()
            >>> library.delete(library.new("tikal", ["ana", "bo"]).id)
            >>> library.matches(), [entry["type"] for entry in library.follow()]
            ([], ['deleted'])
        """
        delete_match(self._application, self._index, id)

    def follow(
        self, *, after: int = 0, full: bool = False, wait: float | None = None
    ) -> Iterator[dict[str, Any]]:
        """Iterate over the entries of all matches, in the order in which they were stored.

        The iterator stops at the newest entry, unless you pass `wait`. To continue later, keep the
        last entry's `position` and pass it as `after`. No entry is then missed or repeated, however
        many writers there are. Positions increase but may skip numbers, and they are valid for one
        database only.

        A fork appears as a `started` entry with a `parent`, followed by a copy of each inherited
        move. The entries of an import appear where they were stored, so their `time` may be older
        than that of the entries before them.

        Args:
            after: The `position` of the last entry that you have seen. The default, 0, starts at
                the beginning.
            full: If true, hide nothing. By default each entry is shown as a spectator sees it.
            wait: How many seconds to wait for each new entry, from this or any other process. The
                iterator stops when none has come for that long, or when the library is closed.
                Pass `math.inf` to wait without a limit.

        Returns:
            An iterator of dicts. Each is an entry as in `Match.log`, plus its `position`, the id
            of its `match` and the id of its `game`. There is no key `undone`, because an entry
            reads the same whenever it is read. Instead, a later undo or redo lists the versions
            that it affects in `entries`. `to_act` lists the players whom the game was waiting for
            after the entry. `result` is the result as a dict if the match was over after the entry,
            and otherwise `None`.

            The entries of a deleted match are gone. In their place comes one entry of the `type`
            `"deleted"`, which has the `time` of the deletion and the match's last `hash`.

            If a match is damaged or its game is missing, each entry that cannot be read has the
            `type` `"unreadable"`. It has a `position`, a `match` and a `version`, its `game` is
            `None`, and its `events` are empty. Its `text` states the cause only if `full` is true.

        Raises:
            InvalidInput: `after` is not a whole number from 0 up, or `wait` is not a number from 0
                up. The iterator also raises this error if `after` is beyond the newest position, or
                if a backup is restored while it runs and removes entries that it has read.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> position = max(entry["position"] for entry in library.follow())
            >>> events = match.play("place a3 3")
            >>> [entry["move"] for entry in library.follow(after=position)]
            ['place a3 3']
        """
        after = whole_number(after, "The position", 0, _LAST_POSITION)
        return iter(EntryFeed(self._application, after, full, _seconds(wait)))

    def rows(self, kind: str, *, full: bool = False) -> Iterator[dict[str, Any]]:
        """Iterate over a table of the whole library, for `pandas.DataFrame` or `csv.DictWriter`.

        Every row of a table has the same keys, and each value is text, a number, a `bool` or
        `None`. All three tables have the match's id under `match`. The oldest match comes first,
        and only one match is in memory at a time.

        Deleted matches are left out. A damaged match is read up to the damage. A match that cannot
        be opened has only a row in `matches`, with its `problem`. The other two tables leave such
        a match out, and a warning is logged to the logger `ludocore`.

        Args:
            kind: `"matches"` has a row for each match. `"players"` has one for each seat, with its
                `bot`, `score` and `payoff`, and whether it `won`. `"events"` has one for each event
                of the game, including those that were `undone` and those that a fork `inherited`.
            full: If true, hide nothing, and include each match's metadata. By default the moves and
                events are shown as a spectator sees them, even if the match is over.

        Returns:
            An iterator of dicts.

        Raises:
            InvalidInput: There is no such table.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("tikal", ["ana", "bo"], bots={"bo": "greedy"})
            >>> [(row["seat"], row["player"], row["bot"]) for row in library.rows("players")]
            [(1, 'ana', None), (2, 'bo', 'greedy')]
        """
        return read_table(self._application, table_named(kind), full)

    def audit(
        self,
        receipt: str | None = None,
        *,
        jobs: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> "LibraryAudit":
        """Audit every match as `Match.audit` does, and make a receipt for the whole library.

        If you pass an earlier receipt and the audit passes, then every match that was stored at
        that time either still begins with exactly the entries that it had, or has been deleted and
        is listed in the report. New matches and new entries are no problem. The receipt does not
        cover what is stored beside the entries, such as tokens and metadata.

        The audit writes nothing, and other processes can go on playing. A match that is damaged,
        or whose game is missing, is reported as a problem and does not stop the audit.

        Args:
            receipt: The `receipt` of an earlier audit of this database.
            jobs: How many processes to use. By default, one for each core, unless the library is
                small. A game that other processes cannot import is audited in the calling process.
            progress: A function to call after each match, with the number of matches that are
                done and the number of all matches. Both numbers include deleted matches.

        Returns:
            The report, with `ok`, the `problems` and a new `receipt`. If up to three matches
            disagree with the given receipt, the problems name them.

        Raises:
            InvalidInput: `receipt` is mistyped or is not a receipt, or `jobs` is out of range.
            LudocoreError: A worker process died. The error's code is `worker_failed`.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> receipt = library.audit().receipt
            >>> events = match.play("place a3 3")
            >>> report = library.audit(receipt)
            >>> report.ok, report.matches, report.entries
            (True, 1, 2)
        """
        from ludocore.matches.library_audit.auditor import audit_library

        jobs = None if jobs is None else whole_number(jobs, "The number of jobs", 1, _MOST_JOBS)
        return audit_library(self._application, receipt, jobs, progress)

    def close(self) -> None:
        """Stop the library's background work and close its database connections.

        Do not use the library or its matches afterwards. Closing a library twice is harmless.
        """
        self._application.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _summons(match: MatchAggregate) -> list[StoredEvent]:
    """Return the note that makes servers play a resigned seat, if the loaded match has one."""
    return [summon_bots(match.id)] if match.resigned and match.to_act else []


def _seconds(wait: object) -> float:
    if wait is None:
        return 0
    if isinstance(wait, bool) or not isinstance(wait, int | float) or not wait >= 0:
        raise InvalidInput(f"The wait must be a number of seconds from 0 up, not {quoted(wait)}.")
    return math.inf if wait > _LAST_POSITION else wait
