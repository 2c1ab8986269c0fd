import pytest

import ludocore
from ludocore import Result
from ludocore.engine.position import referee_of
from tests.games.notation import assert_refused, legal, play
from tests.games.totally_spies.positions import CARDS, THREE, deal, game, whole

ANA_COMPLETES_THE_FIRST = "choose 1; choose 2; choose 7; ask bo ride1"
BO_COMPLETES_THE_SECOND = "ask cy gadget2; peek 8; ask cy ride2"
ANAS_OTHER_CARDS = "[gadget2 gadget5 gadget3 gadget4]"

HALVES = {"ana": f"{whole(1, 2)} gadget5 outfit5", "bo": f"{whole(3, 4)} kick5 ride5"}
ALL_BUT_THE_LAST = """
    choose 1; choose 3; choose 2; choose 5; ask bo kick5; ask bo ride5; choose 6;
    ask bo gadget6; peek 1; ask bo outfit6; peek 2; ask bo kick6; peek 3; ask bo ride6; peek 4;
    choose 7; pass; choose 4; choose 7;
    ask ana gadget7; peek 5; ask ana outfit7; peek 6; ask ana kick7; peek 7; ask ana ride7
"""


def all_seven(listed=("ana", "bo"), **settings):
    """Missions 1, 2, 5 and 6 go to ana, who starts; 3, 4 and last of all 7 go to bo."""
    cards = deal(slots=whole(6, 7), **{player: HALVES[player] for player in listed})
    position = game(cards, ALL_BUT_THE_LAST, **settings)
    assert not position.over
    return play(position, "peek 8")


@pytest.mark.parametrize("points", [32, 40])
def test_reaching_32_points_wins_at_once(worth, points):
    position = game(THREE, ANA_COMPLETES_THE_FIRST, edition=worth(points))
    assert position.result == Result(["ana"], {"ana": points, "bo": 0, "cy": 0})
    assert position.to_move is None
    assert_refused(position, "choose 2", "The match is over", player="ana")


def test_the_result_says_how_the_game_ended(worth):
    assert game(THREE, ANA_COMPLETES_THE_FIRST, edition=worth(32)).result.reason == "32 points"
    assert all_seven().result.reason == "last mission"


def test_if_a_resigned_seat_reaches_32_the_next_place_wins_with_a_tie_to_the_younger(worth):
    position = game(THREE, "choose 1; choose 2; choose 7", edition=worth(32), ages=[9, 12, 10])
    referee_of(position).resign("ana")
    assert play(position, "ask bo ride1").result.winners == ["cy"]


def test_31_points_do_not_win(worth):
    assert not game(THREE, ANA_COMPLETES_THE_FIRST, edition=worth(31)).over


def test_the_goal_is_reached_over_several_missions():
    cards = deal(ana=f"{whole(6, 7)} gadget5 outfit5", bo="kick5 ride5")
    position = game(cards, "choose 6; choose 1; choose 7; choose 5; ask bo kick5; ask bo ride5")
    assert position.result == Result(["ana"], {"ana": 32, "bo": 0})


def test_a_first_choice_can_win_before_the_others_choose(worth):
    position = game(deal(ana="", bo=whole(1), cy=""), "choose 2; choose 1", edition=worth(32))
    assert position.result.winners == ["bo"]
    assert (position.to_move, position.view()["step"]) == (None, "over")


@pytest.mark.parametrize("play_on", [False, True])
@pytest.mark.parametrize(
    ("points", "result"),
    [
        ([4, 4, 4, 4, 4, 4, 7], Result(["ana"], {"ana": 16, "bo": 15})),
        ([4, 4, 4, 4, 4, 4, 9], Result(["bo"], {"ana": 16, "bo": 17})),
    ],
)
def test_after_the_seventh_mission_most_points_win(worth, points, result, play_on):
    assert all_seven(edition=worth(*points), play_on=play_on).result == result


@pytest.mark.parametrize(
    ("listed", "ages"), [(["ana", "bo"], []), (["ana", "bo"], [9, 9]), (["bo", "ana"], [12, 9])]
)
def test_a_tie_goes_to_the_younger(listed, ages):
    assert all_seven(listed, ages=ages).result == Result(["ana"], {"ana": 28, "bo": 28})


@pytest.mark.parametrize(
    ("ages", "places"), [([9, 12, 10], ["ana", "cy", "bo"]), ([9, 10, 10], ["ana", "bo", "cy"])]
)
def test_tied_places_go_by_age_too(worth, ages, places):
    position = game(THREE, ANA_COMPLETES_THE_FIRST, edition=worth(32), ages=ages)
    assert position.view()["places"] == places


@pytest.fixture
def playing_on(worth):
    """With 32 points ana has stopped, and the second mission is worth 40."""
    moves = f"{ANA_COMPLETES_THE_FIRST} {ANAS_OTHER_CARDS}"
    return game(THREE, moves, edition=worth(32, 40), play_on=True)


def test_with_play_on_the_others_continue(playing_on):
    assert (playing_on.over, playing_on.to_move) == (False, "bo")
    assert (playing_on.view()["finished"], playing_on.view()["places"]) == (["ana"], None)
    assert_refused(playing_on, "pass", "ask for a card before")


def test_with_play_on_nobody_stops_short_of_32(worth):
    position = game(THREE, ANA_COMPLETES_THE_FIRST, edition=worth(31), play_on=True)
    assert (position.to_move, position.view()["finished"]) == ("ana", [])


