"""What holds for the picture, labels and parts of each of our games, and what each one shows."""

import math
import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ludocore
from ludocore.engine.position import referee_of
from ludocore.games.mib2.picture.track import SIZE, Ring

NAMES = ["ana", "bo", "cy", "di", "ed", "flo"]
GAMES = Path(ludocore.__file__).parent / "games"
HOSTILE = "<script>&amp;</text>"
TABLES = [
    ("tikal", 2, {}),
    ("tikal", 4, {}),
    ("totally-spies", 6, {"play_on": True}),
    ("mib2", 2, {}),
    ("attacktix", 3, {"powers": True, "rounds": 4}),
    ("attacktix", 2, {"scenery": 2, "flags": 1, "cannons": 2, "mobile_cannons": True, "rounds": 6}),
    ("mib2", 4, {"hands": "closed"}),
]


def parts(svg, kind="part"):
    found = ElementTree.fromstring(svg).findall(f".//*[@data-{kind}]")
    named = {element.get(f"data-{kind}"): element for element in found}
    assert len(named) == len(found), "Two parts have one name."
    return named


def title(svg, part):
    return parts(svg)[part].find("{*}title").text


def played(game, line, **given):
    position = ludocore.start(game, NAMES[:2], **given)
    for move in line.split("; "):
        position.play(move)
    return position


def offer(position, move):
    return next(each for each in referee_of(position).offers(None) if each["move"] == move)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_each_move_has_its_own_label_and_parts_that_are_drawn(game, players, options):
    position = ludocore.start(game, NAMES[:players], seed=2, options=options)
    bot = ludocore.bot("greedy", 2)
    while not position.over:
        svg, offers = position.svg(position.to_move), referee_of(position).offers(None)
        drawn = parts(svg) | parts(svg, "ghost")
        for each in offers:
            assert each["label"] != each["move"]
            assert {part for part in each["parts"] if part[0] != "@"} <= set(drawn), each
        assert len({each["label"] for each in offers}) == len(offers)
        assert len(svg.encode()) < 100_000
        position.play(bot.choose(position))
    assert ElementTree.fromstring(position.svg()).find("{*}title").text


@pytest.mark.parametrize("game", ["totally-spies", "mib2"])
def test_the_text_of_an_edition_stays_text(game, tmp_path):
    edition = (GAMES / game.replace("-", "_") / "edition.toml").read_text()
    (tmp_path / "own.toml").write_text(re.sub(r'name = "[^"]*"', f'name = "{HOSTILE}"', edition))
    position = ludocore.start(game, NAMES[:2], edition=tmp_path / "own.toml")
    root = ElementTree.fromstring(position.svg("ana"))
    assert HOSTILE in [text.text for text in root.findall(".//{*}text")]
    assert root.find(".//{*}script") is None


def test_tikal_shows_temples_camps_pawns_and_guards():
    line = "place a3 3; enter leader a5; enter member a5; move leader a5 a4; camp b4"
    position = played("tikal", line, outcomes=["A3"])
    svg = position.svg()
    assert title(svg, "a4") == "a4: a temple worth 1, held by ana. Stones: n 1, ne 1, s 1"
    assert title(svg, "b4").startswith("b4: ana's camp.")
    assert title(svg, "leader:ana:a4") == "ana's leader on a4"
    assert title(svg, "member:ana") == "ana's reserve: 17 members"
    assert "leader:ana" not in parts(svg)
    for move in ("end [A1]", "place c5 0", "end [A2]", "place b3 3", "guard leader a4"):
        position.play(move)
    assert "guarded by ana" in title(position.svg(), "a4")
    assert "leader:ana:a4" not in parts(position.svg())


