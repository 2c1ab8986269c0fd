"""The searching bots follow a game's goal, and think fairly in sealed rounds."""

from collections import Counter
from typing import Annotated

import pytest

import ludocore
from ludocore.engine import Event, Goal, Move, Slot, State, require
from ludocore.engine.position import referee_of
from tests.bots.matrix_games import matrix_game, zero_sum
from tests.toys import TWO, toy

FOUR = ["ana", "bo", "cy", "di"]
SEARCHERS = ["greedy", "mcts@150", "expert@150"]
GUIDANCE = pytest.mark.parametrize(
    "evaluation", [{}, {"evaluate": lambda *_: 0}], ids=["blind", "guided"]
)


class Path(State):
    letters: str = ""


class Added(Event):
    letter: str

    def apply(self, path):
        path.letters += self.letter


def tree_game(leaves, goal, **methods):
    """The players add letters in turn. `leaves` maps each whole word to the final scores."""

    class Add(Move):
        notation = "add {letter}"
        letter: Annotated[str, Slot("letter", sorted(set("".join(leaves))))]

        def check(self, path, player):
            require(any(word.startswith(path.letters + self.letter) for word in leaves), "No.")

        def play(self, turn):
            turn.emit(Added(self.letter))
            if (scores := leaves.get(turn.state.letters)) is None:
                return turn.pass_to()
            scores = dict(zip(turn.state.players, scores, strict=True))
            if goal.teams == 1:
                return turn.finish(FOUR[:1] * (scores["ana"] > 0), scores)
            return turn.finish(scores=scores)

    count = len(next(iter(leaves.values())))
    return ludocore.start(toy([Add], [Added], Path, count, goal=goal, **methods), FOUR[:count])


def choices(bot, position, player=None, seeds=6):
    """The last word of each move that the bot chooses with some seed."""
    moves = (ludocore.bot(bot, seed).choose(position, player) for seed in range(seeds))
    return {str(move).split()[-1] for move in moves}


@GUIDANCE
@pytest.mark.parametrize("bot", SEARCHERS)
@pytest.mark.parametrize(
    ("goal", "better", "worse"),
    [
        (Goal(best="lowest"), (1, 5), (5, 1)),
        (Goal(best="lowest"), (3, 3), (5, 1)),
        (Goal(best="lowest", payoff="score"), (2, 1), (3, 9)),
        (Goal(payoff="score"), (8, 9), (2, 1)),
        (Goal(payoff=lambda score: -abs(score - 21)), (20, 0), (25, 0)),
        (Goal(teams=2), (0, 3, 9, 3), (4, 3, 0, 3)),
        (Goal(teams=2, payoff="score"), (0, 0, 9, 0), (4, 0, 4, 0)),
        (Goal(teams=1), (1, 1), (0, 0)),
        (Goal(teams=1, payoff="score"), (1, 9), (4, 4)),
    ],
)
def test_a_bot_takes_the_result_with_the_higher_payoff(bot, evaluation, goal, better, worse):
    assert choices(bot, tree_game({"a": worse, "b": better}, goal, **evaluation)) == {"b"}


@pytest.mark.parametrize("scale", [1, 1000, 10**9])
@pytest.mark.parametrize("factor", [1, 1e-12])
def test_mcts_finds_a_line_that_starts_badly_on_any_scale(scale, factor):
    """After `a`, one of bo's six replies pays well. As a partner, bo will find it."""
    leaves = {f"a{reply}": (0, 0) for reply in "abcde"} | {"af": (9, 9), "ba": (5, 5), "bb": (4, 4)}
    leaves = {word: (scale * a, scale * b) for word, (a, b) in leaves.items()}
    position = tree_game(leaves, Goal(teams=1, payoff=lambda score: factor * score - 7 * factor))
    assert choices("mcts@100", position) == {"a"}


def test_a_payoff_of_one_is_not_mistaken_for_a_proven_best():
    leaves = zero_sum(a=1, b=1, c=1, da=2, db=3)
    assert choices("mcts@100", tree_game(leaves, Goal(payoff="score"))) == {"d"}


def test_mcts_expects_the_opponents_best_reply_where_the_scores_count():
    leaves = zero_sum(aa=100, ab=100, ac=-3, ba=-2, bb=-1)
    assert choices("mcts@100", tree_game(leaves, Goal(payoff="score"))) == {"b"}


def test_greedy_goes_out_although_the_winner_scores_nothing():
    leaves = {"a": (0, 5), "baa": (0, 5), "bab": (4, 0)}
    assert choices("greedy", tree_game(leaves, Goal(best="lowest", payoff="score"))) == {"a"}


