"""The table of Attacktix as a map and a list, drawn from a view."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ludocore.engine import View, gettext, gettext_noop, listed, ngettext
from ludocore.games.attacktix.geometry import Point, between, within
from ludocore.games.attacktix.names import (
    attack_name,
    capitalised,
    figure_name,
    piece_name,
    power_summary,
    scenery_name,
)
from ludocore.games.attacktix.narration import unequal_teams

_COLUMNS = 72
_LEGEND = gettext_noop(". zone  = stairs  : case  # scenery  * last missile  ! has a flag")
_POWERS = {
    "attack": gettext_noop("{figure} has fallen, and may make one last attack."),
    "attackback": gettext_noop(
        "{figure} has fallen, so one of {player}'s figures may move and attack back."
    ),
    "recall": gettext_noop("{figure} has fallen, and may recall another fallen figure."),
    "recover": gettext_noop("{figure} has fallen, and may stand up again."),
    "return": gettext_noop("{figure} has fallen, and may return to its start zone."),
}


def draw(view: View) -> str:
    parts = (_Map(view).lines(), _teams(view), _things(view), _roster(view), _step(view))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def prompt(view: View) -> str:
    """Return the sentence that says what is to be done now."""
    if view["may_slide"]:
        return " ".join([_next_step(view), gettext("If a piece slid, say where it went first.")])
    return _next_step(view)


def _next_step(view: View) -> str:
    step = view["step"]
    if step == "over":
        return gettext("The battle is over.")
    if step == "scenery":
        return ngettext(
            "{n} piece of scenery is still to be placed, outside the start zones.",
            "{n} pieces of scenery are still to be placed, outside the start zones.",
            view["scenery_left"],
        )
    team = view["teams"][view["team"]]
    if step == "deploy":
        return ngettext(
            "{player} deploys figures in the start zone, with {n} point left to spend.",
            "{player} deploys figures in the start zone, with {n} points left to spend.",
            view["points"] - team["worth"],
            player=team["player"],
        )
    if view["second_missile"] and view["second_missile"][0] in view["gunners"]:
        figure, cannon = (piece_name(view, id) for id in view["second_missile"])
        message = gettext_noop("{figure} may fire the second missile of {cannon}.")
        return gettext(message, figure=figure, cannon=cannon)
    if view["attackback"]:
        figure = piece_name(view, view["attackback"])
        return gettext("{figure} may end the Attackback with an attack.", figure=figure)
    if step == "power":
        fallen, figure = view["fallen"][view["powers"][0]], piece_name(view, view["powers"][0])
        return gettext(_POWERS[fallen["power"]], figure=figure, player=fallen["player"])
    facts = {"round": view["round"], "rounds": view["rounds"], "player": team["player"]}
    if step == "move":
        return gettext(
            "Round {round} of {rounds}: {player} may move each figure, then attack with two.",
            **facts,
        )
    return ngettext(
        "Round {round} of {rounds}: {player} has {n} attack left, and no more moves.",
        "Round {round} of {rounds}: {player} has {n} attacks left, and no more moves.",
        view["attacks_left"],
        **facts,
    )


class _Map:
    """A grid of characters with y pointing up. A character is twice as high as it is wide."""

    def __init__(self, view: View) -> None:
        self._view = view
        width, height = map(max, zip(*view["table"], strict=True))
        self._cell = width / _COLUMNS
        rows = math.ceil(height / self._cell / 2)
        self._grid = [[" "] * _COLUMNS for _ in range(rows)]

    def lines(self) -> Iterator[str]:
        self._paint()
        every = 4 * math.ceil(self._cell)
        yield f"   +{'-' * _COLUMNS}+"
        for row in reversed(range(len(self._grid))):
            y = math.ceil(row * 2 * self._cell / every) * every
            yield f"{y if self._at((0, y))[1] == row else '':>3}|{''.join(self._grid[row])}|"
        yield f"   +{'-' * _COLUMNS}+"
        axis = ""
        for x in range(0, round(_COLUMNS * self._cell) + 1, every):
            axis = axis.ljust(4 + self._at((x, 0))[0]) + str(x)
        yield from (axis, f"    {gettext(_LEGEND)}")

    def _paint(self) -> None:
        view, pieces = self._view, self._view["pieces"]
        for zone in view["zones"].values():
            self._fill(zone, ".")
        for piece in pieces.values():
            for stairs in piece.get("stairs", ()):
                self._fill(stairs, "=")
            if "outline" in piece:
                self._fill(piece["outline"], ":" if piece["kind"] == "case" else "#")
        for start, end in pairwise(point[:2] for point in view["missile"]):
            steps = math.ceil(math.dist(start, end) / self._cell / 2) or 1
            for step in range(steps + 1):
                self._write(between(start, end, step / steps), "*")
        for id, piece in sorted(pieces.items(), key=lambda item: item[1]["kind"] == "figure"):
            if piece["kind"] != "case" and not piece.get("clipped"):
                number = id.removeprefix(piece["kind"])
                short = id if piece["kind"] == "figure" else id[0].upper() + number
                self._write((piece["x"], piece["y"]), short + "!" * bool(piece.get("carries")))

    def _at(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] / self._cell), math.floor(point[1] / self._cell / 2)

    def _fill(self, corners: Sequence[Point], mark: str) -> None:
        columns, rows = zip(*map(self._at, corners), strict=True)
        for row in range(max(0, min(rows)), min(len(self._grid), max(rows) + 1)):
            for column in range(max(0, min(columns)), min(_COLUMNS, max(columns) + 1)):
                if within(((column + 0.5) * self._cell, (row + 0.5) * 2 * self._cell), corners):
                    self._grid[row][column] = mark

    def _write(self, point: Point, text: str) -> None:
        column, row = self._at(point)
        column = min(max(0, column - len(text) // 2), _COLUMNS - len(text))
        self._grid[min(max(0, row), len(self._grid) - 1)][column : column + len(text)] = text


def _where(piece: dict[str, Any]) -> str:
    """Return a piece's point as a move would give it, whatever the language."""
    point = f"({piece['x']:g}, {piece['y']:g})"
    if not piece["level"]:
        return point
    return gettext("{point} level {level}", point=point, level=piece["level"])


