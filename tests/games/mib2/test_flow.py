import pytest

import ludocore
from tests.games.mib2.positions import CLUE, METRO, METRO_M, SPARE, agent, game, her, start, walk
from tests.games.notation import assert_refused, legal, play

THREE = ["ana", "bo", "cy"]


def test_each_player_draws_two_missions_and_no_equipment():
    table = start(["ana", "bo"], ["safe", "tour", "brawl", "far1", 6, 6, 1, 1])
    assert agent(table, "ana")["missions"] == ["safe", "tour"]
    assert agent(table, "bo")["missions"] == ["brawl", "far1"]
    assert agent(table, "ana")["equipment"] == []
    assert [deck["size"] for deck in table.view()["decks"].values()] == [9, 10]


def test_the_decks_are_shuffled():
    deals = [ludocore.start("mib2", ["ana", "bo"], seed=seed) for seed in range(5)]
    assert len({tuple(agent(table, "ana")["missions"]) for table in deals}) == 5


def test_the_highest_roll_picks_first_and_starts_and_the_others_follow_round_the_table():
    table = start(THREE, [*SPARE[:6], 5, 4, 4, 6, 1, 2])
    order = []
    for character in ("worms", "j", "k"):
        order.append(table.to_move)
        table.play(f"pick {character}")
    assert order == ["bo", "cy", "ana"]
    assert [agent(table, player)["character"] for player in THREE] == ["k", "worms", "j"]
    assert (table.to_move, legal(table)) == ("bo", ["roll"])


def test_only_those_tied_for_highest_roll_again():
    table = start(THREE, [*SPARE[:6], *(5, 4, 1, 1, 6, 3), *(2, 2, 3, 1), *(1, 1, 1, 2)])
    assert table.to_move == "cy"


def test_a_character_is_picked_once_and_before_anything_else():
    table = play(start(["ana", "bo"], [*SPARE[:4], 6, 6, 1, 1]), "pick j")
    assert_refused(table, "pick j", "ana has picked J already")
    assert_refused(table, "roll", "bo must pick a character")
    assert_refused(play(table, "pick k"), "pick frank", "picked once")


def test_everything_starts_at_nought():
    view = ludocore.start("mib2", THREE, seed=1).view()
    assert view["alert"] == 0
    for figure in (view["serleena"], *view["players"].values()):
        assert [figure[key] for key in ("square", "clues", "pieces", "down")] == [0, 0, 0, False]


@pytest.mark.parametrize(("by", "square"), [("white", 1), ("sum", 7)])
def test_serleena_moves_by_the_coloured_die_then_the_player_by_white_or_sum(by, square):
    table = game("roll [1 6]")
    assert (her(table)["square"], agent(table, "ana")["square"]) == (26, 0)
    assert legal(table) == ["step white", "step sum"]
    assert agent(play(table, f"step {by}"), "ana")["square"] == square


def test_the_board_is_a_loop_and_squares_passed_do_nothing():
    table = game("roll [6 5]; step sum", ana={"square": 36}, serleena={"square": 38})
    assert (agent(table, "ana")["square"], her(table)["square"]) == (7, 3)
    assert (table.view()["tests"], agent(table, "ana")["may_ride"]) == ([], False)


def test_a_turn_is_one_roll_then_one_move():
    table = game()
    assert_refused(table, "step white", "Now ana must roll the dice")
    assert_refused(table, "roll", "It is ana's turn", player="bo")
    table.play("roll [1 2]")
    assert_refused(table, "roll", "rolled once")
    assert_refused(table, "pass", "nothing to decline: ana must step")
    assert_refused(table, "goto 5", "only on the metro or after a second double")


def test_a_double_gives_another_turn_after_this_one():
    table = game("roll [1 1]")
    assert legal(table) == ["step white", "step sum"]
    play(table, "step white; pass")
    assert (table.to_move, table.view()["extra_turn"]) == ("ana", True)
    table.play("roll [6 1]")
    assert legal(table) == ["step white", "step sum"]
    assert play(table, "step white").to_move == "bo"


@pytest.mark.parametrize(("move", "square"), [("goto 35", 35), ("step sum", 13)])
def test_a_second_double_goes_anywhere_else_or_by_the_dice_and_is_the_last(move, square):
    table = game("roll [1 1]; step white; pass; roll [6 6]")
    assert her(table)["square"] == 27
    assert len(legal(table)) == 2 + 39
    assert_refused(table, "goto 1", "another square")
    play(table, f"{move}; pass")
    assert (agent(table, "ana")["square"], table.to_move) == (square, "bo")


def test_after_a_metro_stop_one_may_ride_anywhere_while_serleena_moves_by_one_die():
    table = game(f"{walk(METRO)}; {walk(CLUE)}; pass")
    assert legal(table) == ["roll", "ride"]
    before = her(table)["square"]
    table.play("ride [4]")
    assert her(table)["square"] == before + 4
    assert legal(table) == [f"goto {square}" for square in range(40) if square != METRO]
    assert_refused(table, "step white", "do not move by the dice")
    play(table, "goto 39; pass")
    assert (agent(table, "ana")["square"], table.to_move) == (39, "bo")


def test_the_ride_is_for_the_next_turn_only():
    assert_refused(game(), "ride", "only on the turn after a metro stop")
    table = game(f"{walk(METRO)}; {walk(CLUE)}; pass; {walk(1)}; {walk(6)}")
    assert (table.to_move, legal(table)) == ("ana", ["roll"])


def test_the_extra_turn_of_a_double_may_be_the_ride():
    table = game("roll [3 3]; step white; ride [3]; goto 7")
    assert (agent(table, "ana")["square"], table.to_move) == (7, "bo")


def test_a_lost_turn_forfeits_the_ride():
    table = game(walk(METRO), serleena={"square": 37}, bo={"square": 12})
    play(table, f"roll [1 4 1]; step white; pass; {walk(1)}; pass")
    assert (table.to_move, legal(table)) == ("ana", ["roll"])


@pytest.mark.parametrize(("move", "may_ride"), [("pass", True), ("draw mission [safe]", False)])
def test_a_metro_marked_m_gives_a_mission_or_the_ride(move, may_ride):
    assert agent(game(f"{walk(METRO_M)}; {move}"), "ana")["may_ride"] is may_ride
