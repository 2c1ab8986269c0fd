"""The commands that show matches and change nothing: `list`, `show`, `moves` and `log`."""

import sys
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click
import msgspec

from ... import InvalidInput
from ...engine.events import verdict
from ...engine.notation import with_outcomes
from ...engine.phrases import aligned, listed
from ...engine.translation import gettext, gettext_noop, language
from ...loading.registry import game_ids
from ...records.csv import log_as_csv
from ...records.exporting import deliver
from ..completion import complete_games, complete_matches, complete_recent_players
from ..database import full_id, get_library, readable_match
from ..output import echo_json, format_board, report, wants_json, warn
from ..parameters import GAME_FILE_ADVICE, match_argument, player_option
from .base import command

if TYPE_CHECKING:
    from ... import Summary

_AS_HELP = "Show what this player can see. The default is what a spectator can see."
_COLUMNS = ("ID", "GAME", "STARTED (UTC)", "PLY", "PLAYERS")
_CUT_SHORT = ("resigned", "timeout", "adjudicated", "abandoned")
_HEADINGS = {
    "started": gettext_noop("set-up"),
    "undone": gettext_noop("undo"),
    "redone": gettext_noop("redo"),
    "abandoned": gettext_noop("abandon"),
    "resigned": gettext_noop("resignation"),
    "timed_out": gettext_noop("timeout"),
    "adjudicated": gettext_noop("adjudication"),
}


@command("list", "list", "list --game tikal --limit 5", "list --player ana --running")
@click.option(
    "--game",
    metavar="GAME",
    shell_complete=complete_games,
    help="List only the matches of this game.",
)
@click.option(
    "--player",
    metavar="NAME",
    shell_complete=complete_recent_players,
    help="List only the matches in which this player has a seat.",
)
@click.option(
    "--over/--running",
    default=None,
    help="List only the matches that are over, or only those that are still running.",
)
@click.option(
    "--to-act",
    metavar="NAME",
    shell_complete=complete_recent_players,
    help="List only the matches that are waiting for this player.",
)
@click.option(
    "--limit", type=int, default=50, show_default=True, help="List at most this many matches."
)
@click.option(
    "--after",
    metavar="ID",
    shell_complete=complete_matches,
    help="List the matches that are older than this one, to get the next page.",
)
def list_matches(limit: int, after: str | None, **filters: Any) -> None:
    """List the stored matches, newest first."""
    stored = get_library()
    after = None if after is None else full_id(stored, after)
    page = stored.matches(limit=limit, after=after, **filters)

    def lines() -> list[str]:
        if not page and after:
            return ["No older matches."]
        if not page and any(filters[name] is not None for name in ("player", "over", "to_act")):
            return ["No matches pass these filters."]
        if not page:
            return ["No matches. Start one with: ludocore new GAME PLAYER..."]
        rows = aligned([_COLUMNS, *map(_summary_row, page)])
        if any(match.problem and match.game not in game_ids() for match in page):
            rows.append(GAME_FILE_ADVICE)
        return rows + [f"For older ones, add --after {page[-1].id}"] * (len(page) == limit)

    with language("en"):  # The listing is for the owner of the database, and is not translated.
        report(msgspec.to_builtins(page), lines)


def _summary_row(match: "Summary") -> tuple[object, ...]:
    if (result := match.result) is None:
        status = f"{listed(match.to_act)} to move"
    else:
        status = verdict(result.winners) + f"; {result.reason}" * (result.reason in _CUT_SHORT)
    started = (match.started or "")[:16].replace("T", " ")
    last = match.problem or f"{', '.join(match.players)} ({status})"
    return match.id, match.game, started, match.ply, last


