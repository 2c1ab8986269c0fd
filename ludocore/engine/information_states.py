"""Information states: everything that one player has seen so far, written out as text.

Nothing is prepared while a game is played. The first request replays the past to find the player's
view after each ply, and later requests go on from where the last one stopped.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from zlib import crc32

import msgspec

from ludocore.engine.addresses import Address
from ludocore.engine.events import Event
from ludocore.engine.game import Game
from ludocore.engine.initial_state import initial_state
from ludocore.engine.outcomes import Outcome
from ludocore.engine.rounds import MoveSealed, to_act
from ludocore.engine.setup import Setup
from ludocore.engine.state import State
from ludocore.engine.views import to_json

if TYPE_CHECKING:
    from ludocore.engine.referee import Past, Ply

Facts: TypeAlias = dict[str, Any]

# Text that is written without quotes. It cannot be mistaken for a number or a JSON keyword.
_is_word = re.compile(r"(?!(true|false|null|\d+(e-?\d+)?)$)\w[\w-]*").fullmatch
# These fields say where an outcome came from, which is no part of the game.
_PROVENANCE = ("supplied", "luck", "by")


class Memory(NamedTuple):
    """What one viewer remembers. `view` and `status` are the last ones that `text` describes."""

    text: str
    view: Facts
    status: Facts


class Bookmark(NamedTuple):
    """A viewer's memory at one point of the past, with the state from which to replay further."""

    past: "Past"
    state: State
    memory: Memory


Bookmarks: TypeAlias = dict[str | None, Bookmark]


History: TypeAlias = "tuple[Game[Any], Setup, Past, Origin | None, Bookmarks | None]"
"""The parts of a referee that describe its past. None of them is ever changed in place."""


class Origin:
    """What one viewer and the spectators had seen when a position was imagined.

    Working that out would slow down every search, so an origin refers to the real history until it
    is first read. From then on it holds only those two memories, which are all that is pickled.
    """

    __slots__ = ("_history", "_memories", "viewer")

    def __init__(
        self,
        viewer: str | None,
        history: "History | None",
        memories: dict[str | None, Memory] | None = None,
    ) -> None:
        self.viewer, self._history, self._memories = viewer, history, memories

    def memories(self) -> dict[str | None, Memory]:
        """Return the memory of `viewer`, and the spectators' memory under `None`."""
        # A position may be imagined from an imagined one, too many times over for recursion.
        unread: list[tuple[Origin, History]] = []
        origin: Origin | None = self
        while origin is not None and (history := origin._history) is not None:
            unread.append((origin, history))
            origin = history[3]
        for origin, history in reversed(unread):
            viewers = dict.fromkeys([None, origin.viewer])
            origin._memories = {viewer: recall(history, viewer).memory for viewer in viewers}
            origin._history = None
        assert self._memories is not None
        return self._memories


def recall(history: History, viewer: str | None) -> Bookmark:
    """Work out what a viewer remembers at the end of a history."""
    game, _, newest, _, bookmarks = history
    bookmark = bookmarks.get(viewer) if bookmarks else None
    plies, past = [], newest
    while past is not None and (bookmark is None or past is not bookmark.past):
        plies.append(past)
        past = past[1]
    if bookmark is None or past is None:
        bookmark = _beginning(history, plies.pop(), viewer)
    if not plies:
        return bookmark
    state, memory = bookmark.state.copy(), bookmark.memory
    for events, _, _, player, move, mask in reversed(plies):
        for event in events:
            event.apply(state)
        shown = move if mask is None or viewer in mask.to else mask.shown
        seen = [each for event in events if (each := event.seen_by(viewer)) is not None]
        heading = "ruling" if move is None else f"{player}: {shown}"
        if seen and isinstance(seen[0], MoveSealed):
            # When the others sealed their moves is no part of the game, so that is left out.
            if player == viewer:
                memory = memory._replace(text=f"{memory.text}{player} seals: {seen[0].move}\n")
            if len(events) == 1:
                continue
            heading, seen = "reveal", seen[1:]
        memory = _after_looking(_after_reading(memory, heading, seen), game, state, viewer)
    return Bookmark(newest, state, memory)


