"""The panel of one player, with their progress and their cards."""

from collections import Counter
from math import ceil

from msgspec import convert

from ludocore.engine import Picture, View, gettext, listed
from ludocore.games.mib2.descriptions import equipment_use, figure_states, mission_task
from ludocore.games.mib2.edition import Mission
from ludocore.games.mib2.names import NamesInView
from ludocore.games.mib2.picture.progress import draw_progress, progress_sentence
from ludocore.games.mib2.picture.style import (
    EQUIPMENT_CARD,
    FAINT,
    INK,
    MISSION_CARD,
    PALE,
    PANEL,
    paragraph,
)
from ludocore.games.mib2.state import CLUES_FOR_A_PIECE, PIECES_TO_WIN

WIDTH = 380

# Every card is large enough for a finger, once a phone has scaled the panel to its width.
_HEADING, _ROW, _CARD = 64, 50, 46
_MISSION, _EQUIPMENT = 178, 87
_GOLD = "#f6dc8f"


def height(player: View) -> int:
    rows = ceil(len(player["missions"]) / 2) + ceil(len(set(player["equipment"])) / 4)
    return _HEADING + rows * _ROW + 6


def draw_agent(drawing: Picture, view: View, seat: int, name: str) -> None:
    player = view["players"][name]
    drawing.shape("rect", x=2, y=4, width=WIDTH - 8, height=height(player) - 6, rx=10, fill=PANEL)
    _heading(drawing, view, seat, name)
    for place, card in enumerate(player["missions"]):
        with drawing.group(8 + place % 2 * (_MISSION + 4), _HEADING + place // 2 * _ROW):
            _mission(drawing, view, name, card)
    top = _HEADING + ceil(len(player["missions"]) / 2) * _ROW
    for place, (card, count) in enumerate(Counter(player["equipment"]).items()):
        with drawing.group(8 + place % 4 * (_EQUIPMENT + 4), top + place // 4 * _ROW):
            _equipment(drawing, view, name, card, count)


def _heading(drawing: Picture, view: View, seat: int, name: str) -> None:
    player, names = view["players"][name], NamesInView(view)
    notes = [names.character(player["character"])] if player["character"] else []
    notes += figure_states(player)
    if None in player["missions"] and player["marks"]:
        notes.append(gettext("marks on {squares}", squares=" ".join(map(str, player["marks"]))))
    title = progress_sentence(name, player)
    if player["known"]:
        title += " " + gettext("Known cards: {cards}.", cards=listed(names.cards(player["known"])))
    with drawing.part(f"player:{name}", title):
        drawing.shape("rect", x=2, y=4, width=WIDTH - 8, height=_HEADING - 8, rx=10, fill=PANEL)
        drawing.token(seat, 21, 22, 9)
        drawing.text(name, 38, 22, 16, align="start", width=110, fill=PALE, font_weight=700)
        drawing.text(", ".join(notes), WIDTH - 16, 22, align="end", width=210, fill=FAINT)
        with drawing.group(12, 47):
            draw_progress(drawing, player, PIECES_TO_WIN, CLUES_FOR_A_PIECE, _GOLD)


def _back(drawing: Picture, words: str, width: int) -> None:
    drawing.shape("rect", width=width, height=_CARD, rx=6, fill=INK)
    with drawing.group(width / 2, fill=FAINT):
        paragraph(drawing, words, _CARD / 2, 13, width - 8)


def _mission(drawing: Picture, view: View, holder: str, card: str | None) -> None:
    if card is None:
        _back(drawing, gettext("a hidden mission"), _MISSION)
        return
    name, marks = NamesInView(view).card(card), view["players"][holder]["routes"].get(card, ())
    task = mission_task(convert(view["missions"][card], Mission), marks)
    title = gettext('Mission "{mission}": {task}, for a piece.', mission=name, task=task)
    with drawing.part(f"card:{holder}:{card}", title):
        drawing.shape("rect", width=_MISSION, height=_CARD, rx=6, fill=MISSION_CARD)
        with drawing.group(_MISSION / 2, fill=INK):
            with drawing.group(font_weight=700):
                paragraph(drawing, name, 16, 12, _MISSION - 22)
            paragraph(drawing, task, 37, 12.5, _MISSION - 6, most=1)


def _equipment(drawing: Picture, view: View, holder: str, card: str | None, count: int) -> None:
    names, copies = NamesInView(view), f" \u00d7{count}" if count > 1 else ""
    if card is None:
        _back(drawing, gettext("hidden equipment") + copies, _EQUIPMENT)
        return
    mission = names.card(view["gear"][card]["mission"]) if card in view["gear"] else None
    name = names.card(card) + copies
    title = gettext("{card}: {use}.", card=name, use=equipment_use(card, mission))
    with drawing.part(f"card:{holder}:{card}", title):
        drawing.shape("rect", width=_EQUIPMENT, height=_CARD, rx=14, fill=EQUIPMENT_CARD)
        with drawing.group(_EQUIPMENT / 2, fill=INK):
            paragraph(drawing, name, _CARD / 2, 13, _EQUIPMENT - 6, most=3)
