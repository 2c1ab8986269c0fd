"""The commands that change a match's history: `undo`, `redo` and `fork`."""

from typing import TYPE_CHECKING

import click

from ...engine.translation import gettext
from ..database import get_library, readable_match
from ..output import format_to_act, format_undo_request, report, warn
from ..parameters import match_argument, player_option, version_option
from ..status import status_lines
from .base import command

if TYPE_CHECKING:
    from ... import Match

_AS_HELP = (
    "Act as this player, who must follow the match's undo policy. By default you act as the owner "
    "of the database, who needs no consent."
)


@command(
    "undo",
    "undo last",
    "undo last 3",
    "undo last --turn --as ana",
    "undo last --as bo --agree",
)
@match_argument
@click.argument("n", type=int, default=1)
@click.option(
    "--turn",
    is_flag=True,
    help="Take back N turns instead of N moves. With --as, only that player's turns are counted.",
)
@click.option(
    "--to",
    "to_ply",
    type=int,
    metavar="PLY",
    help="Take back every move after the first PLY moves.",
)
@player_option(_AS_HELP)
@click.option(
    "--agree", is_flag=True, help="Agree to the pending undo or redo request. Needs --as."
)
@click.option(
    "--refuse", is_flag=True, help="Refuse the pending request, or withdraw your own. Needs --as."
)
@click.option(
    "--request",
    "request_id",
    metavar="ID",
    help="The id of the request that you are answering. The command fails if another request has "
    "replaced it.",
)
@version_option
def undo(
    name: str,
    n: int,
    turn: bool,
    to_ply: int | None,
    player: str | None,
    agree: bool,
    refuse: bool,
    request_id: str | None,
    expected_version: int | None,
) -> None:
    """Take back the last N moves of a match.

    N is 1 by default. The log keeps the moves, marked as undone, and `redo` restores them. If the
    undo policy requires consent, the command stores a request, which the other players answer with
    --agree or --refuse.
    """
    if not (agree or refuse or request_id is not None):
        before = (match := get_library().find(name)).version
        done = match.undo(
            n, to_ply=to_ply, turn=turn, player=player, expected_version=expected_version
        )
    elif player is None or agree == refuse or (n, turn, to_ply) != (1, False, None):
        raise click.UsageError(
            "To answer a request, give --as PLAYER and either --agree or --refuse. Leave out N, "
            "--turn and --to."
        )
    else:
        before = (match := get_library().find(name)).version
        done = match.answer_undo(
            player, agree, request=request_id, expected_version=expected_version
        )
    _report_change(match, player, before, done)


@command("redo", "redo last", "redo last 3")
@match_argument
@click.argument("n", type=int, default=1)
@player_option(_AS_HELP)
@version_option
def redo(name: str, n: int, player: str | None, expected_version: int | None) -> None:
    """Restore N moves that were taken back.

    N is 1 by default. Moves can no longer be restored once a new move has been made.
    """
    match = get_library().find(name)
    before = match.version
    done = match.redo(n, player=player, expected_version=expected_version)
    _report_change(match, player, before, done)


@command("fork", "fork last", "fork last --at 12")
@match_argument
@click.option(
    "--at",
    "ply",
    type=int,
    metavar="PLY",
    help="Copy only the first PLY moves. By default, all moves are copied.",
)
def fork(name: str, ply: int | None) -> None:
    """Copy a match into a new one and print its id.

    The new match starts from the same position, but its future rolls and draws are independent of
    the original's.
    """
    parent = readable_match(name)
    match = parent.fork(ply)
    if parent.as_dict()["secret_revealed"] and not match.over:
        warn(
            f"The secret of match {parent.id} has been revealed, so anybody who reads its log can "
            "work out whatever hidden outcomes this fork inherits."
        )
    report(match.as_dict(), lambda: match.id)


def _report_change(match: "Match", player: str | None, before: int, done: bool) -> None:
    facts = match.as_dict(player)

    def text() -> str:
        if not done:
            waiting = facts["pending_undo"]
            return format_undo_request(facts) if waiting else gettext("The request is dropped.")
        # A bot may since have moved for a resigned seat.
        changes = (e for e in match.log(player, after=before) if e["type"] in ("undone", "redone"))
        sentence = next(changes)["text"]
        return "\n".join([sentence, *status_lines(facts), *format_to_act(facts)])

    report(facts, text)
