"""Idempotency keys. A response is stored in the same transaction as the change that it reports."""

import hashlib
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from eventsourcing.persistence import StoredEvent

from ludocore.engine.errors import Conflict, InvalidInput, LudocoreError, NotFound
from ludocore.hosting.access import Requester
from ludocore.matches.notes.decoding import DamagedNote, decode_note
from ludocore.matches.notes.responses import (
    REFUSALS,
    StoredResponse,
    damaged_response,
    read_response,
)
from ludocore.matches.notes.tokens import digest
from ludocore.matches.stores.store import Store

LONGEST_KEY = 255
SHORTEST_SECRET_KEY = 16
"""The length from which a key is trusted to protect a response that contains tokens."""

Response = dict[str, Any]

_WITH_TOKENS = ("create", "fork", "tokens")
_DETAILS = ("code", "suggestion", "purpose", "choices", "weights")
"""The attributes of a refusal that are stored beside its message."""
_CREATED = "created/"
"""The key prefix of the notes that hold the id of the match that each key has created."""
_CREATED_TOPIC = "created/1"
_read_id = msgspec.json.Decoder(Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{16}$")]).decode


class IdempotencyKey:
    """A key in one match, together with the command that it was sent with.

    Each `scope`, such as a player's name, has its own keys. `token` is the request's own token.
    """

    def __init__(
        self,
        store: Store,
        match_id: str,
        scope: str,
        key: str,
        token: str | None,
        command: str,
        arguments: Mapping[str, Any],
    ) -> None:
        _check_length(key)
        self._store, self._match_id = store, match_id
        self._name = digest(f"{scope}/{key}")[:32]
        # Tokens are never stored in plain text. So a response that contains tokens is encrypted
        # with a pad that is derived from the token and the key of the original request.
        self._pad = f"pad/{match_id}/{token}/{key}" if command in _WITH_TOKENS else None
        self._command = digest(ascii(((command, _sorted(arguments)), self._pad)))[:32]

    def first_response(self) -> Response | None:
        """Return the stored response, or None if the key is new. A stored refusal is raised again.

        A damaged response raises `DamagedNote`, because its command has run and must not run again.
        """
        if (kept := read_response(self._store, self._match_id, self._name)) is None:
            return None
        if kept.command != self._command:
            raise InvalidInput(
                "This Idempotency-Key was already used for a different request. Send a new key.",
                code="key_reused",
            )
        response = self._unpacked(kept)
        if kept.refusal is None:
            return response
        refusal = REFUSALS[kept.refusal](response.pop("message"))
        vars(refusal).update(response)
        raise refusal

    def is_repeated(self) -> bool:
        """Return whether a response is stored for this key and this exact command."""
        try:
            kept = read_response(self._store, self._match_id, self._name)
        except DamagedNote:
            return False
        return kept is not None and kept.command == self._command

    def as_note(self, response: Response | LudocoreError) -> StoredEvent:
        refusal = None
        if isinstance(response, LudocoreError):
            refusal = next(name for name, kind in REFUSALS.items() if isinstance(response, kind))
            details = {name: part for name, part in vars(response).items() if name in _DETAILS}
            response = details | {"message": str(response)}
        packed = self._padded(zlib.compress(msgspec.json.encode(response), 1))
        return StoredResponse(self._command, refusal, packed).as_note(self._match_id, self._name)

    def _unpacked(self, kept: StoredResponse) -> Response:
        with suppress(zlib.error, msgspec.DecodeError):
            response = msgspec.json.decode(
                zlib.decompress(self._padded(kept.answer)), type=Response
            )
            if ("message" if kept.refusal else "id") in response:
                return response
        raise DamagedNote(damaged_response(self._match_id))

    def _padded(self, data: bytes) -> bytes:
        if self._pad is None:
            return data
        pad = hashlib.shake_256(self._pad.encode(errors="replace")).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


class CreationKey:
    """The key of a request that creates a match.

    The response is stored with the new match, so that deleting the match erases it. A second note,
    which holds only the match's id, leads from the key to the match and settles any race.
    """

    def __init__(
        self, store: Store, key: str, server_key: str | None, arguments: Mapping[str, Any]
    ) -> None:
        _check_length(key)
        self._store, self._key, self._server_key = store, key, server_key
        self._arguments = arguments
        self._note_key = _CREATED + digest(f"{server_key}/{key}")[:32]

    def first_response(self) -> Response | None:
        """Return the stored response, or None if the key is new."""
        if (note := self._store.note(self._note_key)) is None:
            return None
        problem = "The stored record of this Idempotency-Key is damaged. Send a new key."
        match_id = decode_note(note, _CREATED_TOPIC, _read_id, problem)
        if (first := self._in(match_id).first_response()) is None:
            raise NotFound("The match that this Idempotency-Key created has been deleted.")
        return first

    def as_notes(self, response: Response) -> list[StoredEvent]:
        repeated: Response | LudocoreError = response
        if self._server_key is None and len(self._key) < SHORTEST_SECRET_KEY:
            repeated = Conflict(
                "This Idempotency-Key has already created a match. The response is not repeated, "
                f"because anyone could guess a key of fewer than {SHORTEST_SECRET_KEY} characters "
                "and so get the tokens. Use a random key, such as a UUID.",
                code="key_too_short",
            )
        pointer = StoredEvent(
            self._note_key, 1, _CREATED_TOPIC, msgspec.json.encode(response["id"])
        )
        return [self._in(response["id"]).as_note(repeated), pointer]

    def _in(self, match_id: str) -> IdempotencyKey:
        return IdempotencyKey(
            self._store, match_id, "+", self._key, self._server_key, "create", self._arguments
        )


def scope_of(requester: Requester) -> str:
    return "*" if requester.host else requester.player or ""


def _check_length(key: str) -> None:
    if not 1 <= len(key) <= LONGEST_KEY:
        raise InvalidInput(f"An Idempotency-Key must have 1 to {LONGEST_KEY} characters.")


def _sorted(value: Any) -> Any:
    """Sort mappings by key, so that the order of a body's keys does not change its hash."""
    if isinstance(value, Mapping):
        return sorted((name, _sorted(part)) for name, part in value.items())
    return [_sorted(part) for part in value] if isinstance(value, list) else value
