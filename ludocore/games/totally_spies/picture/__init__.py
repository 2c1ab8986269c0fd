"""The table of Totally Spies as a picture, drawn from a view."""

from collections.abc import Mapping
from math import ceil

from ludocore.engine import Picture, View, gettext, ngettext
from ludocore.games.totally_spies.edition import MISSIONS
from ludocore.games.totally_spies.ending import explanation
from ludocore.games.totally_spies.names import card_names_in
from ludocore.games.totally_spies.picture import cards
from ludocore.games.totally_spies.picture.cards import BACK, INK, PALE, PANEL
from ludocore.games.totally_spies.text import completion, standing

_WIDTH, _MARGIN, _ROW = 940, 8, cards.HEIGHT + 7
_PLAYERS, _MISSION_WIDTH, _MISSION_HEIGHT = 74, 132, 68 + 4 * _ROW
_TRAY, _IN_A_ROW, _SMALL_CARD = 462, 5, 83
_COMPLETED_HEIGHT = 140
_FAINT = "#bfb2dc"

_Names = Mapping[str, str]


def picture(view: View) -> Picture:
    top, names = _MARGIN + _PLAYERS + _MISSION_HEIGHT, card_names_in(view)
    rows = max(2, ceil(max(len(view.get("hand", ())), len(view["slots"])) / _IN_A_ROW))
    tray = 40 + rows * _ROW
    drawing = Picture(_WIDTH, top + tray + _MARGIN, _caption(view, names), INK)
    width = min(231, 2 * _TRAY / len(view["scores"]))
    left = (_WIDTH - width * len(view["scores"])) / 2
    for seat, player in enumerate(view["scores"]):
        with drawing.panel(left + seat * width, _MARGIN, width, _PLAYERS):
            _player(drawing, view, seat, player, width)
    for place, number in enumerate(MISSIONS):
        x, y = _MARGIN + place * _MISSION_WIDTH, _MARGIN + _PLAYERS
        if str(number) in view["missions"]:
            with drawing.panel(x, y, _MISSION_WIDTH, _MISSION_HEIGHT):
                _mission(drawing, view, names, number)
    with drawing.panel(_MARGIN, top, _TRAY, tray):
        _hand(drawing, view, names, tray)
    with drawing.panel(_MARGIN + _TRAY, top, _TRAY, tray):
        _slots(drawing, view, names, tray)
    # These panels are short and come last, so that a phone has more room for the open missions.
    for number in sorted(map(int, view["completed"])):
        x, y = _MARGIN + (number - 1) * _MISSION_WIDTH, _MARGIN + _PLAYERS
        with drawing.panel(x, y, _MISSION_WIDTH, _COMPLETED_HEIGHT):
            _completed(drawing, view, number)
    return drawing


def _caption(view: View, names: _Names) -> str:
    step = view["step"]
    if step == "over":
        return explanation(view) if view["winner"] else gettext("The match ended early.")
    if step == "choose":
        return gettext("Each spy secretly chooses a mission: four cards to collect.")
    if step == "peek":
        card = names[view["asked_for"]]
        return gettext(
            "The opponent does not have {card}. The spy may look at one face-down card, or pass.",
            card=card,
        )
    if "hand" in view and view["mission"] is None and view["viewer"] not in view["finished"]:
        return gettext("You have no mission: choose a new one on your turn.")
    if step == "ask":
        return gettext("A spy picks a card that they lack, and then whom to ask for it.")
    if barred := view["barred"]:
        return gettext("{player} gave a card: ask a different opponent, or pass.", player=barred)
    return gettext("The spy may ask for another card, or pass.")


def _mat(drawing: Picture, width: float, height: float, fill: str = PANEL) -> None:
    drawing.shape("rect", x=4, y=4, width=width - 8, height=height - 8, rx=10, fill=fill)


def _player(drawing: Picture, view: View, seat: int, player: str, width: float) -> None:
    words = standing(view, player)
    title = gettext("{player}: {standing}", player=player, standing=words)
    with drawing.part(f"player:{player}", title):
        _mat(drawing, width, _PLAYERS)
        drawing.token(seat, 26, 26, 11)
        drawing.text(
            player, 44, 26, 17, align="start", width=width - 56, fill=PALE, font_weight=700
        )
        drawing.text(words, 15, 52, align="start", width=width - 28, fill=_FAINT)


