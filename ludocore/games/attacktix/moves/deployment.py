"""The moves before the battle: scenery, then the teams."""

from typing import Annotated, Any

from ludocore.engine import (
    IllegalMove,
    Move,
    Slot,
    State,
    Turn,
    fold,
    gettext,
    gettext_noop,
    ngettext,
    require,
)
from ludocore.games.attacktix import events, labels
from ludocore.games.attacktix.edition import TIX, as_one_word
from ludocore.games.attacktix.flow import next_team, next_to_place
from ludocore.games.attacktix.geometry import FULL_TURN, Piece, point_name, within
from ludocore.games.attacktix.moves.checks import Angle, X, Y, refuse
from ludocore.games.attacktix.names import attack_name, model_name
from ludocore.games.attacktix.physics.collisions import Floor
from ludocore.games.attacktix.setup.placement import new_figure, new_scenery, place_in_zone
from ludocore.games.attacktix.setup.teams import may_field, models, points_left, recommended
from ludocore.games.attacktix.state import Table


class _Kind(Slot):
    """The key of a figure in the edition. The notation writes it as one word."""

    def write(self, value: Any) -> str:
        return as_one_word(str(value))

    def read(self, word: str, state: State) -> Any:
        keys = {fold(as_one_word(key)): key for key in self.values(state)}
        return keys.get(fold(word)) or super().read(word, state)


def _require_deploying(table: Table) -> None:
    require(table.step != "scenery", "The scenery must be placed first.")
    require(table.step == "deploy", "The teams have deployed already.")


def require_room_in_zone(table: Table, figure: Piece) -> None:
    zone = table.teams[figure.team].zone
    refuse(Floor(table).fault_in_place(figure))
    require(
        within(figure.at, zone),
        "The centre of its base must be in the zone of team {team}, within {depth:g} tix of that "
        "team's edge of the table and away from the corners.",
        team=figure.team,
        depth=table.edition.zone / TIX,
    )


class PlaceScenery(Move[Table]):
    """Place one piece of scenery outside the start zones, turned by ANGLE degrees."""

    notation = "scenery {kind} {x} {y} {angle}"

    kind: Annotated[str, Slot("kind of scenery", lambda table: tuple(table.edition.scenery))]
    x: X
    y: Y
    angle: Angle

    def check(self, table: Table, player: str) -> None:
        require(table.options.scenery, "This match has no scenery.")
        require(table.step == "scenery", "All the scenery has been placed.")
        refuse(Floor(table).fault_in_field(self._piece(table)))

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(events.Placed(self._piece(turn.state), turn.player))
        to_the_right = turn.state.around(turn.player)[-1]
        next_to_place(turn, to_the_right)

    def label(self, table: Table, player: str) -> str:
        return labels.scenery(table, player, self._piece(table))

    def parts(self, table: Table, player: str) -> list[str]:
        return [f"scenery:{self.kind}", point_name((self.x, self.y))]

    def _piece(self, table: Table) -> Piece:
        return new_scenery(table, self.kind, self.x, self.y, self.angle % FULL_TURN)


class Deploy(Move[Table]):
    """Add a figure to your team, and stand it at a point in your start zone."""

    notation = "deploy {figure} {x} {y}"

    figure: Annotated[
        str, _Kind(gettext_noop("kind of figure"), lambda table: tuple(table.edition.figures))
    ]
    x: X
    y: Y

    def check(self, table: Table, player: str) -> None:
        _require_deploying(table)
        model, left = table.edition.figures[self.figure], points_left(table)
        if model.cost > left:
            raise IllegalMove(
                ngettext(
                    "{figure} costs {cost}, and you have {n} point left.",
                    "{figure} costs {cost}, and you have {n} points left.",
                    left,
                    figure=model_name(self.figure, model.name),
                    cost=model.cost,
                )
            )
        if not may_field(table, models(table), model):
            require(
                not table.options.no_flyer,
                "A player owns no flyer, so nobody may use one in a game with scenery.",
            )
            raise IllegalMove(gettext("With scenery, a team has at most one flyer."))
        require_room_in_zone(table, new_figure(table, self.figure, self.x, self.y))

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(events.Placed(new_figure(turn.state, self.figure, self.x, self.y), turn.player))

    def label(self, table: Table, player: str) -> str:
        model = table.edition.figures[self.figure]
        return ngettext(
            "Deploy {figure}, {attack} ({n} point)",
            "Deploy {figure}, {attack} ({n} points)",
            model.cost,
            figure=model_name(self.figure, model.name),
            attack=attack_name(model.attack),
        )

    def parts(self, table: Table, player: str) -> list[str]:
        return [f"figure:{self.figure}", point_name((self.x, self.y))]


class DeployAuto(Move[Table]):
    """Have figures chosen and placed for you with your remaining points. Then play `ready`."""

    notation = "deploy auto"

    def check(self, table: Table, player: str) -> None:
        _require_deploying(table)
        require(_next_figure(table), 'Your team is complete: say "ready".')

    def play(self, turn: Turn[Table]) -> None:
        while figure := _next_figure(turn.state):
            turn.emit(events.Placed(figure, turn.player))

    def label(self, table: Table, player: str) -> str:
        return ngettext(
            "Complete the team for me ({n} point)",
            "Complete the team for me ({n} points)",
            points_left(table),
        )


def _next_figure(table: Table) -> Piece | None:
    places = (place_in_zone(table, new_figure(table, name, 0, 0)) for name in recommended(table))
    return next(filter(None, places), None)


class Ready(Move[Table]):
    """Finish deploying your team."""

    notation = "ready"

    def check(self, table: Table, player: str) -> None:
        _require_deploying(table)
        require(table.figures(table.team), "A team needs at least one figure.")

    def play(self, turn: Turn[Table]) -> None:
        next_team(turn)

    def label(self, table: Table, player: str) -> str:
        if left := points_left(table):
            return ngettext("Ready, with {n} point unspent", "Ready, with {n} points unspent", left)
        return gettext("Ready")