@command("show", "show last", "show last --as ana", "show last --at 0", "show last --svg board.svg")
@match_argument
@player_option(_AS_HELP)
@click.option(
    "--at", "ply", type=int, metavar="PLY", help="Show the board as it was after PLY moves."
)
@click.option(
    "--svg",
    "file",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="Write the board to FILE as an SVG picture. Give - to write to stdout.",
)
@click.option(
    "--metadata", is_flag=True, help="Print the match's metadata as JSON, instead of the board."
)
def show(name: str, player: str | None, ply: int | None, file: str | None, metadata: bool) -> None:
    """Show the board of a match."""
    from ...api.lineups import recorded_bots

    if metadata:
        if (player, ply, file) != (None, None, None):
            raise click.UsageError("With --metadata, leave out --as, --at and --svg.")
        echo_json(get_library().find(name).metadata)
        return
    if file == "-" and wants_json():
        raise click.UsageError("The picture itself goes to stdout, so leave out --json.")
    match = readable_match(name)
    facts, then = match.as_dict(player, ply=ply), match if ply is None else match.at(ply)
    if file is None:
        # The clocks are always those of the present, so an earlier board is shown without them.
        shown = facts if ply is None else facts | {"clocks": None}
        report(facts, lambda: format_board(shown, then.text(player), recorded_bots(match)))
        return
    if (svg := then.svg(player, default=True)) is None:
        raise InvalidInput(f"The game {match.game} draws no picture; leave out --svg.")
    # A player's picture shows their hand, so only its owner may read the file.
    deliver(f"{svg}\n".encode(), sys.stdout.buffer if file == "-" else file, secret=bool(player))
    if file != "-":
        report(facts, lambda: f"Drew match {match.id}, at ply {facts['ply']}, to {file}.")


@command("moves", "moves last")
@match_argument
@player_option(
    "List this player's moves. The default is the first player whom the game is waiting for."
)
def moves(name: str, player: str | None) -> None:
    """List the legal moves in a match."""
    match = readable_match(name)
    legal = [str(move) for move in match.legal_moves(player)]
    to_act = match.to_act
    if len(to_act) > 1 and not legal:
        warn(gettext("No moves: the game is waiting for {to_act}.", to_act=listed(to_act)))
    elif not legal:
        warn(
            gettext("No moves: it is {to_act}'s turn.", to_act=to_act[0])
            if to_act
            else gettext("No moves: the match is over.")
        )
    elif len(to_act) > 1 and player is None:
        warn(
            gettext(
                "{to_act} are to move, so these are {other_to_act}'s moves. Use --as to choose.",
                to_act=listed(to_act),
                other_to_act=to_act[0],
            )
        )
    report({"moves": [{"move": move} for move in legal]}, lambda: legal)


@command(
    "log", "log last", "log last --as ana", "log last --full --json", "log last --csv > log.csv"
)
@match_argument
@player_option(_AS_HELP)
@click.option(
    "--full", is_flag=True, help="Include all hidden information, such as every player's cards."
)
@click.option("--csv", is_flag=True, help="Print the history as CSV, for a spreadsheet.")
def log(name: str, player: str | None, full: bool, csv: bool) -> None:
    """Print the history of a match, move by move."""
    if csv and wants_json():
        raise click.UsageError("Choose --csv or --json, not both.")
    entries = readable_match(name).log(player, full=full)
    if csv:
        click.echo(log_as_csv(entries), nl=False)
    else:
        report(entries, lambda: (line for entry in entries for line in _log_lines(entry)))


def _log_lines(entry: dict[str, Any]) -> Iterator[str]:
    heading = gettext(_HEADINGS.get(entry["type"], "")) or with_outcomes(
        entry["move"], entry["outcomes"]
    )
    if entry["player"]:
        heading = f"{entry['player']}: {heading}"
    marks = (
        f" {gettext('(supplied)')}" * entry["supplied"]
        + f" {gettext('(taken back)')}" * entry["undone"]
    )
    yield f"{entry['ply']:>4}  {heading}{marks}"
    yield from textwrap.wrap(entry["text"], 100, initial_indent=" " * 8, subsequent_indent=" " * 8)
