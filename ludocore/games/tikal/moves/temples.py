"""The moves that uncover a level of a temple, and that guard a temple."""

from typing import Self

from ludocore.engine import Move, Turn, counted, require
from ludocore.games.tikal import events
from ludocore.games.tikal.moves.checks import (
    Cell,
    has_worker,
    require_ap,
    require_hex_laid,
    require_pawn,
    require_worker,
)
from ludocore.games.tikal.moves.pawns import A_PAWN
from ludocore.games.tikal.state import MOST_GUARDS, PawnKind, Site

UNCOVER_COST = 2
GUARD_COST = 5


def _require_open_temple(site: Site, cell: str) -> None:
    require(cell in site.temples, f"There is no temple on {cell}.")
    require(cell not in site.guards, f"The temple on {cell} already has a guard.")


class Uncover(Move[Site]):
    """Raise the value of an unguarded temple by 1, where you have a pawn (2 AP)."""

    notation = "uncover {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_open_temple(site, self.cell)
        require_worker(site, player, self.cell, "uncovering")
        value = site.temples[self.cell] + 1
        require(site.levels.get(value), f"The stock has no level of value {value} left.")
        require_ap(site, UNCOVER_COST, "Uncovering a level")

    def play(self, turn: Turn[Site]) -> None:
        value = turn.state.temples[self.cell] + 1
        turn.emit(events.LevelUncovered(turn.player, self.cell, value, UNCOVER_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        moves = []
        if site.ap >= UNCOVER_COST:
            for cell in site.expeditions[player].reached(site.temples):
                in_stock = site.levels.get(site.temples[cell] + 1)
                if in_stock and cell not in site.guards and has_worker(site, player, cell):
                    moves.append(cls(cell))
        return moves

    def label(self, site: Site, player: str) -> str:
        return (
            f"Raise the temple on {self.cell} to {site.temples[self.cell] + 1} ({UNCOVER_COST} AP)"
        )


class Guard(Move[Site]):
    """Guard a temple that you control, to keep it. You lose your other pawns there (5 AP)."""

    notation = "guard {pawn} {cell}"

    pawn: PawnKind
    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_open_temple(site, self.cell)
        require_pawn(site, player, self.pawn, self.cell)
        require(site.guards_of(player) < MOST_GUARDS, "You guard two temples already.")
        require(
            site.owner(self.cell) == player,
            f"To guard {self.cell} you must be stronger there than each other player.",
        )
        require_ap(site, GUARD_COST, "Guarding a temple")

    def play(self, turn: Turn[Site]) -> None:
        dismissed = turn.state.expeditions[turn.player].count(self.cell) - 1
        turn.emit(events.TempleGuarded(turn.player, self.pawn, self.cell, dismissed, GUARD_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        expedition, moves = site.expeditions[player], []
        if site.ap >= GUARD_COST and site.guards_of(player) < MOST_GUARDS:
            for cell in expedition.reached(site.temples):
                if cell not in site.guards and site.owner(cell) == player:
                    for pawn, cells in expedition.pawns.items():
                        if cell in cells:
                            moves.append(cls(pawn, cell))
        return moves

    def label(self, site: Site, player: str) -> str:
        others = site.expeditions[player].count(self.cell) - 1
        loss = f", losing {counted(others, 'other pawn')}" if others else ""
        return f"Guard {self.cell} for good with {A_PAWN[self.pawn]}{loss} ({GUARD_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [self.cell]
