"""Tikal as a picture, drawn from a view: the map, the turn, and each expedition.

A move changes only a small part of the picture, so each part is cached. The key is everything that
the part shows, and the language if the part has words.
"""

from collections import Counter
from functools import lru_cache

from ludocore.engine import Picture, View, current_language, gettext, ngettext
from ludocore.games.tikal.geometry import column_and_row
from ludocore.games.tikal.names import treasure_name_in
from ludocore.games.tikal.picture import hexes, panels
from ludocore.games.tikal.picture.hexes import HEIGHT, NIGHT, RADIUS, Tile
from ludocore.games.tikal.picture.panels import EXPEDITION_HEIGHT, TURN_HEIGHT, WIDTH, Find

_MARGIN = 4


def picture(view: View) -> Picture:
    players, board, language = tuple(view["scores"]), view["board"], current_language()
    centres, width, height = _layout(tuple(view["cells"]))
    tallest = max(height, TURN_HEIGHT + len(players) * EXPEDITION_HEIGHT)
    drawing = Picture(width + WIDTH, tallest, _caption(view), NIGHT)
    seats = {player: seat for seat, player in enumerate(players)}
    with drawing.panel(0, (tallest - height) / 2, width, height):
        for cell, (x, y) in centres.items():
            if not (laid := board.get(cell)):
                drawing.put(hexes.unexplored(cell, x, y, language))
                continue
            pawns = tuple([(p, n["member"], n["leader"]) for p, n in laid["pawns"].items()])
            drawing.put(hexes.explored(cell, x, y, _tile(laid, seats), pawns, players, language))
    drawn = view["hex"]
    loose = drawn and Tile(drawn["kind"], tuple(drawn["stones"]), drawn["value"], drawn["masks"])
    with drawing.panel(width, 0, WIDTH, TURN_HEIGHT):
        drawing.put(panels.turn(view["hexes_left"], loose, view["phase"], language))
        drawing.put(panels.action_points(view["ap"], language))
        drawing.put(panels.stock(tuple(view["levels"].items()), language))
    # A phone shows the panels in this order, which keeps the mover's reserve next to the map.
    for player in sorted(players, key=lambda player: player != view["to_move"]):
        seat, score = seats[player], view["scores"][player]
        supply, finds = tuple(view["supply"][player].items()), _finds(view, player)
        with drawing.panel(width, TURN_HEIGHT + seat * EXPEDITION_HEIGHT, WIDTH, EXPEDITION_HEIGHT):
            drawing.put(panels.expedition(seat, player, score, supply, finds, language))
    return drawing


def _caption(view: View) -> str:
    phase, drawn, ap = view["phase"], view["hex"], view["ap"]
    if phase == "over":
        if view["winners"]:
            return gettext("The final scoring is over, and the best score wins.")
        return gettext("The match ended before the final scoring was over.")
    if phase == "place":
        if drawn["kind"] == "volcano":
            return gettext("Everybody has scored. The volcano must now be laid next to any hex.")
        return gettext("The drawn hex must be laid, so that stones link it to the map.")
    if phase == "act":
        return ngettext(
            "{n} action point (AP) left, to reach temples and treasures.",
            "{n} action points (AP) left, to reach temples and treasures.",
            ap,
        )
    if drawn:
        return ngettext(
            "A volcano was drawn: {n} action point (AP) left, then temples and treasures score.",
            "A volcano was drawn: {n} action points (AP) left, then temples and treasures score.",
            ap,
        )
    return ngettext(
        "The final scoring: {n} action point (AP) left, then temples and treasures score once "
        "more.",
        "The final scoring: {n} action points (AP) left, then temples and treasures score once "
        "more.",
        ap,
    )


@lru_cache(16)
def _layout(cells: tuple[str, ...]) -> tuple[dict[str, tuple[float, float]], float, float]:
    """The centre of each cell, and the size of the map."""
    places = {cell: column_and_row(cell) for cell in cells}
    centres = {
        cell: (
            _MARGIN + RADIUS * (1 + 1.5 * across),
            _MARGIN + HEIGHT * (down + across % 2 / 2 + 0.5),
        )
        for cell, (across, down) in places.items()
    }
    right, bottom = map(max, zip(*centres.values(), strict=True))
    return centres, right + RADIUS + _MARGIN, bottom + HEIGHT / 2 + _MARGIN


def _tile(laid: View, seats: dict[str, int]) -> Tile:
    return Tile(
        laid["kind"],
        tuple(laid["stones"]),
        laid["value"],
        laid["treasures"],
        seats.get(laid["owner"]),
        laid["guard"] is not None,
        seats.get(laid["camp"]),
    )


def _finds(view: View, player: str) -> tuple[Find, ...]:
    kinds, faces = view["treasure_kinds"], view["treasure_faces"]
    return tuple(
        Find(kind, kinds.index(kind), treasure_name_in(view, kind), faces[kind]["symbol"], held)
        for kind, held in Counter(view["treasures"][player]).items()
    )
