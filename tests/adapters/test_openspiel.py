"""Games converted for OpenSpiel. tests/examples/ solves the poker games with it."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import cfr, ismcts, mcts, minimax

import ludocore
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore import BrokenGame, IllegalMove, InvalidInput
from ludocore.engine import EVERYONE, NOBODY, Event, Goal, Move, Slot, State
from tests.duel import Duel
from tests.engine.test_open_tables import Roll
from tests.engine.test_rounds import Sealed
from tests.toys import move, toy

Type = pyspiel.GameType
WIN = {"player_0": 1, "player_1": -1}
DUEL = ["card c1", "card c2", "card c9", "card c4"]


def reach(game, *actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(state.string_to_action(action))
    return state


def leaves(state, odds=Fraction(1)):
    """Yields each final state with its probability, if every player takes their first action."""
    if state.is_terminal():
        yield state, odds
        return
    branches = (
        state.chance_outcomes() if state.is_chance_node() else [(state.legal_actions()[0], 1)]
    )
    for action, share in branches:
        yield from leaves(state.child(action), odds * Fraction(share).limit_denominator(1000))


class Walk(State):
    steps: int = 0


class Stepped(Event):
    def apply(self, walk):
        walk.steps += 1


def long_game(last_move):
    """A game that is too large to walk. Playing "on" 30 times leads to `last_move`."""

    def on(turn):
        turn.emit(Stepped())
        if turn.state.steps == 30:
            last_move(turn)

    def stop(turn):
        turn.finish(scores=WIN)

    fillers = [move(lambda turn: None, word) for word in ("wait", "rest")]
    moves = [move(on, "on"), move(stop, "stop"), *fillers]
    return toy(moves, [Stepped], Walk, goal=Goal(payoff="score"))


@pytest.mark.parametrize(
    ("game", "players"),
    [
        (TicTacToe, None),
        (Path("examples/pig.py"), 2),
        (Duel, 3),
        ("totally-spies", 2),
        pytest.param("tikal", 3, marks=pytest.mark.slow),
        pytest.param("mib2", 2, marks=pytest.mark.slow),
    ],
)
def test_openspiels_own_checks_pass(game, players):
    pyspiel.random_sim_test(ludocore.to_openspiel(game, players), 1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("game", "players", "kind"),
    [
        (TicTacToe, 2, "DETERMINISTIC PERFECT_INFORMATION ZERO_SUM"),
        (Pig, 2, "EXPLICIT_STOCHASTIC PERFECT_INFORMATION ZERO_SUM"),
        (Pig, 3, "EXPLICIT_STOCHASTIC PERFECT_INFORMATION GENERAL_SUM"),
        (Duel, 2, "EXPLICIT_STOCHASTIC IMPERFECT_INFORMATION ZERO_SUM"),
        (toy(goal=Goal(teams=1)), 2, "DETERMINISTIC PERFECT_INFORMATION IDENTICAL"),
        (
            toy([move(lambda turn: turn.finish(["player_0"]))], players=3),
            3,
            "DETERMINISTIC PERFECT_INFORMATION CONSTANT_SUM",
        ),
    ],
)
def test_the_type_of_the_game_is_found_out(game, players, kind):
    found = ludocore.to_openspiel(game, players).get_type()
    assert f"{found.chance_mode.name} {found.information.name} {found.utility.name}" == kind


def test_every_outcome_of_the_set_up_and_of_a_move_is_a_node_with_its_true_odds():
    def play(turn):
        while turn.roll(2, "coin") == 2 and turn.state.outcomes_so_far["coin"] < 2:
            pass
        turn.draw("ball", [0, 0, 0, 1], seen_by=NOBODY)
        turn.finish([])

    game = toy([move(play)], set_up=lambda _, turn: turn.shuffle("card", "aab", seen_by=EVERYONE))
    converted = ludocore.to_openspiel(game)
    found = {str(state): odds for state, odds in leaves(converted.new_initial_state())}
    assert found == {
        f"set-up [{cards}]\nplayer_0: go [{coins} {ball}]": Fraction(flips * draw, 48)
        for cards in ("a a b", "a b a", "b a a")
        for coins, flips in {"1": 2, "2 1": 1, "2 2": 1}.items()
        for ball, draw in {0: 3, 1: 1}.items()
    }
    limits = converted.max_game_length(), converted.max_chance_nodes_in_history()
    assert (*limits, converted.max_chance_outcomes()) == (1, 6, 2)


def test_a_state_agrees_with_the_position_that_has_the_same_history():
    game = ludocore.to_openspiel(Duel)
    state = reach(game, *DUEL, "show c1", "die 2", "show c2", "die 6")
    position = ludocore.start(Duel, ["player_0", "player_1"], outcomes=["c1", "c2", "c9", "c4"])
    position.play("show c1 [2]")
    position.play("show c2 [6]")
    assert {game.moves[action] for action in state.legal_actions()} == {*position.legal_moves()}
    assert state.information_state_string(1) == position.information_state("player_1")
    assert state.returns() == [0, 0]
    for action in ("show c9", "die 1"):
        state.apply_action(state.string_to_action(action))
    assert (state.is_terminal(), state.returns()) == (True, [1, -1])


def test_strings_and_tensors_hold_only_what_the_player_may_know():
    game = ludocore.to_openspiel(Duel)
    one, other = reach(game, *DUEL), reach(game, *DUEL[:3], "card c5")
    for kind in ("information_state", "observation"):
        for form in ("string", "tensor"):
            mine, theirs = (getattr(state, f"{kind}_{form}") for state in (one, other))
            assert (mine(0) == theirs(0), mine(1) == theirs(1)) == (True, False)
    public = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    spectator = observation.make_observation(game, public)
    assert spectator.string_from(one, 1) == spectator.string_from(other, 1)


def test_the_information_state_remembers_what_the_observation_forgets():
    game = ludocore.to_openspiel(TicTacToe)
    one, other = (reach(game, *(f"mark {n}" for n in order)) for order in ("123", "321"))
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.observation_string(1) == other.observation_string(1)
    tensor = one.information_state_tensor(1)
    assert tensor != other.information_state_tensor(1)
    reach(game, "mark 1").information_state_tensor(1)
    assert one.information_state_tensor(1) == tensor


def test_a_sealed_round_is_played_in_seat_order_and_stays_hidden():
    class Auction(Sealed):
        moves = Sealed.moves[:1]

        def after_round(self, turn):
            turn.finish([])

    game = ludocore.to_openspiel(Auction)
    low, high = reach(game, "bid 1"), reach(game, "bid 2")
    assert (low.current_player(), low.is_chance_node()) == (1, False)
    assert low.information_state_string() == high.information_state_string()
    assert game.get_type().information == Type.Information.IMPERFECT_INFORMATION


@pytest.mark.parametrize(
    "twin", [lambda s: s.clone(), copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_made_at_a_chance_node_is_independent(twin):
    state = reach(ludocore.to_openspiel(Pig), "roll", "die 4", "roll")
    other = twin(state)
    other.apply_action(0)
    assert (state.is_chance_node(), other.current_player()) == (True, 1)
    assert (state.history(), other.history()) == ([0, 3, 0], [0, 3, 0, 0])


def test_options_survive_loading_and_pickling():
    game = ludocore.to_openspiel(
        "totally-spies", 3, options={"ages": [9, 8, 7], "chance": "manual"}
    )
    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        state = again.new_initial_state()
        while state.is_chance_node():
            state.apply_action(0)
        assert (again.num_players(), state.current_player()) == (3, 2)


@pytest.mark.parametrize("language", ["python", "c++"])
def test_tree_search_blocks_the_line_in_tic_tac_toe(language):
    game = ludocore.to_openspiel(TicTacToe)
    state = reach(game, "mark 1", "mark 5", "mark 9", "mark 2")
    if language == "python":
        chance = np.random.RandomState(1)
        bot = mcts.MCTSBot(
            game, 2, 300, mcts.RandomRolloutEvaluator(1, chance), random_state=chance
        )
    else:
        bot = pyspiel.MCTSBot(
            game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 300, 10, True, 1, False
        )
    assert state.action_to_string(bot.step(state)) == "mark 8"
    assert minimax.alpha_beta_search(game, state, maximum_depth=9)[0] == 0


def test_a_resampled_state_has_new_secrets_and_serves_information_set_search():
    game, chance = ludocore.to_openspiel(Duel), np.random.RandomState(1)
    state = reach(game, *DUEL)
    samples = [state.resample_from_infostate(0, chance.rand) for _ in range(8)]
    assert {s.information_state_string(0) for s in samples} == {state.information_state_string(0)}
    assert len(Counter(sample.observation_string(1) for sample in samples)) > 4
    restored = game.deserialize_state(samples[0].serialize())
    assert restored.observation_string(1) == samples[0].observation_string(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 2, 30, random_state=chance)
    assert bot.step(state) in state.legal_actions()


def test_openspiels_learning_environment_plays_a_game():
    env = rl_environment.Environment(ludocore.to_openspiel(TicTacToe))
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert step.rewards == [1, -1]


def test_a_move_that_can_be_written_only_later_gets_a_number():
    class Name(Move):
        notation = "name {count}"
        count: Annotated[int, Slot("count", lambda state: [state.outcomes_so_far.get("die", 0)])]

        def play(self, turn):
            turn.finish([]) if self.count else turn.roll(1)

    assert [str(each) for each in ludocore.to_openspiel(toy([Name])).moves] == ["name 0", "name 1"]


@pytest.mark.parametrize(
    ("last_move", "claim"),
    [
        (lambda turn: turn.roll(), "has no chance"),
        (
            lambda turn: [turn.emit(Stepped(), seen_by=NOBODY), turn.finish(["player_0"], WIN)],
            "hides nothing",
        ),
        (lambda turn: turn.finish(scores={"player_0": 1, "player_1": 0}), "is zero-sum"),
    ],
)
def test_a_rare_line_that_contradicts_the_sample_is_reported(last_move, claim):
    state = reach(ludocore.to_openspiel(long_game(last_move)), *["on"] * 29)
    with pytest.warns(RuntimeWarning, match=f"told that Toy {claim}"):
        state.apply_action(0)


@pytest.mark.parametrize(
    ("game", "settings", "reason"),
    [
        ("attacktix", {}, "only a menu"),
        (toy([move(lambda turn: turn.work_out(Roll(["p1"])))]), {}, "fallen pin by an experiment"),
        (toy([move(lambda turn: turn.roll(10**9))]), {}, "at most 100,000"),
        (TicTacToe, {"players": 3}, "2 players"),
        (TicTacToe, {"players": "two"}, "number of players"),
        (TicTacToe, {"options": {"size": 4}}, "size"),
    ],
)
def test_what_cannot_be_converted_is_refused(game, settings, reason):
    with pytest.raises(InvalidInput, match=reason):
        ludocore.to_openspiel(game, **settings)


def test_a_dead_end_is_the_games_fault():
    with pytest.raises(BrokenGame, match="dead end"):
        ludocore.to_openspiel(toy([]))


@pytest.mark.parametrize(("action", "reason"), [(0, "taken"), (9, "0 to 8"), (-2, "0 to 8")])
def test_an_illegal_action_changes_nothing(action, reason):
    state = reach(ludocore.to_openspiel(TicTacToe), "mark 1")
    with pytest.raises(IllegalMove, match=reason):
        state.apply_action(action)
    assert (str(state), state.history()) == ("set-up\nplayer_0: mark 1", [0])


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_without_the_extra_the_error_names_it():
    done = run("import sys; sys.modules['pyspiel'] = None; import ludocore; ludocore.to_openspiel")
    assert done.stderr.strip().endswith("install ludocore's extra `openspiel`.")


def test_a_program_that_converts_a_game_exits_cleanly():
    done = run("import ludocore; ludocore.to_openspiel('totally-spies').observation_tensor_shape()")
    assert (done.returncode, done.stderr) == (0, "")


def test_named_players_get_the_information_states_of_a_position_with_those_names():
    game = ludocore.to_openspiel(TicTacToe, ["zoë", "7"])
    expected = ludocore.start(TicTacToe, ["zoë", "7"]).information_state("7")
    for each in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert each.new_initial_state().information_state_string(1) == expected


def test_the_names_are_checked_like_those_of_a_match():
    with pytest.raises(InvalidInput, match="Two players are called"):
        ludocore.to_openspiel(TicTacToe, ["ana", "Ana"])


def test_solving_an_endless_game_warns_but_playing_it_for_long_does_not(recwarn):
    stop = move(lambda turn: turn.finish([]), "stop")
    game = ludocore.to_openspiel(toy([move(lambda turn: turn.pass_to()), stop]))
    reach(game, *["go"] * 250)
    assert not recwarn
    with pytest.warns(RuntimeWarning, match="need a finite tree"), pytest.raises(RecursionError):
        cfr.CFRSolver(game)
