"""Reviewing a match turn by turn, in this process or on every core."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeAlias

from ludocore.engine.errors import InvalidInput, LudocoreError
from ludocore.engine.goals import goal_of, sides
from ludocore.engine.matching import whole_number
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.referee import Referee
from ludocore.loading.processes import process_pool, why_not_picklable
from ludocore.review.adviser import Adviser
from ludocore.review.history import History, TurnSpan
from ludocore.review.loss import loss_of
from ludocore.review.luck import luck_of
from ludocore.review.report import Review, ReviewedTurn
from ludocore.review.scale import rounded

Progress: TypeAlias = Callable[[int, int], object]

_MOST_JOBS = 1024
_MOST_BATCHES = 100
"""Each batch replays the match up to its first turn, so a long match has several turns a batch."""
_SECONDS_ALONE = 0.5
"""Starting other processes takes about this long, so a review that is quicker does without."""
_SHARE_FOR_STANDINGS = 3
_TURNING_POINTS = 5
_SMALLEST_SHARE = 0.05
"""A turning point must be larger than this share of the largest number in the review."""


class _Findings(NamedTuple):
    loss: float
    better: list[str]
    luck: dict[str, float]
    """The luck of the turn's moves, some of which may count for the next player."""
    standings: dict[str, float]


def review(
    history: History, bot: Any, jobs: int | None = None, progress: Progress | None = None
) -> Review:
    """Review a match. The result does not depend on `jobs`. See `Match.review`."""
    if jobs is not None:
        jobs = whole_number(jobs, "The number of jobs", 1, _MOST_JOBS)
    if not (progress is None or callable(progress)):
        raise InvalidInput(f"progress must be a function, not {quoted(progress)}.")
    adviser, spans = Adviser(history.game, history.setup, bot), history.turns()
    if progress:
        progress(0, len(spans))
    owed = luck_of(history, history.at(-1), adviser)
    turns: list[ReviewedTurn] = []
    with closing(_examine_all(history, spans, adviser, jobs)) as findings:
        for span, found in zip(spans, findings, strict=True):
            _add(owed, found.luck)
            turns.append(_reviewed(history, span, found, owed.pop(span.player, 0.0)))
            if progress:
                progress(len(turns), len(spans))
    players, loss = list(history.setup.players), dict.fromkeys(history.setup.players, 0.0)
    luck = loss | owed  # A player who never got another turn still had the luck dealt for it.
    for turn in turns:
        loss[turn.player] += turn.loss
        luck[turn.player] += turn.luck
    return Review(
        id=history.match_id,
        game=history.game.id,
        players=players,
        bot=adviser.name,
        unit=adviser.scale.unit,
        start=_each_rounded(_standings(history.at(0), adviser)),
        turns=turns,
        turning_points=_turning_points(turns, adviser),
        loss=_each_rounded(loss),
        luck=_each_rounded(luck),
    )


def _examine_all(
    history: History, spans: list[TurnSpan], adviser: Adviser, jobs: int | None
) -> Generator[_Findings, None, None]:
    size = len(spans) // _MOST_BATCHES + 1
    batches = [spans[first : first + size] for first in range(0, len(spans), size)]
    alone = jobs == 1 or not _can_share(history, adviser)
    until = time.monotonic() + (0 if jobs else _SECONDS_ALONE)
    while batches and (alone or len(batches) == 1 or time.monotonic() < until):
        yield from _examine(history, batches.pop(0), adviser)
    if not batches:
        return
    from concurrent.futures import BrokenExecutor

    with process_pool(jobs, len(batches)) as (submit, _):
        try:
            for future in [submit(_examine, history, batch, adviser) for batch in batches]:
                yield from future.result()
        except BrokenExecutor as error:
            cause = printable(str(error).strip()[:200])
            message = f"A worker process of the review failed ({cause})."
            raise LudocoreError(message, code="worker_failed") from error


def _can_share(history: History, adviser: Adviser) -> bool:
    """Whether this process may start others, and can send them the game and the bot."""
    from multiprocessing import current_process

    return not (current_process().daemon or why_not_picklable(history.game, adviser))


def _examine(history: History, spans: Sequence[TurnSpan], adviser: Adviser) -> list[_Findings]:
    referee, findings = history.at(0), []
    for span in spans:
        history.advance(referee, span.first - 1)
        loss, better = loss_of(history, span, referee, adviser)
        luck: dict[str, float] = {}
        for number in range(span.first, span.last + 1):
            _add(luck, luck_of(history, referee, adviser))
            history.advance(referee, number)
        findings.append(_Findings(loss, better, luck, _standings(referee, adviser)))
    return findings


def _standings(referee: Referee, adviser: Adviser) -> dict[str, float]:
    if referee.state.result is not None:
        return adviser.scale.final_standings(referee)
    standings = adviser.scale.standings(referee, 0, adviser.random_moves // _SHARE_FOR_STANDINGS)
    if adviser.scale.unit == "payoff" or len(sides(goal_of(referee.game), referee.state)) == 1:
        return standings
    # An evaluation may flatter all the opponents at once, so show who is ahead of whom.
    mean = sum(standings.values()) / len(standings)
    return {player: value - mean for player, value in standings.items()}


def _reviewed(history: History, span: TurnSpan, found: _Findings, luck: float) -> ReviewedTurn:
    loss = rounded(found.loss)
    return ReviewedTurn(
        player=span.player,
        first_ply=span.first,
        last_ply=span.last,
        moves=[ply.with_outcomes for ply in history.plies[span.first : span.last + 1]],
        loss=loss,
        luck=rounded(luck),
        better=found.better if loss else [],
        standings=_each_rounded(found.standings),
    )


def _turning_points(turns: list[ReviewedTurn], adviser: Adviser) -> list[ReviewedTurn]:
    def swing(turn: ReviewedTurn) -> float:
        return max(turn.loss, abs(turn.luck))

    sizes = [abs(value) for turn in turns for value in (swing(turn), *turn.standings.values())]
    noise = max(adviser.scale.noise, _SMALLEST_SHARE * max(sizes, default=0))
    notable = sorted((turn for turn in turns if swing(turn) > noise), key=swing, reverse=True)
    return sorted(notable[:_TURNING_POINTS], key=lambda turn: turn.first_ply)


def _add(total: dict[str, float], luck: dict[str, float]) -> None:
    for player, gain in luck.items():
        total[player] = total.get(player, 0.0) + gain


def _each_rounded(values: dict[str, float]) -> dict[str, float]:
    return {player: rounded(value) for player, value in values.items()}
