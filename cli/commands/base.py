"""What all commands share: `--json`, examples in the help, and one-line error messages."""

import errno
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ... import LudocoreError, OutcomeNeeded
from ...adapters.problems import problem
from ...engine.phrases import printable
from ...loading.files import reason
from ...loading.registry import UnknownGame, install_file
from ..output import JSON_WANTED, echo_json
from ..parameters import GAME_FILE_ADVICE, GAME_FILES, game_file_option


class Command(click.Command):
    """A command that reports any failure as one line on stderr, and exits with status 1.

    With `--json`, the command also prints the error as JSON on stdout.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.BadParameter as error:
            # Python cannot parse a huge number, and Click's message would quote all of its digits.
            if re.search(r"\d{1001}", error.message):
                short = "a number has over 1000 digits."
                raise click.BadParameter(short, error.ctx, error.param) from None
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            for path in ctx.meta.get(GAME_FILES, ()):
                install_file(path)
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except LudocoreError as refusal:
            error = refusal
            if isinstance(error, UnknownGame):
                error.args = (f"{error} {GAME_FILE_ADVICE}",)
        except Exception as fault:
            if os.environ.get("LUDOCORE_DEBUG") or getattr(fault, "errno", None) == errno.EPIPE:
                raise
            if isinstance(fault, OSError):
                raise click.ClickException(
                    f"The operating system reported an error: {reason(fault)}."
                ) from None
            message = f"Unexpected {printable(repr(fault))}. Set LUDOCORE_DEBUG=1 for a traceback."
            error = LudocoreError(message, code="internal_error")
        if ctx.meta.get(JSON_WANTED):
            echo_json(problem(error))
        raise click.ClickException(printable(str(error)))


def command(name: str, *examples: str, **settings: Any) -> Callable[[Callable[..., Any]], Command]:
    """Return a decorator that makes a command with a `--json` flag and `examples` in its help."""

    def remember(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        ctx.meta[JSON_WANTED] = wanted

    def decorate(function: Callable[..., Any]) -> Command:
        epilog = "\b\nExamples:\n" + "\n".join(f"  ludocore {example}" for example in examples)
        made = click.command(name, cls=Command, epilog=epilog, **settings)(function)
        flag = click.option(
            "--json",
            is_flag=True,
            expose_value=False,
            callback=remember,
            help="Print the result as JSON.",
        )
        game_file_option(hidden=True)(made)
        return flag(made)

    return decorate


@contextmanager
def advise_on_missing_outcome(advice: str) -> Iterator[None]:
    """Add `advice` to an `OutcomeNeeded` error, since each command takes outcomes differently."""
    try:
        yield
    except OutcomeNeeded as needed:
        needed.args = (f"{needed} {advice}",)
        raise
