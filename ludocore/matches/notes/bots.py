"""Which seats bots play."""

from collections.abc import Mapping

from ludocore.engine.errors import InvalidInput, NotFound
from ludocore.engine.matching import find, unknown
from ludocore.engine.phrases import as_text, quoted
from ludocore.engine.translation import gettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.seats import Seats

SEATABLE = ("random", "greedy", "mcts", "expert")
"""The bots that a seat can be given. `ludocore.bot` would also import a module or take a budget."""
STAND_IN = "greedy"
"""The bot that plays for a player who has resigned, unless the seat has a bot of its own."""


def checked_bots(match: MatchAggregate, wanted: Mapping[str, str]) -> dict[str, str]:
    """Return the bot of each player, with both names spelt as they are stored."""
    named = check_bots(wanted, match.manual_chance)
    return {match.referee.named(player): bot for player, bot in named.items()}


def check_bots(wanted: Mapping[str, str], manual_chance: bool) -> dict[str, str]:
    """Check what needs no match, so that nobody enters a whole deal before being refused."""
    if not isinstance(wanted, Mapping):
        raise InvalidInput(
            f'Name each bot\'s seat, as in {{"bo": "greedy"}}, not {quoted(wanted)}.'
        )
    seated = {player: _seatable(name) for player, name in wanted.items()}
    if seated and manual_chance:
        raise InvalidInput(
            gettext(
                "A bot cannot play in a match with manual chance, because it cannot roll real "
                "dice or draw real cards. Leave out either the bots or the option chance."
            )
        )
    return seated


def _seatable(name: str) -> str:
    plain, has_budget, _ = as_text(name).partition("@")
    if (known := find(plain, SEATABLE)) is None:
        raise NotFound(unknown("bot", name, SEATABLE))
    if has_budget:
        raise NotFound(
            f'A bot that takes a seat has no budget, so write "{known}" instead of {quoted(name)}.'
        )
    return known


def bots_of(match: MatchAggregate, seats: Seats) -> dict[str, str]:
    """Return the bot that plays each seat, including the seats of players who have resigned."""
    if match.manual_chance or match.referee.state.result:
        return dict(seats.bots)
    out = match.referee.state._eliminated
    return {player: STAND_IN for player in match.resigned if player not in out} | seats.bots
