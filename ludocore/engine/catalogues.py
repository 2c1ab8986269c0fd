"""Reading a gettext catalogue, and filling in its sentences by the rules of French.

Babel is imported only when a catalogue is read, so a program that stays in English never loads it.
"""

import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from ludocore.engine.errors import BrokenGame

if TYPE_CHECKING:
    from gettext import GNUTranslations

_ELIDED = ("de", "que", "le", "la", "ne", "se", "jusque", "lorsque", "puisque")
_WORDS = (*_ELIDED, "à")
_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
# A name that starts with "h" keeps the whole word, because its spelling does not say whether the
# "h" is silent. "Y" is a vowel only before a consonant: d'Yves, but de Yoda.
_VOWEL = re.compile(r"[aeiouæœ]|y[^aeiou]")


class Catalogue:
    """The sentences of one package in one language. This base class leaves them in English."""

    def gettext(self, message: str) -> str:
        """Return the translation of a message, or the message itself if it has none."""
        return message

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        """Return the form of a message that suits a number."""
        return singular if n == 1 else plural

    def pgettext(self, context: str, message: str) -> str:
        """Return the translation of a message in one context."""
        return message

    def fill(self, template: str, facts: Mapping[str, object]) -> str:
        """Fill in the placeholders of a message that this catalogue returned."""
        return template.format_map(facts)

    def join(self, items: Sequence[str], last: str) -> str:
        """Join items into a list, with the English word `last` or its translation."""
        *others, final = items or ["nothing"]
        return f"{', '.join(others)} {last} {final}" if others else final


ENGLISH = Catalogue()


def after_word(word: str, name: str) -> str:
    """Put a short French word before a name, eliding or contracting it where French does."""
    article, _, rest = name.partition(" ")
    if rest and (both := _CONTRACTED.get((word.lower(), article))):
        return f"{both.capitalize() if word.istitle() else both} {rest}"
    if word.lower() in _ELIDED and _VOWEL.match(unicodedata.normalize("NFD", name).lower()):
        return f"{word[:-1]}\u2019{name}"
    return f"{word} {name}"


class _French(Formatter):
    """Formats `{player:de}` as "de Bo" or "d'Ana", and writes decimals with a comma."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec.lower() in _WORDS:
            return after_word(format_spec, format(value))
        text = format(value, format_spec)
        return text.replace(".", ",") if isinstance(value, float) else text


class _Translated(Catalogue):
    def __init__(self, translations: "GNUTranslations", code: str) -> None:
        self._translations, self._code = translations, code

    def gettext(self, message: str) -> str:
        # The translation of the empty message is the catalogue's header.
        return message and self._translations.gettext(message)

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return self._translations.ngettext(singular, plural, abs(n))

    def pgettext(self, context: str, message: str) -> str:
        return self._translations.pgettext(context, message)

    def fill(self, template: str, facts: Mapping[str, object]) -> str:
        return _French().vformat(template, (), facts)

    def join(self, items: Sequence[str], last: str) -> str:
        from babel.lists import format_list

        if not items:
            return "rien"
        if last not in ("and", "or"):
            return super().join(items, last)
        return format_list(items, "or" if last == "or" else "standard", self._code)


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """Return a message's only form, or its singular and plural forms."""
    return (text,) if isinstance(text, str) else tuple(text or ())


def placeholder_fault(english: Sequence[str], forms: Sequence[str]) -> str | None:
    """Say what is wrong with the placeholders of a translation, as in "lacks {player}"."""
    try:
        wanted = [_placeholders(text) for text in english]
    except ValueError:
        return None  # A lone brace is an ordinary character in a message without facts.
    # A singular may spell its number out, in either language.
    number = {"n"} if len(english) > 1 else set()
    allowed = number.union(*wanted)
    styles = {"", *_WORDS, *(style for each in wanted for style in each.values())}
    for at, form in enumerate(forms):
        try:
            given = [
                (name, style) for _, name, style, _ in Formatter().parse(form) if name is not None
            ]
        except ValueError:
            return "has a brace without its pair"
        for name, style in given:
            if name not in allowed:
                return f"has the unknown placeholder {{{name}}}"
            if (style or "").lower() not in styles and style not in styles:
                return f'has the unknown form "{style}" in {{{name}:{style}}}'
        needed = (
            wanted[-1].keys() if at == len(forms) - 1 else (wanted[0].keys() & wanted[-1]) - number
        )
        if lacking := sorted(needed - {name for name, _ in given}):
            return f"lacks {{{lacking[0]}}}"
    return None


def _placeholders(text: str) -> dict[str, str]:
    parts = Formatter().parse(text)
    return {name: style or "" for _, name, style, _ in parts if name is not None}


@cache
def read_catalogue(file: Path, code: str) -> Catalogue:
    """Read a `.po` file. It is compiled in memory, so an author has no build step to forget."""
    from gettext import GNUTranslations

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    compiled = io.BytesIO()
    try:
        text = io.StringIO(file.read_text("utf-8-sig"))
        messages = read_po(text, locale=code, abort_invalid=True)
    except (OSError, ValueError, PoFileError) as error:
        raise BrokenGame(f"The catalogue {file} cannot be read: {error}") from None
    messages.charset = "utf-8"
    for message in messages:
        if message.id and placeholder_fault(forms_of(message.id), forms_of(message.string)):
            message.flags.add("fuzzy")  # The English sentence is better than a failure.
    write_mo(compiled, messages)
    compiled.seek(0)
    return _Translated(GNUTranslations(compiled), code)
