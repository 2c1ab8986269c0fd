"""What chance gave in one ply, compared with what it could be expected to give.

The real outcome and the other possible ones are valued in exactly the same way, and every choice
of method depends on all of them alike. So luck averages to zero however rough the values are.
"""

from collections.abc import Callable
from functools import partial

from ludocore.engine.chance import pick
from ludocore.engine.errors import IllegalMove, OutcomeNeeded
from ludocore.engine.outcomes import Outcome, OutcomeSource
from ludocore.engine.referee import Referee
from ludocore.review.adviser import Adviser
from ludocore.review.history import History, Ply
from ludocore.review.outcomes import RandomOutcomes, every_way

_SAMPLES = 24
_MENU_SAMPLES = 8
"""A game with a menu usually runs experiments, which are slow."""
_TOLERANCE = 1e-9


def luck_of(history: History, before: Referee, adviser: Adviser) -> dict[str, float]:
    """Return the luck of the ply after a position, for each player that it counts for.

    The set-up counts for everybody, and a move for the player who made it. But if chance changes
    nobody's evaluation, as when it deals the next tile, then it counts for whoever must use it.
    """
    number = before.ply + 1
    ply = history.plies[number]
    if not any(isinstance(event, Outcome) for event in ply.events):
        return {}
    # With a fixed seed, every match would share the error of the same samples.
    seed = pick(history.secret, "review", number, 1 << 64)
    play = partial(_play_again, before, ply)
    try:
        listed = every_way(play)
        ways = listed or _sample(play, seed, _MENU_SAMPLES if history.game.menu else _SAMPLES)
    except (IllegalMove, OutcomeNeeded):  # The rules have changed, or a simulator is missing.
        return {}
    ply.replay_on(real := before.copy())
    positions = [real, *(after for _, after in ways)]

    def surprise(values: list[float]) -> float:
        pairs = zip(ways, values[1:], strict=True)
        return sum(odds * (values[0] - value) for (odds, _), value in pairs)

    moves = adviser.random_moves // len(ways) + 1
    standings = [adviser.scale.standings(each, seed + 1, moves) for each in positions]
    user = real.state.to_move
    if (
        listed
        and user is not None
        and adviser.scale.unit == "evaluation"
        and all(each.state.to_move == user for each in positions)
        and all(abs(each[user] - standings[0][user]) < _TOLERANCE for each in standings)
    ):
        return {user: surprise(adviser.outlooks(positions, user, seed))}
    players = [ply.player] if ply.player else real.state.players
    return {player: surprise([each[player] for each in standings]) for player in players}


def _play_again(before: Referee, ply: Ply, source: OutcomeSource) -> Referee:
    after = before.copy()
    if ply.player is None:
        after.begin(source)
    else:
        after.play(ply.move, ply.player, source)
    return after


def _sample(
    play: Callable[[OutcomeSource], Referee], seed: int, count: int
) -> list[tuple[float, Referee]]:
    source = RandomOutcomes(seed)
    return [(1 / count, play(source)) for _ in range(count)]
