"""Playing many games between bots, to measure the bots' strength or a game's balance."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ludocore.api.lineups import record_bots
from ludocore.bots import bot
from ludocore.engine.errors import BrokenGame, InvalidInput
from ludocore.engine.goals import NO_GOAL, goal_of
from ludocore.engine.matching import whole_number
from ludocore.engine.phrases import quoted
from ludocore.engine.setup import Setup
from ludocore.loading.files import FilePath
from ludocore.loading.registry import GameName, find_game
from ludocore.loading.setups import make_setup
from ludocore.simulation.report import Simulation, Tally
from ludocore.simulation.runner import GameRunner, Played
from ludocore.simulation.seating import arrange
from ludocore.simulation.workers import play_all

if TYPE_CHECKING:
    from ludocore.api.library import Library

_MOST_GAMES = 10**9


def simulate(
    game: GameName,
    bots: Iterable[Any],
    n: int = 100,
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: FilePath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    longest: int = 100_000,
    library: "Library | None" = None,
    on_game: Callable[[Played], object] | None = None,
) -> Simulation:
    """Have bots play many games, in parallel, and report who wins.

    The players are named `p1`, `p2` and so on, and the bots rotate by one seat after each game.
    In a game of teams they rotate in such a way that partners stay together.
    Each game depends only on its own seed, so passing that seed with `n=1` repeats the game.

    A game in which the rules or a bot raise an exception is counted as failed, and the run goes on.
    After Ctrl-C, the function returns a report of the games that were finished.

    Args:
        game: The game to play: its id, its class, or the `Path` of its Python file.
        bots: One bot for each seat, in any form that `ludocore.bot` accepts. If the game has
            teams of one size and cannot be played by so few, you can give one bot for each team.
        n: How many games to play.
        seed: The seed of the first game, from which the other seeds are derived. By default it is
            chosen at random, and the report says what it was.
        options: The game's options, by name. Chance cannot be manual.
        edition: The path of an edition file to use instead of the game's own.
        jobs: How many processes to play in. The default is one for each core, or only the calling
            process if the game or a bot cannot be sent to another process.
        cluster: The address of a Dask scheduler whose workers play the games, such as
            `"tcp://host:8786"`. It needs the `cluster` extra, and cannot be combined with `jobs`.
        longest: A game that is not over after this many moves is counted as failed.
        library: A library in which to store each game as a seeded match, with the name of the bot
            in each seat.
        on_game: A function to call with the `Played` record of each game. It is called in the
            calling process, in the order of the games, after the game has been stored.

    Returns:
        The win rates, scores, payoffs and lengths of the games, and any failures.

    Raises:
        NotFound: The game or a bot does not exist.
        InvalidInput: An argument is invalid, the game does not support this number of players, or
            the cluster cannot be reached.
        LudocoreError: A worker process failed. The error's code is `worker_failed`.

    Examples:
        >>> result = ludocore.simulate("totally-spies", ["random", "random"], 4, seed=1, jobs=1)
        >>> result.games, result.failed
        (4, 0)
        >>> [rate.name for rate in result.bots]
        ['random 1', 'random 2']
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InvalidInput(f"The bots must be a list, one for each seat, not {quoted(bots)}.")
    if library is not None and not hasattr(library, "new"):
        raise InvalidInput(
            f"{quoted(library)} is not a library. Pass what `ludocore.open` returns."
        )
    if on_game and not callable(on_game):
        raise InvalidInput(f"on_game must be a function, not {quoted(on_game)}.")
    rules, players = find_game(game), [bot(each, 0) for each in bots]

    def setup_for(count: int) -> Setup:
        return make_setup(rules, [f"p{seat + 1}" for seat in range(count)], options, edition)

    setup, seating = arrange(rules, len(players), setup_for)
    players *= len(setup.players) // len(players)
    if setup.options.chance == "manual":
        raise InvalidInput("Bots cannot play with manual chance: nobody would roll for them.")
    seed = secrets.randbelow(10**6) if seed is None else whole_number(seed, "The seed", 0, 2**63)
    longest = whole_number(longest, "The longest game", 1, _MOST_GAMES)
    runner = GameRunner(rules, setup, players, seating, longest, keeps_moves=library is not None)
    # The seeds are far apart, so that runs with nearby seeds share no game. The seating depends on
    # the seed modulo the number of players, so the + 1 moves the bots on by one seat each game.
    step = 100_000 * len(players) + 1
    seeds = range(seed, seed + step * whole_number(n, "The number of games", 1, _MOST_GAMES), step)
    tally = Tally(
        rules.id, [player.name for player in players], seed, goal_of(rules) is not NO_GOAL
    )
    try:
        with closing(play_all(runner, seeds, jobs, cluster)) as games:
            for played, moves, winning_teams in games:
                if library is not None and moves is not None:
                    # A library refuses the move that broke a game. The moves before it are stored.
                    with suppress(BrokenGame) if played.error else nullcontext():
                        match = library.new(
                            rules, setup.players, seed=played.seed, options=options, edition=edition
                        )
                        played = replace(played, match=match.id)
                        seated = zip(played.seats, players, strict=True)
                        record_bots(match, {setup.players[s - 1]: each.name for s, each in seated})
                        for move in moves:
                            match.play(move)
                tally.add(played, winning_teams)
                if on_game:
                    on_game(played)
    except KeyboardInterrupt:
        return tally.report(interrupted=True)
    return tally.report(interrupted=False)
