"""Players that are programs."""

import random
from collections.abc import Sequence
from typing import Any, Protocol

from ludocore.engine.errors import IllegalMove, NotFound
from ludocore.engine.moves import Move
from ludocore.engine.words import find, unknown


class Playable(Protocol):
    """A match or a position."""

    def legal_moves(self) -> Sequence[Move[Any]]: ...


class RandomBot:
    """Takes any legal move, each as likely as the next."""

    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, match_or_position: Playable) -> Move[Any]:
        """A move for the player whose turn it is."""
        moves = match_or_position.legal_moves()
        if not moves:
            raise IllegalMove("The match is over.", code="match_over")
        # Of the generator's methods, only `random` is promised to repeat in later Pythons.
        return moves[int(self._random.random() * len(moves))]


_BOTS = {"random": RandomBot}


def bot(name: str, seed: int | None = None) -> RandomBot:
    """A bot by its name. With a seed, it repeats its choices."""
    known = find(str(name), _BOTS)
    if known is None:
        raise NotFound(unknown("bot", name, _BOTS))
    return _BOTS[known](seed)
