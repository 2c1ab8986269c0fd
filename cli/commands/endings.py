"""The commands that end a match early, and `rematch`, which follows one match with another."""

import click

from ..completion import complete_players
from ..database import get_library, readable_match
from ..output import report, report_entries
from ..parameters import (
    match_argument,
    outcomes_option,
    parse_outcomes,
    player_option,
    version_option,
)
from .base import advise_on_missing_outcome, command


@command("resign", "resign last --as ana")
@match_argument
@player_option("The player who resigns.", required=True)
@version_option
def resign(name: str, player: str, expected_version: int | None) -> None:
    """Concede a match for a player.

    A player can resign at any moment. If only one side is left, that side wins. Otherwise the
    others play on, and a bot plays the seat.
    """
    match = get_library().find(name)
    before = match.version
    match.resign(player, expected_version=expected_version)
    report_entries(match, player, before)


@command(
    "adjudicate",
    "adjudicate last ana --reason 'bo did not turn up'",
    "adjudicate last --reason 'the players agreed on a draw'",
)
@match_argument
@click.argument("winners", nargs=-1, metavar="[WINNER]...", shell_complete=complete_players)
@click.option(
    "--reason",
    required=True,
    metavar="TEXT",
    help="Why you decided so, in at most 200 characters. Everybody can read it in the log.",
)
@version_option
def adjudicate(
    name: str, winners: tuple[str, ...], reason: str, expected_version: int | None
) -> None:
    """End a match with a result that you decide.

    Each WINNER is a player's name. With no WINNER, the match is a draw.
    """
    match = get_library().find(name)
    before = match.version
    match.adjudicate(winners, reason, expected_version=expected_version)
    report_entries(match, None, before)


@command("abandon", "abandon last")
@match_argument
@version_option
def abandon(name: str, expected_version: int | None) -> None:
    """End a match with no winner.

    As at any other ending, the log then reveals the match's secret, from which anybody can work out
    every hand, roll and draw.
    """
    match = get_library().find(name)
    match.abandon(expected_version=expected_version)
    report(match.as_dict(), lambda: match.log(after=match.version - 1)[0]["text"])


@command("rematch", "rematch last")
@match_argument
@outcomes_option
def rematch(name: str, outcomes: tuple[str, ...]) -> None:
    """Start a match with the same settings, and print its id.

    The first player moves to the last seat. The new match keeps the options, the edition, the undo
    policy, the clock, the bots and the metadata, but not the seed.
    """
    with advise_on_missing_outcome("Add it to --outcomes, separated by commas."):
        match = readable_match(name).rematch(outcomes=parse_outcomes(outcomes))
    report(match.as_dict(), lambda: match.id)
