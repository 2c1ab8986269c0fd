"""The settings that are fixed when a match starts: the players, the options and the edition."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal

import msgspec

from ludocore.engine.annotations import field_types, types_in
from ludocore.engine.errors import InvalidInput
from ludocore.engine.state import Fixed


class Field(Fixed):
    """The help text and the limits of a field of `Options` or of an `Edition`.

    Put it inside `Annotated`. ludocore checks the limits when a match is started, and raises
    `InvalidInput` for a value that breaks them.

    Attributes:
        help: The description that players are shown for an option.
        least: The smallest allowed number, or the smallest allowed length of a tuple or a string.
        most: The largest allowed number, or the largest allowed length of a tuple or a string.
        pattern: A regular expression that the whole string must match. A string that matches only
            in lower case or in upper case is converted to that case.
        shape: The pattern in words, for the error message. It follows "must be".
        omit_default: Whether a match is stored without this field while it has its default. Set it
            on a field that you add to a released game, so that the earlier version of the game can
            still open the matches that do not use it. The default must then never change.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Field
        >>> Goal = Annotated[int, Field("the score that wins", least=10, most=500)]
        >>> Cell = Annotated[str, Field(pattern="[a-h][1-8]", shape="a square such as e4")]
    """

    help: str = ""
    least: int | None = None
    most: int | None = None
    pattern: str | None = None
    shape: str = ""
    omit_default: bool = False


Word = Annotated[str, Field(pattern=r"[\w-]{1,32}", shape="one word, of letters and digits")]
"""The type of a name in an edition that players will type in moves, such as a card's name.

