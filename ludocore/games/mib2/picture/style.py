"""The colours of the picture, and text that is set on several lines."""

from textwrap import wrap

from ludocore.engine import Picture

INK, PALE, FAINT, PANEL, HER = "#12161f", "#eef2f7", "#a5b1c4", "#232b3b", "#9be15d"
MISSION_CARD, EQUIPMENT_CARD = "#dfe5ee", "#9fd0f5"

# A line may have this many letters for each font size of width. `Picture.text` then makes it fit.
_LETTERS = 2.1


def lines_of(words: str, size: float, width: float, most: int) -> list[str]:
    """Break text into at most so many lines. A text that is still too long is cut short."""
    letters = int(width / size * _LETTERS)
    lines = wrap(words, letters, break_long_words=False)
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    longest = int(letters * 1.6)
    return [line if len(line) <= longest else f"{line[: longest - 1]}\u2026" for line in lines]


def paragraph(
    drawing: Picture, words: str, y: float, size: float, width: float, most: int = 2
) -> None:
    """Draw text on at most so many lines, centred on the point (0, y)."""
    lines = lines_of(words, size, width, most)
    for row, line in enumerate(lines):
        drawing.text(line, 0, y + (row - (len(lines) - 1) / 2) * size * 1.1, size, width=width)
