"""The actions that cost action points.

Each `legal` lists, for speed, what `check` accepts once the turn's hex is laid.
"""

from collections.abc import Iterator
from typing import Annotated, Self

from ludocore.engine import EVERYONE, Move, Player, Slot, Turn, counted, require
from ludocore.games.tikal import events
from ludocore.games.tikal.grid import neighbours
from ludocore.games.tikal.state import PawnKind, Site
from ludocore.games.tikal.turns import Cell, require_hex_laid

ENTER_COST = 1
TRAIL_COST = 1
UNCOVER_COST = 2
DIG_COST = 3
SWAP_COST = 3
CAMP_COST = 5
GUARD_COST = 5

MOST_GUARDS = 2
MOST_WORK_ON_A_HEX = 2

_A_PAWN = {"member": "a member", "leader": "your leader"}

Treasure = Annotated[str, Slot("treasure", lambda site: tuple(site.edition.treasures))]


def _require_ap(site: Site, cost: int, action: str) -> None:
    require(site.ap >= cost, f"{action} costs {cost} AP, and you have {site.ap}.")


def _require_pawn(site: Site, player: str, pawn: PawnKind, cell: str) -> None:
    require(cell in site.expeditions[player].pawns[pawn], f"You have no {pawn} on {cell}.")


def _require_camp(site: Site, player: str, cell: str) -> None:
    require(cell in site.camps_of(player), f"{cell} is neither the base camp nor a camp of yours.")


def _require_open_temple(site: Site, cell: str) -> None:
    require(cell in site.temples, f"There is no temple on {cell}.")
    require(cell not in site.guards, f"The temple on {cell} is guarded for good.")


def _require_worker(site: Site, player: str, cell: str, work: str) -> None:
    pawns, done = site.expeditions[player].count(cell), site.worked.count(cell)
    require(pawns, f"You have no pawn on {cell}.")
    require(done < MOST_WORK_ON_A_HEX, f"At most two {work}s on one hex are allowed in a turn.")
    require(done < pawns, f"A second {work} in a turn needs another of your pawns on {cell}.")


def _has_worker(site: Site, player: str, cell: str) -> bool:
    return site.worked.count(cell) < min(site.expeditions[player].count(cell), MOST_WORK_ON_A_HEX)


class Enter(Move[Site]):
    """Bring a member or the leader onto the base camp or a camp of yours (1 AP)."""

    notation = "enter {pawn} {cell}"

    pawn: PawnKind
    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        waiting = site.expeditions[player].reserve[self.pawn]
        require(waiting, f"You have no {self.pawn} left to bring in.")
        _require_camp(site, player, self.cell)
        _require_ap(site, ENTER_COST, "Bringing in a pawn")

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.PawnEntered(turn.player, self.pawn, self.cell, ENTER_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> Iterator[Self]:
        if site.ap >= ENTER_COST:
            for pawn, waiting in site.expeditions[player].reserve.items():
                if waiting:
                    for cell in site.camps_of(player):
                        yield cls(pawn, cell)

    def label(self, site: Site, player: str) -> str:
        return f"Bring {_A_PAWN[self.pawn]} onto {self.cell} ({ENTER_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}", self.cell]


class Walk(Move[Site]):
    """Move a pawn across one edge (1 AP for each stone on its two sides)."""

    notation = "move {pawn} {start} {to}"

    pawn: PawnKind
    start: Cell
    to: Cell

    def check(self, site: Site, player: str) -> None:
        start, to = self.start, self.to
        require_hex_laid(site)
        _require_pawn(site, player, self.pawn, start)
        require(to in neighbours(start), f"A pawn moves one hex, and {to} does not touch {start}.")
        require(to in site.board, f"There is no hex on {to} yet.")
        require(site.board[to].kind != "volcano", f"Nothing enters the volcano on {to}.")
        cost = self._cost(site)
        require(cost, f"No stone lies between {start} and {to}, so there is no passage.")
        _require_ap(site, cost, f"Crossing from {start} to {to}")

    def play(self, turn: Turn[Site]) -> None:
        cost = self._cost(turn.state)
        turn.emit(events.PawnMoved(turn.player, self.pawn, self.start, self.to, cost))

    def _cost(self, site: Site) -> int:
        return dict(site.paths[self.start]).get(self.to, 0)

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        ap, paths = site.ap, site.paths
        return [
            cls(pawn, start, to)
            for pawn, cells in site.expeditions[player].pawns.items()
            for start in sorted(cells)
            for to, cost in paths[start]
            if cost <= ap
        ]

    def label(self, site: Site, player: str) -> str:
        return f"Move {_A_PAWN[self.pawn]} from {self.start} to {self.to} ({self._cost(site)} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}:{self.start}", self.to]


