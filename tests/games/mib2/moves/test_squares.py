import pytest

import ludocore
from tests.games.mib2.positions import (
    ALIEN,
    ALIEN_M,
    CLUE,
    CLUE_M,
    FRANK,
    JEEB,
    ZED,
    J,
    K,
    agent,
    changed,
    game,
    her,
    walk,
)
from tests.games.notation import assert_refused, legal, play

NEAR_MIB = {"square": 39}
SIX = "safe brawl tour errand detour far1"
ALL_EQUIPMENT = "blaster blaster cricket key" + " glasses" * 2 + " neuralyzer" * 4
MISSIONS_OUT = {
    "ana": {"missions": "far1 far2 far3 far4 far5"},
    "bo": {"missions": "safe brawl tour errand detour far6"},
    "cy": {},
}


@pytest.mark.parametrize(("deck", "card"), [("mission", "safe"), ("equipment", "cricket")])
def test_an_mib_square_gives_one_mission_or_one_equipment_card(deck, card):
    table = game(walk(1), ana=NEAR_MIB)
    assert legal(table) == ["draw equipment", "draw mission", "pass"]
    table.play(f"draw {deck} [{card}]")
    ana = agent(table, "ana")
    assert (len(ana["missions"] + ana["equipment"]), table.to_move) == (3, "bo")
    assert card in ana["missions"] + ana["equipment"]


def test_nobody_draws_a_seventh_mission():
    table = game(walk(1), ana=NEAR_MIB | {"missions": SIX})
    assert_refused(table, "draw mission", "more than six")


def test_an_empty_deck_offers_nothing():
    table = game(walk(1), ana=NEAR_MIB, bo={"equipment": ALL_EQUIPMENT})
    assert_refused(table, "draw equipment", "deck is empty")
    table = game(walk(CLUE_M), players=3, **MISSIONS_OUT)
    assert_refused(table, "draw mission", "deck is empty")


def test_the_mark_m_offers_a_mission_instead_of_the_squares_action():
    table = game(walk(CLUE_M))
    assert legal(table) == ["search combat", "draw mission", "pass"]
    assert_refused(table, "draw equipment", "MIB squares only")
    assert play(table, "draw mission [safe]").to_move == "bo"
    assert_refused(game(walk(CLUE)), "draw mission", "MIB and M squares only")


@pytest.mark.parametrize("die", [1, 6])
def test_on_an_alien_the_mission_comes_after_the_fight(die):
    table = game(walk(ALIEN_M, die))
    assert agent(table, "ana")["clues"] + her(table)["clues"] == 1
    assert legal(table) == ["draw mission", "pass"]


@pytest.mark.parametrize(
    ("equipment", "die", "won"),
    [
        ("", 3, True),
        ("", 2, False),
        ("blaster", 2, True),
        ("cricket", 2, True),
        ("blaster cricket", 1, False),
        ("key glasses", 2, False),
    ],
)
def test_an_alien_is_fought_with_one_weapon_and_the_winners_side_gains_a_clue(equipment, die, won):
    table = game(walk(ALIEN, die), ana={"equipment": equipment})
    assert (agent(table, "ana")["clues"], her(table)["clues"]) == (won, not won)
    assert agent(table, "ana")["equipment"] == sorted(equipment.split())


def test_a_weapon_helps_neither_a_search_nor_a_mission():
    armed = {"equipment": "blaster", "missions": "brawl"}
    assert agent(game(f"{walk(CLUE_M)}; search combat [2]", ana=armed), "ana")["clues"] == 0
    assert agent(game(f"{walk(ALIEN, 6)}; attempt brawl [3]", ana=armed), "ana")["pieces"] == 0


@pytest.mark.parametrize(
    ("search", "clues"), [("luck [3]", 1), ("luck [2]", 0), ("flair [5]", 1), ("flair [4]", 0)]
)
def test_a_clue_square_gives_one_of_its_tests_and_failing_costs_nothing(search, clues):
    table = game(f"{walk(CLUE)}; search {search}")
    assert (agent(table, "ana")["clues"], her(table)["clues"], table.to_move) == (clues, 0, "bo")


def test_a_square_offers_only_its_own_action():
    table = game(walk(CLUE), ana={"equipment": "key"})
    assert_refused(table, "search combat", "no test of combat")
    assert_refused(table, "become k", "not the square of K")
    assert_refused(table, "pawn key", "only on Jeeb's square")
    assert_refused(table, "reassign far8", "only on Zed's square")
    assert_refused(table, "trade", "character that an opponent plays")
    assert_refused(game(walk(ZED)), "search luck", "only on a clue square")


def test_five_clues_become_a_piece_at_once():
    ana = agent(game(f"{walk(CLUE)}; search luck [6]", ana={"clues": 3}), "ana")
    assert (ana["clues"], ana["pieces"]) == (4, 0)
    ana = agent(game(f"{walk(CLUE)}; search luck [6]", ana={"clues": 4}), "ana")
    assert (ana["clues"], ana["pieces"]) == (0, 1)


@pytest.mark.parametrize("moves", [walk(J), walk(JEEB), walk(ALIEN, 6)])
def test_with_nothing_on_offer_an_open_turn_moves_on_and_a_closed_one_waits(moves):
    assert game(moves).to_move == "bo"
    closed = game(moves, hands="closed")
    assert (closed.to_move, legal(closed)) == ("ana", ["pass"])


