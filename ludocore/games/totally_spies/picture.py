"""The table of Totally Spies as a picture, drawn from a view."""

from math import ceil

from ludocore.engine import Picture, View, counted
from ludocore.games.totally_spies.edition import MISSIONS

_WIDTH, _MARGIN = 940, 8
_PLAYERS, _MISSION_WIDTH, _MISSION_HEIGHT = 74, 132, 300
_TRAY, _IN_A_ROW, _ROW = 462, 5, 58
_INK, _PALE, _FAINT, _PANEL, _BACK = "#231a38", "#f7f2ff", "#bfb2dc", "#382b5a", "#6b4fb8"
# Each kind has a colour and a sign: a gem, a dress, a flash and a wheel.
_KINDS = {
    "gadget": ("#8fdcf2", "M-9-3-5-8H5l4 5-9 12z"),
    "outfit": ("#ffb0d4", "M-5-9h3l2 3 2-3h3L3-1l6 10H-9l6-10z"),
    "kick": ("#ffd479", "M3-10-7 2h6l-2 8L7-3H1z"),
    "ride": ("#a8e6a1", "M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0zM-4 0A4 4 0 1 1 4 0 4 4 0 1 1-4 0z"),
}
_CAPTIONS = {
    "choose": "Each spy secretly chooses a mission: four cards to collect.",
    "ask": "A spy picks a card that they lack, and then whom to ask for it.",
    "ask again": "That got a card: ask for another, or pass.",
    "peek": "No {card} there. One face-down card may be looked at.",
    "over": "The missions are over.",
}


def picture(view: View) -> Picture:
    top = _MARGIN + _PLAYERS + _MISSION_HEIGHT
    rows = max(2, ceil(max(len(view.get("hand", ())), len(view["slots"])) / _IN_A_ROW))
    tray = 40 + rows * _ROW
    caption = _CAPTIONS[view["step"]].format(card=view["names"].get(view["asked_for"]))
    if view["step"].startswith("ask") and "hand" in view and view["mission"] is None:
        caption = "You have no mission: choose a new one on your turn."
    drawing = Picture(_WIDTH, top + tray + _MARGIN, caption, _INK)
    width = min(231, 2 * _TRAY / len(view["scores"]))
    left = (_WIDTH - width * len(view["scores"])) / 2
    for seat, player in enumerate(view["scores"]):
        with drawing.panel(left + seat * width, _MARGIN, width, _PLAYERS):
            _player(drawing, view, seat, player, width)
    for place, number in enumerate(MISSIONS):
        x, y = _MARGIN + place * _MISSION_WIDTH, _MARGIN + _PLAYERS
        if str(number) in view["missions"]:
            with drawing.panel(x, y, _MISSION_WIDTH, _MISSION_HEIGHT):
                _mission(drawing, view, number)
        else:
            with drawing.group(x, y, fill=_FAINT):
                _mat(drawing, _MISSION_WIDTH, _MISSION_HEIGHT, "#2a2044")
                drawing.text(f"Mission {number}", _MISSION_WIDTH / 2, 24, 15)
                drawing.text("completed", _MISSION_WIDTH / 2, 44, 13)
    with drawing.panel(_MARGIN, top, _TRAY, tray):
        _hand(drawing, view, tray)
    with drawing.panel(_MARGIN + _TRAY, top, _TRAY, tray):
        _slots(drawing, view, tray)
    return drawing


def _mat(drawing: Picture, width: float, height: float, fill: str = _PANEL) -> None:
    drawing.shape("rect", x=4, y=4, width=width - 8, height=height - 8, rx=10, fill=fill)


def _player(drawing: Picture, view: View, seat: int, player: str, width: float) -> None:
    cards = counted(view["hand_sizes"][player], "card")
    status = "finished" if player in view["finished"] else cards
    standing = f"{counted(view['scores'][player], 'point')}, {status}"
    with drawing.part(f"player:{player}", f"{player}: {standing}"):
        _mat(drawing, width, _PLAYERS)
        drawing.token(seat, 26, 26, 11)
        drawing.text(
            player, 44, 26, 17, align="start", width=width - 56, fill=_PALE, font_weight=700
        )
        drawing.text(standing, 15, 52, align="start", width=width - 28, fill=_FAINT)


