"""Sorting what a viewer may see into seats, places for cards, and facts.

Each value comes from the viewer's view, or from what every player is told: the scores, whose turn
it is, the result, and who laid a card face up. Otherwise only a component's declaration is read.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_origin

from ludocore.engine.addresses import components_in
from ludocore.engine.annotations import field_types, record_fields, types_in
from ludocore.engine.components import Component
from ludocore.engine.decks import Deck
from ludocore.engine.default_picture.spellings import Pack
from ludocore.engine.default_picture.vocabulary import translated_word
from ludocore.engine.dice import Dice
from ludocore.engine.game import Game, View
from ludocore.engine.goals import goal_of, sides
from ludocore.engine.hands import Hands
from ludocore.engine.initial_state import initial_state
from ludocore.engine.piles import Pile
from ludocore.engine.rounds import to_act
from ludocore.engine.setup import Setup
from ludocore.engine.slots import Slot, slots_of
from ludocore.engine.state import State
from ludocore.engine.translation import gettext
from ludocore.engine.views import to_json

Kind = Literal["deck", "ordered", "unordered", "dice", "by player"]


@dataclass
class Place:
    """Some cards or dice that lie together. Each that the viewer may not see is `None`."""

    key: str
    label: str
    kind: Kind
    items: Sequence[Any]
    hints: Sequence[Sequence[str]] = ()
    owners: Sequence[str] = ()
    """Who laid each card, in a place of the kind "by player"."""
    open_to_others: bool = False
    """Whether it is declared that the other players see what a player holds here."""
    is_trick: bool = False
    is_past: bool = False
    """Whether this is the last trick, which is shown only as a reminder."""
    taker: str | None = None


@dataclass
class Fact:
    """A public field. Its value is `True` if the label says it all."""

    key: str
    label: str
    value: Any


@dataclass
class Seat:
    """A player, with what belongs to them. The first place is their hand."""

    number: int
    name: str
    score: int | None
    team: int | None
    acting: bool
    won: bool
    places: list[Place] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)


class Scene:
    """Everything that the default picture shows to one viewer."""

    def __init__(self, game: Game[Any], setup: Setup, state: State, viewer: str | None) -> None:
        self.viewer, self.seats = viewer, _seats(game, state)
        self.places: list[Place] = []
        self.facts: list[Fact] = []
        self.die_faces: Sequence[Any] = ()
        self.has_components = False
        self.names = game._hook("display_names")(state)
        self._module, self._types = type(game).__module__, field_types(type(state))
        self._counters = _counters(type(state))
        """The fields that start at 0. They are left out until they have counted something."""
        shown = game.view(state, viewer)
        self.view: View = to_json(shown, state.players, viewer)
        self._hint_keys: set[str] = set()
        for key, value in shown.items():
            if key not in self._hint_keys:
                self._add(str(key), self.words(str(key)), value)
        self._count_holdings()
        cards = set(_declared_cards(game, setup, state)) or set(self.visible_cards())
        self.pack = Pack(cards, self.names.get("card", {}))

    @property
    def own_seat(self) -> Seat | None:
        """The viewer's seat. A spectator has none."""
        return self.seats.get(self.viewer or "")

    def visible_cards(self) -> Iterator[str]:
        """Yield each card whose face the viewer sees."""
        held = [place for seat in self.seats.values() for place in seat.places]
        for place in (*held, *self.places):
            if place.kind != "dice":
                yield from filter(None, place.items)

    def words(self, key: str) -> str:
        """Turn the name of a field into words in the current language."""
        return translated_word(key, self._module)

    def _seen(self, value: object) -> Any:
        return to_json({"": value}, tuple(self.seats), self.viewer)[""]

    def _add(self, key: str, label: str, value: Any) -> None:
        if isinstance(value, Component):
            self._add_component(key, label, value)
        elif _holds_a_component(value):
            for step, part in _contents(value):
                name = step if step in self.seats else self.words(str(step))
                self._add(f"{key}.{step}", f"{label} {name}", part)
        elif not self._add_cards(key, label, seen := self._seen(value)):
            self._add_fact(key, label, seen)

    def _add_component(self, key: str, label: str, component: Component) -> None:
        self.has_components = True
        seen, hints = self._seen(component), self.view.get(f"{key}_hints")
        if isinstance(component, Hands | Pile) and f"{key}_hints" not in self._types:
            self._hint_keys.add(f"{key}_hints")
        else:
            hints = None
        if isinstance(component, Deck):
            self.places.append(Place(key, label, "deck", [None] * seen))
        elif isinstance(component, Pile) and (trick := self._trick(key, label, component, seen)):
            self.places += trick
        elif isinstance(component, Pile):
            kind: Kind = "ordered" if component.ordered else "unordered"
            self.places.append(Place(key, label, kind, seen, _hints(hints)))
        elif isinstance(component, Dice):
            self.die_faces = component.faces
            for name, seat in self.seats.items():
                seat.places.append(Place(key, label, "dice", seen[name]))
        elif isinstance(component, Hands):
            kind = "ordered" if component.ordered else "unordered"
            is_open = component.face_up or component.hidden_from_owner
            for name, seat in self.seats.items():
                own = _hints(hints.get(name)) if isinstance(hints, dict) else ()
                place = Place(key, label, kind, seen[name], own, open_to_others=is_open)
                seat.places.insert(0 if key in ("hand", "hands") else len(seat.places), place)

    def _trick(self, key: str, label: str, pile: Pile, seen: list[str]) -> list[Place]:
        """Return the trick and the last trick, or nothing if this pile is not a trick."""

        def place(key: str, label: str, laid: Sequence[tuple[str, Any]]) -> Place:
            cards, owners = [card for card, _ in laid], [owner for _, owner in laid]
            fits = self._are_players(owners) and len(laid) <= len(self.seats)
            return Place(key, label, "by player", cards * fits, (), owners * fits, is_trick=True)

        present = place(key, label, pile._laid)
        if "trick" not in key.split("_") or not pile.face_up or present.items != seen:
            return []
        past = place(f"last_{key}", gettext("last trick"), pile._taken[0])
        past.is_past, past.taker = True, pile._taken[1]
        return [present, past] if past.items else [present]

    def _count_holdings(self) -> None:
        """Show `tricks` as a number of tricks, and face-down cards beside a hand as a number."""
        size = next((len(place.items) for place in self.places if place.is_past), 0)
        for seat in self.seats.values():
            for place in seat.places[1:]:
                count = len(place.items)
                if size and "tricks" in place.key.split("_") and not count % size:
                    count //= size
                elif place.kind == "dice" or place.hints or any(place.items) or not count:
                    continue
                seat.places.remove(place)
                seat.facts.append(Fact(place.key, place.label, count))

    def _add_cards(self, key: str, label: str, value: Any) -> bool:
        """Add a field that is annotated with the slot of a card. Return whether it is one."""
        marks = types_in(self._types.get(key), enter_records=False)
        if not any(isinstance(mark, Slot) and mark.noun == "card" for mark in marks):
            return False
        if isinstance(value, dict) and self._are_players(value) and _are_words(value.values()):
            self.places.append(Place(key, label, "by player", [*value.values()], (), [*value]))
        elif _are_words(cards := value if isinstance(value, list) else [value] * bool(value)):
            self.places.append(Place(key, label, "ordered", cards))
        else:
            return False
        return True

    def _add_fact(self, key: str, label: str, value: Any) -> None:
        if _is_blank(value) or (value == 0 and key in self._counters):
            return
        may_name_players = key != "phase" and get_origin(self._types.get(key)) is not Literal
        names = value if isinstance(value, list) else [value]
        if isinstance(value, dict) and self._are_players(value):
            if value == {name: seat.score for name, seat in self.seats.items()}:
                return
            if not any(isinstance(each, dict | list) for each in value.values()):
                for name, each in value.items():
                    self.seats[name].facts += [] if _is_blank(each) else [Fact(key, label, each)]
                return
        elif may_name_players and self._are_some(names):
            for name in names:
                self.seats[name].facts.append(Fact(key, label, True))
            return
        self.facts.append(Fact(key, label, value))

    def _are_some(self, names: list[Any]) -> bool:
        """Whether a list picks out players. In a list of all of them, the order is the point."""
        return self._are_players(names) and len({*names}) == len(names) < max(2, len(self.seats))

    def _are_players(self, names: Any) -> bool:
        return all(isinstance(name, str) and name in self.seats for name in names)


