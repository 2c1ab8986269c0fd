"""Every bot stops when its time is up. The clock here counts the moves that the bots try."""

import pytest

import ludocore
from ludocore.engine import Move, State
from tests.toys import TWO, toy


def tried_by(name, monkeypatch, methods, **limits):
    """How many moves a bot tries in an endless game of dice, if each takes 0.01 seconds."""
    tried = []

    class Roll(Move):
        notation = "roll"

        def play(self, turn):
            tried.append(turn.roll())

    class Throw(Roll):
        notation = "throw"

    for clock in ("monotonic", "thread_time"):
        monkeypatch.setattr(f"ludocore.bots.budget.{clock}", lambda: 1 + len(tried) / 100)
    position = ludocore.start(toy([Roll, Throw], [], State, 2, **methods), TWO)
    assert ludocore.bot(name, 1, **limits).choose(position) in position.legal_moves()
    return len(tried)


GUIDANCE = pytest.mark.parametrize(
    "methods", [{}, {"evaluate": lambda *_: 0}], ids=["blind", "guided"]
)


@GUIDANCE
@pytest.mark.parametrize("name", ["greedy", "mcts", "expert"])
def test_a_bot_stops_in_the_middle_of_a_line_when_its_time_is_up(name, methods, monkeypatch):
    assert 5 <= tried_by(name, monkeypatch, methods, seconds=0.05) <= 7


@GUIDANCE
@pytest.mark.parametrize("name", ["mcts", "expert"])
def test_a_search_without_a_budget_stops_after_a_second(name, methods, monkeypatch):
    assert 100 <= tried_by(name, monkeypatch, methods) <= 102


def test_a_budget_in_iterations_alone_has_no_time_limit(monkeypatch):
    assert tried_by("mcts@2", monkeypatch, {}) > 600
