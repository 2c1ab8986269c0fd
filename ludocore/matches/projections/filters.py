"""The filters of a listing, and which of them a match passes."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, Self

from ludocore.engine.errors import InvalidInput
from ludocore.engine.matching import fold
from ludocore.engine.phrases import quoted
from ludocore.matches.aggregate import MatchAggregate

_LONGEST_TEXT = 200


class Filter(NamedTuple):
    """A combination of conditions, with folded names. None means that any value passes."""

    game: str | None
    over: bool | None
    player: str | None
    to_act: str | None

    @classmethod
    def checked(cls, game: str | None, over: object, player: object, to_act: object) -> Self:
        """Check a caller's arguments, and drop any condition that `to_act` implies."""
        if not isinstance(over, bool | None):
            raise InvalidInput(f"The filter over must be True or False, not {quoted(over)}.")
        seated, awaited = _name("player", player), _name("to_act", to_act)
        if awaited is None:
            return cls(game, over, seated, None)
        return cls(game, over or None, None if seated == awaited else seated, awaited)

    @property
    def needs_index(self) -> bool:
        """Whether the topic of a match's first entry is not enough to decide."""
        return self[1:] != (None, None, None)

    def accepts(self, match: MatchAggregate) -> bool:
        return self in filters_of(match)


def filters_of(match: MatchAggregate) -> set[Filter]:
    """Return every filter that needs the index and that a match passes."""
    over = match.referee.state.to_move is None
    return filters_for(match.game.id, match.started.players, over, match.referee.to_act)


def filters_for(
    game: str, players: Iterable[str], over: bool | None = None, to_act: Sequence[str] = ()
) -> set[Filter]:
    """Like `filters_of`, from the facts of a match. `over` is None if it is not known."""
    games, seated = (None, game), (None, *map(folded, players))
    passed = {Filter(*values, None) for values in product(games, (None, over), seated)}
    for game_id, player, awaited in product(games, seated, map(folded, to_act)):
        if player != awaited:
            passed.add(Filter(game_id, None, player, awaited))
    return {each for each in passed if each.needs_index}


def folded(text: str) -> str:
    # The text is cut short because `fold` is quadratic in the number of accents on one letter.
    return fold(text.strip()[:_LONGEST_TEXT]).strip()


def _name(argument: str, name: object) -> str | None:
    if not isinstance(name, str | None):
        raise InvalidInput(f"The filter {argument} must be a player's name, not {quoted(name)}.")
    return name and folded(name)