class Trail(Move[Site]):
    """Move a pawn between any two of the base camp and your own camps (1 AP)."""

    notation = "trail {pawn} {start} {to}"

    pawn: PawnKind
    start: Cell
    to: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_pawn(site, player, self.pawn, self.start)
        _require_camp(site, player, self.start)
        _require_camp(site, player, self.to)
        require(self.start != self.to, "A trail leads from one camp to another.")
        _require_ap(site, TRAIL_COST, "Taking a trail")

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.TrailTaken(turn.player, self.pawn, self.start, self.to, TRAIL_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        camps = site.camps_of(player) if site.ap >= TRAIL_COST else ()
        return [
            cls(pawn, start, to)
            for pawn, cells in site.expeditions[player].pawns.items()
            for start in camps
            if start in cells
            for to in camps
            if to != start
        ]

    def label(self, site: Site, player: str) -> str:
        way = f"from {self.start} to {self.to}"
        return f"Send {_A_PAWN[self.pawn]} by the trail {way} ({TRAIL_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"{self.pawn}:{player}:{self.start}", self.to]


class Camp(Move[Site]):
    """Build a camp on a jungle hex or an emptied treasure hex (5 AP)."""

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
        _require_ap(site, CAMP_COST, "Building a camp")

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(events.CampBuilt(turn.player, self.cell, CAMP_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> Iterator[Self]:
        if site.ap >= CAMP_COST and _has_a_tent(site, player):
            for cell in sorted(site.board):
                if cell not in site.camps and _is_clearing(site, cell):
                    yield cls(cell)

    def label(self, site: Site, player: str) -> str:
        return f"Build a camp on {self.cell} ({CAMP_COST} AP)"


def _has_a_tent(site: Site, player: str) -> bool:
    return len(site.expeditions[player].camps) < site.edition.camps


def _is_clearing(site: Site, cell: str) -> bool:
    return site.board[cell].kind == "jungle" or site.treasures_left.get(cell) == 0


class Uncover(Move[Site]):
    """Uncover the next level of an unguarded temple where you have a pawn (2 AP)."""

    notation = "uncover {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_open_temple(site, self.cell)
        _require_worker(site, player, self.cell, "uncovering")
        value = site.temples[self.cell] + 1
        require(site.levels.get(value), f"The stock has no level of value {value} left.")
        _require_ap(site, UNCOVER_COST, "Uncovering a level")

    def play(self, turn: Turn[Site]) -> None:
        value = turn.state.temples[self.cell] + 1
        turn.emit(events.LevelUncovered(turn.player, self.cell, value, UNCOVER_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> Iterator[Self]:
        if site.ap >= UNCOVER_COST:
            for cell in _open_temples_reached(site, player):
                if site.levels.get(site.temples[cell] + 1) and _has_worker(site, player, cell):
                    yield cls(cell)

    def label(self, site: Site, player: str) -> str:
        return (
            f"Raise the temple on {self.cell} to {site.temples[self.cell] + 1} ({UNCOVER_COST} AP)"
        )


def _open_temples_reached(site: Site, player: str) -> list[str]:
    cells = site.expeditions[player].cells()
    return [cell for cell in cells if cell in site.temples and cell not in site.guards]


class Dig(Move[Site]):
    """Dig up one treasure where you have a pawn (3 AP)."""

    notation = "dig {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        require(site.treasures_left.get(self.cell), f"There is no treasure left on {self.cell}.")
        _require_worker(site, player, self.cell, "dig")
        _require_ap(site, DIG_COST, "Digging")

    def play(self, turn: Turn[Site]) -> None:
        treasure = turn.draw("treasure", turn.state.buried, seen_by=EVERYONE)
        turn.emit(events.TreasureDug(turn.player, self.cell, treasure, DIG_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> Iterator[Self]:
        if site.ap >= DIG_COST:
            for cell, left in site.treasures_left.items():
                if left and _has_worker(site, player, cell):
                    yield cls(cell)

    def label(self, site: Site, player: str) -> str:
        return f"Dig up a treasure on {self.cell} ({DIG_COST} AP)"


class Swap(Move[Site]):
    """Give an opponent one of your treasures for a single one of theirs (3 AP)."""

    notation = "swap {player} {give} {take}"

    player: Player
    give: Treasure
    take: Treasure

    def check(self, site: Site, player: str) -> None:
        opponent, give, take = self.player, self.give, self.take
        require_hex_laid(site)
        require(opponent != player, "You swap with an opponent, not with yourself.")
        require(give in site.expeditions[player].treasures, f"You have no {give} to give.")
        require(give != take, "A swap is for a treasure of a different kind.")
        held = site.expeditions[opponent].treasures.count(take)
        require(held, f"{opponent} has no {take}.")
        require(held == 1, f"{opponent} has {held} of {take}, and pairs and triples stay whole.")
        _require_ap(site, SWAP_COST, "Swapping")

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(
            events.TreasuresSwapped(turn.player, self.player, self.give, self.take, SWAP_COST)
        )

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        own = dict.fromkeys(site.expeditions[player].treasures)
        if site.ap < SWAP_COST or not own:
            return []
        return [
            cls(opponent, give, take)
            for opponent, expedition in site.expeditions.items()
            if opponent != player
            for take in expedition.treasures
            if expedition.treasures.count(take) == 1
            for give in own
            if give != take
        ]

    def label(self, site: Site, player: str) -> str:
        return f"Swap your {self.give} for {self.player}'s {self.take} ({SWAP_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"treasure:{player}:{self.give}", f"treasure:{self.player}:{self.take}"]


class Guard(Move[Site]):
    """Make a temple that you control yours for good; your other pawns there leave (5 AP)."""

    notation = "guard {pawn} {cell}"

    pawn: PawnKind
    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        _require_open_temple(site, self.cell)
        _require_pawn(site, player, self.pawn, self.cell)
        require(site.guards_of(player) < MOST_GUARDS, "You guard two temples already.")
        require(
            site.owner(self.cell) == player,
            f"To guard {self.cell} you must be stronger there than each other player.",
        )
        _require_ap(site, GUARD_COST, "Guarding a temple")

    def play(self, turn: Turn[Site]) -> None:
        dismissed = turn.state.expeditions[turn.player].count(self.cell) - 1
        turn.emit(events.TempleGuarded(turn.player, self.pawn, self.cell, dismissed, GUARD_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> Iterator[Self]:
        if site.ap >= GUARD_COST and site.guards_of(player) < MOST_GUARDS:
            for cell in _open_temples_reached(site, player):
                if site.owner(cell) == player:
                    pawns = site.expeditions[player].pawns
                    yield from (cls(pawn, cell) for pawn in pawns if cell in pawns[pawn])

    def label(self, site: Site, player: str) -> str:
        others = site.expeditions[player].count(self.cell) - 1
        loss = f", losing {counted(others, 'other pawn')}" if others else ""
        return f"Guard {self.cell} for good with {_A_PAWN[self.pawn]}{loss} ({GUARD_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [self.cell]


ACTIONS = (Enter, Walk, Trail, Camp, Uncover, Dig, Swap, Guard)