def _mission(drawing: Picture, view: View, number: int) -> None:
    cards, middle = view["missions"][str(number)], _MISSION_WIDTH / 2
    mine, hand = view.get("mission") == number, view.get("hand", ())
    slots = {card: slot for slot, card in view.get("seen", {}).items()}
    points = counted(sum(view["points"][card] for card in cards), "point")
    worth = f"{points}, {sum(card in hand for card in cards)}/4" if "hand" in view else points
    with drawing.part(f"mission:{number}", f"Mission {number}{', yours' * mine}: {points}"):
        _mat(drawing, _MISSION_WIDTH, _MISSION_HEIGHT, "#a8307a" if mine else _PANEL)
        heading = f"Your mission {number}" if mine else f"Mission {number}"
        drawing.text(heading, middle, 24, 15, width=116, fill=_PALE, font_weight=700)
        drawing.text(worth, middle, 44, 13, width=116, fill=_PALE)
        for row, card in enumerate(cards):
            held = card in hand
            title = _described(view, card) + ", in your hand" * held
            title += f", seen in slot {slots[card]}" if card in slots else ""
            with drawing.part(card, title, 11, 58 + row * 58):
                _card(drawing, view, card, 110, held or "hand" not in view)
                if held:
                    drawing.shape("circle", cx=104, cy=5, r=10, fill=_PALE, stroke=_INK)
                    tick = "M99 5l4 4 6-8"
                    drawing.shape("path", d=tick, fill="none", stroke=_INK, stroke_width=2.5)
                elif card in slots:
                    drawing.shape("rect", x=92, y=-5, width=23, height=19, rx=4, fill=_BACK)
                    drawing.text(slots[card], 103.5, 4.5, 13, fill=_PALE, font_weight=700)


def _described(view: View, card: str) -> str:
    return f"{view['names'][card]} ({card}), {counted(view['points'][card], 'point')}"


def _card(drawing: Picture, view: View, card: str, width: float, solid: bool = True) -> None:
    colour, sign = _KINDS[card[:-1]]
    fill, ink = (colour, _INK) if solid else (_INK, colour)
    drawing.shape("rect", width=width, height=51, rx=7, fill=fill)
    drawing.shape("path", d=sign, fill=ink, transform="translate(15 16)")
    drawing.text(view["points"][card], 34, 16, 15, width=16, fill=ink, font_weight=700)
    drawing.text(card, 44, 17, 11, align="start", width=width - 47, fill=ink)
    drawing.text(view["names"][card], width / 2, 38, width=width - 6, fill=ink, font_weight=600)


def _tray(drawing: Picture, heading: str, height: float) -> None:
    _mat(drawing, _TRAY, height)
    drawing.text(heading, 15, 21, align="start", fill=_PALE, font_weight=700)


def _place(index: int) -> tuple[float, float]:
    row, column = divmod(index, _IN_A_ROW)
    return 13 + column * 88, 36 + row * _ROW


def _hand(drawing: Picture, view: View, height: float) -> None:
    _tray(drawing, "Your hand" if "hand" in view else "A spectator sees no hand", height)
    for index, card in enumerate(sorted(view.get("hand", ()))):
        with drawing.part(f"hand:{card}", _described(view, card), *_place(index)):
            _card(drawing, view, card, 83)


def _slots(drawing: Picture, view: View, height: float) -> None:
    _tray(drawing, "Face down" if view["slots"] else "No card lies face down", height)
    for index, slot in enumerate(view["slots"]):
        seen = view.get("seen", {}).get(str(slot))
        title = f"Slot {slot}: you saw {_described(view, seen)}" if seen else f"Slot {slot}"
        with drawing.part(f"slot:{slot}", title, *_place(index)):
            drawing.shape("rect", width=83, height=51, rx=7, fill=_BACK)
            if seen:
                drawing.text(view["names"][seen], 41.5, 38, 13, width=77, fill=_PALE)
            else:
                drawing.shape("path", d="M41.5 5 76 25.5 41.5 46 7 25.5z", fill=_PANEL)
            drawing.text(slot, 41.5, 16 if seen else 25.5, 17, fill=_PALE, font_weight=700)
