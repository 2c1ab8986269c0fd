"""Drawing a board as SVG.

A picture contains no style, script, link or id, and all its text is escaped. It can therefore be
used as a file, or inline beside other pictures in a page with a strict content security policy.
"""

import json
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from html import escape
from typing import Literal
from unicodedata import east_asian_width

from ludocore.engine.errors import BrokenGame
from ludocore.engine.phrases import printable

_INK = "#1d232b"
# The colour and the outline of each seat's token. Each outline roughly fits a circle of radius 10.
_SEATS = (
    ("#ff8f80", "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z"),
    ("#7cc4ff", "M-9-9h18v18h-18z"),
    ("#d3adff", "M0-12 12 0 0 12-12 0z"),
    ("#f5f2e8", "M-9.5-9h19v11L0 11.5-9.5 2z"),
    ("#7fe0b5", "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0z"),
    ("#ffd35c", "M0-11.5 9.5-2v11h-19v-11z"),
)
_SHAPES = ("circle", "ellipse", "line", "path", "polygon", "polyline", "rect")
_ATTRIBUTE = re.compile(r"(?!on|style\Z|href\Z|id\Z|class\Z)[a-z][a-zA-Z0-9_]*")
# Characters that XML forbids, and control characters that could reverse the direction of text.
_UNFIT = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# The width of a letter at font size 1, in the widest of the common fonts.
_LETTER, _BOLD_LETTER = 0.58, 0.66
_SMALLEST_FIT = 0.7
# What an animation can change, in the order in which a frame lists it after its time.
_AT_REST = {"x": 0, "y": 0, "turn": 0, "scale": 1, "opacity": 1}

_Group = AbstractContextManager[None]


