import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import pytest

import ludocore
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.simulation import workers
from tests.bots import custom_bots

RANDOM = ["random", "random"]


def run(*given, **named):
    """The report, and each game."""
    games = []
    return ludocore.simulate(*given, on_game=games.append, **named), games


def test_the_report_adds_up_the_games():
    result, games = run(TicTacToe, ["greedy", "random"], 200, seed=1, jobs=1)
    assert [game.seats for game in games[:3]] == [[2, 1], [1, 2], [2, 1]]
    assert [rate.wins for rate in result.bots] == [
        sum(game.winners == [game.seats[bot]] for game in games) for bot in (0, 1)
    ]
    assert [rate.wins for rate in result.seats] == [
        sum(game.winners == [seat] for game in games) for seat in (1, 2)
    ]
    assert result.nobody.wins == sum(not game.winners for game in games) > 0
    assert result.bots[0].low > result.bots[1].high
    plies = sorted(game.plies for game in games)
    lengths = result.lengths
    assert (lengths.least, lengths.median, lengths.most) == (plies[0], plies[99], plies[-1])
    assert lengths.mean == pytest.approx(sum(plies) / 200)
    assert result.scores[0].mean == result.bots[0].rate


def test_a_shared_win_is_split():
    class Friendly(TicTacToe):
        def set_up(self, turn):
            turn.finish(turn.state.players)

    result = ludocore.simulate(Friendly, RANDOM, 3)
    assert [(rate.name, rate.wins) for rate in result.bots] == [
        ("random 1", 1.5),
        ("random 2", 1.5),
    ]


@pytest.mark.slow
def test_the_results_are_the_same_for_any_number_of_jobs():
    bots = ["mcts@10", custom_bots.Seeded, custom_bots.Counting(), "greedy"]
    one, two, three = (run("totally-spies", bots, 7, seed=5, jobs=jobs) for jobs in (1, 2, 3))
    assert one == two == three
    assert one[0].games == 7


@pytest.mark.slow
def test_the_results_are_the_same_under_any_hash_seed():
    program = """
import ludocore
for game in ludocore.games():
    ludocore.simulate(game, ["greedy", "mcts@5"], 1, seed=1, longest=150, on_game=print, library=(kept := ludocore.open()))
    print([entry["text"] for entry in kept.find("last").log()])
"""  # noqa: E501
    one, other = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | hashed).split(
            b"\n"
        )
        for hashed in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"})
    )
    assert one[1::2] == other[1::2]
    assert len(one[1::2]) == len(ludocore.games())


def test_near_seeds_share_no_game_and_no_seed_is_a_new_one():
    one, other = ({game.seed for game in run(Pig, RANDOM, 9, seed=s, jobs=1)[1]} for s in (1, 2))
    assert not one & other
    assert len({ludocore.simulate(TicTacToe, RANDOM, 1).seed for _ in range(5)}) > 1


def test_any_game_can_be_repeated_from_its_seed_and_stored():
    game, library = run(Pig, ["greedy", "random"], 4, seed=1, jobs=1)[1][3], ludocore.open()
    (again,) = run(Pig, ["greedy", "random"], 1, seed=game.seed, library=library)[1]
    match = library.get(again.match)
    assert match.ply == game.plies
    assert [match.result.scores[f"p{seat}"] for seat in game.seats] == game.scores
    assert match.audit().ok


def test_a_bot_that_raises_is_reported_with_the_seed_that_repeats_it():
    bots = [custom_bots.scared_of_the_centre, "random"]
    result = ludocore.simulate(TicTacToe, bots, 90, seed=1, jobs=2)
    assert (result.games + result.failed, len(result.failures)) == (90, 20)
    assert result.games > 0
    failure = result.failures[-1]
    assert "The bot scared_of_the_centre, as p" in failure.error
    assert f"seed {failure.seed}: {failure.error}" in str(result)
    assert ludocore.simulate(TicTacToe, bots, 1, seed=failure.seed).failures == [failure]


def test_a_game_that_never_ends_is_reported():
    result = ludocore.simulate(Pig, [custom_bots.first, custom_bots.first], 1, seed=3, longest=500)
    assert (result.games, result.failed) == (0, 1)
    assert "seed 3: The game is not over after 500 moves." in str(result)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(ludocore.LudocoreError, match="worker failed at the game with seed 4 "):
        ludocore.simulate(TicTacToe, [custom_bots.dying, "random"], 5, seed=4, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_reports_what_was_finished(jobs):
    games = []

    def interrupt(game):
        games.append(game)
        if len(games) == 5:
            raise KeyboardInterrupt

    result = ludocore.simulate(TicTacToe, RANDOM, 10**8, jobs=jobs, on_game=interrupt)
    assert (result.games, result.interrupted) == (5, True)


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(games):
        tracemalloc.start()
        ludocore.simulate(TicTacToe, RANDOM, games, jobs=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) < peak(200) + 20_000


def test_what_cannot_be_sent_to_other_processes_is_played_here_unless_jobs_are_asked_for():
    class Local(TicTacToe):
        pass

    lock = threading.Lock()
    for game, bot in ((Local, "random"), (TicTacToe, lambda p: lock and custom_bots.first(p))):
        assert ludocore.simulate(game, [bot, "random"], 4).games == 4
        with pytest.raises(ludocore.InvalidInput, match="With one job it will run"):
            ludocore.simulate(game, [bot, "random"], 4, jobs=2)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bots": "greedy"}, "must be a list"),
        ({"bots": ["greedy"]}, "2 to 4 players, not 1"),
        ({"bots": ["gredy", "random"]}, 'Did you mean "greedy"'),
        ({"n": 0}, "number of games must be from 1"),
        ({"jobs": 0}, "number of jobs must be from 1"),
        ({"seed": "x"}, "seed must be from 0"),
        ({"n": "2"}, 'not the text "2"'),
        ({"library": "games.db"}, "is not a library"),
        ({"on_game": ["games"]}, "must be a function"),
        ({"jobs": 2, "cluster": "localhost:1"}, "not both"),
        ({"cluster": "nonsense://"}, "No Dask scheduler .*known schemes"),
        ({"options": {"chance": "manual"}}, "manual chance"),
    ],
)
def test_a_simulation_that_cannot_work_is_refused(given, message):
    with pytest.raises(ludocore.LudocoreError, match=message):
        ludocore.simulate("tikal", **{"bots": RANDOM} | given)


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    settings = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, host="127.0.0.1", **settings) as started:
        yield started


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_results(cluster, tmp_path, monkeypatch):
    bots, games = [custom_bots.Slow(tmp_path), "random"], []

    def lose_a_worker(game):
        games.append(game)
        if len(games) == 5:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)

    doomed, address = cluster.workers[0].pid, cluster.scheduler_address
    result = ludocore.simulate(TicTacToe, bots, 80, seed=1, cluster=address, on_game=lose_a_worker)
    at_work = {int(path.name) for path in tmp_path.iterdir()}
    assert doomed in at_work
    assert os.getpid() not in at_work
    assert (result, games) == run(TicTacToe, bots, 80, seed=1, jobs=1)

    monkeypatch.setattr(workers, "CLUSTER_TIMEOUT", 1)
    cluster.scale(0)
    cluster.sync(cluster._correct_state)
    with pytest.raises(ludocore.InvalidInput, match="has no workers"):
        ludocore.simulate(TicTacToe, bots, 80, cluster=address)
