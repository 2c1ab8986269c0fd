"""Finding games. Ours register through the same entry point group as anyone's."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from ludocore.engine.errors import BrokenGame, NotFound
from ludocore.engine.game import Game
from ludocore.engine.words import find, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GameName: TypeAlias = str | Game[Any] | type[Game[Any]]


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    points = sorted(entry_points(group="ludocore.games"), key=lambda point: point.name)
    return {point.name: point for point in points}


@cache
def _instance(kind: Callable[[], Game[Any]]) -> Game[Any]:
    return kind()


def game_ids() -> list[str]:
    """The installed games, without loading any."""
    return list(_entry_points())


def find_game(game: GameName) -> Game[Any]:
    """The game with this id, loaded on first use; or a game given as its class."""
    if isinstance(game, Game):
        return game
    if isinstance(game, type) and issubclass(game, Game):
        return _instance(game)  # type: ignore[arg-type]
    name = find(str(game), _entry_points())
    if name is None:
        raise NotFound(unknown("game", game, _entry_points()))
    return _installed(name)


@cache
def _installed(name: str) -> Game[Any]:
    try:
        game = _instance(_entry_points()[name].load())
    except Exception as error:
        raise BrokenGame(f"The game {name} cannot be loaded: {error}") from error
    if getattr(game, "id", None) != name:
        raise BrokenGame(f"The entry point {name} must name a Game class with that id.")
    return game
