"""The moves that dig up a treasure, and that swap treasures with an opponent."""

from typing import Annotated, Self

from ludocore.engine import (
    EVERYONE,
    IllegalMove,
    Move,
    Player,
    Slot,
    Turn,
    gettext,
    gettext_noop,
    require,
)
from ludocore.games.tikal import events
from ludocore.games.tikal.moves.checks import (
    Cell,
    has_worker,
    require_ap,
    require_hex_laid,
    require_worker,
)
from ludocore.games.tikal.names import treasure_name
from ludocore.games.tikal.state import Site

DIG_COST = 3
SWAP_COST = 3

_DIG_COSTS = gettext_noop("Digging costs {cost} AP, and you have {ap}.")
_SWAP_COSTS = gettext_noop("Swapping costs {cost} AP, and you have {ap}.")
_TOO_OFTEN = gettext_noop("At most two digs on one hex are allowed in a turn.")
_TOO_FEW = gettext_noop("A second dig in a turn needs another of your pawns on {cell}.")
_SWAP = (
    gettext_noop("Swap your {give} for {player}'s {take} ({cost} AP)"),
    gettext_noop("Swap your {give} for {player}'s {take}, to make a pair ({cost} AP)"),
    gettext_noop("Swap your {give} for {player}'s {take}, to make a triple ({cost} AP)"),
)
"""The label of a swap, by how many treasures of the kind that is taken the player has already."""

Treasure = Annotated[str, Slot("treasure", lambda site: tuple(site.edition.treasures))]


class Dig(Move[Site]):
    """Dig up one treasure on a hex where you have a pawn (3 AP)."""

    notation = "dig {cell}"

    cell: Cell

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)
        left = site.treasures_left.get(self.cell)
        require(left, "There is no treasure left on {cell}.", cell=self.cell)
        require_worker(site, player, self.cell, _TOO_OFTEN, _TOO_FEW)
        require_ap(site, DIG_COST, _DIG_COSTS)

    def play(self, turn: Turn[Site]) -> None:
        with turn.asking(
            "Which treasure does {player} dig up on {cell}?", player=turn.player, cell=self.cell
        ):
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
        return gettext("Dig up a treasure on {cell} ({cost} AP)", cell=self.cell, cost=DIG_COST)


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
        if give not in site.expeditions[player].treasures:
            name = treasure_name(site.edition, give)
            raise IllegalMove(gettext("You have no {treasure} to give.", treasure=name))
        require(
            give != take, "You must take a different kind of treasure from the one that you give."
        )
        if (held := site.expeditions[opponent].treasures.count(take)) != 1:
            facts = {"player": opponent, "treasure": treasure_name(site.edition, take)}
            require(held, "{player} has no {treasure}.", **facts)
            raise IllegalMove(
                gettext(
                    "{player} has {count} of {treasure}, and you cannot break a pair or triple.",
                    count=held,
                    **facts,
                )
            )
        require_ap(site, SWAP_COST, _SWAP_COSTS)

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
        give, take = (treasure_name(site.edition, kind) for kind in (self.give, self.take))
        label = _SWAP[site.expeditions[player].treasures.count(self.take)]
        return gettext(label, give=give, take=take, player=self.player, cost=SWAP_COST)

    def parts(self, site: Site, player: str) -> list[str]:
        return [f"treasure:{player}:{self.give}", f"treasure:{self.player}:{self.take}"]
