"""The faces of the dice and the cards, for the board and for a referee at a real table."""

from ludocore.engine import Picture
from ludocore.games.mib2 import flow
from ludocore.games.mib2.descriptions import equipment_use, mission_task
from ludocore.games.mib2.edition import MibEdition
from ludocore.games.mib2.names import Names
from ludocore.games.mib2.picture.style import (
    EQUIPMENT_CARD,
    HER,
    INK,
    MISSION_CARD,
    PALE,
    paragraph,
)

_PIPS = ("", "4", "08", "048", "0268", "02468", "023568")  # places on a 3 by 3 grid


def draw_die(drawing: Picture, value: int, colour: str) -> None:
    """Draw a die of size 64 around the origin. With the value 0, it is blank."""
    drawing.shape("rect", x=-32, y=-32, width=64, height=64, rx=12, fill=colour, stroke=INK)
    for place in _PIPS[value]:
        row, column = divmod(int(place), 3)
        drawing.shape("circle", cx=17 * (column - 1), cy=17 * (row - 1), r=6, fill=INK)


def outcome_face(edition: MibEdition, purpose: str, value: str | int) -> Picture:
    if isinstance(value, int):
        face = Picture(68, 68, str(value), "none")
        with face.group(34, 34):
            draw_die(face, value, HER if purpose == flow.COLOURED_DIE else PALE)
        return face
    names = Names(edition)
    if purpose == flow.MISSION:
        return _card(names.card(value), mission_task(edition.missions[value]), MISSION_CARD)
    mission = names.card(edition.gear[value].mission) if value in edition.gear else None
    return _card(names.card(value), equipment_use(value, mission), EQUIPMENT_CARD)


def _card(name: str, text: str, colour: str) -> Picture:
    face = Picture(120, 120, name, colour)
    with face.group(60, fill=INK):
        with face.group(font_weight=700):
            paragraph(face, name, 30, 13.5, 100, most=3)
        face.shape("path", d="M-48 56h96", stroke=INK, opacity=0.3)
        paragraph(face, text, 87, 12, 110, most=4)
    return face
