"""A Tikal player that follows rules of thumb, and does not search at all.

It lists its errands (take that temple, dig there, pitch a camp), and starts on the one that pays
most for its action points. It is the baseline against which the built-in bots are measured:

    ludocore simulate tikal examples.tikal_errands:choose greedy -n 20
"""

from collections.abc import Iterator
from typing import Any

from ludocore import Position
from ludocore.engine import View
from ludocore.games.tikal.geometry import neighbours, opposite

Hex = dict[str, Any]
Board = dict[str, Hex]

FAR = 99


def choose(position: Position) -> str:
    """Return a move for the player whose turn it is."""
    view, player = position.view(), position.to_act[0]
    moves = [str(move) for move in position.legal_moves()]
    if view["phase"] == "place":
        return max(moves, key=lambda move: rate_placement(position, move))
    rated = [
        (rate, move) for rate, move in errands(view, player, moves) if rate > 0 and move in moves
    ]
    return max(rated, default=(0, "end"))[1]


def rate_placement(position: Position, move: str) -> float:
    """Lay a hex where it is cheap for us to reach, and expensive for the others."""
    player, cell, after = position.to_act[0], move.split()[1], position.copy()
    after.play(move)
    view = after.view()
    costs = ways_to(view["board"], cell)[0]
    own, *others = (
        min(costs.get(camp, FAR) for camp in camps(view["board"], name))
        for name in sorted(view["scores"], key=lambda name: name != player)
    )
    if view["board"][cell]["kind"] == "jungle":
        return -abs(own - 4)
    return min(*others, 8) / 2 - own


def errands(view: View, player: str, moves: list[str]) -> Iterator[tuple[float, str]]:
    """Yield the points that each errand gains for one action point, and its first move."""
    board, ap, treasures = view["board"], view["ap"], view["treasures"][player]
    rounds = 1 + view["hexes_left"] // 10
    scoring = view["phase"] == "scoring"
    for cell, hex in board.items():
        if hex["treasures"]:
            yield 2 * rounds / 3, f"dig {cell}"
            if pawns(hex, player) < min(2, hex["treasures"]):
                cost, move = send(view, player, cell, 1)
                yield 2 * rounds / (cost + 3), move
        elif hex["kind"] == "temple" and not hex["guard"]:
            value = hex["value"]
            if hex["owner"] == player:
                yield (0.5 if scoring else 0.3) * rounds, f"uncover {cell}"
                if value >= 4 + rounds and view["hexes_left"]:
                    yield value * rounds / 10, f"guard member {cell}"
                cost, move = send(view, player, cell, 1)
                yield value / 20 / cost, move
            else:
                cost, move = send(view, player, cell, 1 - lead(hex, player))
                if cost <= ap or not scoring:
                    yield value * (1 + scoring + rounds / 4) / 2 / cost, move
    for move in moves:
        word, *rest = move.split()
        if word == "swap" and treasures.count(rest[2]) >= treasures.count(rest[1]):
            yield (1 + treasures.count(rest[2]) - treasures.count(rest[1])) * rounds / 3, move
        elif word == "camp" and view["hexes_left"] > 4:
            yield rate_camp(board, player, rest[0]), move


def rate_camp(board: Board, player: str, cell: str) -> float:
    """A camp is worth what it saves on the way to the temples and treasures around it."""
    costs = ways_to(board, cell)[0]
    saving = min(costs.get(camp, 10) for camp in camps(board, player))
    near = sum(
        (hex["value"] or hex["treasures"]) for c, hex in board.items() if costs.get(c, FAR) <= 3
    )
    return min(saving, 8) * near / 40 if saving >= 4 else -1


def send(view: View, player: str, goal: str, strength: int) -> tuple[int, str]:
    """Return the cost of bringing this strength to `goal`, and the first move towards it."""
    board, offers = view["board"], []
    costs, onward = ways_to(board, goal)
    camp = min(camps(board, player), key=lambda cell: costs.get(cell, FAR))
    for pawn, worth in (("member", 1), ("leader", 3)):
        for _ in range(view["supply"][player][pawn]):
            offers.append((costs.get(camp, FAR) + 1, worth, f"enter {pawn} {camp}"))
        for cell in sorted(onward):
            for _ in range(spare(board[cell], player, pawn, worth)):
                offers.append((costs[cell], worth, f"move {pawn} {cell} {onward[cell]}"))
    offers.sort(key=lambda offer: offer[0] / min(offer[1], strength))
    total = 0
    for cost, worth, _ in offers:
        total, strength = total + cost, strength - worth
        if strength <= 0 and total < FAR:
            return total, offers[0][2]
    return FAR, ""


def spare(hex: Hex, player: str, pawn: str, worth: int) -> int:
    """How many pawns can leave a hex without giving up a temple or a treasure."""
    count = hex["pawns"].get(player, {}).get(pawn, 0)
    if hex["treasures"]:
        return max(0, count - 2)
    if hex["owner"] == player and not hex["guard"]:
        return min(count, (lead(hex, player) - 1) // worth)
    return int(count)


def lead(hex: Hex, player: str) -> int:
    strengths = {p: n["member"] + 3 * n["leader"] for p, n in hex["pawns"].items()}
    return int(strengths.pop(player, 0) - max(strengths.values(), default=0))


def pawns(hex: Hex, player: str) -> int:
    return sum(hex["pawns"].get(player, {}).values())


def camps(board: Board, player: str) -> list[str]:
    return [cell for cell, hex in board.items() if hex["kind"] == "base" or hex["camp"] == player]


def ways_to(board: Board, goal: str) -> tuple[dict[str, int], dict[str, str]]:
    """Return the cost of walking from each hex to `goal`, and the next hex on that way."""
    costs, onward, queue = {goal: 0}, {}, [goal]
    for cell in queue:
        for edge, other in enumerate(neighbours(cell)):
            if other in board and "volcano" not in (board[other]["kind"], board[cell]["kind"]):
                stones = board[cell]["stones"][edge] + board[other]["stones"][opposite(edge)]
                if stones and costs[cell] + stones < costs.get(other, FAR):
                    costs[other], onward[other] = costs[cell] + stones, cell
                    queue.append(other)
    return costs, onward
