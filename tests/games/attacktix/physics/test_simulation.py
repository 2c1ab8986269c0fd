"""Scenes, each shot at with many seeds. The bounds leave room for other platforms."""

from itertools import pairwise

import pytest
import shapely

from ludocore.engine.position import referee_of
from ludocore.games.attacktix.events import Slid
from ludocore.games.attacktix.physics.scene import scene_of
from ludocore.games.attacktix.physics.shots import own_shot
from ludocore.games.attacktix.physics.simulation import Run
from tests.games.attacktix.positions import assert_lawful, at, battle, piece, shots, standing
from tests.games.notation import play

pytestmark = pytest.mark.slow

SHOOT = "attack a1 b1"
SPARE = "a9 sentry 2 2; b9 sentry 34 34"


@pytest.mark.parametrize(
    ("far", "least", "most"), [(6, 94, 100), (8, 84, 98), (12, 62, 85), (22, 22, 46)]
)
def test_hits_fall_off_with_distance(far, least, most):
    assert least <= shots(f"a1 ranger 18 2; b1 sentry 18 {2 + far}", SHOOT, 100)["b1"] <= most


@pytest.mark.parametrize("far", [1.6, 3.2])
def test_about_three_strikes_in_four_succeed(far):
    assert 62 <= shots(f"a1 duelist 18 2; b1 sentry 18 {2 + far}", SHOOT, 100)["b1"] <= 87


def test_a_blow_ends_at_the_strikers_reach():
    assert not shots("a1 duelist 18 2; b1 sentry 18 5.8", "attack a1 aim 90 0", 20)
    assert shots("a1 duelist 18 2; b1 sentry 18 5.2", "attack a1 aim 90 0", 20)["b1"] > 8


@pytest.mark.parametrize(("far", "falls"), [(1.5, True), (1.51, False), (1.8, False)])
def test_a_blow_that_is_aimed_freely_reaches_no_further_than_one_at_a_target(far, falls):
    gone = shots(f"a1 mauler 18 10; b1 ranger 18 {11.5 + far}", "attack a1 aim 90 0", times=20)
    assert bool(gone["b1"]) == falls


def test_a_figure_behind_a_wall_is_safer_than_one_in_the_open():
    duel = "a1 ranger 18 2; b1 sentry 18 10"
    assert shots(duel, SHOOT, 40)["b1"] >= 32
    assert shots(f"{duel}; wall1 18 8.8", SHOOT, 40)["b1"] <= 4


def test_a_flyer_shoots_over_that_wall():
    scene = "a1 kite 18 7.5; wall1 18 8.8; b1 sentry 18 15"
    assert shots(scene, SHOOT, 40)["b1"] == 0
    risen = shots(scene, f"{SHOOT} from 6", 40)
    assert risen["b1"] >= 22
    assert risen["wall1"] == 0


def test_a_falling_wall_takes_a_figure_with_it():
    scene = "a1 ranger 18 2; wall1 18 8; b1 sentry 18 {}"
    near, far = (shots(scene.format(y), "attack a1 wall1", 40) for y in (11, 15))
    assert near["b1"] == near["wall1"] >= 8
    assert far["wall1"] >= 8
    assert far["b1"] == 0


def test_a_tree_falls_and_a_rock_does_not():
    assert shots("a1 ranger 18 2; tree1 18 7; b1 sentry 2 30", "attack a1 tree1", 20)["tree1"] > 8
    table = battle("a1 ranger 18 2; rock1 18 7; b1 sentry 2 30", "attack a1 rock1")
    assert at(table, "rock1") == (18, 7)


def test_a_bank_shot_fells_a_figure():
    scene, shot = "a1 ranger 15.5 3; b1 sentry 16.1 9.6", "attack a1 aim 70 1"
    assert shots(f"{scene}; rock1 18 7 90", shot, 30)["b1"] >= 18
    assert not shots(scene, shot, 30)
    start, bounce, *_ = battle(f"{scene}; rock1 18 7 90", shot).view()["missile"]
    assert (start[:2], bounce[0]) == ([15.5, 3], pytest.approx(17 - 0.21, abs=0.15))


def test_a_friend_in_the_line_of_fire_is_hit():
    gone = shots("a1 ranger 18 2; a2 sentry 18 6; b1 sentry 18 14", SHOOT, 30)
    assert gone["a2"] >= 28
    assert gone["b1"] <= 2


def test_a_cannon_fires_twice_and_can_be_toppled():
    scene = f"a1 duelist 18 16.3; b1 sentry 12 22; b2 sentry 24 22; {SPARE}"
    gone = shots(scene, "fire a1 cannon1 146.3 level; fire a1 cannon1 33.7 level", 30, cannons=1)
    assert min(gone["b1"], gone["b2"]) >= 24
    toppled = shots("a1 ranger 18 12; b1 sentry 2 30", "attack a1 cannon1", 30, cannons=1)
    assert toppled["cannon1"] >= 24


def test_a_cannons_elevation_sets_its_range():
    def comes_down(elevation):
        scene = "a1 duelist 18 0.3; cannon1 18 2; b1 sentry 2 30"
        return battle(scene, f"fire a1 cannon1 90 {elevation}").view()["missile"][1][1]

    assert comes_down("low") + 5 < comes_down("level") < comes_down("high") - 5


CARRIER = "move a1 18 16.7; end; end; move a1 18 10; end"


