"""The words that many card games share, which the engine's own catalogue therefore translates."""

from ludocore.engine.translation import catalogue_of, gettext, gettext_noop, translated_noun

# A word whose meaning differs from game to game, such as "board" or "draws", does not belong here.
_CARD_WORDS = frozenset(
    (
        *(gettext_noop("clubs"), gettext_noop("diamonds"), gettext_noop("spades")),
        *(gettext_noop("hearts"), gettext_noop("red"), gettext_noop("orange")),
        *(gettext_noop("yellow"), gettext_noop("green"), gettext_noop("white")),
        *(gettext_noop("blue"), gettext_noop("purple"), gettext_noop("pink")),
        *(gettext_noop("brown"), gettext_noop("grey"), gettext_noop("black")),
        *(gettext_noop("suit"), gettext_noop("colour"), gettext_noop("rank")),
        *(gettext_noop("trick"), gettext_noop("tricks"), gettext_noop("trump")),
        *(gettext_noop("dealer"), gettext_noop("upcard"), gettext_noop("discards")),
        *(gettext_noop("bidding"), gettext_noop("stakes"), gettext_noop("lives")),
    )
)


def translated_word(name: str, module: str) -> str:
    """Turn a name from a game's code into words. The game's own catalogue comes first."""
    words = name.replace("_", " ").strip()
    if words in _CARD_WORDS and catalogue_of(module).gettext(words) == words:
        return gettext(words)
    return translated_noun(words, module)
