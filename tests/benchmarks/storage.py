"""What storing and opening a match cost, each beside its floor or its peer."""

import io
import multiprocessing
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import ludocore
from tests.benchmarks.measuring import NAMES, Figure, medians, random_game, reopen, seconds, stored

GAMES = (("tikal", 3), ("totally-spies", 2))


def moves(folder):
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as bare:
        bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (a)")

        def commit(count):
            for _ in range(count):
                bare.execute("INSERT INTO t VALUES (?)", (bytes(250),))

        for game, players in GAMES:
            rounds = []
            with ludocore.open(folder / f"{game}.db") as library:
                for seed in range(25):
                    line = [*map(str, random_game(game, players, seed))]
                    match = library, game, players, seed, line
                    times = seconds(stored, *match), seconds(_batched, *match)
                    rounds.append([t / len(line) for t in (*times, seconds(commit, len(line)))])
            single, batched, floor = map(median, zip(*rounds, strict=True))
            for name, ours, target in (("Stored", single, 0.7), ("Batched", batched, 3)):
                detail = f"{1 / ours:,.0f} against {1 / floor:,.0f} a second"
                name = f"{name} moves, as text, over bare commits, {game}"
                yield Figure(name, floor / ours, detail, target)


def _batched(library, game, players, seed, line):
    """Stores a whole game in one batch."""
    match = library.new(game, NAMES[:players], seed=seed)
    with match.batch():
        for move in line:
            match.play(move)


def long_match(folder):
    early, late = [], []
    with ludocore.open(folder / "games.db") as library:
        for seed in range(15):
            line = random_game("totally-spies", 6, seed, 1010)
            young = stored(library, "totally-spies", 6, seed, line[:10])
            old = stored(library, "totally-spies", 6, seed, line[:990])
            for soon, later in zip(line[10:30], line[990:], strict=True):
                early.append(seconds(young.play, soon))
                late.append(seconds(old.play, later))
    early, late = median(early), median(late)
    detail = f"{late * 1e6:.0f} against {early * 1e6:.0f} microseconds"
    yield Figure("Cost of move 1,000 over move 20", late / early, detail, at_most=1.5)


class Tally(Aggregate):
    @event("Opened")
    def __init__(self):
        self.total = 0

    @event("Added")
    def add(self, amount):
        self.total += amount


def opening(folder):
    for game, players in GAMES:
        yield _opening(folder, game, players)


def _opening(folder, game, players):
    line = random_game(game, players, seed=1)
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/stock.db"}
    with Application(env) as stock, ludocore.open(folder / "games.db") as library:
        match, tally = stored(library, game, players, 1, line), Tally()
        for _ in line:
            tally.add(1)
        stock.save(tally)

        ours, theirs = medians(
            200, lambda: reopen(library, match), lambda: stock.repository.get(tally.id)
        )
        detail = f"{match.version / ours:,.0f} against {match.version / theirs:,.0f} a second"
    return Figure(f"Entries replayed over a stock aggregate, {game}", theirs / ours, detail, 3)


def _fill(path, game, players, count):
    """Stores whole random games, each in one transaction. Gives their number of entries."""
    with ludocore.open(path) as library:
        entries = 0
        for seed in range(count):
            header = f"game = {game!r}\nplayers = {NAMES[:players]}\nseed = {seed}\n---"
            script = "\n".join([header, *map(str, random_game(game, players, seed))])
            entries += library.load(io.BytesIO(script.encode())).version
    return entries


def size(folder):
    for game, players in GAMES:
        path = folder / f"{game}.db"
        entries = _fill(path, game, players, 100)
        with closing(sqlite3.connect(path)) as database:
            (alone,) = database.execute("SELECT avg(length(state)) FROM entries").fetchone()
        detail = f"the whole file; {alone:.0f} without SQLite's keys and indexes"
        yield Figure(f"Bytes an entry, {game}", path.stat().st_size / entries, detail, at_most=400)


