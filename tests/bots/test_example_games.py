"""How the built-in bots play the example games that have goals."""

import pytest

import ludocore
from examples.games.euchre import Euchre
from examples.games.goofspiel import Goofspiel
from examples.games.hanabi import Hanabi
from examples.games.hearts import CARDS, Hearts
from ludocore.engine import Game

FOUR = ["ana", "bo", "cy", "di"]


def hearts(moves, **holdings):
    """A deal without passing, in which the players hold at least these cards."""
    hands = {player: holdings.get(player, "").split() for player in FOUR}
    rest = [card for card in CARDS if not any(card in hand for hand in hands.values())]
    for hand in hands.values():
        while len(hand) < 13:
            hand.append(rest.pop())
    deal = [card for hand in hands.values() for card in hand]
    position = ludocore.start(Hearts, FOUR, outcomes=["none", *deal], seed=1)
    for card in moves.split():
        position.play(f"play {card}")
    return position


@pytest.mark.parametrize("played", ["5s qs", "5s qs 6s"], ids=["third", "last"])
def test_greedy_ducks_the_queen_of_spades(played):
    holdings = {"ana": "2c 3s as", "bo": "ac 5s", "cy": "3c qs", "di": "4c 4s 6s ks"}
    position = hearts(f"2c ac 3c 4c {played}", **holdings)
    cards = {ludocore.bot("greedy", seed).choose(position).card for seed in range(4)}
    assert {"play as", "play ks"} & set(map(str, position.legal_moves()))
    assert not cards & {"as", "ks"}


def simulated(game, bots, n, **settings):
    result = ludocore.simulate(game, bots, n, seed=1, jobs=1, **settings)
    assert result.failures == []
    return result


@pytest.mark.slow
def test_mcts_takes_fewer_points_than_random_at_hearts():
    result = simulated(Hearts, ["mcts@25", "random", "random", "random"], 36)
    assert result.payoffs[0].low > sum(payoff.mean for payoff in result.payoffs[1:]) / 3


@pytest.mark.slow
def test_a_team_of_mcts_beats_a_random_team_at_euchre():
    result = simulated(Euchre, ["mcts@20", "random"], 36)
    assert (result.bots[0].rate > 0.5, result.payoffs[0].low > 0) == (True, True)


class PlainHanabi(Hanabi):
    """With no evaluation, `mcts` must play its lines out."""

    evaluate = Game.evaluate


@pytest.mark.slow
def test_mcts_scores_more_than_random_at_hanabi():
    searching, random = simulated(PlainHanabi, ["mcts@50"], 10), simulated(Hanabi, ["random"], 100)
    assert searching.payoffs[0].low > random.payoffs[0].high


@pytest.mark.slow
def test_the_evaluation_of_hanabi_makes_bots_build_half_of_the_fireworks():
    assert simulated(Hanabi, ["mcts@50"], 3).payoffs[0].mean > 12


@pytest.mark.slow
def test_mcts_beats_random_at_goofspiel():
    result = simulated(Goofspiel, ["mcts@40", "random"], 16, options={"num_cards": 6})
    assert result.bots[0].low > 0.5
