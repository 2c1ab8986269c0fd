import re
from collections import Counter

import msgspec
import pytest

import ludocore
from ludocore.games.tikal.edition import TikalEdition
from tests.games.notation import assert_refused
from tests.games.tikal.positions import base_game, legal
from tests.games.tikal.small_edition import BASE, NO_STONES, RUINS, jungle, volcano


@pytest.fixture(scope="module")
def box():
    """The base game's components, as the first entry of a match publishes them."""
    return ludocore.open().new("tikal", ["ana", "bo"]).log()[0]["edition"]


def test_the_board_has_eight_columns_of_five_cells():
    cells = base_game("A1").view()["cells"]
    assert sorted(cells) == [column + row for column in "abcdefgh" for row in "12345"]


def test_four_hexes_are_printed_in_a_corner():
    board = base_game("A1").view()["board"]
    assert {cell: (h["kind"], h["value"], h["stones"]) for cell, h in board.items()} == {
        "a5": ("base", None, [1, 1, 1, 0, 0, 0]),
        "a4": ("temple", 1, [1, 1, 0, 1, 0, 0]),
        "b4": ("jungle", None, [1, 1, 1, 0, 0, 0]),
        "b5": ("temple", 1, [0, 1, 0, 0, 0, 1]),
    }


def test_there_are_thirty_six_loose_hexes(box):
    kinds = Counter(face["kind"] for face in box["hexes"])
    assert kinds == {"temple": 15, "jungle": 10, "treasure": 8, "volcano": 3}


@pytest.mark.parametrize(
    ("letter", "hexes", "temples", "masks", "volcanoes", "stones"),
    [
        ("A", 6, [1, 2, 2], [4, 4], 0, 18),
        ("B", 6, [2, 3], [4], 1, 15),
        ("C", 5, [3, 4], [3], 0, 15),
        ("D", 5, [5, 5], [3], 1, 12),
        ("E", 5, [5, 6], [2], 0, 15),
        ("F", 5, [4, 4], [2], 1, 12),
        ("G", 4, [3, 3], [2], 0, 12),
    ],
)
def test_each_letter_has_its_hexes(box, letter, hexes, temples, masks, volcanoes, stones):
    faces = [face for face in box["hexes"] if face["id"].startswith(letter)]
    assert len(faces) == hexes
    assert [face["value"] for face in faces if face["kind"] == "temple"] == temples
    assert [face["masks"] for face in faces if face["kind"] == "treasure"] == masks
    assert sum(face["kind"] == "volcano" for face in faces) == volcanoes
    assert sum(sum(face["stones"]) for face in faces) == stones


def test_there_are_forty_eight_temple_levels():
    levels = base_game("A1").view()["levels"]
    assert levels == {"2": 3, "3": 6, "4": 9, "5": 11, "6": 8, "7": 5, "8": 3, "9": 2, "10": 1}


def test_there_are_three_treasures_of_each_of_eight_kinds(box):
    assert box["treasures"] == {f"t{kind}": 3 for kind in range(1, 9)}


def test_each_player_has_a_leader_eighteen_members_and_two_camps():
    supply = {"leader": 1, "member": 18, "camp": 2, "guard": 2}
    assert base_game("A1").view()["supply"] == {"ana": supply, "bo": supply}


def test_an_edition_sets_the_number_of_members_and_camps(ruins):
    position = ruins("enter member b2; camp b3", "", "", members=1, camps=1)
    assert_refused(position, "enter member b2", "no member left")
    assert_refused(position, "camp b4", "built all your camps")


def test_the_base_camp_may_stand_anywhere_among_the_printed_hexes(ruins):
    position = ruins("", printed=RUINS["printed"][::-1])
    assert legal(position, "enter") == ["enter member b2", "enter leader b2"]


def test_an_edition_may_fill_the_board_and_bury_every_treasure(edition):
    hoard = jungle("A1") | {"kind": "treasure", "masks": 3}
    path = edition(board=["b2", "b3"], printed=[BASE], hexes=[hoard], treasures={"jade": 3})
    assert ludocore.start("tikal", ["ana", "bo"], edition=path).view()["hex"]["masks"] == 3


def loose(**fields):
    """An edition whose second loose hex has these fields."""
    return {"hexes": [jungle("A1"), jungle("A2") | fields]}


def printed(**fields):
    """An edition whose second printed hex has these fields."""
    return {"printed": [BASE, {"cell": "b3", "kind": "jungle", "stones": NO_STONES} | fields]}