def test_only_the_character_changes_hands():
    table = game(walk(K), ana={"clues": 2, "equipment": "key"}, bo={"pieces": 3})
    before = table.view()["players"]
    after = play(table, "become k").view()["players"]
    assert after["ana"] == before["ana"] | {"character": "k"}
    assert after["bo"] == before["bo"] | {"character": "j"}
    assert agent(play(table, f"{walk(CLUE)}; search luck [3]"), "bo")["clues"] == 1


def test_a_character_that_nobody_plays_comes_from_the_box():
    table = game(f"{walk(FRANK)}; become frank")
    assert [agent(table, player)["character"] for player in ("ana", "bo")] == ["frank", "k"]
    assert_refused(game(walk(J), hands="closed"), "become j", "You play J already")


def test_jeeb_takes_one_card_for_a_clue():
    table = game(walk(JEEB), ana={"equipment": "key glasses"})
    assert_refused(table, "pawn blaster", 'do not hold "Blaster"')
    table.play("pawn key")
    assert (agent(table, "ana")["equipment"], agent(table, "ana")["clues"]) == (["glasses"], 1)
    assert table.view()["decks"]["equipment"] == {"size": 9, "bottom": ["key"]}
    assert table.to_move == "bo"


def test_a_pawned_card_is_drawn_only_after_all_others():
    ana = {"equipment": ALL_EQUIPMENT.replace("cricket", "")}
    table = game(f"{walk(JEEB)}; pawn key; {walk(1)}", ana=ana, bo=NEAR_MIB)
    with pytest.raises(ludocore.IllegalMove, match='cannot be "key" here, only Cricket'):
        table.play("draw equipment [key]")
    play(table, f"draw equipment [cricket]; {walk(5)}; pass; {walk(3)}")
    play(table, f"{walk(1)}; pass; ride [1]; goto 0; draw equipment [key]")
    assert agent(table, "bo")["equipment"] == ["cricket", "key"]


def test_zed_puts_a_mission_under_the_deck_with_its_marks_lost_and_gives_the_top_one():
    table = game(f"{walk(CLUE)}; pass; {walk(CLUE)}; pass; {walk(7)}", ana={"missions": "tour"})
    assert agent(table, "ana")["marks"] == [CLUE]
    assert_refused(table, "reassign safe", 'do not hold "safe"')
    with pytest.raises(ludocore.IllegalMove, match='cannot be "tour"'):
        table.play("reassign tour [tour]")
    table.play("reassign tour [safe]")
    assert (agent(table, "ana")["missions"], agent(table, "ana")["marks"]) == (["far8", "safe"], [])
    assert table.view()["decks"]["missions"]["bottom"] == ["tour"]


def test_a_route_that_comes_back_from_under_the_deck_starts_afresh():
    hands = {
        "ana": {"missions": "errand far1 far2 far3 far4 far5"},
        "bo": {"missions": "safe brawl tour detour far6 far7", "square": 3},
    }
    table = game(f"{walk(ZED)}; reassign errand [far8]; {walk(5)}; reassign safe [errand]", **hands)
    assert "errand" in agent(table, "bo")["missions"]
    assert agent(table, "bo")["marks"] == []


def test_zed_needs_a_card_in_the_deck():
    table = game(walk(ZED), players=3, hands="closed", **MISSIONS_OUT)
    assert_refused(table, "reassign far1", "deck is empty")


def crowded(moves="", **more):
    """A game in which ana has stopped on a square marked M that offers everything."""
    square = {"kind": "clue", "m": True, "tests": {"luck": 6}, "strength": 7, "character": "k"}
    edition = changed("board.1", square | {"also": ["mib", "metro", "jeeb", "zed"]})
    ana = {"equipment": "key", "missions": "safe brawl"}
    return game(f"{walk(1)}; {moves}", setup={"edition": edition}, ana=ana, **more)


def test_a_square_marked_m_may_offer_several_actions():
    table = crowded()
    assert table.view()["tests"] == []
    assert legal(table) == [
        *("search luck", "fight", "become k", "trade", "draw equipment", "pawn key"),
        *("reassign brawl", "reassign safe", "draw mission", "attempt safe", "attempt safe bare"),
        "pass",
    ]


@pytest.mark.parametrize(
    ("move", "clues", "her_clues", "may_ride"),
    [
        ("fight [3]", 1, 0, False),
        ("fight [2]", 0, 1, False),
        ("search luck [3]", 1, 0, False),
        ("pawn key", 1, 0, False),
        ("draw equipment [cricket]", 0, 0, False),
        ("reassign safe [tour]", 0, 0, False),
        ("attempt safe [1]", 0, 1, True),
        ("pass", 0, 0, True),
    ],
)
def test_only_one_of_several_actions_is_taken_and_the_ride_is_one(move, clues, her_clues, may_ride):
    table = crowded(move)
    ana = agent(table, "ana")
    assert (ana["clues"], her(table)["clues"], ana["may_ride"]) == (clues, her_clues, may_ride)
    assert table.to_move == "bo"


def test_the_alien_of_an_alien_square_is_fought_once_and_before_its_other_actions():
    edition = changed(f"board.{ALIEN_M}.tests", {"luck": 6})
    table = game(walk(ALIEN_M, 6), setup={"edition": edition})
    assert (agent(table, "ana")["clues"], legal(table)) == (
        1,
        ["search luck", "draw mission", "pass"],
    )
    assert_refused(table, "fight", "no alien left to fight")
