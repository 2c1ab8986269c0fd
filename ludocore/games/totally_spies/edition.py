"""The cards of Totally Spies, and its options."""

from collections.abc import Iterator
from typing import Annotated

from ludocore.engine import Edition, Field, Fixed, OptionsWithAges, gettext, gettext_noop, listed

MISSIONS = range(1, 8)
KINDS = (gettext_noop("gadget"), gettext_noop("outfit"), gettext_noop("kick"), gettext_noop("ride"))
CARDS_BY_KIND = {kind: tuple(f"{kind}{number}" for number in MISSIONS) for kind in KINDS}
CARDS = tuple(card for cards in CARDS_BY_KIND.values() for card in cards)

CardId = Annotated[
    str,
    Field(
        pattern="|".join(CARDS),
        shape="gadget, outfit, kick or ride with a number from 1 to 7",
    ),
]


class Face(Fixed):
    name: Annotated[str, Field(least=1, most=40)]
    points: Annotated[int, Field(least=0, most=99)]


class SpiesEdition(Edition, kw_only=True):
    cards: dict[CardId, Face]

    def problems(self) -> Iterator[tuple[tuple[str, ...], str]]:
        if missing := [card for card in CARDS if card not in self.cards]:
            yield ("cards",), gettext("cards lacks {cards}.", cards=listed(missing))


class SpiesOptions(OptionsWithAges, kw_only=True):
    play_on: Annotated[
        bool, Field("After a player reaches 32 points, the others play on for the other places.")
    ] = False
    different_opponent: Annotated[
        bool,
        Field(
            "After a yes, the next question must go to a different opponent, if there is one.",
            omit_default=True,
        ),
    ] = False
