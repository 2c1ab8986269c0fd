"""The exceptions that ludocore raises on purpose. Each leaves the match unchanged."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ludocore.engine.secrecy import EVERYONE, Audience


class LudocoreError(Exception):
    """The base class of ludocore's errors. A call that raises one leaves the match unchanged.

    The exception is a `StorageError` which says that a change may or may not have been stored, as
    when a connection is lost during a write. Also, a timeout that is due is stored before any
    command, even one that is then refused.

    `str(error)` is an explanation for people, and its wording may change. Programs should test the
    class or the `code`. This class is itself raised with the code `worker_failed` when a worker
    process of a simulation dies.

    Args:
        message: The explanation for people.
        code: A code to use instead of the class's default.

    Attributes:
        code: A stable word that identifies the kind of error, such as `"out_of_turn"`.

    Examples:
        >>> position = ludocore.start("tikal", ["ana", "bo"], seed=1)
        >>> try:
        ...     position.play("end", player="bo")
        ... except ludocore.LudocoreError as error:
        ...     print(error.code)
        out_of_turn
    """

    code = "error"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class IllegalMove(LudocoreError):
    """The move cannot be read, or the rules forbid it.

    The `code` is one of these:

    - `illegal_move`: the game's rules forbid the move.
    - `unreadable_move`: the move is not in the game's notation, or a field has an unknown value.
    - `out_of_turn`: it is another player's turn.
    - `match_over`: the match is over.
    - `resigned`: the player has resigned, and a bot plays the seat.
    - `out_of_time`: the player ran out of time before the move arrived.
    - `impossible_outcome`: a supplied roll or draw is not possible, or too many were supplied.
    """

    code = "illegal_move"
    suggestion: str | None = None
    """The notation of the legal move that is most like the refused one.

    It is `None` if the player has no legal move, or if only a supplied outcome was refused.
    """


class OutcomeNeeded(LudocoreError):
    """An outcome must be supplied, because chance is manual or no simulator is installed.

    Repeat the call with the outcome added to `outcomes`. The error describes the first outcome that
    is missing, so a move with several rolls or draws may raise it several times. The `code` is
    `outcome_needed`.

    Attributes:
        purpose: What is rolled or drawn, such as `"die"` or `"card"`.
        choices: The outcomes that are possible, each listed once.
        weights: One whole number for each of `choices`, in proportion to its probability. For a
            draw, it is the number of copies of that card in the pile. The list is empty if
            `several` is true, because the odds of an experiment are not known.
        seen_by: Who will see the outcome: `ludocore.engine.EVERYONE`, or a tuple with the names of
            some players. The tuple is empty if nobody will, as for a card that stays face down.
        several: Whether the result may be several words, such as each piece that a shot knocked
            over. Supply the words together, or `"none"` alone. Otherwise it is a single choice.
        question: What to ask the person at the table, such as "Which card is dealt to ana?"

    Examples:
        >>> try:
        ...     ludocore.start("tikal", ["ana", "bo"], options={"chance": "manual"})
        ... except ludocore.OutcomeNeeded as needed:
        ...     print(needed.purpose, needed.choices, needed.weights)
        hex ['A1', 'A2', 'A3', 'A4', 'A5', 'A6'] [1, 1, 1, 1, 1, 1]
    """

    # The state holds secrets. In a slot, it stays out of `vars(error)` and out of a pickle.
    __slots__ = ("_ahead", "_game", "_has_own_question", "_state")

    code = "outcome_needed"

    def __init__(
        self,
        message: str,
        purpose: str = "",
        choices: Sequence[str | int] = (),
        *,
        seen_by: Audience = EVERYONE,
        several: bool = False,
    ) -> None:
        super().__init__(message)
        self.purpose = purpose
        copies = Counter(choices)
        self.choices = list(copies)
        self.weights = [] if several else list(copies.values())
        self.seen_by = seen_by
        self.several = several
        self.question = message
        self._has_own_question = False
        self._ahead = 0
        self._game: Any = None
        self._state: Any = None

    @property
    def labels(self) -> list[str]:
        """The name of each of `choices`, for people to read. See `Game.display_names`."""
        names = (
            self._game._hook("display_names")(self._state).get(self.purpose, {})
            if self._game
            else {}
        )
        return [names.get(choice, str(choice)) for choice in self.choices]

    @property
    def faces(self) -> list[str | None]:
        """An SVG picture of each of `choices`, or `None`. See `Game.outcome_face`."""
        game, state = self._game, self._state
        faces = (
            game and game._hook("outcome_face")(state, self.purpose, each) for each in self.choices
        )
        return [None if face is None else str(face) for face in faces]


class Conflict(LudocoreError):
    """Somebody else changed the match first. Read the match again before you retry.

    The `code` is one of these:

    - `conflict`: the match is no longer at the expected version, or another request to undo or redo
      must be answered first.
    - `no_request`: no request to undo or redo is waiting for an answer.
    - `request_changed`: a different request has replaced the one that you are answering.
    """

    code = "conflict"


class NotFound(LudocoreError):
    """There is no such game, match, player or bot. The `code` is `not_found`."""

    code = "not_found"


class NotAllowed(LudocoreError):
    """The caller may not do this, for example because the match's undo policy forbids it.

    The `code` is one of these:

    - `not_allowed`: any refusal that has no more specific code.
    - `match_over`: the match is already over, so nobody can abandon, resign or adjudicate it.
    - `resigned`: a player who has resigned tries to resign again or to take part in an undo.
    - `out_of_time`: an undo, a redo or a script came after a player's deadline.
    """

    code = "not_allowed"


class InvalidInput(LudocoreError):
    """An argument or a file is wrong. The message names the file, line or field.

    The `code` is one of these:

    - `invalid_input`: any wrong input that has no more specific code.
    - `too_large`: a file or a script exceeds its size limit.
    - `damaged`: an exported log is damaged.
    - `impossible_outcome`: an outcome that was supplied for the set-up is not possible.
    - `nothing_to_undo`, `nothing_to_redo`: there are fewer moves to undo or redo than requested.
    - `expectation_failed`: an `expect` line of a script does not hold.
    """

    code = "invalid_input"


class StorageError(LudocoreError):
    """The database cannot be read or written.

    The `code` is one of these:

    - `storage_error`: any failure that has no more specific code.
    - `busy`: the wait for another user of the database timed out. You can try again.
    - `damaged`: the database, or a match that is stored in it, is damaged.
    """

    code = "storage_error"


class BrokenGame(LudocoreError):
    """A game's own code has a mistake that its author must fix. The `code` is `broken_game`.

    The message names the cause. For example, a move passes the turn to somebody who is not playing,
    emits an event that is not in `Game.events`, or changes the state outside an event's `apply`. If
    a move raised this error, the move is taken back and nothing is stored, so you can fix the game
    and continue the match.
    """

    code = "broken_game"
