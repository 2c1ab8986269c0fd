"""The moves that use or decline the power of a fallen figure."""

from msgspec.structs import replace

from ludocore.engine import Move, Turn, gettext, require
from ludocore.games.attacktix import events
from ludocore.games.attacktix.flow import carry_on
from ludocore.games.attacktix.geometry import Piece, point_name
from ludocore.games.attacktix.moves.checks import FigureId, X, Y, require_power
from ludocore.games.attacktix.moves.deployment import require_room_in_zone
from ludocore.games.attacktix.names import Name, name_of
from ludocore.games.attacktix.physics.collisions import Floor
from ludocore.games.attacktix.powers import current_power, holder, recallable
from ludocore.games.attacktix.state import Table


def begin_attackback(turn: Turn[Table], id: str) -> None:
    """If this figure is the first to act in an Attackback, record that it was chosen."""
    if current_power(turn.state) == "attackback" and not turn.state.attackback:
        turn.emit(events.AttackbackBegan(id))


class Return(Move[Table]):
    """Use the power `return` or `recall` to stand a fallen figure in its start zone again."""

    notation = "return {id} {x} {y}"

    id: FigureId
    x: X
    y: Y

    def check(self, table: Table, player: str) -> None:
        require_power(table, "return", "recall")
        require(self.id in table.fallen, "{figure} has not fallen.", figure=Name(table, self.id))
        fallen, figure = holder(table), table.fallen[self.id]
        name = Name(table, fallen.id)
        if current_power(table) == "return":
            require(figure == fallen, "The power of {figure} returns only itself.", figure=name)
        else:
            require(
                figure != fallen and figure.team == fallen.team,
                "The power of {figure} returns another figure of its team.",
                figure=name,
            )
            require(
                figure in recallable(table, fallen),
                "The power of {figure} returns only a figure of the class {figure_class}.",
                figure=name,
                figure_class=table.model(fallen).power_class,
            )
        require_room_in_zone(table, replace(figure, x=self.x, y=self.y, level=0))

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(events.PowerSpent(turn.state.powers[0], used=True))
        if self.id in turn.state.powers:
            turn.emit(events.PowerSpent(self.id, used=False))
        turn.emit(events.Returned(self.id, (self.x, self.y)))
        carry_on(turn)

    def label(self, table: Table, player: str) -> str:
        return gettext("Return {figure} to its zone", figure=name_of(table, self.id))

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id, point_name((self.x, self.y))]


class Recover(Move[Table]):
    """Use the power `recover` to stand a figure up where it fell."""

    notation = "recover {id}"

    id: FigureId

    def check(self, table: Table, player: str) -> None:
        require_power(table, "recover")
        name = Name(table, table.powers[0])
        require(self.id == table.powers[0], "Only {figure} may stand up now.", figure=name)
        require(self._place(table), "{figure} has no room to stand up where it fell.", figure=name)

    def play(self, turn: Turn[Table]) -> None:
        place = self._place(turn.state)
        assert place is not None
        turn.emit(events.PowerSpent(self.id, used=True))
        turn.emit(events.Recovered(self.id, place.at, place.level))
        carry_on(turn)

    def label(self, table: Table, player: str) -> str:
        return gettext("Stand {figure} up where it fell", figure=name_of(table, self.id))

    def _place(self, table: Table) -> Piece | None:
        return Floor(table).nearest_place(table.fallen[self.id])


class Pass(Move[Table]):
    """Decline to use the power of your fallen figure, or the rest of an Attackback."""

    notation = "pass"

    def check(self, table: Table, player: str) -> None:
        require(table.powers, "No fallen figure has a power to use now.")

    def play(self, turn: Turn[Table]) -> None:
        table = turn.state
        turn.emit(events.PowerSpent(table.powers[0], used=table.attackback is not None))
        carry_on(turn)

    def label(self, table: Table, player: str) -> str:
        if table.attackback:
            return gettext("End the Attackback")
        return gettext("Forgo the power of {figure}", figure=name_of(table, table.powers[0]))
