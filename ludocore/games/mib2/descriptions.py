"""Phrases about squares, missions, cards and tests, which labels and both boards share."""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce

from msgspec import convert

from ludocore.engine import View, gettext, gettext_noop, listed, ngettext
from ludocore.games.mib2.edition import WEAPONS, Kind, Mission, Skill, Square
from ludocore.games.mib2.names import Names, NamesInView, kind_name, skill_name
from ludocore.games.mib2.state import Challenge, Throw

_OFFERS = {
    "mib": gettext_noop("draw a mission or equipment"),
    "metro": gettext_noop("ride to any square on the next turn"),
    "jeeb": gettext_noop("pawn equipment for a clue"),
    "zed": gettext_noop("change a mission for a new one"),
}
_SHORT = {
    "combat": gettext_noop("Co"),
    "luck": gettext_noop("Lu"),
    "flair": gettext_noop("Fl"),
    "experience": gettext_noop("Ex"),
}
_STATES = {
    "down": gettext_noop("down"),
    "loses_turn": gettext_noop("loses a turn"),
    "may_ride": gettext_noop("may ride the metro"),
}


def clauses(phrases: Iterable[str]) -> str:
    """Join phrases with semicolons, before which French puts a space."""
    return reduce(lambda left, right: gettext("{left}; {right}", left=left, right=right), phrases)


def skill_values(values: Mapping[str, int] | Mapping[Skill, int]) -> list[str]:
    """Return a phrase such as "luck 3" for each skill."""
    return [f"{skill_name(skill)} {value}" for skill, value in values.items()]


def square_signs(square: Square, names: Names) -> list[str]:
    """Return what is printed on a square for each of its actions, such as "luck 7" or "Metro"."""
    signs, kinds = [], square.kinds()
    short = len(kinds) > 1 or len(square.tests) > 1
    for kind in kinds:
        if kind == "clue" and short:
            signs += [f"{gettext(_SHORT[skill])} {n}" for skill, n in square.tests.items()]
        elif kind == "clue":
            signs += skill_values(square.tests)
        elif kind == "alien":
            signs.append(gettext("alien {strength}", strength=square.strength))
        elif kind == "character" and square.character:
            signs.append(names.character(square.character))
        else:
            signs.append(kind_name(kind))
    return signs


def square_offers(
    square: Square, names: Names, chances: int | None = None, may: tuple[bool, bool] = (True, True)
) -> list[str]:
    """Return a phrase for each thing that a player can do on a square.

    `chances` is the number of a die's faces with which that player would beat the square's alien.
    `may` says whether they could become the square's character, and deal with an opponent there.
    """
    offers = [
        offer for kind in square.kinds() if (offer := _offer(square, kind, names, chances, may))
    ]
    if square.m and not square.serves_as("mib"):
        offers.append(gettext("draw a mission"))
    return offers


def _offer(
    square: Square, kind: Kind, names: Names, chances: int | None, may: tuple[bool, bool]
) -> str:
    if kind == "clue":
        tests = listed(skill_values(square.tests), "or")
        return gettext("test {tests} for a clue", tests=tests)
    if kind == "alien":
        if chances is None:
            return gettext("fight an alien of strength {n} for a clue", n=square.strength)
        return ngettext(
            "fight an alien of strength {strength} for a clue, with {n} chance in 6",
            "fight an alien of strength {strength} for a clue, with {n} chances in 6",
            chances,
            strength=square.strength,
        )
    if kind == "character" and square.character:
        character = names.character(square.character)
        may_become, may_deal = may
        if may_become and may_deal:
            return gettext("become {character}, trade or neuralyze", character=character)
        if may_become:
            return gettext("become {character}", character=character)
        return gettext("trade or neuralyze") if may_deal else ""
    return gettext(_OFFERS[kind])


def mission_task(mission: Mission, marks: Collection[int] = ()) -> str:
    """Say what a mission asks for, with a tick after each square that is marked."""
    if mission.route:
        stops = ", ".join(f"{square}{chr(0x2713) * (square in marks)}" for square in mission.route)
        return gettext("stop on {squares}", squares=stops)
    assert mission.skill is not None
    return gettext(
        "{skill} {target} on square {squares}",
        skill=skill_name(mission.skill),
        target=mission.target,
        squares=listed(mission.test_squares(), "or"),
    )


def equipment_use(card: str, mission_name: str | None) -> str:
    """Say what an equipment card does. `mission_name` is the mission that it is the gear for."""
    if mission_name is not None:
        return gettext('adds 1 to the mission "{mission}"', mission=mission_name)
    if card in WEAPONS:
        return gettext("adds 1 against aliens and Serleena")
    if card == "glasses":
        return gettext("blocks a neuralyzer")
    return gettext("calms the public, or robs an opponent")


def odds(challenge: Challenge, names: Names) -> str:
    """Describe a test before the die is rolled."""
    aids = "".join(f" + {name} 1" for name in names.cards(challenge.aids))
    return ngettext(
        "{bonus} against {target}, {n} chance in 6",
        "{bonus} against {target}, {n} chances in 6",
        challenge.faces(),
        bonus=f"{skill_name(challenge.skill)} {challenge.level}{aids}",
        target=challenge.target,
    )


def throw_result(view: View, test: View) -> str:
    """Return the sentence for one of the view's `tests`."""
    throw = convert(test | {"aids": NamesInView(view).cards(test["aids"])}, Throw)
    count, facts = len(throw.players), {"players": listed(throw.players), "throw": throw}
    if throw.success:
        return ngettext(
            "{players} passed a test: {throw}.", "{players} passed a test: {throw}.", count, **facts
        )
    return ngettext(
        "{players} failed a test: {throw}.", "{players} failed a test: {throw}.", count, **facts
    )


def deck_contents(view: View, deck: str) -> str:
    """Say how many cards a deck has, and which of them were put under it."""
    size, bottom = view["decks"][deck]["size"], view["decks"][deck]["bottom"]
    if deck == "missions":
        count = ngettext("Mission deck: {n} card", "Mission deck: {n} cards", size)
    else:
        count = ngettext("Equipment deck: {n} card", "Equipment deck: {n} cards", size)
    cards = ", ".join(NamesInView(view).card(card) if card else "?" for card in bottom)
    return clauses([count, gettext("put under it: {cards}", cards=cards)]) if bottom else count


def figure_states(figure: View) -> list[str]:
    return [gettext(state) for key, state in _STATES.items() if figure.get(key)]