def _mission(drawing: Picture, view: View, names: _Names, number: int) -> None:
    needed, middle = view["missions"][str(number)], _MISSION_WIDTH / 2
    mine, hand = view.get("mission") == number, view.get("hand", ())
    points = ngettext("{n} point", "{n} points", sum(view["points"][card] for card in needed))
    worth = f"{points}, {sum(card in hand for card in needed)}/4" if "hand" in view else points
    if mine:
        heading = gettext("Your mission {mission}", mission=number)
        title = gettext("Mission {mission}, yours: {points}", mission=number, points=points)
    else:
        heading = gettext("Mission {mission}", mission=number)
        title = gettext("Mission {mission}: {points}", mission=number, points=points)
    with drawing.part(f"mission:{number}", title):
        _mat(drawing, _MISSION_WIDTH, _MISSION_HEIGHT, "#a8307a" if mine else PANEL)
        drawing.text(heading, middle, 24, 15, width=116, fill=PALE, font_weight=700)
        drawing.text(worth, middle, 44, 13, width=116, fill=PALE)
        for row, card in enumerate(needed):
            _needed_card(drawing, view, names, card, 58 + row * _ROW)


def _needed_card(drawing: Picture, view: View, names: _Names, card: str, y: float) -> None:
    held, points = card in view.get("hand", ()), view["points"][card]
    slot = next((slot for slot, seen in view.get("seen", {}).items() if seen == card), None)
    title = cards.described(card, names[card], points)
    if held:
        title = gettext("{card}, in your hand", card=title)
    elif slot:
        title = gettext("{card}, seen in slot {slot}", card=title, slot=slot)
    with drawing.part(card, title, 11, y):
        drawing.put(cards.front(card, names[card], points, 110, held or "hand" not in view))
        if held:
            drawing.shape("circle", cx=97, cy=13, r=10, fill=PALE, stroke=INK)
            drawing.shape("path", d="M92 13l4 4 6-8", fill="none", stroke=INK, stroke_width=2.5)
        elif slot:
            drawing.shape("rect", x=83, y=4, width=23, height=19, rx=4, fill=BACK)
            drawing.text(slot, 94.5, 13.5, 13, fill=PALE, font_weight=700)


def _completed(drawing: Picture, view: View, number: int) -> None:
    done, middle = view["completed"][str(number)], _MISSION_WIDTH / 2
    player, points = done["player"], ngettext("{n} point", "{n} points", done["points"])
    with drawing.part(f"completed:{number}", completion(number, done)):
        _mat(drawing, _MISSION_WIDTH, _COMPLETED_HEIGHT, "#2a2044")
        drawing.text(gettext("Mission {mission}", mission=number), middle, 24, 15, fill=_FAINT)
        drawing.text(gettext("completed by"), middle, 44, 13, width=116, fill=_FAINT)
        drawing.token(list(view["scores"]).index(player), middle, 69, 11)
        drawing.text(player, middle, 95, 17, width=116, fill=PALE, font_weight=700)
        drawing.text(points, middle, 117, 15, width=116, fill=PALE)


def _tray(drawing: Picture, heading: str, height: float) -> None:
    _mat(drawing, _TRAY, height)
    drawing.text(heading, 15, 21, align="start", width=_TRAY - 30, fill=PALE, font_weight=700)


def _place(index: int) -> tuple[float, float]:
    row, column = divmod(index, _IN_A_ROW)
    return 13 + column * (_SMALL_CARD + 5), 36 + row * _ROW


def _hand(drawing: Picture, view: View, names: _Names, height: float) -> None:
    heading = gettext("Your hand") if "hand" in view else gettext("A spectator sees no hand")
    _tray(drawing, heading, height)
    for index, card in enumerate(sorted(view.get("hand", ()))):
        face = card, names[card], view["points"][card]
        with drawing.part(f"hand:{card}", cards.described(*face), *_place(index)):
            drawing.put(cards.front(*face, _SMALL_CARD))


def _slots(drawing: Picture, view: View, names: _Names, height: float) -> None:
    heading = gettext("Face down") if view["slots"] else gettext("No card lies face down")
    _tray(drawing, heading, height)
    for index, slot in enumerate(view["slots"]):
        if seen := view.get("seen", {}).get(str(slot)):
            card = cards.described(seen, names[seen], view["points"][seen])
            title = gettext("Slot {slot}: you saw {card}", slot=slot, card=card)
        else:
            title = gettext("Slot {slot}", slot=slot)
        with drawing.part(f"slot:{slot}", title, *_place(index)):
            drawing.put(cards.back(slot, names.get(seen), _SMALL_CARD))
