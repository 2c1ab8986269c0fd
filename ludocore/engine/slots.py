"""Slots, which define what a player can type for each field of a move."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.matching import find, unknown
from ludocore.engine.phrases import in_order, quoted
from ludocore.engine.state import State
from ludocore.engine.translation import gettext, translated_noun

Choose: TypeAlias = Callable[[Sequence[Any]], Any]

_LONGEST_NUMBER = 24
_NUMBER = re.compile(r"([-+\u2212]?)(?=\.?\d)(\d*)(?:\.(\d*))?")
_NEARBY = 200
_SETS = (set, frozenset)


def unreadable(reason: str) -> IllegalMove:
    """Build the error for a move that cannot be parsed."""
    return IllegalMove(reason, code="unreadable_move")


def decimal(hundredths: int) -> str:
    """Format a whole number of hundredths as a decimal, without trailing zeros.

    Args:
        hundredths: The value, as a `Number` field holds it.

    Returns:
        The number as a player would type it.

    Examples:
        >>> from ludocore.engine import decimal
        >>> decimal(1250), decimal(-25), decimal(300)
        ('12.5', '-0.25', '3')
    """
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' * (hundredths < 0)}{whole}.{part:02}".rstrip("0").rstrip(".")


def hundredths(word: str) -> int | None:
    """Parse a decimal into a whole number of hundredths, rounding to the nearest.

    Args:
        word: A decimal with an optional sign and no exponent, in at most 24 characters.

    Returns:
        The number of hundredths, or `None` if `word` is not such a decimal.

    Examples:
        >>> from ludocore.engine import hundredths
        >>> hundredths("12.5"), hundredths("0.129"), hundredths("1e3")
        (1250, 13, None)
    """
    found = _NUMBER.fullmatch(word) if len(word) <= _LONGEST_NUMBER else None
    if found is None:
        return None
    sign, whole, part = found.groups("")
    size = (int(whole + part[:3].ljust(3, "0")) + 5) // 10
    return size if sign in "+" else -size


def _ordered(values: Sequence[Any]) -> Sequence[Any]:
    """Sort a set, so that the legal moves come in the same order in every process."""
    return in_order(values) if isinstance(values, _SETS) else values


class Slot:
    """The values that a field of a move can have. Put it inside `Annotated`.

    The engine uses the slot to read what a player types, in any letter case, and to list the legal
    moves. A game only declares slots; the engine calls their methods.

    Error messages quote the values, so they must be public knowledge. For example, use all the
    cards of the game and not the cards in one hand, and let `Move.check` refuse a card that the
    player does not hold.

    Args:
        noun: What error messages call a value, such as `"square"`.
        values: A sequence of values, or a function that takes the state and returns such a
            sequence. `str(value)` is what a player types, and must be a single word.

    Attributes:
        noun: What error messages call a value.
        values: A function that takes the state and returns the values.
        listable: Whether the values can be enumerated. It is false for `Number` and `Repeated`.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Move, Slot
        >>> class Mark(Move):
        ...     notation = "mark {square}"
        ...     square: Annotated[int, Slot("square", range(1, 10))]
        >>> str(Mark(5))
        'mark 5'
    """

    listable = True

    def __init__(self, noun: str, values: Sequence[Any] | Callable[[Any], Sequence[Any]]) -> None:
        self.noun = noun
        frame = sys._getframe(1)
        while frame.f_globals is globals() and frame.f_code.co_name == "__init__":
            frame = frame.f_back or frame
        self._module: str = frame.f_globals.get("__name__", "")
        """The module that declares the slot, whose catalogue has the noun."""
        self.always = () if callable(values) else _ordered(values)
        """The values if they are a fixed sequence. It is empty if they depend on the state."""

        def current(state: Any) -> Sequence[Any]:
            found = values(state) if callable(values) else self.always
            return found if found.__class__ is tuple else _ordered(found)

        self.values: Callable[[Any], Sequence[Any]] = current

    @property
    def _noun(self) -> str:
        """What error messages call a value, in the current language."""
        return translated_noun(self.noun, self._module)

    def read(self, word: str, state: State) -> Any:
        """Convert what a player typed into the field's value.

        Args:
            word: The text for this field.
            state: The current state.

        Returns:
            The value that the text stands for.

        Raises:
            IllegalMove: The text stands for none of the slot's values.
        """
        values = self.values(state)
        if word in values:
            return word
        value = find(word, values)
        if value is None:
            raise unreadable(unknown(self._noun, word, values))
        return value

    def write(self, value: Any) -> str:
        """Return a value as it is written in the move's notation.

        Args:
            value: The value of the field.
        """
        return str(value)

    def admit(self, value: Any, state: State) -> None:
        """Check that a value belongs to this slot, as is needed for a move that was built in code.

        Args:
            value: The value of the field.
            state: The current state.

        Raises:
            IllegalMove: The value is not one of the slot's values.
        """
        if value not in (values := self.values(state)):
            raise unreadable(unknown(self._noun, value, values))

    def usage(self, field: str) -> str:
        """Return the placeholder that help shows for the field, such as `CELL` in `dig CELL`.

        Args:
            field: The name of the field.
        """
        return field.upper()

    def sample(self, state: State, choose: Choose, near: Any = None) -> Any:
        """Pick a value for `check_game` to try.

        Args:
            state: The current state.
            choose: A function that returns a random item of a sequence.
            near: The field's value in a legal move, if a similar value is wanted. Only `Number` and
                `Repeated` use it.

        Returns:
            A value of this slot, which may or may not make a legal move.
        """
        return choose(self.values(state))


class Number(Slot):
    """A slot for a decimal number, such as a coordinate.

    A player types a decimal such as `12.5`, and the field holds it as an `int` of hundredths, here
    1250. `decimal` and `hundredths` convert between the two. Moves with such a field cannot all be
    listed, so set `Game.menu` and override `Game.legal_moves`.

    Args:
        noun: What error messages call the number, such as `"angle"`.
        least: The smallest allowed value, in hundredths.
        most: The largest allowed value, in hundredths.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Move, Number
        >>> class Aim(Move):
        ...     notation = "aim {angle}"
        ...     angle: Annotated[int, Number("angle", 0, 36000)]
        >>> str(Aim(1250))
        'aim 12.5'
    """

    listable = False

    def __init__(self, noun: str, least: int, most: int) -> None:
        super().__init__(noun, ())
        self._range = range(least, most + 1)

    def read(self, word: str, state: State) -> int:
        """Parse a decimal into hundredths. Raise `IllegalMove` if it is invalid or out of range."""
        value = hundredths(word)
        if value is None:
            raise unreadable(
                gettext(
                    "The {noun} must be a number like 12 or 12.75, of at most {longest_number} "
                    "characters, not {word}.",
                    noun=self._noun,
                    longest_number=_LONGEST_NUMBER,
                    word=quoted(word),
                )
            )
        self.admit(value, state)
        return value

    def write(self, value: Any) -> str:
        """Return a number of hundredths as a decimal."""
        return decimal(value) if type(value) is int else str(value)

    def admit(self, value: Any, state: State) -> None:
        """Raise `IllegalMove` unless the value is an `int` within the bounds."""
        if type(value) is not int:
            given = f"the {type(value).__name__} {quoted(value)}"
            raise unreadable(
                f"The {self.noun} must be an int that counts hundredths, such as 1250 for 12.5, "
                f"not {given}."
            )
        if value not in self._range:
            least, most = decimal(self._range[0]), decimal(self._range[-1])
            raise unreadable(
                gettext(
                    "The {noun} must be from {least} to {most}, not {value}.",
                    noun=self._noun,
                    least=least,
                    most=most,
                    value=decimal(value),
                )
            )

    def sample(self, state: State, choose: Choose, near: Any = None) -> Any:
        """Pick a value within the bounds, at most 200 hundredths from `near` if that is given."""
        if near is None:
            return choose(self._range)
        at = self._range.index(near)
        return choose(self._range[max(0, at - _NEARBY) : at + _NEARBY])


class Repeated(Slot):
    """A slot for one or more groups of values, such as the points of a path.

    The field holds a tuple with one tuple for each group. A move can have at most one such field.
    Moves with such a field cannot all be listed, so set `Game.menu` and override
    `Game.legal_moves`.

    Args:
        noun: What error messages call one group, such as `"point"`.
        *slots: The slot for each value in a group.
        most: The largest allowed number of groups.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Move, Number, Repeated
        >>> X, Y = Number("x", -500, 500), Number("y", 0, 2000)
        >>> class Bowl(Move):
        ...     notation = "bowl {path}"
        ...     path: Annotated[tuple[tuple[int, int], ...], Repeated("point", X, Y, most=5)]
        >>> str(Bowl(((0, 950), (-25, 1200))))
        'bowl 0 9.5 -0.25 12'
    """

    listable = False

    def __init__(self, noun: str, *slots: Slot, most: int) -> None:
        super().__init__(noun, ())
        self._slots, self._most = slots, most
        self._form = " ".join(slot.usage(slot.noun) for slot in slots)

    def read(self, word: str, state: State) -> tuple[tuple[Any, ...], ...]:
        """Parse words separated by spaces into groups. Raise `IllegalMove` if they do not fit."""
        words, size = word.split(), len(self._slots)
        self._require_shape([words[at : at + size] for at in range(0, len(words), size)])
        values = [self._slots[at % size].read(each, state) for at, each in enumerate(words)]
        return tuple(tuple(values[at : at + size]) for at in range(0, len(values), size))

    def write(self, value: Any) -> str:
        """Return the values of all the groups, separated by spaces."""
        if not _is_nested(value):
            return str(value)
        pairs = (pair for group in value for pair in zip(self._slots, group, strict=False))
        return " ".join(slot.write(each) for slot, each in pairs)

    def admit(self, value: Any, state: State) -> None:
        """Raise `IllegalMove` unless the value is a tuple of 1 to `most` valid groups."""
        if not _is_nested(value):
            raise unreadable(
                f"The field must be a tuple with one tuple for each {self.noun}, "
                f"not {quoted(value)}."
            )
        self._require_shape(value)
        for group in value:
            for slot, each in zip(self._slots, group, strict=True):
                slot.admit(each, state)

    def usage(self, field: str) -> str:
        """Return the placeholder that help shows for the field, such as `X Y [X Y ...]`."""
        return f"{self._form} [{self._form} ...]"

    def sample(self, state: State, choose: Choose, near: Any = None) -> Any:
        """Pick a single group, or vary the last group of `near` if that is given."""
        *kept, last = near or [[None] * len(self._slots)]
        pairs = zip(self._slots, last, strict=True)
        return (*kept, tuple(slot.sample(state, choose, each) for slot, each in pairs))

    def _require_shape(self, groups: Sequence[Sequence[Any]]) -> None:
        if len(groups) > self._most:
            raise unreadable(
                gettext(
                    "A move has at most {most} {noun}s, not {count}.",
                    most=self._most,
                    noun=self._noun,
                    count=len(groups),
                )
            )
        if {len(group) for group in groups} != {len(self._slots)}:
            raise unreadable(
                gettext("Write {form} for each {noun}.", form=self._form, noun=self._noun)
            )


def _is_nested(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(group, tuple) for group in value)


Player = Annotated[str, Slot("player", lambda state: state.players)]
"""The type of a move's field that names one of the match's players, as in `opponent: Player`.

It accepts the mover's own name too, so refuse that in `Move.check` if the rules forbid it.
"""


@cache
def slots_of(kind: Any) -> dict[str, Slot]:
    """Return the slot of each field of a `Move` subclass."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: _slot(kind, name, hints[name]) for name in kind.__struct_fields__}


def _slot(kind: type, name: str, hint: Any) -> Slot:
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
        for mark in marks:
            if isinstance(mark, Slot):
                return mark
    if get_origin(hint) is Literal:
        slot = Slot(name, get_args(hint))
        slot._module = kind.__module__
        return slot
    raise BrokenGame(f"{kind.__name__}.{name} must be a Literal, or Annotated with a Slot.")
