"""Rounds, payoffs and PettingZoo's parallel API."""

import warnings
from typing import Annotated

import pytest

import ludocore
from examples.games.goofspiel import Goofspiel
from examples.games.hanabi import Hanabi
from examples.games.hearts import Hearts
from examples.pig import Pig
from ludocore.engine import Move, Slot, require
from tests.bots.matrix_games import Picked, Picks, matrix_game, zero_sum
from tests.toys import toy

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # PettingZoo's tests import its old games.
    from pettingzoo.test import api_test, parallel_api_test

TABLE = zero_sum(aa=30, ab=-10, ba=5, bb=0)


class Grab(Move):
    """Take a letter that nobody has. Taking `z` starts the round again."""

    notation = "grab {word}"
    word: Annotated[str, Slot("letter", ["a", "b", "z"])]

    def check(self, state, player):
        require(self.word not in state.picks.values(), "It is taken.")

    def play(self, turn):
        if self.word == "z":
            return turn.pass_to_all()
        return turn.emit(Picked(turn.player, self.word))


SCRAMBLE = toy(
    [Grab],
    [Picked],
    Picks,
    set_up=lambda _, turn: turn.pass_to_all(),
    after_round=lambda _, turn: turn.finish([]),
)


def plain(observations):
    return {a: [part.tolist() for part in seen.values()] for a, seen in observations.items()}


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    "game",
    [Goofspiel, Hearts, Hanabi, SCRAMBLE, "mib2"],
    ids=["goofspiel", "hearts", "hanabi", "scramble", "mib2"],
)
def test_pettingzoos_own_tests_pass(game):
    api_test(ludocore.Environment(game, longest=60), num_cycles=60)
    parallel_api_test(ludocore.Environment(game, longest=60).parallel(), num_cycles=100)


def test_a_sealed_move_is_not_in_the_next_agents_observation_and_the_rewards_are_the_payoffs():
    seen, rewards = [], []
    for action in (0, 1):
        env = ludocore.Environment(matrix_game(TABLE))
        env.step(action)
        seen.append(plain({env.agent_selection: env.last()[0]}))
        env.step(0)
        rewards.append(list(env.rewards.values()))
    assert seen[0] == seen[1]
    assert rewards == [[30, -30], [5, -5]]


def test_one_parallel_step_plays_a_whole_sealed_round():
    env = ludocore.Environment(matrix_game(TABLE)).parallel()
    observations, _ = env.reset(seed=1)
    assert [seen["action_mask"].tolist() for seen in observations.values()] == [[1, 1], [1, 1]]
    assert observations["player_1"]["observation"][:4].tolist() == [0, 1, 1, 1]
    _, rewards, terminations, _, _ = env.step({"player_1": 1, "player_0": 0})
    assert (rewards, all(terminations.values())) == ({"player_0": -10, "player_1": 10}, True)
    assert (env.agents, env.step({})) == ([], ({},) * 5)


def test_the_action_of_an_agent_whom_the_game_is_not_waiting_for_is_ignored():
    env, alone = ludocore.Environment(Pig).parallel(), ludocore.Environment(Pig)
    env.reset(seed=1)
    alone.reset(seed=1)
    alone.step(0)
    observations = env.step({"player_0": 0, "player_1": "nonsense"})[0]
    assert plain(observations) == plain({agent: alone.observe(agent) for agent in alone.agents})


@pytest.mark.parametrize(
    "actions", [{"player_0": 0}, {"player_0": 0, "player_1": 7}, {"player_0": 0, "player_1": None}]
)
def test_a_bad_parallel_step_changes_nothing(actions):
    env = ludocore.Environment(matrix_game(TABLE)).parallel()
    with pytest.raises(ludocore.IllegalMove):
        env.step(actions)
    with pytest.raises(ludocore.InvalidInput, match="dict"):
        env.step([0, 0])
    assert env.step({"player_0": 1, "player_1": 0})[1]["player_0"] == 5


def test_in_an_open_round_an_agent_whose_move_was_overtaken_chooses_again():
    env = ludocore.Environment(SCRAMBLE).parallel()

    def masks(first, second):
        observations = env.step({"player_0": first, "player_1": second})[0]
        return [seen["action_mask"].tolist() for seen in observations.values()]

    assert masks(2, 0) == [[1, 1, 1], [1, 1, 1]]
    assert masks(0, 0) == [[0, 0, 0], [0, 1, 1]]
    with pytest.raises(ludocore.IllegalMove, match="taken"):
        masks(0, 0)
