"""What everybody knows of a game of Tikal. No player knows more than another."""

from ludocore.engine import View
from ludocore.games.tikal.moves import MOST_GUARDS
from ludocore.games.tikal.state import Site


def view_of(site: Site) -> View:
    expeditions = site.expeditions.items()
    return {
        "phase": _phase(site),
        "ap": site.ap,
        "scores": site.scores(),
        "treasures": {player: held.treasures for player, held in expeditions},
        "supply": {
            player: held.reserve
            | {
                "camp": site.edition.camps - len(held.camps),
                "guard": MOST_GUARDS - site.guards_of(player),
            }
            for player, held in expeditions
        },
        "hex": site.drawn,
        "hexes_left": len(site.stack),
        "scoring": site.scorers,
        "levels": site.levels,
        "cells": site.edition.board,
        "board": {cell: _hex(site, cell) for cell in sorted(site.board)},
    }


def _phase(site: Site) -> str:
    if site.result:
        return "over"
    return "place" if site.must_place else "scoring" if site.scorers else "act"


def _hex(site: Site, cell: str) -> View:
    return {
        "kind": site.board[cell].kind,
        "stones": site.board[cell].stones,
        "value": site.temples.get(cell),
        "owner": site.owner(cell) if cell in site.temples else None,
        "treasures": site.treasures_left.get(cell, 0),
        "camp": site.camps.get(cell),
        "guard": site.guards.get(cell),
        "worked": site.worked.count(cell),
        "pawns": {
            player: {pawn: cells.get(cell, 0) for pawn, cells in held.pawns.items()}
            for player, held in site.expeditions.items()
            if held.count(cell)
        },
    }
