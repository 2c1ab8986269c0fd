"""What a click or a drag on the table means."""

import json
import random
from xml.etree import ElementTree

import pytest

import ludocore
from ludocore.engine import Gesture
from tests.games.attacktix.positions import EVERYTHING, at, battle, piece, refereed, start

ENEMY = "b1 sentry 30 30"
GUNNER = f"a1 courier 18 16.3; {ENEMY}"
MOBILE = {"cannons": 1, "mobile_cannons": True}


def propose(table, parts, *point, **more):
    return table.propose(Gesture(parts.split(), point, **more))


def moves(table, parts, *point, **more):
    return [each["move"] for each in propose(table, parts, *point, **more)["moves"]]


def make(table, parts, *point, **more):
    """Play the likeliest proposal, and return it."""
    first = propose(table, parts, *point, **more)["moves"][0]
    table.play(first["move"])
    return first


def declared(table):
    found = ElementTree.fromstring(table.svg()).findall(".//*[@data-gesture]")
    return {" ".join(json.loads(each.get("data-gesture"))): each for each in found}


def test_a_figure_walks_round_another_and_the_cost_is_that_of_the_detour():
    table = battle(f"a1 ranger 10 1.5; a2 ranger 12 1.5; {ENEMY}")
    walk = make(table, "a1", 16, 1.5)
    assert (at(table, "a1"), walk["cost"]) == ((16, 1.5), "8 tix")
    line = ElementTree.fromstring(walk["preview"]).find("{*}polyline").get("points")
    assert len(line.split()) == 2 * len(walk["parts"]) > 4


def test_a_figure_goes_as_far_as_it_can_towards_a_distant_spot():
    table = battle(f"a1 ranger 10 2; {ENEMY}")
    make(table, "a1", 10, 30)
    assert at(table, "a1") == pytest.approx((10, 10), abs=0.02)


@pytest.mark.parametrize(("point", "over"), [((18, 18), "flag1"), ((18, 16.4), "case1")])
def test_a_click_on_a_flag_or_just_short_of_it_takes_the_flag(point, over):
    table = battle(f"a1 courier 12 12; {ENEMY}", flags=1)
    make(table, "a1", *point, over=over)
    assert piece(table, "a1")["carries"] == "flag1"


def test_a_click_on_a_cannon_stops_in_contact_with_it():
    table = battle(f"a1 courier 12 12; {ENEMY}", cannons=1)
    make(table, "a1", 18, 18, over="cannon1")
    assert table.view()["gunners"] == {"a1": ["cannon1"]}


@pytest.mark.parametrize(("target", "point"), [("b1", (30, 30)), ("wall1", (20, 20))])
def test_a_shooter_shoots_at_a_covered_enemy_or_a_wall_and_may_go_there_instead(target, point):
    table = battle(f"a1 ranger 10 10; wall1 20 20 135; {ENEMY}")
    shot, walk = moves(table, "a1", *point, over=target)
    assert (shot, walk.split()[0]) == (f"attack a1 {target}", "move")


def test_a_striker_that_cannot_reach_its_target_goes_up_to_it():
    table = battle("a1 courier 10 10; b1 sentry 10 20")
    make(table, "a1", 10, 20, over="b1")
    assert moves(table, "a1", 10, 20, over="b1") == ["attack a1 b1"]


def test_the_reason_is_given_when_no_move_is_legal():
    table = battle("a1 courier 10 10; b1 sentry 10 20", "move a1 10 11")
    answer = propose(table, "a1", 10, 20, over="b1")
    assert answer["moves"] == []
    assert "reach" in answer["refused"]["reason"]


def test_a_drag_aims_higher_the_longer_it_is_and_sliders_set_the_rest():
    table = battle(f"a1 kite 10 2; {ENEMY}")
    near, far = (moves(table, "a1", 10, y, dragged=True)[0] for y in (5, 35))
    assert (near, far) == ("attack a1 aim 90 1", "attack a1 aim 90 12")
    sliders = {"pitch": -20, "rise": 4.5}
    aimed = moves(table, "a1", 2, 2, dragged=True, sliders=sliders)[0]
    assert aimed == "attack a1 aim 180 -20 from 4.5"


