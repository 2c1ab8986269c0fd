"""Reading and writing moves as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from ludocore.engine.errors import BrokenGame
from ludocore.engine.matching import fold, unknown
from ludocore.engine.moves import Move, written
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.secrecy import secret_fields
from ludocore.engine.slots import Repeated, Slot, slots_of, unreadable
from ludocore.engine.state import State
from ludocore.engine.translation import gettext

LONGEST_MOVE = 2000
"""The most characters that a move may have, including its outcomes."""

SCRIPT_WORDS = ("undo", "redo", "abandon", "expect")
"""The commands of a script that are not moves."""

_WITH_OUTCOMES = re.compile(r"([^\[\]]*)\[([^\[\]]*)\]\s*")


def split_outcomes(text: str) -> tuple[str, list[str]]:
    """Split text such as `roll [3 5]` into the folded move and its supplied outcomes."""
    if len(text) > LONGEST_MOVE:
        raise unreadable(
            gettext("A move has at most {longest_move} characters.", longest_move=LONGEST_MOVE)
        )
    text = unicodedata.normalize("NFKC", text)
    if "[" not in text and "]" not in text:
        return fold(text), []
    if parts := _WITH_OUTCOMES.fullmatch(text):
        return fold(parts[1]), parts[2].replace(",", " ").split()
    raise unreadable(gettext("Outcomes go after the move, in one pair of square brackets."))


def with_outcomes(notation: str, outcomes: Sequence[object]) -> str:
    """Append any outcomes to a move in square brackets, as in `roll [3 5]`."""
    return f"{notation} [{' '.join(map(str, outcomes))}]" if outcomes else notation


def usage(kind: type[Move[Any]], notation: str | None = None) -> str:
    """Return the form of a move, or of its translated notation, as help shows it: `dig CELL`."""
    fields = {name: slot.usage(name) for name, slot in slots_of(kind).items()}
    if notation not in (None, kind.notation):
        nouns = {name: s._noun for name, s in slots_of(kind).items() if s._noun != s.noun}
        fields |= {
            name: noun.upper().replace(" ", "_")
            for name, noun in nouns.items()
            if not isinstance(slots_of(kind)[name], Repeated)
        }
    return (notation or kind.notation).format_map(fields)


def masked(move: Move[Any]) -> str:
    """Return a move's notation with `?` for each secret field, as in `choose ?`."""
    return move.notation.format_map(written(move) | dict.fromkeys(secret_fields(type(move)), "?"))


class Grammar:
    """The parser for one game's moves. Kinds of move may share a first word if the rest differs."""

    def __init__(self, kinds: Sequence[type[Move[Any]]]) -> None:
        self._by_verb: dict[str, list[_Form]] = {}
        self.slots: dict[type, list[tuple[str, Slot]]] = {}
        """The name and the slot of each field, for each kind of move."""
        for kind in kinds:
            self.slots[kind] = list(slots_of(kind).items())
            verb, *pattern = getattr(kind, "notation", "").split() or ["{}"]
            slots = sorted(word[1:-1] for word in pattern if word.startswith("{"))
            if verb.startswith("{") or slots != sorted(slots_of(kind)):
                raise BrokenGame(
                    f"{kind.__name__}.notation must be a word followed by each field once in "
                    'braces, like "dig {cell}".'
                )
            if fold(verb) in SCRIPT_WORDS:
                raise BrokenGame(
                    f'{kind.__name__}.notation cannot start with "{verb}", because that word is a '
                    "command in scripts. Choose another first word."
                )
            runs = [name for name, slot in slots_of(kind).items() if isinstance(slot, Repeated)]
            if len(runs) > 1:
                raise BrokenGame(f"{kind.__name__} can have only one field that is Repeated.")
            run = pattern.index(f"{{{runs[0]}}}") if runs else None
            self._by_verb.setdefault(fold(verb), []).append(_Form(kind, pattern, run))
        # If several kinds of move fit, prefer the one with more fixed words and fewer slots.
        self._preferred = {
            verb: sorted(forms, key=lambda form: len(form.fields))
            for verb, forms in self._by_verb.items()
        }

    def read(self, text: str, state: State) -> Move[Any]:
        """Parse `text`, which must already be folded. This does not check the move's legality."""
        verb, *words = text.split() or [""]
        if verb not in self._by_verb:
            raise unreadable(unknown("move", verb, self._by_verb))
        for form in self._preferred[verb]:
            if (move := form.read(words, state)) is not None:
                return move
        forms = self._by_verb[verb]
        usages = listed((f'"{usage(form.kind)}"' for form in forms), "or")
        typed = quoted(" ".join([verb, *words]))
        reason = gettext("Cannot read {move}: write {usages}.", move=typed, usages=usages)
        if all(len(words) > form.size and form.run is None for form in forms):
            advice = gettext(
                "To supply a roll or a draw, put it in square brackets after the move."
            )
            reason = f"{reason} {advice}"
        raise unreadable(reason)


class _Form:
    """The words that follow the verb in one kind of move."""

    def __init__(self, kind: type[Move[Any]], pattern: list[str], run: int | None) -> None:
        self.kind, self.size, self.run = kind, len(pattern), run
        """`run` is the index of the `Repeated` slot, which takes the words that the rest leave."""
        slots, words = slots_of(kind), list(enumerate(pattern))
        self.fixed = [(at, fold(word)) for at, word in words if word[0] != "{"]
        self.fields = [(at, word[1:-1], slots[word[1:-1]]) for at, word in words if word[0] == "{"]

    def read(self, words: list[str], state: State) -> Move[Any] | None:
        """Return the move, or `None` if the words do not have this form."""
        if (run := self.run) is not None and len(words) > self.size:
            end = run + 1 + len(words) - self.size
            words = [*words[:run], " ".join(words[run:end]), *words[end:]]
        if len(words) != self.size:
            return None
        for at, word in self.fixed:
            if words[at] != word:
                return None
        values = {}
        for at, name, slot in self.fields:
            values[name] = slot.read(words[at], state)
        return self.kind(**values)
