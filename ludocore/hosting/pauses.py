"""Makes bots wait while a person decides on a move out of turn.

Bots wait only for a person who has asked them to, and only when that person has a move that they
did not have one ply earlier, or has just moved. So a move that was declined is not offered again
after every move of a bot.
"""

import math
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.referee import Referee
from ludocore.engine.state import Fixed
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.clocks import now
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.stores.store import Store

LONGEST_PAUSE = 20.0
"""The seconds for which bots wait if other people are kept waiting too, or a clock is running."""

_SHARE_OF_CLOCK = 1 / 20
"""The part of a bot's remaining time that one pause may use."""
_TOPIC = "pause/1"


class Wish(Fixed):
    """Whether a person wants the bots to wait, and the version at which they last declined."""

    enabled: bool
    declined_at: int = 0


_read = msgspec.json.Decoder(Wish).decode


def can_pause(match: MatchAggregate, bots: Mapping[str, str]) -> bool:
    """Return whether a match is running, has bots, and has any kind of move out of turn."""
    return bool(bots and match.to_act) and any(kind.anytime for kind in match.game.moves)


def read_wish(store: Store, match: MatchAggregate, player: str) -> Wish | None:
    """Return a person's wish, or None if they have stated none or its note is damaged."""
    if note := store.note(_key(match, player)):
        with suppress(DamagedNote):
            return decode_note(note, _TOPIC, _read, "")
    return None


def wish_note(store: Store, match: MatchAggregate, player: str, wish: Wish) -> StoredEvent:
    last = store.note(key := _key(match, player))
    number = last.originator_version + 1 if last else 1
    return StoredEvent(key, number, _TOPIC, msgspec.json.encode(wish))


def pauses(store: Store, match: MatchAggregate, bots: Mapping[str, str]) -> dict[str, float]:
    """Return the people whom the bots are waiting for, and how many more seconds they will wait."""
    if not (can_pause(match, bots) and all(player in bots for player in match.to_act)):
        return {}
    people = [player for player in match.started.players if player not in bots]
    limit = LONGEST_PAUSE if len(people) > 1 else math.inf
    since = match.entries[-1].body.time
    if match.timekeeper is not None:
        left = match.timekeeper.left_at(since)
        least = min(left[player] for player in match.to_act) / 1000
        limit = min(LONGEST_PAUSE, least * _SHARE_OF_CLOCK)
    seconds = limit - (now() - since) / 1000
    return {player: seconds for player in people if seconds > 0 and _decides(store, match, player)}


def _decides(store: Store, match: MatchAggregate, player: str) -> bool:
    if player in match.resigned or not (labels := _labels(match.referee, player)):
        return False
    wish = read_wish(store, match, player)
    if not (wish and wish.enabled) or wish.declined_at == match.version:
        return False
    if not match.ply or match.line[match.ply - 1].player == player:
        return True
    return not labels <= _labels(match.referee.at(match.ply - 1), player)


def _labels(referee: Referee, player: str) -> set[str]:
    """Labels are compared, because the same move may achieve more than it did before."""
    return {offer["label"] for offer in referee.offers(player)}


def _key(match: MatchAggregate, player: str) -> str:
    return f"{match.id}/pause/seat-{match.started.players.index(player)}"