FLAWS = {
    "board has b2 twice": {"board": [*RUINS["board"], "b2"]},
    "board[2] must be a column and a row": {"board": ["b2", "3b"]},
    "printed has b2 twice": printed(cell="b2"),
    "printed[2].cell is h9, which is not on the board": printed(cell="h9"),
    "printed must have exactly one hex": printed(kind="base"),
    "printed must have exactly one hex of the kind base": {"printed": [BASE | {"kind": "jungle"}]},
    "printed[2].value must be given for a temple": printed(kind="temple"),
    "printed[2].masks must be given for a treasure hex": printed(kind="treasure"),
    "hexes must have at least 1 item": {"hexes": []},
    "hexes has A1 twice": loose(id="A1"),
    "hexes[2].id must be a letter and a number": loose(id="7"),
    "hexes[2].kind must be base, jungle, temple, treasure or volcano": loose(kind="lake"),
    "hexes[2].kind cannot be base": loose(kind="base"),
    "hexes[2].stones must have exactly 6 items, not 5": loose(stones=[1] * 5),
    "hexes[2].stones must have exactly 6 items, not 7": loose(stones=[1] * 7),
    "hexes[2].stones[1] must be at least 0": loose(stones=[-1] * 6),
    "hexes[2].stones[1] must be at most 4": loose(stones=[5] * 6),
    "hexes[2].stones must all be 0 on a volcano": loose(kind="volcano"),
    "hexes[2].value must be given for a temple": loose(kind="temple"),
    "hexes[2].value must be given for a temple, and only for a temple": loose(value=2),
    "hexes[2].masks must be given for a treasure hex": loose(kind="treasure"),
    "hexes[2].masks must be given for a treasure hex, and for no other": loose(masks=2),
    "hexes has 13 hexes, but the board has room for only 12": {
        "hexes": [jungle(f"A{number}") for number in range(13)]
    },
    "hexes has 2 hexes, but the board has room for only 1": {
        "board": ["b2", "b3", "b5", "b6"],
        "printed": [BASE],
        "hexes": [jungle("A1"), volcano("A2")],
    },
    "members must be at least 0": {"members": -1},
    "camps must be at most 99": {"camps": 100},
    "levels.2 must be at least 0": {"levels": {2: -1}},
    "levels.top must be a whole number": {"levels": {"top": 1}},
    "treasures.t1 must be at least 1": {"treasures": {"t1": 0}},
    "treasures.t1 must be at most 3": {"treasures": {"t1": 4}},
    "treasures.jade mask must be one word": {"treasures": {"jade mask": 3}},
    "treasures has the same key twice": {"treasures": RUINS["treasures"] | {"T1": 3}},
    "treasure_faces.t9 is not one of the kinds": {"treasure_faces": {"t9": {"name": "X"}}},
    "treasure_faces.t1.name already stands for t2": {
        "treasure_faces": {"t1": {"name": "painted VASE"}}
    },
    "treasure_faces.t1.name already stands for t3": {"treasure_faces": {"t1": {"name": "t3"}}},
    "treasure_faces.t1.symbol must be one or two characters, or mask, vase": {
        "treasure_faces": {"t1": {"name": "X", "symbol": "cup"}}
    },
    "treasures has 12 treasures, but the hexes show 13 masks": loose(kind="treasure", masks=3),
}


@pytest.mark.parametrize("reason", FLAWS)
def test_a_broken_edition_is_refused_with_its_file_and_field(edition, reason):
    path = edition(**FLAWS[reason])
    with pytest.raises(ludocore.InvalidInput, match=re.escape(f"ruins.toml: {reason}")):
        ludocore.start("tikal", ["ana", "bo"], edition=path)


def test_every_problem_of_an_edition_is_reported_with_its_path():
    flawed = RUINS | loose(id="A1", kind="volcano") | printed(cell="h9", value=2)
    flawed["treasure_faces"] = {"t1": {"name": "Sceptre", "symbol": "sceptre"}, "t9": {"name": "X"}}
    problems = msgspec.convert(flawed, TikalEdition).problems()
    assert [path for path, _ in problems] == [
        ("hexes", 1),
        ("printed", 1, "cell"),
        ("printed", 1, "value"),
        ("hexes", 1, "stones"),
        ("treasure_faces", "t1", "symbol"),
        ("treasure_faces", "t9"),
    ]


def test_the_stand_ins_that_the_edition_file_shows_are_the_real_ones(tmp_path):
    text = ludocore.games()["tikal"].edition_file.read_text("utf-8")
    spelt_out, count = re.subn(r"(?m)^# (t\d = )", r"\1", text)
    (tmp_path / "own.toml").write_text(spelt_out, "utf-8")
    own = ludocore.start("tikal", ["ana", "bo"], edition=tmp_path / "own.toml").view()
    assert (count, own["treasure_faces"]) == (8, base_game("A1").view()["treasure_faces"])


def test_the_stand_ins_are_not_stored(box):
    assert "treasure_faces" not in box