def _seats(game: Game[Any], state: State) -> dict[str, Seat]:
    goal, result = goal_of(game), state.result
    scores: Mapping[str, int] = game._final_scores(state) or {}
    if result and (scores or goal.payoff != "win"):
        scores = result.scores
    # Teams that a function works out may be a secret, as they are in a game with a traitor.
    teams = sides(goal, state) if isinstance(goal.teams, int) and goal.teams > 1 else ()
    team_of = {name: at for at, team in enumerate(teams, 1) if len(team) > 1 for name in team}
    winners = result.winners if result else ()
    return {
        name: Seat(
            at, name, scores.get(name), team_of.get(name), name in to_act(state), name in winners
        )
        for at, name in enumerate(state.players)
    }


def _declared_cards(game: Game[Any], setup: Setup, state: State) -> Iterator[str]:
    """Yield the cards that moves can name, and those in the decks before anything is dealt."""
    for kind in game.moves:
        for slot in slots_of(kind).values():
            if slot.noun == "card":
                yield from map(str, slot.values(state))
    for component in components_in(initial_state(game, setup)).values():
        if isinstance(component, Deck):
            yield from component.next_cards()


def _counters(kind: type[State]) -> set[str]:
    defaults = zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
    return {name for name, default in defaults if type(default) is int and default == 0}


def _contents(value: Any) -> list[tuple[Any, Any]]:
    if names := record_fields(value.__class__):
        return [(name, getattr(value, name)) for name in names]
    if isinstance(value, dict):
        return [*value.items()]
    return [*enumerate(value, 1)] if isinstance(value, list | tuple) else []


def _holds_a_component(value: Any) -> bool:
    parts = (part for _, part in _contents(value))
    return any(isinstance(part, Component) or _holds_a_component(part) for part in parts)


def _hints(hints: Any) -> Sequence[Sequence[str]]:
    """Return a list of phrases for each card, unless the game uses the key for something else."""
    fits = isinstance(hints, list) and all(isinstance(h, list) and _are_words(h) for h in hints)
    return hints if fits else ()


def _are_words(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


def _is_blank(value: Any) -> bool:
    return value is None or value is False or value in ("", [], {})
