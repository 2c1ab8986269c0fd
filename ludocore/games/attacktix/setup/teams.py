"""Which figures a team may have, and a sensible choice among them."""

from collections.abc import Sequence

from ludocore.games.attacktix.edition import Figure
from ludocore.games.attacktix.state import Table

_A_GOOD_SIZE = 6
_A_TWIN = 8
"""The penalty, in points of cost, for each copy of a figure that the team already has."""


def models(table: Table) -> list[Figure]:
    """Return the edition's entry for each figure in the team that is deploying."""
    return [table.model(figure) for figure in table.figures(table.team)]


def may_field(table: Table, team: Sequence[Figure], figure: Figure) -> bool:
    """Whether the limit on flyers allows the team to add this figure."""
    options = table.options
    if not (figure.flies and options.scenery):
        return True
    return not options.no_flyer and not (options.flyer_limit and any(f.flies for f in team))


def points_left(table: Table) -> int:
    return table.options.points - table.worth(table.team)


def affordable(table: Table) -> list[str]:
    team, left = models(table), points_left(table)
    figures = table.edition.figures
    return [name for name, f in figures.items() if f.cost <= left and may_field(table, team, f)]


def recommended(table: Table) -> list[str]:
    """The affordable figures, best first: a varied team of shooters and strikers, with clips."""
    team, options = models(table), table.options
    cost = points_left(table) / max(1, _A_GOOD_SIZE - len(team))

    def drawbacks(name: str) -> tuple[float, ...]:
        figure = table.edition.figures[name]
        alike = sum(other.attack == figure.attack for other in team)
        no_clip = bool(options.flags) and not figure.clip
        misfit = abs(figure.cost - cost) + _A_TWIN * team.count(figure)
        unarmed = figure.attack == "none"
        return unarmed, no_clip, alike, figure.attack == "striker", misfit, -figure.speed

    return sorted(affordable(table), key=drawbacks)
