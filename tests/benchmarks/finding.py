"""What a filtered page costs in a large library, beside the same page in a small one."""

from functools import partial
from itertools import cycle, islice, product

import ludocore
from examples.tictactoe import TicTacToe
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.commands import Commands
from tests.benchmarks.measuring import Figure, seconds
from tests.duel import Duel
from tests.postgres import Cluster, why_missing

MANY = 100_000
PAGE = 5

# Each library starts with the same 100 matches, so a filter fills a page in both or in neither.
# In the large library they are the oldest, and "eve", Duel and ana against cy occur only there.
LINE_UPS = [("ana", "bo"), ("cy", "di"), ("ana", "cy"), ("eve", "ana"), ("ana", "eve")]
OLDEST = list(product(["tictactoe", "duel"], LINE_UPS, [False, True])) * PAGE
COMMON = [("tictactoe", LINE_UPS[0], False), *product(["tictactoe"], [LINE_UPS[1]], [False, True])]
NAMES = [None, "ana", "cy", "eve"]


def fill(library, kinds):
    """Store a match of each kind, a thousand in each transaction. Returns the last id."""
    application, kinds = library._application, iter(kinds)
    while batch := list(islice(kinds, 1000)):
        entries = []
        for game_id, players, over in batch:
            game = application.game(game_id)
            match = MatchAggregate.start(game, make_setup(game, players, None, None))
            if over:
                Commands(match).abandon()
            entries += match.entries
        application.events.put(entries)
    return match.id


def times(pages, rounds):
    """The ratio of the best times in the large and the small library, and those times."""
    taken = [[seconds(page) for page in pages] for _ in range(rounds)]
    few, many = map(min, zip(*taken, strict=True))
    return many / few, many, few


def compare(name, small_place, large_place):
    games = [TicTacToe, Duel]
    with (
        ludocore.open(small_place, games=games) as small,
        ludocore.open(large_place, games=games) as large,
    ):
        hundredth = [fill(library, OLDEST) for library in (small, large)]
        fill(large, islice(cycle(COMMON), MANY - len(OLDEST)))
        built = seconds(partial(large.matches, over=True))
        yield Figure(f"Seconds to index {MANY:,} short matches, {name}", built, "")
        timed = {}
        for game, over, player, to_act, deep in product(
            [None, "tictactoe", "duel"], [None, True, False], NAMES, NAMES, [False, True]
        ):
            filters = {"game": game, "over": over, "player": player, "to_act": to_act}
            pages = [
                partial(library.matches, limit=PAGE, after=last if deep else None, **filters)
                for library, last in zip((small, large), hundredth, strict=True)
            ]
            assert len(pages[0]()) == len(pages[1]())
            timed[str(filters | {"deep": deep})] = pages
        # The worst of so many quick measurements is mostly noise, so the worst are taken again.
        suspects = sorted(timed, key=lambda filters: times(timed[filters], 5))[-10:]
        (ratio, many, few), filters = max((times(timed[each], 100), each) for each in suspects)
    detail = f"{many * 1e3:.2f} against {few * 1e3:.2f} ms, for {filters}"
    title = f"Worst filtered page of {MANY:,} matches over 100, {name}"
    yield Figure(title, ratio, detail, at_most=2)


def memory(folder):
    yield from compare("memory", None, None)


def sqlite(folder):
    yield from compare("SQLite", folder / "small.db", folder / "large.db")


def postgres(folder):
    if not why_missing():
        with Cluster() as cluster, cluster.another_database() as other:
            yield from compare("PostgreSQL", cluster.url, other)


BENCHMARKS = [memory, sqlite, postgres]
