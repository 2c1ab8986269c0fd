"""A bot does not end a co-operative game in defeat while the team can still do better."""

from typing import Literal

import pytest

import ludocore
from ludocore.engine import Event, Goal, Move, State
from tests.bots.test_goals import choices, tree_game
from tests.toys import TWO, toy

BOTS = pytest.mark.parametrize("bot", ["greedy", "mcts@30", "expert@30"])
FOR_POINTS = Goal(teams=1, payoff="score")
SUMMIT = 8


class Climb(State):
    height: int = 0


class Climbed(Event):
    def apply(self, climb):
        climb.height += 1


def mountain(points_a_step=0, points_for_leaving=0, scorers=TWO, **parts):
    """The players win 30 points at the summit. Either of them can leave, which loses the game."""

    class Go(Move):
        notation = "go {way}"
        way: Literal["up", "around", "home"]

        def play(self, turn):
            if self.way == "home":
                return turn.finish([], scores(None, turn.state, points_for_leaving))
            if self.way == "up":
                turn.emit(Climbed())
            if turn.state.height == SUMMIT:
                return turn.finish(TWO, scores(None, turn.state, 30))
            return turn.pass_to()

    def scores(_, climb, extra=0):
        return {p: (points_a_step * climb.height + extra) * (p in scorers) for p in TWO}

    return toy([Go], [Climbed], Climb, scores=scores, **parts)


def result_of(bot, game):
    position, bot = ludocore.start(game, TWO), ludocore.bot(bot, 1)
    while not position.over and position.ply < 100:
        position.play(bot.choose(position))
    return position.result


@BOTS
@pytest.mark.parametrize(
    "rules",
    [
        pytest.param({"goal": Goal(teams=1)}, id="only winning counts"),
        pytest.param({"goal": FOR_POINTS}, id="the points come at the end"),
        pytest.param({"goal": FOR_POINTS, "points_a_step": -1}, id="progress costs points"),
        pytest.param({"goal": FOR_POINTS, "points_for_leaving": 2}, id="leaving scores"),
        pytest.param(
            {"goal": FOR_POINTS, "evaluate": lambda _, climb, player: climb.height - SUMMIT},
            id="the evaluation is below the score",
        ),
        pytest.param({"points_a_step": 1, "scorers": ["ana"]}, id="no goal, and bo is behind"),
    ],
)
def test_a_team_of_bots_wins_instead_of_giving_up(bot, rules):
    assert result_of(bot, mountain(**rules)).winners == TWO


@BOTS
def test_a_bot_accepts_a_defeat_that_pays_more_than_a_win(bot):
    assert result_of(bot, mountain(points_for_leaving=40, goal=FOR_POINTS)).scores["ana"] == 40


def test_greedy_banks_its_points_when_playing_on_would_lose_them():
    class Go(Move):
        notation = "go {way}"
        way: Literal["roll", "bank"]

        def play(self, turn):
            if self.way == "bank":
                return turn.finish([], dict.fromkeys(TWO, 5))
            if turn.roll() == 1:
                return turn.finish([], dict.fromkeys(TWO, 0))
            return turn.pass_to()

    assert choices("greedy", ludocore.start(toy([Go], goal=FOR_POINTS), TWO)) == {"bank"}


@pytest.mark.parametrize("goal", [Goal(), Goal(payoff="score")])
def test_mcts_prefers_a_slim_hope_to_a_certain_defeat(goal):
    leaves = {"a": (0, 1)} | {f"b{reply}{last}": (0, 1) for reply in "abcdef" for last in "abc"}
    assert choices("mcts@6", tree_game(leaves | {"bfc": (1, 0)}, goal)) == {"b"}


@pytest.mark.parametrize("goal", [Goal(teams=1), FOR_POINTS])
def test_neither_a_hint_nor_a_review_advises_giving_up(goal):
    with ludocore.open() as library:
        match = library.new(mountain(points_for_leaving=2, goal=goal), TWO)
        assert {str(hint.move) for hint in match.hint(bot="expert@30")} == {"go up", "go around"}
        match.play("go up")
        assert "go home" not in match.review(bot="expert@30", jobs=1).turns[0].better
