"""`Match`, the public interface to one stored match."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from ludocore.api.stand_ins import play_resigned_seats
from ludocore.engine.errors import Conflict, IllegalMove, InvalidInput, NotAllowed
from ludocore.engine.events import Event
from ludocore.engine.game import View
from ludocore.engine.matching import whole_number
from ludocore.engine.moves import Move
from ludocore.engine.position import Position
from ludocore.engine.referee import events_seen_by
from ludocore.engine.state import Result
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.audit import Audit, audit, with_note_problems
from ludocore.matches.batches import Batch, batch, execute_in, lease_or_batch
from ludocore.matches.commands import Commands
from ludocore.matches.diagnosis import Diagnosis, StoredPosition
from ludocore.matches.format.entries import Damaged
from ludocore.matches.notes.consent import pending_request
from ludocore.matches.notes.metadata import read_metadata
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.queries.damage import note_problems, problem_of
from ludocore.matches.queries.description import as_json, describe_stored, seconds_left
from ludocore.matches.queries.log import read_log
from ludocore.matches.queries.openness import is_open
from ludocore.matches.queries.statistics import statistics
from ludocore.matches.repository import Lease
from ludocore.records.exporting import deliver, render
from ludocore.records.sources import PathOrStream

if TYPE_CHECKING:
    from ludocore.review.hints import Hint
    from ludocore.review.report import Review

T = TypeVar("T")


class Match:
    """One playing of a game, stored in a `Library`.

    Get a match from `Library.new`, `get`, `find` or `load`. A match is never out of date: it checks
    the store each time you use it, so it sees the moves of other threads and processes. Two
    properties that you read one after the other may therefore come from different versions; use
    `as_dict` to read them all at one moment.

    Two `Match` objects are equal, and have the same hash, if they have the same id and come from
    the same `Library`. `str(match)` is the board as a spectator sees it. A match cannot be pickled,
    so pass its `id` to another process instead.

    Whoever holds this object acts as the owner of the library, and can read every secret and move
    for any player. Players' names and move notation are matched without regard to letter case,
    Unicode form or spacing.

    Two things can accompany any command. If a player has run out of time, the timeout is stored
    first. Afterwards, a bot moves for each resigned seat that the game is waiting for. Apart from
    these, a command that is refused leaves the match as it was.

    Besides the errors that each method lists, these can be raised:

    - `StorageError`, if the database cannot be read or written. Its code is `damaged` if a command
      is sent to a damaged match (see `problem`), or if the game's code fails on a history that does
      not pass an audit. In the second case the message may quote a hidden event, so do not show it
      to players.
    - `BrokenGame`, if the game's own code is at fault.
    - `NotFound`, if the match has been deleted. This object still knows its `id`, `game` and
      `players`.
    """

    __slots__ = ("_application", "_id", "_shared_lease", "_started")

    def __init__(self, application: LibraryApplication, match_id: str) -> None:
        self._shared_lease = application.repository.lease(match_id)
        self._application, self._id = application, match_id
        self._started: tuple[str, tuple[str, ...]] | None = None
        # Even with its first entry damaged, a match can be audited.
        with suppress(Damaged):
            self._game_and_players()

    @property
    def id(self) -> str:
        """The match's id, which is 16 hexadecimal digits."""
        return self._id

    @property
    def game(self) -> str:
        """The id of the game that is being played, such as `"tikal"`."""
        return self._game_and_players()[0]

    @property
    def players(self) -> list[str]:
        """The players' names, in seating order."""
        return list(self._game_and_players()[1])

    @property
    def version(self) -> int:
        """The number of entries in the log.

        The set-up is entry 1, and each move, undo, redo, resignation, timeout, adjudication or
        abandonment adds an entry. The version therefore only grows, even when moves are taken back.
        """
        with self._lease as match:
            return match.version

    @property
    def ply(self) -> int:
        """The number of moves that have been played and not taken back.

        A resignation, a timeout and an adjudication each count as a move.
        """
        with self._lease as match:
            return match.ply

    @property
    def head(self) -> str:
        """The hash of the last entry, as 64 hexadecimal digits.

        The hash is a receipt for the whole history so far, and reveals nothing that is hidden. Pass
        it to `audit` later to prove that this history has not been changed.
        """
        with self._lease as match:
            return match.head.hex()

    @property
    def to_move(self) -> str | None:
        """The name of the player who must act, or `None` if the match is over.

        While several players act at once, this is the first of `to_act`.
        """
        with self._lease as match:
            return match.referee.state.to_move

    @property
    def to_act(self) -> list[str]:
        """The players whom the game is waiting for, in seat order. It is empty once it is over."""
        with self._lease as match:
            return list(match.to_act)

    @property
    def clocks(self) -> dict[str, float] | None:
        """The seconds that each player has left, by name, or `None` if the match has no clock.

        Reading this stores nothing. A player whose clock shows 0 loses on time at the next command,
        or within a second if a server is running.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], clock="10m+5s")
            >>> match.clocks["bo"]
            600.0
        """
        with self._lease as match:
            return seconds_left(match)

    @property
    def metadata(self) -> dict[str, Any]:
        """The JSON object that was passed to `Library.new`, or an empty dict.

        It is for the owner's own use: no player sees it, and no export or fork contains it. A
        rematch keeps it. Each read returns a new copy, so changing the dict stores nothing.
        """
        with self._lease as match:
            return read_metadata(self._application.store, match.id)

    @property
    def over(self) -> bool:
        """Whether the match has ended, for whatever reason. See `result`."""
        with self._lease as match:
            return match.referee.state.to_move is None

    @property
    def open(self) -> bool:
        """Whether the match has nothing left to hide.

        A match is open when it is over and every match that it was forked from is over too, because
        a fork's log reveals the hands that it inherited. A parent that is damaged or is not in the
        library counts as still running. A damaged match is never open. A parent that was deleted
        counts as over, but if it was still running then, only once all its forks are over.
        """
        with self._lease as match:
            return is_open(self._application, match)

    @property
    def result(self) -> Result | None:
        """The result, or `None` if the match is not over.

        Its `winners` is a list of names, which may be empty, and its `scores` is a dict by name.
        Its `reason` is `"resigned"`, `"timeout"`, `"adjudicated"`, `"abandoned"`, or the game's own
        ending.
        """
        with self._lease as match:
            return Position(match.referee).result

    @property
    def ending(self) -> dict[str, str] | None:
        """Who won and why, as a `headline` and an `explanation`, or `None` until it is over."""
        with self._lease as match:
            return Position(match.referee).ending

    @property
    def scores(self) -> dict[str, int]:
        """Each player's public score so far, by name.

        Once the match is over, these are the scores of the `result`. In a game that keeps no score,
        every player has 0 until the end.
        """
        with self._lease as match:
            return Position(match.referee).scores

    @property
    def parent(self) -> dict[str, Any] | None:
        """The match that this one was forked from, or `None` if this match is not a fork.

        The dict has the parent's `id`, the parent's `head` at the time of the fork, and the `ply`
        at which the fork was made.
        """
        with self._lease as match:
            return as_json(match.started.parent)

    @property
    def pending_undo(self) -> dict[str, Any] | None:
        """The request to undo or redo that is waiting for consent, or `None` if there is none.

        The dict has these keys:

        - `id`: an opaque string to pass to `answer_undo`. It stays the same while players agree,
          and is different for every later request.
        - `action`: `"undo"` or `"redo"`.
        - `player`: who made the request.
        - `to_ply`: the ply that the match would go to.
        - `version`: the version of the match when the request was made.
        - `agreed`: the players who have agreed so far.
        - `waiting`: the players who have yet to answer.

        Any new entry cancels the request. A request is stored, but it is not an entry: it does not
        change the `version` and is not exported. If the stored request is damaged, this is `None`
        and `problem` reports the damage.
        """
        with self._lease as match:
            return as_json(pending_request(self._application.store, match))

    @property
    def problem(self) -> str | None:
        """A description of what is damaged in the stored match, or `None` if nothing is.

        If an entry is damaged, the match reads as it was just before that entry. It can be audited,
        exported and forked up to that point, but it accepts no other command, so play on in a fork.
        If the first entry is damaged, the match can only be listed and audited, and even this
        property raises `StorageError`.

        The seats, the metadata, the request for consent and the responses stored for idempotency
        keys are kept outside the history. Damage to them is reported here too, but you can still
        play on.
        """
        with self._lease as match:
            return problem_of(self._application.store, match)

    def legal_moves(self, player: str | None = None) -> list[Move[Any]]:
        """Return the moves that a player may make now.

        Args:
            player: Whose moves to list. By default, the player in `to_move`.

        Returns:
            The moves, in a stable order. Each move is hashable, and `str(move)` is its notation.
            The list is empty if the match is over. For a player who is not in `to_act`, it has only
            the moves that the game allows out of turn, or none if the player has resigned.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> str(match.legal_moves()[0])
            'place a3 0'
            >>> match.legal_moves("bo")
            []
        """
        with self._lease as match:
            return [] if _has_left(match, player) else match.referee.legal_moves(player)

    def offers(self, player: str | None = None) -> list[dict[str, Any]]:
        """Return the legal moves, with what a front end needs to present them.

        Args:
            player: Whose moves to list. By default, the player in `to_move`.

        Returns:
            A dict for each move, ready for JSON. `move` is the notation. `label` is the text for a
            button, such as "Dig on c4 (3 AP)", and `phrase` and `cost` are the two halves of the
            label. `cost` is `None` if the label names no cost. `parts` lists the parts of the
            board's picture that the move touches.

        Raises:
            NotFound: There is no such player.
        """
        with self._lease as match:
            if _has_left(match, player):
                return []
            # Listing the offers can be slow, so it is done on a copy, after the lock is released.
            position: Position = StoredPosition.of(match)
        return position.offers(player)

    def sentence(self, event: Event[Any]) -> str:
        """Return an event's sentence as the log shows it, with names where `str(event)` has ids.

        Args:
            event: An event that `play` returned.
        """
        with self._lease as match:
            return Position(match.referee).sentence(event)

    def play(
        self,
        move: Move[Any] | str,
        *,
        player: str | None = None,
        outcomes: Iterable[str | int] | None = None,
        expected_version: int | None = None,
    ) -> list[Event[Any]]:
        """Make a move and store it.

        In a library with a database, the move is on disk when this method returns, unless it is
        part of a `batch`.

        To play with real dice and cards, supply their results in `outcomes`, or in square brackets
        after the notation, as in `"end [A5]"`. Supplying outcomes lets the caller choose them, and
        a refusal names the possible ones. So never pass on square brackets from a player who must
        not know the secrets.

        Args:
            move: A move from `legal_moves`, or its notation. The notation, including any outcomes,
                may be up to 2,000 characters long.
            player: Who makes the move. By default, the player in `to_move`.
            outcomes: The results of the move's rolls, draws and shuffles, in order. Each must be
                possible, and the log marks it as supplied. Any remaining outcomes are derived from
                the match's secret, unless the option `chance` is `"manual"`.
            expected_version: If given, refuse the move unless the match is at this `version`.
                While several players act at once, the others' moves in the same round do not make
                it stale, provided that you name the `player`.

        Returns:
            The new events, as the player who moved may see them. An event has its fields as
            attributes. `str(event)` is its sentence, and `event.as_dict()` is its form in the log.
            Both use ids, and `sentence` returns the sentence with names.

        Raises:
            IllegalMove: The rules forbid the move (code `illegal_move`), its notation cannot be
                read (`unreadable_move`), it is another player's turn (`out_of_turn`), the match is
                over (`match_over`), or a supplied outcome is impossible (`impossible_outcome`).
                It is also raised if the player has `resigned` or is `out_of_time`.
                The error's `suggestion` is the nearest legal move, if there is one.
            OutcomeNeeded: An outcome must be supplied and was not. If `chance` is `"manual"`, this
                is raised even when only one outcome is possible.
            Conflict: The match is not at `expected_version`, or another process changed it first.
            NotFound: There is no such player.
            InvalidInput: Outcomes were supplied both in the notation and in `outcomes`.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("totally-spies", ["ana", "bo"], options={"ages": [12, 9]})
            >>> events = match.play("choose 3")
            >>> str(events[0])
            'bo chooses mission 3.'

            Supply the hex that was drawn at a real table:

            >>> match = library.new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> events = match.play("end", outcomes=["A5"])
            >>> match.view()["hex"]["id"]
            'A5'
        """
        # The caller's iterator might read this match, which would deadlock once the lock is held.
        if outcomes is not None and isinstance(outcomes, Iterator):
            outcomes = list(outcomes)
        step = self._execute(
            lambda commands: commands.play(move, player, outcomes, expected_version)
        )
        return events_seen_by(step.events, step.player)

    def batch(self) -> AbstractContextManager[None]:
        """Return a context manager that stores the moves inside it together, or none of them.

        The block ends with a single commit, which is several times faster than one for each move.
        If an exception leaves the block, nothing is stored. A move that is refused changes nothing,
        so you may catch its error and go on. If an exception leaves a batch inside another, only
        the inner one is taken back.

        Inside the block, you see your own moves. Other threads, tasks and processes see none of
        them until the block ends, and do not wait for it. The same goes for `audit` and for the
        methods of the `Library`.

        A batch may also hold `undo`, `redo`, `resign`, `adjudicate` and `abandon`. It cannot hold
        `fork`, `rematch`, `invite`, `seat_bot`, `answer_undo`, or an undo or redo that needs
        consent. Those raise `NotAllowed`.

        Raises:
            Conflict: Somebody else changed or deleted the match while the batch was open. This is
                raised at the end of the block, and nothing is stored.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> with match.batch():
            ...     events = match.play("place a3 3")
            ...     events = match.play("end")
            >>> match.to_move
            'bo'
        """
        return batch(self._application, self._shared_lease)

    def view(self, player: str | None = None) -> View:
        """Return what a player knows about the current state.

        Args:
            player: Whose view to return. By default, a spectator's.

        Returns:
            A dict that is ready for JSON. Each game's rules page lists its keys.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("totally-spies", ["ana", "bo"], options={"ages": [12, 9]})
            >>> events = match.play("choose 3")
            >>> len(match.view("ana")["hand"])
            10
        """
        with self._lease as match:
            return Position(match.referee).view(player)

    def text(self, player: str | None = None) -> str:
        """Return the board as text.

        Args:
            player: Whose view to show. By default, a spectator's.

        Returns:
            The board, followed by a line that says who is to move or who has won.

        Raises:
            NotFound: There is no such player.
        """
        with self._lease as match:
            return Position(match.referee).text(player)

    def svg(self, player: str | None = None, *, default: bool = False) -> str | None:
        """Return the board as an SVG picture.

        A notebook displays a match as the spectator's picture without this call.

        Args:
            player: Whose view to draw. By default, a spectator's.
            default: Whether to draw the default picture even for a game of version 0.1. See
                `Position.svg`.

        Returns:
            The SVG document, or `None` if the game has no picture.

        Raises:
            NotFound: There is no such player.
        """
        with self._lease as match:
            return Position(match.referee).svg(player, default=default)

    def _repr_svg_(self) -> str | None:
        return self.svg(default=True)

    def log(
        self, player: str | None = None, *, full: bool = False, after: int = 0
    ) -> list[dict[str, Any]]:
        """Return the history of the match, as a player may see it.

        Args:
            player: Who is reading. By default, a spectator.
            full: If true, hide nothing. The first entry then includes the match's `secret`.
            after: Return only the entries after this version, from 0 to the current `version`.

        Returns:
            A dict for each entry, oldest first and ready for JSON. Every entry has these keys:

            - `type`: `"started"`, `"moved"`, `"undone"`, `"redone"`, `"resigned"`,
              `"timed_out"`, `"adjudicated"` or `"abandoned"`.
            - `version`, `hash` and `time`: the entry's number, its hash, and its time in UTC.
            - `ply` and `to_act`: the ply after the entry, and whom the game then waited for.
            - `player` and `move`: who acted and the move's notation, or `None`. A secret part of a
              move reads `?`, and another player's sealed move reads `(sealed)`.
            - `outcomes`: the results of chance, with `?` for each hidden roll, draw or shuffle.
            - `supplied`: whether any outcome was supplied by the caller.
            - `undone`: whether the entry is currently taken back.
            - `text`: the entry in sentences.
            - `events`: each event's `type`, fields and `text`. A field that the reader may not see
              is `None`, and is named in the event's `hidden`.

            The first entry also has `game`, `players`, `options`, `edition`, `undo`, `seeded`,
            `clock`, `parent` and `commitment`. The first entry and each ply have `rules`, the
            revision of the rules. An undo or redo has `entries`, the versions that it affects, and
            `agreed`, the players who consented. An adjudication has `winners` and `reason`. An
            entry that ends the match has the match's `secret`.

        Raises:
            NotFound: There is no such player.
            InvalidInput: `after` is out of range.

        Examples:
            >>> library = ludocore.open()
            >>> match = library.new("totally-spies", ["ana", "bo"], options={"ages": [12, 9]})
            >>> events = match.play("choose 3")
            >>> match.log("bo")[-1]["move"]
            'choose 3'
            >>> match.log("ana")[-1]["move"]
            'choose ?'
        """
        with self._lease as match:
            viewer = None if player is None else match.referee.named(player)
            after = whole_number(after, "The version to read after", 0, match.version)
            return read_log(match, viewer, full, after)

    def stats(self, player: str | None = None) -> dict[str, Any]:
        """Return the scores over time and a count of the dice rolls.

        Moves that have been taken back are not counted.

        Args:
            player: Who is reading, which decides which rolls are visible. By default, a spectator.

        Returns:
            A dict with the match's `id`, `game`, `players` and `ply`, and two lists. Its `bots` has
            the name of the bot that played for each player who had one.

            `scores` has an item for the start and for each move that changed the public scores.
            Each item has the `ply` and the `scores`.

            `dice` has an item for each kind of die, with its `purpose`, its `sides` and the number
            of `rolls`. `hidden` counts the rolls that the reader did not see, and `supplied` the
            rolls that were supplied. `faces` says how often the reader saw each face. For a die
            with more than 100 sides, only the faces that came up are listed.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"])
            >>> match.stats()["scores"]
            [{'ply': 0, 'scores': {'ana': 0, 'bo': 0}}]
        """
        with self._lease as match:
            viewer = None if player is None else match.referee.named(player)
            return statistics(self._application.store, match, viewer)

    def at(self, ply: int) -> Position:
        """Return the position after a number of moves.

        You can play on the position without changing the match or storing anything. It holds every
        secret and has the same rolls and draws to come as the match, so use `imagine` for anything
        that a player will see.

        Args:
            ply: The number of moves, from 0 to the current `ply`.

        Returns:
            An independent `Position`.

        Raises:
            InvalidInput: `ply` is out of range.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> events = match.at(0).play("place a3 0")
            >>> match.log()[-1]["move"]
            'place a3 3'
        """
        with self._lease as match:
            return StoredPosition(match.referee.at(ply), Diagnosis.of(match))

    def imagine(self, player: str | None = None, *, seed: int | None = None) -> Position:
        """Return a determinization: a position that is built only from what one player knows.

        The position looks the same to that player as the real match does. Everything hidden from
        the player, such as other hands and the decks, is drawn at random in keeping with what the
        player has seen. Future rolls and draws are new too. The position is therefore safe to hand
        to a bot.

        Args:
            player: Whose knowledge to use. By default, the player in `to_move`.
            seed: A whole number that makes the random choices repeatable.

        Returns:
            An independent `Position`.

        Raises:
            NotFound: There is no such player.
            InvalidInput: `seed` is not a whole number of at most 256 bits.

        Examples:
            >>> match = ludocore.open().new("totally-spies", ["ana", "bo"])
            >>> match.imagine("ana").view("ana") == match.view("ana")
            True
        """
        with self._lease as match:
            return Position(match.referee).imagine(player, seed=seed)

    def hint(self, player: str | None = None, *, bot: Any = "expert") -> "list[Hint]":
        """Suggest the best few moves, using only what the player knows.

        Args:
            player: Whom to advise. It can be any player in `to_act`, and the default is `to_move`.
            bot: The bot to ask, in any form that `ludocore.bot` accepts, such as `"expert@2s"`.
                Only `expert` suggests more than one move.

        Returns:
            Up to three moves with their values, best first. Asking again gives the same answer,
            unless the bot has a budget in seconds.

        Raises:
            IllegalMove: The match is over, or it is not waiting for `player`.
            NotFound: There is no such player or bot.
            InvalidInput: The bot's budget is invalid.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], seed=1)
            >>> best = match.hint(bot="expert@100")[0]
            >>> best.move in match.legal_moves()
            True
        """
        from ludocore.review.hints import hints

        with self._lease as match:
            referee, diagnosis = match.referee.copy(), Diagnosis.of(match)
        with diagnosis:
            return hints(referee, player, bot)

    def review(
        self,
        *,
        bot: Any = "expert",
        jobs: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> "Review":
        """Work out what each turn lost by its decisions, and what luck gave or took.

        The review covers the moves that are in effect, so the match need not be over. It shows
        every secret. The same match gives the same review, unless the bot has a budget in seconds.

        Args:
            bot: The bot that proposes better moves, in any form that `ludocore.bot` accepts, such
                as `"expert@5000"`. The search of `expert` values them, whichever bot it is.
            jobs: How many processes to work in. The default is one for each core. If the game or
                the bot cannot be sent to another process, only the calling process works.
            progress: A function to call with the number of turns that are done and the number of
                all turns, at the start and after each turn.

        Returns:
            The report, which you can print, plot or convert to JSON.

        Raises:
            NotFound: There is no such bot.
            InvalidInput: An argument is invalid.
            LudocoreError: A worker process failed. The error's code is `worker_failed`.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3"), match.play("end")
            >>> turn = match.review(bot="expert@300").turns[0]
            >>> turn.player, turn.first_ply, turn.last_ply, turn.loss > 0
            ('ana', 1, 2, True)
        """
        from ludocore.review.history import History
        from ludocore.review.reviewer import review

        with self._lease as match:
            history, diagnosis = History.of(match), Diagnosis.of(match)
        with diagnosis:
            return review(history, bot, jobs, progress)

    def undo(
        self,
        n: int = 1,
        *,
        to_ply: int | None = None,
        turn: bool = False,
        player: str | None = None,
        expected_version: int | None = None,
    ) -> bool:
        """Take back the last `n` moves. The log keeps them, marked as undone.

        An undo is a new entry, so `version` grows. Chance rewinds with the moves: if you take back
        a roll and roll again, you get the same number. An abandonment, a resignation, a timeout and
        an adjudication each count as a move. The moves of a bot in a resigned seat are not counted:
        they are taken back with the move before them.

        Under the policy `"fair"`, players may take back their own latest moves if those moves
        rolled, drew and revealed nothing. Anything else becomes a request in `pending_undo`, which
        every other player must accept with `answer_undo`. A bot's seat agrees at once, and a player
        who has resigned is not asked. A player who asks for the same thing as the pending request
        thereby agrees to it. The player who made the request may replace it with another, which
        discards the consents given so far.

        Only the policy `"free"` allows an undo after the end of the match, because the end reveals
        the match's secret. To play on with outcomes that nobody can foresee, use `fork`.

        Args:
            n: How many moves to take back, or how many turns if `turn` is true.
            to_ply: Take back every move after this ply. It cannot be combined with `n` or `turn`.
            turn: If true, go back to the start of the last turn in which somebody moved. With
                `player`, only the turns in which that player moved are counted. A round in which
                several players act at once is one turn.
            player: Who is asking. By default the owner of the library, who needs no consent.
            expected_version: If given, refuse the undo unless the match is at this `version`.

        Returns:
            True if the moves were taken back, False if other players must agree first.

        Raises:
            NotAllowed: The undo policy is `"never"`, or it is `"fair"` and the match is over. Both
                apply to the owner too. The code is `out_of_time` if this call has just stored a
                timeout.
            InvalidInput: There are not enough moves to take back (code `nothing_to_undo`), or an
                argument is invalid.
            Conflict: The match is not at `expected_version`, another process changed it first, or
                another player's request must be answered first.
            NotFound: There is no such player.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> match.undo()
            True
            >>> match.ply, match.version
            (0, 3)
        """
        return self._execute(
            lambda commands: commands.undo(n, to_ply, turn, player, expected_version)
        )

    def redo(
        self, n: int = 1, *, player: str | None = None, expected_version: int | None = None
    ) -> bool:
        """Restore `n` moves that were taken back, with the same events as before.

        Once a new move is played, the moves that were taken back can no longer be restored. The
        undo policy and the need for consent apply as they do in `undo`.

        Args:
            n: How many moves to restore.
            player: Who is asking. By default the owner of the library, who needs no consent.
            expected_version: If given, refuse the redo unless the match is at this `version`.

        Returns:
            True if the moves were restored, False if other players must agree first.

        Raises:
            InvalidInput: There are not enough moves to restore (code `nothing_to_redo`), or an
                argument is invalid.
            Conflict: The match is not at `expected_version`, another process changed it first, or
                another player's request must be answered first.
            NotFound: There is no such player.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> match.undo(), match.redo(), match.ply
            (True, True, 1)
        """
        return self._execute(lambda commands: commands.redo(n, player, expected_version))

    def answer_undo(
        self,
        player: str,
        agree: bool,
        *,
        request: str | None = None,
        expected_version: int | None = None,
    ) -> bool:
        """Accept or refuse the request to undo or redo that is waiting for consent.

        A refusal by any player ends the request. The player who made the request withdraws it by
        refusing it.

        Args:
            player: Who is answering.
            agree: True to consent, False to refuse.
            request: The `id` of the `pending_undo` that the player was shown. Without it, the
                answer counts for whichever request is waiting, even one that has just replaced the
                request that the player saw.
            expected_version: If given, refuse the answer unless the match is at this `version`.
                This is no substitute for `request`, because a request does not change the version.

        Returns:
            True if this answer completed the consent, so that the moves were undone or redone.
            False if the request was refused, or if other players have yet to answer.

        Raises:
            Conflict: No request is waiting (code `no_request`), the waiting request is not
                `request` (code `request_changed`), or the match is not at `expected_version`.
            NotFound: There is no such player.
            InvalidInput: `agree` is not a bool, or `request` is not a string.
            StorageError: The stored request is damaged (code `damaged`). Ask again, or play on.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], undo="fair", outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> events = match.play("end")  # This draws bo's hex, so undoing it needs consent.
            >>> match.undo(player="ana")
            False
            >>> match.answer_undo("bo", True, request=match.pending_undo["id"])
            True
        """
        return self._execute(
            lambda commands: commands.answer_undo(player, agree, request, expected_version)
        )

    def fork(self, ply: int | None = None) -> "Match":
        """Store a new match that starts with the same moves as this one.

        The fork has the same players, hands, options, edition and undo policy. It has a new secret,
        so everything that is rolled or drawn from then on is new. Its clocks start afresh, and it
        has no bots or metadata. A fork of a seeded match still counts as seeded. A damaged match
        can be forked up to its last good entry.

        The two matches share their hidden information up to the fork. Whoever sees all of the fork
        knows this match's hands and sealed moves at that ply. Likewise, the end of this match
        reveals the hands that the fork inherited, even if that ending is undone.

        Args:
            ply: How many moves to copy, from 0 to the current `ply`. By default, all of them.

        Returns:
            The new match. Its `parent` refers to this match.

        Raises:
            InvalidInput: `ply` is out of range.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> events = match.play("place a3 3")
            >>> fork = match.fork(0)
            >>> fork.ply, fork.parent["id"] == match.id
            (0, True)
        """
        created = self._execute(lambda commands: commands.fork(ply))
        fork = Match(self._application, created.id)
        if created.resigned:
            play_resigned_seats(self._application, fork._lease)
        return fork

    def rematch(self, *, outcomes: Iterable[str | int] | None = None) -> "Match":
        """Store a new match with the same settings, in which the first player sits last.

        The rematch has the same game, options, edition, undo policy, clock, bots and metadata. It
        has a new secret, even if this match was seeded. The option `ages` moves with the players.
        Any other option that a game ties to the order of the seats stays with the seats. A bot does
        not keep a seat whose player has a token or has resigned.

        Args:
            outcomes: The results of the set-up's rolls and draws, as in `Library.new`.

        Returns:
            The new match. This match is unchanged, and need not be over.

        Raises:
            OutcomeNeeded: The option `chance` is `"manual"`, and the set-up needs an outcome.
            InvalidInput: A supplied outcome is impossible, or the game refuses its options for the
                new order of the seats.

        Examples:
            >>> ludocore.open().new("tikal", ["ana", "bo", "cy"]).rematch().players
            ['bo', 'cy', 'ana']
        """
        if isinstance(outcomes, Iterator):
            outcomes = list(outcomes)
        new = self._execute(lambda commands: commands.rematch(outcomes))
        return Match(self._application, new.match.id)

    def resign(self, player: str, *, expected_version: int | None = None) -> None:
        """Concede the match for a player, whether or not it is their turn.

        If only one side is left, that side wins, and `result.reason` is `"resigned"`. Otherwise the
        others play on. The player can then no longer move or win, and the bot `greedy` plays the
        seat whenever the game waits for it. With manual chance no bot can play, so somebody must
        go on entering the seat's moves.

        Args:
            player: Who resigns.
            expected_version: If given, refuse to resign unless the match is at this `version`.

        Raises:
            NotAllowed: The match is over (code `match_over`), or the player has already resigned or
                run out of time (code `resigned`).
            NotFound: There is no such player.
            Conflict: The match is not at `expected_version`.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"])
            >>> match.resign("ana")
            >>> match.result.winners, match.result.reason
            (['bo'], 'resigned')
        """
        self._execute(lambda commands: commands.resign(player, expected_version))

    def adjudicate(
        self, winners: Iterable[str], reason: str, *, expected_version: int | None = None
    ) -> None:
        """End the match with a result that you decide. Its `result.reason` is `"adjudicated"`.

        Args:
            winners: The names of the winners, or an empty list for a draw. In a game with teams,
                their partners win too.
            reason: Why, in 1 to 200 characters. Everybody can read it in the log.
            expected_version: If given, refuse the command unless the match is at this `version`.

        Raises:
            NotAllowed: The match is already over (code `match_over`).
            NotFound: A winner is not a player.
            InvalidInput: A winner has resigned, or the reason is empty, too long or not printable.
            Conflict: The match is not at `expected_version`.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"])
            >>> match.adjudicate(["bo"], "ana did not turn up")
            >>> match.result.winners, match.log()[-1]["reason"]
            (['bo'], 'ana did not turn up')
        """
        if isinstance(winners, Iterator):
            winners = list(winners)
        self._execute(lambda commands: commands.adjudicate(winners, reason, expected_version))

    def seat_bot(self, player: str, bot: str | None) -> None:
        """Hand a player's seat to a bot, or back to the player.

        Any server that hosts this library makes the bot's moves. The player can still win, their
        clock still runs, and their token stays valid. This is not an entry, so `version` stays the
        same, unless the bot's consent completes a pending undo.

        Args:
            player: Whose seat it is.
            bot: `"random"`, `"greedy"`, `"mcts"` or `"expert"`, or `None` to hand the seat back. A
                resigned seat cannot be handed back, so `None` returns it to `greedy`.

        Raises:
            NotFound: There is no such player or bot.
            InvalidInput: The option `chance` is `"manual"`, with which no bot can play.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"])
            >>> match.seat_bot("bo", "greedy")
            >>> match.as_dict()["bots"]
            {'bo': 'greedy'}
        """
        self._execute(lambda commands: commands.seat_bot(player, bot))

    def invite(self, player: str | None = None) -> dict[str, Any]:
        """Issue the tokens with which people play this match over HTTP.

        Each new token replaces the old one, which stops working. Only hashes are stored, so a token
        cannot be read again later.

        Args:
            player: Whose token to replace. By default, every player's and the host's.

        Returns:
            A dict with `tokens`, which has a token for each of those players who is not a bot, and
            `host_token`. That is `None` if you named a player, or if the match was created over
            HTTP without a host.

        Raises:
            NotFound: There is no such player.
            NotAllowed: A bot plays that player's seat.
            InvalidInput: You named a player, but the match has no tokens yet.
            Conflict: Another process changed the seats first.

        Examples:
            >>> invitation = ludocore.open().new("tikal", ["ana", "bo"]).invite()
            >>> sorted(invitation["tokens"])
            ['ana', 'bo']
        """
        return self._execute(lambda commands: commands.invite(player))[1]

    def abandon(self, *, expected_version: int | None = None) -> None:
        """End the match with no winner.

        Like any ending, this reveals the match's secret in the log, from which anybody can work out
        every hand and every outcome to come. It does not add to `ply`, but `undo` counts it as the
        last move.

        Args:
            expected_version: If given, refuse to abandon unless the match is at this `version`.

        Raises:
            NotAllowed: The match is already over (code `match_over`).
            Conflict: The match is not at `expected_version`, or another process changed it first.
        """
        self._execute(lambda commands: commands.abandon(expected_version))

    def audit(self, head: str | None = None) -> Audit:
        """Check the stored history against its hashes, the match's secret and the rules.

        With a clock, it checks that each timeout was due and that nothing came after a deadline.
        The audit stops at the first bad entry. It also reports damage to the seats, the metadata,
        the request for consent and the responses stored for idempotency keys.

        If you kept a `head`, a passing audit proves that the entries up to that hash were not
        changed afterwards. It also proves that every outcome not listed as unchecked followed from
        the secret that the first entry committed to. It does not prove that the owner of the
        database was honest: the owner sees everything, can rewrite a log of which nobody kept a
        hash, and could have chosen the secret unless the match began in a room.

        Args:
            head: A value of `head` that you kept earlier. The audit fails unless one of the
                entries has this hash. A room's receipt is accepted too.

        Returns:
            The report, with any problems and whatever could not be checked.

        Raises:
            InvalidInput: `head` is not 64 hexadecimal digits.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> receipt = match.head
            >>> events = match.play("place a3 3")
            >>> report = match.audit(receipt)
            >>> report.ok, report.entries
            (True, 2)
            >>> [(finding.kind, finding.version) for finding in report.unchecked]
            [('supplied', 1)]
        """
        store = self._application.store
        verdict = audit(store.select_events(self.id), self._application.game, head)
        with suppress(Damaged), self._lease as match:
            return with_note_problems(verdict, note_problems(store, match))
        return verdict

    def export(self, path: PathOrStream, *, format: str | None = None) -> None:
        """Write the match to a file, as a `.jsonl` log or a `.ludo` script.

        A log is for backups and audits. It holds every entry, with the id, the hashes and the
        secret, and `Library.load` restores it as the same match under any later rules.

        A script is for reading and editing. It holds the moves that have not been taken back, every
        outcome, and the edition if that is not the game's own. Under the same rules, it loads as a
        new match in the same state.

        Both formats show every hand. Unless the match is `open`, the file contains a notice that
        says so, and a newly created file is readable only by its owner. If the export fails, an
        existing file is left as it was.

        Args:
            path: A path that ends in `.jsonl` or `.ludo`, which decides the format, or a binary
                stream to write to.
            format: `"jsonl"` or `"ludo"`. A stream gets a log by default. With a path, the format
                must agree with the file's extension.

        Raises:
            InvalidInput: The format is unknown, or the file cannot be written. An export never
                overwrites a database. The export of a damaged match never overwrites any file,
                because that file may be a good backup.

        Examples:
            >>> match = ludocore.open().new("tikal", ["ana", "bo"])
            >>> match.export("backup.jsonl")
            >>> ludocore.open().load("backup.jsonl").head == match.head
            True
        """
        with self._lease as match:
            secret = not is_open(self._application, match)
            data = render(match, path, format, secret=secret)
        deliver(data, path, secret=secret)

    def as_dict(self, player: str | None = None, *, ply: int | None = None) -> dict[str, Any]:
        """Return the match's status and a player's view, all read at one moment.

        This is the object that the HTTP API returns for a match.

        Args:
            player: Whose view to include. By default, a spectator's.
            ply: Describe the match as it was after this many moves. This affects only the keys
                `ply`, `to_move`, `to_act`, `over`, `result`, `scores`, `payoffs`, `resigned` and
                `view`.

        Returns:
            A dict that is ready for JSON. The keys `id`, `game`, `players`, `version`, `ply`,
            `to_move`, `to_act`, `over`, `result`, `scores`, `clocks`, `head`, `parent` and
            `pending_undo` correspond to the properties with those names. The other keys are:

            - `payoffs`: what the result is worth to each player, as in `Position.payoffs`.
            - `resigned`: the players who have resigned or run out of time.
            - `clock`: the setting of the clock, such as `"10m+5s"`, or `None`.
            - `you`: the name of `player`, or `None` for a spectator.
            - `view`: what that player knows, as returned by `view`.
            - `seeded`: whether the match was started with a seed.
            - `secret_revealed`: whether the log has shown this match's own secret. It is true from
              the first ending on, even if that ending is undone.
            - `undo`: the undo policy.
            - `host`: whether the match has a host token for the HTTP API.
            - `bots`: the bot in each seat that a bot plays, by player. While the match is running,
              this includes the seats of players who have resigned.
            - `problem`: like the property, except that the metadata and the responses stored for
              idempotency keys are not checked.

        Raises:
            NotFound: There is no such player.
            InvalidInput: `ply` is not between 0 and the current ply.
        """
        with self._lease as match:
            store = self._application.store
            return describe_stored(store, match, read_seats(store, self.id), player, ply)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self._application is other._application and self._id == other._id

    def __hash__(self) -> int:
        return hash((self._application, self._id))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Match {self.id}>"

    @property
    def _lease(self) -> Lease | Batch:
        return lease_or_batch(self._shared_lease)

    def _execute(self, action: Callable[[Commands], T]) -> T:
        application, lease = self._application, lease_or_batch(self._shared_lease)
        try:
            result = execute_in(application, lease, action)
        except (Conflict, IllegalMove, InvalidInput, NotAllowed) as refusal:
            # A timeout, a script or an import may have left the game waiting for a resigned seat.
            if not (play_resigned_seats(application, lease) and refusal.code == "out_of_turn"):
                raise
            result = execute_in(application, lease, action)
        # Asking the cache spares most commands a second lease, which would read the store.
        live = application.repository.live
        cached = lease.match if isinstance(lease, Batch) else live.get(self._id)
        if cached is None or cached.intervened:
            play_resigned_seats(application, lease)
        return result

    def _game_and_players(self) -> tuple[str, tuple[str, ...]]:
        if self._started is None:
            with self._lease as match:
                self._started = match.game.id, match.started.players
        return self._started


def _has_left(match: MatchAggregate, player: str | None) -> bool:
    """Whether a player has resigned, and nobody may move for the seat out of turn."""
    if player is None or not match.resigned or match.manual_chance:
        return False
    return (player := match.referee.named(player)) in match.resigned and player not in match.to_act


def diagnosis_of(match: Match) -> Diagnosis:
    """Return a `Diagnosis`, for a front end that calls a game's code outside `Match`'s methods."""
    with match._lease as live:
        return Diagnosis.of(live)
