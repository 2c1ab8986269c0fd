"""What players call the cards of Totally Spies, in the reader's language."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from ludocore.engine import View, current_language, fold, gettext
from ludocore.games.totally_spies.edition import SpiesEdition


def card_names(edition: SpiesEdition) -> Mapping[str, str]:
    names = tuple([(card, face.name) for card, face in edition.cards.items()])
    return _translated(names, current_language())


def card_names_in(view: View) -> Mapping[str, str]:
    return _translated(tuple(view["names"].items()), current_language())


@lru_cache(64)
def _translated(names: tuple[tuple[str, str], ...], language: str) -> Mapping[str, str]:
    """Cards that share a name also show their id, so that a reader can tell them apart."""
    shown = {card: gettext(name) for card, name in names}
    uses = Counter(map(fold, shown.values()))
    return {
        card: f"{name} ({card})" if uses[fold(name)] > 1 else name for card, name in shown.items()
    }
