import re
from collections import Counter
from pathlib import Path

import pytest

import ludocore

EXAMPLE = Path(__file__).parents[3] / "examples" / "tikal-three-players.ludo"


def noted_scores(script):
    """The scores in the comments of a script, by the number of moves before them."""
    noted, ply = {}, 0
    for line in script.partition("\n---\n")[2].splitlines():
        if not line.startswith("#"):
            ply += bool(line)
        elif "scores:" in line:
            noted[ply] = {name: int(points) for name, points in re.findall(r"(\w+) (\d+)", line)}
    return noted


def test_the_example_game_reaches_the_scores_in_its_comments():
    match = ludocore.open().load(EXAMPLE)
    noted = noted_scores(EXAMPLE.read_text())
    assert len(noted) == 4
    assert {ply: match.at(ply).view()["scores"] for ply in noted} == noted
    assert match.result == ludocore.Result(["cy"], noted[match.ply])


def pawns_of(player, view):
    """In reserve, on a hex, or on guard."""
    pawns = Counter({pawn: view["supply"][player][pawn] for pawn in ("member", "leader")})
    for laid in view["board"].values():
        pawns.update(laid["pawns"].get(player, {}))
        if laid["guard"] and laid["guard"]["player"] == player:
            pawns[laid["guard"]["pawn"]] += 1
    return pawns


def levels_of(view, faces):
    """In the stock, or on a temple."""
    levels = Counter({int(value): count for value, count in view["levels"].items()})
    for cell, laid in view["board"].items():
        if laid["kind"] == "temple":
            levels.update(range(faces[cell]["value"] + 1, laid["value"] + 1))
    return levels


@pytest.mark.parametrize(("seed", "seats"), [(1, 2), (2, 3), (3, 4)])
def test_a_random_game_conserves_pawns_levels_and_treasures(seed, seats):
    players = ["ana", "bo", "cy", "di"][:seats]
    position, bot = ludocore.start("tikal", players, seed=seed), ludocore.bot("random", seed)
    view = position.view()
    faces = {cell: {"value": laid["value"], "masks": 0} for cell, laid in view["board"].items()}
    stock, dismissed, verbs = levels_of(view, faces), Counter(), set()

    while not position.over:
        mover, move = position.to_move, str(bot.choose(position))
        verb, *words = move.split()
        verbs.add(verb)
        if verb == "place":
            faces[words[0]] = view["hex"]
        if verb == "guard":
            dismissed[mover] += sum(view["board"][words[1]]["pawns"][mover].values()) - 1
        position.play(move)
        view = position.view()

        for player in players:
            pawns = pawns_of(player, view)
            assert pawns.total() + dismissed[player] == 19
            assert pawns["leader"] <= 1
        assert levels_of(view, faces) == stock
        assert min(view["levels"].values()) >= 0
        found = Counter(kind for held in view["treasures"].values() for kind in held)
        buried = sum(laid["treasures"] for laid in view["board"].values())
        assert found.total() + buried == sum(face["masks"] for face in faces.values())
        assert max(found.values(), default=0) <= 3

    assert len(view["board"]) == 40
    assert {"uncover", "dig", "guard"} <= verbs
