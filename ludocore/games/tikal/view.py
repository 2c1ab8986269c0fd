"""Builds the view of a game of Tikal. There are no secrets, so everybody gets the same view."""

from ludocore.engine import View
from ludocore.games.tikal.state import MOST_GUARDS, Site


def view_of(site: Site) -> View:
    edition, expeditions, pawns = site.edition, site.expeditions.items(), _pawns(site)
    return {
        "phase": _phase(site),
        "to_move": site.to_move,
        "winners": site.result.winners if site.result and not site.result.reason else None,
        "ap": site.ap,
        "scores": site.scores(),
        "treasures": {player: held.treasures for player, held in expeditions},
        "treasure_kinds": list(edition.treasures),
        "treasure_faces": {kind: edition.treasure_face(kind) for kind in edition.treasures},
        "supply": {
            player: held.reserve
            | {
                "camp": edition.camps - len(held.camps),
                "guard": MOST_GUARDS - site.guards_of(player),
            }
            for player, held in expeditions
        },
        "hex": site.drawn,
        "hexes_left": len(site.stack),
        "scoring": site.scorers,
        "levels": site.levels,
        "cells": edition.board,
        "board": {cell: _hex(site, cell, pawns[cell]) for cell in sorted(site.board)},
    }


def _phase(site: Site) -> str:
    if site.result:
        return "over"
    return "place" if site.must_place else "scoring" if site.scorers else "act"


def _pawns(site: Site) -> dict[str, View]:
    by_cell: dict[str, View] = {cell: {} for cell in site.board}
    for player, held in site.expeditions.items():
        members, leaders = held.pawns["member"], held.pawns["leader"]
        for cell in members | leaders:
            by_cell[cell][player] = {"member": members.get(cell, 0), "leader": leaders.get(cell, 0)}
    return by_cell


def _hex(site: Site, cell: str, pawns: View) -> View:
    claimed = cell in site.guards or (pawns and cell in site.temples)
    return {
        "kind": site.board[cell].kind,
        "stones": site.board[cell].stones,
        "value": site.temples.get(cell),
        "owner": site.owner(cell) if claimed else None,
        "treasures": site.treasures_left.get(cell, 0),
        "camp": site.camps.get(cell),
        "guard": site.guards.get(cell),
        "worked": site.worked.count(cell),
        "pawns": pawns,
    }
