"""The cheapest ways across the board. They are cached, since a search asks for them very often."""

from functools import lru_cache
from heapq import heappop, heappush

from ludocore.games.tikal.geometry import neighbours
from ludocore.games.tikal.moves.pawns import TRAIL_COST
from ludocore.games.tikal.state import Site

FAR = 99
"""The cost of reaching a hex that cannot be reached."""

Paths = tuple[tuple[str, tuple[tuple[str, int], ...]], ...]


class Routes:
    """The routes of one player, who may take the trails between these camps.

    Attributes:
        from_camp: For each hex, the action points that a pawn needs to get there from a camp.
        room: How many empty cells touch the player's own camps.
    """

    def __init__(self, paths: Paths, camps: tuple[str, ...], cells: tuple[str, ...]) -> None:
        self._paths, self._camps = dict(paths), camps
        self._found: dict[str, tuple[dict[str, int], dict[str, str]]] = {}
        self.from_camp = self._search(camps)[0]
        around = {cell for camp in camps[1:] for cell in neighbours(camp)}
        self.room = len(around.intersection(cells).difference(self._paths))

    def to(self, goal: str) -> tuple[dict[str, int], dict[str, str]]:
        """Return the cost of the way from each hex to `goal`, and the next hex on that way."""
        if goal not in self._found:
            self._found[goal] = self._search((goal,))
        return self._found[goal]

    def _search(self, goals: tuple[str, ...]) -> tuple[dict[str, int], dict[str, str]]:
        costs, onward = dict.fromkeys(self._paths, FAR) | dict.fromkeys(goals, 0), {}
        queue = sorted((0, goal) for goal in goals)
        trails = tuple([(camp, TRAIL_COST) for camp in self._camps])
        while queue:
            cost, cell = heappop(queue)
            if cost == costs[cell]:
                for other, step in self._paths[cell] + (trails if cell in self._camps else ()):
                    if cost + step < costs[other]:
                        costs[other], onward[other] = cost + step, cell
                        heappush(queue, (cost + step, other))
        return costs, onward


@lru_cache(maxsize=128)
def _routes_on(
    paths: Paths, camps: tuple[tuple[str, ...], ...], cells: tuple[str, ...]
) -> list[Routes]:
    return [Routes(paths, own, cells) for own in camps]


def routes(site: Site) -> list[Routes]:
    """Return the routes of each player, in seat order."""
    camps = tuple([(site.base, *expedition.camps) for expedition in site.expeditions.values()])
    return _routes_on(tuple(site.paths.items()), camps, site.edition.board)
