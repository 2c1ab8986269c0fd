"""The team that the `expert` bot deploys."""

from ludocore.engine import Move
from ludocore.games.attacktix.ai.menu import menu
from ludocore.games.attacktix.moves.deployment import Deploy
from ludocore.games.attacktix.state import Table


def deployment(table: Table, player: str) -> list[list[Move[Table]]] | None:
    """Return the next figure to deploy, or `None` if the choice is left to the search.

    One hit fells any figure, so the cheapest armed ones are the best buy. The team mixes the kinds.
    """
    if table.step != "deploy":
        return None
    fielded, figures = [f.figure for f in table.figures(table.team)], table.edition.figures
    offered = [move for move in menu(table, player) if isinstance(move, Deploy)]
    if not offered:
        return None

    def drawbacks(move: Deploy) -> tuple[int, ...]:
        figure = figures[move.figure]
        return figure.attack == "none", figure.cost, fielded.count(move.figure)

    return [[min(offered, key=drawbacks)]]
