"""Undo and redo: the ply that they go to, who may ask for them, and whose consent they need."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ludocore.engine.errors import Conflict, InvalidInput, NotAllowed
from ludocore.engine.events import Ended
from ludocore.engine.matching import as_integer, whole_number
from ludocore.engine.phrases import quoted
from ludocore.engine.state import Fixed
from ludocore.engine.translation import gettext, ngettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import Moved, Redone, Undone


class Request(Fixed):
    """A request to move a match to another ply. It is granted once `waiting` is empty.

    A request is valid only at the `version` at which it was made.
    """

    action: Literal["undo", "redo"]
    player: str | None
    to_ply: int
    version: int
    agreed: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    id: str | UnsetType = UNSET
    """Identifies a pending request. It is derived from the notes, and never stored."""


def request_undo(
    match: MatchAggregate, n: int, to_ply: int | None, turn: bool, player: str | None
) -> Request:
    """Build a request to take back `n` moves, `n` turns, or every move after `to_ply`.

    An abandonment, a resignation, a timeout and an adjudication each count as a move. The moves
    that a bot made in a resigned seat do not, because the bot would make them again at once.
    """
    n, requester = _count(n), _requester(match, player)
    steps, uncounted = match.ply + match.abandoned, _stand_in_plies(match, 0, match.ply)
    if to_ply is not None and (n != 1 or turn):
        raise InvalidInput("Say how much to undo or which ply to go back to, not both.")
    if not steps:
        raise InvalidInput(gettext("There is no move to undo."), code="nothing_to_undo")
    if to_ply is not None:
        target = whole_number(to_ply, "The ply to go back to", 0, steps - 1)
    elif turn:
        starts = list(islice(_turn_starts(match, requester, uncounted), n))
        _require_enough(len(starts), n, "turn", "undo")
        target = starts[-1]
    else:
        _require_enough(steps - len(uncounted), n, "move", "undo")
        target = next(
            islice((p for p in reversed(range(steps)) if p not in uncounted), n - 1, None)
        )
    return with_consent_needed(match, Request("undo", requester, target, match.version))


def request_redo(match: MatchAggregate, n: int, player: str | None) -> Request:
    n, requester = _count(n), _requester(match, player)
    end = match.ply if match.abandoned else len(match.line)
    uncounted = _stand_in_plies(match, match.ply, end)
    _require_enough(end - match.ply - len(uncounted), n, "move", "redo")
    target = next(islice((p for p in range(match.ply, end) if p not in uncounted), n, None), end)
    return with_consent_needed(match, Request("redo", requester, target, match.version))


def with_consent_needed(match: MatchAggregate, request: Request) -> Request:
    """Apply the undo policy. Returns the request with `waiting` set, or raises `NotAllowed`."""
    policy, requester = match.started.undo, request.player
    if policy == "never":
        raise NotAllowed(
            gettext("This match allows no undo; fork it instead.")
            if request.action == "undo"
            else gettext("This match allows no redo; fork it instead.")
        )
    if policy == "free":
        return request
    # Under `fair` no entry can follow the end of a match, so only the last entry needs checking.
    if any(isinstance(event, Ended) for event in match.entries[-1].body.events):
        raise NotAllowed(gettext("The end of this match has revealed its secret; fork it instead."))
    moves = match.line[min(match.ply, request.to_ply) : max(match.ply, request.to_ply)]
    if requester in match.resigned and not (
        request.action == "undo"
        and any(not isinstance(move, Moved) and move.player == requester for move in moves)
    ):
        raise NotAllowed(
            gettext(
                "{requester} has resigned, and may ask only to take the resignation back.",
                requester=requester,
            ),
            code="resigned",
        )
    if requester is None or all(
        isinstance(move, Moved)
        and move.player == requester
        and not any(event.reveals for event in move.events)
        for move in moves
    ):
        return request
    return replace(request, waiting=others_asked(match, requester))


def others_asked(match: MatchAggregate, requester: str | None) -> tuple[str, ...]:
    """Return the players whose consent a request needs. Those who have resigned are not asked."""
    return tuple(p for p in match.started.players if p != requester and p not in match.resigned)


def ask(pending: Request | None, new: Request) -> Request:
    """Return the request that is pending after `new` is made.

    Asking for the same thing as the pending request counts as agreeing to it.
    """
    if pending is None or not new.waiting:
        return new
    if (pending.action, pending.to_ply) == (new.action, new.to_ply):
        return agreed(pending, new.player)
    if pending.player == new.player:
        return new
    if pending.action == "undo":
        raise Conflict(
            gettext("{player} has asked to undo; answer that first.", player=pending.player)
        )
    raise Conflict(gettext("{player} has asked to redo; answer that first.", player=pending.player))


def answer(
    pending: Request | None, player: str, agree: bool, request_id: str | None = None
) -> Request | None:
    """Return the request that is pending after an answer, or None if the answer ends it.

    A refusal by any player ends the request, including a refusal by the player who made it. An
    answer with a `request_id` counts only for that request.
    """
    if not isinstance(agree, bool):
        raise InvalidInput(f"The answer must be True or False, not {quoted(agree)}.")
    if request_id is not None and not isinstance(request_id, str):
        raise InvalidInput(f"A request is named by its id, as text, not by {quoted(request_id)}.")
    if pending is None:
        raise Conflict(gettext("No undo is waiting for an answer."), code="no_request")
    if request_id not in (None, pending.id):
        facts = {"id": quoted(request_id), "player": pending.player, "ply": pending.to_ply}
        if pending.action == "undo":
            reason = gettext(
                "The request {id} is not the one that is waiting. {player} now asks to undo to ply "
                "{ply}. Answer that request instead.",
                **facts,
            )
        else:
            reason = gettext(
                "The request {id} is not the one that is waiting. {player} now asks to redo to ply "
                "{ply}. Answer that request instead.",
                **facts,
            )
        raise Conflict(reason, code="request_changed")
    if player not in (pending.player, *pending.agreed, *pending.waiting):
        raise NotAllowed(
            gettext("{player} has resigned, and so is not asked.", player=player), code="resigned"
        )
    return agreed(pending, player) if agree else None


def grant(match: MatchAggregate, request: Request, time: int) -> None:
    kind = Undone if request.action == "undo" else Redone
    match.record(
        kind(time=time, player=request.player, to_ply=request.to_ply, agreed=request.agreed)
    )


def agreed(request: Request, player: str | None) -> Request:
    if player is None or player not in request.waiting:
        return request
    waiting = tuple(other for other in request.waiting if other != player)
    return replace(request, agreed=(*request.agreed, player), waiting=waiting)


def _count(n: object) -> int:
    count = as_integer(n)
    if count is None or not 1 <= count <= sys.maxsize:
        raise InvalidInput(f"The count must be a whole number from 1 up, not {quoted(n)}.")
    return count


def _requester(match: MatchAggregate, player: str | None) -> str | None:
    return None if player is None else match.referee.named(player)


def _require_enough(there: int, wanted: int, unit: str, action: str) -> None:
    if there >= wanted:
        return
    reasons = {
        ("move", "undo"): (
            gettext("There is no move to undo."),
            ngettext("There is only {n} move to undo.", "There are only {n} moves to undo.", there),
        ),
        ("turn", "undo"): (
            gettext("There is no turn to undo."),
            ngettext("There is only {n} turn to undo.", "There are only {n} turns to undo.", there),
        ),
        ("move", "redo"): (
            gettext("There is no move to redo."),
            ngettext("There is only {n} move to redo.", "There are only {n} moves to redo.", there),
        ),
    }
    raise InvalidInput(reasons[unit, action][there > 0], code=f"nothing_to_{action}")


def _stand_in_plies(match: MatchAggregate, start: int, end: int) -> set[int]:
    """Return the indexes from `start` to `end` at which a bot moved in a resigned seat."""
    found: set[int] = set()
    if match.intervened and not match.manual_chance:
        gone = set()
        for index, body in enumerate(match.line[:end]):
            if not isinstance(body, Moved):
                gone.add(body.player)
            elif body.player in gone and index >= start:
                found.add(index)
    return found


def _turn_starts(match: MatchAggregate, player: str | None, uncounted: set[int]) -> Iterator[int]:
    """Yield the plies at which turns began, latest first.

    With a `player`, only the turns in which that player moved are included. A resignation or the
    like is a turn of its own, so that taking back somebody's turn does not cancel it in passing.
    """
    moved = False
    for ply in reversed(range(match.ply)):
        moved = moved or (ply not in uncounted and player in (None, match.line[ply].player))
        around = match.line[ply - 1], match.line[ply]
        if (
            ply == 0
            or any(event.begins_turn for event in around[0].events)
            or not all(isinstance(body, Moved) for body in around)
        ):
            if moved:
                yield ply
            moved = False
