"""The track of Men in Black II as a picture: a ring of squares, and who is on them."""

from collections import defaultdict
from math import ceil

from msgspec import convert

from ludocore.engine import Picture, View, gettext
from ludocore.games.mib2.descriptions import clauses, square_offers, square_signs
from ludocore.games.mib2.edition import Square
from ludocore.games.mib2.names import Names, NamesInView
from ludocore.games.mib2.picture.style import HER, INK, PALE, paragraph

SIZE = 704

# A square has a face with its text, and a lane on its outer side on which the figures stand.
FACE, LANE = 60, 28
_CELL, _MARGIN = 64, 3
_SIGN = "#ffeab0"
# The colour and the icon of each kind of square.
_KINDS = {
    "mib": ("#4d586b", "M-13-4h26v3h-2q0 8-9 6V0h-4v5q-9 2-9-6h-2z"),
    "clue": (
        "#1d6570",
        "M-10-3A7 7 0 1 0 4-3 7 7 0 1 0-10-3zM-7.5-3A4.5 4.5 0 1 1 1.5-3 4.5 4.5 0 1 1-7.5-3z"
        "M1 3l2-2 7 7-2 2z",
    ),
    "alien": (
        "#853239",
        "M0 11C-13 1-12-10 0-10S13 1 0 11zM-7-3q5 0 5 5-5 0-5-5zM7-3q0 5-5 5 0-5 5-5z",
    ),
    "metro": (
        "#2a56a0",
        "M-8-10H8V6H4l4 5H5L2 6h-4l-3 5h-3l4-5h-4zM-5-7v6H5v-6z",
    ),
    "character": (
        "#5e4199",
        "M-5-5A5 5 0 1 0 5-5 5 5 0 1 0-5-5zM-9 10q0-9 9-9t9 9z",
    ),
    "jeeb": ("#2c6a45", "M-10-9h10l10 10-9 9-11-10zM-7-6v3h3v-3z"),
    "zed": ("#2c6a45", "M-8-9H8v4L-1 5h9v4H-8V5L1-5h-9z"),
}


class Ring:
    """The layout of the squares, clockwise from square 0 at the top left, scaled to fit."""

    def __init__(self, squares: int) -> None:
        self._side = ceil(squares / 4)
        self.scale = min(1, (SIZE - 2 * _MARGIN) / ((self._side + 1) * _CELL + 2 * LANE))
        self._first = _MARGIN + (LANE + _CELL / 2) * self.scale
        self._step = (SIZE - 2 * self._first) / self._side

    def centre(self, number: int) -> tuple[float, float]:
        side, along = divmod(number, self._side)
        last, back = self._side, self._side - along
        x, y = ((along, 0), (last, along), (back, last), (0, back))[side]
        return self._first + x * self._step, self._first + y * self._step

    def inwards(self, number: int) -> tuple[int, int]:
        side, along = divmod(number, self._side)
        corners, sides = ((1, 1), (-1, 1), (-1, -1), (1, -1)), ((0, 1), (-1, 0), (0, -1), (1, 0))
        return (sides if along else corners)[side]

    def places(self, number: int, figures: int) -> list[tuple[float, float]]:
        """Return where each of so many figures stands, in the lane of a square."""
        (x, y), (right, down) = self.centre(number), self.inwards(number)
        out = (FACE + LANE) / 2
        if right and down:
            # The lane of a corner has two arms, and the figures fill them from the outside in.
            spots = [(out, out), (out, 15), (15, out), (out, -14), (-14, out)][:figures]
            offsets = [(-right * across, -down * along) for across, along in spots]
        else:
            step = min(27, (FACE - 22) / max(1, figures - 1))
            asides = [(place - (figures - 1) / 2) * step for place in range(figures)]
            offsets = [(down * aside - right * out, right * aside - down * out) for aside in asides]
        return [(x + dx * self.scale, y + dy * self.scale) for dx, dy in offsets]


def draw_track(drawing: Picture, view: View) -> None:
    ring, names, errands = Ring(len(view["board"])), NamesInView(view), _errands(view)
    for number, square in enumerate(convert(view["board"], list[Square])):
        title = gettext(
            "Square {square} ({name}): {offers}.",
            square=number,
            name=names.square(square),
            offers=clauses(square_offers(square, names)),
        )
        title = " ".join([title, *(note for _, note in errands[number])])
        (x, y), scale = ring.centre(number), f"scale({ring.scale:.3f})"
        colour, box = _KINDS[square.kind][0], _box(ring.inwards(number))
        # The colours lie under the part, so that they cannot cover the table's highlight on it.
        with drawing.group(transform=f"translate({x:.2f} {y:.2f}) {scale}", fill=colour):
            drawing.shape("rect", **box, fill_opacity=0.4)
            drawing.shape("rect", **_box((0, 0)))
        with (
            drawing.part(f"square:{number}", title, x, y),
            drawing.group(transform=scale, fill=PALE),
        ):
            drawing.shape("rect", **box, fill_opacity=0)
            _face(drawing, number, square, names)
            _pins(drawing, sorted({seat for seat, _ in errands[number]}), ring.inwards(number))
    _figures(drawing, view, ring)


