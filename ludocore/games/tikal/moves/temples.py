"""The moves that uncover a level of a temple, and that guard a temple."""

from typing import Self

from ludocore.engine import Move, Turn, gettext, gettext_noop, ngettext, require
from ludocore.games.tikal import events
from ludocore.games.tikal.moves.checks import (
    Cell,
    has_worker,
    require_ap,
    require_hex_laid,
    require_pawn,
    require_worker,
)
from ludocore.games.tikal.state import MOST_GUARDS, PawnKind, Site

UNCOVER_COST = 2
GUARD_COST = 5

_UNCOVER_COSTS = gettext_noop("Uncovering a level costs {cost} AP, and you have {ap}.")
_GUARD_COSTS = gettext_noop("Guarding a temple costs {cost} AP, and you have {ap}.")
_TOO_OFTEN = gettext_noop("At most two uncoverings on one hex are allowed in a turn.")
_TOO_FEW = gettext_noop("A second uncovering in a turn needs another of your pawns on {cell}.")


def _require_open_temple(site: Site, cell: str) -> None:
    require(cell in site.temples, "There is no temple on {cell}.", cell=cell)
    require(cell not in site.guards, "The temple on {cell} already has a guard.", cell=cell)


class Uncover(Move[Site]):
    """Raise the value of an unguarded temple by 1, where you have a pawn (2 AP)."""

    notation = "uncover {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_open_temple(site, self.cell)
        require_worker(site, player, self.cell, _TOO_OFTEN, _TOO_FEW)
        value = site.temples[self.cell] + 1
        require(
            site.levels.get(value), "The stock has no level of value {value} left.", value=value
        )
        require_ap(site, UNCOVER_COST, _UNCOVER_COSTS)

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
        facts = {"cell": self.cell, "value": site.temples[self.cell] + 1, "cost": UNCOVER_COST}
        return gettext("Raise the temple on {cell} to {value} ({cost} AP)", **facts)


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
            "To guard {cell} you must be stronger there than each other player.",
            cell=self.cell,
        )
        require_ap(site, GUARD_COST, _GUARD_COSTS)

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
        facts = {"cell": self.cell, "cost": GUARD_COST}
        if self.pawn == "leader":
            if not others:
                return gettext("Guard {cell} for good with your leader ({cost} AP)", **facts)
            return ngettext(
                "Guard {cell} for good with your leader, losing {n} other pawn ({cost} AP)",
                "Guard {cell} for good with your leader, losing {n} other pawns ({cost} AP)",
                others,
                **facts,
            )
        if not others:
            return gettext("Guard {cell} for good with a member ({cost} AP)", **facts)
        return ngettext(
            "Guard {cell} for good with a member, losing {n} other pawn ({cost} AP)",
            "Guard {cell} for good with a member, losing {n} other pawns ({cost} AP)",
            others,
            **facts,
        )

    def parts(self, site: Site, player: str) -> list[str]:
        return [self.cell]
