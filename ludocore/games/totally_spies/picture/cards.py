"""One card of Totally Spies as a picture."""

from functools import lru_cache

from ludocore.engine import Picture, ngettext
from ludocore.games.totally_spies.edition import SpiesEdition
from ludocore.games.totally_spies.names import card_names

HEIGHT = 60
INK, PALE, PANEL, BACK = "#231a38", "#f7f2ff", "#382b5a", "#6b4fb8"

# Each kind has a colour and a sign: a gem, a dress, a flash and a wheel.
_KINDS = {
    "gadget": ("#8fdcf2", "M-9-3-5-8H5l4 5-9 12z"),
    "outfit": ("#ffb0d4", "M-5-9h3l2 3 2-3h3L3-1l6 10H-9l6-10z"),
    "kick": ("#ffd479", "M3-10-7 2h6l-2 8L7-3H1z"),
    "ride": ("#a8e6a1", "M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0zM-4 0A4 4 0 1 1 4 0 4 4 0 1 1-4 0z"),
}
_LETTER_WIDTH = 8


def described(card: str, name: str, points: int) -> str:
    name = name if name.endswith(f"({card})") else f"{name} ({card})"
    return ngettext("{card}, {n} point", "{card}, {n} points", points, card=name)


@lru_cache(1024)
def front(card: str, name: str, points: int, width: float, solid: bool = True) -> Picture:
    piece, (colour, sign) = Picture(), _KINDS[card[:-1]]
    fill, ink = (colour, INK) if solid else (INK, colour)
    piece.shape("rect", width=width, height=HEIGHT, rx=7, fill=fill)
    piece.shape("path", d=sign, fill=ink, transform="translate(15 14)")
    piece.text(points, 36, 14, 15, width=20, fill=ink, font_weight=700)
    _name(piece, name, width, ink)
    return piece


@lru_cache(1024)
def back(slot: int, seen: str | None, width: float) -> Picture:
    """Draw the card in a slot, with its name if the viewer has seen it."""
    piece, middle = Picture(), width / 2
    piece.shape("rect", width=width, height=HEIGHT, rx=7, fill=BACK)
    if seen:
        _name(piece, seen, width, PALE)
    else:
        corners = (middle, 5, width - 7, HEIGHT / 2, middle, HEIGHT - 5, 7, HEIGHT / 2)
        piece.shape("polygon", points=corners, fill=PANEL)
    piece.text(slot, middle, 14 if seen else HEIGHT / 2, 17, fill=PALE, font_weight=700)
    return piece


def outcome_face(edition: SpiesEdition, card: str) -> Picture:
    name, points = card_names(edition)[card], edition.cards[card].points
    drawing = Picture(118, HEIGHT + 8, described(card, name, points), INK)
    drawing.put(front(card, name, points, 110), 4, 4)
    return drawing


def _name(piece: Picture, name: str, width: float, ink: str) -> None:
    """Write a name on the lower half of a card, in two lines if it is long."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    lines = [(name, 41)]
    if spaces and len(name) * _LETTER_WIDTH > width:
        at = min(spaces, key=lambda space: abs(2 * space + 1 - len(name)))
        lines = [(name[:at], 34), (name[at + 1 :], 49)]
    for line, y in lines:
        piece.text(line, width / 2, y, 13, width=width - 4, fill=ink, font_weight=600)
