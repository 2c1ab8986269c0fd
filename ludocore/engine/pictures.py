"""A board as SVG. A game draws one from a view, so it cannot leak; and its text stays text."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from ludocore.engine.words import printable


class Picture:
    """Attributes are SVG's, with `_` for `-`."""

    def __init__(self, width: float, height: float) -> None:
        self._size = f"0 0 {width:g} {height:g}"
        self._markup: list[str] = []

    def shape(self, tag: str, **attributes: object) -> None:
        self._markup.append(f"<{tag}{_attributes(attributes)}/>")

    def text(self, words: object, **attributes: object) -> None:
        self._markup.append(f"<text{_attributes(attributes)}>{_safe(words)}</text>")

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """What is drawn in here can be pointed at, under the name that `Move.parts` gives."""
        self._markup.append(f'<g data-part="{_safe(name)}">')
        yield
        self._markup.append("</g>")

    def __str__(self) -> str:
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{self._size}">'
        return f"{opening}{''.join(self._markup)}</svg>"


def _safe(value: object) -> str:
    return escape(printable(str(value)))


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {k.replace("_", "-")}="{_safe(v)}"' for k, v in attributes.items())
