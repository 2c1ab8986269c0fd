import json
import os
from pathlib import Path

import pytest

import ludocore
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from tests.auction import Auction
from tests.duel import DEAL, Duel
from tests.games.notation import play
from tests.review.boxes import Boxes

EXAMPLES = Path(__file__).parents[2] / "examples/games"
GAME = "peek; open right [left]; open left [left]; peek; open left [left]; open left"


def spans(review):
    return [(turn.player, turn.first_ply, turn.last_ply) for turn in review.turns]


def quick(match, **settings):
    return match.review(**{"bot": "expert@100", "jobs": 1} | settings)


@pytest.fixture
def boxes(new):
    return new(Boxes, GAME, outcomes=["left"])


def test_a_turn_has_the_plies_that_the_log_gives_its_moves(boxes):
    assert spans(quick(boxes)) == [("ana", 1, 2), ("bo", 3, 3), ("ana", 4, 5), ("bo", 6, 6)]
    assert [entry["move"] for entry in boxes.log() if entry["ply"] in (4, 5)] == [
        "peek",
        "open left",
    ]


def test_a_match_without_moves_has_no_turns(new, tmp_path):
    review = quick(new(Boxes))
    assert (review.turns, review.turning_points) == ([], [])
    assert "No move has been made" in str(review)
    review.plot(tmp_path / "empty.svg")


def test_undone_moves_are_left_out_and_a_fork_keeps_the_losses(boxes):
    whole = quick(boxes).turns
    assert [turn.loss for turn in quick(boxes.fork(3)).turns] == [t.loss for t in whole[:2]]
    boxes.undo(3)
    assert quick(boxes).turns == whole[:2]


def test_a_resignation_and_an_abandonment_are_no_turns(new):
    match = new(Pig, "roll [4]", players=["ana", "bo", "cy"])
    match.resign("cy")
    play(match, "hold; roll [5]")
    match.abandon()
    assert spans(quick(match)) == [("ana", 1, 1), ("ana", 3, 3), ("bo", 4, 4)]


def test_a_move_out_of_turn_is_listed_but_not_judged(new):
    review = quick(new(Duel, "bo: shout; show c9", outcomes=DEAL), bot="expert@10")
    assert spans(review) == [("bo", 1, 1), ("ana", 2, 2)]
    assert review.turns[0].loss == 0


def test_each_player_has_their_own_turn_in_a_round(new):
    moves = "bo: bid one; ana: bid three; bo: tidy some; bo: tidy all; ana: tidy all"
    review = quick(new(Auction, moves))
    assert spans(review) == [("bo", 1, 1), ("ana", 2, 2), ("bo", 3, 4), ("ana", 5, 5)]
    assert review.turns[0].better == ["bid three"]


@pytest.mark.parametrize("bot", ["greedy", "mcts@50", "expert@0.05s", lambda _: "open left"])
def test_any_bot_can_propose_the_better_moves(new, bot):
    turn = quick(new(Boxes, "peek; open right", outcomes=["left"]), bot=bot).turns[0]
    assert (turn.loss, turn.better) == (10, ["peek", "open left"])


def test_progress_is_reported_at_the_start_and_after_each_turn(boxes):
    reports = []
    quick(boxes, progress=lambda *report: reports.append(report))
    assert reports == [(done, 4) for done in range(5)]


@pytest.mark.slow
def test_other_processes_give_the_same_review(boxes, tmp_path):
    def bot(position):
        (tmp_path / str(os.getpid())).touch()
        return position.legal_moves()[0]

    shared = quick(boxes, bot=bot, jobs=2)
    assert str(os.getpid()) not in (workers := [file.name for file in tmp_path.iterdir()])
    assert workers
    assert shared == quick(boxes, bot=bot)


def test_a_game_that_cannot_be_imported_is_reviewed_in_this_process(new):
    class Local(TicTacToe):
        id = "local"

    assert len(quick(new(Local, "mark 1; mark 2; mark 3"), jobs=2).turns) == 3


@pytest.mark.slow
def test_a_worker_that_dies_is_reported(boxes):
    with pytest.raises(ludocore.LudocoreError) as failure:
        quick(boxes, bot=lambda _: os._exit(1), jobs=2)
    assert failure.value.code == "worker_failed"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"bot": "exprt"}, 'Did you mean "expert"'),
        ({"bot": "expert@0"}, "iterations"),
        ({"jobs": 0}, "number of jobs"),
        ({"progress": True}, "progress must be a function"),
    ],
)
def test_a_bad_argument_is_refused(boxes, settings, message):
    with pytest.raises(ludocore.LudocoreError, match=message):
        quick(boxes, **settings)


def test_the_report_names_the_turning_points(boxes):
    review = quick(boxes)
    assert [turn.first_ply for turn in review.turning_points] == [1, 3, 6]
    assert review.loss["ana"] == 10
    assert (
        "  Ply 1-2: ana lost 10.00 by their decisions.\n"
        "    Played: peek, open right [left]\n"
        "    Better than open right at ply 2: open left\n"
    ) in str(review)
    facts = json.loads(json.dumps(review.as_dict()))
    assert facts["turning_points"][0] == facts["turns"][0]
    assert facts["turns"][1]["standings"] == {"ana": -11, "bo": 11}


def test_the_noise_of_random_play_is_no_turning_point(new):
    review = new(TicTacToe, "mark 7").review()
    assert review.turns[0].loss > 0
    assert "No turn stands out." in str(review)


def test_only_the_five_largest_swings_are_turning_points(new):
    moves = "roll [6]; roll [6]; roll [1];" + "roll [1];" * 6 + "roll [6]; roll [1]"
    plies = [turn.first_ply for turn in quick(new(Pig, moves), bot="expert@1").turning_points]
    assert (len(plies), plies[0], plies[-1]) == (5, 1, 10)


def test_the_plot_shows_names_as_they_are(new, tmp_path):
    review = quick(new(Boxes, "open left; peek", players=["_ana", "bo"]))
    review.plot(tmp_path / "course.svg")
    assert "_ana" in (tmp_path / "course.svg").read_text()
    with pytest.raises(ludocore.InvalidInput, match="must end in"):
        review.plot(tmp_path / "course.txt")


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [*ludocore.games(), *sorted(EXAMPLES.glob("*.py"))], ids=os.path.basename
)
def test_every_game_has_hints_and_better_moves_that_are_legal(new, game):
    count = 4 if getattr(game, "stem", "") in ("hearts", "euchre") else 2
    match = new(game, players=["ana", "bo", "cy", "di"][:count])
    bot = ludocore.bot("random", 1)
    match.at(0).play(match.hint(bot="expert@10")[0].move)
    while not match.over and match.ply < (14 if isinstance(game, str) else 5):
        match.play(bot.choose(match))
    review = quick(match, bot="expert@10")
    assert sum(len(turn.moves) for turn in review.turns) == match.ply
    for turn in review.turns:
        assert turn.loss >= 0
        assert bool(turn.better) == bool(turn.loss)
        position = match.at(turn.first_ply - 1)
        for move in turn.better:
            position.play(move, player=turn.player)


def test_what_is_stored_of_a_review_or_a_hint_does_not_depend_on_the_language(new):
    match = new("tikal", "place a3 3; end", outcomes=["A3"])

    def analyses():
        hints = [hint.as_dict() for hint in match.hint(bot="expert@20")]
        return hints, match.review(bot="expert@20", jobs=1).as_dict()

    with ludocore.language("fr"):
        french = analyses()
    assert french == analyses()
