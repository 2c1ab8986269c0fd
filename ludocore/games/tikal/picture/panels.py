"""The panels beside Tikal's map: the turn, and each player's expedition."""

from functools import lru_cache
from typing import NamedTuple

from ludocore.engine import Picture, gettext, ngettext
from ludocore.games.tikal.flow import ACTION_POINTS
from ludocore.games.tikal.geometry import EDGES, turned
from ludocore.games.tikal.picture import hexes
from ludocore.games.tikal.picture.hexes import GOLD, INK, PALE, Tile
from ludocore.games.tikal.picture.treasures import treasure

WIDTH, TURN_HEIGHT, EXPEDITION_HEIGHT = 250, 150, 128

_CARD, _FAINT = "#1c3a2b", "#a9c4b4"

_Counts = tuple[tuple[str, int], ...]


class Find(NamedTuple):
    """The treasures of one kind that a player holds."""

    kind: str
    number: int
    name: str
    symbol: str
    held: int


@lru_cache(512)
def turn(hexes_left: int, loose: Tile | None, phase: str, language: str) -> Picture:
    piece = Picture()
    piece.shape("rect", x=4, y=10, width=WIDTH - 14, height=TURN_HEIGHT - 14, rx=10, fill=_CARD)
    if loose:
        with piece.part(
            "hex", gettext("To be laid: {hex}", hex=hexes.described(loose, ())), 64, 61
        ):
            piece.put(hexes.face(loose))
        for rotation in EDGES if phase == "place" else ():
            with piece.ghost(f"turned:{rotation}"):
                piece.put(hexes.face(loose._replace(stones=turned(loose.stones, rotation))))
    else:
        piece.text(hexes_left, 64, 50, 30, fill=_FAINT, font_weight=700)
        to_come = ngettext("hex to come", "hexes to come", hexes_left)
        piece.text(to_come, 64, 78, 12, width=110, fill=_FAINT)
    if phase == "scoring":
        note = gettext("Scoring round") if loose else gettext("Final scoring")
        piece.text(note, 180, 98, 12, width=112, fill=PALE)
    elif loose:
        note = ngettext("{n} more hex", "{n} more hexes", hexes_left)
        piece.text(note, 180, 98, 12, width=112, fill=PALE)
    return piece


@lru_cache(32)
def action_points(ap: int, language: str) -> Picture:
    piece = Picture()
    piece.text(gettext("{ap} AP", ap=ap), 180, 34, 24, fill=GOLD, font_weight=700)
    for point in range(ACTION_POINTS):
        x, y = 144 + 18 * (point % 5), 60 + 16 * (point // 5)
        piece.shape("circle", cx=x, cy=y, r=5.5, fill=GOLD if point < ap else "none", stroke=GOLD)
    return piece


@lru_cache(256)
def stock(levels: _Counts, language: str) -> Picture:
    piece, step = Picture(), min(25, 226 / (len(levels) or 1))
    for place, (value, left) in enumerate(levels):
        title = ngettext(
            "{n} temple level of value {value} in the stock",
            "{n} temple levels of value {value} in the stock",
            left,
            value=value,
        )
        with piece.part(f"level:{value}", title, 10 + step * (place + 0.5), 121):
            fill = "#e4dcc3" if left else "#5d7466"
            piece.shape("path", d="M-11 7v-7h3v-8h16v8h3v7z", fill=fill)
            piece.text(value, size=11, fill=INK, font_weight=700)
            piece.text(f"\u00d7{left}", 0, 15, 9.5, fill=_FAINT)
    return piece


@lru_cache(512)
def expedition(
    seat: int, player: str, score: int, supply: _Counts, finds: tuple[Find, ...], language: str
) -> Picture:
    piece, left = Picture(), dict(supply)
    height = EXPEDITION_HEIGHT - 6
    piece.shape("rect", x=4, y=2, width=WIDTH - 14, height=height, rx=10, fill=_CARD)
    piece.token(seat, 22, 16, 6)
    piece.text(player, 34, 16, 15, align="start", width=120, fill=PALE, font_weight=700)
    piece.text(ngettext("{n} point", "{n} points", score), 230, 16, 13, align="end", fill=PALE)
    _reserve(piece, seat, player, left["member"], left["leader"])
    camps = ngettext("{n} camp left", "{n} camps left", left["camp"])
    guards = ngettext("{n} guard left", "{n} guards left", left["guard"])
    for words, y in ((camps, 44), (guards, 61)):
        piece.text(words, 230, y, 12, align="end", width=112, fill=_FAINT)
    _treasures(piece, player, finds)
    return piece


def _reserve(piece: Picture, seat: int, player: str, members: int, leaders: int) -> None:
    waiting = ngettext(
        "{player}'s reserve: {n} member", "{player}'s reserve: {n} members", members, player=player
    )
    leader = gettext("{player}'s reserve: 1 leader", player=player)
    for pawn, count, title, x in (
        ("member", members, waiting, 35),
        ("leader", leaders, leader, 91),
    ):
        if count:
            with piece.part(f"{pawn}:{player}", title, x, 51):
                piece.put(hexes.pawn_token(seat, pawn, count, 20))
                hexes.touch_area(piece, 56, 56)


def _treasures(piece: Picture, player: str, finds: tuple[Find, ...]) -> None:
    if not finds:
        none = gettext("No treasures yet")
        piece.text(none, 16, 99, 12, align="start", width=214, fill=_FAINT)
        return
    step = min(44, 228 / len(finds))
    for place, find in enumerate(finds):
        title = gettext(
            "{treasure}: {player} has {count}", treasure=find.name, player=player, count=find.held
        )
        with piece.part(f"treasure:{player}:{find.kind}", title, 8 + step * (place + 0.5), 96):
            piece.put(treasure(find.number, find.symbol, min(17, step * 0.47), find.held))
            hexes.touch_area(piece, step, 44, 4)
