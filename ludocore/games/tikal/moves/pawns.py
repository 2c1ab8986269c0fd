"""The moves that bring pawns in, move them, and build the camps where they can enter."""

from typing import Self

from ludocore.engine import IllegalMove, Move, Turn, gettext, gettext_noop, require
from ludocore.games.tikal import events
from ludocore.games.tikal.geometry import neighbours
from ludocore.games.tikal.moves.checks import Cell, require_ap, require_hex_laid, require_pawn
from ludocore.games.tikal.state import STRENGTH, PawnKind, Site

ENTER_COST = 1
TRAIL_COST = 1
CAMP_COST = 5

_ENTER_COSTS = gettext_noop("Bringing in a pawn costs {cost} AP, and you have {ap}.")
_TRAIL_COSTS = gettext_noop("Taking a trail costs {cost} AP, and you have {ap}.")
_CAMP_COSTS = gettext_noop("Building a camp costs {cost} AP, and you have {ap}.")
_NONE_LEFT = {
    "member": gettext_noop("You have no member left to bring in."),
    "leader": gettext_noop("You have no leader left to bring in."),
}
_ENTER = {
    "member": gettext_noop("Bring a member onto {cell} ({cost} AP)"),
    "leader": gettext_noop("Bring your leader onto {cell} ({cost} AP)"),
}
_WALK = {
    "member": gettext_noop("Move a member from {start} to {to} ({cost} AP)"),
    "leader": gettext_noop("Move your leader from {start} to {to} ({cost} AP)"),
}
_TAKE_CONTROL = {
    "member": gettext_noop(
        "Move a member from {start} to {to}, and control its temple ({cost} AP)"
    ),
    "leader": gettext_noop(
        "Move your leader from {start} to {to}, and control its temple ({cost} AP)"
    ),
}
_TRAIL = {
    "member": gettext_noop("Send a member by the trail from {start} to {to} ({cost} AP)"),
    "leader": gettext_noop("Send your leader by the trail from {start} to {to} ({cost} AP)"),
}


def _require_camp(site: Site, player: str, cell: str) -> None:
    if cell not in site.camps_of(player):
        raise IllegalMove(
            gettext("{cell} is neither the base camp nor a camp of yours.", cell=cell)
        )


class Enter(Move[Site]):
    """Bring a new member or your leader onto the base camp or one of your camps (1 AP)."""

    notation = "enter {pawn} {cell}"

    pawn: PawnKind
    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        require(site.expeditions[player].reserve[self.pawn], _NONE_LEFT[self.pawn])
        _require_camp(site, player, self.cell)
        require_ap(site, ENTER_COST, _ENTER_COSTS)

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.PawnEntered(turn.player, self.pawn, self.cell, ENTER_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        moves = []
        if site.ap >= ENTER_COST:
            for pawn, waiting in site.expeditions[player].reserve.items():
                if waiting:
                    for cell in site.camps_of(player):
                        moves.append(cls(pawn, cell))
        return moves

    def label(self, site: Site, player: str) -> str:
        return gettext(_ENTER[self.pawn], cell=self.cell, cost=ENTER_COST)

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}", self.cell]


class Walk(Move[Site]):
    """Move a pawn to a neighbouring hex (1 AP for each stone on either side of the edge)."""

    notation = "move {pawn} {start} {to}"

    pawn: PawnKind
    start: Cell
    to: Cell

    def check(self, site: Site, player: str) -> None:
        start, to = self.start, self.to
        require_hex_laid(site)
        require_pawn(site, player, self.pawn, start)
        if not (cost := site.crossing(start, to)):
            raise IllegalMove(_why_no_passage(site, start, to))
        if site.ap < cost:
            refusal = gettext_noop(
                "Crossing from {start} to {to} costs {cost} AP, and you have {ap}."
            )
            raise IllegalMove(gettext(refusal, start=start, to=to, cost=cost, ap=site.ap))

    def play(self, turn: Turn[Site]) -> None:
        cost = turn.state.crossing(self.start, self.to)
        turn.emit(events.PawnMoved(turn.player, self.pawn, self.start, self.to, cost))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        ap, paths, moves = site.ap, site.paths, []
        for pawn, cells in site.expeditions[player].pawns.items():
            for start in sorted(cells) if len(cells) > 1 else cells:
                for to, cost in paths[start]:
                    if cost <= ap:
                        moves.append(cls(pawn, start, to))
        return moves

    def label(self, site: Site, player: str) -> str:
        cost = site.crossing(self.start, self.to)
        labels = _TAKE_CONTROL if _takes_control(site, player, self.pawn, self.to) else _WALK
        return gettext(labels[self.pawn], start=self.start, to=self.to, cost=cost)

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}:{self.start}", self.to]


