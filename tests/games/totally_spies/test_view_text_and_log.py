import pytest

from tests.games.totally_spies.positions import THREE, deal, game, stored, whole

OPENING = "choose 1; choose 1; choose 7"
MIDGAME = f"""
    {OPENING}; ask bo ride1; choose 3; ask cy ride3; peek 1; ask bo ride4; peek 3;
    choose 2; ask ana ride2; pass; ask ana ride7
"""


def paragraphs(table, player=None):
    return table.text(player).split("\n\n")


def test_a_spectator_sees_the_table():
    view = game(THREE, MIDGAME).view()
    assert len(view.pop("names")) == len(view.pop("points")) == 28
    assert view == {
        "edition": "Stand-in cards",
        "missions": {str(number): whole(number).split() for number in range(2, 8)},
        "completed": {"1": {"player": "ana", "points": 4}},
        "scores": {"ana": 4, "bo": 0, "cy": 0},
        "hand_sizes": {"ana": 5, "bo": 6, "cy": 7},
        "slots": [2, 3, 4, 5, 6, 7],
        "step": "peek",
        "asked_for": "ride7",
        "finished": [],
        "places": None,
        "winner": None,
        "ages": {},
        "different_opponent": False,
        "barred": None,
    }


def test_a_player_also_sees_their_hand_their_mission_and_what_they_looked_at():
    position = game(THREE, MIDGAME)
    assert position.view("ana") == position.view() | {
        "viewer": "ana",
        "hand": ["gadget2", "gadget3", "gadget4", "gadget5", "ride3"],
        "mission": 3,
        "seen": {"3": "ride5"},
    }


@pytest.mark.parametrize(
    ("moves", "step", "asked_for", "hint"),
    [
        ("choose 1; choose 1", "choose", None, "The first missions are being chosen."),
        (OPENING, "ask", None, None),
        (f"{OPENING}; ask bo kick2", "ask again", None, "may ask again or pass."),
        (f"{OPENING}; ask bo ride3", "peek", "ride3", "The answer for Speedboat was no"),
        (f"{OPENING}; ask bo ride3; peek 1", "ask again", None, "may ask again or pass."),
        (f"{OPENING}; ask bo ride3; peek 2", "ask", None, None),
    ],
)
def test_the_view_and_the_board_say_how_far_the_turn_is(moves, step, asked_for, hint):
    position = game(THREE, moves)
    assert (position.view()["step"], position.view()["asked_for"]) == (step, asked_for)
    assert (hint or "Face down in slots") in paragraphs(position)[-2]


def test_a_players_board_marks_their_cards_and_their_mission():
    missions, *rest = paragraphs(game(THREE, MIDGAME), "ana")
    assert missions.splitlines()[:5] == [
        "Missions (Stand-in cards); * you hold it, > yours",
        " 2:  4 pts  gadget2 (1) *   outfit2 (1)     kick2 (1)       ride2 (1)",
        "            Grapple comb    Chef's whites   Leg sweep       Scooter",
        ">3:  8 pts  gadget3 (2) *   outfit3 (2)     kick3 (2)       ride3 (2) *",
        "            Smoke compact   Diving suit     Side kick       Speedboat",
    ]
    assert missions.splitlines()[1 + 2 * 6 :] == ["Mission 1 was completed by ana, for 4 points."]
    assert "\n".join(rest).splitlines() == [
        "ana: 4 points, 5 cards",
        "bo: 0 points, 6 cards",
        "cy: 0 points, 7 cards",
        "Face down in slots: 2 3 4 5 6 7",
        "Your hand: Grapple comb, Smoke compact, Decoder ring, Magnet bangle, Speedboat",
        "Your mission: 3",
        "You have seen Snowmobile in slot 3.",
        "The answer for Rocket was no: the asker may look at a slot or pass.",
        "cy to move.",
    ]


def test_a_spectators_board_has_no_marks():
    text = game(THREE, MIDGAME).text()
    assert text.startswith("Missions (Stand-in cards)\n")
    assert [mark for mark in ("*", ">", "You") if mark in text] == []


def test_the_board_shows_who_has_finished(worth):
    position = game(THREE, f"{OPENING}; ask bo ride1", edition=worth(32), play_on=True)
    _, players, secrets, _ = paragraphs(position, "ana")
    assert players.startswith("ana: 32 points, finished\nbo: 0 points, 6 cards\n")
    assert secrets == "Your hand: empty\nYour mission: none"


def test_the_final_board_lists_the_players_by_place(worth):
    position = game(deal(ana="", bo=whole(1)), "choose 2; choose 1", edition=worth(32))
    _, players, status = paragraphs(position)
    assert players.splitlines()[:2] == ["bo: 32 points, 6 cards", "ana: 0 points, 10 cards"]
    assert status == "Game over: bo wins."


def test_the_log_opens_with_the_missions_and_ones_own_hand():
    text = stored(THREE, ages=[10, 9, 12]).log("ana")[0]["text"]
    assert "Mission 1 needs Echo earring, Lab coat, Front kick and Skateboard. Mission 2" in text
    assert text.endswith(
        "ana is dealt Echo earring, Grapple comb, Smoke compact, Decoder ring, Magnet bangle, "
        "Front kick and Lab coat. "
        "bo is dealt 7 cards. cy is dealt 7 cards. The other 7 cards lie face down in slots. "
        "Missions are chosen in secret, by bo, cy and ana. It is bo's turn."
    )


def test_the_log_tells_a_spectator_every_question_answer_and_slot():
    assert [entry["text"] for entry in stored(THREE, MIDGAME).log()[3:]] == [
        "cy chooses a mission. It is ana's turn.",
        "ana asks bo for Skateboard, and gets it. "
        "ana shows Echo earring, Lab coat, Front kick and Skateboard, "
        "completes mission 1 for 4 points, and has 4.",
        "ana chooses a mission.",
        "ana asks for Speedboat, but cy does not have it.",
        "ana finds Speedboat in slot 1, shows it and keeps it.",
        "ana asks for Hang glider, but bo does not have it.",
        "ana looks at slot 3. It is bo's turn.",
        "bo chooses a mission.",
        "bo asks for Scooter, but ana does not have it.",
        "bo passes. It is cy's turn.",
        "cy asks for Rocket, but ana does not have it.",
    ]


def test_the_log_tells_the_points_the_total_and_the_end(worth):
    match = stored(deal(ana=whole(1, 2), bo=""), "choose 1; choose 7; choose 2", worth(12, 20))
    assert match.log()[-1]["text"].endswith(
        "completes mission 2 for 20 points, and has 32. The game is over: ana wins (ana 32, bo 0)."
    )


def test_the_log_tells_how_many_cards_a_finisher_puts_down(worth):
    moves = f"{OPENING}; ask bo ride1 [gadget5 gadget2 gadget3 gadget4]"
    match = stored(THREE, moves, worth(32), play_on=True)
    assert "stops; 4 cards go face down in new slots." in match.log("ana")[-1]["text"]
    fifth, second, third, fourth = (f"My gadget (gadget{number})" for number in (5, 2, 3, 4))
    assert f"get {fifth}, {second}, {third} and {fourth}, in" in match.log(full=True)[-1]["text"]
