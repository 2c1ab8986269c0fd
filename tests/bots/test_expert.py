"""The `expert` bot plans whole turns in any game, and follows a game's suggestions."""

from typing import Literal

import pytest

import ludocore
from examples.games.goofspiel import Goofspiel
from examples.games.hanabi import Hanabi
from examples.games.kuhn_poker import KuhnPoker
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.bots.budget import Budget
from ludocore.bots.planning import best_plans
from ludocore.engine import NOBODY, Event, Move, Secret, State, require
from ludocore.engine.position import referee_of
from tests.toys import TWO, toy


class Word(State):
    letters: str = ""
    hidden: Secret[str] = ""


class Spelt(Event):
    letters: str

    def apply(self, word):
        word.letters = self.letters


class Hidden(Event):
    letter: Secret[str]

    def apply(self, word):
        word.hidden = self.letter


class Shown(Spelt):
    reveals = True


def spelling(worth, length=3, order=str, **methods):
    """A turn spells a word. `?` adds the hidden letter, x or y. `worth` values each word."""

    class Add(Move):
        notation = "add {letter}"
        letter: Literal["a", "b", "?"]

        def check(self, word, player):
            require(self.letter != "?" or any("x" in each for each in worth), "Nothing is hidden.")

        def play(self, turn):
            word = turn.state
            if self.letter == "?":
                turn.emit(Shown(word.letters + word.hidden))
            else:
                turn.emit(Spelt("".join(order(word.letters + self.letter))))
            if len(word.letters) >= length:
                turn.pass_to()

    def set_up(game, turn):
        turn.emit(Hidden(turn.draw("letter", ["x", "y"], seen_by=NOBODY)), seen_by=NOBODY)

    def imagine(game, word, guess):
        if not {"x", "y"} & set(word.letters):
            word.hidden = guess.choice(["x", "y"])

    methods = {"evaluate": lambda game, word, player: worth.get(word.letters, 0)} | methods
    game = toy([Add], [Spelt, Shown, Hidden], Word, 2, set_up=set_up, imagine=imagine, **methods)
    return ludocore.start(game, TWO, seed=1)


def plans(position, iterations=2000, **settings):
    found = best_plans(referee_of(position), 1, Budget(iterations), **settings)
    return [("".join(move.letter for move in plan.moves), plan.value) for plan in found]


def line(position, letters):
    return tuple(type(position.legal_moves()[0])(letter) for letter in letters)


def test_the_expert_finds_a_turn_that_starts_badly():
    position = spelling({"a": 5, "aa": 6, "aaa": 7, "b": -5, "bb": -9, "bba": 8})
    assert plans(position) == [("bba", pytest.approx(8)), ("aaa", pytest.approx(7))]
    assert str(ludocore.bot("expert", 1).choose(position)) == "add b"


@pytest.mark.parametrize("scale", [1e-12, 1, 1e9])
def test_the_scale_of_the_evaluation_does_not_matter(scale):
    assert plans(spelling({"a": scale, "bb": -scale, "bbab": 2 * scale}, 4))[0][0] == "bbab"


def test_lines_that_reach_the_same_state_are_searched_once():
    valued = []

    def evaluate(game, word, player):
        valued.append(word.letters)
        return word.letters.count("b")

    assert plans(spelling({}, 8, sorted, evaluate=evaluate))[0][0] == "b" * 8
    assert len(valued) < 100  # There are 510 lines, through 44 states.


def test_a_plan_cannot_rely_on_a_secret():
    # Knowing the letter, a player would reach ax or by, and score 10. A guess is worth 5.
    position = spelling({"ax": 10, "by": 10, "bb": 7}, 2)
    assert plans(position)[0] == ("bb", pytest.approx(7))
    assert plans(position, among=[line(position, "a?")])[0][1] == pytest.approx(5, abs=1)


