"""Bots: programs that choose moves, using only what their player is allowed to know."""

from typing import Any

from ludocore.bots.base import Bot, RandomBot, SearchBot
from ludocore.bots.custom import CustomBot, import_bot
from ludocore.bots.expert import ExpertBot
from ludocore.bots.greedy import GreedyBot
from ludocore.bots.mcts import TreeSearchBot
from ludocore.engine.errors import InvalidInput, NotFound
from ludocore.engine.matching import find, unknown
from ludocore.engine.phrases import quoted

_BUILT_IN: dict[str, type[Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "mcts": TreeSearchBot,
    "expert": ExpertBot,
}

NAMES = tuple(_BUILT_IN)


def bot(
    name: Any,
    seed: int | None = None,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    """Create a bot, which chooses moves with its `choose` method.

    A bot sees only what its player can see, and follows the game's `Goal`.

    Args:
        name: Which bot to create. `"random"` plays any legal move, `"greedy"` looks one move
            ahead, `"mcts"` runs a Monte Carlo tree search, and `"expert"`, the strongest, plans
            whole turns. The last two names can include a budget, as in `"expert@500"` (iterations)
            or `"mcts@0.5s"` (seconds), which overrides the argument of the same kind. For your own
            bot, pass an object or a class with a `choose(position)` method, a function that takes
            a position, or a `"module:name"` string that names one of these. A bot that this
            function returned is copied.
        seed: Makes the bot's choices repeatable, unless a limit in seconds stops its search. By
            default the bot is seeded at random.
        iterations: The most search iterations that `mcts` or `expert` runs for one move, from 1 to
            10,000,000. If neither limit is given, `mcts` runs 1,000 and `expert` 2,000, but they
            stop after one second of processor time. Other bots ignore this.
        seconds: How long `greedy`, `mcts` or `expert` may think about one move. With both limits,
            a search stops at whichever it reaches first. Other bots ignore this.

    Returns:
        The bot.

    Raises:
        NotFound: No built-in bot has this name, or `"module:name"` cannot be imported.
        InvalidInput: The seed or the budget is invalid, or the object is not a bot.

    Examples:
        >>> position = ludocore.start("tikal", ["ana", "bo"], seed=1)
        >>> move = ludocore.bot("greedy", seed=1).choose(position)
        >>> move in position.legal_moves()
        True
        >>> ludocore.bot("mcts", iterations=500).name
        'mcts@500'
    """
    if isinstance(name, Bot):
        return name.afresh(seed, iterations, seconds)
    if not isinstance(name, str):
        return CustomBot(name, seed)
    if ":" in name:
        return CustomBot(import_bot(name.strip()), seed, name.strip())
    word, *budgets = (part.strip() for part in name.split("@"))
    known = find(word, _BUILT_IN)
    if known is None and word.isascii() and word.isdigit() and len(word) < 9:
        raise NotFound(f'A budget follows the name of a bot. Did you mean "expert@{word}"?')
    if known is None:
        raise NotFound(unknown("bot", word, _BUILT_IN))
    if budgets and not issubclass(_BUILT_IN[known], SearchBot):
        raise InvalidInput(
            f"Only mcts and expert take a budget, so write {known}, not {quoted(name)}."
        )
    try:
        for budget in budgets:
            if budget.lower().endswith("s"):
                seconds = float(budget[:-1])
            else:
                iterations = int(budget)
    except ValueError:
        raise InvalidInput(
            f"Write a budget as {known}@500 or {known}@0.5s, not {quoted(name)}."
        ) from None
    return _BUILT_IN[known](seed).afresh(seed, iterations, seconds)