def test_a_cannon_fires_twice_at_any_elevation():
    table = battle(GUNNER, cannons=1)
    near = moves(table, "a1 cannon1", 20, 18, dragged=True)
    assert sorted(near) == [f"fire a1 cannon1 0 {each}" for each in ("high", "level", "low")]
    assert make(table, "a1 cannon1", 35, 18, dragged=True)["move"].endswith("high")
    assert near[0].endswith("low")
    assert make(table, "a1 cannon1", 1, 18)["move"].startswith("fire a1 cannon1 180")
    assert "a1 cannon1" not in declared(table)


def test_a_cannon_is_hauled_to_any_spot_within_the_halved_range_that_is_shown():
    table = battle(GUNNER, **MOBILE)
    whole, halved = (declared(table)[parts].find("{*}circle") for parts in ("a1", "a1 cannon1"))
    assert float(halved.get("r")) == pytest.approx(float(whole.get("r")) / 2, abs=0.01)
    assert propose(table, "a1 cannon1", 18, 1)["moves"][0]["cost"] == "7 tix"
    make(table, "a1 cannon1", 15, 12, sliders={"drop": 180})
    assert (at(table, "a1"), at(table, "cannon1")) == ((15, 12), (13.3, 12))


def test_a_slider_that_makes_its_move_illegal_stays_with_the_reason():
    table = battle(f"{GUNNER}; tree1 12 12", **MOBILE)
    answer = propose(table, "a1 cannon1", 15, 12, sliders={"drop": 180})
    assert {each["move"].split()[0] for each in answer["moves"]} == {"fire"}
    assert "tree 1" in answer["refused"]["reason"].lower()
    assert answer["refused"]["sliders"][0]["value"] == 180


@pytest.mark.parametrize("players", [2, 3])
def test_figures_are_deployed_at_the_nearest_free_place_of_the_zone(players):
    table = start("deploy auto; ready", players)
    for _ in range(3):
        make(table, "figure:scrapper", 20, 15)
    assert len({at(table, id) for id in ("b1", "b2", "b3")}) == 3


def test_scenery_is_placed_at_any_angle():
    table = start(scenery=2)
    assert "zone" in propose(table, "scenery:wall", 9, 1)["refused"]["reason"]
    make(table, "scenery:wall", 9, 12, sliders={"angle": 35})
    assert (*at(table, "wall1"), piece(table, "wall1")["angle"]) == (9, 12, 35)


def test_at_a_real_table_any_loose_piece_is_slid_after_an_attack():
    table = refereed(f"a1 ranger 10 10; {ENEMY}")
    assert "b1" not in declared(table)
    table.play("attack a1 b1 [none]")
    assert "b1" in declared(table)
    assert moves(table, "b1", 31, 32) == ["slide b1 31 32"]


@pytest.mark.parametrize("parts", ["nobody", "figure:nobody", "a1 b1", "b1", "a1 a1 a1", "case1"])
def test_parts_that_start_no_gesture_get_no_proposal(parts):
    table = battle(f"a1 ranger 10 10; {ENEMY}", flags=1)
    assert propose(table, parts, 5, 5) == {"moves": [], "refused": None}


@pytest.mark.slow
@pytest.mark.parametrize("chance", ["auto", "manual"])
def test_any_declared_gesture_gets_moves_that_can_be_played_or_a_reason(chance):
    options = EVERYTHING | {"scenery": 2, "powers": True, "flag_base": True, "rounds": 5}
    table, whim = start(seed=3, chance=chance, **options), random.Random(3)
    bot, kinds = ludocore.bot("greedy", 3), set()

    def play(position, move):
        outcomes = []
        while True:
            try:
                return position.play(move, outcomes=outcomes)
            except ludocore.OutcomeNeeded as needed:
                outcomes.append(whim.choice(needed.choices))

    while not table.over:
        gestures = list(declared(table))
        for parts in whim.sample(gestures, min(len(gestures), 2)):
            over = whim.choice([None, *table.view()["pieces"]])
            point = at(table, over) if over else (whim.uniform(-2, 38), whim.uniform(-2, 38))
            sliders = {whim.choice(["pitch", "rise", "drop", "angle"]): whim.uniform(-999, 999)}
            answer = propose(
                table, parts, *point, over=over, sliders=sliders, dragged=whim.random() < 0.3
            )
            assert answer["moves"] or answer["refused"], (parts, point, over)
            for each in answer["moves"]:
                if each["move"].split()[0] not in kinds:
                    play(table.copy(), each["move"])
                    kinds.add(each["move"].split()[0])
        play(table, bot.choose(table))
    assert kinds >= {"deploy", "move", "attack"}
