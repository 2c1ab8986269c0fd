"""A match's entries as one reader may see them."""

from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from ludocore.engine.events import Ended
from ludocore.engine.outcomes import Outcome
from ludocore.engine.referee import events_seen_by, notation_seen_by
from ludocore.engine.words import counted, listed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.entries import Abandoned, Body, Entry, Moved, Started, Travelled, Undone

_EPOCH = datetime.fromtimestamp(0, UTC)
_PUBLIC_START = ("game", "players", "options", "edition", "undo", "seeded", "parent", "commitment")
_MOST_MOVES_TOLD = 12

Line = dict[str, Any]


def read_log(
    match: MatchAggregate, viewer: str | None, full: bool, after: int = 0, limit: int | None = None
) -> list[Line]:
    """The entries after a version, ready for JSON. `full` hides nothing."""
    plies, touched, undone = _course(match)
    log: list[Line] = []
    for entry in match.entries[after:][:limit]:
        body, version, line = entry.body, entry.originator_version, _common(entry, viewer, full)
        if isinstance(body, Started):
            facts = {name: getattr(body, name) for name in _PUBLIC_START}
            line |= msgspec.json.decode(msgspec.json.encode(facts))
            line |= {"rules": body.rules, "text": f"{_opening(match)} {line['text']}".rstrip()}
        elif isinstance(body, Moved):
            line |= {"player": body.player, "move": _move(body, viewer, full), "rules": body.rules}
        elif isinstance(body, Abandoned):
            line["text"] = f"The match is abandoned. {line['text']}"
        else:
            names = [_name(match.entries[v - 1].body, viewer, full) for v in touched[version]]
            line |= _travel(body, touched[version], names)
        if (full and version == 1) or any(isinstance(event, Ended) for event in body.events):
            line["secret"] = match.started.secret
        log.append(line | {"ply": plies[version - 1], "undone": version in undone})
    return log


def _course(match: MatchAggregate) -> tuple[list[int], dict[int, list[int]], set[int]]:
    """The ply after each entry, the versions that each undo or redo touched, and those undone."""
    plies: list[int] = []
    touched: dict[int, list[int]] = {}
    undone: set[int] = set()
    moves: list[int] = []  # those that stand, as many as `ply`; then those that can be redone
    ply = 0
    for version, entry in enumerate(match.entries, 1):
        body = entry.body
        if isinstance(body, Moved):
            moves[ply:], ply = [version], ply + 1
        elif isinstance(body, Travelled):
            touched[version] = moves[min(ply, body.to_ply) : max(ply, body.to_ply)]
            if isinstance(match.entries[version - 2].body, Abandoned):
                touched[version].append(version - 1)
            mark = undone.update if isinstance(body, Undone) else undone.difference_update
            mark(touched[version])
            ply = body.to_ply
        plies.append(ply)
    return plies, touched, undone


def timestamp(milliseconds: int) -> str:
    """A stored time in ISO 8601."""
    moment = _EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _common(entry: Entry, viewer: str | None, full: bool) -> Line:
    """The keys that every kind of entry has."""
    events = entry.body.events if full else events_seen_by(entry.body.events, viewer)
    chance = [event for event in events if isinstance(event, Outcome)]
    return {
        "version": entry.originator_version,
        "ply": 0,
        "type": entry.body.__struct_config__.tag,
        "time": timestamp(entry.body.time),
        "hash": entry.hash.hex(),
        "player": None,
        "move": None,
        "outcomes": [value for event in chance for value in event.values or ["?"]],
        "supplied": any(event.supplied for event in chance),
        "undone": False,
        "text": " ".join(str(event) for event in events if not isinstance(event, Outcome)),
        "events": [event.as_dict() for event in events],
    }


def _opening(match: MatchAggregate) -> str:
    started = match.started
    text = f"A match of {match.game.title} starts, for {listed(started.players)}."
    if parent := started.parent:
        text += f" It is a fork of match {parent.id} after {counted(parent.ply, 'move')}."
    if started.seeded:
        text += " It is seeded: whoever guesses the seed knows the outcomes that came from it."
    return text


def _move(body: Moved[Any], viewer: str | None, full: bool) -> str:
    return body.move if full else notation_seen_by(body.move, body.private, viewer)


def _name(body: Body, viewer: str | None, full: bool) -> str:
    if isinstance(body, Moved):
        return f"{body.player}: {_move(body, viewer, full)}"
    return "the abandonment"


def _travel(body: Travelled, touched: list[int], names: list[str]) -> Line:
    if len(names) > _MOST_MOVES_TOLD:
        names[_MOST_MOVES_TOLD - 1 : -1] = ["..."]
    verb = "takes back" if isinstance(body, Undone) else "restores"
    consent = f", with the consent of {listed(body.agreed)}," if body.agreed else ""
    return {
        "player": body.player,
        "agreed": list(body.agreed),
        "entries": touched,
        "text": f"{body.player or 'The owner'}{consent} {verb} {'; '.join(names)}.",
    }
