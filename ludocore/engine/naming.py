"""Showing the names that are printed on a game's components in place of their ids."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import asdict, replace

from ludocore.engine.addresses import Address
from ludocore.engine.annotations import field_types, types_in
from ludocore.engine.catalogues import ENGLISH
from ludocore.engine.events import Event, Warned
from ludocore.engine.matching import loose
from ludocore.engine.outcomes import Outcome
from ludocore.engine.state import State
from ludocore.engine.translation import catalogue_of, current_language, language, translated_noun

if TYPE_CHECKING:
    from ludocore.engine.game import Game

Names: TypeAlias = Mapping[str, Mapping[Any, str]]

_LONGEST_NAME = 500


class Named:
    """Marks a field of an event that holds an id, so that the log shows the name instead.

    Put it inside `Annotated`, and return the names from `Game.display_names`. While the log makes
    the event's sentence, the field holds the name. That applies to `says`, `hints` and your own
    `__str__` alike. The stored event and its JSON fields keep the id.

    Args:
        noun: The key of `Game.display_names` under which the id is listed.

    Attributes:
        noun: The same key.

    Examples:
        >>> from typing import Annotated
        >>> from ludocore.engine import Event, Named
        >>> class Discarded(Event):
        ...     says = "{player} discards {cards}."
        ...     player: str
        ...     cards: tuple[Annotated[str, Named("card")], ...]
    """

    def __init__(self, noun: str) -> None:
        self.noun = noun


class Wording:
    """Makes the sentences of a match's events, with names, in the current language."""

    def __init__(
        self, game: "Game[Any]", state: State, names: dict[str, Names] | None = None
    ) -> None:
        """`names` caches the display names by language. The entries of one match can share it."""
        self._game, self._state = game, state
        self._names = {} if names is None else names
        self._described: list[tuple[Event[Any], str | None]] = []

    def follow(self, state: State, events: Iterable[Event[Any]]) -> None:
        """Apply events to `state`, and keep the sentences that `Game.describe_event` has for them.

        `sentence` then uses each of these once, in order, because equal events may differ in it.
        """
        for event in events:
            if not event.private:
                self._described.append((event, self._game._hook("describe_event")(state, event)))
            event.apply(state)

    def name(self, noun: str, value: Any) -> Any:
        """Return the name of an id, or of each id in a tuple. An id without a name is kept."""
        if isinstance(value, tuple):
            return tuple(self.name(noun, each) for each in value)
        return self.named(noun).get(value, value)

    def spellings(self, noun: str, choices: Iterable[Any]) -> dict[Any, str]:
        """Return the words that a refusal offers for each choice, which a player can type back.

        These are the names, unless a name fits several choices or has a comma, which would blur a
        list. A number is kept, because the board shows it too.
        """
        ids = {choice: str(choice) for choice in choices}
        names = {c: str(self.name(noun, c)) if isinstance(c, str) else id for c, id in ids.items()}
        if names == ids:
            return ids
        meanings = {(loose(word), choice) for each in (ids, names) for choice, word in each.items()}
        is_distinct = len(dict(meanings)) == len(meanings)
        return names if is_distinct and "," not in "".join(names.values()) else ids

    def named(self, noun: str) -> Mapping[Any, str]:
        """Return the name of every id that has one under this noun."""
        if (names := self._names.get(code := current_language())) is None:
            names = self._names[code] = self._game._hook("display_names")(self._state)
        return names.get(noun, {})

    def choice_named(self, noun: str, word: str, choices: Iterable[Any]) -> Any:
        """Return the choice with this name or id, or `None` if there is not exactly one."""
        wanted = loose(word[:_LONGEST_NAME])
        found = set()
        for choice in choices:
            # An id with a space in it is a mistake, which `check_game` must be able to find.
            name, id = str(self.name(noun, choice)), str(choice)
            if (name != id and wanted == loose(name)) or (" " not in id and wanted == loose(id)):
                found.add(choice)
        return found.pop() if len(found) == 1 else None

    def noun(self, noun: str) -> str:
        """Translate one of the game's nouns, such as the purpose of a draw."""
        return translated_noun(noun, type(self._game).__module__)

    def sentence(self, event: Event[Any]) -> str:
        """Return the sentence that the log shows for an event."""
        for at, (described, sentence) in enumerate(self._described):
            if described == event:
                del self._described[at]
                if sentence is not None:
                    return sentence
                break
        if isinstance(event, Outcome):
            value = self.name(event.purpose, event.value)
            return str(replace(event, purpose=self.noun(event.purpose), value=value))
        if isinstance(event, Warned):
            return str(Warned(catalogue_of(type(self._game).__module__).gettext(event.message)))
        if current_language() != "en" and event.__module__.startswith(f"{__package__}."):
            if self._is_in_english(event):
                with language("en"):
                    return str(_with_names(event, self.name))
            event = self._with_nouns(event)
        return str(_with_names(event, self.name))

    def _is_in_english(self, event: Event[Any]) -> bool:
        """Whether an event names a place of a game that has no translation for it."""
        untranslated = catalogue_of(type(self._game).__module__) is ENGLISH
        return untranslated and any(isinstance(each, Address) for each in asdict(event).values())

    def _with_nouns(self, event: Event[Any]) -> Event[Any]:
        """Translate the game's own words in an event of the engine: places, phases and hints."""
        changes: dict[str, Any] = {}
        for field, value in asdict(event).items():
            if isinstance(value, Address):
                changes[field] = replace(value, path=(self.noun(value.name("cards")),))
            elif field in ("name", "phase"):
                changes[field] = self.noun(value)
        return replace(event, **changes)

    def as_dicts(self, events: Iterable[Event[Any]]) -> list[dict[str, Any]]:
        """Return `Event.as_dict` for each event, with the sentence that the log shows."""
        return [
            event._as_dict(self.sentence(event))
            if event.__class__.as_dict is Event.as_dict
            else event.as_dict()
            for event in events
        ]


def describes_events(game: "Game[Any]") -> bool:
    """Whether a game overrides `describe_event`. No other game pays for the replay it needs."""
    return game._overrides("describe_event")


def _with_names(record: Any, name: Callable[[str, Any], Any]) -> Any:
    fields = _named_fields(record.__class__)
    if not fields:
        return record
    return replace(record, **{f: _renamed(getattr(record, f), hint, name) for f, hint in fields})


@cache
def _named_fields(kind: type) -> list[tuple[str, Any]]:
    return [
        (field, hint)
        for field, hint in field_types(kind).items()
        if any(isinstance(part, Named) for part in types_in(hint, enter_records=True))
    ]


def _renamed(value: Any, hint: Any, name: Callable[[str, Any], Any]) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        mark = next((mark for mark in parts if isinstance(mark, Named)), None)
        return _renamed(value, parts[0], name) if mark is None else name(mark.noun, value)
    if origin in (Union, UnionType):
        for part in parts:
            if part is not NoneType and (renamed := _renamed(value, part, name)) != value:
                return renamed
    elif origin is tuple and isinstance(value, tuple):
        hints = parts[:1] * len(value) if parts[1:] == (...,) else parts
        return tuple(_renamed(*pair, name) for pair in zip(value, hints, strict=False))
    elif isinstance(value, Struct):
        return _with_names(value, name)
    return value
