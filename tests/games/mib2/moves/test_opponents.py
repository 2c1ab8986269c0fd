import pytest

from tests.games.mib2.positions import CLUE, FRANK, J, K, agent, game, walk
from tests.games.notation import assert_refused, legal, play

SPY = {"equipment": "neuralyzer"}


def equipment(table):
    return [agent(table, player, player)["equipment"] for player in ("ana", "bo")]


@pytest.mark.parametrize(
    ("move", "hands"),
    [
        ("give key", [[], ["blaster", "glasses", "key"]]),
        ("give key take blaster", [["blaster"], ["glasses", "key"]]),
    ],
)
def test_a_trade_gives_one_card_and_may_take_one_without_consent(move, hands):
    ana, bo = {"equipment": "key"}, {"equipment": "blaster glasses"}
    table = game(f"{walk(K)}; trade; {move}", ana=ana, bo=bo)
    assert (equipment(table), table.to_move, legal(table)) == (hands, "bo", ["roll"])


def test_there_is_no_backing_out_of_a_trade():
    table = game(f"{walk(K)}; trade", ana={"equipment": "key"}, bo={"equipment": "blaster"})
    assert legal(table) == ["give key", "give key take blaster"]
    assert_refused(table, "pass", "ana must give bo an equipment card")
    assert_refused(table, "take blaster", "only after .neuralyze steal")
    assert_refused(table, "give blaster", 'You do not hold "Blaster"')
    assert_refused(table, "give key take key", 'bo does not hold "key"')


def test_a_trade_needs_a_card_to_give():
    table = game(walk(K), bo={"equipment": "blaster"})
    assert_refused(table, "trade", "no equipment card to give")
    assert_refused(table, "give key", "only after .trade")


@pytest.mark.parametrize("square", [J, FRANK])
@pytest.mark.parametrize("move", ["trade", "neuralyze steal", "neuralyze erase"])
def test_dealing_needs_the_square_of_a_character_that_an_opponent_plays(square, move):
    bo = {"equipment": "blaster", "pieces": 1, "square": square}
    table = game(walk(square), hands="closed", ana=SPY, bo=bo)
    assert_refused(table, move, "character that an opponent plays")


def test_a_neuralyzer_steals_a_card_and_leaves_the_game():
    table = game(f"{walk(K)}; neuralyze steal", ana=SPY, bo={"equipment": "blaster key"})
    assert (table.to_move, legal(table)) == ("ana", ["take blaster", "take key"])
    table.play("take key")
    assert (equipment(table), table.to_move) == ([["key"], ["blaster"]], "bo")
    assert table.view()["decks"]["equipment"]["size"] == 7


def test_a_neuralyzer_erases_a_piece_of_that_characters_player_only():
    rich = {"pieces": 2, "clues": 3}
    table = game(f"{walk(FRANK)}; neuralyze erase", players=3, ana=SPY, bo=rich, cy=rich)
    assert [agent(table, player)["pieces"] for player in table.players] == [0, 2, 1]
    assert (agent(table, "cy")["clues"], equipment(table)[0], table.to_move) == (3, [], "bo")


def test_a_neuralyzer_needs_something_to_take():
    table = game(walk(K), ana=SPY)
    assert_refused(table, "neuralyze steal", "bo has no equipment")
    assert_refused(table, "neuralyze erase", "bo has no piece")
    assert_refused(game(walk(K), bo={"pieces": 1}), "neuralyze erase", "You have no neuralyzer")


@pytest.mark.parametrize("aim", ["steal", "erase"])
def test_glasses_cancel_a_neuralyzer_and_both_leave_the_game(aim):
    cy = {"equipment": "glasses key", "pieces": 1}
    table = game(f"{walk(FRANK)}; neuralyze {aim}", players=3, ana=SPY, cy=cy)
    assert (table.to_move, legal(table), table.view()["active"]) == ("cy", ["block", "pass"], "ana")
    table.play("block")
    assert (agent(table, "cy")["equipment"], agent(table, "cy")["pieces"]) == (["key"], 1)
    assert (equipment(table)[0], table.view()["decks"]["equipment"]["size"]) == ([], 7)
    assert table.to_move == "bo"


def test_the_target_may_keep_the_glasses_and_suffer():
    bo = {"equipment": "glasses", "pieces": 1}
    table = game(f"{walk(K)}; neuralyze erase; pass", ana=SPY, bo=bo)
    assert (agent(table, "bo")["pieces"], equipment(table)) == (0, [[], ["glasses"]])
    table = game(f"{walk(K)}; neuralyze steal; pass; ana: take glasses", ana=SPY, bo=bo)
    assert equipment(table) == [["glasses"], []]


