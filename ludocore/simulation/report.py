"""The report that `simulate` returns, and the tally that builds it one game at a time."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from ludocore.engine.phrases import aligned, counted
from ludocore.engine.state import Fixed
from ludocore.loading.files import FilePath
from ludocore.simulation.plots import draw
from ludocore.simulation.runner import Played
from ludocore.simulation.statistics import Mean, Rate, Spread, Sums

MOST_FAILURES = 20


class Simulation(Fixed):
    """The results of `ludocore.simulate`. Printing it shows them as a table.

    The rates, lengths and scores cover only the games that were played to the end.

    Attributes:
        game: The id of the game.
        seed: The seed of the first game. Pass it to `simulate` to repeat the run.
        games: How many games were played to the end.
        bots: The win rate of each bot, in the order in which the bots were given. Bots with the
            same name are numbered, as in `"random 1"` and `"random 2"`.
        seats: The win rate of each seat, whichever bot played it.
        nobody: The rate of the games that no player won.
        won_endings: The share of each ending among the games that a player won. It is empty unless
            the game names its endings with `Game.ending`.
        other_endings: The share of each ending among the games that no player won.
        lengths: The distribution of the number of moves in a game.
        scores: The distribution of each bot's final score, in the same order as `bots`.
        failed: How many games raised an exception or were not over after `longest` moves.
        failures: The first 20 games that failed.
        interrupted: Whether Ctrl-C ended the run early.
        payoffs: The mean payoff of each bot, in the same order as `bots`. It is empty unless the
            game declares a `Goal`.
        seat_payoffs: The mean payoff of each seat. It is empty whenever `payoffs` is.
    """

    game: str
    seed: int
    games: int
    bots: list[Rate]
    seats: list[Rate]
    nobody: Rate
    won_endings: list[Rate]
    other_endings: list[Rate]
    lengths: Spread
    scores: list[Spread]
    failed: int
    failures: list[Played]
    interrupted: bool
    payoffs: list[Mean] = []
    seat_payoffs: list[Mean] = []

    def plot(self, path: FilePath) -> None:
        """Draw charts of the win rates, game lengths, scores and payoffs, and save them in a file.

        Args:
            path: The file to write. Its name must end in `.png`, `.svg` or `.pdf`.

        Raises:
            InvalidInput: The file has another extension or cannot be written, or the `plot` extra
                is not installed.
        """
        title = f"{counted(self.games, 'game')} of {self.game}"
        seats = self.seats + [self.nobody] * (self.nobody.wins > 0)
        scores = {bot.name: spread for bot, spread in zip(self.bots, self.scores, strict=True)}
        draw(path, title, self.bots, seats, self.lengths, scores, self.payoffs, self.seat_payoffs)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        note = " Interrupted." * self.interrupted
        yield f"{counted(self.games, 'game')} of {self.game}, from seed {self.seed}.{note}"
        if self.games:
            rows = [("", "WINS", "RATE", "95% INTERVAL", "SCORE")]
            rows += map(_table_row, self.bots, self.scores)
            rows += [("",) * 5, *map(_table_row, self.seats)]
            rows += [_table_row(self.nobody)] * (self.nobody.wins > 0)
            for title, endings in (("a", self.won_endings), ("no", self.other_endings)):
                if endings:
                    rows += [("",) * 5, (f"where {title} player won", "", "", "", "")]
                    rows += map(_table_row, endings)
            yield from ("", *aligned(rows))
            if self.payoffs:
                means = [("", "MEAN PAYOFF", "95% INTERVAL"), *map(_payoff_row, self.payoffs)]
                means += [("",) * 3, *map(_payoff_row, self.seat_payoffs)]
                yield from ("", *aligned(means))
            yield from ("", f"Moves per game: {_format_spread(self.lengths)}")
        if self.failed:
            yield f"\n{counted(self.failed, 'game')} failed. Each can be repeated from its seed:"
            yield from (f"  seed {game.seed}: {game.error}" for game in self.failures)


def _table_row(rate: Rate, scores: Spread | None = None) -> tuple[str, str, str, str, str]:
    interval = f"{rate.low:.1%} to {rate.high:.1%}"
    wins = f"{rate.wins:.1f}".removesuffix(".0")
    return rate.name, wins, f"{rate.rate:.1%}", interval, _format_spread(scores) if scores else ""


def _payoff_row(payoff: Mean) -> tuple[str, str, str]:
    interval = "" if payoff.low is None else f"{payoff.low:.4g} to {payoff.high:.4g}"
    return payoff.name, f"{payoff.mean:.4g}", interval


def _format_spread(spread: Spread) -> str:
    return f"{spread.mean:.1f} (sd {spread.deviation:.1f}, {spread.least} to {spread.most})"


class Tally:
    """Accumulates games in exact counts, so that their order cannot change a figure by rounding."""

    def __init__(self, game: str, bots: list[str], seed: int, has_goal: bool) -> None:
        self._game, self._seed = game, seed
        self._names = [
            f"{name} {bots[: number + 1].count(name)}" if bots.count(name) > 1 else name
            for number, name in enumerate(bots)
        ]
        # Each counter maps a number of winning teams to the number of wins shared by that many.
        self._by_bot: list[Counter[int]] = [Counter() for _ in bots]
        self._by_seat: list[Counter[int]] = [Counter() for _ in bots]
        self._scores: list[Counter[int]] = [Counter() for _ in bots]
        self._payoffs = [Sums() for _ in bots if has_goal]
        self._seat_payoffs = [Sums() for _ in bots if has_goal]
        self._lengths: Counter[int] = Counter()
        self._endings: Counter[tuple[bool, str]] = Counter()
        self._unwon = self._failed = 0
        self._failures: list[Played] = []

    def add(self, game: Played, winning_teams: int) -> None:
        """Count one game."""
        if game.error:
            self._failed += 1
            self._failures += [game] * (self._failed <= MOST_FAILURES)
            return
        self._lengths[game.plies] += 1
        self._unwon += not game.winners
        if game.ending:
            self._endings[bool(game.winners), game.ending] += 1
        for number, seat in enumerate(game.seats):
            self._scores[number][game.scores[number]] += 1
            if seat in game.winners:
                self._by_bot[number][winning_teams] += 1
                self._by_seat[seat - 1][winning_teams] += 1
            if self._payoffs:
                self._payoffs[number].add(game.payoffs[number])
                self._seat_payoffs[seat - 1].add(game.payoffs[number])

    def report(self, *, interrupted: bool) -> Simulation:
        """Return the statistics of the games counted so far."""
        games = self._lengths.total()

        def rate(name: str, wins: Counter[int]) -> Rate:
            return Rate.of(name, float(sum(Fraction(wins[k], k) for k in wins)), games)

        def endings(won: bool, among: int) -> list[Rate]:
            counts = sorted(self._endings.items())
            return [Rate.of(name, float(n), among) for (side, name), n in counts if side == won]

        return Simulation(
            game=self._game,
            seed=self._seed,
            games=games,
            bots=list(map(rate, self._names, self._by_bot)),
            seats=[rate(f"seat {seat}", wins) for seat, wins in enumerate(self._by_seat, 1)],
            nobody=Rate.of("nobody", float(self._unwon), games),
            won_endings=endings(True, games - self._unwon),
            other_endings=endings(False, self._unwon),
            lengths=Spread.of(self._lengths),
            scores=list(map(Spread.of, self._scores)),
            failed=self._failed,
            failures=self._failures,
            interrupted=interrupted,
            payoffs=list(map(Sums.mean, self._payoffs, self._names)),
            seat_payoffs=[sums.mean(f"seat {n}") for n, sums in enumerate(self._seat_payoffs, 1)],
        )
