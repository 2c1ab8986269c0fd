"""The checks that several moves make, and the `Cell` slot that lets a move name a cell."""

from typing import Annotated, Any

from ludocore.engine import IllegalMove, Slot, require
from ludocore.games.tikal.state import PawnKind, Site

MOST_WORK_ON_A_HEX = 2


class _CellSlot(Slot):
    """Most moves name laid hexes, which are quicker to look up than the list of all cells."""

    def admit(self, value: Any, site: Any) -> None:
        if value.__class__ is not str or value not in site.board:
            super().admit(value, site)


Cell = Annotated[str, _CellSlot("cell", lambda site: site.edition.board)]


def require_hex_laid(site: Site) -> None:
    if site.must_place:
        raise IllegalMove("The hex that you drew must be laid first.")


def require_ap(site: Site, cost: int, action: str) -> None:
    if site.ap < cost:
        raise IllegalMove(f"{action} costs {cost} AP, and you have {site.ap}.")


def require_pawn(site: Site, player: str, pawn: PawnKind, cell: str) -> None:
    if cell not in site.expeditions[player].pawns[pawn]:
        raise IllegalMove(f"You have no {pawn} on {cell}.")


def require_worker(site: Site, player: str, cell: str, work: str) -> None:
    pawns, done = site.expeditions[player].count(cell), site.worked.count(cell)
    require(pawns, f"You have no pawn on {cell}.")
    require(done < MOST_WORK_ON_A_HEX, f"At most two {work}s on one hex are allowed in a turn.")
    require(done < pawns, f"A second {work} in a turn needs another of your pawns on {cell}.")


def has_worker(site: Site, player: str, cell: str) -> bool:
    """Whether a player who has a pawn on a cell may work there once more in this turn."""
    done = site.worked.count(cell)
    return not done or done < min(site.expeditions[player].count(cell), MOST_WORK_ON_A_HEX)
