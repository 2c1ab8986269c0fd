import json

import pytest

import ludocore
from tests.duel import DEAL, Duel, Took


@pytest.fixture
def match():
    match = ludocore.open().new(Duel, ["ana", "bo"], outcomes=DEAL)
    match.play("bury c9 [c5]")
    return match


def types(entry):
    return [event["type"] for event in entry["events"]]


def test_the_default_view_counts_decks_covers_hands_and_leaves_out_secret_fields(match):
    assert match.view("ana") == {
        "deck": 5,
        "hands": {"ana": ["c1", "c5"], "bo": [None, None]},
        "scores": {"ana": 0, "bo": 0},
        "shouted": [],
    }
    assert match.view()["hands"] == {"ana": [None, None], "bo": [None, None]}


def test_the_mover_reads_their_secret_move_in_full(match):
    entry = match.log("ana")[1]
    assert (entry["move"], entry["outcomes"]) == ("bury c9", ["c5"])
    assert entry["text"] == "ana buries c9. ana sighs. ana takes c5. It is bo's turn."


@pytest.mark.parametrize("reader", ["bo", None])
def test_others_read_it_with_the_secrets_blanked_and_no_gap(match, reader):
    entry = match.log(reader)[1]
    assert (entry["move"], entry["outcomes"]) == ("bury ?", ["?"])
    assert entry["text"] == "ana buries ?. ana takes a card. It is bo's turn."
    assert types(entry) == ["buried", "drawn", "took", "turn_passed"]
    assert entry["events"][2] == {
        "type": "took",
        "player": "ana",
        "card": None,
        "hidden": ["card"],
        "text": "ana takes a card.",
    }


def test_no_player_learns_what_was_left_in_a_pile(match):
    told = json.dumps([match.log("ana"), [event.as_dict() for event in match.play("shout")]])
    assert '"c9"' in told
    assert '"c2"' not in told
    assert "choices" not in told


def test_play_gives_the_mover_no_more_than_the_log_does(match):
    events = match.play("bury c2")
    assert [event.as_dict() for event in events] == match.log("bo")[-1]["events"]


def test_the_full_log_says_who_may_see_what(match):
    entry = match.log(full=True)[1]
    assert entry["move"] == "bury c9"
    assert [event.get("private") for event in entry["events"]] == [
        {"to": ["ana"], "fields": ["card"]},
        {"to": ["ana"]},
        {"to": ["ana"], "fields": ["value"]},
        {"to": ["ana"], "fields": ["card"]},
        None,
    ]
    assert entry["events"][2]["choices"] == ["c3", "c5", "c6", "c7", "c8"]


def test_a_secret_field_is_hidden_from_all_unless_the_game_says_who_sees_it():
    class Forgetful(Duel):
        def set_up(self, turn):
            turn.emit(Took("ana", "c1"))

    match = ludocore.open().new(Forgetful, ["ana", "bo"])
    assert match.log("ana")[0]["events"][0]["hidden"] == ["card"]


def test_the_secret_is_revealed_by_the_end_and_not_before(match):
    secret = match.log(full=True)[0]["secret"]
    for move in ("show c2", "show c1", "show c4"):
        assert secret not in json.dumps([match.log("ana"), match.as_dict("ana")])
        match.play(move)
    assert match.log()[-1]["secret"] == secret
