"""Conformance checks for games. Call `check_game(MyGame)` in a test, or run `ludocore check`."""

from collections.abc import Mapping
from itertools import cycle
from random import Random
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.engine.state import Fixed
from ludocore.loading.files import FilePath
from ludocore.loading.registry import GameName, find_game
from ludocore.loading.setups import make_setup
from ludocore.testing.determinism import check_determinism
from ludocore.testing.determinization import check_determinizations
from ludocore.testing.disclosure import check_disclosure, has_secret_state, require_public_settings
from ludocore.testing.errors import ConformanceError
from ludocore.testing.harness import Harness
from ludocore.testing.playout import Playout
from ludocore.testing.resignations import moments_to_resign
from ludocore.testing.secrecy import check_secrecy

__all__ = ["ConformanceError", "Report", "check_game"]

_OTHER_SEEDS = 10
_SHORT, _TOO_LONG_TO_SHORTEN = 6, 1000


class Report(Fixed):
    """How much `check_game` tested in a game that passed.

    Attributes:
        games: The number of random games that were played to the end.
        plies: The total number of moves in those games.
        moves_accepted: How many listed moves were confirmed to be legal.
        moves_refused: How many unlisted moves were confirmed to be refused with a reason.
        twins_compared: The number of positions in which two matches that differed in a secret were
            confirmed to look the same to a viewer. It is 0 for a game without secrets.
    """

    games: int
    plies: int
    moves_accepted: int
    moves_refused: int
    twins_compared: int
    """Plies at which two matches differed in a secret and had to look the same."""


def check_game(
    game: GameName,
    *,
    games: int | None = None,
    seed: int = 0,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: FilePath | None = None,
    longest: int = 100_000,
    tries: int = 50,
) -> Report:
    """Play seeded random games, and check that a game follows the engine's rules.

    These are the checks, under the names that `ConformanceError.check` uses:

    - `replay`: At every ply, the state that is replayed from the stored events equals the live
      state. Another process, in which sets have a different order, gets the same events and views.
    - `listed`: Every listed move is accepted, is listed once, and can be parsed from its notation.
    - `unlisted`: A move whose canonical form is not listed is refused with a reason and changes
      nothing. The moves that were legal one ply earlier are tried too.
    - `copies`: A copy of a position is independent, and produces the same events.
    - `views`: Views, text boards and the sentences of events can be built and change nothing. The
      scores are whole numbers.
    - `ends`: Each player who must act has a move, and the game is over within `longest` moves. The
      payoffs are finite numbers, and a winner has the highest.
    - `rounds`: The moves of a round are made in random orders. In a sealed round, the order changes
      neither the legal moves nor the result, and no move passes the turn.
    - `records`: Every event can be stored, the match passes an audit, and its exported script leads
      to the same state.
    - `secrets`: No player or spectator can find out a secret. Two matches that differ only in what
      a viewer may not know must look the same to that viewer, and no secret may follow from a roll,
      draw or move that the log shows. A sealed move is a secret until its round is complete.
    - `bots`: The position that `Game.imagine` makes for a player looks the same to that player, can
      be played on, and evaluates to a finite number.

    If the game overrides `Game.after_resignation`, further games are played in which players resign
    in turn, out of turn and at each stage of a round. They get all but the last two checks.

    The checks take samples, so they can miss a rare fault. After ply 500, `listed` and `unlisted`
    run only at every 25th ply. In a game with a `Game.menu`, they run only at every 7th ply. They
    check every move on the menu, but play only two of those and two legal moves from outside it.

    `bots` covers the first 300 moves of a game, and `secrets` the first 600. `secrets` misses a
    value that is only partly public, such as one open die among hidden ones, and a value that is
    shown in one move and made secret in a later move.

    The comparison with another process covers the first 200 moves of the first game. It is skipped
    if another process cannot import the game, as when the class is defined in a notebook or in the
    running script.

    Args:
        game: The game's class, the `Path` of its file, or the id of an installed game.
        games: How many games to play. The default is three, or one for each allowed number of
            players if that is more.
        seed: The seed of the first game. Each further game uses the next number.
        players: The number of players. By default the games cycle through all allowed numbers.
        options: The game's options, by name.
        edition: The path of an edition file to use instead of the game's own.
        longest: The number of moves within which a game must end.
        tries: The most unlisted moves of each kind to try in each position that is checked.

    Returns:
        A `Report` of how much was tested.

    Raises:
        ConformanceError: A check failed. The error names the likely cause, and has a script that
            leads to the failure.
        InvalidInput: `games`, `longest` or `tries` is less than 1, or the game does not accept the
            number of players, the options or the edition.
        NotFound: No installed game has this id.
        BrokenGame: The game cannot be loaded.

    Examples:
        >>> from ludocore.engine import Game, Move, State
        >>> from ludocore.testing import check_game
        >>> class Roll(Move):
        ...     notation = "roll"
        ...
        ...     def play(self, turn):
        ...         if turn.roll() == 6:
        ...             return turn.finish([turn.player])
        ...         turn.pass_to()
        >>> class FirstSix(Game):
        ...     id = "first-six"
        ...     player_counts = [2, 3]
        ...     state = State
        ...     moves = [Roll]
        ...     events = []
        >>> check_game(FirstSix).games
        3
    """
    rules = find_game(game)
    counts = list(rules.player_counts) if players is None else [players]
    games = max(3, len(counts)) if games is None else games
    if min(games, longest, tries) < 1:
        raise InvalidInput("games, longest and tries must each be at least 1.")
    plies = accepted = refused = twins = 0
    for game_seed, count in zip(range(seed, seed + games), cycle(counts)):
        names = [f"p{seat + 1}" for seat in range(min(count, 1000))]
        setup = make_setup(rules, names, options, edition)
        require_public_settings(harness := Harness(rules, setup, game_seed, Random(game_seed)))
        playout = Playout(harness, tries)
        try:
            plies += playout.run(longest)
        except ConformanceError as failure:
            shortest = _shortest_failure(failure, harness, tries)
            raise shortest from shortest.__cause__
        accepted += playout.accepted
        refused += playout.refused
        for moment in moments_to_resign(harness.restarted()):
            Playout(harness.restarted(), tries).run_after_resignation(moment, longest)
        if game_seed == seed:
            check_determinism(harness)
        if playout.had_secrets():
            twins += check_secrecy(harness.restarted())
        check_determinizations(harness.restarted())
        if playout.had_secrets() or has_secret_state(playout.state):
            check_disclosure(harness.restarted())
    return Report(games, plies, accepted, refused, twins)


def _shortest_failure(failure: ConformanceError, harness: Harness, tries: int) -> ConformanceError:
    """Try a few other seeds, and return the failure with this cause that needs the fewest moves."""
    for seed in range(harness.seed + 1, harness.seed + 1 + _OTHER_SEEDS):
        if not _SHORT <= (plies := len(failure.moves)) <= _TOO_LONG_TO_SHORTEN:
            break
        try:
            Playout(Harness(harness.game, harness.setup, seed, Random(seed)), tries).run(plies)
        except ConformanceError as other:
            if other.cause == failure.cause and len(other.moves) < plies:
                failure = other
    return failure