_OPEN_ALL = """
import re, sys, ludocore
with ludocore.open(sys.argv[1]) as library:
    held = [library.get(summary.id) for summary in library.matches(limit=1000)]
    assert sum(match.over for match in held) == 1000
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def memory(folder):
    entries = _fill(folder / "games.db", "tikal", 4, 1000)
    kilobytes = int(subprocess.check_output([sys.executable, "-c", _OPEN_ALL, folder / "games.db"]))
    detail = f"the process at its peak; {entries:,} entries"
    yield Figure(
        "MB after opening 1,000 finished matches", kilobytes * 1024e-6, detail, at_most=200
    )


_MOVES, _LATE_MOVES, _WARM_UP, _CRAMPED_MOVES = 250, 25, 5, 20


class _Rotation:
    """Matches of Tikal that move in turn. It has a process, and so a heap, of its own."""

    current = None

    def __init__(self, path, count):
        _Rotation.current, self.path = self, path
        lines = [[*map(str, random_game("tikal", 3, seed))] for seed in range(20)]
        self.library, self.before = ludocore.open(path), _resident_megabytes()
        self.matches = [
            (self.library.new("tikal", NAMES[:3], seed=n % 20), lines[n % 20]) for n in range(count)
        ]

    @classmethod
    def move(cls, ply):
        """Moves once in every match. Returns the mean, which includes garbage collection."""
        matches = cls.current.matches
        return seconds(lambda: [match.play(line[ply]) for match, line in matches]) / len(matches)

    @classmethod
    def megabytes(cls):
        """How much the process has grown, and how much the cache counts."""
        counted = cls.current.library._application.repository.live.size / 1e6
        return _resident_megabytes() - cls.current.before, counted

    @classmethod
    def undo_and_read_logs(cls):
        for match, _ in cls.current.matches:
            match.undo()
            match.redo()
            match.log(after=match.version)

    @classmethod
    def reopen(cls, cache):
        self = cls.current
        self.library.close()
        self.library = ludocore.open(self.path, cache=cache)
        self.matches = [(self.library.get(match.id), line) for match, line in self.matches]


def _resident_megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024e-6


def rotation(folder):
    def process(count):
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, spawn, _Rotation, (folder / f"{count}.db", count))

    def compared(name, costs, floors, at_most=None):
        detail = f"{mean(costs) * 1e6:.0f} against {mean(floors) * 1e6:.0f} microseconds"
        return Figure(name, mean(costs) / mean(floors), detail, at_most=at_most)

    def in_turns(plies, *processes):
        costs = [[each.submit(_Rotation.move, ply).result() for each in processes] for ply in plies]
        return zip(*costs, strict=True)

    with process(1000) as thousand, process(100) as hundred:
        many, few = in_turns(range(_MOVES), thousand, hundred)
        name = "Cost of a move, 1,000 matches in play over 100"
        yield compared(name, many, few, 1.5)
        yield compared(
            f"  in the last {_LATE_MOVES} of {_MOVES} moves",
            many[-_LATE_MOVES:],
            few[-_LATE_MOVES:],
            1.5,
        )

        for name in ("MB for 1,000 matches at move 250", "  after an undo in each"):
            grown, counted = thousand.submit(_Rotation.megabytes).result()
            detail = "the growth of the process; the target is what the cache counts"
            yield Figure(name, grown, detail, at_most=round(counted))
            thousand.submit(_Rotation.undo_and_read_logs).result()

        # The matches grow, so take their size in the middle of the moves that are timed.
        _, counted = hundred.submit(_Rotation.megabytes).result()
        needed = counted * (_MOVES + _WARM_UP + _CRAMPED_MOVES / 2) / _MOVES
        hundred.submit(_Rotation.reopen, round(needed / 1.1)).result()
        cramped, roomy = in_turns(
            range(_MOVES, _MOVES + _WARM_UP + _CRAMPED_MOVES), hundred, thousand
        )
        name = "Cost of a move with a tenth more matches than fit"
        yield compared(name, cramped[_WARM_UP:], roomy[_WARM_UP:])


BENCHMARKS = (moves, long_match, rotation, opening, size, memory)
