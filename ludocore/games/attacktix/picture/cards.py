"""The panels beside the table: the cards of figures and scenery, and the list of each team."""

from collections.abc import Callable, Iterator
from functools import partial

from ludocore.engine import Picture, View, gettext, ngettext
from ludocore.games.attacktix.names import (
    capitalised,
    figure_name,
    piece_name,
    power_summary,
    scenery_name,
)
from ludocore.games.attacktix.picture.projection import FAINT, GOLD, INK, PALE

WIDTH = 360

_CARD, _LINE, _HEADING, _ROW = 56, 16, 42, 22
_PANEL = "#2a313b"

Drawer = Callable[[Picture], None]


def panels(view: View) -> Iterator[tuple[float, Drawer]]:
    """Yield the height of each panel, and a function that draws it."""
    cards: list[Drawer] = []
    height = _CARD
    if view["step"] == "scenery":
        cards = [partial(_scenery, kind, body) for kind, body in view["scenery"].items()]
    if view["step"] == "deploy":
        height += _LINE * view["uses_powers"]
        cards = [partial(_recruit, view, key, height) for key in view["figures"]]
    for first in range(0, len(cards), 2):
        yield height, partial(_side_by_side, cards[first : first + 2])
    everybody = view["pieces"] | view["fallen"]
    for team in view["teams"]:
        listed = view["step"] != "deploy" or team == view["team"]
        ids = [id for id, piece in everybody.items() if listed and piece.get("team") == team]
        height = _HEADING + _LINE * bool(view["flags"]) + _row(view) * len(ids) + 6 * bool(ids)
        yield height, partial(_team, view, team, ids, height)


def declare_standings(drawing: Picture, view: View) -> None:
    """Tell the browser table what to show beside each name, because the scores are often all 0."""
    for player, score in view["scores"].items():
        standing = sum(piece.get("player") == player for piece in view["pieces"].values())
        lines = [ngettext("{n} standing", "{n} standing", standing)]
        if view["flags"]:
            lines.append(_flag_points(score))
        for line in lines:
            with drawing.group(data_standing=line, data_standing_of=player):
                pass


def _flag_points(score: int) -> str:
    return ngettext("{n} flag point", "{n} flag points", score)


def is_affordable(view: View, key: str) -> bool:
    left = view["points"] - view["teams"][view["team"]]["worth"]
    return bool(view["figures"][key]["cost"] <= left)


def seat_of(view: View, team: str) -> int:
    return list(view["scores"]).index(view["teams"][team]["player"])


def abilities(figure: View) -> str:
    if figure["reach"]:
        return gettext(
            "speed {speed}, reach {reach:g}", speed=figure["speed"], reach=figure["reach"]
        )
    if figure["attack"] == "none":
        return gettext("speed {speed}, no attack", speed=figure["speed"])
    if figure["flies"]:
        return gettext("speed {speed}, shoots, flies", speed=figure["speed"])
    return gettext("speed {speed}, shoots", speed=figure["speed"])


def facts(view: View, key: str) -> list[str]:
    """List all that a kind of figure can do under the options of this match."""
    figure = view["figures"][key]
    found = [abilities(figure), *figure["classes"]]
    if view["uses_powers"]:
        found.append(power_summary(figure))
    if view["flags"] and figure["clip"]:
        found.append(gettext("can carry a flag"))
    elif view["flags"] and view["flag_base"]:
        found.append(gettext("hauls a flag at half speed"))
    elif view["flags"]:
        found.append(gettext("cannot carry a flag"))
    return found


def deed(view: View, id: str) -> str | None:
    """Say what a figure has done in this turn, if anything."""
    if id in view["attacked"]:
        return gettext("has attacked")
    return gettext("has moved") if id in view["moved"] else None


def weapon(drawing: Picture, figure: View) -> None:
    """Draw a blade for a striker, and a bull's eye for a shooter."""
    if figure["attack"] == "none":
        return
    drawing.shape("circle", r=6.5, fill=INK)
    if figure["reach"]:
        drawing.shape("path", d="M-4 4 4-4M-3.5-.5l4 4", stroke=PALE, stroke_width=1.5)
    else:
        drawing.shape("circle", r=3.8, fill="none", stroke=PALE, stroke_width=1.2)
        drawing.shape("circle", r=1.4, fill=PALE)


def _pennant(drawing: Picture, view: View, figure: View, x: float, y: float) -> None:
    """Draw a flag: filled if the figure has a clip, hollow if it must haul, or crossed out."""
    if not view["flags"]:
        return
    with drawing.group(x, y, stroke=GOLD if figure["clip"] or view["flag_base"] else FAINT):
        drawing.shape("path", d="M-4 7V-7l10 4-10 4", fill=GOLD if figure["clip"] else "none")
        if not (figure["clip"] or view["flag_base"]):
            drawing.shape("path", d="M-7-7 7 7", stroke="#ff8f80", stroke_width=1.8)


