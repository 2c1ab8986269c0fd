"""The moves that bring pawns in, move them, and build the camps where they can enter."""

from typing import Self

from ludocore.engine import IllegalMove, Move, Turn, require
from ludocore.games.tikal import events
from ludocore.games.tikal.geometry import neighbours
from ludocore.games.tikal.moves.checks import Cell, require_ap, require_hex_laid, require_pawn
from ludocore.games.tikal.state import PawnKind, Site

ENTER_COST = 1
TRAIL_COST = 1
CAMP_COST = 5

A_PAWN = {"member": "a member", "leader": "your leader"}


def _require_camp(site: Site, player: str, cell: str) -> None:
    if cell not in site.camps_of(player):
        raise IllegalMove(f"{cell} is neither the base camp nor a camp of yours.")


class Enter(Move[Site]):
    """Bring a new member or your leader onto the base camp or one of your camps (1 AP)."""

    notation = "enter {pawn} {cell}"

    pawn: PawnKind
    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        waiting = site.expeditions[player].reserve[self.pawn]
        require(waiting, f"You have no {self.pawn} left to bring in.")
        _require_camp(site, player, self.cell)
        require_ap(site, ENTER_COST, "Bringing in a pawn")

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
        return f"Bring {A_PAWN[self.pawn]} onto {self.cell} ({ENTER_COST} AP)"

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
        require_ap(site, cost, f"Crossing from {start} to {to}")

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
        return f"Move {A_PAWN[self.pawn]} from {self.start} to {self.to} ({cost} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}:{self.start}", self.to]


def _why_no_passage(site: Site, start: str, to: str) -> str:
    if to not in neighbours(start):
        return f"A pawn moves one hex, and {to} does not touch {start}."
    if to not in site.board:
        return f"There is no hex on {to} yet."
    if site.board[to].kind == "volcano":
        return f"A pawn cannot enter the volcano on {to}."
    return f"No stone lies between {start} and {to}, so there is no passage."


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
        require_ap(site, TRAIL_COST, "Taking a trail")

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
        way = f"from {self.start} to {self.to}"
        return f"Send {A_PAWN[self.pawn]} by the trail {way} ({TRAIL_COST} AP)"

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
        require(cell not in site.camps, f"There is a camp on {cell} already.")
        require(
            cell in site.board and _is_clearing(site, cell),
            f"A camp needs a jungle hex or an emptied treasure hex, which {cell} is not.",
        )
        require_ap(site, CAMP_COST, "Building a camp")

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
        return f"Build a camp on {self.cell} ({CAMP_COST} AP)"


def _has_a_tent(site: Site, player: str) -> bool:
    return len(site.expeditions[player].camps) < site.edition.camps


def _is_clearing(site: Site, cell: str) -> bool:
    return site.board[cell].kind == "jungle" or site.treasures_left.get(cell) == 0