def test_a_double_survives_a_question_to_another_player():
    bo = {"equipment": "glasses", "pieces": 1}
    table = game("roll [5 5]; step white; neuralyze erase; block", ana=SPY, bo=bo)
    assert (table.to_move, legal(table)) == ("ana", ["roll"])


def test_glasses_answer_nothing_else():
    assert_refused(
        game(walk(K), ana={"equipment": "glasses"}), "block", "block only when a neuralyzer"
    )


def test_with_closed_hands_anyone_with_equipment_is_asked_to_block():
    moves = f"{walk(K)}; neuralyze erase"
    table = game(moves, hands="closed", ana=SPY, bo={"equipment": "key", "pieces": 1})
    assert (table.view()["step"], table.to_move, legal(table)) == ("block", "bo", ["pass"])
    assert_refused(table, "block", "You have no glasses")
    assert game(moves, hands="closed", ana=SPY, bo={"pieces": 1}).view()["step"] == "roll"
    assert game(moves, ana=SPY, bo={"equipment": "key", "pieces": 1}).view()["step"] == "roll"


def test_a_trader_sees_the_closed_hand_while_trading_and_nobody_else_does():
    ana, bo = {"equipment": "key"}, {"equipment": "blaster cricket"}
    table = game(walk(K), players=3, hands="closed", ana=ana, bo=bo)
    assert agent(table, "bo", "ana")["equipment"] == [None, None]
    table.play("trade")
    assert agent(table, "bo", "ana")["equipment"] == ["blaster", "cricket"]
    assert agent(table, "bo", "ana")["missions"] == [None, None]
    assert agent(table, "bo", "cy")["equipment"] == [None, None]
    assert agent(table, "ana", "bo")["equipment"] == [None]
    seen = agent(play(table, "give key take blaster"), "bo", "ana")
    assert (seen["equipment"], seen["known"]) == ([None, None], ["cricket", "key"])
    assert agent(table, "bo", "cy")["known"] == []


def test_a_thief_sees_the_closed_hand_only_once_the_target_has_not_blocked():
    table = game(f"{walk(K)}; neuralyze steal", hands="closed", ana=SPY, bo={"equipment": "key"})
    assert agent(table, "bo", "ana")["equipment"] == [None]
    assert agent(play(table, "pass"), "bo", "ana")["equipment"] == ["key"]


def anybody(moves, **more):
    """Three players with the option `any_opponent`. Nobody plays the worms."""
    rich = {"equipment": "blaster", "pieces": 1}
    agents = {"ana": SPY, "bo": rich, "cy": rich} | more
    return game(moves, players=3, setup={"any_opponent": True}, **agents)


@pytest.mark.parametrize("square", [J, K])
def test_the_option_offers_every_opponent_on_any_character_square(square):
    aimed = [move for move in legal(anybody(walk(square))) if move.endswith((" bo", " cy"))]
    verbs = ["trade", "neuralyze steal", "neuralyze erase"]
    assert aimed == [f"{verb} {opponent}" for verb in verbs for opponent in ("bo", "cy")]
    assert_refused(anybody(walk(square)), "trade ana", "not yourself")
    assert_refused(anybody(walk(CLUE)), "trade bo", "must be on a character's square")


@pytest.mark.parametrize(
    ("moves", "cards", "pieces"),
    [
        ("trade cy; give neuralyzer", ["blaster", "neuralyzer"], 1),
        ("neuralyze steal cy; take blaster", [], 1),
        ("neuralyze erase cy", ["blaster"], 0),
    ],
)
def test_the_named_opponent_is_affected_and_not_the_player_of_the_character(moves, cards, pieces):
    table = anybody(f"{walk(K)}; {moves}")
    assert (agent(table, "cy")["equipment"], agent(table, "cy")["pieces"]) == (cards, pieces)
    assert (agent(table, "bo")["equipment"], agent(table, "bo")["pieces"]) == (["blaster"], 1)


def test_the_named_opponent_may_block_and_only_that_closed_hand_is_shown():
    table = anybody(f"{walk(K)}; neuralyze steal cy", hands="closed", cy={"equipment": "glasses"})
    assert (table.to_move, legal(table)) == ("cy", ["block", "pass"])
    table.play("pass")
    assert [agent(table, p, "ana")["equipment"] for p in ("bo", "cy")] == [[None], ["glasses"]]


def test_without_a_name_the_move_means_the_player_of_the_character():
    assert anybody(f"{walk(K)}; trade").view()["opponent"] == "bo"
    assert_refused(anybody(walk(J)), "trade", "No opponent plays this character, so name one")


def test_without_the_option_only_the_player_of_the_character_can_be_named():
    table = game(walk(K), players=3, ana=SPY)
    assert_refused(table, "trade cy", "only with bo, who plays its character")
    assert play(table, "trade bo").view()["opponent"] == "bo"
