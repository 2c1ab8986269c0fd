"""Men in Black II as a picture, drawn from a view: the track, its middle, and each agent."""

from ludocore.engine import Picture, View
from ludocore.games.mib2.picture.agents import WIDTH, draw_agent, height
from ludocore.games.mib2.picture.middle import MIDDLE, draw_middle
from ludocore.games.mib2.picture.style import INK
from ludocore.games.mib2.picture.track import SIZE, draw_track
from ludocore.games.mib2.questions import situation


def picture(view: View) -> Picture:
    heights = [height(player) for player in view["players"].values()]
    # The agents shrink to the height of the board when they hold many cards. A narrow screen takes
    # each panel out of this group, and so shows it at its full size.
    scale = min(1, SIZE / (sum(heights) + 4))
    drawing = Picture(SIZE + WIDTH * scale, SIZE, situation(view), INK)
    with drawing.panel(0, 0, SIZE, SIZE):
        with drawing.group((SIZE - MIDDLE) / 2, (SIZE - MIDDLE) / 2):
            draw_middle(drawing, view)
        draw_track(drawing, view)
    with drawing.group(transform=f"translate({SIZE} 0) scale({scale:.3f})"):
        for seat, name in enumerate(view["players"]):
            with drawing.panel(0, 2 + sum(heights[:seat]), WIDTH, heights[seat]):
                draw_agent(drawing, view, seat, name)
    return drawing
