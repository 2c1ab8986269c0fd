"""Tables in the middle of a game, written as `a1 ranger 18 2; wall1 18 8 90`."""

from collections import Counter
from pathlib import Path

import shapely

import ludocore
from ludocore.engine.position import referee_of
from ludocore.games.attacktix.events import Placed, TurnBegan
from ludocore.games.attacktix.geometry import Piece
from ludocore.games.attacktix.physics.collisions import Floor
from tests.games.notation import play

NAMES = ["ana", "bo", "cy", "di"]
EVERYTHING = {"scenery": 8, "cannons": 4, "mobile_cannons": True, "flags": 3}
REAL = Path(__file__).with_name("real_figures.toml")


def start(moves="", players=2, seed=0, edition=None, **options):
    names = NAMES[:players]
    return play(
        ludocore.start("attacktix", names, seed=seed, options=options, edition=edition), moves
    )


def battle(pieces, moves="", **settings):
    """The first turn, with these pieces beside the cases, flags and cannons of the options."""
    position = start(**settings)
    referee = referee_of(position)
    floor, events = Floor(referee.state), []
    for id, *words in map(str.split, pieces.split(";")):
        figure = words.pop(0) if words[0][0].isalpha() else ""
        x, y, angle = (round(float(word) * 100) for word in [*words, 0][:3])
        kind, team = ("figure", id[0]) if figure else (id.rstrip("0123456789"), "")
        events.append(Placed(floor.placed(Piece(id, kind, 0, 0, angle, 0, team, figure), (x, y))))
    referee.replay([*events, TurnBegan("ana", "a", "move", 1)])
    return play(position, moves)


def refereed(pieces, moves="", **settings):
    return battle(pieces, moves, chance="manual", **settings)


def real(ana, bo, moves="", **options):
    """The first turn with real figures and powers, where each team is a list of names.

    The figures of a team stand 4 tix apart from x = 10, with ana's at y = 1 and bo's at y = 35.
    """
    table = start(edition=REAL, powers=True, **{"chance": "manual"} | options)
    for team, y in ((ana, 1), (bo, 35)):
        for number, name in enumerate(team):
            table.play(f"deploy {name} {10 + 4 * number} {y}")
        table.play("ready")
    return play(table, moves)


def shots(pieces, moves, times=60, **settings):
    """How often each piece is gone after these moves, each time with another seed."""
    gone = Counter()
    for seed in range(times):
        table = battle(pieces, seed=seed, **settings)
        before = standing(table)
        gone.update(before - standing(play(table, moves)))
    return gone


def standing(table):
    return set(table.view()["pieces"])


def piece(table, id):
    return table.view()["pieces"][id]


def at(table, id):
    return piece(table, id)["x"], piece(table, id)["y"]


def finish(table, bots, seed=0):
    """Play to the end; `bots` names one for each player."""
    players = {p: ludocore.bot(bot, seed) for p, bot in zip(table.players, bots, strict=True)}
    while not table.over:
        table.play(players[table.to_move].choose(table))
    return table


def assert_lawful(view):
    """By the view alone: all is on the table, on one level, and clear of all else."""
    pieces = {id: p for id, p in view["pieces"].items() if not p.get("clipped")}
    cases = [pieces.pop(id) for id in list(pieces) if id.startswith("case")]
    solids = {
        id: (shapely.Polygon(p["outline"]), 0)
        if "outline" in p
        else (shapely.Point(p["x"], p["y"]), p["width"] / 2)
        for id, p in pieces.items()
    }
    for id, (solid, radius) in solids.items():
        assert shapely.Polygon(view["table"]).distance(solid.centroid) < 0.01, id
        for other, (its_solid, its_radius) in solids.items():
            if other != id:
                assert solid.distance(its_solid) > radius + its_radius - 0.011, (id, other)
                assert solid.intersection(its_solid).area < 0.05, (id, other)
        level = 0
        for case in cases:
            slabs = [shapely.Polygon(slab) for slab in (*case["stairs"], case["outline"])]
            for below in range(len(slabs)):
                upwards = shapely.union_all(slabs[below:])
                assert upwards.boundary.distance(solid) > radius - 0.011, id
                level += upwards.contains(solid.centroid)
        assert pieces[id]["level"] == level, id
