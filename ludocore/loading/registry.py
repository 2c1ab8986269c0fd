"""Finds games. The included games use the same entry point group as third-party games."""

import os
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ludocore.engine.errors import BrokenGame, InvalidInput, NotFound
from ludocore.engine.game import Game
from ludocore.engine.matching import find, unknown
from ludocore.engine.phrases import listed, quoted
from ludocore.loading.files import FilePath
from ludocore.loading.game_files import fault, games_in

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GameName: TypeAlias = str | Game[Any] | type[Game[Any]] | os.PathLike[str]
"""A string is always an id and never a path, so a request or a script cannot run a file."""

_from_files: dict[str, Game[Any]] = {}


class UnknownGame(NotFound):
    """No game has this id. A front end can catch this to say how a game is loaded there."""


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="ludocore.games")}


@cache
def _instance(kind: Callable[[], Game[Any]]) -> Game[Any]:
    return kind()


def game_ids() -> list[str]:
    """Return the ids of the installed games, without loading the games."""
    return sorted({*_entry_points(), *_from_files})


def install_file(path: FilePath) -> None:
    """Treat a file's games as installed in this process, overriding games with the same ids."""
    _from_files.update({game.id: game for game in map(find_game, games_in(path))})


def working_games(ids: Iterable[str], load: Callable[[str], Game[Any]]) -> list[Game[Any]]:
    """Return the games that can be loaded. A broken game is reported to the logger `ludocore`."""
    games = []
    for name in ids:
        try:
            games.append(load(name))
        except BrokenGame as error:
            import logging

            logging.getLogger("ludocore").warning("%s", error)
    return games


def find_game(game: GameName) -> Game[Any]:
    """Return a game from its id, its class or its file's `Path`. Games are loaded on first use."""
    if isinstance(game, Game):
        return game
    if isinstance(game, type) and issubclass(game, Game):
        return _instance(game)  # type: ignore[arg-type]
    if isinstance(game, os.PathLike):
        first, *others = games_in(game)
        if others:
            names = listed(kind.__name__ for kind in (first, *others))
            raise InvalidInput(f"{game} has several games, {names}: import the one that you want.")
        return find_game(first)
    if isinstance(game, str) and game not in _from_files and (included := _included(game)):
        return included
    name = find(str(game), game_ids())
    if name is None and isinstance(game, str) and game.endswith(".py"):
        advice = "A game's id is expected here. In Python, pass a game's file as a `Path`."
        raise UnknownGame(f"No game {quoted(game)}. {advice}")
    if name is None:
        raise UnknownGame(unknown("game", game, game_ids()))
    return _from_files.get(name) or _installed(name)


@lru_cache(16)
def _included(name: str) -> Game[Any] | None:
    """Return the included game with exactly this id, if there is one.

    Reading the entry points of every installed package takes an eighth of a command's time.
    """
    if (folder := name.replace("-", "_")) not in _included_folders():
        return None
    try:
        module = import_module(f"ludocore.games.{folder}.game")
    except Exception:
        return None  # Loading it through its entry point then reports the fault.
    kinds = (kind for kind in vars(module).values() if isinstance(kind, type))
    return next((_instance(kind) for kind in kinds if vars(kind).get("id") == name), None)


@cache
def _included_folders() -> set[str]:
    return {file.parent.name for file in Path(__file__).parents[1].glob("games/*/game.py")}


@cache
def _installed(name: str) -> Game[Any]:
    try:
        game = _instance(_entry_points()[name].load())
    except (Exception, SystemExit) as error:
        raise BrokenGame(f"The game {name} cannot be loaded: {fault(error)}") from error
    if not isinstance(game, Game) or game.id != name:
        raise BrokenGame(f"The entry point {name} must name a Game class with that id.")
    return game
