"""The state of a match, and how it is copied."""

from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from functools import cache
from keyword import iskeyword
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    Self,
    TypeAlias,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Struct

from ludocore.engine.annotations import field_types, types_in
from ludocore.engine.components import Component

Copier: TypeAlias = Callable[[Any], Any]


@dataclass_transform(frozen_default=True)
class Fixed(Struct, frozen=True):
    """The base class for immutable records, such as a card or a tile.

    Declare the fields with annotations, as in a frozen dataclass. Copies of a state share these
    records instead of copying them, so do not change a list or a dict inside one. A record that
    holds a component, such as a `Deck`, is copied. Events, options and editions can hold these
    records too.

    Examples:
        >>> from ludocore.engine import Fixed
        >>> class Tile(Fixed):
        ...     terrain: str
        ...     points: int = 0
        >>> Tile("temple", 3)
        Tile(terrain='temple', points=3)
    """


class Result(Fixed):
    """The winners and final scores of a finished match, and why it ended.

    Two results are equal if their winners and scores are equal, whatever their reasons.

    Attributes:
        winners: The names of the players who won. There are several if they share the win, and none
            if no player won.
        scores: Each player's final score, by name.
        reason: `"resigned"`, `"timeout"`, `"adjudicated"` or `"abandoned"` if the match was cut
            short. Otherwise it is what `Game.ending` returns, or `"finished"` if the game names no
            ending. In a game's own `state.result`, it is `None` when the rules ended the match.
    """

    winners: list[str]
    scores: dict[str, int]
    reason: str | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return (self.winners, self.scores) == (other.winners, other.scores)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Round(Fixed):
    """A round in which several players act at once. See `Turn.pass_to_all`."""

    opener: str
    waiting: tuple[str, ...]
    sealed: bool
    held: tuple[tuple[str, str], ...] = ()
    """Each player who has sealed a move, with its notation, in seat order."""


class State(Struct, kw_only=True):
    """Everything that is true of a match at one moment, including its secrets.

    Subclass it, and declare your game's fields with annotations. Give each field a default, or fill
    it in `Game.new_state`. Only an event's `apply` may change the state. Wrap a field's type in
    `Secret` to keep it out of the default view. A default such as `Deck(CARDS)` or `Hands()` is
    copied for each state.

    The engine copies a state according to its annotations, so they must be accurate. For example, a
    list in a field that is annotated as a tuple would be shared between copies.

    Attributes:
        players: The names of the players, in the order in which they were listed.
        to_move: The player who must act next, or `None` once the match is over. Change it by
            calling `Turn.pass_to`. While several players act at once, it is the first of them.
        result: The `Result` that `Turn.finish` recorded, or `None` while the match is running.
        outcomes_so_far: How many outcomes of each purpose chance has produced. The engine uses this
            to derive the next outcome, so do not change it.

    Examples:
        >>> from ludocore.engine import State
        >>> class Board(State):
        ...     marks: dict[int, str] = {}
        >>> board = Board(players=("ana", "bo", "cy"))
        >>> board.after("cy")
        'ana'
        >>> board.around("bo")
        ('bo', 'cy', 'ana')
    """

    players: tuple[str, ...]
    to_move: str | None = None
    result: Result | None = None
    outcomes_so_far: dict[str, int] = {}
    # The engine's other fields start with an underscore, so that a game can use the plain names.
    _round: Round | None = None
    _resigned: tuple[str, ...] = ()
    _eliminated: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if (own := vars(cls).get("__post_init__")) is not None:

            def copy_defaults_first(state: State) -> None:
                _copy_default_components(state)
                own(state)

            cls.__post_init__ = copy_defaults_first  # type: ignore[assignment,method-assign]

    def __post_init__(self) -> None:
        _copy_default_components(self)
        if inherited := getattr(super(), "__post_init__", None):  # From a game's own mixin.
            inherited()

    def after(self, player: str) -> str:
        """Return the player who is listed after `player`. The first player follows the last.

        Args:
            player: The name of a player.

        Raises:
            ValueError: There is no such player.
        """
        players = self.players
        return players[players.index(player) + 1 - len(players)]

    def around(self, first: str) -> tuple[str, ...]:
        """Return all the players in their listed order, starting with `first` and wrapping round.

        Args:
            first: The name of the player to start with.

        Raises:
            ValueError: There is no such player.
        """
        seat = self.players.index(first)
        return self.players[seat:] + self.players[:seat]

    def copy(self) -> Self:
        """Return an independent copy of the state.

        Values whose annotation says that they are immutable, such as strings and `Fixed` records,
        are shared with the copy.
        """
        return _COPIERS[self.__class__](self)  # type: ignore[no-any-return]


