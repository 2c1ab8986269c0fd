import ast
import inspect
from collections import Counter
from functools import cache

import pytest

import ludocore
from examples import pig, tictactoe
from ludocore.testing import check_game


@pytest.mark.parametrize("game", [tictactoe.TicTacToe, pig.Pig])
def test_an_example_game_conforms_in_sixty_lines_on_the_public_engine(game):
    check_game(game)
    source = inspect.getsource(inspect.getmodule(game))
    assert len([line for line in source.splitlines() if line.strip()]) <= 60
    imports = {node.module for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)}
    assert imports <= {"typing", "ludocore.engine"}


def test_tic_tac_toe_has_its_known_games_and_positions():
    positions = {}

    def key(position):
        marks = frozenset(position.view()["marks"].items())
        positions.setdefault(marks, position)
        return marks

    @cache
    def endings(marks):
        position = positions[marks]
        found = Counter(["".join(position.result.winners)] if position.over else [])
        for move in position.legal_moves():
            after = position.copy()
            after.play(move)
            found += endings(key(after))
        return found

    games = endings(key(ludocore.start(tictactoe.TicTacToe, ["x", "o"])))
    assert games == {"x": 131_184, "o": 77_904, "": 46_080}
    assert (games.total(), len(positions)) == (255_168, 5_478)


def test_in_pig_a_one_loses_the_stake_and_a_hundred_wins():
    position = ludocore.start(pig.Pig, ["ana", "bo"])
    for move in ["roll [6]", "roll [1]", *["roll [5]"] * 20, "hold"]:
        position.play(move)
    assert (position.result.winners, position.result.scores) == (["bo"], {"ana": 0, "bo": 100})
