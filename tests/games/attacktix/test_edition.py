import pytest

from ludocore import InvalidInput
from tests.games.attacktix.positions import assert_lawful, shots, start


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"scenery": 3}, "scenery must be a multiple of the number of players, 2"),
        ({"players": 3, "cannons": 2}, "cannons must be 0 or 3 with 3 players"),
        ({"players": 4, "cannons": 4, "cannons_on_case": True}, "is for two players"),
        ({"players": 4, "table": "triangle"}, "triangle for 3 players, not for 4"),
        ({"flags": 1, "cannons": 3, "cannons_on_case": True}, "at most 2 on 1 case, not 3"),
        ({"flags": 3, "cannons": 5}, "cannons can be at most 4 with 3 cases"),
        ({"flags": 6}, "flags must be at most 5"),
        ({"points": 9}, "buys no figure: the cheapest costs 10"),
        ({"no_flyer": ["zed"]}, '"zed", who does not play'),
        ({"ages": [3]}, "one age for each"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_with_the_reason(settings, reason):
    with pytest.raises(InvalidInput, match=reason):
        start(**settings)


@pytest.mark.parametrize("flags", range(6))
def test_cases_and_cannons_get_lawful_places_on_every_table(flags):
    for settings in (
        *({"cannons": count} for count in range(5)),
        *({"cannons": count, "cannons_on_case": True} for count in (1, 2)),
        {"players": 3, "cannons": 3},
        {"players": 3, "cannons": 4, "table": "square"},
        {"players": 4, "cannons": 4},
    ):
        view = start(flags=flags, **settings).view()
        kinds = [piece["kind"] for piece in view["pieces"].values()]
        assert (kinds.count("flag"), kinds.count("cannon")) == (flags, settings["cannons"])
        assert_lawful(view)


def test_a_table_too_small_for_its_cases_is_refused(edited):
    with pytest.raises(InvalidInput, match=r"flags leaves no place for case 1.* off the table"):
        start(flags=3, edition=edited("square = 3600", "square = 2000"))


def test_the_stand_ins_are_twelve_varied_figures():
    view = start().view()
    figures = view["figures"].values()
    assert (len(figures), view["edition"]) == (12, "Stand-in figures")
    for figure in figures:
        assert 10 <= figure["cost"] <= 50
        assert figure["speed"] in (range(8, 15) if figure["attack"] == "striker" else range(4, 9))
    assert {figure["power"] for figure in figures} == {"attack", "return", "recall"}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('body = "light"', 'body = "giant"', "figures.scrapper.body is not one of the bodies"),
        ("reach = 100, ", "", "figures.scrapper.reach is missing"),
        ("reach = 100,", "reach = 100, flies = true,", "only for shooters"),
        ("scrapper =", "auto =", "figures.auto needs another name"),
        ("tree =", "flag =", "scenery.flag needs another name"),
        ("depth = 80", "depth = 5", "scenery.wall.depth must be at least 40"),
        ("depth = 86", "depth = 200", "bodies.light.depth is too much"),
        ("grams = 25", "grams = 0", "bodies.light.grams must be at least 1"),
        ('light = { shape = "round"', 'light = { shape = "box"', "must be round"),
        ("speed = 177", "speed = 900", "missile.speed must be at most 300"),
        ("tread = 200", "tread = 120", "case.tread must be at least 170"),
        ("holes = [0,", "holes = [900,", "holes must lie within the case"),
    ],
)
def test_an_edition_that_cannot_work_is_refused(edited, old, new, reason):
    with pytest.raises(InvalidInput, match=reason):
        start(edition=edited(old, new))


def test_the_physics_follows_the_edition(edited):
    heavy = edited("grams = 28", "grams = 900")
    assert not shots("a1 ranger 18 10; b1 sentry 18 14", "attack a1 b1", times=5, edition=heavy)
