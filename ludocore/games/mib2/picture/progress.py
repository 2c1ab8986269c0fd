"""The pieces and clues of an agent or of Serleena."""

from ludocore.engine import Picture, View, gettext, ngettext
from ludocore.games.mib2.picture.style import FAINT


def draw_progress(drawing: Picture, figure: View, pieces: int, clues: int, colour: str) -> None:
    """Draw a row of squares for the pieces, and a row of dots for the clues towards the next."""
    drawing.text(gettext("pieces"), 62, 0, 14, align="end", width=62, fill=FAINT)
    step = min(19, 114 / pieces)
    for piece in range(pieces):
        fill = colour if piece < figure["pieces"] else "none"
        left = 68 + step * piece
        drawing.shape(
            "rect", x=left, y=-8, width=step - 4, height=16, rx=3, fill=fill, stroke=colour
        )
    drawing.text(gettext("clues"), 240, 0, 14, align="end", width=56, fill=FAINT)
    for clue in range(clues):
        fill = colour if clue < figure["clues"] else "none"
        drawing.shape("circle", cx=252 + 15 * clue, r=5.5, fill=fill, stroke=colour)


def progress_sentence(name: str, figure: View) -> str:
    return gettext(
        "{player} has {pieces} and {clues}.",
        player=name,
        pieces=ngettext("{n} piece", "{n} pieces", figure["pieces"]),
        clues=ngettext("{n} clue", "{n} clues", figure["clues"]),
    )
