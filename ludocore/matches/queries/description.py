"""A match as one JSON object, the same in Python, on the command line and over HTTP."""

from typing import Any

import msgspec

from ludocore.engine.position import Position
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.clocks import now
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.notes.consent import read_request
from ludocore.matches.notes.lineup import read_lineup
from ludocore.matches.notes.seats import Seats
from ludocore.matches.stores.store import Store
from ludocore.matches.undo import Request


def describe(
    match: MatchAggregate,
    seats: Seats,
    pending: Request | None,
    player: str | None,
    ply: int | None = None,
) -> dict[str, Any]:
    """Describe the match, now or at an earlier ply, as a player or a spectator sees it."""
    referee = match.referee if ply is None else match.referee.at(ply)
    position = Position(referee)
    match.undo_index.catch_up(match.entries)
    return {
        "id": match.id,
        "game": position.game,
        "players": position.players,
        "version": match.version,
        "ply": position.ply,
        "to_move": position.to_move,
        "to_act": position.to_act,
        "over": position.over,
        "result": as_json(position.result),
        "ending": position.ending,
        "scores": position.scores,
        "payoffs": position.payoffs,
        "resigned": list(referee.state._resigned),
        "clock": match.started.clock,
        "clocks": seconds_left(match),
        "head": match.head.hex(),
        "seeded": match.started.seeded,
        "secret_revealed": bool(match.undo_index.endings),
        "undo": match.started.undo,
        "host": seats.host is not None,
        "bots": bots_of(match, seats),
        "you": None if player is None else match.referee.named(player),
        "parent": as_json(match.started.parent),
        "problem": match.problem or seats.problem,
        "pending_undo": as_json(pending),
        "view": position.view(player),
    }


def describe_stored(
    store: Store, match: MatchAggregate, seats: Seats, player: str | None, ply: int | None = None
) -> dict[str, Any]:
    """Like `describe`, but reads the pending request for consent from the store.

    While a match runs, `bots` says which seats a server plays. Afterwards it says who played.
    """
    _, pending, problem = read_request(store, match)
    facts = describe(match, seats, pending, player, ply)
    facts["problem"] = facts["problem"] or problem
    if match.referee.state.result:
        facts["bots"] = read_lineup(store, match.id, seats)
    return facts


def seconds_left(match: MatchAggregate) -> dict[str, float] | None:
    """Return what each player's clock shows now, or None if the match has no clock."""
    if match.timekeeper is None:
        return None
    return {player: max(0, left) / 1000 for player, left in match.timekeeper.left_at(now()).items()}


def as_json(record: msgspec.Struct | None) -> dict[str, Any] | None:
    return msgspec.json.decode(msgspec.json.encode(record), type=dict) if record else None
