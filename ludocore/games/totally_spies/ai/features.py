"""A view of Totally Spies as numbers, for learning agents."""

from collections.abc import Iterator

from ludocore.engine import View
from ludocore.games.totally_spies.edition import CARDS, MISSIONS

SLOTS = range(1, 81)
"""Every slot that can exist. There are at most 8 after the deal. With `play_on`, up to four players
then lay down their hands, which hold at most 24, 20, 16 and 12 cards."""


def features(view: View) -> Iterator[int]:
    yield from (view["step"] == step for step in ("choose", "ask", "ask again", "peek"))
    yield from (view["mission"] == mission for mission in MISSIONS)
    yield from (slot in view["slots"] for slot in SLOTS)
    for player, score in view["scores"].items():
        yield from (score, view["hand_sizes"][player], player in view["finished"])
    if view["different_opponent"]:
        yield from (player == view["barred"] for player in view["scores"])
    seen_in = {card: int(slot) for slot, card in view["seen"].items()}
    for card in CARDS:
        yield from (card in view["hand"], card == view["asked_for"], seen_in.get(card, 0))
        yield from (card in view["missions"].get(str(mission), ()) for mission in MISSIONS)
