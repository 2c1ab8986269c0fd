"""Teams, low scores and payoffs, and what resigning does to them."""

from typing import Literal

import pytest

import ludocore
from ludocore import BrokenGame, InvalidInput, NotAllowed, Result
from ludocore.engine import Event, Game, Goal, Move, State
from ludocore.engine.position import referee_of
from tests.toys import TWO, move, toy

FOUR = ["ana", "bo", "cy", "di"]
SCORES = dict(zip(FOUR, [8, 5, 0, 4], strict=True))


def table(goal, finish=lambda turn: turn.finish(), **methods):
    game = toy([move(finish)], players=4, goal=goal, scores=lambda *_: SCORES, **methods)
    return ludocore.start(game, FOUR)


def ended(position):
    position.play("go")
    return position.result.winners, list(position.payoffs.values())


@pytest.mark.parametrize(
    ("goal", "winners", "payoffs"),
    [
        (Goal(), ["ana"], [1, -1, -1, -1]),
        (Goal(best="lowest"), ["cy"], [-1, -1, 1, -1]),
        (Goal(payoff="score"), ["ana"], [8, 5, 0, 4]),
        (Goal(best="lowest", payoff="score"), ["cy"], [-8, -5, 0, -4]),
        (Goal(best="lowest", payoff=lambda points: 26 - points), ["cy"], [18, 21, 26, 22]),
        (Goal(teams=2), ["bo", "di"], [-1, 1, -1, 1]),
        (Goal(teams=2, best="lowest", payoff="score"), ["ana", "cy"], [-4, -4.5, -4, -4.5]),
        (Goal(teams=lambda s: [s.players[:3], s.players[3:]]), FOUR[:3], [1, 1, 1, -1]),
    ],
)
def test_the_winners_and_the_payoffs_follow_from_the_goal(goal, winners, payoffs):
    position = table(goal)
    assert position.payoffs is None
    assert ended(position) == (winners, payoffs)
    assert (position.result.scores, position.result.reason) == (SCORES, "finished")


def test_partners_win_with_a_winner_who_is_named():
    assert ended(table(Goal(teams=2), lambda turn: turn.finish(["cy"])))[0] == ["ana", "cy"]


def test_a_cooperative_game_is_won_or_lost_by_everybody():
    assert ended(table(Goal(teams=1), lambda turn: turn.finish(["bo"]))) == (FOUR, [1] * 4)
    assert ended(table(Goal(teams=1), lambda turn: turn.finish([]))) == ([], [-1] * 4)
    with pytest.raises(BrokenGame, match="the scores cannot say whether it has won"):
        table(Goal(teams=1)).play("go")


@pytest.mark.parametrize("winners", [[], FOUR])
def test_a_draw_is_worth_nothing(winners):
    assert ended(table(Goal(), lambda turn: turn.finish(winners))) == (winners, [0] * 4)


def test_the_default_evaluation_is_the_lead_over_the_best_other_team():
    assert table(Goal(best="lowest")).evaluate("bo") == -5
    assert table(Goal(teams=2)).evaluate("di") == 0.5
    assert table(Goal(teams=1)).evaluate("cy") == 4.25


@pytest.mark.parametrize("wrong", [{"best": "low"}, {"teams": 0}, {"teams": [TWO]}, {"payoff": 1}])
def test_a_wrong_goal_is_explained(wrong):
    with pytest.raises(BrokenGame, match=f"A goal's `{next(iter(wrong))}` is"):
        Goal(**wrong)


def test_every_player_needs_one_team_and_a_score():
    with pytest.raises(BrokenGame, match="must put each of ana, bo, cy and di in one team"):
        table(Goal(teams=lambda _: [["ana"], ["bo"]])).play("go")
    with pytest.raises(BrokenGame, match="needs the winners, or a score for each of ana and bo"):
        ludocore.start(toy([move(lambda turn: turn.finish())]), TWO).play("go")


def test_the_last_side_wins_when_the_others_resign():
    position = table(Goal(teams=2, payoff="score"))
    for player in ["ana", "di"]:
        referee_of(position).resign(player)
        assert not position.over
    with pytest.raises(NotAllowed, match="ana has resigned already"):
        referee_of(position).resign("Ana")
    referee_of(position).resign("bo", "timeout")
    assert (position.result.winners, position.result.reason) == (["cy"], "timeout")
    assert list(position.payoffs.values()) == [-1, -1, 1, -1]
    with pytest.raises(NotAllowed, match="over already"):
        referee_of(position).resign("cy")


def test_a_cooperative_game_goes_on_until_everybody_has_resigned():
    position = table(Goal(teams=1))
    for player in FOUR:
        assert not position.over
        referee_of(position).resign(player)
    assert (position.result.winners, position.result.reason) == ([], "resigned")


@pytest.mark.parametrize("finish", [lambda t: t.finish(), lambda t: t.finish(["ana"], SCORES)])
def test_a_player_who_resigned_cannot_win_with_the_best_score(finish):
    position = table(Goal(payoff="score"), finish)
    referee_of(position).resign("ana")
    assert ended(position) == (["bo"], [0, 5, 0, 4])


def test_a_game_may_say_how_a_seat_drops_out():
    position = table(Goal(), after_resignation=lambda _, turn: turn.pass_to())
    events = referee_of(position).resign("ana")
    assert list(map(str, events)) == ["ana resigns.", "It is bo's turn."]


def test_an_adjudication_names_its_winners_and_their_partners():
    position = table(Goal(teams=2))
    referee_of(position).resign("bo")
    with pytest.raises(InvalidInput, match="bo has resigned"):
        referee_of(position).adjudicate(["bo"], "No reason")
    events = referee_of(position).adjudicate(["CY"], "The club closed")
    assert str(events[0]) == "The match is adjudicated: The club closed."
    assert (position.result.winners, position.result.reason) == (["ana", "cy"], "adjudicated")


def test_a_result_equals_one_without_a_reason():
    assert Result(["ana"], {"ana": 1}, "resigned") == Result(["ana"], {"ana": 1})
    assert Result(["ana"], {"ana": 1}, "resigned") != Result([], {"ana": 1}, "resigned")


def test_a_game_may_use_the_plain_names_for_things_of_its_own():
    class Race(State):
        phase: int = 1
        round: int = 2
        resigned: bool = False
        to_act: str = "nobody"
        teams: int = 3

    class Resigned(Event):
        def apply(self, race):
            race.resigned = True

    class Resign(Move):
        notation = "resign {phase}"
        phase: Literal["now"]
        during = "never"

        def play(self, turn):
            turn.emit(Resigned())
            turn.finish(["bo"])

    class Released(Game):
        id, player_counts, state, moves, events = "released", [2], Race, [Resign], [Resigned]
        goal, teams, payoffs = 100, 1, {}

        def scores(self, race):
            return {"ana": 7, "bo": 3}

    position = ludocore.start(Released, TWO)
    assert position.to_act == ["ana"]
    position.play("resign now")
    assert position.result == Result(["bo"], {"ana": 0, "bo": 1})
    assert position.payoffs == {"ana": -1, "bo": 1}
    assert list(position.view()) == ["phase", "round", "resigned", "to_act", "teams"]
