"""Who may have a review or a hint, and how much of that work one worker takes on."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ludocore.bots.determinization import determinize
from ludocore.engine.errors import NotAllowed
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Referee
from ludocore.engine.translation import gettext
from ludocore.hosting.analysis.labels import labelled_hints, labelled_review
from ludocore.hosting.analysis.process import Progress, Task
from ludocore.hosting.analysis.work_queue import Limits, WorkQueue
from ludocore.hosting.request import MatchRequest
from ludocore.matches.notes.analyses import AnalysisNote, Status
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.queries.openness import is_open
from ludocore.review.hints import hints
from ludocore.review.history import History
from ludocore.review.reviewer import review

REVIEWS = Limits(running=1, waiting=8, seconds=900)
HINTS = Limits(running=1, waiting=16, seconds=60, niceness=5)  # A player is waiting for it.

_BOT = "expert"


class Analyses:
    """One worker's reviews and hints. Each has its own queue, so no hint waits for a review."""

    def __init__(self) -> None:
        self._reviews, self._hints = WorkQueue("review", REVIEWS), WorkQueue("hint", HINTS)

    def review(self, request: MatchRequest) -> Status:
        """Return the review of an open match, or how far it has got."""
        request.authenticate()
        with request.lease as match:
            if not is_open(request.application, match):
                raise NotAllowed(
                    gettext(
                        "A review must wait until this match is over, and every match that it was "
                        "forked from is over too."
                    )
                )
            note = AnalysisNote(request.store, request.id, "review", match.head)
            status = self._reviews.request(
                note, lambda: Task(match.game, partial(_review, History.of(match)))
            )
            referee = match.referee.copy()
        if status.stage != "done":
            return status
        return replace(status, result=labelled_review(status.result, referee))

    def hint(self, request: MatchRequest, player: str | None = None) -> Status:
        """Return the hints for the requester's seat, or for any seat if the host is asking."""
        seats, requester = request.authenticate()
        if not requester.seated:
            raise NotAllowed("A spectator gets no hints. Send a player's token or the host's.")
        with request.lease as match:
            match.expect()
            player, players = requester.acting_as(match, player), match.started.players
            if not requester.host and set(players) - {player, *bots_of(match, seats)}:
                raise NotAllowed(
                    gettext("You may ask for a hint only if every other player is a bot.")
                )
            # The process gets a guess at the secrets, and so cannot use the real ones.
            world = referee_of(determinize(Position(match.referee), player, 0))
            world.forget()
            kind = f"hint/seat-{players.index(world.state.to_move)}"
            note = AnalysisNote(request.store, request.id, kind, match.head)
            task = Task(match.game, partial(_hint, world, match.version))
        status = self._hints.request(note, lambda: task)
        if status.stage != "done":
            return status
        return replace(status, result=labelled_hints(status.result, world))

    def close(self) -> None:
        self._reviews.close()
        self._hints.close()


def _review(history: History, progress: Progress) -> dict[str, Any]:
    return review(history, _BOT, 1, progress).as_dict()


def _hint(world: Referee, version: int, progress: Progress) -> dict[str, Any]:
    found = [hint.as_dict() for hint in hints(world, None, _BOT)]
    return {"version": version, "hints": found}
