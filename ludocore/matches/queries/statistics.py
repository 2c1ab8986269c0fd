"""The scores over time and the counts of dice rolls. Moves that were undone are left out."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ludocore.engine.outcomes import DieRolled
from ludocore.engine.position import Position
from ludocore.engine.referee import events_seen_by
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.lineup import read_lineup
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.stores.store import Store

_MOST_FACES = 100
"""For a die with more sides than this, only the faces that came up are listed."""


def statistics(store: Store, match: MatchAggregate, viewer: str | None) -> dict[str, Any]:
    return {
        "id": match.id,
        "game": match.game.id,
        "players": list(match.started.players),
        "bots": read_lineup(store, match.id, read_seats(store, match.id)),
        "ply": match.ply,
        "scores": list(_changes_of_score(match)),
        "dice": list(_dice(match, viewer)),
    }


def _changes_of_score(match: MatchAggregate) -> Iterator[dict[str, Any]]:
    referee, before = match.referee.at(0), None
    for ply in range(match.ply + 1):
        if ply:
            referee.replay(match.line[ply - 1].events)
        scores = Position(referee).scores
        if scores != before:
            yield {"ply": ply, "scores": scores}
        before = scores


def _dice(match: MatchAggregate, viewer: str | None) -> Iterator[dict[str, Any]]:
    rolls: dict[tuple[str, int], list[DieRolled]] = {}
    for events in (match.started.events, *(moved.events for moved in match.line[: match.ply])):
        for event in events_seen_by(events, viewer):
            if isinstance(event, DieRolled):
                rolls.setdefault((event.purpose, event.sides), []).append(event)
    for (purpose, sides), rolled in rolls.items():
        seen = Counter(roll.value for roll in rolled if not roll.hidden)
        faces = range(1, sides + 1) if sides <= _MOST_FACES else sorted(seen)
        yield {
            "purpose": purpose,
            "sides": sides,
            "rolls": len(rolled),
            "hidden": len(rolled) - seen.total(),
            "supplied": sum(roll.supplied for roll in rolled),
            "faces": {str(face): seen[face] for face in faces},
        }
