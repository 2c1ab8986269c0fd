"""The checks that several moves make, and the `Cell` slot that lets a move name a cell."""

from typing import Annotated, Any

from ludocore.engine import IllegalMove, Slot, gettext, gettext_noop, require
from ludocore.games.tikal.state import PawnKind, Site

MOST_WORK_ON_A_HEX = 2


class _CellSlot(Slot):
    """Most moves name laid hexes, which are quicker to look up than the list of all cells."""

    def admit(self, value: Any, site: Any) -> None:
        if value.__class__ is not str or value not in site.board:
            super().admit(value, site)


Cell = Annotated[str, _CellSlot(gettext_noop("cell"), lambda site: site.edition.board)]


def require_hex_laid(site: Site) -> None:
    if site.must_place:
        raise IllegalMove(gettext("The hex that you drew must be laid first."))


def require_ap(site: Site, cost: int, refusal: str) -> None:
    """Refuse a move that costs too much. `refusal` has the placeholders `cost` and `ap`."""
    if site.ap < cost:
        raise IllegalMove(gettext(refusal, cost=cost, ap=site.ap))


def require_pawn(site: Site, player: str, pawn: PawnKind, cell: str) -> None:
    if cell not in site.expeditions[player].pawns[pawn]:
        if pawn == "leader":
            raise IllegalMove(gettext("You have no leader on {cell}.", cell=cell))
        raise IllegalMove(gettext("You have no member on {cell}.", cell=cell))


def require_worker(site: Site, player: str, cell: str, too_often: str, too_few: str) -> None:
    """Refuse to uncover or dig a third time, or a second time without a second pawn."""
    pawns, done = site.expeditions[player].count(cell), site.worked.count(cell)
    require(pawns, "You have no pawn on {cell}.", cell=cell)
    require(done < MOST_WORK_ON_A_HEX, too_often)
    require(done < pawns, too_few, cell=cell)


def has_worker(site: Site, player: str, cell: str) -> bool:
    """Whether a player who has a pawn on a cell may work there once more in this turn."""
    done = site.worked.count(cell)
    return not done or done < min(site.expeditions[player].count(cell), MOST_WORK_ON_A_HEX)
