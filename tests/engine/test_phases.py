"""Moves that are allowed only in some phases."""

from typing import Literal

import pytest

import ludocore
from ludocore import BrokenGame, IllegalMove
from ludocore.engine import Move, State, during, require
from tests.toys import TWO, move, toy


class Table(State):
    phase: Literal["bidding", "playing", "scoring"] = "bidding"


@during("bidding")
class Bid(Move):
    notation = "bid"

    def play(self, turn):
        turn.enter("playing")


@during("playing", "scoring")
class Lead(Move):
    notation = "lead {card}"
    card: Literal[1, 2]

    def check(self, table, player):
        require(self.card == 1, "You do not hold that card.")

    def play(self, turn):
        turn.finish([])


class Trump(Lead):
    notation = "trump {card}"

    def check(self, table, player):
        pass

    @classmethod
    def legal(cls, table, player):
        return [cls(1), cls(2)]


@during("scoring", otherwise="Finish the hand first.")
class Count(Lead):
    notation = "count {card}"


GAME = toy([Bid, Lead, Trump, Count], state=Table)


def test_only_the_moves_of_the_phase_are_listed():
    position = ludocore.start(GAME, TWO)
    assert list(map(str, position.legal_moves())) == ["bid"]
    assert str(position.play("bid")[0]) == "The playing phase begins."
    assert position.view() == {"phase": "playing"}
    assert list(map(str, position.legal_moves())) == ["lead 1", "trump 1", "trump 2"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("lead 2", '"lead" is allowed only in the playing or scoring phase, and this is the bid'),
        ("trump 1", '"trump" is allowed only in the playing or scoring phase'),
        ("count 1", "Finish the hand first."),
    ],
)
def test_a_move_of_another_phase_is_refused_before_its_own_check(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        ludocore.start(GAME, TWO).play(text)


def test_a_moves_own_check_still_runs_in_its_phase():
    position = ludocore.start(GAME, TWO)
    position.play("bid")
    with pytest.raises(IllegalMove, match="You do not hold that card"):
        position.play("lead 2")


def test_a_misspelt_or_undeclared_phase_is_explained():
    with pytest.raises(BrokenGame, match=r'`during` on Go: No phase "biding"\. Did you mean'):
        ludocore.start(toy([during("biding")(move(print))], state=Table), TWO)
    with pytest.raises(BrokenGame, match="State needs a field called `phase`"):
        ludocore.start(toy([Bid]), TWO)
    with pytest.raises(BrokenGame, match='No phase "paying"'):
        ludocore.start(toy([move(lambda turn: turn.enter("paying"))], state=Table), TWO).play("go")
    with pytest.raises(BrokenGame, match="needs the names of the phases"):
        during(Bid)
