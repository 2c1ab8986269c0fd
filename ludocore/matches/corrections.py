"""Corrects outcomes that were entered wrongly in a match with manual chance."""

from collections.abc import Sequence

from ludocore.engine.errors import IllegalMove, InvalidInput, NotAllowed, OutcomeNeeded
from ludocore.engine.matching import whole_number
from ludocore.engine.outcomes import Value, outcomes_in
from ludocore.engine.translation import gettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.commands import Commands
from ludocore.matches.format.entries import Moved


def correct_move(commands: Commands, ply: int, outcomes: Sequence[Value]) -> None:
    """Undo back to a move, and play it again with other outcomes. This needs nobody's consent.

    The later moves are then played again with the outcomes that they had, up to the first one that
    is no longer possible.
    """
    match = commands.match
    _require_manual_chance(match)
    wrong, *later = match.line[whole_number(ply, "The ply", 0, match.ply) - 1 : match.ply]
    if not isinstance(wrong, Moved) or not outcomes_in(wrong.events):
        raise InvalidInput(gettext("Ply {ply} is not a move with a roll or a draw.", ply=ply))
    if match.abandoned or not all(isinstance(body, Moved) for body in later):
        raise NotAllowed(
            gettext(
                "The correction would take back a resignation, a timeout, an adjudication or an "
                "abandonment. Undo that first."
            )
        )
    # Most calls only find out the next question, so try the move on a copy first.
    match.referee.at(ply - 1).play(wrong.move, wrong.player, outcomes)
    commands.undo(to_ply=ply - 1)
    commands.play(wrong.move, wrong.player, outcomes)
    for body in later:
        assert isinstance(body, Moved)
        try:
            commands.play(body.move, body.player, outcomes_in(body.events))
        except (IllegalMove, OutcomeNeeded):
            return


def restarted(match: MatchAggregate, outcomes: Sequence[Value]) -> MatchAggregate:
    """Return an unsaved match with the same settings, whose set-up has other outcomes.

    The set-up is the first entry of a log, so it cannot be undone.
    """
    _require_manual_chance(match)
    started = match.started
    return MatchAggregate.start(
        match.game, match.referee.setup, undo=started.undo, outcomes=outcomes, clock=started.clock
    )


def _require_manual_chance(match: MatchAggregate) -> None:
    if not match.manual_chance:
        raise NotAllowed(gettext("Outcomes can be corrected only in a match with manual chance."))
