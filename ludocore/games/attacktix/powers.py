"""What the power of a fallen figure allows, given the classes of the other figures."""

from ludocore.games.attacktix.geometry import Piece
from ludocore.games.attacktix.state import Table


def holder(table: Table) -> Piece:
    """Return the fallen figure whose power is to be used or declined now."""
    return table.fallen[table.powers[0]]


def current_power(table: Table) -> str | None:
    return table.model(holder(table)).power if table.powers else None


def has_a_use(table: Table, figure: Piece) -> bool:
    """Whether there is anything that the power of this fallen figure could do now."""
    model = table.model(figure)
    if model.power == "recall":
        return bool(recallable(table, figure))
    if model.power == "attackback" or model.power_class:
        return bool(allies(table, figure))
    return True


def allies(table: Table, figure: Piece) -> list[Piece]:
    """Return the standing figures of the same player that have the class which the power names."""
    player, wanted = table.owner(figure), table.model(figure).power_class
    own = [other for other in table.figures() if table.owner(other) == player]
    return [other for other in own if table.model(other).is_of(wanted)]


def recallable(table: Table, figure: Piece) -> list[Piece]:
    """Return the other fallen figures of the team that have the class which the power names."""
    wanted = table.model(figure).power_class
    team = [other for other in table.fallen.values() if other.team == figure.team]
    return [other for other in team if other != figure and table.model(other).is_of(wanted)]
