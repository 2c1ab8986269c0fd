"""The lines that go with any game's board: clocks, resigned seats, and why the match ended."""

import math
from collections.abc import Mapping
from typing import Any

from ..engine.phrases import listed
from ..engine.translation import gettext

Facts = Mapping[str, Any]
"""What `Match.as_dict` returns."""


def with_status(board: str, facts: Facts) -> str:
    """Insert the status lines above a board's last line, which says who is to move or has won."""
    above, _, last = board.rpartition("\n")
    return "\n".join([above, *status_lines(facts), last])


def status_lines(facts: Facts) -> list[str]:
    lines = []
    if clocks := facts["clocks"]:
        left = ", ".join(f"{player} {format_time(clocks[player])}" for player in facts["players"])
        lines.append(gettext("Clocks ({clock}): {times}.", clock=facts["clock"], times=left))
    if facts["over"]:
        payoffs = ", ".join(f"{player} {payoff:g}" for player, payoff in facts["payoffs"].items())
        return [*lines, *_why_it_ended(facts), gettext("Payoffs: {payoffs}.", payoffs=payoffs)]
    for player in facts["players"]:
        if player in facts["resigned"]:
            if bot := facts["bots"].get(player):
                lines.append(
                    gettext(
                        "{player} has left the match, and the {bot} bot plays that seat.",
                        player=player,
                        bot=bot,
                    )
                )
            else:
                lines.append(gettext("{player} has left the match.", player=player))
    if late := out_of_time(facts):
        lines.append(
            gettext(
                "Time has run out for {late}. The next command records the timeout.",
                late=listed(late),
            )
        )
    return lines


def out_of_time(facts: Facts) -> list[str]:
    """Return the players whose time has run out, although the log does not say so yet."""
    clocks = facts["clocks"]
    return [p for p in facts["to_act"] if clocks and not clocks[p] and p not in facts["resigned"]]


def format_time(seconds: float) -> str:
    """Format the time on a clock as `9:58`, `1:05:00` or `2d 23:59:58`."""
    minutes, seconds = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days or hours:
        time = f"{hours}:{minutes:02}:{seconds:02}"
        return gettext("{days}d {time}", days=days, time=time) if days else time
    return f"{minutes}:{seconds:02}"


def _why_it_ended(facts: Facts) -> list[str]:
    reason, winners, ending = facts["result"]["reason"], facts["result"]["winners"], facts["ending"]
    if reason == "timeout" and not winners:  # Perhaps for several players at once.
        return [gettext("The match ended because time ran out.")]
    if reason == "timeout" and facts["resigned"]:
        return [
            gettext(
                "The match ended because {player} ran out of time.", player=facts["resigned"][-1]
            )
        ]
    if reason == "resigned" and facts["resigned"]:
        return [gettext("The match ended because {player} resigned.", player=facts["resigned"][-1])]
    if reason == "adjudicated":
        return [gettext("The match was adjudicated.")]
    if reason == "abandoned":
        return [gettext("The match was abandoned.")]
    # The board's last line names the winners, but not a game that has beaten all its players.
    headline = "" if winners else f"{ending['headline']}. "
    return [headline + ending["explanation"]] if ending["explanation"] else []
