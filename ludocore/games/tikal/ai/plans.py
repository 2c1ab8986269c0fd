"""The errands from which the `expert` bot builds a turn, such as sending pawns to take a temple."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from ludocore.engine import Move
from ludocore.games.tikal.ai.routes import routes
from ludocore.games.tikal.geometry import turned
from ludocore.games.tikal.moves.pawns import ENTER_COST, TRAIL_COST, Camp, Enter, Trail, Walk
from ludocore.games.tikal.moves.temples import Guard, Uncover
from ludocore.games.tikal.moves.treasures import DIG_COST, Dig, Swap
from ludocore.games.tikal.moves.turn import End, Place
from ludocore.games.tikal.state import STRENGTH, PawnKind, Site

Errand: TypeAlias = list[Move[Site]]

_MOST_JOURNEYS = 10
_MOST_PLACEMENTS = 8
_OUT_OF_REACH = 12
_LEAVING_A_TEMPLE = 0.8
"""What a journey counts extra, in action points, for each point of a temple that it gives up."""


class _Pawn(NamedTuple):
    reluctance: float
    """What the pawn is worth where it stands, in action points."""
    kind: PawnKind
    cell: str | None
    """Where the pawn stands, or `None` if it has yet to enter."""


def errands(site: Site, player: str) -> list[Errand]:
    """Return what is worth doing next, roughly the most promising first."""
    if site.must_place:
        return [[move] for move in _placements(site, player)]
    if not site.ap:
        return []
    expedition, found = site.expeditions[player], list[Errand]()
    found += [[move] for move in Dig.legal(site, player)]
    found += [[move] for move in Swap.legal(site, player) if _makes_a_set(site, player, move)]
    found += [[move] for move in Uncover.legal(site, player) if site.owner(move.cell) == player]
    journeys = sorted(_Traveller(site, player).journeys(), key=itemgetter(0), reverse=True)
    found += [errand for _, errand in journeys[:_MOST_JOURNEYS]]
    found += [[End()]]
    found += [[move] for move in Guard.legal(site, player)]
    found += [[move] for move in Camp.legal(site, player)]
    if expedition.reserve["member"]:
        found += [[Enter("member", camp)] for camp in expedition.camps or (site.base,)]
    return found


def _placements(site: Site, player: str) -> list[Place]:
    """Return places for the hex that are near to the player's camps and far from the others'."""
    assert site.drawn is not None
    ways = [each.from_camp for each in routes(site)]
    ways.insert(0, ways.pop(site.players.index(player)))
    rated: dict[Place, float] = {}
    for move in Place.legal(site, player):
        links = [*site.links(move.cell, turned(site.drawn.stones, move.rotation))]
        own, *others = (min([_OUT_OF_REACH, *(way[c] + cost for c, cost in links)]) for way in ways)
        rated[move] = min(others) - own * (2 if site.drawn.kind != "jungle" else 1)
    by_cell: dict[str, Place] = {}
    for move in sorted(rated, key=rated.__getitem__, reverse=True):
        by_cell.setdefault(move.cell, move)
    return [*by_cell.values()][:_MOST_PLACEMENTS]


def _makes_a_set(site: Site, player: str, swap: Swap) -> bool:
    treasures = site.expeditions[player].treasures
    return treasures.count(swap.take) >= treasures.count(swap.give)


class _Traveller:
    """Works out which of a player's pawns to send where."""

    def __init__(self, site: Site, player: str) -> None:
        self._site, self._camps = site, site.camps_of(player)
        self._routes = routes(site)[site.players.index(player)]
        self._expedition = site.expeditions[player]
        self._own = self._expedition.strengths()
        self._rivals: dict[str, int] = {}
        for name, rival in site.expeditions.items():
            for cell, strength in rival.strengths().items() if name != player else ():
                self._rivals[cell] = max(strength, self._rivals.get(cell, 0))
        self._members, self._leaders = [*self._pawns("member")], [*self._pawns("leader")]

    def journeys(self) -> Iterator[tuple[float, Errand]]:
        """Yield each journey that the action points allow, with its rough gain for each point."""
        site = self._site
        for cell, value in site.temples.items():
            if cell not in site.guards:
                lacking = self._rivals.get(cell, 0) + 1 - self._own.get(cell, 0)
                yield from self._send(cell, max(lacking, 1), value if lacking > 0 else value / 3)
        for cell, left in site.treasures_left.items():
            if min(left, 2) > self._expedition.count(cell):
                yield from self._send(cell, 1, 3, DIG_COST)

    def _pawns(self, kind: PawnKind) -> Iterator[_Pawn]:
        site, strength = self._site, STRENGTH[kind]
        yield from [_Pawn(0.1, kind, None)] * min(self._expedition.reserve[kind], 4)
        for cell, count in self._expedition.pawns[kind].items():
            lead = self._own[cell] - self._rivals.get(cell, 0)
            value = site.temples.get(cell, 0) if cell not in site.guards else 0
            for gone in range(1, min(count, 4) + 1):
                if site.treasures_left.get(cell):
                    reluctance = 2.0 if count - gone < 2 and cell not in site.worked else 0.5
                elif 0 < lead <= gone * strength:
                    reluctance = _LEAVING_A_TEMPLE * value
                else:
                    reluctance = 0.1 * value
                yield _Pawn(reluctance, kind, cell)

    def _send(
        self, goal: str, strength: int, gain: float, then: int = 0
    ) -> Iterator[tuple[float, Errand]]:
        """Yield the cheapest way to bring this strength to `goal` with the leader, and without."""
        costs, entering = self._routes.to(goal)[0], ENTER_COST + self._routes.from_camp[goal]
        ap = self._site.ap

        def offers(pawns: list[_Pawn]) -> list[tuple[float, int, _Pawn]]:
            found = [
                (cost + pawn.reluctance, cost, pawn)
                for pawn in pawns
                if 0 < (cost := costs[pawn.cell] if pawn.cell else entering) <= ap
            ]
            found.sort(key=itemgetter(0))
            return found

        members = offers(self._members)
        parties = [members[:strength]] if len(members) >= strength else []
        if (leader := offers(self._leaders)) and len(members) >= strength - STRENGTH["leader"]:
            parties.append(leader + members[: max(0, strength - STRENGTH["leader"])])
        for party in parties:
            if (cost := sum([offer[1] for offer in party])) <= ap:
                errand = [move for _, _, pawn in party for move in self._way(pawn, goal)]
                if (
                    then
                    and cost + then <= ap
                    and self._site.worked.count(goal) <= self._expedition.count(goal)
                ):
                    errand.append(Dig(goal))
                yield gain / sum([offer[0] for offer in party]), errand

    def _way(self, pawn: _Pawn, goal: str) -> Iterator[Move[Site]]:
        costs, onward = self._routes.to(goal)
        if (cell := pawn.cell) is None:
            cell = min(self._camps, key=costs.__getitem__)
            yield Enter(pawn.kind, cell)
        while cell != goal:
            ahead = onward[cell]
            by_trail = cell in self._camps and ahead in self._camps
            by_trail = by_trail and costs[cell] - costs[ahead] == TRAIL_COST
            yield (Trail if by_trail else Walk)(pawn.kind, cell, ahead)
            cell = ahead
