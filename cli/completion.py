"""The functions that complete games, matches, players and moves when Tab is pressed in a shell."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, get_args

import click
from click.shell_completion import CompletionItem

from .. import LudocoreError
from ..engine.matching import fold
from ..loading.game_help import manual
from ..loading.registry import find_game, game_ids
from .database import get_library

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[str]]


def _completer(words: Callable[[click.Context], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            return [w for w in dict.fromkeys(words(ctx)) if fold(w).startswith(fold(typed))]
        except LudocoreError:
            return []

    return complete


@_completer
def complete_games(ctx: click.Context) -> list[str]:
    return game_ids()


@_completer
def complete_bots(ctx: click.Context) -> tuple[str, ...]:
    from ..bots import NAMES

    return NAMES


@_completer
def complete_seatable_bots(ctx: click.Context) -> tuple[str, ...]:
    from ..matches.notes.bots import SEATABLE

    return SEATABLE


@_completer
def complete_recent_players(ctx: click.Context) -> list[str]:
    return [name for summary in get_library(ctx).matches(limit=20) for name in summary.players]


@_completer
def complete_matches(ctx: click.Context) -> list[str]:
    return ["last", *(summary.id for summary in get_library(ctx).matches(limit=20))]


def complete_matches_or_files(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Complete match ids if the typed text starts an id, and file names otherwise.

    A shell can offer words or file names, but not both at once.
    """
    found = complete_matches(ctx, param, typed) if typed else []
    return [CompletionItem(word) for word in found] or [CompletionItem(typed, type="file")]


@_completer
def complete_policies(ctx: click.Context) -> tuple[str, ...]:
    from ..matches.format.entries import UndoPolicy

    return get_args(UndoPolicy)


@_completer
def complete_option_names(ctx: click.Context) -> list[str]:
    game = find_game(ctx.params.get("game") or next(iter(ctx.args), ""))
    return [option["name"] for option in manual(game)["options"]]


@_completer
def complete_players(ctx: click.Context) -> list[str]:
    # Until `--as` has its value, Click leaves the arguments unassigned.
    return get_library(ctx).find(ctx.params.get("name") or next(iter(ctx.args), "")).players


@_completer
def complete_move(ctx: click.Context) -> list[str]:
    """Return the words that can follow the typed words in a legal move."""
    typed = fold(" ".join(ctx.params.get("words") or ())).split()
    moves = get_library(ctx).find(ctx.params["name"]).legal_moves(ctx.params.get("player"))
    spelt = (str(move).split() for move in moves)
    return [
        words[len(typed)]
        for words in spelt
        if len(words) > len(typed) and list(map(fold, words[: len(typed)])) == typed
    ]
