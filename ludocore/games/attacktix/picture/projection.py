"""Where a point of the table lies in the picture, and the colours of the picture."""

from collections.abc import Iterable, Sequence

SIZE = 680
INK, PALE, FAINT, GOLD, MISSILE = "#191d24", "#f1efe8", "#b0b8c4", "#ffd35c", "#ff6b4a"

_MARGIN = 20


class Projection:
    """Fits a table with these corners into the picture. `unit` is the scale."""

    def __init__(self, corners: Iterable[Sequence[float]]) -> None:
        self.width: float
        self.depth: float
        self.width, self.depth = map(max, zip(*corners, strict=True))
        self.unit = (SIZE - 2 * _MARGIN) / self.width
        self.height = self.depth * self.unit + 2 * _MARGIN

    def at(self, point: Sequence[float]) -> tuple[float, float]:
        return _MARGIN + point[0] * self.unit, self.height - _MARGIN - point[1] * self.unit

    def all(self, points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
        return [self.at(point) for point in points]
