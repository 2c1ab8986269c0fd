"""How bots rank the ways in which a game can end, and what they say at a dead end."""

from typing import Annotated

import pytest

import ludocore
from ludocore import BrokenGame
from ludocore.engine import Event, Move, Slot, State, require
from tests.toys import TWO, toy

FOUR = ["ana", "bo", "cy", "di"]
SEARCHERS = ["greedy", "mcts@50", "expert@50"]


def choices(bot, players, endings, **methods):
    """What a bot picks from `endings`, which map a word to the winners, or to `None` to play on."""

    class Go(Move):
        notation = "go {way}"
        way: Annotated[str, Slot("way", list(endings))]

        def play(self, turn):
            winners = endings[self.way]
            turn.pass_to() if winners is None else turn.finish(winners)

    position = ludocore.start(toy([Go], players=len(players), **methods), players)
    return {ludocore.bot(bot, seed).choose(position).way for seed in range(20)}


@pytest.mark.parametrize("evaluation", [{}, {"evaluate": lambda *_: -5}], ids=["blind", "guided"])
@pytest.mark.parametrize("bot", SEARCHERS)
@pytest.mark.parametrize(
    ("players", "worse", "better"),
    [
        (["ana"], [], ["ana"]),
        (TWO, [], TWO),
        (TWO, TWO, ["ana"]),
        (FOUR, [], FOUR),
        (FOUR, FOUR, ["ana", "cy"]),
        (FOUR, ["bo", "di"], ["ana", "cy"]),
    ],
)
def test_any_win_beats_no_win_and_a_win_with_fewer_beats_one_with_more(
    bot, evaluation, players, worse, better
):
    assert choices(bot, players, {"worse": worse, "better": better}, **evaluation) == {"better"}


@pytest.mark.parametrize(("players", "winners"), [(FOUR, ["ana", "cy"]), (TWO, TWO)])
def test_greedy_takes_a_shared_win_rather_than_wait(players, winners):
    assert choices("greedy", players, {"wait": None, "win": winners}) == {"win"}


@pytest.mark.parametrize("players", [["ana"], TWO, FOUR])
@pytest.mark.parametrize("progress", [-5, 0, 5])
def test_greedy_plays_on_rather_than_lose_together(players, progress):
    ways = {"lose": [], "wait": None}
    assert choices("greedy", players, ways, evaluate=lambda *_: progress) == {"wait"}


def test_greedy_still_takes_a_draw_when_it_is_behind():
    def scores(_, state):
        return {"ana": 0, "bo": 3}

    assert choices("greedy", TWO, {"draw": [], "wait": None}, scores=scores) == {"draw"}


class Walk(State):
    steps: int = 0


class Stepped(Event):
    def apply(self, walk):
        walk.steps += 1


class Step(Move):
    notation = "step {way}"
    way: Annotated[str, Slot("way", ["left", "right"])]

    def check(self, walk, player):
        require(walk.steps < 2, "The path ends here.")

    def play(self, turn):
        turn.emit(Stepped())
        turn.pass_to()


DEAD_END = "dead end: the game is not over, but ana has no legal move"


@pytest.mark.parametrize("evaluation", [{}, {"evaluate": lambda *_: 0}], ids=["blind", "guided"])
def test_a_search_that_meets_a_dead_end_names_it(evaluation):
    with pytest.raises(BrokenGame, match=DEAD_END):
        ludocore.bot("mcts@50").choose(
            ludocore.start(toy([Step], [Stepped], Walk, **evaluation), TWO)
        )


def test_a_learning_agent_is_not_handed_an_empty_mask_at_a_dead_end():
    environment = ludocore.Environment(toy([Step], [Stepped], Walk))
    environment.reset()
    environment.step(0)
    environment.step(0)
    with pytest.raises(BrokenGame, match="dead end"):
        environment.last()


def test_a_simulation_reports_a_dead_end_and_stores_the_moves_before_it():
    library, games = ludocore.open(), []
    walk = toy([Step], [Stepped], Walk)
    ludocore.simulate(walk, ["random"] * 2, 2, jobs=1, library=library, on_game=games.append)
    assert ["dead end" in game.error for game in games] == [True, True]
    assert [library.get(game.match).ply for game in games] == [1, 1]


@pytest.mark.parametrize("bot", ["random", *SEARCHERS])
def test_a_bot_at_a_dead_end_does_not_say_that_the_match_is_over(bot):
    position = ludocore.start(toy([Step], [Stepped], Walk), TWO)
    position.play("step left")
    position.play("step left")
    with pytest.raises(BrokenGame, match=DEAD_END):
        ludocore.bot(bot).choose(position)
