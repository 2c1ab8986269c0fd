from ludocore.engine.position import referee_of
from tests.games.attacktix.positions import battle, piece, start

SCENE = "a1 courier 18 12; a2 ranger 6 6; b1 sentry 6 16; wall1 28 8 90; tree1 28 28"


def test_the_view_has_what_a_picture_needs():
    table = battle(SCENE, "move a1 18 16.7; attack a2 aim 0 0", flags=1, cannons=1)
    assert piece(table, "a1") == {
        **{"kind": "figure", "x": 18, "y": 16.7, "level": 2, "angle": 0, "shape": "round"},
        **{"width": 1.5, "depth": 0.86, "height": 3.4, "falls": True, "player": "ana"},
        **{"team": "a", "figure": "courier", "cost": 20, "speed": 14, "attack": "striker"},
        **{"flies": False, "clip": True, "power": "return", "power_roll": 6, "reach": 1},
        "carries": "flag1",
    }
    case = piece(table, "case1")
    assert case["outline"] == [[14, 15.5], [22, 15.5], [22, 20.5], [14, 20.5]]
    assert case["stairs"] == [[[16.1, 13.5], [19.9, 13.5], [19.9, 22.5], [16.1, 22.5]]]
    assert (case["height"], case["holes"][0]) == (2, piece(table, "flag1")["hole"])
    assert table.view()["missile"][0] == [6, 6, 2.52]


def test_the_map_shows_each_piece_where_it_stands():
    table = battle(SCENE, "move a1 18 16.7; attack a2 b1 [path=6/6/2/6/14/2]", flags=1, cannons=1)
    lines = table.text().splitlines()

    def marks(x, y, count=1):
        return lines[36 - int(y)][4 + int(2 * x) - count // 2 :][:count]

    assert [marks(18, 16.7, 3), marks(6, 16, 2), marks(29, 18, 2)] == ["a1!", "b1", "C1"]
    assert [marks(28, 9), marks(15, 19), marks(18, 14), marks(10, 1), marks(6, 10)] == list("#:=.*")
    assert (
        "(18, 16.7) level 2      speed 14, striker, reach 1 | moved | carries flag 1"
        in table.text()
    )
    assert "Round 1 of 60: ana has 1 attack left, and no more moves." in lines


def test_the_board_says_what_can_be_deployed():
    text = start("deploy kite 10 1").text()
    assert "Courier    20 points, speed 14, striker, reach 1" in text
    assert "with 60 points left" in text


def test_offers_have_a_label_and_the_parts_to_point_at():
    table = battle("a1 ranger 18 16.3; b1 sentry 18 28", cannons=1, mobile_cannons=True)
    offers = {o["move"]: (o["label"], o["parts"]) for o in referee_of(table).offers(None)}
    assert offers["move a1 18 16.3"] == (
        "Move Ranger a1 into contact with cannon 1 (0 tix)",
        ["a1", "@18,16.3"],
    )
    assert offers["fire a1 cannon1 90 high"] == (
        "Fire cannon 1 high at Sentry b1 with Ranger a1",
        ["a1", "cannon1", "b1"],
    )
    assert offers["haul a1 cannon1 18 20.29 drop 90"][1] == ["a1", "cannon1", "@18,20.29"]
    assert offers["end"] == ("End the turn", [])
