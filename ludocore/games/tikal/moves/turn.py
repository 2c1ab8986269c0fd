"""The two moves that open and close a turn: laying the drawn hex, and ending the turn."""

from typing import Annotated, Self

from ludocore.engine import IllegalMove, Move, Slot, Turn, gettext, ngettext, require
from ludocore.games.tikal.edition import LooseHex
from ludocore.games.tikal.events import HexLaid
from ludocore.games.tikal.flow import end_turn
from ludocore.games.tikal.geometry import EDGES, distinct_rotations, turned
from ludocore.games.tikal.moves.checks import Cell, require_hex_laid
from ludocore.games.tikal.moves.linking import linking
from ludocore.games.tikal.state import Site


class Place(Move[Site]):
    """Lay the drawn hex on an empty cell, turned clockwise by 0 to 5 sixths of a circle."""

    notation = "place {cell} {rotation}"

    cell: Cell
    rotation: Annotated[int, Slot("rotation", EDGES)]

    def check(self, site: Site, player: str) -> None:
        if not site.must_place:
            reason = gettext("No hex is drawn in the final scoring round.")
            if not site.scorers:
                reason = gettext("You have laid this turn's hex already.")
            elif site.drawn:
                reason = gettext("The volcano is laid only after everybody has scored.")
            raise IllegalMove(reason)
        cell, face = self.cell, _drawn(site)
        require(cell not in site.board, "There is a hex on {cell} already.", cell=cell)
        require(
            site.touches_a_hex(cell),
            "A hex must touch a laid one, and {cell} touches none.",
            cell=cell,
        )
        require(
            any(site.links(cell, turned(face.stones, self.rotation))) or not linking(site, face),
            "With that rotation, no stone would link {cell} to a neighbouring hex (volcanoes do "
            "not count). Try another rotation or another cell.",
            cell=cell,
        )

    def play(self, turn: Turn[Site]) -> None:
        face = _drawn(turn.state)
        turn.emit(HexLaid(turn.player, face.id, self.cell, turned(face.stones, self.rotation)))

    def canonical(self, site: Site) -> Self:
        if site.drawn is None:
            return self
        stones = site.drawn.stones
        return type(self)(self.cell, distinct_rotations(stones)[turned(stones, self.rotation)])

    @classmethod
    def legal(cls, site: Site, player: str) -> list[Self]:
        if not site.must_place:
            return []
        places = linking(site, _drawn(site))
        if not places:
            rotations = distinct_rotations(_drawn(site).stones).values()
            places = dict.fromkeys(site.frontier(), tuple(rotations))
        return [cls(cell, rotation) for cell in places for rotation in places[cell]]

    def label(self, site: Site, player: str) -> str:
        if _drawn(site).kind == "volcano":
            return gettext("Lay the volcano on {cell}", cell=self.cell)
        if not (degrees := 60 * self.rotation):
            return gettext("Lay the hex on {cell}", cell=self.cell)
        return gettext(
            "Lay the hex on {cell}, turned {degrees} degrees", cell=self.cell, degrees=degrees
        )

    def parts(self, site: Site, player: str) -> list[str]:
        return [self.cell, f"turned:{self.rotation}"]


def _drawn(site: Site) -> LooseHex:
    assert site.drawn is not None
    return site.drawn


class End(Move[Site]):
    """End your turn, even if you have no action points left. In a scoring round, you then score."""

    notation = "end"

    def check(self, site: Site, player: str) -> None:
        require_hex_laid(site)

    def play(self, turn: Turn[Site]) -> None:
        end_turn(turn)

    def label(self, site: Site, player: str) -> str:
        if site.scorers:
            points = site.temple_points(player) + site.expeditions[player].treasure_points()
            return ngettext(
                "End the turn and score {n} point", "End the turn and score {n} points", points
            )
        return gettext("End the turn")
