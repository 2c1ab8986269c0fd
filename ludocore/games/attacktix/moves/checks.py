"""The checks that several moves make, and the slots that their notation is made of."""

from typing import Annotated

from ludocore.engine import IllegalMove, Number, Repeated, Slot, gettext, gettext_noop, require
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import FULL_TURN, Piece, Spot
from ludocore.games.attacktix.names import Name, capitalised, name_of
from ludocore.games.attacktix.physics.collisions import Fault
from ludocore.games.attacktix.powers import current_power, has_a_use, holder
from ludocore.games.attacktix.state import Table

MOST_LEGS = 20

_X, _Y = (Number(axis, -999 * TIX, 999 * TIX) for axis in "xy")

X = Annotated[int, _X]
Y = Annotated[int, _Y]
Path = Annotated[tuple[Spot, ...], Repeated("point", _X, _Y, most=MOST_LEGS)]
Angle = Annotated[int, Number("angle", -FULL_TURN, FULL_TURN)]
Pitch = Annotated[int, Number("pitch", -FULL_TURN // 4, FULL_TURN // 4)]
Height = Annotated[int, Number("height", 0, 99 * TIX)]
FigureId = Annotated[str, Slot("figure", lambda t: [f.id for f in t.figures()] + list(t.fallen))]
PieceId = Annotated[str, Slot("piece", lambda table: [*table.pieces, *table.fallen])]

_HOW_TO_USE = {
    "attack": gettext_noop("The power of {figure} is one last attack."),
    "attackback": gettext_noop(
        "The power of {figure} is Attackback: move and attack with a standing figure."
    ),
    "recall": gettext_noop("The power of {figure} is Recall: return another figure of its team."),
    "recover": gettext_noop("The power of {figure} is Recover: it stands up where it fell."),
    "return": gettext_noop("The power of {figure} is Return: it comes back to its start zone."),
}


def refuse(fault: Fault | None) -> None:
    if fault:
        raise IllegalMove(str(fault))


def require_battle(table: Table) -> None:
    require(table.step != "scenery", "The scenery must be placed first.")
    require(table.step != "deploy", 'The teams must deploy first, and each say "ready".')


def require_no_power(table: Table) -> None:
    require_battle(table)
    if table.powers:
        figure = name_of(table, table.powers[0])
        raise IllegalMove(gettext("First use the power of {figure}, or pass.", figure=figure))


def require_power(table: Table, *powers: str) -> None:
    """Refuse unless the power that is on offer is one of these, and can be used."""
    require(table.powers, "No fallen figure has a power to use now.")
    figure, power = holder(table), current_power(table)
    name = Name(table, figure.id)
    if power not in powers:
        raise IllegalMove(gettext(_HOW_TO_USE[table.model(figure).power], figure=name))
    if power != "recall" and (wanted := table.model(figure).power_class):
        require(
            has_a_use(table, figure),
            "The power of {figure} needs a standing figure of the class {figure_class}.",
            figure=name,
            figure_class=wanted,
        )


def in_play(table: Table, id: str) -> Piece:
    if id not in table.pieces:
        raise IllegalMove(capitalised(gettext("{piece} is out.", piece=name_of(table, id))))
    return table.pieces[id]


def own_figure(table: Table, id: str) -> Piece:
    """Return the figure with this id, which must be standing and allowed to act for the player."""
    if current_power(table) == "attackback":
        return _avenger(table, id)
    require_no_power(table)
    figure = in_play(table, id)
    require(
        figure.team == table.team,
        "It is team {team}'s turn, and {figure} is not in it.",
        team=table.team,
        figure=Name(table, id),
    )
    return figure


def _avenger(table: Table, id: str) -> Piece:
    figure, name, fallen = in_play(table, id), Name(table, id), holder(table)
    require(table.owner(figure) == table.owner(fallen), "{figure} is not your figure.", figure=name)
    wanted = table.model(fallen).power_class
    require(
        table.model(figure).is_of(wanted),
        "This Attackback is for the class {figure_class}, and {figure} is not of that class.",
        figure_class=wanted,
        figure=name,
    )
    chosen = table.attackback.figure if table.attackback else id
    require(
        chosen == id,
        "An Attackback is for one figure, and you have chosen {figure}.",
        figure=Name(table, chosen),
    )
    return figure
