"""The `expert` bot's evaluation: the final score that each player can expect.

Everybody scores at the end of their own turn, so a temple is not simply won or lost. What counts is
how many action points each player would have to spend to take it.
"""

from typing import NamedTuple

from ludocore.games.tikal.ai.routes import FAR, Routes, routes
from ludocore.games.tikal.state import MOST_GUARDS, POINTS_FOR_A_SET, STRENGTH, Expedition, Site


class Weights(NamedTuple):
    """The weights of the evaluation, as tuned by `tests/benchmarks/tuning.py`."""

    # Shares of an unguarded temple's value, for one scoring round.
    held: float = 0.656
    safe: float = 0.382
    within_reach: float = 0.606
    # The action points at which a temple is half within reach.
    half_reach: float = 4.97
    # What is left of those shares in a distant scoring round, and the turns that halve the rest.
    later: float = 0.388
    half_life: float = 2.01
    # Points for each scoring round.
    single: float = 0.638
    pair: float = 0.777
    digger: float = 0.823
    near_treasure: float = 0.664
    action_point: float = 0.166
    # Points at the start of the game, which shrink to nothing as the hexes run out.
    spare_guard: float = 15.0
    spare_camp: float = 4.9
    room: float = 2.36
    pawn: float = 1.7
    leader: float = 15.3
    # Points for each of the first few members that wait in a camp.
    pawn_in_camp: float = 0.281


TUNED = Weights()

_WITHOUT_RESERVE = 5
"""The action points that it takes to fetch a member from further away than the next hex."""


def outlook(site: Site, player: str, weights: Weights = TUNED) -> float:
    """Return the final score that the player can expect, minus that of the best opponent."""
    acting, scorers, hexes = site.to_move == player, site.scorers, site.stack
    if site.drawn and (not scorers or (len(scorers) == len(site.players) and not acting)):
        # Count a hex that has just been drawn as undrawn, so that the draw adds no noise.
        scorers, hexes = (), (site.drawn, *hexes)
    volcanoes = [face.id[0] for face in hexes if face.kind == "volcano"]
    later = len(volcanoes) + bool(hexes or site.drawn or not scorers)
    wait = float(len(hexes))
    if volcanoes:
        first, letters = min(volcanoes), [face.id[0] for face in hexes]
        wait = len([letter for letter in letters if letter < first]) + letters.count(first) / 2
    lasting = weights.later * later + (1 - weights.later) * bool(later) / (
        1 + wait / weights.half_life
    )

    ways, totals = routes(site), []
    guarded, held, promised = _temples(site, ways, weights)
    for seat, (name, expedition) in enumerate(site.expeditions.items()):
        rounds = later + (name in scorers)
        total = expedition.score + rounds * guarded[seat] + lasting * promised[seat]
        if name in scorers:
            total += held[seat] if name == player and acting else promised[seat]
        total += _treasures(site, expedition, ways[seat], rounds, weights)
        total += _spares(site, name, ways[seat], weights) * len(hexes) / len(site.edition.hexes)
        if later:
            waiting = sum([expedition.pawns["member"].get(c, 0) for c in site.camps_of(name)])
            total += weights.pawn_in_camp * min(waiting, 4)
        if name == player and acting:
            total += weights.action_point * site.ap * (rounds + 1 + 2 * (name in scorers))
        totals.append(total)
    return totals.pop(site.players.index(player)) - max(totals)


def _temples(
    site: Site, ways: list[Routes], weights: Weights
) -> tuple[list[int], list[int], list[float]]:
    """Return the temple points that each seat guards, controls now, and can hope to control."""
    expeditions = [*site.expeditions.values()]
    strengths = [expedition.strengths() for expedition in expeditions]
    guarded, held, promised = [0] * len(ways), [0] * len(ways), [0.0] * len(ways)
    for cell, value in site.temples.items():
        if cell in site.guards:
            guarded[site.players.index(site.guards[cell].player)] += value
            continue
        present = [strength.get(cell, 0) for strength in strengths]
        most, threat = max(present), 0.0
        owner = present.index(most) if present.count(most) == 1 else None
        for seat, strength in enumerate(present):
            if seat != owner:
                cost = _cost_to_send(site, expeditions[seat], ways[seat], cell, most + 1 - strength)
                reach = 1 / (1 + (cost / weights.half_reach) ** 2)
                promised[seat] += value * reach * weights.within_reach
                threat = reach if reach > threat else threat
        if owner is not None:
            promised[owner] += value * (weights.held + weights.safe * (1 - threat))
            held[owner] += value
    return guarded, held, promised


def _cost_to_send(
    site: Site, expedition: Expedition, ways: Routes, goal: str, strength: int
) -> int:
    """Estimate the action points that a player needs to bring this strength to a hex."""
    members, entering = expedition.pawns["member"], ways.from_camp[goal] + 1
    usual = entering if expedition.reserve["member"] else max(entering, _WITHOUT_RESERVE)
    cost, lacking = 0, strength
    for other, step in site.paths[goal]:
        if other in members and step < usual:
            # One member stays behind on a temple.
            sent = min(lacking, members[other] - (other in site.temples))
            cost, lacking = cost + sent * step, lacking - sent
    cost += lacking * usual
    leader = entering if expedition.reserve["leader"] else FAR
    for cell in expedition.pawns["leader"]:
        # The leader can take only one temple, and may have to give one up, hence the extra points.
        leader = ways.to(cell)[0][goal] + 2 if cell != goal else FAR
    if strength > STRENGTH["leader"]:
        leader += (strength - STRENGTH["leader"]) * usual
    return cost if cost < leader else leader


def _treasures(
    site: Site, expedition: Expedition, ways: Routes, rounds: int, weights: Weights
) -> float:
    treasures, promise, total = expedition.treasures, (0, weights.single, weights.pair, 0), 0.0
    chances = max(0, rounds - 0.7)
    for kind in dict.fromkeys(treasures):
        count = treasures.count(kind)
        total += POINTS_FOR_A_SET[count] * rounds + promise[count] * chances
    for cell, left in site.treasures_left.items():
        if left:
            total += chances * weights.digger * min(left, 2, expedition.count(cell))
            total += chances * weights.near_treasure * left / (2 + ways.from_camp[cell])
    return total


def _spares(site: Site, player: str, ways: Routes, weights: Weights) -> float:
    """Return what the player's unused pieces would be worth if the whole game lay ahead."""
    expedition = site.expeditions[player]
    total = weights.spare_guard * (MOST_GUARDS - site.guards_of(player))
    total += weights.spare_camp * (site.edition.camps - len(expedition.camps))
    total += weights.pawn * (
        expedition.reserve["member"] + sum(expedition.pawns["member"].values())
    )
    total += weights.leader * bool(expedition.reserve["leader"] or expedition.pawns["leader"])
    return total + weights.room * ways.room