def declares_components(hint: Any) -> bool:
    """Whether a type contains a component, which is mutable even in a `Fixed` record."""
    parts = types_in(hint, enter_records=True)
    return any(isinstance(part, type) and issubclass(part, Component) for part in parts)


def _copy_default_components(state: State) -> None:
    """Do for a default such as `Hands()` what msgspec does for an empty list."""
    for name, default in _defaults_with_components(state.__class__):
        if getattr(state, name) is default:
            setattr(state, name, deepcopy(default))


@cache
def _defaults_with_components(kind: type[State]) -> list[tuple[str, object]]:
    defaults = zip(
        reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False
    )
    return [
        (name, value) for name, value in defaults if declares_components(field_types(kind)[name])
    ]


class _Copiers(dict[type[Struct], Copier]):
    """The function that copies each class of struct.

    It is written as source code on first use, as `dataclasses` does for `__init__`. That is twice
    as fast as a loop over the fields, and a search copies a state for every line that it tries.
    """

    def __missing__(self, kind: type[Struct]) -> Copier:
        hints, lines = get_type_hints(kind), ["def copy(struct):", "twin = struct.__copy__()"]
        for name in kind.__struct_fields__:
            field = f"struct.{name}" if _is_a_name(name) else f"getattr(struct, {name!r})"
            if code := _code_that_copies(field, hints[name]):
                lines.append(
                    f"twin.{name} = {code}"
                    if _is_a_name(name)
                    else f"setattr(twin, {name!r}, {code})"
                )
        scope: dict[str, Any] = {"copiers": self, "deepcopy": deepcopy}
        exec("\n    ".join([*lines, "return twin"]), scope)
        return self.setdefault(kind, scope["copy"])


_COPIERS = _Copiers()


def _is_a_name(text: str) -> bool:
    """Whether a field can be written in source code. `msgspec.defstruct` accepts keywords too."""
    return text.isascii() and not iskeyword(text)


def _code_that_copies(value: str, hint: Any) -> str | None:
    """Return an expression that copies a value of this type, or `None` if copies can share it."""
    origin, parts = get_origin(hint), [part for part in get_args(hint) if part is not ...]
    if origin is Literal or hint in (int, str, bool, float, bytes, NoneType):
        return None
    if origin in (tuple, frozenset, Union, UnionType):
        return f"deepcopy({value})" if any(_code_that_copies("_", p) for p in parts) else None
    if origin in (list, set, dict):
        if (item := _code_that_copies("item", parts[-1])) is None:
            return f"{value}.copy()"
        if origin is dict:
            return f"{{key: {item} for key, item in {value}.items()}}"
        items = f"[{item} for item in {value}]"
        return items if origin is list else f"set({items})"
    if isinstance(hint, type) and issubclass(hint, Fixed | Enum) and not declares_components(hint):
        return None
    if isinstance(hint, type) and issubclass(hint, Struct) and not hint.__struct_config__.frozen:
        return f"copiers[{value}.__class__]({value})"
    is_component = (origin or hint) in Component.__subclasses__()
    return f"{value}.__deepcopy__({{}})" if is_component else f"deepcopy({value})"
