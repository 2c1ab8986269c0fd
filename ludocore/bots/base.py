"""The base classes of all bots, and the random bot."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from inspect import getattr_static, isfunction, signature
from numbers import Real
from typing import Any, Self, TypeVar

from ludocore.bots.budget import DEFAULT_SECONDS, Budget
from ludocore.bots.determinization import Playable, determinize, game_over
from ludocore.bots.giving_up import reconsider
from ludocore.engine.chance import generator
from ludocore.engine.errors import InvalidInput
from ludocore.engine.matching import whole_number
from ludocore.engine.moves import Move
from ludocore.engine.phrases import quoted
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Referee

T = TypeVar("T")

_MOST_ITERATIONS = 10**7


class Bot:
    """A program that chooses moves. Create one with `ludocore.bot`.

    Attributes:
        name: The name that reports show for the bot, such as `"greedy"` or `"mcts@500"`.
    """

    name: str

    _generator = generator(None)  # For a subclass that does not call `__init__`.

    def __init__(self, seed: int | None) -> None:
        self._generator = generator(seed)

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        choose = getattr_static(cls, "choose")
        if isfunction(choose) and "player" not in signature(choose).parameters:
            cls.choose = _for_any_player(choose)  # type: ignore[method-assign]

    def choose(self, match_or_position: Playable, player: str | None = None) -> Move[Any]:
        """Choose a move for a player whom the game is waiting for, without playing it.

        Args:
            match_or_position: The `Match` or `Position` to choose a move in. The bot uses only
                what its player can see.
            player: Whom to choose for. It can be any player in `to_act`, and the default is
                `to_move`.

        Returns:
            A legal move, which you can pass to `play` together with the same `player`.

        Raises:
            IllegalMove: The game is over, it is not waiting for `player`, or your own bot returned
                a move that is not legal.
            NotFound: There is no such player.
            BrokenGame: The game is not over, but the player has no legal move.
        """
        moves = _require_moves(match_or_position, player)
        if len(moves) == 1:
            return moves[0]
        return self._determinize_and_choose(match_or_position, player)

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        """Return a copy of this bot with a new seed and, optionally, a new budget.

        `ludocore.bot(existing_bot, seed)` does the same, and has defaults for the arguments.

        Args:
            seed: The seed of the copy, or `None` for a random seed.
            iterations: The most iterations that `mcts` or `expert` runs for one move, or `None` to
                keep the current limit.
            seconds: How long a built-in bot may think about one move, or `None` to keep the current
                limit.

        Returns:
            The copy. This bot is unchanged.

        Raises:
            InvalidInput: The seed or the budget is invalid.
        """
        clone = copy(self)
        clone._generator = generator(seed)
        return clone

    def _determinize_and_choose(self, playable: Playable, player: str | None) -> Move[Any]:
        world = determinize(playable, player, self._new_seed())
        # List the moves again in the determinization, because another thread or process may have
        # moved in the match since they were first listed.
        return self._choose_from(world, _require_moves(world, None))

    def _new_seed(self) -> int:
        return int(self._generator.random() * 2**53)

    def _choose_from(self, world: Position, moves: Sequence[Move[Any]]) -> Move[Any]:
        raise NotImplementedError

    def _choice(self, choices: Sequence[T]) -> T:
        return choices[int(self._generator.random() * len(choices))]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


class TimedBot(Bot):
    """A bot that accepts a time limit for each move."""

    _seconds: float | None = None

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        """Return a copy with a new seed and, if `seconds` is given, a new time limit."""
        clone = super().afresh(seed, iterations, seconds)
        if seconds is not None:
            if not isinstance(seconds, Real) or not 0 < seconds < math.inf:
                raise InvalidInput(f"The seconds must be a number above 0, not {quoted(seconds)}.")
            clone._seconds = float(seconds)
        return clone

    def choose(self, match_or_position: Playable, player: str | None = None) -> Move[Any]:
        """Choose a move within the bot's budget. See `Bot.choose`."""
        budget = self._budget()
        moves = _require_moves(match_or_position, player)
        if len(moves) == 1:
            return moves[0]
        world = determinize(match_or_position, player, self._new_seed())
        if not isinstance(match_or_position, Position):  # Somebody may have moved in a match.
            moves = _require_moves(world, None)
        referee = referee_of(world)
        return reconsider(referee, self._search(referee, moves, budget), budget)

    def _budget(self) -> Budget:
        return Budget(seconds=self._seconds)

    def _search(self, world: Referee, moves: Sequence[Move[Any]], budget: Budget) -> Move[Any]:
        raise NotImplementedError


class SearchBot(TimedBot):
    """A bot that also accepts a limit on its iterations, and shows its limits in its name."""

    _DEFAULT_ITERATIONS: int
    _iterations: int | None = None

    def afresh(self, seed: int | None, iterations: int | None, seconds: float | None) -> Self:
        """Return a copy with a new seed and any new limits, which are added to its name."""
        clone = super().afresh(seed, iterations, seconds)
        if iterations is not None:
            clone._iterations = whole_number(iterations, "The iterations", 1, _MOST_ITERATIONS)
            clone.name += f"@{iterations}"
        if seconds is not None:
            clone.name += f"@{seconds:g}s"
        return clone

    def _budget(self) -> Budget:
        if self._iterations or self._seconds:
            return Budget(self._iterations or _MOST_ITERATIONS, self._seconds)
        return Budget(self._DEFAULT_ITERATIONS, processor_seconds=DEFAULT_SECONDS)


class RandomBot(Bot):
    """The `random` bot, which plays each legal move with equal probability."""

    name = "random"

    def choose(self, match_or_position: Playable, player: str | None = None) -> Move[Any]:
        """Return one of the legal moves at random."""
        return self._choice(_require_moves(match_or_position, player))


def _require_moves(playable: Playable, player: str | None) -> Sequence[Move[Any]]:
    if player is not None and player not in playable.to_act:
        # This raises the right error, unless the name is only spelt in another way.
        determinize(playable, player, 0)
    moves = playable.legal_moves(player)
    if moves:
        return moves
    if playable.over:
        raise game_over()
    raise referee_of(determinize(playable, player, 0)).dead_end()


def _for_any_player(choose: Callable[..., Move[Any]]) -> Callable[..., Move[Any]]:
    """Add the argument `player` to a subclass's `choose` that can only choose for `to_move`."""
    has_one_argument = len(signature(choose).parameters) == 2

    @wraps(choose)
    def choose_for(bot: Bot, *given: Any, player: str | None = None, **named: Any) -> Move[Any]:
        arguments = list(given)
        if has_one_argument and len(arguments) == 2:
            player = arguments.pop()
        if player is not None and player != arguments[0].to_move:
            arguments[0] = determinize(arguments[0], player, bot._new_seed())
        return choose(bot, *arguments, **named)

    del choose_for.__wrapped__  # Or `signature` would miss `player`, and subclasses wrap it again.
    return choose_for
