"""The `Dice` class: dice and other values that each player keeps hidden."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar, overload

from ludocore.engine.components import Component, Holding
from ludocore.engine.errors import BrokenGame
from ludocore.engine.phrases import one_of
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, together

V = TypeVar("V", int, str)


class Dice(Component, Generic[V]):
    """The dice under each player's cup, or any other values that only their owner sees.

    `dice[player]` returns a player's values as a tuple. A view shows the viewer's own values, and
    `None` for each value of another player that has not been revealed. A bot guesses each hidden
    value by rolling it again. Values that cannot repeat, such as roles, are cards: use `Hands`.

    Keep the dice in the state, and pass `dice.of(player)` to `Turn.roll_dice`, `Turn.set_dice` and
    `Turn.reveal`. Call `set` and `show` only in an event's `apply`.

    Args:
        faces: The number of sides, or all the possible values as integers or as single words. A
            value that is listed twice is twice as likely.
        face_up: Whether everybody, including spectators, sees all the values.

    Attributes:
        faces: The possible values, sorted.
        face_up: Whether everybody sees all the values.

    Raises:
        BrokenGame: There are no faces.

    Examples:
        >>> from ludocore.engine import Dice
        >>> dice = Dice(6)
        >>> dice.set("ana", 3, 5)
        >>> dice["ana"], dice.known("ana", "bo")
        ((3, 5), ())
    """

    __slots__ = ("_shown", "_values", "face_up", "faces")

    @overload
    def __init__(self: "Dice[int]", faces: int = 6, *, face_up: bool = False) -> None: ...
    @overload
    def __init__(self, faces: Iterable[V], *, face_up: bool = False) -> None: ...
    def __init__(self, faces: Any = 6, *, face_up: bool = False) -> None:
        values: Any = range(1, faces + 1) if isinstance(faces, int) else tuple(sorted(faces))
        if not values:
            raise BrokenGame("`Dice` needs at least one face.")
        self.faces: Sequence[V] = values
        self.face_up = face_up
        self._values: dict[str, tuple[V, ...]] = {}
        self._shown: dict[str, Audience] = {}

    def __getitem__(self, player: str) -> tuple[V, ...]:
        """Return a player's values, in the order in which they were rolled or set."""
        return self._values.get(player, ())

    def of(self, player: str) -> "Holding[Dice[V]]":
        """Name one player's dice, for `Turn.roll_dice` and the like.

        Args:
            player: Who owns the dice.
        """
        return Holding(self, player)

    def set(self, player: str, *values: V) -> None:
        """Replace all of a player's values. The new values are hidden, even if the old were shown.

        Args:
            player: Who owns the dice.
            *values: The new values.

        Raises:
            BrokenGame: A value is not one of the `faces`.
        """
        if not all(value in self.faces for value in values):
            raise BrokenGame(f"These dice can show only {one_of(self.faces)}.")
        self._values[player] = values
        self._shown.pop(player, None)

    def show(self, player: str, *, to: Audience) -> None:
        """Show a player's values to others, in whose views they stay until they are replaced.

        Args:
            player: Who owns the dice.
            to: Who sees the values: some players' names, or `EVERYONE`.
        """
        self._shown[player] = together(self._shown.get(player, NOBODY), to)

    def known(self, player: str, viewer: str | None) -> tuple[V, ...]:
        """Return a player's values if the viewer sees them, and otherwise an empty tuple.

        Args:
            player: Who owns the dice.
            viewer: The name of a player, or `None` for a spectator.
        """
        shown = self._shown.get(player, NOBODY)
        sees = self.face_up or viewer == player or shown is EVERYONE or viewer in shown
        return self[player] if sees else ()

    def _audience(self, player: str, players: Iterable[str]) -> Audience:
        return EVERYONE if self.face_up else [p for p in players if p == player]

    def _view(self, players: Iterable[str], viewer: str | None) -> dict[str, Sequence[V | None]]:
        return {p: self.known(p, viewer) or [None] * len(self[p]) for p in players}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dice):
            return NotImplemented
        return all(self[player] == other[player] for player in self._values | other._values)

    def __deepcopy__(self, memo: Any) -> "Dice[V]":
        twin: Dice[V] = object.__new__(Dice)
        twin.faces, twin.face_up = self.faces, self.face_up
        twin._values, twin._shown = self._values.copy(), self._shown.copy()
        return twin

    def __repr__(self) -> str:
        return f"<Dice {self._values}>"
