import pytest

import ludocore
from tests.games.attacktix.positions import at, piece, refereed, standing, start
from tests.games.notation import assert_refused, legal, play

# A figure's base and a cannon's touch at 1.65. The cannon is at (18, 18).
CREW = "a1 duelist 18 16.25; a2 kite 19.7 18; a3 ranger 18 19.76; b1 ranger 10 28; b2 ranger 4 28"
FIRE = "fire a1 cannon1 130 level"


def cannons(**settings):
    pieces = start(**settings).view()["pieces"].values()
    return [(p["x"], p["y"], p["level"]) for p in pieces if p["kind"] == "cannon"]


def test_one_cannon_stands_in_the_centre_and_several_on_the_line_midway():
    assert cannons(cannons=1) == [(18, 18, 0)]
    assert cannons(cannons=3) == [(9, 18, 0), (18, 18, 0), (27, 18, 0)]


def test_cases_take_the_middle_of_that_line():
    assert cannons(cannons=2, flags=1) == [(7, 18, 0), (29, 18, 0)]
    assert cannons(cannons=1, flags=1) == [(29, 18, 0)]
    assert cannons(cannons=1, flags=2) == [(18, 18, 0)]
    assert [x for x, _, _ in cannons(cannons=4, flags=3)] == [1.75, 12.75, 23.25, 34.25]


def test_with_more_players_each_has_a_mobile_cannon_in_their_zone():
    assert cannons(players=4, cannons=4) == [(18, 1, 0), (1, 18, 0), (18, 35, 0), (35, 18, 0)]
    assert len(cannons(players=3, table="square", cannons=4)) == 4
    assert cannons(players=3, table="square", cannons=3) == [(18, 1, 0), (1, 18, 0), (35, 18, 0)]
    pieces = "a1 ranger 27 2.7; b1 ranger 27 30; c1 ranger 40 10"
    refereed(pieces, "haul a1 cannon1 27 6 drop 90", players=3, cannons=3)


def test_cannons_may_stand_on_the_case_and_a_single_one_gets_a_warning():
    assert sorted(cannons(cannons=2, cannons_on_case=True)) == [(15, 18, 2), (21, 18, 2)]
    assert cannons(cannons=1, cannons_on_case=True) == [(18, 18, 2)]
    for count, warnings in ((1, 1), (2, 0)):
        options = {"cannons": count, "cannons_on_case": True, "flags": 1}
        (entry,) = ludocore.open().new("attacktix", ["ana", "bo"], options=options).log()
        assert [event["type"] for event in entry["events"]].count("warned") == warnings
        assert entry["text"].count("Warning: A single cannon on the case") == warnings


def test_a_gunner_must_be_in_base_contact():
    table = refereed(CREW, cannons=1)
    assert_refused(table, "fire a3 cannon1 130 level", "must be in base contact")
    assert_refused(table, "fire a1 a2 130 level", "Only a cannon can be fired, not Kite a2")
    assert_refused(table, "fire a1 cannon1 130 steep", "low, level or high")


def test_two_missiles_are_one_attack_instead_of_the_gunners_own():
    table = refereed(CREW, f"{FIRE} [none]", cannons=1)
    assert_refused(table, "attack a1 a2", "attacked already")
    play(table, "fire a1 cannon1 -45 high [b1]")
    assert (table.view()["attacks_left"], piece(table, "cannon1")["angle"]) == (1, 315)
    assert_refused(table, FIRE, "attacked already")
    assert_refused(refereed(CREW, "attack a1 a2 [none]", cannons=1), FIRE, "attacked already")


def test_a_cannon_reloads_at_once_for_a_second_gunner():
    moves = [f"fire {id} cannon1 130 low [none]" for id in ("a1", "a1", "a2", "a2")]
    assert legal(refereed(CREW, ";".join(moves), cannons=1)) == ["end"]


@pytest.mark.parametrize(
    ("after", "reason"),
    [
        ("[none]; attack a3 b1 [none]", "attacked already"),
        ("[a1]", "a1 is out"),
    ],
)
def test_the_second_missile_is_forfeited(after, reason):
    assert_refused(refereed(CREW, f"{FIRE} {after}", cannons=1), FIRE, reason)


def test_the_second_missile_outlasts_a_slide_and_an_opponents_power():
    refereed(CREW, f"{FIRE} [none]; slide a1 18 16; {FIRE} [none]", cannons=1)
    refereed(CREW, f"{FIRE} [b1 1]; pass; {FIRE} [none]", cannons=1, powers=True)


def test_a_cannon_that_falls_is_removed():
    table = refereed(CREW, f"{FIRE} [cannon1]", cannons=1)
    assert ("cannon1" in standing(table), table.view()["second_missile"]) == (False, None)
    assert_refused(table, FIRE, 'No piece "cannon1"')


def test_a_mobile_cannon_goes_along_at_half_speed_rounded_down():
    table = refereed(CREW, cannons=1, mobile_cannons=True)
    assert_refused(table, "haul a2 cannon1 22.71 18 drop 0", "takes 4 tix, and Kite a2 may move 3")
    play(table, "haul a2 cannon1 22.7 18 drop 90")
    assert (at(table, "a2"), at(table, "cannon1")) == ((22.7, 18), (22.7, 19.7))
    play(table, "fire a2 cannon1 90 level [none]")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a3 cannon1 18 22 drop 90", "start its move in base contact"),
        ("a1 a2 18 14 drop 90", "can haul only a cannon"),
        ("a1 cannon1 18 16.25 drop 45", "cannot be set down .* a2 is in the way"),
    ],
)
def test_what_cannot_be_hauled_or_set_down(move, reason):
    assert_refused(refereed(CREW, cannons=1, mobile_cannons=True), f"haul {move}", reason)


def test_cannons_stay_put_without_the_option():
    assert_refused(refereed(CREW, cannons=1), "haul a1 cannon1 18 14 drop 90", "not mobile")
