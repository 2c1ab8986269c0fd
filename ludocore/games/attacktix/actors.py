"""Which figures may act now, in a turn or through a power."""

from ludocore.games.attacktix.flags import must_haul
from ludocore.games.attacktix.geometry import Piece
from ludocore.games.attacktix.physics.collisions import in_contact
from ludocore.games.attacktix.powers import allies, current_power, has_a_use, holder, recallable
from ludocore.games.attacktix.state import ATTACKS, Table


def movers(table: Table) -> list[Piece]:
    if table.powers:
        return [] if table.attackback else _avengers(table)
    own = table.figures(table.team) if table.step == "move" else []
    return [figure for figure in own if figure.id not in table.moved]


def attackers(table: Table) -> list[Piece]:
    """Return the figures that may begin an attack, with a cannon or with any weapon they have."""
    if current_power(table) == "attack":
        return [holder(table)] * has_a_use(table, holder(table))
    if table.powers:
        return [] if table.next_missile else _avengers(table)
    if table.step in ("scenery", "deploy") or len(table.attacked) >= ATTACKS:
        return []
    return [figure for figure in table.figures(table.team) if figure.id not in table.attacked]


def returners(table: Table) -> list[Piece]:
    """Return the fallen figures that the current power may bring back to their zone."""
    power = current_power(table)
    if power == "recall":
        return recallable(table, holder(table))
    return [holder(table)] if power == "return" and has_a_use(table, holder(table)) else []


def loads(table: Table, figure: Piece) -> list[Piece]:
    """Return what a figure could haul: its flag on a base, or each mobile cannon it touches."""
    if flag := must_haul(table, figure):
        return [table.pieces[flag]]
    mobile = table.of_kind("cannon") if table.cannons_are_mobile() else []
    return [cannon for cannon in mobile if in_contact(table, figure, cannon)]


def gunners(table: Table) -> dict[str, list[Piece]]:
    """Return the cannons that each figure may fire, for the figures that may fire any."""
    cannons, found = table.of_kind("cannon"), {}
    for figure in attackers(table) if cannons else ():
        touched = [cannon for cannon in cannons if in_contact(table, figure, cannon)]
        if touched and figure.id in table.pieces:
            found[figure.id] = touched
    if table.next_missile:
        gunner, cannon = table.next_missile
        found[gunner] = [table.pieces[cannon]]
    return found


def sliders(table: Table) -> list[Piece]:
    """Return the pieces for which `slide` may be played."""
    may_slide = table.options.chance == "manual" and table.just_attacked
    return list(filter(table.is_loose, table.pieces.values())) if may_slide else []


def _avengers(table: Table) -> list[Piece]:
    if table.attackback:
        return [table.pieces[table.attackback.figure]]
    return allies(table, holder(table)) if current_power(table) == "attackback" else []
