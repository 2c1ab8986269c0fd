"""A treasure of Tikal as a picture: a coloured disc with its symbol."""

from functools import lru_cache

from ludocore.engine import Picture
from ludocore.games.tikal.picture.hexes import INK

_COLOURS = ("#8fe0b0", "#ffa98a", "#d5dbe3", "#f7b3d9", "#ffd75e", "#8fdcf2", "#cdb8f5", "#e0b98a")
# Each drawing fits a circle of radius 8.
_DRAWINGS = {
    "mask": "M-5.5-6Q0-8.5 5.5-6V0Q5 6 0 8-5 6-5.5 0zM-4-3v2h3v-2zM1-3v2h3v-2zM-2 2.5V4h4V2.5z",
    "vase": "M-3.5-7.5h7L2-4Q9 0 2.5 7.5h-5Q-9 0-2-4zM-4 0v1.4h8V0z",
    "knife": "M6.5-6.5Q6-1 1 2L2.5 3.5 1.3 4.7-.8 2.6-4.5 6.5-6.5 4.5-2.6.8-4.7-1.3-3.5-2.5-2-1"
    "Q1-6 6.5-6.5z",
    "necklace": "M-7-5h2.2Q-4.5 0 0 .3 4.5 0 4.8-5H7Q7 1 1.5 2.3L3.2 5 0 8.3-3.2 5-1.5 2.3"
    "Q-7 1-7-5z",
    "sun": "M0-8.5 2-4.8 6-6 4.8-2 8.5 0 4.8 2 6 6 2 4.8 0 8.5-2 4.8-6 6-4.8 2-8.5 0-4.8-2-6-6"
    "-2-4.8zM-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0z",
    "feather": "M6-7Q7 3-3 4.2L-5.5 7.3-6.6 6.4-4.2 3.2Q-5-6 6-7zM3.2-4.2-3 2.2-2.2 2.9z",
    "idol": "M-2.8-8h5.6v5H1.5v1H6v5H4V0H3v8H.8V4H-.8v4H-3V0h-1v3h-2v-5h4.5v-1h-1.3z",
    "bowl": "M-8-2H8Q7 4 2.5 4.8L4 6.5h-8l1.5-1.7Q-7 4-8-2zM-3-7.5h1.5v4H-3zM1.5-7.5H3v4H1.5z",
}


@lru_cache(512)
def treasure(number: int, symbol: str, radius: float, count: int = 1) -> Picture:
    """Draw a stack of treasures of one kind. The kind's `number` in the edition sets the colour."""
    piece, colour = Picture(), _COLOURS[number % len(_COLOURS)]
    piece.shape("circle", r=radius, fill=colour)
    for below in reversed(range(count)):
        piece.shape("circle", cy=4 * below, r=radius, fill=colour, stroke=INK)
    if drawing := _DRAWINGS.get(symbol):
        scale = f"scale({radius / 10.5:.3g})"
        piece.shape("path", d=drawing, fill=INK, fill_rule="evenodd", transform=scale)
    else:
        piece.text(symbol, size=radius * 1.1, width=radius * 1.7, fill=INK, font_weight=700)
    return piece