def _side_by_side(cards: list[Drawer], drawing: Picture) -> None:
    for column, card in enumerate(cards):
        with drawing.group(column * WIDTH / 2):
            card(drawing)


def _mat(drawing: Picture, width: float, height: float) -> None:
    drawing.shape("rect", x=3, y=3, width=width - 6, height=height - 6, rx=8, fill=_PANEL)


def _card(drawing: Picture, height: float, heading: str, note: str) -> None:
    _mat(drawing, WIDTH / 2, height)
    drawing.text(heading, 11, 19, 15, align="start", width=112, fill=PALE, font_weight=700)
    drawing.text(note, 11, 39, 12.5, align="start", width=144, fill=FAINT)


def _scenery(kind: str, body: View, drawing: Picture) -> None:
    if body["falls"]:
        note = gettext("{height:g} high, can fall", height=body["height"])
    else:
        note = gettext("{height:g} high, cannot fall", height=body["height"])
    name = capitalised(scenery_name(kind))
    with drawing.part(f"scenery:{kind}", gettext("{name}: {facts}", name=name, facts=note)):
        _card(drawing, _CARD, name, note)
        width, depth = (
            body[size] * 24 / max(body["width"], body["depth"]) for size in ("width", "depth")
        )
        with drawing.group(156, 19, fill=FAINT):
            if body["shape"] == "box":
                drawing.shape("rect", x=-width / 2, y=-depth / 2, width=width, height=depth)
            else:
                drawing.shape("circle", r=10)


def _recruit(view: View, key: str, height: float, drawing: Picture) -> None:
    figure, name = view["figures"][key], figure_name(view, key)
    title = ngettext(
        "{name}, for {n} point: {facts}",
        "{name}, for {n} points: {facts}",
        figure["cost"],
        name=name,
        facts=", ".join(facts(view, key)),
    )
    with (
        drawing.part(f"figure:{key}", title),
        drawing.group(opacity=None if is_affordable(view, key) else 0.4),
    ):
        _card(drawing, height, name, abilities(figure))
        drawing.text(figure["cost"], 170, 19, 15, align="end", width=30, fill=GOLD, font_weight=700)
        if view["uses_powers"]:
            drawing.text(power_summary(figure), 11, 55, 12.5, align="start", width=160, fill=FAINT)
        _pennant(drawing, view, figure, 164, 39)
        with drawing.group(133, 19):
            weapon(drawing, figure)


def _row(view: View) -> int:
    return _ROW + (_LINE - 2 if view["uses_powers"] else 0)


def _team(view: View, team: str, ids: list[str], height: float, drawing: Picture) -> None:
    player, right = view["teams"][team]["player"], WIDTH - 12
    strength = ngettext(
        "{n} standing, worth {worth}",
        "{n} standing, worth {worth}",
        sum(piece.get("team") == team for piece in view["pieces"].values()),
        worth=view["teams"][team]["worth"],
    )
    _mat(drawing, WIDTH, height)
    drawing.token(seat_of(view, team), 22, 21, 10, team)
    drawing.text(player, 40, 21, 16, align="start", width=120, fill=PALE, font_weight=700)
    drawing.text(strength, right, 21, 14, align="end", width=185, fill=PALE)
    if view["flags"]:
        drawing.text(_flag_points(view["scores"][player]), right, 39, 13, align="end", fill=GOLD)
    top = _HEADING + _LINE * bool(view["flags"]) + 6
    for row, id in enumerate(ids):
        with drawing.group(0, top + _row(view) * row):
            _member(drawing, view, id)


def _member(drawing: Picture, view: View, id: str) -> None:
    out, right = id in view["fallen"], WIDTH - (32 if view["flags"] else 12)
    figure = view["figures"][view["fallen" if out else "pieces"][id]["figure"]]
    note = gettext("out") if out else deed(view, id) or abilities(figure)
    with drawing.group(fill=FAINT if out else PALE):
        strike = "line-through" if out else None
        drawing.text(piece_name(view, id), 12, align="start", width=150, text_decoration=strike)
    drawing.text(note, right, 0, 12.5, align="end", width=160, fill=FAINT)
    _pennant(drawing, view, figure, WIDTH - 19, 0)
    if view["uses_powers"]:
        drawing.text(power_summary(figure), 12, 15, 12, align="start", width=300, fill=FAINT)
