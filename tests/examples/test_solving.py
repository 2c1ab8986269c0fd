"""OpenSpiel's solvers find the known results on our examples."""

from collections import Counter

import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

import ludocore
from tests.examples.lockstep import TRANSLATORS, example


def converted(name, players=None, **options):
    return ludocore.to_openspiel(example(name), players, options=options)


def information_sets(game, key=lambda state: state.information_state_string()):
    """Returns the size of each information set, for each player, in ascending order."""
    found = [Counter() for _ in range(game.num_players())]
    waiting = [game.new_initial_state()]
    while waiting:
        state = waiting.pop()
        if state.current_player() >= 0:
            found[state.current_player()][key(state)] += 1
        waiting += [state.child(action) for action in state.legal_actions()]
    return [sorted(sets.values()) for sets in found]


@pytest.mark.parametrize(
    ("name", "count", "nash_conv", "limit"),
    [
        ("kuhn_poker", 12, 0.916667, 2),
        pytest.param("leduc_poker", 936, 4.747222, 13, marks=pytest.mark.slow),
    ],
)
def test_poker_has_its_known_information_states_and_exploitability(name, count, nash_conv, limit):
    game = converted(name)
    assert sum(map(len, information_sets(game))) == count
    found = exploitability.exploitability(game, policy.UniformRandomPolicy(game))
    assert 2 * found == pytest.approx(nash_conv, abs=1e-6)
    found = pyspiel.nash_conv(game, pyspiel.UniformRandomPolicy(game))
    assert found == pytest.approx(nash_conv, abs=1e-6)
    theirs = pyspiel.load_game(name)
    assert (game.min_utility(), game.max_utility()) == (-limit, limit)
    assert game.max_game_length() == theirs.max_game_length()


def test_cfr_in_python_finds_the_value_of_kuhn_poker():
    solver = cfr.CFRSolver(game := converted("kuhn_poker"))
    for _ in range(300):
        solver.evaluate_and_update_policy()
    average = solver.average_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [average] * 2)
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)
    assert exploitability.nash_conv(game, average) < 0.01


def test_cfr_in_c_plus_plus_finds_the_value_of_kuhn_poker():
    solver = pyspiel.CFRSolver(game := converted("kuhn_poker"))
    for _ in range(300):
        solver.evaluate_and_update_policy()
    values = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("kuhn_poker", 3, {}),
        ("liars_dice", 2, {"dice_sides": 3}),
        ("goofspiel", 2, {"num_cards": 3}),
        pytest.param("liars_dice", 2, {"dice_sides": 4}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_information_sets_are_the_same_as_openspiels(name, players, options):
    theirs = pyspiel.load_game(name, {"players": players} | options)
    if theirs.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
        theirs = pyspiel.convert_to_turn_based(theirs)
    assert information_sets(converted(name, players, **options)) == information_sets(theirs)


@pytest.mark.slow
def test_goofspiel_remembers_the_order_of_earlier_bids_which_openspiel_forgets():
    def with_earlier_rounds(state):
        history = state.history()
        return state.information_state_string(), *history[: len(history) - state.current_player()]

    theirs = pyspiel.load_game_as_turn_based("goofspiel(num_cards=4)")
    ours = information_sets(converted("goofspiel", num_cards=4))
    assert ours == information_sets(theirs, with_earlier_rounds) != information_sets(theirs)


@pytest.mark.parametrize("name", TRANSLATORS)
def test_the_defaults_and_the_type_are_openspiels_and_its_checks_pass(name):
    ours, theirs = converted(name), pyspiel.load_game(name)
    assert ours.num_players() == theirs.num_players()
    assert ours.get_type().utility == theirs.get_type().utility
    pyspiel.random_sim_test(ours, 1, serialize=True, verbose=False)


def test_euchre_records_that_a_player_cannot_follow_suit_and_the_left_bower_is_a_trump():
    dealt = ["9c tc qc kc ac", "9h th qh kh ah", "js 9d td qd kd", "9s ts qs ks as"]
    hands = [card for hand in dealt for card in hand.split()]
    position = ludocore.start(example("euchre"), list("nesw"), outcomes=[4, *hands, "jc"])
    for move in ["call clubs", "discard 9s", "go together", "play 9c", "play 9h"]:
        position.play(move)
    assert [str(move) for move in position.legal_moves()] == ["play js"]
    for seed in range(30):
        guess = position.imagine("n", seed=seed)
        assert "js" not in guess.view("e")["hands"]["e"]
        assert "jc" in guess.view("w")["hands"]["w"]