It is a string of 1 to 32 letters, digits, `-` or `_`.
"""


class Options(Fixed, kw_only=True):
    """The variants that players can choose when they start a match.

    Subclass it, give every field a default, and set `Game.options` to the subclass. The chosen
    values reach `Game.new_state` as `setup.options`. Options are always public.

    A field may be a `bool`, an `int`, a `str`, a `Literal`, a `tuple[X, ...]`, a dict or a `Fixed`
    record, and may be optional. Annotate it with a `Field` to add help and limits. You can add a
    field to a released game, because stored matches then get its default.

    Attributes:
        chance: With `"auto"`, ludocore rolls and draws. With `"manual"`, every outcome must be
            supplied, for example from a real table. Every game has this option.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Field, Options, require
        >>> class RaceOptions(Options):
        ...     laps: Annotated[int, Field("the length of the race", least=1, most=9)] = 3
        ...     teams: bool = False
        ...
        ...     def check(self, players):
        ...         require(not self.teams or len(players) == 4, "teams needs four players.")
        >>> RaceOptions().laps
        3
    """

    chance: Annotated[
        Literal["auto", "manual"],
        Field("Choose manual to enter every roll and draw yourself, as from a real table."),
    ] = "auto"

    def check(self, players: tuple[str, ...]) -> None:
        """Refuse options that cannot work together, or with these players.

        This runs when a match is started, after each field has been checked against its type and
        its limits. Refuse with `require`, or raise `InvalidInput`. Start the reason with the
        field's name, because ludocore puts "The option" in front of it. The default accepts
        everything.

        Args:
            players: The names of the players.

        Raises:
            InvalidInput: The options cannot work.
        """


class OptionsWithAges(Options, kw_only=True):
    """Options for a game whose rules use the players' ages, as in "the youngest player starts".

    If your subclass overrides `check`, call `super().check(players)` in it.

    Attributes:
        ages: One age from 0 to 150 for each player, in the order in which the players are listed.
            It is empty by default, and the first listed player then counts as the youngest.

    Examples:
        >>> from ludocore.engine import OptionsWithAges
        >>> OptionsWithAges(ages=(12, 9)).youngest_first(("ana", "bo"))
        ['bo', 'ana']
    """

    ages: Annotated[
        tuple[Annotated[int, Field(least=0, most=150)], ...],
        Field("One age for each player. Without ages, the first player counts as the youngest."),
    ] = ()

    def check(self, players: tuple[str, ...]) -> None:
        """Check that there is either one age for each player or none at all.

        Args:
            players: The names of the players.

        Raises:
            InvalidInput: The number of ages is wrong.
        """
        if self.ages and len(self.ages) != len(players):
            raise InvalidInput(
                f"ages needs one age for each of the {len(players)} players, not {len(self.ages)}."
            )

    def youngest_first(self, players: tuple[str, ...]) -> list[str]:
        """Sort the players by age.

        Args:
            players: The names of all the players, in their listed order.

        Returns:
            The names, youngest first. Players of the same age stay in their listed order.
        """
        ages = dict(zip(players, self.ages, strict=False))
        return sorted(players, key=lambda player: ages.get(player, 0))


class Edition(Fixed, kw_only=True):
    """The components of a game, such as its boards, cards and figures, as read from a TOML file.

    Subclass it with a field for each key of the file, and set `Game.edition` to the subclass. The
    fields can have the same types as those of `Options`. Use `Field` for limits, and `Word` for
    names that players type in moves.

    A match uses `Game.edition_file` unless it is started with another file. The edition reaches
    `Game.new_state` as `setup.edition`. It is stored with the match and is always public. If you
    add a field to a released game, give it a default so that stored matches still open.

    Attributes:
        game: The id of the game that the file is for. A file for another game is refused.
        name: The name of this edition, for people to read.
    """

    game: str
    name: Annotated[str, Field(least=1)]

    def check(self) -> None:
        """Refuse an edition that the game cannot be played with.

        This runs when the file is loaded, after each field has been checked against its type and
        its limits. Refuse with `require`, or raise `InvalidInput`. Start the reason with the
        field's name; ludocore puts the file's name in front of it. The default raises the first of
        `problems`. Override that method instead, so that an owner sees every problem at once.

        Raises:
            InvalidInput: The edition cannot work.
        """
        if callable(self.problems):  # An older game may have a field with this name.
            for _, reason in self.problems():
                raise InvalidInput(reason)

    def problems(self) -> Iterable[tuple[tuple[str | int, ...], str]]:
        """Find every reason why the game cannot be played with this edition.

        This runs after each field has been checked against its type and its limits.

        Returns:
            A path and a sentence for each problem. The path leads to the key that is at fault, as
            in `("cards", "g3")`, or `("hexes", 0, "id")` with an index from 0. ludocore uses it to
            find the line in the file. The default finds no problems.
        """
        return ()


class Setup(Fixed):
    """The settings of one match, which `Game.new_state` receives.

    Attributes:
        players: The names of the players, in the order in which they were listed.
        options: An instance of the game's `options` class.
        edition: An instance of the game's `edition` class, or `None` if the game has none.
    """

    players: tuple[str, ...]
    options: Any
    edition: Any


def as_stored(value: Any) -> Any:
    """Convert options or an edition to plain data, honouring each `Field.omit_default`."""
    if isinstance(value, tuple):
        return tuple(map(as_stored, value))
    data = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {key: as_stored(part) for key, part in zip(data, value.values(), strict=True)}
    for name, key, omitted in _stored_fields(value.__class__):
        if key in data and getattr(value, name) in omitted:
            del data[key]
        elif key in data:
            data[key] = as_stored(getattr(value, name))
    return data


def uses_added_field(value: Any) -> bool:
    """Whether a field with `Field.omit_default`, however deeply nested, has another value."""
    if isinstance(value, tuple | dict):
        return any(map(uses_added_field, value.values() if isinstance(value, dict) else value))
    return any(
        getattr(value, name) not in omitted if omitted else uses_added_field(getattr(value, name))
        for name, _, omitted in _stored_fields(value.__class__)
    )


@cache
def _stored_fields(kind: type) -> list[tuple[str, str, list[Any]]]:
    """Return the name, the key and any omitted default of each field that needs a closer look."""
    found = []
    for field in msgspec.structs.fields(kind) if issubclass(kind, msgspec.Struct) else ():
        hint = field_types(kind)[field.name]
        if any(map(_omits, types_in(hint, enter_records=True))):
            omitted = []
            if any(map(_omits, getattr(hint, "__metadata__", ()))) and not field.required:
                has_factory = field.default is msgspec.NODEFAULT
                omitted = [field.default_factory() if has_factory else field.default]
            found.append((field.name, field.encode_name, omitted))
    return found


def _omits(mark: object) -> bool:
    return isinstance(mark, Field) and mark.omit_default
