"""Drawing cards, dice and symbols. Each is drawn around the origin, at its full size."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import Any
from zlib import crc32

from ludocore.engine.default_picture.spellings import COLOURS, SUITS, Face, suit_or_colour
from ludocore.engine.pictures import Picture

CARD_WIDTH, CARD_HEIGHT, DIE_SIZE = 64, 90, 60
INK, PAPER, CHALK, FAINT, GOLD = "#1d232b", "#fffdf6", "#f6f3e8", "#c3dccf", "#f2cf72"
SHADE = "#0a261d"

_RED, _BACK, _EDGE = "#c4212f", "#54406b", "#39424c"
# For each colour, the paint and the ink that can be read on it.
_PAINTS = dict(
    zip(
        COLOURS,
        [
            *(("#cf3535", "#fff"), ("#f39a3c", INK), ("#f7d046", INK), ("#238442", "#fff")),
            *(("#eceff1", INK), ("#2a6fd6", "#fff"), ("#7d4bc4", "#fff"), ("#f59ac0", INK)),
            *(("#85552f", "#fff"), ("#aab1b8", INK), ("#23272d", "#fff")),
        ],
        strict=True,
    )
)
_BANDS = ("#b5473c", "#b9791f", "#3d8450", "#2d7f93", "#4660b5", "#8a4fa8")
# Each outline roughly fits a circle of radius 10.
_STEM = "M-1 2C-1 6-2 8-4 10H4C2 8 1 6 1 2z"
_OUTLINES = {
    "hearts": "M0 10C-3 5-10 1-10-4A5.2 5.2 0 0 1 0-5.5A5.2 5.2 0 0 1 10-4C10 1 3 5 0 10z",
    "diamonds": "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5z",
    "spades": "M0-10C3-6 9.5-2.5 9.5 2A4.8 4.8 0 0 1 0 3A4.8 4.8 0 0 1-9.5 2C-9.5-2.5-3-6 0-10z",
    "clubs": "M0 3A4.9 4.9 0 1 1-3.6-2.4A4.9 4.9 0 1 1 3.6-2.4A4.9 4.9 0 1 1 0 3z",
}
_CROWNS = {
    "K": "M-10 6-11-6-5-1 0-9 5-1 11-6 10 6z",
    "Q": "M-9 6-12-4-6 0-4.5-7 0-1.5 4.5-7 6 0 12-4 9 6z",
    "J": "M-10 6Q-10-4 0-4Q4-10 11-9Q9-5 6-3Q10 0 10 6z",
}
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # Places on a grid of 3 by 3.


def text_width(words: object, size: float) -> float:
    """Estimate the width of a line of bold text."""
    return size * sum(0.66 if ord(letter) < 0x1100 else 1.1 for letter in str(words))


def shortened(words: str, size: float, width: float) -> str:
    """Cut a line that would not fit even in a smaller font."""
    if text_width(words, 0.75 * size) <= width:
        return words
    words = words[: int(width)]
    while len(words) > 1 and text_width(f"{words}…", 0.75 * size) > width:
        words = words[:-1]
    return f"{words}…"


def symbol(drawing: Picture, name: str, x: float, y: float, radius: float) -> None:
    """Draw a suit, a dot of a colour, a chip or a crown."""
    with drawing.group(transform=f"translate({x:.1f} {y:.1f}) scale({radius / 10:.2f})"):
        if name in SUITS:
            drawing.shape("path", d=_OUTLINES[name], fill=_ink(name))
            if name in ("spades", "clubs"):
                drawing.shape("path", d=_STEM, fill=INK)
        elif name == "chip":
            drawing.shape("circle", r=10, fill="#2a6fd6", stroke=INK, stroke_width=0.8)
            for r, width, dashes in ((8.3, 2.6, "3.5 5.2"), (5, 0.8, None)):
                drawing.shape(
                    "circle",
                    r=r,
                    fill="none",
                    stroke="#fff",
                    stroke_width=width,
                    stroke_dasharray=dashes,
                )
        elif name in _CROWNS:
            drawing.shape("path", d=_CROWNS[name], fill="#e3ac2f", stroke="#7a5410")
        else:
            drawing.shape("circle", r=9.5, fill=_PAINTS[name][0], stroke=_EDGE)


def outline(drawing: Picture, **attributes: object) -> None:
    """Draw the shape of a card."""
    _box(drawing, CARD_WIDTH, CARD_HEIGHT, 7, **attributes)


@lru_cache(1024)
def card_face(face: Face) -> Picture:
    """Draw a card that lies face up. Its left edge is enough to tell which card it is.

    A large numeral has no `fill` of its own. Put the card in a group that has `numeral_fill`.
    """
    card = Picture()
    outline(card, fill=PAPER, stroke=_EDGE)
    if face.suit in _PAINTS:
        _coloured(card, face)
    elif face.rank:
        _ranked(card, face)
    else:
        _named(card, face.name)
    return card


def corner_width(face: Face) -> float:
    """Return how much of a card's left side must show for the rank in its corner to be read."""
    return 0 if not face.rank else 19 if len(face.rank) == 1 else 24