def test_the_cost_in_a_tikal_label_is_what_the_move_takes():
    position, bot, kinds = (
        ludocore.start("tikal", NAMES[:2], seed=5),
        ludocore.bot("random", 5),
        set(),
    )
    while not position.over:
        move, before = bot.choose(position), position.view()["ap"]
        shown = offer(position, str(move))
        cost = re.search(r" \((\d+) AP\)$", shown["label"])
        assert shown["cost"] == (cost and f"{cost[1]} AP")
        assert shown["phrase"] == shown["label"].removesuffix(cost[0] if cost else "")
        position.play(move)
        if cost:
            assert before - position.view()["ap"] == int(cost[1])
            kinds.add(str(move).split()[0])
    assert kinds == {"enter", "move", "trail", "camp", "uncover", "dig", "swap", "guard"}


@pytest.mark.parametrize("rotation", [0, 2, 3, 5])
def test_the_ghost_of_a_hex_lies_as_the_hex_will(rotation):
    def shapes(group):
        return [path.attrib for path in group.findall("{*}path")]

    position = ludocore.start("tikal", NAMES[:2], outcomes=["A3"])
    cell, name = offer(position, f"place b3 {rotation}")["parts"]
    ghost = parts(position.svg(), "ghost")[name]
    position.play(f"place b3 {rotation}")
    assert shapes(ghost) == shapes(parts(position.svg())[cell])


def test_a_spy_sees_their_own_hand_and_mission_and_no_other():
    position = played("totally-spies", "choose 3; choose 5", seed=1)
    for viewer, mission in (("ana", {"mission:3"}), ("bo", {"mission:5"}), (None, set())):
        svg, hand = position.svg(viewer), position.view(viewer).get("hand", [])
        assert {name[5:] for name in parts(svg) if name.startswith("hand:")} == set(hand)
        assert {name for name in parts(svg) if "yours" in title(svg, name)} == mission


def test_the_track_shows_figures_and_only_the_missions_that_one_knows():
    missions = ["brawl", "escort", "sock", "fuse"]
    given = {"options": {"hands": "closed"}, "outcomes": [*missions, 6, 6, 1, 1]}
    position = played("mib2", "pick j; pick k; roll [2 1]; step white [6]", **given)
    svg = position.svg("ana")
    assert title(svg, "figure:ana") == "ana on square 2"
    assert title(svg, "serleena") == "Serleena on square 1"
    assert "stop on 2\u2713, 17, 32" in title(svg, "card:ana:escort")
    errands = {name for name in parts(svg) if "'s mission" in title(svg, name)}
    assert errands == {"square:34", "square:17", "square:32"}
    assert "sock" not in svg
    assert "sock" in position.svg("bo")


@pytest.mark.parametrize("squares", [13, 40, 41, 200])
def test_the_squares_of_any_track_lie_side_by_side(squares):
    ring = Ring(squares)
    centres = [ring.centre(number) for number in range(squares)]
    steps = [math.dist(*pair) for pair in pairwise(centres)]
    assert len(set(centres)) == squares
    assert 56 * ring.scale < min(steps) == pytest.approx(max(steps))
    assert all(0 < along < SIZE for centre in centres for along in centre)


def test_attacktix_draws_pieces_and_the_missile_where_its_plane_has_them():
    line = "deploy ranger 10 1; ready; deploy sentry 12 35; ready; move a1 10 9"
    position = played("attacktix", line, seed=1)
    position.play("attack a1 b1")
    (plane,), drawn = parts(position.svg(), "plane"), parts(position.svg())
    left, bottom, unit = map(float, plane.split())

    def numbers(text):
        return pytest.approx([float(each) for each in re.findall(r"-?[\d.]+", text)], abs=0.02)

    def placed(*spots):
        return [along for x, y, *_ in spots for along in (left + x * unit, bottom - y * unit)]

    assert placed((10, 9)) == numbers(drawn["a1"].get("transform"))
    path = drawn["missile"].find(".//{*}polyline").get("points")
    assert placed(*position.view()["missile"]) == numbers(path)


def test_a_notebook_gets_the_spectators_picture():
    match = ludocore.open().new("totally-spies", NAMES[:2])
    assert match._repr_svg_() == match.at(0)._repr_svg_() == match.svg() != match.svg("ana")
