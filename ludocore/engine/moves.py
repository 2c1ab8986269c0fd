"""The `Move` class, for the decisions that players make, and `require`, for refusing them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

from msgspec import Struct

from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.phases import guard
from ludocore.engine.secrecy import Audience
from ludocore.engine.slots import slots_of
from ludocore.engine.state import State
from ludocore.engine.translation import callers_catalogue, gettext
from ludocore.engine.turn import Turn

S = TypeVar("S", bound=State)

_LABEL_WITH_COST = re.compile(r"(.+) \(([^()]{1,12})\)")


def require(condition: object, reason: str, **facts: object) -> None:
    """Refuse a move, with a reason, unless a condition holds.

    Call it in `Move.check`. It also works in `Options.check` and `Edition.check`, where the caller
    receives the refusal as `InvalidInput`.

    Args:
        condition: What the rules demand. Any true value passes.
        reason: A sentence that says what is wrong. The player reads it, so it must not contain
            anything that is hidden from them. It is translated as by `gettext`.
        **facts: The value of each `{name}` placeholder in the reason. They are filled in only if
            the move is refused.

    Raises:
        IllegalMove: The condition is false.

    Examples:
        >>> from ludocore.engine import IllegalMove, require
        >>> coins = 2
        >>> try:
        ...     require(coins >= 3, "A camp costs 3 coins, and you have {coins}.", coins=coins)
        ... except IllegalMove as refusal:
        ...     print(refusal)
        A camp costs 3 coins, and you have 2.
    """
    if not condition:
        catalogue = callers_catalogue()
        reason = catalogue.gettext(reason)
        raise IllegalMove(catalogue.fill(reason, facts) if facts else reason)


@dataclass_transform(frozen_default=True)
class Move(Struct, Generic[S], frozen=True):
    """A decision that a player can make. Write one subclass for each kind of move.

    A subclass declares its `notation` and its fields, and overrides `play` and usually `check`. Its
    own docstring is shown to players as the help for that move, for example by `ludocore rules`.
    Moves are immutable and hashable, and `str(move)` returns the notation.

    Each field must be a `Literal`, a `Player`, or `Annotated` with a `Slot`, a `Number` or a
    `Repeated`. The engine refuses any other value before it calls `check`.

    The log shows everybody the move as it was typed. If the choice is secret, as a card that is
    discarded face down is, wrap the field's type in `Secret`. The others then read `discard ?`.

    Examples:
        >>> from typing import Literal
        >>> from ludocore.engine import Move, Player, require
        >>> class Ask(Move):
        ...     '''Ask another player for a card.'''
        ...
        ...     notation = "ask {opponent} for {rank}"
        ...     opponent: Player
        ...     rank: Literal["jack", "queen", "king"]
        ...
        ...     def check(self, state, player):
        ...         require(self.opponent != player, "You cannot ask yourself.")
        >>> str(Ask("bo", "queen"))
        'ask bo for queen'
    """

    notation: ClassVar[str]
    """How a player types the move, such as `"dig {cell}"`.

    It starts with a fixed word. After that come a `{field}` placeholder for each field, and any
    other fixed words. Several kinds of move may share a first word if the rest differs. The first
    word cannot be `undo`, `redo`, `abandon` or `expect`, which are commands in scripts.
    """
    anytime: ClassVar[bool] = False
    """Whether a player may make this move when it is not their turn.

    In a round (see `Turn.pass_to_all`), such a move is played at once, and does not count as the
    player's move of that round.
    """
    _during: ClassVar[tuple[str, ...]] = ()
    _out_of_phase: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls._during and not {"check", "legal"}.isdisjoint(vars(cls)):
            guard(cls)

    def check(self, state: S, player: str, /) -> None:
        """Refuse the move if the rules forbid it. The default accepts every move.

        Refuse by calling `require`; the return value is ignored. The engine has already checked
        that the match is not over, that it is the player's turn unless the move is `anytime`, that
        the phase is one of those in `during`, and that each field holds a value of its slot.

        Args:
            state: The current state. Do not change it.
            player: The player who wants to make the move.

        Raises:
            IllegalMove: The rules forbid the move.
        """

    def play(self, turn: Turn[S], /) -> None:
        """Carry out a move that `check` has accepted. Every subclass must override this method.

        Read `turn.state`, but change it only by emitting events. The same player moves again unless
        you call `turn.pass_to` or `turn.finish`, except in a round (see `Turn.pass_to_all`). If
        this method raises an exception, the whole move is taken back and nothing is stored.

        Args:
            turn: Provides the state, the player who is moving, chance and `emit`.

        Raises:
            BrokenGame: The subclass does not override this method.
        """
        raise BrokenGame(f"{type(self).__name__} has no `play` method.")

    @classmethod
    def legal(cls, state: S, player: str, /) -> Iterable[Self]:
        """List the legal moves of this kind.

        The default calls `check` on every move from `spellable`. Override it only for speed, and
        return the same moves.

        Args:
            state: The current state. Do not change it.
            player: The player whose moves to list.

        Returns:
            Each move that `check` accepts and that is its own `canonical` form.
        """
        for move in cls.spellable(state):
            try:
                move.check(state, player)
            except IllegalMove:
                continue
            if move.canonical(state) == move:
                yield move

    @classmethod
    def spellable(cls, state: S, /) -> Iterator[Self]:
        """Generate every move of this kind that the notation can express, whether legal or not.

        Args:
            state: The current state, on which the values of a `Slot` may depend.

        Yields:
            One move for each combination of the fields' values. A move with a `Number` or a
            `Repeated` field cannot be enumerated, so it yields nothing.
        """
        for values in product(*(slot.values(state) for slot in slots_of(cls).values())):
            yield cls(*values)

    def canonical(self, state: S, /) -> Self:
        """Return the standard form of this move, where several moves have the same effect.

        For example, a symmetrical tile looks the same in two rotations. Players may type either
        move, but only the canonical one is listed among the legal moves.

        Args:
            state: The current state. Do not change it.

        Returns:
            The equivalent move that should be listed. The default is this move itself.
        """
        return self

    def seen_by(self, state: S, player: str, /) -> Audience:
        """Return who may read the `Secret` fields of this move in the log.

        Args:
            state: The state before the move.
            player: The player who makes the move.

        Returns:
            Some players' names, `EVERYONE` or `NOBODY`. The default is only `player`.
        """
        return (player,)

    def label(self, state: S, player: str, /) -> str:
        """Describe a legal move for a button or a list of moves.

        The label is shown only to `player`, so build it from what that player knows.

        Args:
            state: The current state. Do not change it.
            player: The player who could make the move.

        Returns:
            A phrase. If the move has a cost, put it last, in round brackets and in at most 12
            characters, as in `"Dig on c4 (3 AP)"`. The default is the notation.
        """
        return str(self)

    def parts(self, state: S, player: str, /) -> Sequence[str]:
        """Name the parts of the picture that a player clicks to make this legal move.

        A name refers to a `Picture.part` or a `Picture.ghost`, or to a point such as `"@12.5,3"`
        (see `Picture.plane`). The browser table skips names that the picture does not have. If the
        clicked parts belong to several moves, in whatever order, the player chooses between those
        moves with buttons or by clicking further parts.

        Args:
            state: The current state. Do not change it.
            player: The player who could make the move.

        Returns:
            The names, in the order in which a player would click them. The default is the move's
            fields, as its notation writes them.
        """
        return list(written(self).values())

    def estimate(self, state: S, player: str, /) -> float | None:
        """Estimate how much this legal move adds to `Game.evaluate`, on average.

        The `greedy` bot uses the estimate instead of trying the move. Override this method where
        trying the move is slow, or where its result varies a lot with chance.

        Args:
            state: The state before the move. Do not change it.
            player: The player who would make the move.

        Returns:
            The expected gain. The default is `None`, which has the bot try the move.
        """
        return None

    def __str__(self) -> str:
        return self.notation.format_map(written(self))


def offer(move: Move[Any], state: State, player: str) -> dict[str, Any]:
    """Describe a legal move for a front end, splitting the cost from the end of its label."""
    label, parts = move.label(state, player), list(move.parts(state, player))
    split = _LABEL_WITH_COST.fullmatch(str(label))
    phrase, cost = split.groups() if split else (label, None)
    return {"move": str(move), "label": label, "phrase": phrase, "cost": cost, "parts": parts}


def numbered(offers: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Number the repeats of a label. On an open table, several moves can achieve the same thing."""
    seen: Counter[str] = Counter()
    for each in offers:
        seen[each["label"]] += 1
        if (n := seen[each["label"]]) > 1:
            each["phrase"] = gettext("{phrase}, option {n}", phrase=each["phrase"], n=n)
            each["label"] = f"{each['phrase']} ({each['cost']})" if each["cost"] else each["phrase"]
    return offers


def written(move: Move[Any]) -> dict[str, str]:
    """Return the text of each field of a move, as it appears in the notation."""
    texts = {}
    for name, slot in slots_of(move.__class__).items():
        texts[name] = slot.write(getattr(move, name))
    return texts