def written_out(memory: Memory, viewer: str | None) -> str:
    """Return the information state of the viewer who has this memory."""
    return f"seen by {viewer or '(spectator)'}\n{memory.text}"[:-1]


def _beginning(history: History, first: "Ply", viewer: str | None) -> Bookmark:
    """Return the bookmark after the set-up, or wherever else the history begins."""
    game, setup, _, origin, _ = history
    events, state = first[0], first[2]
    if origin is not None:
        assert state is not None
        memories = origin.memories()
        if viewer in memories:
            return Bookmark(first, state, memories[viewer])
        memory = _after_reading(memories[None], "imagined", [])
    else:
        if state is None:
            state = initial_state(game, setup)
            for event in events:
                event.apply(state)
        seen = [each for event in events if (each := event.seen_by(viewer)) is not None]
        memory = _after_reading(Memory(_settings(game, setup), {}, {}), "set-up", seen)
    return Bookmark(first, state, _after_looking(memory, game, state, viewer))


def _settings(game: Game[Any], setup: Setup) -> str:
    options = msgspec.to_builtins(setup.options, str_keys=True)
    del options["chance"]
    settings = {"players": setup.players} | ({"options": options} if options else {})
    if setup.edition is not None:
        settings["edition"] = f"crc{crc32(msgspec.json.encode(setup.edition)):08x}"
    return f"{game.id} {_pairs(settings)}\n"


def _after_reading(memory: Memory, heading: str, events: list[Event[Any]]) -> Memory:
    lines = "".join([f"  {_described(event)}\n" for event in events])
    return memory._replace(text=f"{memory.text}{heading}\n{lines}")


def _after_looking(memory: Memory, game: Game[Any], state: State, viewer: str | None) -> Memory:
    """Add what has changed in the view, and in what else a position tells everybody."""
    view = to_json(game.view(state, viewer), state.players, viewer)
    result, text = state.result, memory.text
    status = {
        "to_act": () if result else to_act(state),
        "scores": dict(result.scores if result else game.scores(state)),
    }
    for name, old, new in (("view", memory.view, view), ("status", memory.status, status)):
        if old != new:
            text += f"  {name}: {' '.join(_changes(old, new, ''))}\n"
    return Memory(text, view, status)


def _changes(old: Facts, new: Facts, path: str) -> Iterator[str]:
    for key in sorted(old.keys() | new.keys()):
        if key not in new:
            yield f"-{path}{_text(key)}"
        elif key in old and old[key] == new[key]:
            continue
        elif isinstance(old.get(key), dict) and isinstance(new[key], dict):
            yield from _changes(old[key], new[key], f"{path}{_text(key)}.")
        else:
            yield f"{path}{_text(key)}={_text(new[key])}"


def _described(event: Event[Any]) -> str:
    """Write an event's fields. Its sentence would not do, because that may leave some out."""
    fields, hidden = msgspec.to_builtins(event), event.hidden
    for name in ("private", *(_PROVENANCE if isinstance(event, Outcome) else ())):
        fields.pop(name, None)
    tag = fields.pop("type")
    words = []
    for name, value in fields.items():
        if isinstance(place := getattr(event, name, None), Address):
            holder = "" if place.holder is None else f":{_text(place.holder)}"
            words.append(f"{name}={'.'.join(map(_text, place.path))}{holder}")
        else:
            words.append(f"{name}={'?' if name in hidden else _text(value)}")
    return f"{tag}({' '.join(words)})"


def _pairs(facts: Facts) -> str:
    return " ".join([f"{_text(key)}={_text(facts[key])}" for key in sorted(facts)])


def _text(value: Any) -> str:
    """Write JSON data with less punctuation, but so that different values always differ."""
    if isinstance(value, str) and _is_word(value):
        return value
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_text, value))}]"
    if isinstance(value, dict):
        return f"{{{_pairs(value)}}}"
    return msgspec.json.encode(value).decode()