def _errands(view: View) -> dict[int, list[tuple[int, str]]]:
    """Return, for each square, the seats with a mission there that the viewer knows, and a note."""
    errands, names = defaultdict(list), NamesInView(view)
    for seat, (name, player) in enumerate(view["players"].items()):
        for card in filter(None, player["missions"]):
            mission = view["missions"][card]
            note = gettext(
                'For {player}\'s mission "{mission}".', player=name, mission=names.card(card)
            )
            for number in mission["route"] or mission["squares"] or [mission["square"]]:
                if number not in player["routes"].get(card, ()):
                    errands[number].append((seat, note))
    return errands


def _box(inwards: tuple[int, int]) -> dict[str, float]:
    """Return the rectangle of a square's face, with a lane on the side that is not `inwards`."""
    right, down = inwards
    x, y = -FACE / 2 - LANE * (right > 0), -FACE / 2 - LANE * (down > 0)
    width, height = FACE + LANE * abs(right), FACE + LANE * abs(down)
    return {"x": x, "y": y, "width": width, "height": height, "rx": 7}


def _face(drawing: Picture, number: int, square: Square, names: Names) -> None:
    icon = _KINDS[square.kind][1]
    drawing.shape("path", d=icon, fill_rule="evenodd", transform="translate(3 -21) scale(0.62)")
    drawing.text(number, -27, -21, 14, align="start", width=24, font_weight=700)
    if square.m:
        drawing.shape("circle", cx=21, cy=-21, r=7)
        drawing.text("M", 21, -21, 10, fill=INK, font_weight=700)
    signs = square_signs(square, names)
    y, size, most = 8, 13, 3
    if square.name:
        paragraph(drawing, gettext(square.name), -1, 10, FACE - 2)
        y, size, most = (21, 12, 1) if len(signs) < 3 else (20, 8, 2)
    with drawing.group(fill=_SIGN):
        paragraph(drawing, _in_one_text(signs), y, size, FACE - 2, most)


def _in_one_text(signs: list[str]) -> str:
    """Join signs so that a line can break between two of them, but not inside one."""
    return " ".join(sign.replace(" ", "\u00a0") for sign in signs) if signs[1:] else signs[0]


def _pins(drawing: Picture, seats: list[int], inwards: tuple[int, int]) -> None:
    right, down = inwards
    reach = 36 if right and down else 39
    for place, seat in enumerate(seats):
        aside = (place - (len(seats) - 1) / 2) * 14
        drawing.token(seat, right * reach + down * aside, down * reach - right * aside, 6)


def _figures(drawing: Picture, view: View, ring: Ring) -> None:
    figures = [*view["players"].items(), (None, view["serleena"])]
    # Let a click on a figure pass through to the square under it.
    with drawing.group(pointer_events="none"):
        for seat, (name, figure) in enumerate(figures):
            here = [other for other, each in figures if each["square"] == figure["square"]]
            x, y = ring.places(figure["square"], len(here))[here.index(name)]
            facts = {"figure": name or "Serleena", "square": figure["square"]}
            if figure["down"]:
                title = gettext("{figure} on square {square}, down", **facts)
            else:
                title = gettext("{figure} on square {square}", **facts)
            turn = " rotate(90)" if figure["down"] else ""
            with (
                drawing.part(f"figure:{name}" if name else "serleena", title, x, y),
                drawing.group(transform=f"scale({ring.scale * 0.87:.3f}){turn}"),
            ):
                drawing.shape("circle", r=LANE / 2 + 2, fill=INK)
                if name:
                    drawing.token(seat, radius=13, words=name[0].upper())
                else:
                    serleena(drawing)
                if figure["down"]:
                    drawing.shape("path", d="M-11-11 11 11", stroke=PALE, stroke_width=3)


def serleena(drawing: Picture) -> None:
    spikes = "M0-16 4-9 11-11 9-4 16 0 9 4 11 11 4 9 0 16-4 9-11 11-9 4-16 0-9-4-11-11-4-9z"
    drawing.shape("path", d=spikes, fill=HER, stroke=INK)
    drawing.text("S", fill=INK, font_weight=700)