def test_who_has_finished_takes_no_more_turns(playing_on):
    assert play(playing_on, "ask cy ride7; pass; ask bo ride7; pass").to_move == "bo"
    assert legal(playing_on, "ana") == []


def test_who_has_finished_cannot_be_asked(playing_on):
    assert_refused(playing_on, "ask ana gadget2", "ana has finished")


def test_a_finishers_cards_go_face_down_into_new_slots(playing_on):
    assert playing_on.view("ana")["hand"] == []
    assert playing_on.view()["slots"] == list(range(1, 12))
    play(playing_on, "ask cy gadget2; peek 8; ask cy gadget3; peek 9")
    assert "gadget2" in playing_on.view("bo")["hand"]
    assert playing_on.view("bo")["seen"] == {"9": "gadget5"}


def test_new_slots_do_not_take_the_numbers_of_emptied_ones(worth):
    moves = "choose 1; choose 2; choose 7; ask bo outfit7; peek 7; ask bo ride1"
    position = game(THREE, moves, edition=worth(32), play_on=True)
    assert position.view()["slots"] == [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12]


def test_a_finishers_cards_are_shuffled(worth):
    edition, moves = worth(32), f"{ANA_COMPLETES_THE_FIRST}; ask cy ride7; peek 8"
    tables = [
        game(THREE | {"seed": seed}, moves, edition=edition, play_on=True) for seed in range(20)
    ]
    firsts = {table.view("bo")["seen"]["8"] for table in tables}
    assert firsts == {"gadget2", "gadget3", "gadget4", "gadget5"}


def test_with_one_player_left_it_ends_and_the_first_to_finish_wins(playing_on):
    play(playing_on, BO_COMPLETES_THE_SECOND)
    assert playing_on.result == Result(["ana"], {"ana": 32, "bo": 40, "cy": 0})
    assert playing_on.view()["places"] == ["ana", "bo", "cy"]


def test_two_players_have_no_place_to_play_on_for(worth):
    position = game(deal(ana=whole(1), bo=""), "choose 1", edition=worth(32), play_on=True)
    assert position.result.winners == ["ana"]


def test_finishers_are_placed_in_the_order_in_which_they_finished(worth):
    cards = deal(ana=whole(3), bo="", cy=whole(1), di=whole(2))
    position = game(cards, edition=worth(32, 40, 50), play_on=True, ages=[10, 11, 12, 9])
    play(position, "choose 2; choose 3; choose 7")
    assert (position.over, position.view()["finished"]) == (False, ["di", "ana"])
    assert play(position, "choose 1").view()["places"] == ["di", "ana", "cy", "bo"]
    assert position.result.winners == ["di"]


def test_who_finishes_by_a_first_choice_leaves_the_round_to_go_on(worth):
    cards = deal(ana=whole(1), bo="", cy="", di="", ed="")
    position = game(cards, "choose 1", edition=worth(32), play_on=True)
    assert position.view()["slots"] == list(range(1, 9))
    movers = []
    while position.view()["step"] == "choose":
        movers.append(position.to_move)
        position.play("choose 7")
    assert (movers, position.to_move) == (["bo", "cy", "di", "ed"], "bo")


def test_the_last_to_choose_may_finish_and_the_starter_still_opens(worth):
    cards = deal(ana="", bo="", cy=whole(1))
    position = game(cards, "choose 7; choose 7; choose 1", edition=worth(32), play_on=True)
    assert (position.to_move, position.view()["step"]) == ("ana", "ask")


def test_the_board_says_when_no_mission_and_no_slot_is_left():
    text = all_seven().text()
    assert "All are completed." in text
    assert "Face down in slots: none" in text


def test_reaching_32_with_the_seventh_mission_ends_it_even_with_play_on(worth):
    cards = deal(ana=whole(1), bo="", cy="", di="", ed="", flo="", slots=whole(2))
    position = game(cards, "choose 1;" + "choose 2;" * 5, edition=worth(*[4] * 6, 8), play_on=True)
    play(position, "choose 2; ask bo gadget2; peek 1; ask bo outfit2; peek 2")
    play(position, "ask bo kick2; peek 3; ask bo ride2; peek 4")
    for mission in range(3, 8):
        position.play(f"choose {mission}")
        hands = {player: position.view(player)["hand"] for player in position.players}
        for card in whole(mission).split():
            position.play(f"ask {next(p for p in hands if card in hands[p])} {card}")
    assert position.result.winners == ["ana"]
    assert position.result.scores["ana"] == 32


@pytest.mark.parametrize(
    ("players", "seed", "play_on"),
    [(2, 0, False), (2, 4, False), (3, 0, False), (3, 0, True), (3, 4, True)],
)
def test_cards_and_points_are_conserved_through_a_random_game(players, seed, play_on):
    names = ["ana", "bo", "cy"][:players]
    position = ludocore.start("totally-spies", names, seed=seed, options={"play_on": play_on})
    bot = ludocore.bot("random", seed)
    for _ in range(5000):
        position.play(bot.choose(position))
        views = [position.view(player) for player in names]
        table = views[0]
        on_board = {card for cards in table["missions"].values() for card in cards}
        held = [card for view in views for card in view["hand"]]
        seen = {card for view in views for card in view["seen"].values()}
        assert len(held) == len(set(held)) == sum(table["hand_sizes"].values())
        assert len(held) + len(table["slots"]) == len(on_board)
        assert set(held) <= on_board
        assert seen <= on_board - set(held)
        gone = set(CARDS) - on_board
        assert sum(table["scores"].values()) == sum(table["points"][card] for card in gone)
        if position.over:
            break
    assert position.over
