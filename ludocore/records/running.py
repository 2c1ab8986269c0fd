"""Playing a script."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ludocore.engine.errors import LudocoreError
from ludocore.engine.game import Game
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.records.scripts import Script


def run_script(script: Script, find_game: Callable[[str], Game[Any]]) -> MatchAggregate:
    """The match that a script plays, not yet saved."""
    header = script.header
    with _located(script.name):
        game = find_game(header.game)
        setup = make_setup(game, header.players, header.options, script.edition)
        match = MatchAggregate.start(
            game, setup, seed=header.seed, undo=header.undo, outcomes=header.outcomes
        )
    for line in script.lines():
        with _located(f"{script.name}, line {line.number}"):
            match.play(line.command, line.player)
    return match


@contextmanager
def _located(where: str) -> Iterator[None]:
    """Say where a refusal comes from. It keeps its class and its code."""
    try:
        yield
    except LudocoreError as error:
        error.args = (f"{where}: {error}",)
        raise
