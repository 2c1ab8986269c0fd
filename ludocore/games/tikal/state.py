"""The state of a game of Tikal, and the queries that the rules make on it."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any, Literal, Self

from msgspec import Struct

from ludocore.engine import Deck, Fixed, Setup, State
from ludocore.games.tikal.edition import Face, Kind, LooseHex, TikalEdition
from ludocore.games.tikal.geometry import Stones, neighbours, opposite

PawnKind = Literal["member", "leader"]

STRENGTH: dict[PawnKind, int] = {"member": 1, "leader": 3}
POINTS_FOR_A_SET = (0, 1, 3, 6)
MOST_GUARDS = 2


@lru_cache(maxsize=1000)
def _shared(value: Any) -> Any:
    """Return the same object for values that are equal.

    Each stored move compares the state with its replay, and identical parts need no comparing.
    """
    return value


class Hex(Fixed):
    """A hex on the board. Its `stones` are already rotated to the way it was laid."""

    kind: Kind
    stones: Stones


class Guard(Fixed):
    player: str
    pawn: PawnKind


class Expedition(Struct):
    """One player's pawns, camps, treasures and score."""

    reserve: dict[PawnKind, int]
    pawns: dict[PawnKind, dict[str, int]]
    camps: tuple[str, ...] = ()
    treasures: tuple[str, ...] = ()
    score: int = 0

    def count(self, cell: str) -> int:
        return self.pawns["member"].get(cell, 0) + self.pawns["leader"].get(cell, 0)

    def strength(self, cell: str) -> int:
        members = self.pawns["member"].get(cell, 0)
        return members + STRENGTH["leader"] if cell in self.pawns["leader"] else members

    def strengths(self) -> dict[str, int]:
        """Return the expedition's strength on each cell where it has pawns."""
        strengths = self.pawns["member"].copy()
        for cell in self.pawns["leader"]:
            strengths[cell] = strengths.get(cell, 0) + STRENGTH["leader"]
        return strengths

    def reached(self, cells: Container[str]) -> list[str]:
        """Return those of the cells where the expedition has pawns, sorted."""
        return sorted(filter(cells.__contains__, self.pawns["member"] | self.pawns["leader"]))

    def arrive(self, pawn: PawnKind, cell: str) -> None:
        cells = self.pawns[pawn]
        cells[cell] = cells.get(cell, 0) + 1

    def leave(self, pawn: PawnKind, cell: str) -> None:
        cells = self.pawns[pawn]
        cells[cell] -= 1
        if not cells[cell]:
            del cells[cell]

    def treasure_points(self) -> int:
        return sum([POINTS_FOR_A_SET[self.treasures.count(kind)] for kind in set(self.treasures)])


class Site(State, kw_only=True):
    edition: TikalEdition
    base: str
    expeditions: dict[str, Expedition]
    stack: tuple[LooseHex, ...]
    levels: dict[int, int]
    buried: Deck
    board: dict[str, Hex] = {}
    paths: dict[str, tuple[tuple[str, int], ...]] = {}
    """For each hex, the hexes that a pawn can step to, with the cost."""
    temples: dict[str, int] = {}
    treasures_left: dict[str, int] = {}
    camps: dict[str, str] = {}
    guards: dict[str, Guard] = {}
    drawn: LooseHex | None = None
    scorers: tuple[str, ...] = ()
    """The players who have yet to score. It is empty outside a scoring round."""
    ap: int = 0
    worked: tuple[str, ...] = ()
    """The cells where a level was uncovered or a treasure dug up in this turn, once per action."""

    @classmethod
    def of(cls, setup: Setup) -> Self:
        edition: TikalEdition = setup.edition
        site = cls(
            players=setup.players,
            edition=edition,
            base=next(face.cell for face in edition.printed if face.kind == "base"),
            expeditions={
                player: Expedition(
                    reserve={"member": edition.members, "leader": 1},
                    pawns={"member": {}, "leader": {}},
                )
                for player in setup.players
            },
            stack=edition.hexes,
            levels=dict(edition.levels),
            buried=Deck(Counter(edition.treasures).elements()),
        )
        for face in edition.printed:
            site.lay(face.cell, face, face.stones)
        return site

    @property
    def must_place(self) -> bool:
        """Whether the drawn hex must be laid now. A volcano waits until everybody has scored."""
        return self.drawn is not None and not self.scorers

    def lay(self, cell: str, face: Face, stones: Stones) -> None:
        self.board[cell] = _shared(Hex(face.kind, stones))
        if face.kind == "temple":
            self.temples[cell] = face.value
        elif face.kind == "treasure":
            self.treasures_left[cell] = face.masks
        paths = self.paths
        paths[cell] = () if face.kind == "volcano" else _shared(tuple(self.links(cell, stones)))
        for other, cost in paths[cell]:
            paths[other] = _shared(tuple(sorted((*paths[other], (cell, cost)))))

    def links(self, cell: str, stones: Stones) -> Iterator[tuple[str, int]]:
        """Yield each laid hex that these stones link to `cell`, with the cost of crossing."""
        for edge, other in enumerate(neighbours(cell)):
            laid = self.board.get(other)
            if laid and laid.kind != "volcano":
                between = stones[edge] + laid.stones[opposite(edge)]
                if between:
                    yield other, between

    def touches_a_hex(self, cell: str) -> bool:
        return not self.board.keys().isdisjoint(neighbours(cell))

    def frontier(self) -> list[str]:
        """The empty cells that touch a laid hex."""
        return [c for c in self.edition.board if c not in self.board and self.touches_a_hex(c)]

    def crossing(self, start: str, to: str) -> int:
        """Return what it costs to step from one hex to another, or 0 if there is no passage."""
        for other, cost in self.paths[start]:
            if other == to:
                return cost
        return 0

    def scores(self) -> dict[str, int]:
        return {player: expedition.score for player, expedition in self.expeditions.items()}

    def camps_of(self, player: str) -> tuple[str, ...]:
        """Return the cells of the base camp and of the player's own camps."""
        return (self.base,) + self.expeditions[player].camps  # noqa: RUF005 - it is faster

    def guards_of(self, player: str) -> int:
        count = 0
        for guard in self.guards.values():
            count += guard.player == player
        return count

    def owner(self, temple: str) -> str | None:
        """Return the player who guards the temple, or else the single strongest player there."""
        if temple in self.guards:
            return self.guards[temple].player
        best, owner = 0, None
        for player, expedition in self.expeditions.items():
            strength = expedition.strength(temple)
            if strength >= best:
                best, owner = strength, player if strength > best else None
        return owner

    def temple_points(self, player: str) -> int:
        claimed = {*self.guards, *self.expeditions[player].reached(self.temples)}
        return sum([self.temples[cell] for cell in claimed if self.owner(cell) == player])
