"""The names that players read for characters, cards, skills and squares."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from ludocore.engine import Named, View, gettext, gettext_noop
from ludocore.games.mib2.edition import MibEdition, Role, Square

# The types of an event's fields that the log tells by name.
NamedCard = Annotated[str, Named("card")]
NamedRole = Annotated[Role, Named("character")]
NumberedSquare = Annotated[int, Named("numbered square")]

# What a character or an equipment card is called if the edition gives it no name.
_DEFAULTS = {
    "j": "J",
    "k": "K",
    "frank": "Frank",
    "worms": gettext_noop("Worms"),
    "blaster": gettext_noop("Blaster"),
    "cricket": gettext_noop("Cricket"),
    "neuralyzer": gettext_noop("Neuralyzer"),
    "glasses": gettext_noop("Glasses"),
    # The gear of the stand-in edition, which stored matches hold without names.
    "earplugs": gettext_noop("Earplugs"),
    "gloves": gettext_noop("Gloves"),
    "pliers": gettext_noop("Pliers"),
    "net": gettext_noop("Net"),
    "waders": gettext_noop("Waders"),
    "sniffer": gettext_noop("Sniffer"),
    "tongs": gettext_noop("Tongs"),
    "phrasebook": gettext_noop("Phrasebook"),
}
_SKILLS = {
    "combat": gettext_noop("combat"),
    "luck": gettext_noop("luck"),
    "flair": gettext_noop("flair"),
    "experience": gettext_noop("experience"),
}
_WAYS_TO_STEP = {"white": gettext_noop("white"), "sum": gettext_noop("sum")}
_KINDS = {
    "mib": "MIB",
    "clue": gettext_noop("Clue"),
    "alien": gettext_noop("Alien"),
    "metro": gettext_noop("Metro"),
    "jeeb": "Jeeb",
    "zed": "Zed",
}


def untranslated_names(edition: MibEdition) -> dict[str, dict[str, str]]:
    """Return the names of the `characters` and of the `cards`, by id, for the view."""
    cards = [*edition.missions, *edition.equipment, *edition.gear]
    return {
        "characters": {role: _character(edition, role) for role in edition.characters},
        "cards": {card: _card(edition, card) for card in cards},
    }


def _character(edition: MibEdition, role: Role) -> str:
    return edition.characters[role].name or _DEFAULTS[role]


def _card(edition: MibEdition, card: str) -> str:
    if card in edition.missions:
        return edition.missions[card].name or card
    standard: Mapping[Any, str] = edition.equipment_names
    name = edition.gear[card].name if card in edition.gear else standard.get(card)
    return name or _DEFAULTS.get(card, card)


def skill_name(skill: str) -> str:
    return gettext(_SKILLS[skill])


def kind_name(kind: str) -> str:
    return gettext(_KINDS[kind])


class Names:
    """The names in an edition, in the current language."""

    def __init__(self, edition: MibEdition) -> None:
        self._edition = edition

    def character(self, role: Role) -> str:
        return gettext(_character(self._edition, role))

    def card(self, card: str) -> str:
        return gettext(_card(self._edition, card))

    def cards(self, cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.card, cards))

    def square(self, square: Square) -> str:
        """Return the square's name. A square without one is called by its character or its kind."""
        if square.name:
            return gettext(square.name)
        if square.kind == "character" and square.character:
            return self.character(square.character)
        return kind_name(square.kind)


class NamesInView(Names):
    """The same names, for code that has only a view."""

    def __init__(self, view: View) -> None:
        self._names = view["names"]

    def character(self, role: Role) -> str:
        return gettext(self._names["characters"][role])

    def card(self, card: str) -> str:
        return gettext(self._names["cards"][card])


def display_names(edition: MibEdition) -> dict[str, dict[Any, str]]:
    """Return the names for `Game.display_names`, by the noun of a slot, a field or an outcome."""
    names = Names(edition)
    missions = {card: names.card(card) for card in edition.missions}
    equipment = {card: names.card(card) for card in (*edition.equipment, *edition.gear)}
    squares = {number: names.square(square) for number, square in edition.board.items()}
    return {
        "character": {role: names.character(role) for role in edition.characters},
        "mission": missions,
        "equipment card": equipment,
        "card": missions | equipment,
        "square": squares,
        "numbered square": {number: f"{number} ({name})" for number, name in squares.items()},
        gettext_noop("skill"): {skill: skill_name(skill) for skill in _SKILLS},
        "way to step": {way: gettext(name) for way, name in _WAYS_TO_STEP.items()},
    }
