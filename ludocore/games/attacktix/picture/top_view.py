"""The table of Attacktix from above: zones, pieces, the fallen and the last missile."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import atan2, degrees, dist

from ludocore.engine import Picture, View, gettext, gettext_noop
from ludocore.games.attacktix.names import capitalised, piece_name, scenery_name
from ludocore.games.attacktix.picture.cards import deed, facts, seat_of, weapon
from ludocore.games.attacktix.picture.projection import FAINT, GOLD, INK, MISSILE, PALE, Projection

_COLOURS = {"tree": "#3f9155", "wall": "#b9774f", "rock": "#8d939c"}
_USES = {
    "case": gettext_noop("stairs lead to its top"),
    "flag": gettext_noop("take it home to your zone"),
    "cannon": gettext_noop("a figure that touches it may fire two missiles"),
}
# In seconds. A real missile is too quick to follow, so every flight takes the same time.
_FLIGHT, _FALL = 0.35, 0.35


class TopView:
    def __init__(self, drawing: Picture, view: View) -> None:
        self._drawing, self._view = drawing, view
        self._scale = scale = Projection(view["table"])
        self._at, self._all, self._unit = scale.at, scale.all, scale.unit

    def draw(self) -> None:
        drawing, view = self._drawing, self._view
        drawing.plane(*self._at((0, 0)), self._unit)
        drawing.shape("polygon", points=self._all(view["table"]), fill="#37474f", stroke=FAINT)
        self._zones()
        self._rulers()
        for id, piece in view["fallen"].items():
            self._fallen(id, piece)
        order = {"case": 0, "flag": 3, "figure": 2}
        for id, piece in sorted(view["pieces"].items(), key=lambda it: order.get(it[1]["kind"], 1)):
            (self._figure if piece["kind"] == "figure" else self._thing)(id, piece)
        self._missile()

    def _around(self, piece: View, points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
        return [((x - piece["x"]) * self._unit, (piece["y"] - y) * self._unit) for x, y in points]

    def _zones(self) -> None:
        for team, zone in self._view["zones"].items():
            corners = self._all(zone)
            deploys = self._view["step"] == "deploy" and team == self._view["team"]
            self._drawing.shape("polygon", points=corners, fill="#62808f" if deploys else "#4a5d68")
            x, y = (sum(values) / len(corners) for values in zip(*corners, strict=True))
            (x0, y0), (x1, y1) = corners[:2]
            slant = (degrees(atan2(y1 - y0, x1 - x0)) + 90) % 180 - 90
            words = gettext("{player}'s zone", player=self._view["teams"][team]["player"])
            turn = f"translate({x:.1f} {y:.1f}) rotate({slant:.0f})"
            self._drawing.text(
                words, size=self._unit, fill=PALE if deploys else "#8ea3af", transform=turn
            )

    def _rulers(self) -> None:
        every = 6 if self._scale.width < 60 else 12
        for x in range(0, int(self._scale.width) + 1, every):
            self._drawing.text(x, self._at((x, 0))[0], self._scale.height - 10, 11, fill=FAINT)
        for y in range(every, int(self._scale.depth) + 1, every):
            self._drawing.text(y, 10, self._at((0, y))[1], 11, fill=FAINT)

    def _figure(self, id: str, figure: View) -> None:
        drawing, view, radius = self._drawing, self._view, figure["width"] / 2 * self._unit
        title = gettext(
            "{figure}, of {player}'s team: {facts}",
            figure=piece_name(view, id),
            player=figure["player"],
            facts=", ".join(filter(None, [*facts(view, figure["figure"]), deed(view, id)])),
        )
        with drawing.part(id, title, *self._at((figure["x"], figure["y"]))):
            drawing.shape("circle", r=radius + 1.5, fill=INK)
            drawing.token(seat_of(view, figure["team"]), radius=radius, words=id)
            with drawing.group(radius, -radius):
                weapon(drawing, figure)

    def _fallen(self, id: str, figure: View) -> None:
        drawing, view, radius = self._drawing, self._view, figure["width"] / 2 * self._unit
        title = gettext("{figure} fell here", figure=piece_name(view, id))
        times = [0, _FLIGHT, _FLIGHT + _FALL]
        with drawing.part(id, title, *self._at((figure["x"], figure["y"]))):
            drawing.shape("circle", r=0.8 * self._unit, fill="none", pointer_events="all")
            with drawing.animation(
                f"fall:{id}", times, turn=[0, 0, 90], scale=[1, 1, 0.8], opacity=[1, 1, 0.4]
            ):
                drawing.token(seat_of(view, figure["team"]), radius=radius, words=id)
            with drawing.animation(f"out:{id}", times, opacity=[0, 0, 1]):
                drawing.shape("path", d="M-7-7 7 7M7-7-7 7", stroke=INK, stroke_width=3)

    def _thing(self, id: str, piece: View) -> None:
        drawing, kind = self._drawing, piece["kind"]
        standing = (
            gettext_noop("it can be toppled") if piece["falls"] else gettext_noop("it cannot fall")
        )
        name, note = capitalised(piece_name(self._view, id)), gettext(_USES.get(kind, standing))
        title = gettext("{name}: {facts}", name=name, facts=note)
        with drawing.part(id, title, *self._at((piece["x"], piece["y"]))):
            if kind == "case":
                self._case(piece)
            elif kind == "flag":
                if not piece["clipped"]:
                    drawing.shape("circle", r=piece["width"] / 2 * self._unit, fill=INK)
                flag = "M0-8v-20l17 6-17 6" if piece["clipped"] else "M0 0v-28l17 6-17 6"
                drawing.shape("path", d=flag, fill=GOLD, stroke=PALE, stroke_width=1.5)
            elif kind == "cannon":
                radius = piece["width"] / 2 * self._unit
                drawing.shape("circle", r=radius, fill=INK, stroke=FAINT)
                turn = f"rotate({-piece['angle']:g}) scale({radius / 10:.2f})"
                drawing.shape(
                    "path", d="M-4-4a4 4 0 0 0 0 8l17-1.5v-5z", fill=FAINT, transform=turn
                )
            else:
                self._scenery(piece)

    def _scenery(self, piece: View) -> None:
        kind, width = piece["kind"], piece["width"] * self._unit
        with self._drawing.group(fill=_COLOURS.get(kind, "#a39171"), stroke=INK):
            if "outline" in piece:
                self._drawing.shape("polygon", points=self._around(piece, piece["outline"]))
            else:
                self._drawing.shape("circle", r=width / 2)
        turn = f"rotate({(90 - piece['angle']) % 180 - 90:g})" if "outline" in piece else None
        self._drawing.text(
            scenery_name(kind), size=11, width=width - 2, font_weight=700, transform=turn
        )

    def _case(self, case: View) -> None:
        top = self._around(case, case["outline"])
        self._drawing.shape("polygon", points=top, fill="none")
        for stairs in case["stairs"]:
            points = self._around(case, stairs)
            self._drawing.shape("polygon", points=points, fill="#66707c", stroke=INK)
        self._drawing.shape("polygon", points=top, fill="#8794a3", fill_opacity=0.9, stroke=INK)
        for x, y in self._around(case, case["holes"]):
            self._drawing.shape("circle", cx=x, cy=y, r=0.25 * self._unit, fill=INK)

    def _missile(self) -> None:
        if not self._view["missile"]:
            return
        drawing, points = self._drawing, self._all(self._view["missile"])
        covered = [0, *accumulate(dist(*leg) for leg in pairwise(points))]
        times = (
            [_FLIGHT * far / covered[-1] for far in covered]
            if covered[-1]
            else [_FLIGHT] * len(points)
        )
        # The path tells one shot from the next, so that the table plays each of them.
        name, (x, y) = str(self._view["missile"]), zip(*points, strict=True)
        with (
            drawing.group(pointer_events="none", stroke=MISSILE, stroke_width=2.5),
            drawing.part("missile", gettext("The path of the last missile")),
        ):
            with drawing.animation(f"trail:{name}", [_FLIGHT, _FLIGHT + _FALL], opacity=[0, 1]):
                drawing.shape("polyline", points=points, fill="none", stroke_dasharray="7 4")
            with drawing.animation(f"missile:{name}", times, x=x, y=y):
                drawing.shape("circle", r=4.5, fill=PALE)
