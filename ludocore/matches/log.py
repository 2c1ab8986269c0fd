"""A match's entries as one reader may see them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from ludocore.engine.events import Ended
from ludocore.engine.outcomes import Outcome
from ludocore.engine.referee import events_seen_by, notation_seen_by
from ludocore.engine.words import listed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.entries import Started

_EPOCH = datetime.fromtimestamp(0, UTC)


def read_log(match: MatchAggregate, viewer: str | None, full: bool) -> Iterator[dict[str, Any]]:
    """Each entry, ready for JSON. `full` hides nothing."""
    for ply, entry in enumerate(match.entries):
        body = entry.body
        events = body.events if full else events_seen_by(body.events, viewer)
        line: dict[str, Any] = {
            "version": entry.originator_version,
            "ply": ply,
            "type": body.__struct_config__.tag,
            "time": timestamp(body.time),
            "hash": entry.hash.hex(),
            "rules": body.rules,
        }
        sentences = [str(event) for event in events if not isinstance(event, Outcome)]
        if isinstance(body, Started):
            line |= _beginning(body)
            sentences.insert(0, _opening_sentence(match))
        else:
            move = body.move if full else notation_seen_by(body.move, body.private, viewer)
            line |= {"player": body.player, "move": move}
        if (full and body is match.started) or any(isinstance(e, Ended) for e in body.events):
            line["secret"] = match.started.secret
        chance = [event for event in events if isinstance(event, Outcome)]
        yield line | {
            "outcomes": [value for event in chance for value in event.values or ["?"]],
            "supplied": any(event.supplied for event in chance),
            "events": [event.as_dict() for event in events],
            "text": " ".join(sentences),
        }


def timestamp(milliseconds: int) -> str:
    """A stored time in ISO 8601."""
    moment = _EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _beginning(body: Started[Any]) -> dict[str, Any]:
    public = ("game", "players", "options", "edition", "undo", "seeded", "commitment")
    facts = {name: getattr(body, name) for name in public}
    return {"player": None, "move": None, **msgspec.json.decode(msgspec.json.encode(facts))}


def _opening_sentence(match: MatchAggregate) -> str:
    sentence = f"A match of {match.game.title} starts, for {listed(match.started.players)}."
    if match.started.seeded:
        sentence += " It is seeded: whoever guesses the seed knows every outcome."
    return sentence
