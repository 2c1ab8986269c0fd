"""Builds the view, which is the same for everybody. It is in tix and degrees, not hundredths."""

from collections.abc import Iterable
from typing import Any

from ludocore.engine import View
from ludocore.games.attacktix import actors
from ludocore.games.attacktix.edition import TIX, Body, Figure
from ludocore.games.attacktix.flow import ending
from ludocore.games.attacktix.geometry import Piece, slabs, tiers
from ludocore.games.attacktix.state import ATTACKS, Table


def view_of(table: Table) -> View:
    edition, teams = table.edition, table.teams.values()
    in_battle = table.step in ("move", "attack") and not table.result
    return {
        "edition": edition.name,
        "table": _points(table.corners),
        "zones": {team.id: _points(team.zone) for team in teams},
        "teams": {
            team.id: {"player": team.player, "worth": table.worth(team.id)} for team in teams
        },
        "step": "over" if table.result else "power" if table.powers else table.step,
        "team": table.team or None,
        "round": table.round,
        "rounds": table.options.rounds,
        "points": table.options.points,
        "scenery_left": table.scenery_left if table.step == "scenery" else 0,
        "moved": table.moved,
        "attacked": table.attacked,
        "attacks_left": ATTACKS - len(table.attacked) if in_battle else 0,
        "second_missile": table.next_missile or table.second_missile,
        "attackback": table.attackback and table.attackback.figure,
        "uses_powers": table.options.powers,
        "powers": table.powers,
        **_actors(table),
        "ending": ending(table) if table.result and not table.result.reason else None,
        "scores": table.scores,
        "flags": table.options.flags,
        "flag_base": table.options.flag_base,
        "pieces": {id: _piece(table, piece) for id, piece in table.pieces.items()},
        "fallen": {id: _piece(table, piece) for id, piece in table.fallen.items()},
        "missile": _points(table.trail),
        "figures": {key: _entry(figure) for key, figure in edition.figures.items()},
        "scenery": {kind: _body(body) for kind, body in edition.scenery.items()},
    }


def _actors(table: Table) -> dict[str, Any]:
    def ids(pieces: Iterable[Piece]) -> list[str]:
        return [] if table.result else [piece.id for piece in pieces]

    movers, attackers = actors.movers(table), actors.attackers(table)
    hauls = {figure.id: ids(actors.loads(table, figure)) for figure in movers}
    cannons = {id: ids(each) for id, each in actors.gunners(table).items()}
    return {
        "may_move": ids(movers),
        "may_haul": {id: loads for id, loads in hauls.items() if loads},
        "may_attack": ids(each for each in attackers if table.model(each).attack != "none"),
        "gunners": {id: each for id, each in cannons.items() if each},
        "may_return": ids(actors.returners(table)),
        "may_slide": ids(actors.sliders(table)),
    }


def _piece(table: Table, piece: Piece) -> dict[str, Any]:
    x, y = _point(piece.at)
    facts = {"kind": piece.kind, "x": x, "y": y, "level": piece.level, "angle": piece.angle / 100}
    if piece.kind == "case":
        return facts | _case(table, piece)
    body = table.body(piece)
    facts |= _body(body)
    if body.shape == "box":
        facts["outline"] = _points(piece.rectangle(body.width, body.depth))
    if piece.team:
        facts |= {"player": table.owner(piece), "team": piece.team, "figure": piece.figure}
        facts |= _model(table.model(piece)) | {"carries": table.flag_of(piece.id)}
    elif piece.kind == "flag":
        facts |= {"carrier": table.carriers.get(piece.id), "clipped": table.is_clipped(piece.id)}
        facts["hole"] = _point(table.holes[piece.id].at)
    return facts


def _case(table: Table, piece: Piece) -> dict[str, Any]:
    case = table.edition.case
    width, depth = slabs(case)[-1]
    outlines = [_points(tier) for tier in tiers(piece, case)]
    return {
        **_body(Body("box", width, depth, case.levels * case.step, 0)),
        "outline": outlines[-1],
        "levels": case.levels,
        "stairs": outlines[:-1],
        "holes": _points(piece.outwards(hole, 0) for hole in case.holes),
    }


def _body(body: Body) -> dict[str, Any]:
    width, depth, height = _point((body.width, body.depth, body.height))
    sizes = {"width": width, "depth": depth, "height": height}
    return {"shape": body.shape, **sizes, "falls": body.grams > 0}


def _entry(figure: Figure) -> dict[str, Any]:
    names = ("name", "classes", "power_class")
    return _model(figure) | {name: getattr(figure, name) for name in names}


def _model(figure: Figure) -> dict[str, Any]:
    names = ("cost", "speed", "attack", "flies", "clip", "power", "power_roll")
    reach = figure.reach / TIX if figure.attack == "striker" else None
    return {name: getattr(figure, name) for name in names} | {"reach": reach}


def _point(hundredths: Iterable[float]) -> list[float]:
    return [round(part) / TIX for part in hundredths]


def _points(points: Iterable[Iterable[float]]) -> list[list[float]]:
    return [_point(point) for point in points]
