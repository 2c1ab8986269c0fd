"""Writes a match as a `.ludo` script: the moves that are not undone, with their outcomes."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import msgspec

from ludocore.engine.events import Ended
from ludocore.engine.notation import with_outcomes
from ludocore.engine.outcomes import outcomes_in
from ludocore.engine.phrases import printable
from ludocore.engine.translation import language
from ludocore.loading.editions import load_edition
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import Adjudicated, Moved, Ply, Resigned
from ludocore.records.script.parser import ADJUDICATE, RESIGN, TIMEOUT

_WIDTH = 100


def write_script(match: MatchAggregate, notice: str | None = None) -> Iterator[str]:
    result = match.referee.state.result
    yield f"# {match.game.title}, match {match.id}."
    if notice:
        yield f"# {notice}"
    yield from _header(match)
    yield "---"
    for ply, body in enumerate(match.line[: match.ply], 1):
        command = with_outcomes(_command(body), outcomes_in(body.events))
        yield f"{body.player}: {command}" if body.player else command
        if ply < match.ply and any(event.begins_turn for event in body.events):
            yield ""
    if match.abandoned:
        yield "abandon"
    if result:
        with language("en"):  # An export is the same file, whoever asks for it.
            ending = str(Ended(tuple(result.winners), tuple(result.scores.items())))
        yield f"# {printable(ending)}"


def _command(body: Ply[Any]) -> str:
    if isinstance(body, Moved):
        return body.move
    if isinstance(body, Adjudicated):
        return " ".join((ADJUDICATE, *body.winners, _value(body.reason)))
    return RESIGN if isinstance(body, Resigned) else TIMEOUT


def _header(match: MatchAggregate) -> Iterator[str]:
    started, game = match.started, match.game
    top: dict[str, Any] = {"game": game.id, "players": started.players}
    if started.undo != "free":
        top["undo"] = started.undo
    if started.clock:
        top["clock"] = started.clock
    if outcomes := outcomes_in(started.events):
        top["outcomes"] = outcomes
    yield from toml_lines(top)
    defaults = msgspec.json.decode(msgspec.json.encode(game.options()))
    if options := {k: v for k, v in started.options.items() if v != defaults.get(k)}:
        yield from ("", "[options]", *toml_lines(options))
    if started.edition and match.referee.setup.edition != load_edition(game, None):
        yield from ("", "[edition]", *toml_lines(started.edition))


def toml_lines(table: dict[str, Any], within: str = "") -> Iterator[str]:
    """Yield TOML with short lists kept on one line, which the TOML libraries do not offer."""
    for key, value in table.items():
        name = within + _key(key)
        line = f"{name} = {_value(value)}"
        if value is None:
            continue
        if len(line) <= _WIDTH or not isinstance(value, list | tuple | dict):
            yield line
        elif isinstance(value, dict):
            yield from toml_lines(value, f"{name}.")
        else:
            items = [f"{_value(item)}," for item in value]
            if not any(" " in item for item in items):
                items = textwrap.wrap(
                    " ".join(items), _WIDTH - 4, break_long_words=False, break_on_hyphens=False
                )
            yield from (f"{name} = [", *(f"    {item}" for item in items), "]")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(k)} = {_value(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
