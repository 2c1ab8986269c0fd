"""The city of Men in Black II as text, drawn from a view."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec import convert

from ludocore.engine import View, gettext, listed, ngettext
from ludocore.games.mib2.descriptions import (
    deck_contents,
    figure_states,
    mission_task,
    skill_values,
    square_signs,
    throw_result,
)
from ludocore.games.mib2.edition import Mission, Role, Square
from ludocore.games.mib2.names import Names, NamesInView
from ludocore.games.mib2.questions import situation
from ludocore.games.mib2.state import (
    CLUES_FOR_A_PIECE,
    HER_CLUES_FOR_A_PIECE,
    PANIC,
    PIECES_TO_WIN,
)

_NARROWEST_COLUMN = 42


def draw(view: View) -> str:
    parts = (_board(view), _serleena(view), _players(view), _decks(view), _turn(view))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _board(view: View) -> Iterator[str]:
    yield gettext(
        "Board ({edition}). One die plus a skill must reach the number shown.",
        edition=gettext(view["edition"]),
    )
    yield gettext("M offers a mission; a figure in brackets is down.")
    figures = [*view["players"].items(), ("SERLEENA", view["serleena"])]
    cells = []
    for number, square in enumerate(convert(view["board"], list[Square])):
        here = [f"({name})" if f["down"] else name for name, f in figures if f["square"] == number]
        cell = f"{number:>2} {'M' if square.m else ' '} {_square(square, NamesInView(view))}"
        cells.append(f"{cell}  < {' '.join(here)}" if here else cell)
    half = (len(cells) + 1) // 2
    width = max(_NARROWEST_COLUMN, *(len(cell) + 2 for cell in cells[:half]))
    for left, right in zip_longest(cells[:half], cells[half:], fillvalue=""):
        yield f"{left:<{width}}{right}".rstrip()


def _square(square: Square, names: Names) -> str:
    signs = ", ".join(square_signs(square, names))
    return f"{gettext(square.name)} ({signs})" if square.name else signs


def _serleena(view: View) -> Iterator[str]:
    yield gettext(
        "Alert level {level}; at {panic}, Serleena wins.", level=view["alert"], panic=PANIC
    )
    yield _progress("Serleena", view["serleena"], view["serleena_pieces"], HER_CLUES_FOR_A_PIECE)


def _progress(name: str, figure: View, pieces_to_win: int, clues_for_a_piece: int) -> str:
    progress = gettext(
        "{name}: square {square}, {pieces} of {all_pieces} pieces, {clues} of {all_clues} clues",
        name=name,
        all_pieces=pieces_to_win,
        all_clues=clues_for_a_piece,
        **figure,
    )
    return ", ".join([progress, *figure_states(figure)])


def _players(view: View) -> Iterator[str]:
    for name, player in view["players"].items():
        yield _progress(name, player, PIECES_TO_WIN, CLUES_FOR_A_PIECE)
        if player["character"]:
            yield "    " + gettext(
                "plays {character}", character=_character(view, player["character"])
            )
        yield from (f"    {line}" for line in (*_missions(view, player), *_equipment(view, player)))
    played = [player["character"] for player in view["players"].values()]
    for character in view["characters"]:
        if character not in played:
            yield gettext("In the box: {character}", character=_character(view, character))


def _character(view: View, role: Role) -> str:
    skills = ", ".join(skill_values(view["characters"][role]))
    return f"{NamesInView(view).character(role)} ({skills})"


def _missions(view: View, player: View) -> Iterator[str]:
    for card in filter(None, player["missions"]):
        yield gettext(
            'mission "{mission}": {task}',
            mission=NamesInView(view).card(card),
            task=mission_task(
                convert(view["missions"][card], Mission), player["routes"].get(card, ())
            ),
        )
    hidden = player["missions"].count(None)
    if hidden and player["marks"]:
        yield ngettext(
            "{n} hidden mission, with marks on {squares}",
            "{n} hidden missions, with marks on {squares}",
            hidden,
            squares=listed(player["marks"]),
        )
    elif hidden:
        yield ngettext("{n} hidden mission", "{n} hidden missions", hidden)


def _equipment(view: View, player: View) -> Iterator[str]:
    if hidden := player["equipment"].count(None):
        yield ngettext("{n} hidden equipment card", "{n} hidden equipment cards", hidden)
    elif player["equipment"]:
        cards = ", ".join(_card(view, card) for card in player["equipment"])
        yield gettext("equipment: {cards}", cards=cards)
    if player["known"]:
        yield gettext(
            "known to hold {cards}", cards=listed(NamesInView(view).cards(player["known"]))
        )


def _card(view: View, card: str) -> str:
    names = NamesInView(view)
    if card not in view["gear"]:
        return names.card(card)
    mission = names.card(view["gear"][card]["mission"])
    return gettext('{card} (for "{mission}")', card=names.card(card), mission=mission)


def _decks(view: View) -> Iterator[str]:
    return (deck_contents(view, deck) for deck in view["decks"])


def _turn(view: View) -> Iterator[str]:
    dice = view["dice"]
    if dice and dice["white"]:
        yield gettext("{player} rolled white {white} and coloured {coloured}.", **dice)
    elif dice:
        yield gettext("{player} rolled coloured {coloured}.", **dice)
    yield from (throw_result(view, test) for test in view["tests"])
    yield situation(view)