class Picture:
    """An SVG drawing of a board, which `Game.picture` returns.

    Draw with `shape`, `text` and `token`. Wrap whatever a player can click in a `part`, and the
    browser table lets players make moves by clicking. `str(picture)` returns the SVG. As in any
    SVG, `x` grows to the right and `y` grows downwards.

    Extra keyword arguments become SVG attributes, with `_` in place of `-`, as in `stroke_width=2`.
    An attribute whose value is `None` is left out, and a list or a tuple is joined with spaces. All
    text is escaped. `style`, `class`, `id`, `href` and event handlers raise `BrokenGame`, so that a
    picture is safe to put inline in any page.

    Args:
        width: The width of the drawing. Leave out the size for a piece that you will `put` into
            another picture.
        height: The height of the drawing.
        caption: A sentence that describes the position. The browser table shows it above the moves,
            and a screen reader reads it.
        background: The colour of the background.

    Examples:
        >>> from ludocore.engine import Picture
        >>> drawing = Picture(300, 100, "Pick a square.", background="#20303c")
        >>> for square in (1, 2, 3):
        ...     with drawing.part(str(square), f"Square {square}", 100 * square - 50, 50):
        ...         drawing.shape("rect", x=-45, y=-45, width=90, height=90, fill="#34495a")
        ...         drawing.text(square, size=28, fill="#fff")
        >>> 'data-part="2"' in str(drawing)
        True
    """

    def __init__(
        self, width: float = 0, height: float = 0, caption: str = "", background: str = "#fff"
    ) -> None:
        self._frame = width, height, caption, background
        self._markup: list[str] = []

    def shape(self, tag: str, **attributes: object) -> None:
        """Draw an SVG shape.

        Args:
            tag: One of `circle`, `ellipse`, `line`, `path`, `polygon`, `polyline` and `rect`.
            **attributes: The shape's SVG attributes, such as `r=10` or `fill="red"`.

        Raises:
            BrokenGame: The tag or an attribute is not allowed.
        """
        if tag not in _SHAPES:
            raise BrokenGame(f"A picture has no shape {tag!r}, only {', '.join(_SHAPES)}.")
        self._markup.append(f"<{tag}{_attributes(attributes)}/>")

    def text(
        self,
        words: object,
        x: float = 0,
        y: float = 0,
        size: float = 14,
        *,
        align: Literal["start", "middle", "end"] = "middle",
        width: float | None = None,
        **attributes: object,
    ) -> None:
        """Draw one line of text.

        Args:
            words: The text. Any other value is converted with `str`.
            x: The horizontal position. `align` says which point of the line lies there.
            y: The vertical position of the middle of the line.
            size: The font size.
            align: Whether the start, the middle or the end of the line lies at `x`.
            width: The most space that the line may take. A longer line is set in a smaller font,
                down to 70% of `size`, and is squeezed if it still does not fit.
            **attributes: Further SVG attributes, such as `fill="#fff"`.

        Raises:
            BrokenGame: An attribute is not allowed.
        """
        text = _UNFIT.sub(lambda found: printable(found[0]), str(words))
        letter = _BOLD_LETTER if "font_weight" in attributes else _LETTER
        if width and (fit := width / (_letters(text) * size * letter or 1)) < 1:
            size *= max(fit, _SMALLEST_FIT)
            if fit < _SMALLEST_FIT:
                attributes |= {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}
        if align != "middle":
            attributes["text_anchor"] = align
        place = f'x="{_number(x)}" y="{_number(y + size * 0.35)}" font-size="{_number(size)}"'
        self._markup.append(f"<text {place}{_attributes(attributes)}>{escape(text)}</text>")

    def token(
        self, seat: int, x: float = 0, y: float = 0, radius: float = 10, words: object = ""
    ) -> None:
        """Draw a player's token, in the colour and shape that the browser table uses for that seat.

        Args:
            seat: The player's index in the list of players, from 0. There are six designs, which
                repeat for further seats.
            x: The horizontal position of the centre.
            y: The vertical position of the centre.
            radius: The approximate radius of the token.
            words: A short text to write on the token, such as a number.
        """
        colour, outline = _SEATS[seat % len(_SEATS)]
        with self.group(transform=f"translate({_number(x)} {_number(y)}) scale({radius / 10:.3g})"):
            self.shape("path", d=outline, fill=colour, stroke=_INK, stroke_width=1.3)
            if words != "":
                self.text(words, size=13, width=15, fill=_INK, font_weight=700)

    def put(self, piece: "Picture", x: float = 0, y: float = 0) -> None:
        """Copy the contents of another picture into this one.

        To save time, cache the pieces that you draw often, and `put` them where they are needed.

        Args:
            piece: The picture to copy. Its size, caption and background are ignored.
            x: The horizontal position of the piece's origin.
            y: The vertical position of the piece's origin.
        """
        if len(piece._markup) > 1:
            piece._markup = ["".join(piece._markup)]
        if x or y:
            self._markup += (f"<g{_moved(x, y)}>", *piece._markup, "</g>")
        else:
            self._markup += piece._markup

    def group(self, x: float = 0, y: float = 0, **attributes: object) -> _Group:
        """Group what is drawn in a `with` block, to move its origin or to share attributes.

        Args:
            x: The horizontal position of the group's origin.
            y: The vertical position of the group's origin.
            **attributes: SVG attributes for the whole group, such as `opacity=0.5`.

        Returns:
            A context manager that closes the group.

        Raises:
            BrokenGame: An attribute is not allowed, or `transform` is combined with `x` or `y`.
        """
        if (x or y) and "transform" in attributes:
            raise BrokenGame("A group takes either `x` and `y` or a `transform`, not both.")
        return self._open(f"<g{_moved(x, y)}{_attributes(attributes)}>")

    def part(
        self, name: str, title: str, x: float = 0, y: float = 0, *, anywhere: str = ""
    ) -> _Group:
        """Make what is drawn in a `with` block a part of the board that players can click.

        The browser table uses the part's first shape as its outline. It highlights a part whose
        contents have changed, and animates a part whose `x` or `y` has changed. A part may contain
        other parts.

        Args:
            name: The name by which `Move.parts` refers to this part.
            title: The description that is shown when a player points at the part.
            x: The horizontal position of the part's origin.
            y: The vertical position of the part's origin.
            anywhere: In a game with a `Game.menu`, the notation of a move that sends this part to
                any point, such as `"move a1 {x} {y}"`. The table fills in the point of the `plane`
                that the player clicks. The rules then accept or refuse that move like any other.
                To show the move first, or to work it out from the point, use `gesture` instead.

        Returns:
            A context manager that closes the part.
        """
        free = f' data-anywhere="{_safe(anywhere)}"' if anywhere else ""
        opening = f'<g data-part="{_safe(name)}"{free}{_moved(x, y)}>'
        return self._open(f"{opening}<title>{_safe(title)}</title>")

    def ghost(self, name: str) -> _Group:
        """Make what is drawn in a `with` block a preview, shown only while a move is being chosen.

        Draw the preview around the origin (0, 0). The browser table places it in one of two ways:

        - If a move lists the preview in `Move.parts`, the table draws it on the preceding part. The
          player can then step through the moves that differ only in their preview. For example,
          Tikal's `place c4 2` has the parts `c4` and `turned:2`, so that the player can rotate a
          tile before laying it.
        - If the preview has the same name as a part, the table draws it on that part while the part
          is selected. Use this to show a figure's range, for example.

        Args:
            name: The name by which `Move.parts` refers to the preview, or the name of a part.

        Returns:
            A context manager that closes the preview.
        """
        return self._open(f'<g data-ghost="{_safe(name)}" display="none">')

    def panel(self, x: float, y: float, width: float, height: float) -> _Group:
        """Make what is drawn in a `with` block a panel, which a narrow screen lays out separately.

        If a picture has any panels, a narrow screen such as a phone shows nothing that is outside
        them.

        Args:
            x: The left edge of the panel. Inside the block, the origin is its top left corner.
            y: The top edge of the panel.
            width: The width of the panel.
            height: The height of the panel.

        Returns:
            A context manager that closes the panel.
        """
        return self._open(f'<g data-panel="{_number(width)} {_number(height)}"{_moved(x, y)}>')

    def plane(self, x: float, y: float, unit: float) -> None:
        """Define the coordinates for moves that go to a point instead of a part. It draws nothing.

        `Move.parts` can then name a point: `"@3,4"` lies 3 units to the right of `x` and 4 units
        above `y`. The browser table marks the point for the player to click. Several points in one
        move form a path, and the player clicks its end. If the mark would lie on one of the move's
        own pieces (a part at most 100 across, in the picture's coordinates), the move gets a button
        instead.

        Args:
            x: The horizontal position of the plane's origin in the picture.
            y: The vertical position of the plane's origin in the picture.
            unit: The length of one unit of the plane, in the picture's coordinates.
        """
        self._markup.append(f'<g data-plane="{_number(x)} {_number(y)} {unit:g}"/>')

    def gesture(self, parts: Sequence[str], prompt: str) -> _Group:
        """Let a player pick some parts, and then click or drag to any point of the `plane`.

        The browser table passes the gesture to `Game.interpret_gesture`, and shows the moves that
        the game proposes. What is drawn in the `with` block is shown only while exactly these parts
        are picked. Use it to show a figure's range, for example.

        Args:
            parts: The names of the parts, in the order in which the player picks them.
            prompt: A sentence that tells the player what they can do next.

        Returns:
            A context manager that closes the block.
        """
        names = _safe(json.dumps(list(parts)))
        return self._open(
            f'<g data-gesture="{names}" data-prompt="{_safe(prompt)}" display="none">'
        )

    def animation(self, name: str, times: Sequence[float], **values: Sequence[float]) -> _Group:
        """Animate what is drawn in a `with` block, when it first appears at the browser table.

        The table plays the animation if the previous picture had none of this name, unless the
        player prefers reduced motion. Afterwards, and everywhere else, the block has its last
        values.

        Args:
            name: What happened, such as `"fall:a1"`.
            times: The moments at which `values` are given, in seconds and in rising order.
            **values: One number for each of `times`, for any of `x`, `y`, `turn` (in degrees,
                clockwise), `scale` and `opacity`.

        Returns:
            A context manager that closes the block.

        Raises:
            BrokenGame: The times do not rise, or a value is unknown or has the wrong length.
        """
        if not times or times[0] < 0 or times[-1] <= 0 or list(times) != sorted(times):
            raise BrokenGame("The times of an animation must rise from 0 or more, like [0, 0.5].")
        for key, numbers in values.items():
            if key not in _AT_REST or len(numbers) != len(times):
                raise BrokenGame(
                    f"An animation cannot have {key}={list(numbers)}. Give one number for each "
                    f"time, for any of {', '.join(_AT_REST)}."
                )
        columns = [values.get(key, [usual] * len(times)) for key, usual in _AT_REST.items()]
        frames = list(zip(times, *columns, strict=True))
        x, y, turn, scale, opacity = map(_number, frames[-1][1:])
        return self._open(
            f'<g data-animation="{_safe(name)}" data-frames="{",".join(map(_safe, frames))}" '
            f'transform="translate({x} {y}) rotate({turn}) scale({scale})" opacity="{opacity}">'
        )

    def _fragment(self) -> str:
        """Return what has been drawn as one SVG group, without a frame or a background."""
        return f'<g xmlns="http://www.w3.org/2000/svg">{"".join(self._markup)}</g>'

    def _open(self, opening: str) -> _Group:
        self._markup.append(opening)
        return _Closing(self._markup)

    def __str__(self) -> str:
        width, height, caption, background = self._frame
        size = f"{_number(width)} {_number(height)}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" role="img" '
            'font-family="system-ui, sans-serif" text-anchor="middle" stroke-linejoin="round">'
            f'<title>{_safe(caption)}</title><rect width="100%" height="100%" rx="12" '
            f'fill="{_safe(background)}"/>{"".join(self._markup)}</svg>'
        )


