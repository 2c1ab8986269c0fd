"""Printing a command's result, as text or as JSON, and its warnings."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from ..engine.phrases import listed, printable
from ..engine.translation import gettext, ngettext
from ..matches.queries.log import secret_revealed
from .status import status_lines, with_status

if TYPE_CHECKING:
    from .. import Match

JSON_WANTED = "ludocore.json"
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")


def report(value: object, text: Callable[[], str | Iterable[str]]) -> None:
    """Print `value` as JSON if `--json` was given, and the result of `text()` otherwise."""
    if wants_json():
        echo_json(value)
    elif shown := (lines if isinstance(lines := text(), str) else "\n".join(lines)):
        click.echo(without_controls(shown))


def without_controls(text: str) -> str:
    """Escape the control characters of an imported log, which must not reach the terminal."""
    return _CONTROL.sub(lambda found: printable(found[0]), text)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function of the steps done and their total, which draws a bar on a terminal."""
    # If this process is killed, loky's helper process cleans up after it, and would warn about it.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    bar, hidden = None, not sys.stderr.isatty()
    with ExitStack() as stack:

        def show(done: int, total: int) -> None:
            nonlocal bar
            bar = bar or stack.enter_context(
                click.progressbar(
                    length=total, label=label, file=sys.stderr, show_pos=True, hidden=hidden
                )
            )
            if done == total or done - bar.pos > total // 1000:
                bar.update(done - bar.pos)

        yield show


def report_entries(match: "Match", player: str | None, after: int) -> None:
    """Report a command by the entries that followed a version, and by how the match now stands."""
    facts = match.as_dict(player)

    def lines() -> list[str]:
        told = [entry["text"] for entry in match.log(player, after=after) if entry["text"]]
        return [*told, *status_lines(facts), *format_to_act(facts)]

    report(facts, lines)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get(JSON_WANTED))


def warn(sentence: str) -> None:
    click.echo(gettext("Warning: {sentence}", sentence=printable(sentence)), err=True)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def format_board(facts: dict[str, Any], text: str, bots: Mapping[str, str]) -> str:
    """Return the text board, with a heading that names the match and any notices below it."""
    notes = [facts["game"], *[gettext("seeded")] * facts["seeded"]]
    notes += [gettext("a fork of {id}", id=facts["parent"]["id"])] if facts["parent"] else []
    about = {"id": facts["id"], "notes": ", ".join(notes)}
    lines = [
        ngettext(
            "Match {id} ({notes}) after {n} move",
            "Match {id} ({notes}) after {n} moves",
            facts["ply"],
            **about,
        )
    ]
    lines += [*format_bots(facts["players"], bots), "", with_status(text, facts)]
    if facts["secret_revealed"] and not facts["over"]:
        lines.append(secret_revealed())
    return "\n".join(lines + ([format_undo_request(facts)] if facts["pending_undo"] else []))


def format_bots(players: Iterable[str], bots: Mapping[str, str]) -> list[str]:
    """Return the line that says which bot sat where, or no line if there was no bot."""
    seats = [gettext("{player} is {bot}", player=p, bot=bots[p]) for p in players if p in bots]
    return [gettext("Bots: {seats}.", seats=", ".join(seats))] if seats else []


def format_to_act(facts: dict[str, Any]) -> list[str]:
    """Return the line that says who is to move, or no line if the match is over."""
    return [] if facts["over"] else [gettext("{players} to move.", players=listed(facts["to_act"]))]


def format_undo_request(facts: dict[str, Any]) -> str:
    """Describe the pending undo or redo request, and the command that answers it."""
    pending = facts["pending_undo"]
    names = {
        "player": pending["player"],
        "ply": pending["to_ply"],
        "others": listed(pending["waiting"]),
    }
    if pending["action"] == "undo":
        wish = gettext(
            "{player} asks to undo to ply {ply}, and waits for {others}. To answer:", **names
        )
    else:
        wish = gettext(
            "{player} asks to redo to ply {ply}, and waits for {others}. To answer:", **names
        )
    answer = f"--as={pending['waiting'][0]} --agree --request={pending['id']}"
    return f"{wish}\n  ludocore undo {facts['id']} {answer}    {gettext('(or --refuse)')}"
