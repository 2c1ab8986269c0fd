"""Moves: what a player decides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Struct
from msgspec.structs import asdict, astuple

from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.secrecy import Audience
from ludocore.engine.state import State
from ludocore.engine.turn import Turn
from ludocore.engine.words import find, unknown

S = TypeVar("S", bound=State)


def require(condition: object, reason: str) -> None:
    """Refuse the move, with a sentence that says why, unless the condition holds."""
    if not condition:
        raise IllegalMove(reason)


class Slot:
    """The words that can fill a field of a move: `cell: Annotated[str, Slot("cell", CELLS)]`.

    `values` is a sequence, or a function of the state that gives one. Refusals quote it, so it
    must be public knowledge: all the cards of the game, not those of one hand.
    """

    def __init__(self, noun: str, values: Sequence[Any] | Callable[[Any], Sequence[Any]]) -> None:
        self.noun = noun
        self.values: Callable[[Any], Sequence[Any]] = (
            values if callable(values) else lambda state: values
        )

    def read(self, word: str, state: State) -> Any:
        """The value that a typed word stands for."""
        values = self.values(state)
        if word in values:
            return word
        value = find(word, values)
        if value is None:
            raise IllegalMove(unknown(self.noun, word, values), code="unreadable_move")
        return value


Player = Annotated[str, Slot("player", lambda state: state.players)]
"""A field of a move that names a player."""


@dataclass_transform(frozen_default=True)
class Move(Struct, Generic[S], frozen=True):
    """One kind of move. Its docstring is its line in `ludocore rules`."""

    notation: ClassVar[str]
    """A first word, then words and `{field}` slots: `"dig {cell}"`."""
    anytime: ClassVar[bool] = False
    """Whether a player may make it out of turn."""

    def check(self, state: S, player: str, /) -> None:
        """Refuse the move with `require`, if the rules do. Changes nothing."""

    def play(self, turn: Turn[S], /) -> None:
        """Do what the rulebook says, by emitting events."""
        raise BrokenGame(f"{type(self).__name__} has no `play` method.")

    @classmethod
    def legal(cls, state: S, player: str, /) -> Iterable[Self]:
        """The canonical moves of this kind that `check` accepts. Override only for speed."""
        for move in cls.spellable(state):
            try:
                move.check(state, player)
            except IllegalMove:
                continue
            if move.canonical(state) == move:
                yield move

    @classmethod
    def spellable(cls, state: S, /) -> Iterator[Self]:
        """Every move of this kind that the notation can say, legal or not."""
        for values in product(*(slot.values(state) for slot in slots_of(cls).values())):
            yield cls(*values)

    def canonical(self, state: S, /) -> Self:
        """Of several spellings with one effect, the one that is listed."""
        return self

    def seen_by(self, state: S, player: str, /) -> Audience:
        """Who sees the `Secret` fields of this move in the log."""
        return (player,)

    def label(self, state: S, player: str, /) -> str:
        """A legal move as a phrase with its cost, for a button. Only its player reads it."""
        return str(self)

    def parts(self, state: S, player: str, /) -> Sequence[str]:
        """The parts of the picture that a legal move touches, as one would point at them."""
        return [str(value) for value in astuple(self)]

    def estimate(self, state: S, player: str, /) -> float | None:
        """What a legal move adds to `Game.evaluate` on average, where that beats trying it."""
        return None

    def __str__(self) -> str:
        return self.notation.format_map(asdict(self))


@cache
def slots_of(kind: type[Move[Any]]) -> dict[str, Slot]:
    """The slot of each field of a move."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: _slot(kind, name, hints[name]) for name in kind.__struct_fields__}


def _slot(kind: type, name: str, hint: Any) -> Slot:
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
        for mark in marks:
            if isinstance(mark, Slot):
                return mark
    if get_origin(hint) is Literal:
        return Slot(name, get_args(hint))
    raise BrokenGame(f"{kind.__name__}.{name} must be a Literal, or Annotated with a Slot.")