def numeral_fill(face: Face, showing: float) -> str:
    """Return the SVG fill of a card's large numeral, or "none" if it might be partly covered."""
    ink, right_edge = (INK, 53) if face.suit in _PAINTS else (_BACK, 48.5)
    return ink if right_edge <= showing else "none"


def _ranked(card: Picture, face: Face) -> None:
    ink = _ink(face.suit) if face.suit else _BACK
    card.text(face.rank, -20, -32, 19, width=22, fill=ink, font_weight=700)
    is_court = face.rank in _CROWNS
    if face.suit:
        symbol(card, face.suit, -20, -13, 7.5)
    with card.group(9 if face.suit else 0, 12):
        if is_court or not face.suit:
            _box(card, 37, 56, 4, fill="#faefcf", stroke="#d9b45a")
        if is_court:
            symbol(card, face.rank, 0, -14, 11.5)
        if not face.suit:
            card.text(face.rank, 0, 10 * is_court, 26, width=33, font_weight=700)
        else:
            symbol(card, face.suit, 0, 10 if is_court else 6, 13 if is_court else 17)


def _coloured(card: Picture, face: Face) -> None:
    paint, ink = _PAINTS[face.suit]
    _box(card, CARD_WIDTH - 6, CARD_HEIGHT - 6, 5, fill=paint)
    card.shape("circle", cx=3, cy=9, r=21, fill=PAPER, stroke=ink, stroke_opacity=0.35)
    card.text(shortened(face.rank, 18, 40), 3, 9, 28, width=36, font_weight=700)
    card.text(face.rank[:2], -19, -30, 18, width=20, fill=ink, font_weight=700)
    # The initial is for players who cannot tell the colours apart.
    card.text(face.suit[0].upper(), 19, -31, 13, fill=ink)


def _named(card: Picture, name: str) -> None:
    # Cards such as "gold1" and "gold2" get the same band.
    band = _BANDS[crc32(name.rstrip("0123456789 ").encode(errors="replace")) % len(_BANDS)]
    card.shape("rect", x=-29, y=-42, width=58, height=20, rx=5, fill=band)
    card.text(name[:3], -26, -32, 12, align="start", width=24, fill="#fff", font_weight=700)
    lines = wrap(name, 11, max_lines=4, placeholder="…") or [""]
    size = 22 if len(name) < 4 else 13
    for at, line in enumerate(lines):
        card.text(line, 0, 11 + 14 * (at - (len(lines) - 1) / 2), size, width=58, fill=INK)


