"""A match's entries as one reader may see them."""

from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from ludocore.engine.naming import Wording
from ludocore.engine.outcomes import Outcome
from ludocore.engine.phrases import listed
from ludocore.engine.referee import events_seen_by, notation_seen_by
from ludocore.engine.translation import declared, gettext, ngettext
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import (
    Abandoned,
    Adjudicated,
    Body,
    Entry,
    Moved,
    Resigned,
    Started,
    TimedOut,
    Undone,
    UndoneOrRedone,
)
from ludocore.matches.format.joint_secret import receipt_of
from ludocore.matches.queries.entry_wording import wording_of

_EPOCH = datetime.fromtimestamp(0, UTC)
_PUBLIC_START = ("game", "players", "options", "edition", "undo", "seeded", "parent", "commitment")
_MOST_MOVES_LISTED = 12

Line = dict[str, Any]


def read_log(
    match: MatchAggregate, viewer: str | None, full: bool, after: int = 0, limit: int | None = None
) -> list[Line]:
    """Return the entries after a version, ready for JSON. With `full`, nothing is hidden."""
    match.undo_index.catch_up(match.entries)
    undone = match.undo_index.undone
    return [
        read_entry(match, version, viewer, full) | {"undone": version in undone}
        for version in range(after + 1, match.version + 1)[:limit]
    ]


def read_entry(match: MatchAggregate, version: int, viewer: str | None, full: bool) -> Line:
    """Return one entry of the log without the key `undone`, the only key that can change.

    The match's undo index must already include this version. The caller needs no lock.
    """
    entry = match.entries[version - 1]
    body, wording = entry.body, wording_of(match, version)
    line = _common(entry, match.undo_index.plies[version - 1], wording, viewer, full)
    line["to_act"] = list(match.to_act_after(version))
    if isinstance(body, Started):
        facts = {name: getattr(body, name) for name in _PUBLIC_START}
        line |= msgspec.json.decode(msgspec.json.encode(facts))
        line |= {"rules": body.rules, "text": f"{_opening(match)} {line['text']}".rstrip()}
        line["clock"] = body.clock
        if room := body.room:
            line["room"] = {
                "commitment": room.commitment,
                "entropy_hashes": room.entropy_hashes,
                "receipt": receipt_of(body),
            }
    elif isinstance(body, Moved):
        line |= {"player": body.player, "move": _move(body, viewer, full), "rules": body.rules}
    elif isinstance(body, Resigned | TimedOut):
        line |= {"player": body.player, "rules": body.rules}
        line["supplied"] |= isinstance(body, TimedOut) and body.supplied
    elif isinstance(body, Adjudicated):
        line |= {"winners": list(body.winners), "reason": body.reason, "rules": body.rules}
    elif isinstance(body, Abandoned):
        line["text"] = " ".join([gettext("The match is abandoned."), line["text"]])
    else:
        touched = list(match.undo_index.touched[version])
        names = [_name(match.entries[v - 1].body, viewer, full) for v in touched]
        line |= _undo_or_redo(body, touched, names)
        if isinstance(body, Undone) and match.undo_index.endings.intersection(touched):
            line["text"] += f" {secret_revealed()}"
    if (full and version == 1) or version in match.undo_index.endings:
        line["secret"] = match.started.secret
        if room := match.started.room:
            line |= {"room_secret": room.secret, "entropy": list(room.entropy)}
    return line


def secret_revealed() -> str:
    """Return the warning for a match that goes on although its end has revealed its secret."""
    return gettext(
        "The secret of this match was revealed when it ended, so anybody who reads the log can "
        "work out everything that is hidden, and every roll and draw to come."
    )


def timestamp(milliseconds: int) -> str:
    """Format a stored time as ISO 8601."""
    moment = _EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _common(entry: Entry, ply: int, wording: Wording, viewer: str | None, full: bool) -> Line:
    """Return the keys that every kind of entry has."""
    events = entry.body.events if full else events_seen_by(entry.body.events, viewer)
    chance = [event for event in events if isinstance(event, Outcome)]
    shown = wording.as_dicts(events)
    told = (d["text"] for e, d in zip(events, shown, strict=True) if not isinstance(e, Outcome))
    return {
        "version": entry.originator_version,
        "ply": ply,
        "type": entry.body.__struct_config__.tag,
        "time": timestamp(entry.body.time),
        "hash": entry.hash.hex(),
        "player": None,
        "move": None,
        "outcomes": [value for event in chance for value in event.values or ["?"]],
        "supplied": any(event.supplied for event in chance),
        "text": " ".join(told),
        "events": shown,
    }


def _opening(match: MatchAggregate) -> str:
    started, title = match.started, declared(type(match.game), "title").gettext(match.game.title)
    players = listed(started.players)
    sentences = [gettext("A match of {game} starts, for {players}.", game=title, players=players)]
    if parent := started.parent:
        sentences.append(
            ngettext(
                "It is a fork of match {id} after {n} move.",
                "It is a fork of match {id} after {n} moves.",
                parent.ply,
                id=parent.id,
            )
        )
        inherited = match.entries[: parent.ply + 1]
        if any(event.private for entry in inherited for event in entry.body.events):
            sentences.append(
                gettext(
                    "The end of that match reveals its secret, even if the end is undone, and "
                    "with it the hidden outcomes that this fork inherited."
                )
            )
    if started.clock:
        sentences.append(gettext("The clock is {clock}.", clock=started.clock))
    if started.seeded:
        sentences.append(
            gettext("It is seeded: whoever guesses the seed knows the outcomes that came from it.")
        )
    return " ".join(sentences)


def _move(body: Moved[Any], viewer: str | None, full: bool) -> str:
    return body.move if full else notation_seen_by(body.move, body.private, viewer)


def _name(body: Body, viewer: str | None, full: bool) -> str:
    if isinstance(body, Moved):
        return gettext("{player}: {move}", player=body.player, move=_move(body, viewer, full))
    if isinstance(body, Resigned):
        return gettext("{player}'s resignation", player=body.player)
    if isinstance(body, TimedOut):
        return (
            gettext("{player}'s timeout", player=body.player)
            if body.player
            else gettext("the timeout")
        )
    return (
        gettext("the adjudication") if isinstance(body, Adjudicated) else gettext("the abandonment")
    )


def _undo_or_redo(body: UndoneOrRedone, touched: list[int], names: list[str]) -> Line:
    if len(names) > _MOST_MOVES_LISTED:
        names[_MOST_MOVES_LISTED - 1 : -1] = ["..."]
    facts = {
        "player": body.player or gettext("The owner"),
        "others": listed(body.agreed),
        "moves": "; ".join(names),
    }
    if isinstance(body, Undone) and body.agreed:
        text = gettext("{player}, with the consent of {others}, takes back {moves}.", **facts)
    elif isinstance(body, Undone):
        text = gettext("{player} takes back {moves}.", **facts)
    elif body.agreed:
        text = gettext("{player}, with the consent of {others}, restores {moves}.", **facts)
    else:
        text = gettext("{player} restores {moves}.", **facts)
    return {
        "player": body.player,
        "agreed": list(body.agreed),
        "entries": touched,
        "text": text,
    }
