"""`ludocore seat-bot`, which hands a seat to a bot or back to its player."""

import click

from ..completion import complete_players, complete_seatable_bots
from ..database import get_library
from ..output import report
from ..parameters import match_argument
from .base import command


@command("seat-bot", "seat-bot last bo greedy", "seat-bot last bo --back")
@match_argument
@click.argument("player", shell_complete=complete_players)
@click.argument("bot", required=False, shell_complete=complete_seatable_bots)
@click.option("--back", is_flag=True, help="Hand the seat back to the player.")
def seat_bot(name: str, player: str, bot: str | None, back: bool) -> None:
    """Hand a player's seat to a bot, or back.

    BOT is random, greedy, mcts or expert. The bot moves while `ludocore serve` runs on this
    database, or while `ludocore play` has the match open. The player can still win.
    """
    if back == (bot is not None):
        raise click.UsageError("Give either a BOT or --back.")
    match = get_library().find(name)
    match.seat_bot(player, bot)
    facts, seat = match.as_dict(), match.as_dict(player)["you"]
    holder = f"The {facts['bots'][seat]} bot" if seat in facts["bots"] else "No bot"
    report(facts, lambda: f"{holder} plays the seat of {seat}.")
