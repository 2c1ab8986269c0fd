"""Reading a move that uses names instead of ids, another language's verbs, or no accents.

The grammar tries the printed notation first, so a move that is written that way pays nothing here.
"""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from ludocore.engine.errors import IllegalMove
from ludocore.engine.matching import find, fold, loose, near_match, unknown
from ludocore.engine.moves import Move, written
from ludocore.engine.naming import Names, Wording
from ludocore.engine.notation import usage
from ludocore.engine.phrases import listed, one_of, quoted
from ludocore.engine.slots import Repeated, Slot, slots_of, unreadable
from ludocore.engine.state import State
from ludocore.engine.translation import LANGUAGES, current_language, declared, gettext, language

if TYPE_CHECKING:
    from ludocore.engine.game import Game

_MOST_WORDS_IN_A_NAME = 12
_MOST_READINGS = 64


def readings(game: "Game[Any]", state: State, text: str, refusal: IllegalMove) -> list[Move[Any]]:
    """Return each move that `text` may mean, or raise the most helpful refusal."""
    words, names = text.split(), []
    wording = Wording(game, state)
    for code in LANGUAGES:
        with language(code):
            names.append(game._hook("display_names")(state))
            notations = [
                (kind, notation)
                for kind in game.moves
                for notation in _notations(kind)
                if words and loose(notation.split()[0]) == loose(words[0])
            ]
        reader = _Reader(state, names, wording)
        found: list[Move[Any]] = []
        for kind, notation in notations:
            found += islice(reader.moves(kind, notation.split()[1:], words[1:]), _MOST_READINGS)
        if found:
            return list(dict.fromkeys(found))
    raise (
        reader.refusal
        or _in_the_readers_words(game, text, [kind for kind, _ in notations])
        or refusal
    )


def with_names(game: "Game[Any]", state: State, move: Move[Any], typed: str) -> str:
    """Write a move with names in place of ids, except for the ids that the player has typed."""
    wording, kept, words, names = Wording(game, state), fold(typed).split(), written(move), {}
    for field, slot in slots_of(type(move)).items():
        if slot.listable and wording.named(slot.noun) and fold(words[field]) not in kept:
            spellings = wording.spellings(slot.noun, slot.values(state))
            names[field] = spellings.get(getattr(move, field), words[field])
    return move.notation.format_map(words | names) if names else str(move)


def verbs(game: "Game[Any]") -> list[str]:
    """Return the first word of each kind of move, in the current language."""
    return [_notations(kind)[-1].split()[0] for kind in game.moves]


def _in_the_readers_words(
    game: "Game[Any]", text: str, kinds: list[type[Move[Any]]]
) -> IllegalMove | None:
    """Refuse a move that fits no notation, unless the grammar's own refusal does as well."""
    verb = next(iter(text.split()), "")
    printed = [fold(kind.notation.split()[0]) for kind in game.moves]
    if current_language() == "en" and (verb in printed or not kinds):
        return None
    if not kinds:
        return unreadable(unknown("move", verb, verbs(game)))
    forms = (f'"{usage(kind, _notations(kind)[-1])}"' for kind in dict.fromkeys(kinds))
    return unreadable(
        gettext(
            "Cannot read {move}: write {usages}.", move=quoted(text), usages=listed(forms, "or")
        )
    )


def is_verb(game: "Game[Any]", word: str) -> bool:
    """Whether one of the game's moves starts with this word, in any language."""
    for code in LANGUAGES:
        with language(code):
            notations = (notation for kind in game.moves for notation in _notations(kind))
            if any(loose(notation.split()[0]) == loose(word) for notation in notations):
                return True
    return False


def _notations(kind: type[Move[Any]]) -> list[str]:
    translated = declared(kind, "notation").pgettext("notation", kind.notation)
    return list(dict.fromkeys([kind.notation, translated]))


