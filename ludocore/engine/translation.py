"""The language of sentences for people, and the functions that translate them.

A sentence is translated by the catalogue that is nearest to the file that contains it. So each game
has a catalogue of its own, and a game without one stays in English.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from ludocore.engine.catalogues import ENGLISH, Catalogue, read_catalogue
from ludocore.engine.errors import InvalidInput

LANGUAGES = ("en", "fr")


def supported(code: object) -> str | None:
    """Return the supported language that a code such as `fr-CA` or `fr_FR.UTF-8` names, if any."""
    primary = re.split(r"[-_.]", code.strip().lower())[0] if isinstance(code, str) else None
    return primary if primary in LANGUAGES else None


_language = ContextVar("language", default=supported(os.environ.get("LUDOCORE_LANG")) or "en")


@contextmanager
def language(code: str) -> Iterator[None]:
    """Choose the language of the sentences that are made inside a `with` block.

    The language applies to logs, refusals, labels, boards and rules. Codes, JSON keys, stored data
    and printed notation never change. The choice belongs to the current thread or task. Outside any
    block, the language is that of the environment variable `LUDOCORE_LANG`, or else English.

    Args:
        code: `"en"` or `"fr"`. A region, as in `"fr-CA"`, is ignored.

    Raises:
        InvalidInput: The language is not one of these.

    Examples:
        >>> position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
        >>> with ludocore.language("fr"):
        ...     print(position.offers()[0]["move"])
        choose 1
    """
    if (chosen := supported(code)) is None:
        raise InvalidInput(f"The language must be {' or '.join(LANGUAGES)}, not {code!r:.60}.")
    token = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    """Return the code of the current language. Add it to the key of any cache that holds text."""
    return _language.get()


def gettext(message: str, /, **facts: object) -> str:
    """Translate a sentence into the current language, and fill in its placeholders.

    Call it when the sentence is read, as in `Move.label` or `Game.text`. Never store the result in
    the state or in an event.

    Args:
        message: The whole English sentence, with a `{name}` placeholder for each fact.
        **facts: The value of each placeholder. Without any, braces are ordinary characters.

    Returns:
        The translation, or the English sentence if your catalogue has none.

    Examples:
        >>> from ludocore.engine import gettext
        >>> gettext("Dig on {cell}", cell="c4")
        'Dig on c4'
    """
    if _language.get() == "en":
        return message.format_map(facts) if facts else message
    catalogue = callers_catalogue()
    return (
        catalogue.fill(catalogue.gettext(message), facts) if facts else catalogue.gettext(message)
    )


def ngettext(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """Translate a sentence that depends on a number, and fill in its placeholders.

    Args:
        singular: The English sentence for the number 1.
        plural: The English sentence for any other number.
        n: The number. It also fills the placeholder `{n}`.
        **facts: The value of each other placeholder.

    Returns:
        The form that the current language uses for this number.

    Examples:
        >>> from ludocore.engine import ngettext
        >>> ngettext("{player} has {n} die.", "{player} has {n} dice.", 3, player="ana")
        'ana has 3 dice.'
    """
    catalogue = callers_catalogue()
    return catalogue.fill(catalogue.ngettext(singular, plural, n), {"n": n, **facts})


def pgettext(context: str, message: str, /, **facts: object) -> str:
    """Translate a message that has several meanings in English, such as "Pass".

    Args:
        context: A word that tells the translator which meaning this is.
        message: The English message, as for `gettext`.
        **facts: The value of each placeholder.

    Returns:
        The translation for this context, or the English message if your catalogue has none.
    """
    catalogue = callers_catalogue()
    template = catalogue.pgettext(context, message)
    return catalogue.fill(template, facts) if facts else template


def gettext_noop(message: str, /) -> str:
    """Mark a constant for the catalogue, so that you can pass it to `gettext` later.

    Args:
        message: The English message.

    Returns:
        The message, unchanged.
    """
    return message


def callers_catalogue(depth: int = 1) -> Catalogue:
    """Return the catalogue of the code that called the function which is calling this one."""
    if (code := _language.get()) == "en":
        return ENGLISH
    return _catalogue(sys._getframe(depth + 1).f_globals.get("__file__"), code)


def catalogue_of(module: str, code: str | None = None) -> Catalogue:
    """Return the catalogue of an imported module, by default in the current language."""
    if (code := code or _language.get()) == "en":
        return ENGLISH
    return _catalogue(getattr(sys.modules.get(module), "__file__", None), code)


def declared(kind: type, attribute: str) -> Catalogue:
    """Return the catalogue of the class, among `kind` and its bases, that sets an attribute."""
    if _language.get() == "en":
        return ENGLISH
    return catalogue_of(next((c for c in kind.__mro__ if attribute in vars(c)), kind).__module__)


# Nouns that many games use, and that the engine's own catalogue therefore translates.
_USUAL_NOUNS = (
    *(gettext_noop("die"), gettext_noop("dice"), gettext_noop("card"), gettext_noop("tile")),
    *(gettext_noop("deck"), gettext_noop("hand"), gettext_noop("discard"), gettext_noop("move")),
    *(gettext_noop("player"), gettext_noop("game"), gettext_noop("bot"), gettext_noop("option")),
    gettext_noop("key"),
)


def translated_noun(noun: str, module: str) -> str:
    """Translate a game's noun, such as a purpose. The engine knows the usual ones, like "die"."""
    if (own := catalogue_of(module).gettext(noun)) != noun:
        return own
    return gettext(noun) if noun in _USUAL_NOUNS else noun


@cache
def _catalogue(source: str | None, code: str) -> Catalogue:
    """Find the catalogue in a source file's own folder, or in a package that contains it."""
    if source is None:
        return ENGLISH
    for folder in Path(source).absolute().parents:
        if (file := folder / "locale" / code / "LC_MESSAGES" / "messages.po").is_file():
            return read_catalogue(file, code)
        if not (folder.parent / "__init__.py").is_file():
            break
    return ENGLISH
