"""A match's entries as one reader may see them."""

from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from ludocore.engine.events import Ended
from ludocore.engine.outcomes import Outcome
from ludocore.engine.referee import events_seen_by, notation_seen_by
from ludocore.engine.words import counted, listed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.entries import Abandoned, Entry, Moved, Started, Travelled, Undone

_EPOCH = datetime.fromtimestamp(0, UTC)
_PUBLIC_START = ("game", "players", "options", "edition", "undo", "seeded", "parent", "commitment")
_MOST_MOVES_TOLD = 12

Line = dict[str, Any]


def read_log(match: MatchAggregate, viewer: str | None, full: bool) -> list[Line]:
    """Each entry, ready for JSON. `full` hides nothing."""
    log: list[Line] = []
    moves: list[Line] = []  # those that stand, as many as `ply`; then those that can be redone
    ply = 0
    for entry in match.entries:
        body, line = entry.body, _common(entry, viewer, full)
        if isinstance(body, Started):
            facts = {name: getattr(body, name) for name in _PUBLIC_START}
            line |= msgspec.json.decode(msgspec.json.encode(facts))
            line |= {"rules": body.rules, "text": f"{_opening(match)} {line['text']}".rstrip()}
        elif isinstance(body, Moved):
            move = body.move if full else notation_seen_by(body.move, body.private, viewer)
            line |= {"player": body.player, "move": move, "rules": body.rules}
            moves[ply:], ply = [line], ply + 1
        elif isinstance(body, Abandoned):
            line["text"] = f"The match is abandoned. {line['text']}"
        else:
            touched = moves[min(ply, body.to_ply) : max(ply, body.to_ply)]
            touched += [last for last in log[-1:] if last["type"] == "abandoned"]
            for earlier in touched:
                earlier["undone"] = isinstance(body, Undone)
            line |= _travel(body, touched)
            ply = body.to_ply
        if (full and not log) or any(isinstance(event, Ended) for event in body.events):
            line["secret"] = match.started.secret
        line["ply"] = ply
        log.append(line)
    return log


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


def _travel(body: Travelled, touched: list[Line]) -> Line:
    names = [f"{t['player']}: {t['move']}" if t["move"] else "the abandonment" for t in touched]
    if len(names) > _MOST_MOVES_TOLD:
        names[_MOST_MOVES_TOLD - 1 : -1] = ["..."]
    verb = "takes back" if isinstance(body, Undone) else "restores"
    consent = f", with the consent of {listed(body.agreed)}," if body.agreed else ""
    return {
        "player": body.player,
        "agreed": list(body.agreed),
        "entries": [earlier["version"] for earlier in touched],
        "text": f"{body.player or 'The owner'}{consent} {verb} {'; '.join(names)}.",
    }