class _Reader:
    """Tries each way of dividing a move's words among its fields."""

    def __init__(self, state: State, names: Sequence[Names], wording: Wording) -> None:
        self._state, self._names, self._wording = state, names, wording
        self._spellings: dict[Slot, dict[str, list[Any]]] = {}
        self.refusal: IllegalMove | None = None
        """Why the division that got furthest failed, if there was any division."""
        self._furthest = -1

    def moves(
        self, kind: type[Move[Any]], pattern: list[str], words: list[str]
    ) -> Iterator[Move[Any]]:
        slots = slots_of(kind)
        for texts in islice(self._divisions(slots, pattern, words), _MOST_READINGS):
            values: list[list[Any]] = []
            try:
                values.extend(self._values(slots[field], texts[field]) for field in texts)
            except IllegalMove as refusal:
                if len(values) > self._furthest:
                    self._furthest, self.refusal = len(values), refusal
                continue
            for chosen in product(*values):
                yield kind(**dict(zip(texts, chosen, strict=True)))

    def _divisions(
        self, slots: Mapping[str, Slot], pattern: list[str], words: list[str]
    ) -> Iterator[dict[str, str]]:
        if not pattern or len(words) < len(pattern):
            if not pattern and not words:
                yield {}
            return
        first, *rest = pattern
        if first[0] != "{":
            if loose(first) == loose(words[0]):
                yield from self._divisions(slots, rest, words[1:])
            return
        slot, spare = slots[first[1:-1]], len(words) - len(rest)
        most = _MOST_WORDS_IN_A_NAME if any(slot.noun in names for names in self._names) else 1
        if isinstance(slot, Repeated):
            sizes = range(max(1, spare - _MOST_WORDS_IN_A_NAME * len(rest)), spare + 1)
        else:
            sizes = range(1, min(most, spare) + 1)
        for size in sizes:
            for later in self._divisions(slots, rest, words[size:]):
                yield {first[1:-1]: " ".join(words[:size]), **later}

    def _values(self, slot: Slot, text: str) -> list[Any]:
        """Return each value that the text may stand for, or raise `IllegalMove`."""
        if isinstance(slot, Repeated):
            return [slot.read(" ".join(self._ids(slot, text.split())), self._state)]
        if slot.listable and find(text, slot.values(self._state)) is None:
            if found := self._spelt(slot).get(loose(text)):
                return found
            names = [fold(name) for _, name in self._named(slot)]
            if " " in text or get_close_matches(text[:60], names, 1, 0.8):
                raise unreadable(self._unknown(slot, text))
        try:
            return [slot.read(text, self._state)]
        except IllegalMove as refusal:
            # A slot with its own `read` may have a better reason than the usual one, which has ids.
            if self._named(slot) and str(refusal) == unknown(
                slot._noun, text, slot.values(self._state)
            ):
                raise unreadable(self._unknown(slot, text)) from None
            raise

    def _unknown(self, slot: Slot, text: str) -> str:
        """Say that a slot has no such value, with a near match or the choices, by their names."""
        spelt, facts = self._spelt(slot), {"noun": slot._noun, "word": quoted(text)}
        close = near_match(loose(text), spelt)
        if close is None:
            choices = self._wording.spellings(slot.noun, slot.values(self._state)).values()
            if not choices:
                return gettext("No {noun} {word}.", **facts)
            return gettext(
                "No {noun} {word}. Choose from {choices}.", choices=one_of(choices), **facts
            )
        value = spelt[close][0]
        name = str(self._wording.name(slot.noun, value))
        if close == loose(str(value)) != loose(name):
            return gettext(
                'No {noun} {word}. Did you mean "{near}" ({name})?', near=value, name=name, **facts
            )
        return gettext('No {noun} {word}. Did you mean "{near}"?', near=name, **facts)

    def _ids(self, slot: Repeated, words: list[str]) -> Iterator[str]:
        """Replace each name in a list of values with its id, preferring the longest name."""
        spelt = {name: ids for part in slot._slots for name, ids in self._spelt(part).items()}
        at = 0
        while at < len(words):
            for size in range(_MOST_WORDS_IN_A_NAME if spelt else 0, 0, -1):
                if len(ids := spelt.get(loose(" ".join(words[at : at + size])), [])) == 1:
                    yield str(ids[0])
                    at += size
                    break
            else:
                yield words[at]
                at += 1

    def _named(self, slot: Slot) -> list[tuple[Any, str]]:
        tables = [names.get(slot.noun, {}) for names in self._names]
        return [(v, table[v]) for table in tables for v in slot.values(self._state) if v in table]

    def _spelt(self, slot: Slot) -> dict[str, list[Any]]:
        """Return the values of a slot under the loose form of each id and each name."""
        if slot not in self._spellings:
            spelt: dict[str, list[Any]] = {}
            for value, text in [
                *((v, str(v)) for v in slot.values(self._state)),
                *self._named(slot),
            ]:
                if value not in (values := spelt.setdefault(loose(text), [])):
                    values.append(value)
            self._spellings[slot] = spelt
        return self._spellings[slot]
