"""The moves that walk a figure, haul a cannon or a flag, and end the turn."""

from itertools import pairwise

from ludocore.engine import IllegalMove, Move, Turn, gettext, gettext_noop, require
from ludocore.games.attacktix import events, labels
from ludocore.games.attacktix.flags import flag_taken, must_haul
from ludocore.games.attacktix.flow import arrive, next_team
from ludocore.games.attacktix.geometry import Piece, Spot, point_name, polar, spot
from ludocore.games.attacktix.moves.checks import (
    Angle,
    FigureId,
    Path,
    PieceId,
    in_play,
    own_figure,
    refuse,
    require_no_power,
)
from ludocore.games.attacktix.moves.powers import begin_attackback
from ludocore.games.attacktix.names import Name, capitalised
from ludocore.games.attacktix.physics.collisions import CONTACT, Floor, in_contact
from ludocore.games.attacktix.state import Table

# The reason for refusing a path, by whether the figure hauls something and whether it uses stairs.
_TOO_FAR = {
    (False, False): gettext_noop("That takes {cost} tix, and {figure} may move {most}."),
    (False, True): gettext_noop(
        "That takes {cost} tix, with one for each level, and {figure} may move {most}."
    ),
    (True, False): gettext_noop(
        "That takes {cost} tix, and {figure} may move {most}, half its speed."
    ),
    (True, True): gettext_noop(
        "That takes {cost} tix, with one for each level, and {figure} may move {most}, half its "
        "speed."
    ),
}


def _mover(table: Table, id: str) -> Piece:
    figure = own_figure(table, id)
    if table.powers:
        has_attacked, has_moved = bool(table.next_missile), bool(table.attackback)
    else:
        has_attacked, has_moved = table.step != "move", id in table.moved
    require(not has_attacked, "You cannot move after you have attacked in this turn.")
    require(not has_moved, "{figure} has moved already this turn.", figure=Name(table, id))
    return figure


def _require_path(floor: Floor, figure: Piece, path: tuple[Spot, ...], hauling: bool) -> None:
    refuse(floor.fault_in_path(figure, path))
    cost, speed = floor.cost([figure.at, *path]), floor.table.model(figure).speed
    if cost > (most := speed // 2 if hauling else speed):
        climbs = any(floor.climbs(*leg) for leg in pairwise([figure.at, *path]))
        name = Name(floor.table, figure.id)
        raise IllegalMove(gettext(_TOO_FAR[hauling, climbs], cost=cost, figure=name, most=most))


def _walk(turn: Turn[Table], id: str, path: tuple[Spot, ...], load: Piece | None = None) -> None:
    """Move a figure. `load` is what it hauls, at the place where that is set down."""
    floor, figure = Floor(turn.state), turn.state.pieces[id]
    level = floor.level(path[-1])
    taken = flag_taken(turn.state, figure, path, level)
    begin_attackback(turn, id)
    turn.emit(events.Walked(id, path, level, floor.cost([figure.at, *path])))
    if load:
        turn.emit(events.SetDown(load.id, load.at, load.level, load.angle))
    arrive(turn, id, taken)


class Walk(Move[Table]):
    """Move a figure in straight lines through one or more points, as far as its speed allows."""

    notation = "move {id} {path}"

    id: FigureId
    path: Path

    def check(self, table: Table, player: str) -> None:
        figure = _mover(table, self.id)
        require(
            not must_haul(table, figure),
            'The flag of {figure} is on a base, so it must "haul" it whenever it moves.',
            figure=Name(table, self.id),
        )
        _require_path(Floor(table, self.id), figure, self.path, hauling=False)

    def play(self, turn: Turn[Table]) -> None:
        _walk(turn, self.id, self.path)

    def label(self, table: Table, player: str) -> str:
        return labels.walk(table, self.id, self.path)

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id, *map(point_name, self.path)]


class Haul(Move[Table]):
    """Move at half speed with a cannon or a flag, and set it down in the direction ANGLE."""

    notation = "haul {id} {piece} {path} drop {angle}"

    id: FigureId
    piece: PieceId
    path: Path
    angle: Angle

    def check(self, table: Table, player: str) -> None:
        figure, load = _mover(table, self.id), in_play(table, self.piece)
        names = {"figure": Name(table, self.id), "load": Name(table, load.id)}
        if flag := must_haul(table, figure):
            require(
                load.id == flag,
                "{figure} must haul its flag, and can haul only one thing.",
                **names,
            )
        else:
            require(
                load.kind == "cannon",
                "A figure can haul only a cannon, or a flag that it carries on a base.",
            )
            require(table.cannons_are_mobile(), "The cannons of this match are not mobile.")
            require(
                in_contact(table, figure, load),
                "{figure} must start its move in base contact with {load}.",
                **names,
            )
        floor = Floor(table, self.id, self.piece)
        _require_path(floor, figure, self.path, hauling=True)
        dropped = self._dropped(floor)
        if fault := floor.fault_in_place(dropped):
            reason = gettext("{load} cannot be set down at that angle.", **names)
            raise IllegalMove(f"{capitalised(reason)} {fault}")
        require(
            dropped.level == floor.level(self.path[-1]),
            "{figure} must set {load} down on its own level.",
            **names,
        )

    def play(self, turn: Turn[Table]) -> None:
        _walk(turn, self.id, self.path, self._dropped(Floor(turn.state)))

    def label(self, table: Table, player: str) -> str:
        return labels.haul(table, self.id, self.piece, self.path)

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id, self.piece, *map(point_name, self.path)]

    def _dropped(self, floor: Floor) -> Piece:
        table, load = floor.table, floor.table.pieces[self.piece]
        apart = table.radius(table.pieces[self.id]) + table.radius(load) + CONTACT / 2
        return floor.placed(load, spot(polar(self.path[-1], self.angle, apart)))


class End(Move[Table]):
    """End your turn."""

    notation = "end"

    def check(self, table: Table, player: str) -> None:
        require_no_power(table)

    def play(self, turn: Turn[Table]) -> None:
        next_team(turn)

    def label(self, table: Table, player: str) -> str:
        return gettext("End the turn")
