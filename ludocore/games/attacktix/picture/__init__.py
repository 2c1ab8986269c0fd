"""Attacktix as a picture, drawn from a view: the table, the teams, and what can be set down."""

from ludocore.engine import Picture, View
from ludocore.games.attacktix.picture import cards
from ludocore.games.attacktix.picture.projection import INK, SIZE, Projection
from ludocore.games.attacktix.picture.ranges import declare_gestures
from ludocore.games.attacktix.picture.top_view import TopView
from ludocore.games.attacktix.text import prompt

_GAP = 8


def picture(view: View) -> Picture:
    panels, table = list(cards.panels(view)), Projection(view["table"]).height
    side = sum(height for height, _ in panels) + 2 * _GAP
    drawing = Picture(SIZE + cards.WIDTH + _GAP, max(table, side), prompt(view), INK)
    with drawing.panel(0, 0, SIZE, table):
        TopView(drawing, view).draw()
        declare_gestures(drawing, view)
        cards.declare_standings(drawing, view)
    top: float = _GAP
    for height, draw in panels:
        with drawing.panel(SIZE, top, cards.WIDTH, height):
            draw(drawing)
        top += height
    return drawing
