"""`check` still finds the leaks of a game that keeps its secrets in components."""

from typing import Annotated, Literal

import pytest

from ludocore.engine import EVERYONE, Event, Move, Secret, Slot, require
from ludocore.testing import ConformanceError, check_game
from tests.engine.card_table import game
from tests.toys import move

Card = Annotated[str, Slot("card", "abcdef")]


def deal(turn, table):
    turn.deal_cards(table.deck, table.hands.of("p1"), 2)
    turn.deal_cards(table.deck, table.racks.of("p1"))
    turn.deal_cards(table.deck, table.stack)
    turn.roll_dice(table.dice.of("p2"))


class Bury(Move):
    notation = "bury {card}"
    card: Secret[Card]

    def check(self, table, player):
        require(self.card in table.hands[player], "You do not hold that card.")

    def play(self, turn):
        turn.move_cards(turn.state.hands.of(turn.player), turn.state.kitty, self.card)
        turn.finish([])


class BuryOpenly(Bury):
    card: Card


class Pick(Move):
    notation = "pick {number}"
    number: Secret[Literal[1, 2, 3]]

    def play(self, turn):
        turn.set_dice(turn.state.dice.of(turn.player), self.number)
        turn.finish([])


class PickOpenly(Pick):
    number: Literal[1, 2, 3]


class Peek(Move):
    notation = "peek {card}"
    card: Card

    def check(self, table, player):
        require(self.card not in table.racks[player], "That card is in your rack.")

    def play(self, turn):
        turn.finish([])


class Announced(Event):
    reveals = True
    has_one: bool


def then_stop(play):
    return [move(lambda turn: (play(turn, turn.state), turn.finish([])))]


def deduce(turn, table):
    if "a" not in table.hands["p1"]:
        turn.rule_out(table.hands.of("p1"), "a", "as")


def announce_and_deduce(turn, table):
    turn.emit(Announced("a" in table.hands["p1"]))
    deduce(turn, table)


def draw_openly(turn, table):
    turn.move_cards(table.deck, table.kitty, turn.draw("card", table.deck, seen_by=EVERYONE))


def draw_by_the_die(turn, table):
    turn.deal_cards(table.deck, table.kitty, 1 + table.dice["p2"][0] % 2)


LEAKS = {
    "a view of a pile": ({"view": lambda _, table, viewer: {"top": table.stack[-1]}}, "view shows"),
    "a view of dice": ({"view": lambda _, table, viewer: {"die": table.dice["p2"]}}, "view shows"),
    "a view of one's own rack": (
        {"view": lambda _, table, viewer: {"mine": table.racks[viewer]}},
        "view shows",
    ),
    "a refusal": ({"moves": [Peek]}, "depends on a secret"),
    "a card in an open move": ({"moves": [BuryOpenly]}, "`card: Secret[...]`"),
    "a value in an open move": ({"moves": [PickOpenly]}, "`number: Secret[...]`"),
    "an open draw": ({"moves": then_stop(draw_openly)}, "use a place that is face up"),
    "an open roll": (
        {"moves": then_stop(lambda turn, table: turn.set_dice(table.dice.of("p1"), turn.roll()))},
        "shows the die to everybody",
    ),
    "an unfounded deduction": ({"moves": then_stop(deduce)}, "`turn.rule_out` tells everybody"),
    "a number of cards": ({"moves": then_stop(draw_by_the_die)}, "depends on a secret"),
    "an imagine that forgets": ({"imagine": lambda *_: None}, "`imagine` does not replace"),
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_found_and_its_cause_is_named(name):
    parts, cause = LEAKS[name]
    with pytest.raises(ConformanceError) as failure:
        check_game(game(deal, **parts))
    assert failure.value.check == "secrets"
    assert cause in failure.value.cause


@pytest.mark.parametrize("moves", [[Bury], [Pick], then_stop(announce_and_deduce)])
def test_the_same_games_pass_without_the_leak(moves):
    assert check_game(game(deal, moves=moves, events=[Announced])).twins_compared > 0
