"""Each example is a short, complete game that leaves its secrets to the engine."""

import ast

import pytest

from ludocore.engine import Game
from ludocore.testing import check_game
from tests.examples.lockstep import FOLDER, TRANSLATORS, example

every_example = pytest.mark.parametrize("name", TRANSLATORS)


def test_every_example_is_compared_with_openspiel():
    assert {path.stem for path in FOLDER.glob("*.py")} == set(TRANSLATORS)


@every_example
def test_an_example_is_short_and_has_no_view_or_imagine_of_its_own(name):
    game, source = example(name), (FOLDER / f"{name}.py").read_text()
    assert game.id == name.replace("_", "-")
    assert (game.view, game.imagine) == (Game.view, Game.imagine)
    assert len(source.splitlines()) < (200 if name in ("euchre", "hanabi") else 150)
    imports = {node.module for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)}
    assert imports <= {"collections.abc", "typing", "ludocore", "ludocore.engine"}


@pytest.mark.slow
@every_example
def test_an_example_passes_the_checks(name):
    check_game(FOLDER / f"{name}.py")
