"""The moves that dig up a treasure, and that swap treasures with an opponent."""

from typing import Annotated, Self

from ludocore.engine import EVERYONE, Move, Player, Slot, Turn, require
from ludocore.games.tikal import events
from ludocore.games.tikal.moves.checks import (
    Cell,
    has_worker,
    require_ap,
    require_hex_laid,
    require_worker,
)
from ludocore.games.tikal.state import Site

DIG_COST = 3
SWAP_COST = 3

Treasure = Annotated[str, Slot("treasure", lambda site: tuple(site.edition.treasures))]


class Dig(Move[Site]):
    """Dig up one treasure on a hex where you have a pawn (3 AP)."""

    notation = "dig {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        require(site.treasures_left.get(self.cell), f"There is no treasure left on {self.cell}.")
        require_worker(site, player, self.cell, "dig")
        require_ap(site, DIG_COST, "Digging")

    def play(self, turn: Turn[Site]) -> None:
        treasure = turn.draw("treasure", turn.state.buried, seen_by=EVERYONE)
        turn.emit(events.TreasureDug(turn.player, self.cell, treasure, DIG_COST))

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        moves = []
        if site.ap >= DIG_COST:
            members, leaders = site.expeditions[player].pawns.values()
            for cell, left in site.treasures_left.items():
                if left and (cell in members or cell in leaders) and has_worker(site, player, cell):
                    moves.append(cls(cell))
        return moves

    def label(self, site: Site, player: str) -> str:
        return f"Dig up a treasure on {self.cell} ({DIG_COST} AP)"


class Swap(Move[Site]):
    """Swap one of your treasures for an opponent's that is not in a pair or triple (3 AP)."""

    notation = "swap {player} {give} {take}"

    player: Player
    give: Treasure
    take: Treasure

    def check(self, site: Site, player: str) -> None:
        opponent, give, take = self.player, self.give, self.take
        require_hex_laid(site)
        require(opponent != player, "You must swap with an opponent, not with yourself.")
        require(give in site.expeditions[player].treasures, f"You have no {give} to give.")
        require(
            give != take, "You must take a different kind of treasure from the one that you give."
        )
        held = site.expeditions[opponent].treasures.count(take)
        require(held, f"{opponent} has no {take}.")
        require(
            held == 1, f"{opponent} has {held} of {take}, and you cannot break a pair or triple."
        )
        require_ap(site, SWAP_COST, "Swapping")

    def play(self, turn: Turn[Site]) -> None:
        turn.emit(
            events.TreasuresSwapped(turn.player, self.player, self.give, self.take, SWAP_COST)
        )

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        held, moves = site.expeditions[player].treasures, []
        if site.ap >= SWAP_COST and held:
            own = dict.fromkeys(held)
            for opponent, expedition in site.expeditions.items():
                for take in expedition.treasures if opponent != player else ():
                    if expedition.treasures.count(take) == 1:
                        for give in own:
                            if give != take:
                                moves.append(cls(opponent, give, take))
        return moves

    def label(self, site: Site, player: str) -> str:
        return f"Swap your {self.give} for {self.player}'s {self.take} ({SWAP_COST} AP)"

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"treasure:{player}:{self.give}", f"treasure:{self.player}:{self.take}"]
