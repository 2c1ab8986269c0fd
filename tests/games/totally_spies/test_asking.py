import pytest

from tests.games.notation import assert_refused, legal, play
from tests.games.totally_spies.positions import CARDS, THREE, deal, game, whole


def after(moves=""):
    """Three players who have all chosen the last mission, and it is ana's turn."""
    return game(THREE, f"choose 7; choose 7; choose 7; {moves}")


def test_any_opponent_may_be_asked_for_any_card_that_one_lacks():
    position = after()
    lacking = set(CARDS) - set(position.view("ana")["hand"])
    questions = [f"ask {opponent} {card}" for opponent in ("bo", "cy") for card in lacking]
    assert sorted(legal(position)) == sorted(questions)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ask bo gadget1", "You hold Echo earring yourself"),
        ("ask ana ride1", "an opponent, not yourself"),
        ("ask di ride1", 'No player "di"'),
        ("ask bo gadjet3", 'Did you mean "gadget3"'),
        ("pass", "ask for a card before you may pass"),
        ("peek 1", "only after an opponent has said no"),
    ],
)
def test_a_turn_opens_with_a_real_question(move, reason):
    assert_refused(after(), move, reason)


def test_nobody_asks_out_of_turn():
    assert_refused(after(), "ask ana gadget1", "It is ana's turn", player="bo")


def test_a_card_that_left_with_its_mission_cannot_be_asked_for():
    position = game(THREE, "choose 1; choose 7; choose 7; ask bo ride1; choose 2")
    assert_refused(position, "ask bo kick1", "Front kick has left the game")


def test_an_opponent_who_has_the_card_hands_it_over_even_to_a_bluffer():
    position = after("ask bo kick2")
    assert "kick2" in position.view("ana")["hand"]
    assert "kick2" not in position.view("bo")["hand"]
    assert position.view()["hand_sizes"] == {"ana": 8, "bo": 6, "cy": 7}


def test_only_the_one_who_is_asked_answers():
    position = after("ask cy kick2")
    assert "kick2" in position.view("bo")["hand"]
    assert position.view()["hand_sizes"] == {"ana": 7, "bo": 7, "cy": 7}


def test_after_a_yes_one_may_ask_the_same_opponent_or_another():
    position = after("ask bo kick2; ask bo outfit2; ask cy ride2")
    assert position.to_move == "ana"
    assert position.view()["hand_sizes"] == {"ana": 10, "bo": 5, "cy": 6}


def test_after_a_yes_one_may_pass_but_not_look():
    position = after("ask bo kick2")
    assert_refused(position, "peek 1", "only after an opponent has said no")
    assert "pass" in legal(position)
    assert play(position, "pass").to_move == "bo"


def test_the_next_player_must_ask_afresh():
    assert_refused(after("ask bo kick2; pass"), "pass", "ask for a card before")
    assert_refused(after("ask bo ride3; pass"), "peek 1", "only after an opponent has said no")


def test_a_card_can_be_asked_back():
    assert "kick2" in after("ask bo kick2; pass; ask ana kick2").view("bo")["hand"]


def test_after_a_no_one_may_only_look_or_pass():
    position = after("ask bo kick2; ask bo ride3")
    assert legal(position) == [*(f"peek {slot}" for slot in range(1, 8)), "pass"]
    assert_refused(position, "ask cy ride2", "Your opponent said no")
    assert play(position, "pass").to_move == "bo"


def test_another_card_stays_in_its_slot_and_the_turn_ends():
    position = after("ask bo ride3; peek 2")
    assert position.to_move == "bo"
    assert position.view("ana")["seen"] == {"2": "ride4"}
    assert position.view()["hand_sizes"]["ana"] == 7
    assert "ride4" in play(position, "ask cy ride4; peek 2").view("bo")["hand"]


def test_a_card_of_ones_mission_is_not_kept_unless_it_was_asked_for():
    position = after("ask bo kick7; peek 5")
    assert position.view("ana")["seen"] == {"5": "ride7"}
    assert "ride7" not in position.view("ana")["hand"]


def test_only_the_latest_question_counts_at_a_slot():
    position = after("ask bo ride3; peek 1; ask bo ride4; peek 3")
    play(position, "ask cy ride7; pass; ask bo ride7; pass; ask bo ride5; peek 2")
    assert position.view("ana")["seen"] == {"2": "ride4", "3": "ride5"}


def test_the_card_asked_for_is_kept_and_the_turn_goes_on():
    position = after("ask bo ride4; peek 2")
    assert "ride4" in position.view("ana")["hand"]
    assert_refused(position, "peek 1", "only after an opponent has said no")
    assert "kick2" in play(position.copy(), "ask bo kick2").view("ana")["hand"]
    assert play(position, "pass").to_move == "bo"


def test_an_emptied_slot_keeps_its_number_and_no_card_moves():
    position = after("ask bo ride4; peek 2; ask bo ride7")
    assert position.view()["slots"] == [1, 3, 4, 5, 6, 7]
    assert_refused(position, "peek 2", "Slot 2 is empty")
    assert play(position, "peek 3").view("ana")["seen"] == {"3": "ride5"}


@pytest.mark.parametrize("slot", [0, 8])
def test_a_slot_that_never_was_cannot_be_looked_at(slot):
    assert_refused(after("ask bo ride3"), f"peek {slot}", f'No slot "{slot}"')


def test_what_one_saw_is_remembered_until_somebody_takes_it():
    position = after("ask bo ride3; peek 2; ask cy ride3; pass; ask bo ride3; pass")
    play(position, "ask bo ride3; peek 3")
    assert position.view("ana")["seen"] == {"2": "ride4", "3": "ride5"}
    assert play(position, "ask cy ride4; peek 2").view("ana")["seen"] == {"3": "ride5"}


def test_with_no_card_face_down_a_no_ends_the_turn():
    cards = deal(ana="", bo="", cy="kick7", di="", ed="", flo="", slots="ride1 ride2 ride3 ride4")
    position = game(cards, "choose 7;" * 6 + "ask bo ride1; peek 1; ask bo ride2; peek 2")
    play(position, "ask bo ride3; peek 3; ask bo ride4; peek 4")
    assert (position.to_move, position.view()["slots"]) == ("ana", [])
    assert play(position, "ask bo kick7").to_move == "bo"


def test_a_player_without_cards_is_asked_and_plays_on():
    cards = deal(ana="kick7", bo=whole(1), cy="", di="", ed="", slots="ride7")
    position = game(cards, "choose 7;" * 5 + "ask bo gadget1; ask bo outfit1; ask bo kick1")
    play(position, "ask bo ride1")
    assert position.view("bo")["hand"] == []
    assert "ask bo ride7" in legal(position)
    play(position, "ask bo ride7; pass")
    assert position.to_move == "bo"
    assert play(position, "ask ana kick7").view("bo")["hand"] == ["kick7"]