def _takes_control(site: Site, player: str, pawn: PawnKind, cell: str) -> bool:
    if cell not in site.temples or cell in site.guards:
        return False
    own = site.expeditions[player].strength(cell)
    rival = max(each.strength(cell) for name, each in site.expeditions.items() if name != player)
    return own <= rival < own + STRENGTH[pawn]


def _why_no_passage(site: Site, start: str, to: str) -> str:
    if to not in neighbours(start):
        return gettext("A pawn moves one hex, and {to} does not touch {start}.", start=start, to=to)
    if to not in site.board:
        return gettext("There is no hex on {cell} yet.", cell=to)
    if site.board[to].kind == "volcano":
        return gettext("A pawn cannot enter the volcano on {cell}.", cell=to)
    return gettext(
        "No stone lies between {start} and {to}, so there is no passage.", start=start, to=to
    )


class Trail(Move[Site]):
    """Move a pawn directly between two camps, each the base camp or one of yours (1 AP)."""

    notation = "trail {pawn} {start} {to}"

    pawn: PawnKind
    start: Cell
    to: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        require_pawn(site, player, self.pawn, self.start)
        _require_camp(site, player, self.start)
        _require_camp(site, player, self.to)
        require(self.start != self.to, "A trail leads from one camp to another.")
        require_ap(site, TRAIL_COST, _TRAIL_COSTS)

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.TrailTaken(turn.player, self.pawn, self.start, self.to, TRAIL_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        expedition, moves = site.expeditions[player], []
        if site.ap >= TRAIL_COST and expedition.camps:
            camps = site.camps_of(player)
            for pawn, cells in expedition.pawns.items():
                for start in camps:
                    if start in cells:
                        for to in camps:
                            if to != start:
                                moves.append(cls(pawn, start, to))
        return moves

    def label(self, site: Site, player: str) -> str:
        return gettext(_TRAIL[self.pawn], start=self.start, to=self.to, cost=TRAIL_COST)

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}:{self.start}", self.to]


class Camp(Move[Site]):
    """Build a camp on a jungle hex, or on a treasure hex with no treasures left (5 AP)."""

    notation = "camp {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        cell = self.cell
        require_hex_laid(site)
        require(_has_a_tent(site, player), "You have built all your camps.")
        require(cell not in site.camps, "There is a camp on {cell} already.", cell=cell)
        require(
            cell in site.board and _is_clearing(site, cell),
            "A camp needs a jungle hex or an emptied treasure hex, which {cell} is not.",
            cell=cell,
        )
        require_ap(site, CAMP_COST, _CAMP_COSTS)

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.CampBuilt(turn.player, self.cell, CAMP_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        moves = []
        if site.ap >= CAMP_COST and _has_a_tent(site, player):
            for cell in sorted(site.board):
                if cell not in site.camps and _is_clearing(site, cell):
                    moves.append(cls(cell))
        return moves

    def label(self, site: Site, player: str) -> str:
        return gettext("Build a camp on {cell} ({cost} AP)", cell=self.cell, cost=CAMP_COST)


def _has_a_tent(site: Site, player: str) -> bool:
    return len(site.expeditions[player].camps) < site.edition.camps


def _is_clearing(site: Site, cell: str) -> bool:
    return site.board[cell].kind == "jungle" or site.treasures_left.get(cell) == 0
