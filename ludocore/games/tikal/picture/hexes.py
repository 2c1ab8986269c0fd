"""One hex of Tikal as a picture: its ground, its stones and who stands on it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ludocore.engine import Picture, gettext, ngettext
from ludocore.games.tikal.geometry import Stones
from ludocore.games.tikal.names import ground, stones_by_edge

RADIUS, HEIGHT = 54, 93.5
INK, PALE, GOLD, NIGHT = "#1d232b", "#f3efe0", "#f2c14e", "#10251b"

_OUTLINE = "M-52.5 0-26.2-45.5H26.2L52.5 0 26.2 45.5H-26.2z"
_GROUND = {
    "base": "#c9a86f",
    "jungle": "#357d45",
    "temple": "#7fab68",
    "treasure": "#8a7140",
    "volcano": "#4a3a3c",
}
_TREES = "M-22 2l8-19 8 19zM-9-4l9-22 9 22zM6 3l8-18 8 18z"
_TENT = "M-19 3 0-27 19 3z"
_PYRAMID = "M-24 5v-8h5v-8h5v-8h5v-9h18v9h5v8h5v8h5v8z"
_SHIELD = "M-9-9h18v10q0 7-9 11q-9-4-9-11z"
# For each number of tokens on a hex: their radius, and the height and the length of each row.
_CROWDS: dict[int, tuple[float, tuple[tuple[float, int], ...]]] = {
    1: (21, ((14, 1),)),
    2: (17, ((11, 2),)),
    3: (12, ((9, 3),)),
    4: (11.5, ((3, 2), (26, 2))),
    5: (11.5, ((3, 3), (26, 2))),
    6: (10, ((3, 3), (24, 3))),
    7: (9, ((3, 4), (22, 3))),
    8: (8.5, ((3, 4), (21, 4))),
}
# Fingers can take a token anywhere in its share of this area, which leaves the top of the hex free.
_TOUCH_WIDTH, _TOUCH_TOP, _TOUCH_HEIGHT = 76, -12, 54


class Tile(NamedTuple):
    """Everything that a hex shows, apart from its pawns. Players are given by seat number."""

    kind: str
    stones: Stones
    value: int | None
    treasures: int
    owner: int | None = None
    guarded: bool = False
    camp: int | None = None


_Pawns = tuple[tuple[str, int, int], ...]
"""Each player who has pawns on a hex, with their numbers of members and leaders."""


@lru_cache(256)
def unexplored(cell: str, x: float, y: float, language: str) -> Picture:
    piece = Picture()
    with piece.part(cell, gettext("{cell}: unexplored", cell=cell), x, y):
        piece.shape("path", d=_OUTLINE, fill="#1c3a2b")
        piece.text(cell, fill="#7fa48e")
    return piece


@lru_cache(4096)
def explored(
    cell: str,
    x: float,
    y: float,
    tile: Tile,
    pawns: _Pawns,
    players: tuple[str, ...],
    language: str,
) -> Picture:
    piece = Picture()
    groups = [
        (player, pawn, count)
        for player, members, leaders in pawns
        for pawn, count in (("leader", leaders), ("member", members))
        if count
    ]
    with piece.part(cell, gettext("{cell}: {hex}", cell=cell, hex=described(tile, players)), x, y):
        piece.put(_ground(tile, bool(groups)))
        for (player, pawn, count), spot in zip(groups, _crowd(len(groups)), strict=True):
            title = _pawns_described(player, pawn, count, cell)
            with piece.part(f"{pawn}:{player}:{cell}", title, spot.x, spot.y):
                piece.put(pawn_token(players.index(player), pawn, count, spot.radius))
                touch_area(piece, *spot.touch)
        piece.put(_stones(tile.stones))  # After the pawns, which must not hide what a step costs.
        piece.text(cell, -43, 0, 10, fill=INK if tile.kind in ("base", "temple") else PALE)
    return piece


def _pawns_described(player: str, pawn: str, count: int, cell: str) -> str:
    if pawn == "leader":
        return gettext("{player}'s leader on {cell}", player=player, cell=cell)
    return ngettext(
        "{player}'s member on {cell}",
        "{player}'s {n} members on {cell}",
        count,
        player=player,
        cell=cell,
    )


def touch_area(piece: Picture, width: float, height: float, y: float = 0, x: float = 0) -> None:
    """Add an invisible rectangle to a part, so that a tap beside its token still takes it."""
    left, top = x - width / 2, y - height / 2
    piece.shape("rect", x=left, y=top, width=width, height=height, fill="transparent")


@lru_cache(1024)
def pawn_token(seat: int, pawn: str, count: int, radius: float) -> Picture:
    """Draw a token that shows the number of members, or a star for the leader."""
    piece = Picture()
    piece.token(seat, radius=radius, words=count if pawn == "member" else "")
    if pawn == "leader":
        star = "M0-7 2-2.5 6.7-2.2 3.1 1 4.1 5.7 0 3.2-4.1 5.7-3.1 1-6.7-2.2-2-2.5z"
        piece.shape("path", d=star, fill=INK, transform=f"scale({radius / 10})")
    return piece


class _Spot(NamedTuple):
    x: float
    y: float
    radius: float
    touch: tuple[float, float, float, float]


def _crowd(count: int) -> Iterator[_Spot]:
    """Lay out the tokens of a hex, each as large as their number allows."""
    radius, rows = _CROWDS.get(count, (0, ()))
    for row, (y, in_row) in enumerate(rows):
        height, step = _TOUCH_HEIGHT / len(rows), 2 * radius + 1
        below = _TOUCH_TOP + height * (row + 0.5) - y
        for place in range(in_row):
            x = (place - (in_row - 1) / 2) * step
            left = -_TOUCH_WIDTH / 2 - x if place == 0 else -step / 2
            right = _TOUCH_WIDTH / 2 - x if place == in_row - 1 else step / 2
            yield _Spot(x, y, radius, (right - left, height, below, (left + right) / 2))


def described(tile: Tile, players: tuple[str, ...]) -> str:
    if tile.camp is not None:
        words = gettext("{player}'s camp", player=players[tile.camp])
    elif tile.owner is None:
        words = ground(tile.kind, tile.value, tile.treasures)
    else:
        facts = {"value": tile.value, "player": players[tile.owner]}
        if tile.guarded:
            words = gettext("a temple worth {value}, guarded by {player}", **facts)
        else:
            words = gettext("a temple worth {value}, held by {player}", **facts)
    if stones := stones_by_edge(tile.stones):
        return gettext("{hex}. Stones: {stones}", hex=words, stones=stones)
    return words


def face(tile: Tile) -> Picture:
    piece = Picture()
    piece.put(_ground(tile, occupied=False))
    piece.put(_stones(tile.stones))
    return piece


@lru_cache(2048)
def _ground(tile: Tile, occupied: bool) -> Picture:
    """If the hex is `occupied`, its emblem moves up to leave room for the pawns."""
    piece = Picture()
    piece.shape("path", d=_OUTLINE, fill=_GROUND[tile.kind])
    with piece.group(transform="translate(0 -12) scale(.8)" if occupied else None):
        _emblem(piece, tile)
    return piece


@lru_cache(512)
def _stones(stones: Stones) -> Picture:
    piece = Picture()
    for edge, count in enumerate(stones):
        if count:
            slabs = "".join(f"M{11 * (n - count / 2) + 1:g}-43.5h9v7h-9z" for n in range(count))
            piece.shape("path", d=slabs, fill=PALE, stroke=INK, transform=f"rotate({60 * edge})")
    return piece


def _emblem(piece: Picture, tile: Tile) -> None:
    if tile.camp is not None or tile.kind == "base":
        piece.shape("path", d=_TENT, fill=PALE, stroke=INK, stroke_width=1.3)
        if tile.camp is None:
            piece.shape("path", d="M-6 3 0-12 6 3zM0-27v-7l9 3-9 3", fill=INK, stroke=INK)
        else:
            piece.token(tile.camp, 0, -6, 6.5)
    elif tile.kind == "temple":
        _temple(piece, tile)
    elif tile.kind == "treasure":
        _dig(piece, tile.treasures)
    elif tile.kind == "volcano":
        piece.shape("path", d="M-30 26-9-14H9l21 40z", fill="#241c1e")
        piece.shape("path", d="M-9-14H9l7 14-8-4-4 12-6-11-7 6-5-7z", fill="#ff6b35")
        piece.shape("path", d="M-7-20l-5-9M0-21v-12M7-20l5-9", stroke="#ffb347", stroke_width=3)
    else:
        piece.shape("path", d=_TREES, fill="#1f5833")


def _temple(piece: Picture, tile: Tile) -> None:
    piece.shape("path", d=_PYRAMID, fill="#e4dcc3", stroke=INK, stroke_width=1.3)
    piece.text(tile.value, 0, -8, 19, fill=INK, font_weight=700)
    if tile.owner is None:
        return
    with piece.group(29, -1):
        if tile.guarded:
            piece.shape("path", d=_SHIELD, fill=INK, stroke=GOLD, stroke_width=2)
        piece.token(tile.owner, radius=5.5)


def _dig(piece: Picture, treasures: int) -> None:
    piece.shape("ellipse", cy=-6, rx=25, ry=13, fill="#54411f")
    if treasures:
        mask = "M-13-27q13-5 26 0v15q0 14-13 17q-13-3-13-17z"
        piece.shape("path", d=mask, fill=GOLD, stroke=INK, stroke_width=1.3)
        piece.shape("path", d="M-9-21h6m6 0h6", stroke=INK, stroke_width=3)
        piece.text(treasures, 0, -8, 16, fill=INK, font_weight=700)
