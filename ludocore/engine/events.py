"""Events, which record what happened in a match and are the only way to change its state."""

import re
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from ludocore.engine.catalogues import Catalogue
from ludocore.engine.phrases import in_order, listed
from ludocore.engine.secrecy import Private
from ludocore.engine.state import Result, State
from ludocore.engine.translation import declared, gettext, ngettext

S = TypeVar("S", bound=State)


def _stored_name(qualified: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", qualified.rpartition(".")[2]).lower()


class _Listed(tuple[Any, ...]):
    """Formats a tuple in `says`: `{cards}` lists its items, and `{cards[-1]}` is one item."""

    catalogue: Catalogue

    def __getitem__(self, index: Any) -> Any:
        return _in_a_sentence(super().__getitem__(int(index)), self.catalogue)

    def __format__(self, style: str) -> str:
        return format(str(self), style)

    def __str__(self) -> str:
        return self.catalogue.join([str(item) for item in self], "and")


class _Hidden:
    """Formats a hidden field as `?`, whatever index, attribute or format `says` applies to it."""

    def __getitem__(self, index: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        return self

    def __format__(self, style: str) -> str:
        return "?"

    def __repr__(self) -> str:
        return "?"


def _in_a_sentence(value: object, catalogue: Catalogue) -> object:
    if isinstance(value, tuple):
        value = _Listed(value)
        value.catalogue = catalogue
    return value


def frozen(value: Any) -> Any:
    """Convert each list and set in an event to a tuple, as storing and reading it back would."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, set | frozenset):
        return tuple(in_order(map(frozen, value)))
    if isinstance(value, Struct):
        return replace(value, **{name: frozen(part) for name, part in asdict(value).items()})
    return value


# Events hold only immutable values and cannot form cycles, so `gc=False` is safe. It spares the
# garbage collector from walking a long history.
@dataclass_transform(frozen_default=True)
class Event(
    Struct,
    Generic[S],
    frozen=True,
    gc=False,
    kw_only=True,
    repr_omit_defaults=True,
    tag=_stored_name,
):
    """An immutable record of something that happened. Write one subclass for each kind of event.

    A move emits events with `Turn.emit`, and each event's `apply` changes the state. Replaying a
    match runs only `apply`, so store results in an event: the points that were scored, not the data
    needed to calculate them. List each subclass in `Game.events`.

    A field may hold an `int`, a `str`, a `bool`, `None`, or tuples and `Fixed` records of those. It
    cannot hold a float, and cannot be called `type`, `text` or `hidden`. Wrap a field's type in
    `Secret` to hide it from some players.

    An event is stored under its class name in snake case, so `CardDealt` becomes `card_dealt`. To
    choose the stored name, write `class Given(Event, tag="dealt")`. `str(event)` returns the
    event's sentence for the log.

    Examples:
        >>> from ludocore.engine import Event
        >>> class Discarded(Event):
        ...     says = "{player} discards {cards}."
        ...     player: str
        ...     cards: tuple[str, ...]
        ...
        ...     def apply(self, table):
        ...         table.hands.take(self.player, *self.cards)
        >>> event = Discarded("ana", ("queen", "king"))
        >>> str(event)
        'ana discards queen and king.'
        >>> event.as_dict()["type"]
        'discarded'
    """

    says: ClassVar[str] = ""
    """The event's sentence in the log, with `{field}` placeholders.

    For a tuple, `{cards}` lists the items as "queen and king", `{cards[0]}` is the first item and
    `{cards[-1]}` is the last. Override `__str__` if a template is not enough. Without either, the
    log shows the event's name and fields.
    """
    hints: ClassVar[str] = ""
    """The sentence for readers who may not see the event's `Secret` fields.

    It has the same form as `says`. If it is empty, those readers get `says` with `?` in place of
    each hidden field.
    """
    begins_turn: ClassVar[bool] = False
    """Whether a player's turn starts with this event.

    Undoing a whole turn goes back to the last move that emitted such an event.
    """

    private: Private | UnsetType = UNSET
    """Who may see the event or its `Secret` fields. `Turn.emit` sets this; do not set it."""

    def apply(self, state: S, /) -> None:
        """Change the state to reflect this event. The default changes nothing.

        This runs when the event is emitted, and again whenever the match is replayed. It must
        therefore depend only on the event and the state: do not check rules, use chance or read the
        clock here.

        Args:
            state: The state to change in place.
        """

    @property
    def reveals(self) -> bool:
        """Whether this event shows somebody something that was secret until now.

        In a subclass, write `reveals = True`, or a property if the answer depends on the fields.
        Under the `fair` undo policy, taking back such an event needs the other players' consent.

        `check_game` trusts that such an event is meant to disclose whatever it holds. So set this
        only on an event that shows something, such as turning a card over, and not on an event that
        deals cards.
        """
        return False

    @property
    def hidden(self) -> tuple[str, ...]:
        """The names of the fields that were set to `None` because the reader may not see them."""
        fields = self.private.fields if self.private else ()
        return tuple(name for name in fields if getattr(self, name) is None)

    def seen_by(self, viewer: str | None) -> Self | None:
        """Return this event as a player or a spectator may see it.

        Args:
            viewer: The name of a player, or `None` for a spectator.

        Returns:
            The event, with `None` in each field that the viewer may not see. If the whole event is
            hidden from the viewer, the result is `None`.
        """
        if not self.private:
            return self
        if viewer in self.private.to:
            return replace(self, private=UNSET)
        if not self.private.fields:
            return None
        blanks = dict.fromkeys(self.private.fields)
        return replace(self, private=Private((), self.private.fields), **blanks)

    def as_dict(self) -> dict[str, Any]:
        """Return the event as the log shows it.

        Returns:
            JSON data with the stored name under `type`, each field, and the sentence under `text`.
            If any fields are hidden from the reader, `hidden` lists their names.
        """
        return self._as_dict(str(self))

    def _as_dict(self, text: str) -> dict[str, Any]:
        facts: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        if self.hidden:
            del facts["private"]
            facts["hidden"] = list(self.hidden)
        facts["text"] = text
        return facts

    def __str__(self) -> str:
        template = "hints" if self.hidden and self.hints else "says"
        catalogue = declared(self.__class__, template)
        facts = {name: _in_a_sentence(value, catalogue) for name, value in asdict(self).items()}
        facts |= dict.fromkeys(self.hidden, _Hidden())
        if sentence := getattr(self, template):
            return catalogue.fill(catalogue.gettext(sentence), facts)
        name = str(self.__struct_config__.tag).replace("_", " ").capitalize()
        details = ", ".join(f"{k} {v}" for k, v in facts.items() if k != "private")
        return f"{name}: {details}." if details else f"{name}."


class TurnPassed(Event[S], forbid_unknown_fields=True):
    """The event that begins a player's turn. `Turn.pass_to` emits it.

    It only sets `to_move`. If a new turn also resets part of your state, write a subclass, list it
    in `Game.events`, and emit it instead of calling `turn.pass_to`. The subclass inherits `player`
    as its first field, `begins_turn` and the sentence for the log. It is stored under its own name.

    Attributes:
        player: The player whose turn begins.

    Examples:
        >>> from ludocore.engine import TurnPassed
        >>> class TurnBegan(TurnPassed):
        ...     points: int
        ...
        ...     def apply(self, camp):
        ...         super().apply(camp)
        ...         camp.points = self.points
        >>> str(TurnBegan("ana", 10))
        "It is ana's turn."
    """

    says = "It is {player}'s turn."
    begins_turn = True

    player: str

    def apply(self, state: S, /) -> None:
        """Set `state.to_move` to this event's `player`, and end any round."""
        state.to_move = self.player
        state._round = None


class Warned(Event[State], forbid_unknown_fields=True):
    """The event that `Turn.warn` emits."""

    says = "Warning: {message}"

    message: str


class Ended(Event[State], forbid_unknown_fields=True):
    """The event that `Turn.finish` emits."""

    reveals = True

    winners: tuple[str, ...]
    scores: tuple[tuple[str, int], ...]

    def apply(self, state: State) -> None:
        """Record the result, and leave nobody to move."""
        state.to_move = state._round = None
        reason = state.result.reason if state.result else None
        state.result = Result(list(self.winners), dict(self.scores), reason)

    def __str__(self) -> str:
        scores = ", ".join(f"{player} {score}" for player, score in self.scores)
        facts = {"players": listed(self.winners), "scores": scores}
        if not self.winners:
            return gettext("The game is over: no player wins ({scores}).", scores=scores)
        return ngettext(
            "The game is over: {players} wins ({scores}).",
            "The game is over: {players} share the win ({scores}).",
            len(self.winners),
            **facts,
        )


def verdict(winners: tuple[str, ...] | list[str]) -> str:
    """Return "ana wins", "ana and bo share the win" or "no player wins"."""
    if not winners:
        return gettext("no player wins")
    return ngettext("{player} wins", "{player} share the win", len(winners), player=listed(winners))
