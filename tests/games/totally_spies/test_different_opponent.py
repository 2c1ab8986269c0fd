import pytest

import ludocore
from ludocore.testing import check_game
from tests.games.notation import assert_refused, legal, play
from tests.games.totally_spies.positions import THREE, deal, game, stored

OPENING = "choose 2; choose 3; choose 7"
BARRED = "bo has just given you a card, so you must ask a different opponent or pass"


def strict(moves, cards=THREE, **settings):
    return game(cards, moves, different_opponent=True, **settings)


def test_by_default_the_same_opponent_may_be_asked_again_and_the_option_is_not_stored():
    match = stored(THREE, f"{OPENING}; ask bo kick2; ask bo outfit2")
    assert "different_opponent" not in match.log()[0]["options"]


def test_after_a_yes_the_next_question_goes_to_somebody_else():
    position = strict(f"{OPENING}; ask bo kick2")
    assert_refused(position, "ask bo outfit2", BARRED)
    assert {"ask cy ride2", "pass"} <= set(legal(position))
    assert "bo gave a card: ask a different opponent" in position.svg("ana")
    assert "from bo, and may ask a different opponent" in position.text()


@pytest.mark.parametrize(
    "between",
    ["ask cy kick3", "ask cy ride3; peek 1", "pass; ask cy ride7; pass; ask bo ride7; pass"],
)
def test_only_the_next_question_is_restricted(between):
    position = strict(f"{OPENING}; ask bo kick2; {between}; ask bo outfit2")
    assert "outfit2" in position.view("ana")["hand"]


def test_completing_a_mission_does_not_lift_the_restriction():
    position = strict("choose 1; choose 3; choose 7; ask bo ride1; choose 2")
    assert_refused(position, "ask bo kick2", BARRED)


def test_an_only_opponent_may_be_asked_again():
    position = strict("choose 7; choose 7; ask bo kick2", deal(ana="", bo="kick2 kick3"))
    assert "ask bo kick3" in legal(position)


def test_the_last_opponent_who_plays_on_may_be_asked_again(worth):
    moves = "choose 1; choose 3; choose 7; ask bo ride1; ask cy kick3"
    assert "ask cy kick4" in legal(strict(moves, edition=worth(32), play_on=True))


def test_a_stored_match_keeps_the_option(tmp_path):
    match = stored(THREE, f"{OPENING}; ask bo kick2", different_opponent=True)
    for name in ("match.jsonl", "match.ludo"):
        match.export(tmp_path / name)
        assert_refused(ludocore.open().load(tmp_path / name), "ask bo outfit2", BARRED)


def test_the_expert_puts_a_sure_question_between_two_for_the_same_opponent():
    position = strict(
        "choose 2; choose 3; choose 7; ask cy ride2; pass; "
        "ask ana gadget2; ask cy kick3; ask ana ride2; pass; ask ana gadget4; pass; "
        "ask bo kick2; ask cy gadget4; ask bo outfit2; pass; ask cy ride7; pass; "
        "ask ana gadget5; pass"
    )
    bot = ludocore.bot("expert@20", 1)
    moves = []
    while not position.view()["completed"]:
        moves.append(str(move := bot.choose(position)))
        play(position, str(move))
    assert moves[1] == "ask cy gadget5"
    assert (len(moves), position.view()["completed"]["2"]["player"]) == (3, "ana")


@pytest.mark.parametrize(("name", "players"), [("greedy", 3), ("expert@20", 4)])
def test_bots_finish_a_game(name, players):
    names, options = ["ana", "bo", "cy", "di"][:players], {"different_opponent": True}
    position = ludocore.start("totally-spies", names, seed=1, options=options)
    bot = ludocore.bot(name, 1)
    for _ in range(2000):
        if not position.over:
            position.play(bot.choose(position))
    assert position.over


@pytest.mark.slow
def test_the_option_passes_the_conformance_checks():
    options = {"different_opponent": True, "play_on": True}
    check_game("totally-spies", players=3, options=options, games=2)
