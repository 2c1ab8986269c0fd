"""The events of Tikal. Each records its cost in action points, so replay never works it out."""

from typing import Annotated, ClassVar

from msgspec.structs import asdict

from ludocore.engine import Event, Named, TurnPassed, gettext, gettext_noop, listed, ngettext
from ludocore.games.tikal.edition import Kind
from ludocore.games.tikal.geometry import Stones
from ludocore.games.tikal.state import Guard, PawnKind, Site

_Hex = Annotated[str, Named("ground")]
_Treasure = Annotated[str, Named("treasure")]


class _PawnEvent(Event[Site]):
    """An event with one whole sentence for a member, and another for the leader."""

    says_of_leader: ClassVar[str]

    player: str
    pawn: PawnKind

    def __str__(self) -> str:
        return gettext(self.says_of_leader if self.pawn == "leader" else self.says, **asdict(self))


class TurnBegan(TurnPassed[Site]):
    says = "{player} has {ap} action points."

    ap: int

    def apply(self, site: Site) -> None:
        super().apply(site)
        site.ap, site.worked = self.ap, ()


class HexDrawn(Event[Site]):
    says = "{player} draws {hex}."

    player: str
    hex: _Hex
    kind: Kind

    def apply(self, site: Site) -> None:
        site.drawn = next(face for face in site.stack if face.id == self.hex)
        site.stack = tuple([face for face in site.stack if face is not site.drawn])


class HexLaid(Event[Site]):
    says = "{player} lays {hex} on {cell}."

    player: str
    hex: _Hex
    cell: str
    stones: Stones

    def apply(self, site: Site) -> None:
        assert site.drawn is not None
        site.lay(self.cell, site.drawn, self.stones)
        site.drawn = None


class PawnEntered(_PawnEvent):
    says = "{player} brings a member onto {cell} for {cost} AP."
    says_of_leader = gettext_noop("{player} brings a leader onto {cell} for {cost} AP.")

    cell: str
    cost: int

    def apply(self, site: Site) -> None:
        expedition = site.expeditions[self.player]
        expedition.reserve[self.pawn] -= 1
        expedition.arrive(self.pawn, self.cell)
        site.ap -= self.cost


class PawnMoved(_PawnEvent):
    says = "{player} moves a member from {start} to {to} for {cost} AP."
    says_of_leader = gettext_noop("{player} moves a leader from {start} to {to} for {cost} AP.")

    start: str
    to: str
    cost: int

    def apply(self, site: Site) -> None:
        expedition = site.expeditions[self.player]
        expedition.leave(self.pawn, self.start)
        expedition.arrive(self.pawn, self.to)
        site.ap -= self.cost


class TrailTaken(PawnMoved):
    says = "{player} sends a member by a secret trail from {start} to {to} for {cost} AP."
    says_of_leader = gettext_noop(
        "{player} sends a leader by a secret trail from {start} to {to} for {cost} AP."
    )


class CampBuilt(Event[Site]):
    says = "{player} builds a camp on {cell} for {cost} AP."

    player: str
    cell: str
    cost: int

    def apply(self, site: Site) -> None:
        site.camps[self.cell] = self.player
        site.expeditions[self.player].camps += (self.cell,)
        site.ap -= self.cost


class LevelUncovered(Event[Site]):
    says = "{player} uncovers level {value} of the temple on {cell} for {cost} AP."

    player: str
    cell: str
    value: int
    cost: int

    def apply(self, site: Site) -> None:
        site.temples[self.cell] = self.value
        site.levels[self.value] -= 1
        site.worked += (self.cell,)
        site.ap -= self.cost


class TreasureDug(Event[Site]):
    says = "{player} digs up a treasure on {cell} for {cost} AP: {treasure}."

    player: str
    cell: str
    treasure: _Treasure
    cost: int

    def apply(self, site: Site) -> None:
        expedition = site.expeditions[self.player]
        expedition.treasures = tuple(sorted((*expedition.treasures, self.treasure)))
        site.buried.remove(self.treasure)
        site.treasures_left[self.cell] -= 1
        site.worked += (self.cell,)
        site.ap -= self.cost


class TreasuresSwapped(Event[Site]):
    says = "{player} gives {gave} to {opponent} and takes {took} for {cost} AP."

    player: str
    opponent: str
    gave: _Treasure
    took: _Treasure
    cost: int

    def apply(self, site: Site) -> None:
        sides = (self.player, self.gave, self.took), (self.opponent, self.took, self.gave)
        for player, lost, gained in sides:
            held = [*site.expeditions[player].treasures, gained]
            held.remove(lost)
            site.expeditions[player].treasures = tuple(sorted(held))
        site.ap -= self.cost


class TempleGuarded(_PawnEvent):
    says = "{player} sets a member to guard the temple on {cell} for {cost} AP."
    says_of_leader = gettext_noop(
        "{player} sets a leader to guard the temple on {cell} for {cost} AP."
    )

    cell: str
    dismissed: int
    cost: int

    def apply(self, site: Site) -> None:
        for cells in site.expeditions[self.player].pawns.values():
            cells.pop(self.cell, None)
        site.guards[self.cell] = Guard(self.player, self.pawn)
        site.ap -= self.cost

    def __str__(self) -> str:
        if not self.dismissed:
            return super().__str__()
        loss = ngettext(
            "{player} loses {n} other pawn there.",
            "{player} loses {n} other pawns there.",
            self.dismissed,
            player=self.player,
        )
        return f"{super().__str__()} {loss}"


class ScoringBegan(Event[Site]):
    order: tuple[str, ...]
    final: bool

    def apply(self, site: Site) -> None:
        site.scorers = self.order

    def __str__(self) -> str:
        players = listed(self.order)
        if self.final:
            return gettext("The final scoring round begins, for {players}.", players=players)
        return gettext("The volcano's scoring round begins, for {players}.", players=players)


class Scored(Event[Site]):
    player: str
    temples: int
    treasures: int
    total: int

    def apply(self, site: Site) -> None:
        site.expeditions[self.player].score = self.total
        site.scorers, site.ap = site.scorers[1:], 0

    def __str__(self) -> str:
        return ngettext(
            "{player} scores {temples} for temples and {treasures} for treasures, "
            "and has {n} point.",
            "{player} scores {temples} for temples and {treasures} for treasures, "
            "and has {n} points.",
            self.total,
            player=self.player,
            temples=self.temples,
            treasures=self.treasures,
        )


EVENTS = (
    TurnBegan,
    HexDrawn,
    HexLaid,
    PawnEntered,
    PawnMoved,
    TrailTaken,
    CampBuilt,
    LevelUncovered,
    TreasureDug,
    TreasuresSwapped,
    TempleGuarded,
    ScoringBegan,
    Scored,
)
