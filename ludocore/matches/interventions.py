"""The plies that are not moves of the game: resignations, timeouts and adjudications."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ludocore.engine import resignation
from ludocore.engine.errors import InvalidInput, NotAllowed
from ludocore.engine.events import Ended
from ludocore.engine.phrases import quoted
from ludocore.engine.referee import Events, Outcomes, Referee
from ludocore.engine.state import State
from ludocore.engine.translation import gettext
from ludocore.matches.format.entries import Adjudicated, Intervention, Resigned

LONGEST_REASON = 200

_JOINERS = dict.fromkeys((0x200C, 0x200D))
"""Python counts these as unprintable, but several scripts and many emoji need them."""


def intervene(referee: Referee, body: Intervention[Any], outcomes: Outcomes) -> Intervention[Any]:
    """Play the ply that `body` describes, and return `body` with the resulting events."""
    if isinstance(body, Adjudicated):
        events = referee.adjudicate(body.winners, body.reason)
        assert referee.state.result is not None
        body = replace(body, winners=tuple(referee.state.result.winners))
    elif body.player is None:
        events = _time_out_together(referee)
    else:
        cause: resignation.Cause = "resigned" if isinstance(body, Resigned) else "timeout"
        events = referee.resign(body.player, cause, outcomes)
    return replace(body, events=tuple(events))


def first_out(referee: Referee, tied: tuple[str, ...]) -> str | None:
    """Return whose timeout to record first, or None if all who are left ran out together."""
    everybody = set(_still_playing(referee.state)) <= set(tied)
    return None if everybody and len(tied) > 1 else tied[0]


def checked_winners(referee: Referee, winners: Iterable[str]) -> tuple[str, ...]:
    if isinstance(winners, str | bytes) or not isinstance(winners, Iterable):
        raise InvalidInput(f"The winners must be a list of names, not {quoted(winners)}.")
    return tuple(map(referee.named, winners))


def checked_reason(reason: object) -> str:
    """Return the reason for an adjudication as one line, or raise `InvalidInput`."""
    if not isinstance(reason, str):
        raise InvalidInput(f"The reason must be text, not {quoted(reason)}.")
    if len(reason) > LONGEST_REASON or not (line := " ".join(reason.split())):
        raise InvalidInput(
            gettext(
                "The reason must have 1 to {longest_reason} characters.",
                longest_reason=LONGEST_REASON,
            )
        )
    if not line.translate(_JOINERS).isprintable():
        raise InvalidInput(
            gettext(
                "The reason {line} contains a character that cannot be shown.", line=quoted(line)
            )
        )
    return line


def _still_playing(state: State) -> list[str]:
    return [player for player in state.players if player not in state._resigned + state._eliminated]


def _time_out_together(referee: Referee) -> Events:
    """End the match without a winner, so that the order of the seats does not decide a tie."""
    state = referee.state
    if state.result is not None:
        raise NotAllowed(gettext("The match is over already."), code="match_over")
    left = _still_playing(state)
    scores = referee.game.scores(state)
    events = (
        *(resignation.Resigned(player, "timeout", player == left[-1]) for player in left),
        Ended((), tuple((player, scores[player]) for player in state.players)),
    )
    referee.replay(events)
    return events
