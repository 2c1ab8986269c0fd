"""What a player of Totally Spies reads: names, labels, questions and endings."""

from xml.etree import ElementTree

import pytest

import ludocore
from ludocore.engine.position import referee_of
from tests.games.notation import assert_refused, play
from tests.games.totally_spies.positions import THREE, game, stored
from tests.games.totally_spies.test_the_end import (
    ANA_COMPLETES_THE_FIRST,
    ANAS_OTHER_CARDS,
    BO_COMPLETES_THE_SECOND,
    all_seven,
)

OPENING = "choose 1; choose 2; choose 7"
TIED = "All seven missions are completed, and the best score is 28 points. ana and bo are tied, "


def texts(svg, part=None):
    root = ElementTree.fromstring(svg)
    found = root.find(f".//*[@data-part='{part}']") if part else root
    return [text.text for text in found.findall(".//{*}text")]


def needed(action):
    with pytest.raises(ludocore.OutcomeNeeded) as error:
        action()
    return error.value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Compoudrier", "COMPOUDRIER"),
        ("Sèche-cheveux à turbine 3000", "seche-cheveux a turbine 3000"),
        ("L\u2019œil {laser}", "l'oeil {laser}"),
        ("007", "007"),
    ],
)
def test_a_real_name_can_be_typed_and_is_told_in_the_log(worth, name, typed):
    path = worth()
    real = path.read_text().replace('kick2 = { name = "My kick"', f'kick2 = {{ name = "{name}"')
    path.write_text(real, "utf-8")
    match = stored(THREE, f"{OPENING}; ask bo {typed}", path)
    entry = match.log()[-1]
    assert (entry["move"], entry["text"]) == (
        "ask bo kick2",
        f"ana asks bo for {name}, and gets it.",
    )
    with ludocore.language("fr"):
        assert name in match.log()[-1]["text"]


def test_cards_that_share_a_name_show_their_ids(worth):
    labels = [offer["label"] for offer in game(THREE, OPENING, worth()).offers()]
    assert "Ask bo for My kick (kick2)" in labels
    assert len(set(labels)) == len(labels)


def test_only_a_player_who_has_seen_the_card_is_told_that_a_slot_has_it():
    def labels(position):
        return [offer["label"] for offer in position.offers()]

    position = game(THREE, f"{OPENING}; ask bo ride3; peek 2; ask cy ride4")
    assert labels(position)[:2] == ["Look at slot 1", "Look at slot 2"]
    play(position, "pass; ask bo ride7; pass; ask bo ride4")
    assert labels(position)[:2] == ["Look at slot 1", "Take Hang glider from slot 2"]


def test_a_completed_mission_shows_who_completed_it_and_its_points():
    svg = game(THREE, ANA_COMPLETES_THE_FIRST).svg()
    assert texts(svg, "completed:1") == ["Mission 1", "completed by", "ana", "4 points"]


def test_a_player_who_has_finished_is_not_told_to_choose_a_mission(worth):
    assert "You have no mission" in game(THREE, ANA_COMPLETES_THE_FIRST).svg("ana")
    finished = game(THREE, ANA_COMPLETES_THE_FIRST, worth(32), play_on=True)
    assert "You have no mission" not in finished.svg("ana")


@pytest.mark.parametrize(
    ("given", "question", "first_choice"),
    [
        (0, "Which gadget does mission 1 need?", "Echo earring"),
        (9, "Which outfit does mission 3 need?", "Diving suit"),
        (27, "Which ride does mission 7 need?", "Rocket"),
        (28, "Which is card 1 of 7 in ana's hand?", "Echo earring"),
        (36, "Which is card 2 of 7 in bo's hand?", "Pocket drone"),
        (55, "Which card lies face down in slot 7?", "Mirror cloak"),
    ],
)
def test_each_question_of_the_set_up_says_what_it_is_for(given, question, first_choice):
    asked = needed(lambda: game(THREE | {"outcomes": THREE["outcomes"][:given]}, chance="manual"))
    assert (asked.question, asked.labels[0]) == (question, first_choice)
    assert " ".join(texts(asked.faces[0])[1:]) == first_choice


def test_the_question_for_a_finishers_card_names_its_new_slot(worth):
    position = game(THREE, OPENING, worth(32), play_on=True, chance="manual")
    asked = needed(lambda: position.play("ask bo ride1 [gadget2]"))
    assert asked.question == "Which card lies face down in slot 9?"


def test_the_ending_says_that_somebody_reached_the_goal(worth):
    position = game(THREE, ANA_COMPLETES_THE_FIRST, worth(35))
    reason = "ana has 35 points, and reaching 32 ends the game at once."
    assert position.ending == {"headline": "ana wins", "explanation": reason}
    assert ElementTree.fromstring(position.svg()).find("{*}title").text == reason


def test_the_ending_says_that_the_missions_ran_out(worth):
    assert all_seven(edition=worth(4, 4, 4, 4, 4, 4, 9)).ending == {
        "headline": "bo wins",
        "explanation": "All seven missions are completed, and the best score is 17 points.",
    }


@pytest.mark.parametrize(
    ("ages", "reason"),
    [
        ([9, 12], "youngest: ana."),
        ([9, 9], "youngest. Their ages do not decide, so that is ana, who is listed first."),
        ([], "youngest. Their ages do not decide, so that is ana, who is listed first."),
    ],
)
def test_the_ending_explains_the_tie_break(ages, reason):
    assert all_seven(ages=ages).ending["explanation"] == f"{TIED}and a tie goes to the {reason}"


def test_the_ending_explains_why_the_first_to_finish_beats_a_higher_score(worth):
    moves = f"{ANA_COMPLETES_THE_FIRST} {ANAS_OTHER_CARDS}; {BO_COMPLETES_THE_SECOND}"
    assert game(THREE, moves, worth(32, 40), play_on=True).ending["explanation"] == (
        "ana was the first to reach 32 points. The final order is ana, bo and cy."
    )


def test_the_ending_explains_why_a_resigned_player_does_not_win(worth):
    position = game(THREE, OPENING, worth(32), ages=[9, 12, 10])
    referee_of(position).resign("ana")
    assert (
        play(position, "ask bo ride1")
        .ending["explanation"]
        .endswith(
            "ana left the match, so the win goes to the best of the others. "
            "cy and bo are tied, and a tie goes to the youngest: cy."
        )
    )


def test_a_match_that_was_cut_short_does_not_say_that_the_missions_are_over():
    match = stored(THREE)
    match.abandon()
    assert "The match ended early." in match.svg()


def test_french_has_its_own_verbs_and_names():
    match = stored(THREE)
    with ludocore.language("fr"):
        play(match, "choisir 1; choisir 2; choisir 7; demander bo mini sous-marin; regarder 1")
        assert [entry["move"] for entry in match.log()[-2:]] == ["ask bo ride6", "peek 1"]
        assert "Hors-bord" in match.log("ana")[-1]["text"]
        assert "Hors-bord" not in match.log("bo")[-1]["text"]
        assert_refused(match, "demander ana Balayage", "Vous avez déjà")
        assert "Poudrier" in texts(match.svg(), "gadget3")
        assert match.view()["names"]["gadget3"] == "Smoke compact"
    assert "Smoke" in " ".join(texts(match.svg(), "gadget3"))