def test_a_plan_makes_use_of_what_it_will_have_seen():
    assert plans(spelling({"xa": 10, "yb": 10, "bb": 7}, 2))[0] == ("?", pytest.approx(10))


def test_a_turn_that_need_never_end_is_ended():
    class Wait(Move):
        notation = "wait"

        def play(self, turn):
            pass

    class Stop(Move):
        notation = "stop"

        def play(self, turn):
            turn.pass_to()

    for worth in (0, 3):
        game = toy([Wait, Stop], [], State, 2, evaluate=lambda *_, worth=worth: worth)
        position = ludocore.start(game, TWO)
        assert {str(ludocore.bot("expert", s).choose(position)) for s in range(4)} == {"stop"}


def test_only_suggested_plans_are_searched_and_the_experts_evaluation_judges_them():
    def expert_plans(game, word, player):
        return [[game.moves[0](letter) for letter in letters] for letters in ("aab", "bab")]

    def expert_evaluation(game, word, player):
        return {"bab": 2, "aaa": 9}.get(word.letters, 0)

    position = spelling({"aab": 9}, expert_plans=expert_plans, expert_evaluation=expert_evaluation)
    assert [letters for letters, _ in plans(position)] == ["bab", "aab"]
    assert plans(position, among=[line(position, "aaa")]) == [("aaa", pytest.approx(9))]


@pytest.mark.parametrize("suggested", [["?a"], ["a?", "b"]])
def test_an_illegal_suggestion_is_blamed_on_the_game(suggested):
    def expert_plans(game, word, player):
        return [[game.moves[0](letter) for letter in letters] for letters in suggested]

    with pytest.raises(ludocore.BrokenGame, match=r'"add \?", which is refused: Nothing is hidden'):
        ludocore.bot("expert", 1).choose(spelling({}, expert_plans=expert_plans))


def test_where_a_turn_is_one_move_the_expert_expects_the_best_reply():
    worth = {"a": 5, "aa": 5, "ab": -9, "b": 1, "ba": 1, "bb": 1}

    def evaluate(game, word, player):
        return worth.get(word.letters[:2], 0) * (1 if player == "ana" else -1)

    position = spelling({}, 1, evaluate=evaluate)
    assert str(ludocore.bot("expert@200", 1).choose(position)) == "add b"


def test_without_an_evaluation_the_expert_still_blocks_a_line():
    position = ludocore.start(TicTacToe, TWO)
    for place in (0, 3, 0):
        position.play(position.legal_moves()[place])
    threat = ludocore.bot("mcts", 1).choose(position)
    assert {ludocore.bot("expert", seed).choose(position) for seed in range(3)} == {threat}


@pytest.mark.parametrize("game", [Goofspiel, Hanabi, KuhnPoker, Pig, "mib2", "totally-spies"])
def test_the_expert_finishes_a_game_and_plays_it_alike_with_the_same_seed(game):
    def moves():
        position, bot, played = ludocore.start(game, TWO, seed=1), ludocore.bot("expert@5", 1), []
        while not position.over:
            played.append(bot.choose(position))
            position.play(played[-1])
        return played

    assert moves() == moves()


def test_the_expert_does_not_follow_a_plan_from_another_position():
    bot, position = ludocore.bot("expert", 1), spelling({"bab": 5})
    assert str(bot.choose(position)) == "add b"
    other = spelling({"bbb": 5})
    other.play("add b")
    assert str(bot.choose(other)) == "add b"


def test_a_sure_win_is_preferred_to_a_gamble_on_a_wider_margin():
    match = ludocore.open().new(Pig, TWO, options={"chance": "manual"})
    for _ in range(17):
        match.play("roll [6]")
    for seed in range(12):
        assert str(ludocore.bot("expert@300", seed).choose(match)) == "hold"
        world = referee_of(match.imagine(seed=seed))
        best, *others = best_plans(world, seed, Budget(300))
        assert str(best.moves[0]) == "hold"
        assert all(plan.value <= best.value for plan in others)
