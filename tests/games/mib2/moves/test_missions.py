import pytest

from tests.games.mib2.positions import ALIEN, CLUE, JEEB, ZED, agent, changed, game, her, walk
from tests.games.notation import assert_refused, legal, play

BO_WAITS = f"{walk(1)}; pass"
FAR = {"square": 12}


@pytest.mark.parametrize(
    ("equipment", "move", "won", "left"),
    [
        ("", "attempt safe [5]", True, []),
        ("", "attempt safe [4]", False, []),
        ("key", "attempt safe [4]", True, []),
        ("key", "attempt safe [3]", False, ["key"]),
        ("key", "attempt safe bare [4]", False, ["key"]),
        ("key", "attempt safe bare [5]", True, ["key"]),
        ("", "attempt safe bare [5]", True, []),
    ],
)
def test_a_mission_gives_a_piece_and_uses_up_its_gear_or_helps_serleena(equipment, move, won, left):
    table = game(walk(CLUE), ana={"missions": "safe", "equipment": equipment})
    decks = table.view()["decks"]
    ana = agent(play(table, move), "ana")
    assert (ana["pieces"], her(table)["clues"]) == (won, not won)
    assert ("safe" in ana["missions"], ana["equipment"]) == (not won, left)
    assert (table.view()["decks"], table.to_move) == (decks, "bo")


def test_a_mission_is_one_choice_beside_the_squares_action():
    table = game(walk(CLUE), ana={"missions": "safe"})
    assert legal(table) == ["search luck", "search flair", "attempt safe", "pass"]
    assert "attempt safe bare" in legal(
        game(walk(CLUE), ana={"missions": "safe", "equipment": "key"})
    )


def test_gear_helps_only_its_own_mission():
    ana = {"missions": "brawl", "equipment": "key"}
    assert agent(game(f"{walk(ALIEN, 6)}; attempt brawl [3]", ana=ana), "ana")["pieces"] == 0


def test_a_mission_is_attempted_by_its_holder_on_its_square():
    table = game(walk(CLUE), ana={"missions": "brawl tour"}, bo={"missions": "safe"})
    assert_refused(table, "attempt safe", 'do not hold "safe"')
    assert_refused(table, "attempt brawl", "is on square 2")
    assert_refused(table, "attempt tour", "has no test")


def test_a_route_is_marked_in_any_order_at_no_cost_and_the_last_mark_gives_a_piece():
    table = game(walk(ZED), ana={"missions": "errand"}, bo=FAR)
    assert agent(table, "ana")["routes"] == {"errand": [ZED]}
    assert "reassign errand" in legal(table)
    play(table, f"pass; {BO_WAITS}; {walk(3)}; pass; {BO_WAITS}; ride [1]; goto 1")
    ana = agent(table, "ana")
    assert (ana["pieces"], ana["missions"], ana["marks"]) == (1, ["far8"], [])
    assert "search luck" in legal(table)


def test_a_square_is_marked_once_for_each_route_through_it():
    table = game(f"{walk(CLUE)}; pass; {BO_WAITS}", ana={"missions": "errand tour"}, bo=FAR)
    assert agent(table, "ana")["marks"] == [CLUE, CLUE]
    play(table, f"{walk(2)}; {BO_WAITS}; ride [1]; goto 1")
    assert (agent(table, "ana")["marks"], agent(table, "ana")["pieces"]) == ([CLUE, CLUE], 0)


def test_neither_passing_a_square_nor_a_stop_before_the_card_marks_it():
    assert agent(game(walk(JEEB), ana={"missions": "tour"}), "ana")["marks"] == [JEEB]
    assert agent(game(f"{walk(ZED)}; reassign far8 [errand]"), "ana")["marks"] == []


def test_the_sixth_piece_wins():
    ana = {"missions": "safe", "pieces": 4}
    assert not game(f"{walk(CLUE)}; attempt safe [6]", ana=ana).over
    table = game(f"{walk(CLUE)}; attempt safe [6]", ana=ana | {"pieces": 5}, bo={"pieces": 2})
    assert (table.result.winners, table.result.scores) == (["ana"], {"ana": 6, "bo": 2})
    assert (table.view()["step"], her(table)["won_by"]) == ("over", None)
    assert table.ending == {
        "headline": "ana wins",
        "explanation": "ana was the first to collect the six pieces of a puzzle.",
    }


@pytest.mark.parametrize("moves", [walk(ALIEN, 6), f"{walk(JEEB)}; pawn key"])
@pytest.mark.parametrize("hands", ["open", "closed"])
def test_clues_can_make_the_sixth_piece(moves, hands):
    table = game(moves, hands=hands, ana={"pieces": 5, "clues": 4, "equipment": "key"})
    assert (table.result.winners, table.to_move) == (["ana"], None)


def test_a_route_is_marked_before_the_alien_so_a_winner_does_not_fight():
    table = game(f"{walk(CLUE)}; pass; {BO_WAITS}", ana={"missions": "tour", "pieces": 5}, bo=FAR)
    play(table, f"{walk(6)}; {BO_WAITS}; {walk(4)}; pass; {BO_WAITS}; ride [1]; goto 2")
    assert (table.result.winners, table.view()["tests"]) == (["ana"], [])


def test_a_test_on_several_squares_is_taken_on_any_one_of_them():
    edition = changed("missions.safe", {"squares": [CLUE, ZED], "skill": "luck", "target": 8})
    given = {"setup": {"edition": edition}, "ana": {"missions": "safe", "equipment": "key"}}
    for square in (CLUE, ZED):
        assert agent(game(f"{walk(square)}; attempt safe [4]", **given), "ana")["pieces"] == 1
    assert_refused(game(walk(JEEB), **given), "attempt safe", "is on square 1 or 8")


@pytest.mark.parametrize("hands", ["open", "closed"])
def test_a_visit_to_one_square_needs_no_die_and_no_action(hands):
    edition = changed("missions.errand", {"route": [CLUE]})
    table = game(walk(CLUE), hands=hands, setup={"edition": edition}, ana={"missions": "errand"})
    ana = agent(table, "ana", "ana")
    assert (ana["pieces"], ana["missions"], ana["marks"]) == (1, ["far8"], [])
    assert "search luck" in legal(table)


def test_gear_that_is_not_used_is_kept_when_another_mission_is_completed():
    table = game(
        f"{walk(ALIEN, 6)}; attempt brawl [6]", ana={"missions": "brawl", "equipment": "key"}
    )
    assert (agent(table, "ana")["pieces"], agent(table, "ana")["equipment"]) == (1, ["key"])
