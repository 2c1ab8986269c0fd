"""The terminal's own words, such as `undo` and `yes`. Each is understood in every language."""

from ...engine.matching import loose
from ...engine.translation import LANGUAGES, gettext, gettext_noop, language

_WORDS = (
    *(gettext_noop("help"), gettext_noop("moves"), gettext_noop("hint"), gettext_noop("undo")),
    *(gettext_noop("redo"), gettext_noop("log"), gettext_noop("board"), gettext_noop("rules")),
    *(gettext_noop("resign"), gettext_noop("quit"), gettext_noop("yes"), gettext_noop("no")),
    *(gettext_noop("turn"), gettext_noop("all"), gettext_noop("back")),
)
_SHORT = {"?": "help", "exit": "quit", "y": "yes", "o": "yes", "n": "no"}


def keyword(typed: str) -> str | None:
    """Return the English word for what a person typed, or `None` if it is none of our words."""
    word = loose(typed)
    if not word or word.isdecimal():
        return None
    for code in LANGUAGES:
        with language(code):
            if found := next((each for each in _WORDS if loose(gettext(each)) == word), None):
                return found
        if word in _SHORT:
            return _SHORT[word]
    return None
