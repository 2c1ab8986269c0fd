"""Playing games in worker processes or on a Dask cluster.

The results are yielded in order. Only a few batches are in progress at once, which bounds memory.
"""

import textwrap
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from ludocore.engine.errors import InvalidInput, LudocoreError
from ludocore.engine.matching import whole_number
from ludocore.engine.phrases import printable, quoted
from ludocore.loading.processes import process_pool, why_not_picklable
from ludocore.simulation.runner import GameRecord, GameRunner

CLUSTER_TIMEOUT = 30
"""Seconds to wait for a cluster's scheduler, and for its first worker."""

_MOST_JOBS = 1024
_SECONDS_A_BATCH = 0.2
_LARGEST_BATCH = 2000
_BATCHES_A_WORKER = 4

# A function that submits work and returns a future, and a function that counts the workers.
_Pool: TypeAlias = tuple[Callable[..., Any], Callable[[], int]]


def play_all(
    runner: GameRunner, seeds: range, jobs: int | None, cluster: str | None
) -> Generator[GameRecord, None, None]:
    """Play one game for each seed, in this process or in others, and yield the games in order."""
    if jobs is not None:
        jobs = whole_number(jobs, "The number of jobs", 1, _MOST_JOBS)
        if cluster is not None:
            raise InvalidInput("Give a number of jobs or a cluster, not both.")
    alone = cluster is None and (jobs == 1 or len(seeds) == 1)
    obstacle = None if alone else why_not_picklable(runner.game, runner)
    if obstacle and (jobs or cluster):
        raise InvalidInput(f"Other processes cannot be used: {obstacle}. With one job it will run.")
    if alone or obstacle:
        yield from map(runner.play, seeds)
    else:
        with _process_pool(jobs, len(seeds)) if cluster is None else _dask_pool(cluster) as pool:
            yield from _results_in_order(runner, seeds, *pool)


def _play_batch(runner: GameRunner, seeds: range) -> tuple[float, list[GameRecord]]:
    start = time.perf_counter()
    games = [runner.play(seed) for seed in seeds]
    return time.perf_counter() - start, games


def _results_in_order(
    runner: GameRunner, seeds: range, submit: Callable[..., Any], workers: Callable[[], int]
) -> Iterator[GameRecord]:
    running: deque[tuple[range, Any]] = deque()
    size = 1
    while seeds or running:
        room = _BATCHES_A_WORKER * max(1, workers())
        try:
            while seeds and len(running) < room:
                # Batches get smaller towards the end, so that all workers finish together.
                taken = min(size, len(seeds) // room + 1)
                running.append((seeds[:taken], submit(_play_batch, runner, seeds[:taken])))
                seeds = seeds[taken:]
            seconds, games = running[0][1].result()
        except KeyboardInterrupt:
            for _, future in running:
                if future.done() and not future.cancelled() and not future.exception():
                    yield from future.result()[1]
            raise
        except Exception as error:
            first = running[0][0][0] if running else seeds[0]
            cause = _one_line(f"{type(error).__name__}: {error}")
            message = f"A worker failed at the game with seed {first} or a later one ({cause})."
            raise LudocoreError(message, code="worker_failed") from error
        running.popleft()
        size = max(1, min(_LARGEST_BATCH, int(len(games) * _SECONDS_A_BATCH / (seconds + 1e-6))))
        yield from games


@contextmanager
def _process_pool(jobs: int | None, games: int) -> Iterator[_Pool]:
    with process_pool(jobs, games) as (submit, count):
        yield submit, lambda: count


@contextmanager
def _dask_pool(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client
        from distributed.comm.addressing import parse_address
        from distributed.comm.registry import get_backend
    except ImportError:
        raise InvalidInput("A cluster needs Dask: install ludocore's extra `cluster`.") from None
    connect: Any = Client
    try:
        # A client that was given an unknown scheme would hold up the program's exit for a minute.
        get_backend(parse_address(str(address))[0])
        client = connect(str(address), timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = _one_line(str(error))
        raise InvalidInput(f"No Dask scheduler answers at {quoted(address)} ({cause}).") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
        except TimeoutError:
            raise InvalidInput(f"The cluster at {quoted(address)} has no workers.") from None
        yield (
            lambda *work: client.submit(*work, pure=False),
            lambda: sum(client.nthreads().values()),
        )


def _one_line(cause: str) -> str:
    return printable(textwrap.shorten(cause, 400, placeholder="..."))
