"""Each example follows the rules of OpenSpiel's game of the same name."""

import pytest

from tests.examples.lockstep import at_random, compare


@pytest.mark.parametrize(
    ("name", "games", "parameters"),
    [
        ("kuhn_poker", 60, {}),
        ("kuhn_poker", 60, {"players": 3}),
        ("kuhn_poker", 10, {"players": 10}),
        ("leduc_poker", 200, {}),
        ("liars_dice", 150, {}),
        ("liars_dice", 50, {"numdice": 3, "dice_sides": 4}),
        ("goofspiel", 20, {}),
        ("goofspiel", 40, {"num_cards": 4}),
        ("goofspiel", 40, {"players": 3, "num_cards": 4}),
        ("hearts", 12, {}),
        ("crazy_eights", 8, {}),
        ("crazy_eights", 3, {"players": 2, "reshuffle": True}),
        ("euchre", 60, {}),
        ("hanabi", 25, {}),
        ("hanabi", 10, {"players": 4}),
    ],
    ids=str,
)
def test_random_games_agree_on_who_acts_the_moves_the_odds_and_the_payoffs(name, games, parameters):
    compare(name, range(games), **parameters)


def mostly(*wanted):
    """Returns a policy that usually takes an action whose text starts with the first that fits."""

    def choose(state, seat, chooser):
        texts = {action: state.action_to_string(action) for action in state.legal_actions()}
        for start in wanted if chooser.random() < 0.9 else ():
            if fitting := [action for action, text in texts.items() if text.startswith(start)]:
                return chooser.choice(fitting)
        return at_random(state, seat, chooser)

    return choose


def test_euchre_agrees_when_the_dealer_is_stuck_and_on_every_kind_of_score():
    endings = compare("euchre", range(30), mostly("Pass"))
    endings += compare("euchre", range(60, 80), mostly("Alone"))
    assert {abs(payoffs[0]) for payoffs in endings} == {1, 2, 4}


def test_crazy_eights_agrees_when_a_player_goes_out():
    assert any(0 in payoffs for payoffs in compare("crazy_eights", range(6), mostly("Play")))


def first_seat_takes_tricks(state, seat, chooser):
    """Seat 0 keeps and plays high cards, and the others pass them on and play low ones."""
    passing = state.history()[0] != 0 and len(state.history()) < 65
    return (max if (seat == 0) != passing else min)(state.legal_actions())


def test_hearts_agrees_when_a_player_shoots_the_moon():
    assert (26, 0, 0, 0) in compare("hearts", range(12), first_seat_takes_tricks)


def cheating(state, seat, chooser):
    """Plays a Hanabi card that fits, by looking at the hand. Otherwise hints or discards."""
    safe = []
    for action in state.legal_actions():
        if not state.action_to_string(action).startswith("(Play"):
            safe.append(action)
        elif state.child(action).returns()[0] > state.returns()[0]:
            return action
    hints = [action for action in safe if "Reveal" in state.action_to_string(action)]
    return chooser.choice(hints or safe)


@pytest.mark.parametrize("players", [2, 5])
def test_hanabi_agrees_on_the_last_round_and_on_a_perfect_game(players):
    scores = {payoffs[0] for payoffs in compare("hanabi", range(8), cheating, players=players)}
    assert min(scores) > 5
    assert players == 2 or 25 in scores
