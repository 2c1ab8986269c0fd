"""The `expert` bot's evaluation: the final score that each player can expect.

Everybody scores at the end of their own turn, so a temple is not simply won or lost. What counts is
how many action points each player would have to spend to take it.
"""

from typing import NamedTuple

from ludocore.games.tikal.ai.routes import routes
from ludocore.games.tikal.state import MOST_GUARDS, POINTS_FOR_A_SET, Expedition, Site


class Weights(NamedTuple):
    """The weights of the evaluation, as tuned by `tests/benchmarks/tuning.py`."""

    # Shares of a temple's value, for each scoring round.
    held: float = 0.62
    safe: float = 0.25
    within_reach: float = 0.6
    # The action points at which a temple is half within reach.
    half_reach: float = 4.0
    # How much the later scoring rounds count for an unguarded temple, compared with the next.
    later: float = 0.8
    # Points for each scoring round.
    single: float = 0.35
    pair: float = 0.4
    digger: float = 0.3
    near_treasure: float = 0.6
    action_point: float = 0.22
    # Points at the start of the game, which shrink to nothing as the hexes run out.
    spare_guard: float = 16.0
    spare_camp: float = 4.0
    room: float = 1.5
    pawn: float = 1.0
    pawn_in_camp: float = 0.4
    leader: float = 5.0


TUNED = Weights()


def outlook(site: Site, player: str, weights: Weights = TUNED) -> float:
    """Return the final score that the player can expect, minus that of the best opponent."""
    later = [face.kind for face in site.stack].count("volcano")
    later += bool(site.stack or site.drawn or not site.scorers)
    rounds = [later + (name in site.scorers) for name in site.players]
    seat, acting = site.players.index(player), site.to_move == player
    scoring = seat if acting and site.scorers[:1] == (player,) else None
    totals = _temples(site, rounds, scoring, weights)
    for other, name in enumerate(site.players):
        totals[other] += _possessions(site, name, rounds[other], weights)
    own = totals.pop(seat)
    if acting:
        own += weights.action_point * site.ap * (rounds[seat] + 1)
    return own - max(totals)


def _temples(site: Site, rounds: list[int], scoring: int | None, weights: Weights) -> list[float]:
    """Return what temples and buried treasures promise each seat. `scoring` is about to score."""
    seats, half = range(len(rounds)), weights.half_reach
    strengths = [expedition.strengths() for expedition in site.expeditions.values()]
    ways = [each.from_camp for each in routes(site)]
    totals, reachable, held = [0.0] * len(rounds), [0.0] * len(rounds), 0
    for cell, value in site.temples.items():
        if cell in site.guards:
            seat = site.players.index(site.guards[cell].player)
            totals[seat] += value * rounds[seat]
            continue
        present = [strength.get(cell, 0) for strength in strengths]
        most, threat = max(present), 0.0
        owner = present.index(most) if present.count(most) == 1 else None
        for seat in seats:
            if seat != owner:
                cost = (most + 1 - present[seat]) * (ways[seat][cell] + 1) / half
                reach = 1 / (1 + cost * cost)
                reachable[seat] += value * reach * weights.within_reach
                threat = reach if reach > threat else threat
        if owner is not None:
            reachable[owner] += value * (weights.held + weights.safe * (1 - threat))
            held += value if owner == scoring else 0
    for seat, strength in enumerate(strengths):
        coming = rounds[seat] - (seat == scoring)
        if coming:
            totals[seat] += reachable[seat] * (1 + weights.later * (coming - 1))
        for cell, left in site.treasures_left.items():
            if left:
                diggers = weights.digger * min(left, 2, strength.get(cell, 0))
                totals[seat] += coming * (
                    diggers + weights.near_treasure * left / (2 + ways[seat][cell])
                )
    if scoring is not None:
        totals[scoring] += held
    youth = len(site.stack) / len(site.edition.hexes)
    return [
        total + youth * weights.room * each.room
        for total, each in zip(totals, routes(site), strict=True)
    ]


def _possessions(site: Site, player: str, rounds: int, weights: Weights) -> float:
    expedition: Expedition = site.expeditions[player]
    treasures, members = expedition.treasures, expedition.pawns["member"]
    promise = (0, weights.single, weights.pair, 0)
    total = float(expedition.score)
    for kind in dict.fromkeys(treasures):
        count = treasures.count(kind)
        total += POINTS_FOR_A_SET[count] * rounds + promise[count] * max(0, rounds - 0.5)
    spare = weights.spare_guard * (MOST_GUARDS - site.guards_of(player))
    spare += weights.spare_camp * (site.edition.camps - len(expedition.camps))
    spare += weights.pawn * (expedition.reserve["member"] + sum(members.values()))
    spare += weights.leader * bool(expedition.reserve["leader"] or expedition.pawns["leader"])
    waiting = sum([members.get(camp, 0) for camp in site.camps_of(player)])
    total += weights.pawn_in_camp * min(waiting, 4) * (rounds > 0)
    return total + spare * len(site.stack) / len(site.edition.hexes)