def _abilities(view: View, key: str) -> str:
    figure = view["figures"][key]
    facts = [gettext("speed {speed:>2}", speed=figure["speed"]), attack_name(figure["attack"])]
    facts += [gettext("reach {reach:g}", reach=figure["reach"])] if figure["reach"] else []
    facts += [gettext("flies")] * figure["flies"] + [gettext("no clip")] * (not figure["clip"])
    return ", ".join([*facts, *figure["classes"]])


def _teams(view: View) -> Iterator[str]:
    figures = {id: piece for id, piece in view["pieces"].items() if "team" in piece}
    names = {id: figure_name(view, figure["figure"]) for id, figure in figures.items()}
    width = max([10, *map(len, names.values())])
    for team in view["teams"]:
        yield _heading(view, team)
        for id, figure in figures.items():
            if figure["team"] == team:
                notes = " | ".join(_notes(view, id, figure))
                yield f"  {id:<4}{names[id]:<{width}} {_where(figure):<23} {notes}"


def _heading(view: View, id: str) -> str:
    team = view["teams"][id]
    facts = [gettext("Team {team}, {player}: worth {worth}", team=id, **team)]
    if view["flags"]:
        facts.append(ngettext("{n} flag point", "{n} flag points", view["scores"][team["player"]]))
    if out := [piece_name(view, each) for each, f in view["fallen"].items() if f["team"] == id]:
        facts.append(gettext("has lost {figures}", figures=listed(out)))
    return ", ".join(facts)


def _notes(view: View, id: str, figure: dict[str, Any]) -> Iterator[str]:
    yield _abilities(view, figure["figure"])
    if view["uses_powers"]:
        yield power_summary(view["figures"][figure["figure"]])
    if id in view["moved"]:
        yield gettext("moved")
    if id in view["attacked"]:
        yield gettext("attacked")
    if figure["carries"]:
        yield gettext("carries {flag}", flag=piece_name(view, figure["carries"]))


def _things(view: View) -> Iterator[str]:
    for id, piece in view["pieces"].items():
        if piece["kind"] != "figure" and not piece.get("clipped"):
            where = _where(piece)
            if "outline" in piece:
                where = gettext("{point}, at {angle:g} degrees", point=where, angle=piece["angle"])
            yield f"{id:<9}{capitalised(scenery_name(piece['kind'])):<10}{where}"


def _roster(view: View) -> Iterator[str]:
    if view["step"] == "deploy":
        yield gettext("Figures ({edition})", edition=gettext(view["edition"]))
        names = {key: figure_name(view, key) for key in view["figures"]}
        width = max(10, *map(len, names.values()))
        for key, figure in view["figures"].items():
            cost = ngettext("{n:>3} point", "{n:>3} points", figure["cost"])
            power = f" | {power_summary(figure)}" * view["uses_powers"]
            yield f"  {names[key]:<{width}}{cost}, {_abilities(view, key)}{power}"


def _step(view: View) -> Iterator[str]:
    if view["round"] == 1 and (warning := unequal_teams(_fielded(view))):
        yield warning
    if view["step"] != "over":
        yield prompt(view)
    if view["step"] == "scenery":
        kinds = listed(map(scenery_name, view["scenery"]), "or")
        yield gettext("The kinds are {kinds}.", kinds=kinds)
    elif view["step"] == "deploy":
        yield gettext('Play "ready" when the team is complete.')


def _fielded(view: View) -> Iterator[tuple[str, int]]:
    """Yield the player of each team, and what the team cost when it was deployed."""
    for id, team in view["teams"].items():
        lost = sum(figure["cost"] for figure in view["fallen"].values() if figure["team"] == id)
        yield team["player"], team["worth"] + lost
