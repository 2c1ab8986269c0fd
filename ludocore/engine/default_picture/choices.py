"""Deciding what a player clicks for each field of a move: a card, or a choice from a row."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ludocore.engine.default_picture.scene import Place, Scene
from ludocore.engine.default_picture.vocabulary import translated_word
from ludocore.engine.moves import Move
from ludocore.engine.slots import Slot, slots_of
from ludocore.engine.state import State

_MOST_CHOICES = 30
_POSITION_NOUNS = ("position", "index")


class Choice(NamedTuple):
    """One value of a field."""

    part: str
    value: Any
    name: str


class Row(NamedTuple):
    """The values of a field of a move."""

    verb: str
    noun: str
    label: str
    choices: list[Choice]


class Choices:
    """The parts that stand for one player's moves.

    A card's part has the card's id as its name. Any other part is named `field:value`, because the
    quantity 2 and the face 2 of one bid are different things to click.
    """

    def __init__(
        self, scene: Scene, state: State, kinds: Sequence[Any], legal: Sequence[Move[Any]]
    ) -> None:
        self._scene, self._state, self._legal = scene, state, legal
        self._cards = set(scene.visible_cards())
        self._kinds = [
            kind
            for kind in kinds
            if not (state.result or (kind._during and getattr(state, "phase") not in kind._during))  # noqa: B009
        ]
        self._rows = {
            (kind, field): row
            for kind in self._kinds
            for field, slot in slots_of(kind).items()
            if (row := self._row(kind, field, slot))
        }
        self.live = {part for move in legal for part in self.parts(move)}
        """The parts that belong to a legal move."""

    def rows(self) -> list[Row]:
        """Return the rows of the moves that this phase allows, whether or not they are legal now.

        The picture then keeps its layout from one turn to the next. Moves share equal rows.
        """
        rows: dict[str, Row] = {}
        for row in self._rows.values():
            taken = {choice.part for other in rows.values() for choice in other.choices}
            if fresh := [choice for choice in row.choices if choice.part not in taken]:
                rows[fresh[0].part] = row._replace(choices=fresh)
        return [*rows.values()]

    def parts(self, move: Move[Any]) -> list[str]:
        """Return the names of the parts that a player clicks to make a move."""
        kind = type(move)
        if kind.parts is not Move.parts:
            return list(move.parts(self._state, self._scene.viewer or ""))
        if not slots_of(kind) and kind.notation.split()[0] == "draw":
            decks = [p.key for p in self._scene.places if p.kind == "deck" and p.items]
            return [f"place:{key}" for key in decks if len(decks) == 1]
        return list(self._parts_of_fields(move))

    def _parts_of_fields(self, move: Move[Any]) -> Iterator[str]:
        kind = type(move)
        for field, slot in slots_of(kind).items():
            value = getattr(move, field)
            if (kind, field) in self._rows:
                yield f"{field}:{slot.write(value)}"
            elif hand := self._hand_by_position(kind, slot):
                yield position_part(hand, value - min(slot.values(self._state)))
            elif self._names_cards(slot):
                yield slot.write(value)

    def _row(self, kind: Any, field: str, slot: Slot) -> Row | None:
        scene, values = self._scene, list(slot.values(self._state))
        if not scene.viewer or self._names_cards(slot) or self._hand_by_position(kind, slot):
            return None
        if values == list(scene.seats):
            chosen = {getattr(move, field) for move in self._legal if type(move) is kind}
            values = [name for name in values if name != scene.viewer or name in chosen]
            if len(values) < 2:
                return None
        if kind.parts is not Move.parts or not 0 < len(values) <= _MOST_CHOICES:
            return None
        names = scene.names.get(slot.noun, {})
        choices = [
            Choice(f"{field}:{slot.write(value)}", value, str(names.get(value, value)))
            for value in values
        ]
        label = translated_word(slot.noun, slot._module)
        return Row(scene.words(kind.notation.split()[0]), slot.noun, label, choices)

    def _names_cards(self, slot: Slot) -> bool:
        return slot.noun == "card" or any(
            isinstance(value, str) and value in self._cards for value in slot.values(self._state)
        )

    def _hand_by_position(self, kind: Any, slot: Slot) -> Place | None:
        """Return the viewer's hand, if this slot counts its cards and not another player's."""
        seat, state = self._scene.own_seat, self._state
        if slot.noun not in _POSITION_NOUNS or not (seat and seat.places):
            return None
        if any(other.noun == "player" for other in slots_of(kind).values()):
            return None
        counts = all(type(value) is int for value in slot.values(state))
        return seat.places[0] if counts and seat.places[0].kind == "ordered" else None

    def first_position(self) -> int | None:
        """Return the number of the viewer's first card, if moves name their cards by position."""
        for kind in self._kinds:
            for slot in slots_of(kind).values():
                if self._hand_by_position(kind, slot):
                    return min(slot.values(self._state), default=None)
        return None

    def picks_from(self, parts: Sequence[str]) -> bool:
        """Whether the viewer is choosing among these cards, even if none of them may be played."""
        if not self.live.isdisjoint(parts):
            return True
        slots = [
            s for kind in self._kinds if kind.parts is Move.parts for s in slots_of(kind).values()
        ]
        in_turn = any(not move.anytime for move in self._legal)
        return (
            in_turn and self._cards.isdisjoint(self.live) and any(s.noun == "card" for s in slots)
        )


def position_part(hand: Place, index: int) -> str:
    """Return the name of the part for a card of the viewer's hand, counting from 0."""
    return f"{hand.key}:{index + 1}"
