import pytest

import ludocore
from examples.pig import Pig
from tests.bots import custom_bots
from tests.games.totally_spies.positions import deal, stored


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "mcts@30", "expert"])
def test_bots_that_can_no_longer_win_do_not_drag_the_game_out(name):
    options = {"play_on": True}
    given = {"seed": 1, "jobs": 1, "longest": 1500, "options": options}
    assert ludocore.simulate("totally-spies", [name] * 4, 4, **given).failures == []


@pytest.mark.parametrize("name", ["greedy", "mcts@60", "expert@60", custom_bots.Seeded])
def test_a_seeded_bot_plays_alike_in_matches_that_differ_only_in_secrets(name):
    ana = "gadget1 outfit1 gadget2 gadget3 gadget4 gadget5 gadget6"
    one = stored(deal(ana=ana, bo="kick1 ride1", cy=""), "choose 1; choose 2; choose 3")
    other = stored(deal(ana=ana, bo="", cy="kick1", slots="ride1"), "choose 1; choose 5; choose 6")
    for seed in range(4):
        assert ludocore.bot(name, seed).choose(one) == ludocore.bot(name, seed).choose(other)


@pytest.mark.parametrize("name", ["random", "greedy", "mcts@20", "expert@20", custom_bots.first])
def test_a_bot_plays_a_manual_match_and_has_no_move_once_it_is_over(name):
    match = ludocore.open().new(Pig, ["ana", "bo"], options={"chance": "manual"})
    match.play("roll [6]")
    assert ludocore.bot(name).choose(match) in match.legal_moves()
    match.abandon()
    with pytest.raises(ludocore.IllegalMove, match="over"):
        ludocore.bot(name).choose(match)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("greedy@5", {}, "Only mcts and expert take a budget"),
        ("mcts@", {}, "Write a budget as"),
        ("mcts@fast", {}, "Write a budget as"),
        ("expert@fast", {}, "Write a budget as expert@500"),
        ("mcts@0", {}, "iterations must be from 1"),
        ("mcts@nans", {}, "seconds must be a number above 0"),
        ("mcts", {"seconds": "1"}, "seconds must be a number above 0"),
        ("mcts", {"seed": []}, "seed must be a whole number"),
        ("nowhere:Bot", {}, 'Cannot import the bot "nowhere:Bot"'),
        ("tests.bots.custom_bots:Nobody", {}, 'has no "Nobody"'),
        ("tests.bots.custom_bots:time", {}, "has no `choose` method"),
        (dict, {}, "has no `choose` method"),
        (None, {}, "has no `choose` method"),
    ],
)
def test_what_is_no_bot_is_refused(name, given, message):
    with pytest.raises(ludocore.LudocoreError, match=message):
        ludocore.bot(name, **given)


def test_an_unknown_bot_is_refused():
    with pytest.raises(ludocore.NotFound, match='Did you mean "random"'):
        ludocore.bot("randon")
    with pytest.raises(ludocore.NotFound, match='Did you mean "expert@5000"'):
        ludocore.bot("5000")


def test_the_name_of_a_bot_with_both_limits_creates_the_same_bot():
    name = ludocore.bot("expert", iterations=50, seconds=0.1).name
    assert ludocore.bot(name).name == name == "expert@50@0.1s"
