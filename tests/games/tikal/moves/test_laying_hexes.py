from random import Random

import pytest

import ludocore
from ludocore.engine import Move
from ludocore.engine.position import referee_of
from ludocore.games.tikal.moves.turn import Place
from tests.games.notation import assert_refused
from tests.games.tikal.positions import base_game, legal, on, play
from tests.games.tikal.small_edition import BASE, NO_STONES, jungle, volcano

BARE_BASE = BASE | {"stones": NO_STONES}
AROUND_B2 = ["b1", "c2", "c3", "b3", "a3", "a2"]
AROUND_C2 = ["c1", "d1", "d2", "c3", "b2", "b1"]
SQUARE = [f"{column}{row}" for column in "abcd" for row in range(1, 5)]


@pytest.fixture
def start(edition):
    def on_a_square_board(printed, *hexes):
        path = edition(board=SQUARE, printed=printed, hexes=list(hexes))
        return ludocore.start("tikal", ["ana", "bo"], edition=path)

    return on_a_square_board


@pytest.mark.parametrize(
    ("rotation", "stones"),
    [
        (0, [2, 1, 0, 0, 0, 0]),
        (1, [0, 2, 1, 0, 0, 0]),
        (2, [0, 0, 2, 1, 0, 0]),
        (3, [0, 0, 0, 2, 1, 0]),
        (4, [0, 0, 0, 0, 2, 1]),
        (5, [1, 0, 0, 0, 0, 2]),
    ],
)
def test_a_hex_turns_clockwise(rotation, stones):
    assert on(base_game("A2", f"place a3 {rotation}"), "a3")["stones"] == stones


def test_there_are_six_rotations():
    assert_refused(base_game("A2"), "place a3 6", "No rotation")


def test_of_rotations_that_look_alike_the_lowest_is_listed_and_any_is_accepted(start):
    position = start([BASE], jungle("A1", [1, 0, 2, 1, 0, 2]))
    assert legal(position, "place b1") == ["place b1 0", "place b1 1", "place b1 2"]
    position.play("place b1 4")
    assert on(position, "b1")["stones"] == [2, 1, 0, 2, 1, 0]


def test_a_hex_needs_an_empty_cell():
    assert_refused(base_game("A1"), "place b4 0", "a hex on b4 already")


def test_a_hex_stays_on_the_board():
    assert_refused(base_game("A1"), "place b6 0", "No cell")


def test_a_hex_must_touch_a_laid_one():
    assert_refused(base_game("A1"), "place a2 0", "a2 touches none")


@pytest.mark.parametrize(("centre", "around"), [("b2", AROUND_B2), ("c2", AROUND_C2)])
@pytest.mark.parametrize("edge", range(6))
def test_a_stone_on_the_laid_hex_links_the_cell_across_that_edge(start, centre, around, edge):
    stones = [int(side == edge) for side in range(6)]
    position = start([BASE | {"cell": centre, "stones": stones}], jungle("A1", NO_STONES))
    assert legal(position) == [f"place {around[edge]} 0"]


def test_a_stone_on_the_new_hex_links_it_when_it_faces_a_laid_one(start):
    position = start([BARE_BASE], jungle("A1"))
    facing_b2 = zip(AROUND_B2, [3, 4, 5, 0, 1, 2], strict=True)
    assert set(legal(position)) == {f"place {cell} {rotation}" for cell, rotation in facing_b2}
    assert_refused(position, "place b3 1", "no stone would link b3")


def test_one_link_is_enough_among_several_neighbours(start):
    position = start(
        [BARE_BASE, {"cell": "c2", "kind": "jungle", "stones": NO_STONES}], jungle("A1")
    )
    assert legal(position, "place c3") == ["place c3 0", "place c3 5"]
    assert on(play(position, "place c3 0"), "c3")["kind"] == "jungle"


def test_a_volcano_is_no_link(start):
    printed = [BASE, {"cell": "b3", "kind": "volcano", "stones": NO_STONES}]
    assert_refused(start(printed, jungle("A1")), "place b4 0", "volcanoes do not count")


def test_a_volcano_needs_only_to_touch_a_laid_hex(start):
    position = play(start([BASE | {"stones": [1, 0, 0, 0, 0, 0]}], volcano("A1")), "end; end")
    assert set(legal(position)) == {f"place {cell} 0" for cell in AROUND_B2}
    assert_refused(position, "place b4 0", "b4 touches none")
    assert on(play(position, "place b3 0"), "b3")["kind"] == "volcano"


def test_a_hex_that_cannot_be_linked_anywhere_may_touch_any_laid_one(start):
    position = start([BARE_BASE], jungle("A1", NO_STONES))
    assert set(legal(position)) == {f"place {cell} 0" for cell in AROUND_B2}
    assert_refused(position, "place b4 0", "b4 touches none")
    assert on(play(position, "place b3 0"), "b3")["kind"] == "jungle"


def test_a_hex_walled_off_by_a_volcano_goes_beside_it_in_any_rotation(edition):
    path = edition(
        board=["b2", "b3", "b4", "b5"], printed=[BASE], hexes=[volcano("A1"), jungle("B1")]
    )
    position = play(ludocore.start("tikal", ["ana", "bo"], edition=path), "end; end")
    play(position, "place b3 0; end")
    assert legal(position) == [f"place b4 {rotation}" for rotation in range(6)]
    assert on(play(position, "place b4 2"), "b4")["stones"] == [0, 0, 1, 0, 0, 0]


def test_a_temple_starts_at_its_printed_value():
    assert on(base_game("A3", "place a3 0"), "a3")["value"] == 2


@pytest.mark.parametrize("masks", [2, 4])
def test_a_treasure_hex_gets_a_treasure_for_each_mask(start, masks):
    position = start([BASE], jungle("A1") | {"kind": "treasure", "masks": masks})
    assert on(play(position, "place b3 0"), "b3")["treasures"] == masks


@pytest.mark.parametrize("corner", ["a1", "z1", "a99", "z99"])
def test_the_listed_places_are_those_that_the_rules_accept_in_each_corner(edition, corner):
    rows = (1, 2, 3, 97, 98, 99)
    board = [f"{column}{row}" for column in "abcxyz" for row in rows]
    stones = [[1, 0, 0, 0, 0, 0], [0, 2, 0, 0, 1, 0], NO_STONES, [1, 0, 0, 1, 0, 0]]
    hexes = [jungle(f"A{n}") | {"stones": stones[n % 4]} for n in range(6)] + [volcano("A9")]
    path = edition(board=board, printed=[BARE_BASE | {"cell": corner}], hexes=hexes)
    position, bot = ludocore.start("tikal", ["ana", "bo"], edition=path, seed=1), Random(1)
    while not position.over:
        site = referee_of(position).state
        by_checking = Move.legal.__func__(Place, site, position.to_move)
        listed = Place.legal(site, position.to_move)
        assert listed == list(by_checking)
        position.play(bot.choice(listed) if listed else "end")
