"""Every kind of bot can choose for any of the players whom a round is waiting for."""

from typing import Annotated

import pytest

import ludocore
from ludocore.bots.base import Bot
from ludocore.engine import Move, Slot, require
from tests.bots import custom_bots
from tests.toys import toy

THREE = ["ana", "bo", "cy"]


class Say(Move):
    notation = "say {name} {number}"
    name: Annotated[str, Slot("name", THREE)]
    number: Annotated[int, Slot("number", [1, 2])]

    def check(self, state, player):
        require(self.name == player, "Say your own name.")

    def play(self, turn):
        pass


def roll_call(sealed):
    return toy(
        [Say],
        players=3,
        set_up=lambda _, turn: turn.pass_to_all(sealed=sealed),
        after_round=lambda _, turn: turn.finish([]),
    )


class OneArgument(Bot):
    """A subclass as the first release had them."""

    name = "one argument"

    def choose(self, position):
        return position.legal_moves()[-1]


class Heir(OneArgument):
    def __init__(self):
        pass

    def choose(self, position):
        return super().choose(position)


BOTS = ["random", "greedy", "mcts@10", "expert@10", custom_bots.Seeded, OneArgument(1), Heir()]


@pytest.mark.parametrize("sealed", [True, False])
@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_chooses_for_the_players_of_a_round_in_any_order(bot, sealed):
    position, bot = ludocore.start(roll_call(sealed), THREE), ludocore.bot(bot, 1)
    assert bot.choose(position).name == "ana"
    for player in ("cy", "BO", "ana"):
        position.play(bot.choose(position, player), player=player)
    assert position.over


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_refuses_to_choose_for_somebody_whom_the_game_is_not_waiting_for(bot):
    position, bot = ludocore.start(roll_call(True), THREE), ludocore.bot(bot, 1)
    position.play("say bo 1", player="bo")
    with pytest.raises(ludocore.IllegalMove, match="waiting for ana and cy, not for bo"):
        bot.choose(position, player="bo")
    with pytest.raises(ludocore.NotFound, match='Did you mean "ana"'):
        bot.choose(position, "anna")


def test_a_users_bot_is_still_to_move_after_it_has_tried_a_move_that_failed():
    def clumsy(position):
        with pytest.raises(ludocore.IllegalMove):
            position.play("say cy 1 [6]")
        return f"say {position.to_move} 2"

    assert ludocore.bot(clumsy).choose(ludocore.start(roll_call(True), THREE), "cy").name == "cy"


def test_a_subclass_keeps_the_other_arguments_of_its_own_choose():
    class Indexing(Bot):
        def choose(self, position, index=0):
            return position.legal_moves()[index]

    position, bot = ludocore.start(roll_call(True), THREE), Indexing(1)
    assert (
        str(bot.choose(position, 1)) == str(bot.choose(position=position, index=1)) == "say ana 2"
    )
    assert str(bot.choose(position, 1, player="bo")) == "say bo 2"