def test_a_team_does_not_overlook_a_final_penalty_that_no_move_avoids():
    """The score is 9 after `a` and 5 after `b`, but every line after `a` ends with 1."""
    leaves = {"a" + x + y: (1, 1) for x in "abc" for y in "abc"}
    leaves |= {"b" + x + y: (5, 5) for x in "abc" for y in "abc"}

    def scores(_, path):
        return dict.fromkeys(path.players, {"a": 9, "b": 5, "": 0}[path.letters[:1]])

    position = tree_game(leaves, Goal(teams=1, payoff="score"), scores=scores)
    assert choices("mcts@2", position) == {"b"}


def test_greedy_judges_a_move_by_the_scores_at_its_next_turn():
    leaves = {"aa": (13, 0), "ab": (0, 1), "ba": (1, 0), "bb": (0, 13)}
    assert choices("greedy", tree_game(leaves, Goal(best="lowest", payoff="score"))) == {"b"}


@pytest.mark.parametrize("bot", SEARCHERS)
@pytest.mark.parametrize("goal", [Goal(), Goal(payoff="score")])
def test_a_bot_in_a_resigned_seat_plays_as_if_it_could_win(bot, goal):
    position = tree_game({"a": (0, 1, 2), "b": (3, 1, 2), "c": (0, 2, 1)}, goal)
    referee_of(position).resign("ana")
    assert choices(bot, position) == {"b"}


def test_a_bot_in_a_resigned_seat_does_not_stall_the_game():
    position = ludocore.start("totally-spies", FOUR[:3], seed=1)
    referee_of(position).resign("bo")
    bot = ludocore.bot("greedy", 1)
    while not position.over and position.ply < 500:
        position.play(bot.choose(position))
    assert position.result.winners in (["ana"], ["cy"])


PENNIES_OR_FEE = zero_sum(aa=9, ab=-9, ac=0, ba=-9, bb=9, bc=0, ca=-3, cb=-3, cc=-3)
"""Matching pennies is worth 0 to ana, but -9 if bo could answer it. Her `c` costs 3."""


@GUIDANCE
@pytest.mark.parametrize("bot", SEARCHERS)
def test_a_bot_does_not_fear_an_answer_to_its_sealed_move(bot, evaluation):
    position = ludocore.start(matrix_game(PENNIES_OR_FEE, **evaluation), TWO)
    assert choices(bot, position, seeds=12) == {"a", "b"}


@GUIDANCE
@pytest.mark.parametrize("bot", SEARCHERS)
@pytest.mark.parametrize("player", TWO)
def test_a_bot_judges_a_sealed_move_by_what_it_leads_to(bot, evaluation, player):
    """`c` is safe. `a` or `b` pays more only to somebody who knows the other's move."""
    mine = {"aa": 5, "ab": -9, "ac": -9, "ba": -9, "bb": 5, "bc": -9, "ca": 4, "cb": 4, "cc": 4}
    table = {moves: (score, mine[moves[::-1]]) for moves, score in mine.items()}
    position = ludocore.start(matrix_game(table, **evaluation), TWO)
    assert choices(bot, position, player) == {"c"}
    position.play("pick a", player=TWO[player == "ana"])
    assert choices(bot, position, player) == {"c"}


@pytest.mark.parametrize("bot", SEARCHERS)
def test_neither_a_sealed_move_nor_its_arrival_changes_a_bots_choice(bot):
    def choices_after(*moves):
        position = ludocore.start(matrix_game(PENNIES_OR_FEE), TWO)
        for move in moves:
            position.play(move, player="bo")
        return [ludocore.bot(bot, seed).choose(position).word for seed in range(10)]

    assert choices_after() == choices_after("pick a") == choices_after("pick b")


@GUIDANCE
def test_mcts_expects_a_sensible_move_from_an_opponent_who_has_sealed(evaluation):
    """Against a random bo, `a` would be best. But bo always does better with `b`."""
    table = {"aa": (9, 0), "ab": (0, 9), "ba": (1, 0), "bb": (5, 9)}
    position = ludocore.start(matrix_game(table, **evaluation), TWO)
    position.play("pick a", player="bo")
    assert choices("mcts@300", position) == {"b"}


def test_mcts_mixes_its_moves_in_rock_paper_scissors():
    table = zero_sum(rr=0, rp=-1, rs=1, pr=1, pp=0, ps=-1, sr=-1, sp=1, ss=0)
    position, bot = ludocore.start(matrix_game(table, Goal()), TWO), ludocore.bot("mcts@40", 1)
    counts = Counter(bot.choose(position).word for _ in range(90))
    assert min(counts[word] for word in "rps") > 18