@lru_cache(256)
def card_back(known: tuple[str, ...] = ()) -> Picture:
    """Draw the back of a card, with what hints have said that it is."""
    card = Picture()
    suits = [suit for word in known if (suit := suit_or_colour(word))]
    paint, ink = _PAINTS.get(suits[0] if suits else "", (_BACK, "#fff"))
    outline(card, fill=PAPER, stroke=_EDGE)
    _box(card, CARD_WIDTH - 7, CARD_HEIGHT - 7, 4.5, fill=paint)
    with card.group(fill="none", stroke=ink, stroke_opacity=0.4):
        _box(card, CARD_WIDTH - 15, CARD_HEIGHT - 15, 2.5)
        card.shape("path", d="M0-37 24 0 0 37-24 0zM0-25 16 0 0 25-16 0zM-24-37 24 37M24-37-24 37")
    if not known:
        card.shape("path", d="M0-12 8 0 0 12-8 0z", fill=GOLD)
        return card
    words = " ".join(word for word in known if not suit_or_colour(word))
    card.shape("circle", r=20, fill=PAPER, stroke=_EDGE)
    if suits and suits[0] in SUITS:
        symbol(card, suits[0], 0, 28 if words else 0, 9 if words else 13)
    elif suits:
        card.text(suits[0][0].upper(), 17, -30, 13, fill=ink, font_weight=700)
    if words or suits[0] not in SUITS:
        card.text(shortened(words, 16, 36) or "?", size=26, width=34, fill=INK, font_weight=700)
    return card


def hint_marks(drawing: Picture, hints: Sequence[str], y: float, width: float) -> None:
    """Draw a small mark for each hint, in up to two lines. What is ruled out is struck through."""
    step, per_line = 15, max(1, int(width // 15))
    hints = hints[: 2 * per_line]
    for at, hint in enumerate(hints):
        line, column = divmod(at, per_line)
        x = step * (column - (min(per_line, len(hints) - line * per_line) - 1) / 2)
        word = hint.removeprefix("not ")
        with drawing.group(x, y + step * line):
            paint, ink = _PAINTS.get(suit := suit_or_colour(word) or "", (PAPER, INK))
            drawing.shape("circle", r=7, fill=paint)
            if suit in SUITS:
                symbol(drawing, suit, 0, 0, 5)
            else:
                letters = word if word.isdecimal() else word[:1].upper()
                drawing.text(letters[:2], size=11, width=12, fill=ink, font_weight=700)
            if word != hint:
                drawing.shape("circle", r=7, fill=SHADE, fill_opacity=0.25)
                drawing.shape("path", d="M-6 6 6-6", stroke="#ff5a4d", stroke_width=1.6)


def die(drawing: Picture, value: Any, faces: Sequence[Any]) -> None:
    """Draw a die, with pips if it is an ordinary one. `None` is a die that is hidden."""
    _box(drawing, DIE_SIZE, DIE_SIZE, 12, fill=_BACK if value is None else PAPER, stroke=_EDGE)
    if value is None:
        _box(drawing, DIE_SIZE - 8, DIE_SIZE - 8, 9, fill="none", stroke="#fff", opacity=0.45)
        drawing.text("?", size=32, fill=GOLD, font_weight=700)
    elif has_pips(value, faces):
        for place in map(int, _PIPS[value]):
            x, y = 15 * (place % 3 - 1), 15 * (place // 3 - 1)
            drawing.shape("circle", cx=x, cy=y, r=5.8, fill=_RED if value == 1 else INK)
    elif suit := suit_or_colour(value):
        symbol(drawing, suit, 0, 0, 19)
    else:
        drawing.text(shortened(str(value), 14, 52), size=28, width=52, fill=INK, font_weight=700)


def has_pips(value: Any, faces: Sequence[Any]) -> bool:
    """Whether a value is a face of a die whose faces are all from 1 to 6."""
    return type(value) is int and value in faces and all(face in range(1, 7) for face in faces)


def _ink(suit: str) -> str:
    return _RED if suit in ("hearts", "diamonds") else INK


def _box(drawing: Picture, width: float, height: float, rx: float, **attributes: object) -> None:
    size = {"x": -width / 2, "y": -height / 2, "width": width, "height": height, "rx": rx}
    drawing.shape("rect", **size, **attributes)


def initial(drawing: Picture, colour: str) -> None:
    """Write the initial of a colour on its dot, for players who cannot tell the colours apart."""
    if colour in _PAINTS:
        drawing.text(colour[0].upper(), size=15, fill=_PAINTS[colour][1], font_weight=700)