@pytest.mark.parametrize(("target", "least_standing"), [("a1", 0), ("flag1", 10)])
def test_a_carrier_loses_the_flag(target, least_standing):
    lost = still_standing = 0
    for seed in range(30):
        table = battle(f"a1 courier 18 12; b1 ranger 13 10; {SPARE}", CARRIER, seed=seed, flags=1)
        if piece(play(table, f"attack b1 {target}"), "flag1")["carrier"] is None:
            assert at(table, "flag1") == (18, 18)
            lost, still_standing = lost + 1, still_standing + ("a1" in standing(table))
    assert lost >= 24
    assert still_standing >= least_standing


def test_a_flag_on_a_base_is_knocked_over():
    scene, moves = (
        f"a1 colossus 18 12; b1 ranger 21 18; {SPARE}",
        "move a1 18 16.7; end; attack b1 flag1",
    )
    tables = (battle(scene, moves, seed=seed, flags=1, flag_base=True) for seed in range(10))
    assert sum(piece(table, "flag1")["carrier"] is None for table in tables) >= 8


def test_the_case_has_real_height():
    scene = "a1 ranger 21 11; b1 sentry 21 17"
    assert shots(scene, SHOOT, 20, flags=1)["b1"] >= 14
    assert not shots(scene, "attack a1 aim 90 -12", 20, flags=1)["b1"]
    from_above = battle("a1 ranger 20.5 17; b1 sentry 20.5 8", SHOOT, flags=1)
    assert from_above.view()["missile"][0] == [20.5, 17, 2 + 2.52]


def test_a_figure_pushed_off_the_table_is_out_and_one_that_slides_stays_where_it_stops():
    shove, slid, out = "attack a1 aim 90 -30", 0, 0
    for seed in range(20):
        table = battle(f"a1 ranger 18 8; b1 colossus 18 11.5; {SPARE}", shove, seed=seed)
        if "b1" in standing(table) and at(table, "b1")[1] > 11.55:
            at_the_edge = battle(f"a1 ranger 18 32.49; b1 colossus 18 35.99; {SPARE}", seed=seed)
            slid, out = slid + 1, out + ("b1" not in standing(play(at_the_edge, shove)))
    assert out == slid >= 8


THINNEST = ("depth = 80, height = 450, grams = 130", "depth = 40, height = 450, grams = 0")
FASTEST = ("width = 42\ngrams = 3\nspeed = 177", "width = 30\ngrams = 50\nspeed = 300")


@pytest.mark.parametrize("changes", [(), (*THINNEST, *FASTEST)], ids=["stand-ins", "worst case"])
def test_no_missile_passes_through_a_wall(edited, changes):
    edition = edited(*changes)
    for seed in range(60):
        scene = f"a1 ranger 18 {12 + seed % 20 / 7}; wall1 18 16 {seed % 3 * 15}; b1 sentry 2 30"
        table = battle(scene, seed=seed, edition=edition)
        core = shapely.Polygon(piece(table, "wall1")["outline"]).buffer(-0.19)
        table.play("attack a1 aim 90 0")
        trail = [point[:2] for point in table.view()["missile"]]
        assert len(trail) > 2
        assert not any(shapely.LineString(leg).crosses(core) for leg in pairwise(trail)), seed


CROWD = (
    "a1 courier 18 12; a2 ranger 4 10; a3 mauler 5.5 10; a4 kite 4.75 11.3; wall1 5 8.85; "
    "tree1 7.13 10.3; b1 sentry 18 21.5; b2 gyro 21.25 19.75; b3 medic 19.75 19.75; "
    "b4 sentry 22.75 18; b5 sentry 36 30; cannon1 15 17; b6 colossus 15 18.65"
)


def test_a_shot_that_hits_nothing_changes_nothing():
    table = battle(CROWD, "move a1 18 16.7", flags=1)
    assert_lawful(table.view())
    before = table.view()["pieces"]
    assert play(table, "attack a2 aim 180 0").view()["pieces"] == before


def test_nothing_falls_drifts_or_sinks_even_when_awake_and_in_base_contact():
    table = referee_of(battle(CROWD, "move a1 18 16.7", flags=1)).state
    run = Run(scene_of(table), own_shot(table, table.pieces["a2"], 18_000, 0, 0), luck=0)
    run.fly()
    before = run._data.qpos[7:].copy()
    for _ in range(400):
        run._data.qfrc_applied[6:] = -0.0  # Wakes all, and pushes nothing.
        run.step(10)
    assert run._data.ntree_awake == run._model.ntree
    assert abs(run._data.qpos[7:] - before).max() < 0.01
    after = run.aftermath()
    assert (after.fallen, after.slid) == ((), ())


def test_after_a_shot_into_a_crowd_every_piece_stands_in_a_lawful_place():
    slides = 0
    for seed in range(60):
        table = battle(f"{CROWD}; a5 ranger 20.5 16.5; {SPARE}", seed=seed, flags=1)
        shot = f"a5 aim {70 + seed} {-seed % 45 - 45}" if seed % 2 else f"a2 aim {seed * 5} -30"
        slides += sum(isinstance(event, Slid) for event in table.play(f"attack {shot}"))
        assert_lawful(table.view())
        for figure in referee_of(table).state.figures("b"):
            play(table.copy(), "end; move {} {} {}".format(figure.id, *at(table, figure.id)))
    assert slides >= 20
