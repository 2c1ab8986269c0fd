"""What undo, audit and files cost."""

import io
import tracemalloc
from statistics import median

import ludocore
from tests.benchmarks.measuring import (
    NAMES,
    Figure,
    long_game,
    medians,
    random_game,
    reopen,
    seconds,
    stored,
)

LONG = 1200


def undo(folder):
    (seed, line), opening, undoing = long_game(LONG), [], []
    with ludocore.open(folder / "games.db") as library:
        match = stored(library, "totally-spies", 6, seed, line)
        for _ in range(30):
            # Freshly opened, which is the worst case: no earlier undo has left a checkpoint.
            opening.append(seconds(reopen, library, match))
            undoing.append(seconds(match.undo))
            match.redo()
    opening, undoing = median(opening), median(undoing)
    detail = f"{undoing * 1e3:.2f} against {opening * 1e3:.2f} ms"
    yield Figure(
        "An undo at move 1,200 over opening the match", undoing / opening, detail, at_most=1
    )


def audit(folder):
    for game, players in (("tikal", 3), ("totally-spies", 3)):
        yield _audit(folder, game, players)


def _audit(folder, game, players):
    line = random_game(game, players, seed=1)

    def play():
        stored(ludocore.open(), game, players, 1, line)

    with ludocore.open(folder / "games.db") as library:
        match = stored(library, game, players, 1, line)
        auditing, playing = medians(30, match.audit, play)
    detail = f"{auditing * 1e3:.1f} against {playing * 1e3:.1f} ms"
    return Figure(f"An audit over playing in memory, {game}", auditing / playing, detail, at_most=3)


def scale(folder):
    """A match ten times as long may cost ten times as much; 15 allows for noise."""
    small, large = (_jobs(folder, plies) for plies in (LONG, 10 * LONG))
    for name in small:
        short, long = medians(7, small[name], large[name])
        detail = f"{long * 1e3:.0f} against {short * 1e3:.1f} ms"
        yield Figure(f"Time at 12,000 moves over 1,200, {name}", long / short, detail, at_most=15)
        short, long = _peak(small[name]), _peak(large[name])
        detail = f"{long / 1e6:.1f} against {short / 1e6:.2f} MB"
        yield Figure(f"Memory at 12,000 moves over 1,200, {name}", long / short, detail, at_most=15)


def _jobs(folder, plies):
    seed, line = long_game(plies)
    lines = [f'game = "totally-spies"\nplayers = {NAMES}\nseed = {seed}\n---']
    lines += [f"{move}\nundo\nredo" if n % 10 == 0 else str(move) for n, move in enumerate(line)]
    script, log = "\n".join(lines).encode(), folder / f"{plies}.jsonl"
    match = ludocore.open().load(io.BytesIO(script))
    match.export(log)
    return {
        "run": lambda: ludocore.open().load(io.BytesIO(script)),
        "export": lambda: match.export(io.BytesIO()),
        "import": lambda: ludocore.open().load(log),
        "audit": lambda: ludocore.audit(log),
    }


def _peak(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


BENCHMARKS = (undo, audit, scale)
