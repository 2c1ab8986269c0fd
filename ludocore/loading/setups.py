"""Checks the players, options and edition of a new match."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from typing import Any

from ludocore.engine.errors import IllegalMove, InvalidInput
from ludocore.engine.game import Game
from ludocore.engine.matching import fold
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.setup import Options, Setup
from ludocore.engine.translation import gettext
from ludocore.loading.editions import EditionSource, load_edition
from ludocore.loading.registry import GameName

LONGEST_NAME = 32

_PLAIN_NAME = re.compile(rf"[A-Za-z0-9_-]{{1,{LONGEST_NAME}}}")


def make_setup(
    game: Game[Any],
    players: Iterable[str],
    options: Mapping[str, Any] | None,
    edition: EditionSource,
) -> Setup:
    names = check_players(game, players)
    return Setup(names, _options(game, options, names), load_edition(game, edition))


def player_counts(game: Game[Any]) -> str:
    """Return the numbers of players that a game allows, such as "2 to 4", "2" or "2 or 4"."""
    counts = sorted(game.player_counts)
    if len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1)):
        return gettext("{least} to {most}", least=counts[0], most=counts[-1])
    return listed(counts, "or")


def check_games(games: Iterable[GameName]) -> Iterable[GameName]:
    if isinstance(games, str | bytes) or not isinstance(games, Iterable):
        raise InvalidInput(f"The games must be a list, not {quoted(games)}.")
    return games


def check_players(game: Game[Any], players: Iterable[str]) -> tuple[str, ...]:
    if isinstance(players, str | bytes | Set) or not isinstance(players, Iterable):
        raise InvalidInput(f"The players must be a list of names, not {quoted(players)}.")
    given = list(players)
    if len(given) not in game.player_counts:
        raise InvalidInput(
            gettext(
                "{title} is for {game} players, not {count}.",
                title=game.title,
                game=player_counts(game),
                count=len(given),
            )
        )
    names: dict[str, str] = {}
    for name in map(check_name, given):
        if fold(name) in names:
            raise InvalidInput(
                gettext(
                    "Two players are called {name}; each needs their own name.", name=quoted(name)
                )
            )
        names[fold(name)] = name
    return tuple(names.values())


def check_name(given: object) -> str:
    if type(given) is str and _PLAIN_NAME.fullmatch(given):
        return given
    # Cutting the text keeps normalisation fast. No letter decomposes into more than four code
    # points, so a name that is cut here would have been too long anyway.
    text = given.strip()[: 5 * LONGEST_NAME] if isinstance(given, str) else ""
    name = unicodedata.normalize("NFC", text)
    # The folded form is what a move's words are compared with, so it must be one word too.
    if not (1 <= len(name) <= LONGEST_NAME and all(map(_fits_a_name, name + fold(name)))):
        raise InvalidInput(
            gettext(
                "{given} cannot be a player's name: use 1 to {longest_name} letters, digits, - "
                "or _.",
                given=quoted(given),
                longest_name=LONGEST_NAME,
            )
        )
    return name


def _fits_a_name(character: str) -> bool:
    # Many scripts write their vowels as marks (M), which `isalpha` leaves out.
    category = unicodedata.category(character)
    return category[0] in "LM" or category == "Nd" or character in "-_"


def _options(game: Game[Any], given: Mapping[str, Any] | None, players: tuple[str, ...]) -> Options:
    if given is None or given == {}:
        options = game.options()
    else:
        from ludocore.loading.validation import validate_record

        options = validate_record(game.options, given, "", noun="option")
    try:
        options.check(players)
    except (IllegalMove, InvalidInput) as error:
        raise InvalidInput(gettext("The option {name}", name=error)) from None
    return options