class _Closing(AbstractContextManager[None]):
    def __init__(self, markup: list[str]) -> None:
        self._markup = markup

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._markup.append("</g>")


def _letters(text: str) -> float:
    if text.isascii():
        return len(text)
    return sum(1.7 if east_asian_width(letter) in "WF" else 1 for letter in text)


@lru_cache(4096)
def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _moved(x: float, y: float) -> str:
    return f' transform="translate({_number(x)} {_number(y)})"' if x or y else ""


def _safe(value: object) -> str:
    if isinstance(value, int | float):
        return _number(value)
    if isinstance(value, list | tuple):
        return " ".join(map(_safe, value))
    return escape(_UNFIT.sub(lambda found: printable(found[0]), str(value)))


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(
        [
            (_usual_attribute if isinstance(value, str | int) else _attribute)(name, value)
            for name, value in attributes.items()
            if value is not None
        ]
    )


def _attribute(name: str, value: object) -> str:
    if not _ATTRIBUTE.fullmatch(name):
        raise BrokenGame(
            f"A picture cannot have the attribute {name!r}. Use SVG attributes such as `fill` or "
            "`stroke_width`; `style`, `class`, `id`, `href` and event handlers are not allowed."
        )
    return f' {name.replace("_", "-")}="{_safe(value)}"'


_usual_attribute = lru_cache(4096)(_attribute)
