"""The state of a game of Attacktix. Nothing in it is secret."""

from typing import Literal

from msgspec.structs import replace

from ludocore.engine import Fixed, State
from ludocore.games.attacktix.edition import AttacktixEdition, AttacktixOptions, Body, Figure
from ludocore.games.attacktix.geometry import Piece, Spot

ATTACKS = 2

Step = Literal["scenery", "deploy", "move", "attack"]
Trail = tuple[tuple[int, int, int], ...]
"""Where a missile starts, bounces and stops: x, y and height."""


class Team(Fixed):
    id: str
    player: str
    zone: tuple[Spot, ...]
    """The corners of the start zone, anticlockwise, starting with the two on the table's edge."""


class Attackback(Fixed):
    """An Attackback in progress, whose figure has moved or has fired the first of two missiles."""

    figure: str
    cannon: str | None = None
    """The cannon that has a second missile to fire."""


class Table(State, kw_only=True):
    edition: AttacktixEdition
    options: AttacktixOptions
    scores: dict[str, int]
    corners: tuple[Spot, ...] = ()
    teams: dict[str, Team] = {}
    """The teams by id, in the order of play."""
    pieces: dict[str, Piece] = {}
    fallen: dict[str, Piece] = {}
    """The figures that are out, each where it last stood."""
    holes: dict[str, Piece] = {}
    """Each flag in play, as it stands in its hole."""
    carriers: dict[str, str] = {}
    """For each flag that is being carried, the id of the figure that carries it."""
    step: Step = "deploy"
    scenery_left: int = 0
    round: int = 0
    team: str = ""
    """The team whose turn it is, even while another player decides whether to use a power."""
    moved: tuple[str, ...] = ()
    attacked: tuple[str, ...] = ()
    second_missile: tuple[str, str] | None = None
    """The gunner and the cannon, between the two missiles of one attack."""
    powers: tuple[str, ...] = ()
    """The fallen figures whose players have yet to use their power or pass."""
    attackback: Attackback | None = None
    just_attacked: bool = False
    trail: Trail = ()

    @property
    def next_missile(self) -> tuple[str, str] | None:
        """The gunner and the cannon that may fire a second missile now, in a turn or in a power."""
        if not self.powers:
            return self.second_missile
        current = self.attackback
        return (current.figure, current.cannon) if current and current.cannon else None

    def figures(self, team: str | None = None) -> list[Piece]:
        """Return the standing figures of one team, or of all teams."""
        return [p for p in self.pieces.values() if p.team and team in (None, p.team)]

    def of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.kind == kind]

    def enemies(self, player: str) -> list[Piece]:
        return [figure for figure in self.figures() if self.owner(figure) != player]

    def owner(self, figure: Piece) -> str:
        return self.teams[figure.team].player

    def model(self, figure: Piece) -> Figure:
        return self.edition.figures[figure.figure]

    def worth(self, team: str) -> int:
        return sum([self.model(figure).cost for figure in self.figures(team)])

    def contenders(self) -> list[str]:
        """Return the players who have not resigned."""
        return [player for player in self.players if player not in self._resigned]

    def zones(self, player: str) -> list[tuple[Spot, ...]]:
        return [team.zone for team in self.teams.values() if team.player == player]

    def body(self, piece: Piece) -> Body:
        """Return the shape, size and weight of a piece. The piece must not be a case."""
        edition = self.edition
        if piece.team:
            return edition.bodies[edition.figures[piece.figure].body]
        if piece.kind == "cannon":
            return edition.cannon.body
        return edition.flag if piece.kind == "flag" else edition.scenery[piece.kind]

    def radius(self, piece: Piece) -> float:
        return self.body(piece).width / 2

    def flag_of(self, figure: str) -> str | None:
        return next((flag for flag, carrier in self.carriers.items() if carrier == figure), None)

    def is_clipped(self, id: str) -> bool:
        """Whether this is a flag that hangs on its carrier, and so takes no room."""
        return id in self.carriers and self.model(self.pieces[self.carriers[id]]).clip

    def is_loose(self, piece: Piece) -> bool:
        """Whether the piece stands freely, so that it can slide or fall."""
        if piece.kind == "flag":
            return piece.id in self.carriers and not self.is_clipped(piece.id)
        return piece.kind != "case" and self.body(piece).grams > 0

    def cannons_are_mobile(self) -> bool:
        return self.options.mobile_cannons or len(self.players) > 2

    def put(self, id: str, x: int, y: int, level: int, angle: int | None = None) -> None:
        """Set a piece down, with the flag that is clipped to it."""
        piece = self.pieces[id]
        angle = piece.angle if angle is None else angle
        self.pieces[id] = replace(piece, x=x, y=y, level=level, angle=angle)
        if self.carriers and (flag := self.flag_of(id)) and self.is_clipped(flag):
            self.put(flag, x, y, level)
