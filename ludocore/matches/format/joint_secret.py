"""The secret of a match that began in a room, to which the server and the players all contribute.

docs/reference/format.md specifies every value that is computed here.
"""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ludocore.engine.chance import commitment

if TYPE_CHECKING:
    from ludocore.matches.format.entries import Started

TERMS = ("id", "game", "rules", "players", "options", "edition", "undo", "clock")
"""The keys of a first entry that a receipt covers, in the order in which they are hashed."""


class Contributions(Struct, frozen=True, forbid_unknown_fields=True):
    """The server's secret, and for each seat the player's text or None. Both are hidden in play."""

    secret: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    entropy: tuple[str | None, ...]

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret)).hex()

    @property
    def entropy_hashes(self) -> list[str | None]:
        return [entropy_hash(text) for text in self.entropy]

    def joint_secret(self, match_id: str) -> bytes:
        """Return the match's secret. The texts are listed as JSON, so none can cancel another."""
        message = b"room:" + msgspec.json.encode([match_id, self.entropy])
        return hmac.digest(bytes.fromhex(self.secret), message, "sha256")


def entropy_hash(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.encode()).hexdigest()


def receipt(terms: Sequence[Any], committed: str, entropy_hashes: Sequence[str | None]) -> str:
    """Return the hash of everything that decides a deal. `terms` are the values of `TERMS`."""
    pinned = msgspec.json.encode([*terms, committed, entropy_hashes])
    return hashlib.sha256(b"receipt:" + pinned).hexdigest()


def receipt_of(started: "Started[Any]") -> str | None:
    """Return the receipt that the match's room gave out, or None if the match had no room."""
    if (room := started.room) is None:
        return None
    terms = [getattr(started, name) for name in TERMS]
    return receipt(terms, room.commitment, room.entropy_hashes)


def flaw_in_room(started: "Started[Any]") -> str | None:
    """Return why a first entry cannot have come from the room that it records, or None."""
    if (room := started.room) is None:
        return None
    texts = [text for text in room.entropy if text is not None]
    if started.seeded or started.parent or started.options.get("chance") == "manual":
        return "records a room, but is seeded, is a fork or has manual chance."
    if len(room.entropy) != len(started.players) or len(set(texts)) != len(texts):
        return "does not have a separate text, or null, for each player of its room."
    if room.joint_secret(started.id).hex() != started.secret:
        return "has a secret that does not follow from its room's secret and the players' texts."
    return None
