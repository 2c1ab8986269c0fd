"""The wrapper for a user's own bot: an object with `choose(position)`, or such a function."""

from collections.abc import Sequence
from copy import deepcopy
from importlib import import_module
from inspect import signature
from typing import Any, Self

from ludocore.bots.base import Bot
from ludocore.bots.determinization import Playable
from ludocore.engine.errors import InvalidInput, NotFound
from ludocore.engine.moves import Move
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.position import Position, referee_of


class CustomBot(Bot):
    """Passes a determinization to the user's bot, and checks the move that the bot returns."""

    def __init__(self, bot: Any, seed: int | None, name: str | None = None) -> None:
        if not callable(getattr(bot, "choose", None if isinstance(bot, type) else bot)):
            raise InvalidInput(f"{quoted(name or bot)} is not a bot: it has no `choose` method.")
        super().__init__(seed)
        self.name = name or getattr(bot, "__name__", type(bot).__name__)
        self._given, self._seed = bot, seed
        self._instance = None if isinstance(bot, type) else bot

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        """Return a deep copy, so that what the bot learns in one game cannot affect the next."""
        return type(self)(deepcopy(self._given), seed, self.name)

    def choose(self, match_or_position: Playable, player: str | None = None) -> Move[Any]:
        """Call the user's bot, even if only one move is legal, since it may be keeping notes."""
        return self._determinize_and_choose(match_or_position, player)

    def _choose_from(self, world: Position, moves: Sequence[Move[Any]]) -> Move[Any]:
        if self._instance is None:
            takes_a_seed = "seed" in signature(self._given).parameters
            self._instance = self._given(seed=self._seed) if takes_a_seed else self._given()
        answer = getattr(self._instance, "choose", self._instance)(world.copy())
        # Outcomes in square brackets are not accepted here, or a bot could choose its own dice.
        return referee_of(world).admitted(answer)


def import_bot(name: str) -> Any:
    """Import and return the object that `module:name` refers to."""
    module, _, attribute = name.partition(":")
    try:
        found = import_module(module)
    except Exception as error:
        raise NotFound(f"Cannot import the bot {quoted(name)}: {printable(str(error))}.") from error
    if not hasattr(found, attribute):
        raise NotFound(f"The module {module} has no {quoted(attribute)}.")
    return getattr(found, attribute)
